"""A graph network that scores which of a topic's statements are worth saying."""
