"""An openly licensed language model, as a judge of which of several sentences is the most natural."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

NAME, REVISION = "HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac"  # Apache-2.0


class Teacher:
    """`scores` has the sentences that it has read, and gains the others."""

    def __init__(self, dtype: torch.dtype = torch.float32, scores: dict[str, float] | None = None) -> None:
        self._scores = {} if scores is None else scores
        self.tokenizer = AutoTokenizer.from_pretrained(NAME, revision=REVISION, padding_side="right")
        self.model = AutoModelForCausalLM.from_pretrained(NAME, revision=REVISION, dtype=dtype).eval()

    def log_probabilities(self, sentences: Sequence[str]) -> list[float]:
        """Summed over tokens. The mean would favour whichever sentence has the most filler."""
        if new := [each for each in sentences if each not in self._scores]:
            self._scores.update(zip(new, self._read(new), strict=True))
        return [self._scores[each] for each in sentences]

    @torch.inference_mode()
    def _read(self, sentences: Sequence[str]) -> list[float]:
        batch = self.tokenizer(["\n" + each for each in sentences], padding=True, return_tensors="pt")
        logits = self.model(**batch).logits[:, :-1]
        wanted = batch.input_ids[:, 1:].flatten()
        losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1).float(), wanted, reduction="none")
        return (-losses.view(len(sentences), -1) * batch.attention_mask[:, 1:]).sum(1).tolist()
