"""Comparing encoders on ESBM, where a network chooses which of a topic's statements to keep."""
