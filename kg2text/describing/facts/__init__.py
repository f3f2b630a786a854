"""Typed values, and the facts that hold them."""
