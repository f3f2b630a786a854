"""The trained networks, in ONNX Runtime, since importing torch takes seconds.

Each question has a run of its own, so no rounding in its answer hangs on what else was asked.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from kg2text.describing.profile.general.features import MEAN_RANK, NAME, RANK, RANK_SCALE, WORTH, Features, Floats
from kg2text.describing.profile.general.folder import CHOOSER, SELECTOR
from kg2text.describing.profile.sketches import Opinion, Sentence, Sketch, Verdict

Network = Callable[[Mapping[str, Any]], list[Floats]]


@cache
def _network(path: Path) -> Network:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A run is too short to share.
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    names = [each.name for each in session.get_inputs()]
    return lambda inputs: session.run(None, {name: inputs[name] for name in names})


def _probability(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2


class Answers:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def features(self) -> Features:
        return Features.read(self._folder)

    def _run(self, name: str, sketch: Sketch, **further: Floats) -> list[Floats]:
        return _network(self._folder / name)(self.features.graphs([sketch])._asdict() | further)

    def verdict(self, sketch: Sketch) -> Verdict:
        topic, links = self._run(SELECTOR, sketch)
        columns = _probability(links[:, WORTH]), _probability(links[:, NAME]), MEAN_RANK + RANK_SCALE * links[:, RANK]
        return Verdict(_probability(topic).item(), list(map(Opinion, *(column.tolist() for column in columns))))

    def scores(self, sketch: Sketch, sentences: Sequence[Sentence]) -> list[float]:
        return self._run(CHOOSER, sketch, sentences=self.features.sentences(sentences))[0].tolist()
