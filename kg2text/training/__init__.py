"""Training: batches, the one loop, and its checkpoints."""
