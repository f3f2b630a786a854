"""The files of `general`."""

from pathlib import Path

FOLDER = Path(__file__).parents[3] / "models" / "bundled" / "general"
WEIGHTS, NETWORK, WORDS, VECTORS = "model.safetensors", "network.onnx", "words.txt", "words.safetensors"
