"""Drafting a lexicon."""
