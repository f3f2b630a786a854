"""The public functions that need both halves: they give the toolkit the facts that `describe` would choose."""
