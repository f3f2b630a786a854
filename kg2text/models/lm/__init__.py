"""`lm`: a pretrained language model that writes from a graph. Only loading one needs `transformers`."""
