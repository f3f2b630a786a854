"""A graph on disk."""
