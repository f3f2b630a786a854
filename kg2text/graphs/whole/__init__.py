"""`load_graph`: every statement of a graph, as PyG data."""
