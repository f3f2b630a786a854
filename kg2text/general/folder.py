"""The files of `general`."""

from pathlib import Path

FOLDER = Path(__file__).parent.parent / "models" / "bundled" / "general"
WEIGHTS, WORDS, VECTORS, VERBS = "model.safetensors", "words.txt", "words.safetensors", "verbs.json"
SELECTOR, CHOOSER, PLAN_START, PLAN_STEP = "selector.onnx", "chooser.onnx", "plan-start.onnx", "plan-step.onnx"
