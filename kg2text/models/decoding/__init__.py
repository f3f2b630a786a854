"""From a model and a graph to text: the beam search, ensembles, and batching."""
