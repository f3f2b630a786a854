"""Graphs: reading them, choosing and naming their facts, and turning them into tensors."""
