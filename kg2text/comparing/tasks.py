"""What a comparison trains on, and how a run is scored there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

import numpy as np
from matplotlib.figure import Figure
from sacrebleu.metrics import CHRF

from kg2text.comparing import plots
from kg2text.comparing.contrasts import contrast
from kg2text.comparing.probes import HOPS, LARGER, probes
from kg2text.comparing.runs import Run
from kg2text.graphs.graph import Example
from kg2text.metrics.bootstrap import Counts, Score, bleu_of, count_matches, percentage_of
from kg2text.metrics.protocols import protocol_for
from kg2text.models.decoding.generation import texts_of
from kg2text.models.folder import Model


class TextTask:
    """Graphs with people's texts.

    Attributes:
        titles: Each figure's key and heading. The first is the one that `vs_gat` compares, and `score` finds it
            from any sum of `counts`.
    """

    titles: ClassVar[dict[str, str]] = {
        "bleu": "BLEU", "bleu_seen": "Seen", "bleu_unseen": "Unseen", "chrf": "chrF", "dev_bleu": "Dev BLEU",
    }  # fmt: skip
    score: Score = staticmethod(bleu_of)

    def __init__(self, train: list[Example], dev: list[Example], test: list[Example], protocol: str) -> None:
        self.train, self.dev, self.test = train, dev, test
        self.rules = protocol_for(protocol, [""] * len(test), test)

    def measured(self, run: Run, model: Model) -> Run:
        """`run`, with whatever it lacks of the figures that need its model."""
        if not run.outputs:
            dev = [example for example in self.dev if example.references]
            run = replace(run, outputs=texts_of(model, self.test), dev_bleu=self.rules.bleu(texts_of(model, dev), dev))
        return replace(run, contrasts=contrast(model, self.test))

    def is_measured(self, run: Run) -> bool:
        return bool(run.contrasts)

    def counts(self, runs: Sequence[Run]) -> Counts:
        """`[runs, test examples, *]`"""
        return count_matches([run.outputs for run in runs], self.test, self.rules)

    def figures(self, run: Run, counts: Counts) -> dict[str, float]:
        unseen = np.array([example.category in self.rules.unseen for example in self.test])
        parts = {"bleu_seen": counts[~unseen], "bleu_unseen": counts[unseen]} if 0 < unseen.mean() < 1 else {}
        figures = {key: float(bleu_of(part.sum(0))) for key, part in {"bleu": counts, **parts}.items()}
        chrf = self._chrf.corpus_score(self.rules.hypotheses(run.outputs), None).score
        return figures | {"chrf": chrf, "dev_bleu": run.dev_bleu}

    def plots(self, counts: Mapping[str, Counts]) -> dict[str, Figure]:
        return {"bleu-by-size": plots.bleu_by_size(counts, self.test)}

    @cached_property
    def _chrf(self) -> CHRF:
        return CHRF(references=self.rules.reference_streams(self.test))


def _key_of(kind: str) -> str:
    return f"accuracy_{kind.replace(' ', '_')}"


class ProbeTask(TextTask):
    """Generated graphs, whose one-word texts are right or wrong."""

    titles: ClassVar[dict[str, str]] = {"accuracy": "Accuracy"} | {
        _key_of(kind): kind.capitalize() for kind in (*HOPS, LARGER)
    }
    score: Score = staticmethod(percentage_of)

    def __init__(self, protocol: str) -> None:
        super().__init__(probes("train"), probes("dev"), probes("test"), protocol)
        self._kinds = np.array([example.category for example in self.test])

    def measured(self, run: Run, model: Model) -> Run:
        return replace(run, outputs=texts_of(model, self.test, coverage=False))  # Coverage would name every entity.

    def is_measured(self, run: Run) -> bool:
        return bool(run.outputs)

    def counts(self, runs: Sequence[Run]) -> Counts:
        answers = [example.references[0].text for example in self.test]
        right = [[(output == answer, 1) for output, answer in zip(run.outputs, answers, strict=True)] for run in runs]
        return np.array(right, dtype=np.int64).reshape(len(runs), len(answers), 2)

    def figures(self, run: Run, counts: Counts) -> dict[str, float]:
        parts = {"accuracy": counts} | {_key_of(kind): counts[self._kinds == kind] for kind in (*HOPS, LARGER)}
        return {key: float(percentage_of(part.sum(0))) for key, part in parts.items()}

    def plots(self, counts: Mapping[str, Counts]) -> dict[str, Figure]:
        hops = np.array([HOPS.get(kind, 0) for kind in self._kinds])
        return {"accuracy-by-distance": plots.accuracy_by_distance(counts, hops)}
