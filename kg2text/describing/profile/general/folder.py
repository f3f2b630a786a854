"""The files of `general`."""

from pathlib import Path

FOLDER = Path(__file__).parents[3] / "models" / "bundled" / "general"
WEIGHTS, WORDS, VECTORS, VERBS = "model.safetensors", "words.txt", "words.safetensors", "verbs.json"
SELECTOR, CHOOSER = "selector.onnx", "chooser.onnx"
