"""What `describe` asks of a model. It has no say in what is true, only in which true sentence is used."""

from collections.abc import Sequence
from typing import Protocol

from kg2text.common.english.frames import Frame
from kg2text.describing.english.planning import Run
from kg2text.describing.english.sentences import Proposal
from kg2text.describing.facts.facts import Fact


class Chooser(Protocol):
    orders_bare_facts: bool  # Whether it has learned in which order a data set's or a table's facts are told.

    def learned_frames(self, fact: Fact) -> list[Frame]:
        """Frames to consider beside the lexicon's."""

    def is_taught(self, fact: Fact) -> bool:
        """Whether a user's own texts gave those frames, which then replace the lexicon's."""

    def group(self, runs: Sequence[Run]) -> list[list[list[int]]]:
        """For each run, the units of each sentence."""

    def rank(self, choices: Sequence[Sequence[Proposal]]) -> list[list[int]]:
        """For each sentence, the places of its proposals, with the best first."""


def best_first(scores: Sequence[float], proposals: Sequence[Proposal], cost_weight: float) -> list[int]:
    """A proposal's merit is a model's score for it, less `cost_weight` times the grammar's cost."""
    merits = [score - cost_weight * each.cost for score, each in zip(scores, proposals, strict=True)]
    return sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
