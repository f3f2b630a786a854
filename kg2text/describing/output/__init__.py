"""The result, its account of itself, and its page."""
