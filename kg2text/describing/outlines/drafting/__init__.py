"""A first lexicon: from what the grammar says, or from a chat model."""
