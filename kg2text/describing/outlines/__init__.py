"""Outlines: filling one for each thing, checking one, and drafting one."""
