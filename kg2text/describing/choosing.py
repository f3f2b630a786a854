"""What `describe` asks of a model. It has no say in what is true, only in which true sentence is used."""

from collections.abc import Sequence
from typing import Protocol

from kg2text.content.facts import Fact
from kg2text.describing.planning import Run
from kg2text.english.frames import Frame
from kg2text.english.sentences import Proposal


class Chooser(Protocol):
    orders_bare_facts: bool  # Whether it has learned in which order a data set's or a table's facts are told.

    def learned_frames(self, fact: Fact) -> list[Frame]:
        """Frames to consider beside the lexicon's."""

    def is_taught(self, fact: Fact) -> bool:
        """Whether a user's own texts gave those frames, which then replace the lexicon's."""

    def group(self, runs: Sequence[Run]) -> list[list[list[int]]]:
        """For each run, the units of each sentence."""

    def rank(self, choices: Sequence[Sequence[Proposal]]) -> list[list[Proposal]]:
        """Each sentence's proposals, with the best first."""
