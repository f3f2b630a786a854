"""Nodes and edges with properties, whatever format they came in, and the one place where they become statements."""
