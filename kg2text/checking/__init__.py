"""Whether a sentence says its facts and nothing else. Nothing here imports torch."""
