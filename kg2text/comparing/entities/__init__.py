"""Classifying the entities of one whole graph, as a task for a comparison."""
