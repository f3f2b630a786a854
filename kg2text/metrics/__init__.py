"""Scores for generated text. Nothing here imports torch."""
