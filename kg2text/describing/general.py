"""`general` as `describe` uses it. Its networks are loaded only once there is something to ask them."""

import json
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from kg2text.content.facts import Fact
from kg2text.content.sketches import Sketch, sketch_of_facts
from kg2text.describing.planning import Run, each_alone
from kg2text.english.frames import Frame
from kg2text.english.rewordings import rewordings
from kg2text.english.sentences import Proposal
from kg2text.general.folder import FOLDER, VERBS
from kg2text.general.tokens import Sentence, sentence_of

if TYPE_CHECKING:
    from kg2text.general.answers import Answers

COST_WEIGHT = 2.0  # A proposal's merit is the network's score, less this times the grammar's cost.
_MOST_REMEMBERED = 20_000


def question_of(proposals: Sequence[Proposal]) -> tuple[Sketch, tuple[Sentence, ...]]:
    """What the chooser is shown. One fact stands for all of a relation's."""
    facts = {(fact.subject, fact.relation.key): fact for fact in proposals[0].facts}
    return sketch_of_facts(list(facts.values())), tuple(map(sentence_of, proposals))


def _contenders(proposals: Sequence[Proposal]) -> Sequence[Proposal]:
    """The teacher would undo every participle, so what a pack words with verbs gives way only to its equals."""
    first = proposals[0]
    is_settled = all(fact.is_listed for fact in first.facts) and not any(clause.noun for clause in first.clauses)
    return [each for each in proposals if each.cost <= first.cost] if is_settled else proposals


class General:
    """A judge of what to say, and a chooser of how."""

    orders_bare_facts = False

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder
        self._verbs: dict[str, list[str]] = json.loads((folder / VERBS).read_bytes())
        remembered = lru_cache(_MOST_REMEMBERED)  # A collection repeats its shapes.
        self.judge = remembered(lambda sketch: self._answers.verdict(sketch))
        self._groups = remembered(lambda sketch: self._answers.groups(sketch))
        self._scores = remembered(lambda sketch, sentences: self._answers.scores(sketch, sentences))

    @cached_property
    def _answers(self) -> "Answers":
        from kg2text.general.answers import Answers

        return Answers(self._folder)

    def learned_frames(self, fact: Fact) -> list[Frame]:
        return rewordings(fact, self._verbs)

    def is_taught(self, fact: Fact) -> bool:
        return False

    def group(self, runs: Sequence[Run]) -> list[list[list[int]]]:
        """A run keeps the order of its ranks, unless some of them are guesses."""
        groups = each_alone(runs)
        for at, run in enumerate(runs):
            facts = [unit[0].facts[0] for unit in run.units]
            if len(facts) > 2 and not all(fact.relation.is_worded for fact in facts):
                groups[at] = sorted(self._groups(sketch_of_facts(facts)))
        return groups

    def rank(self, choices: Sequence[Sequence[Proposal]]) -> list[list[Proposal]]:
        return [self._ranked(own) if len(own) > 1 else list(own) for own in map(_contenders, choices)]

    def _ranked(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        scores = self._scores(*question_of(proposals))
        merits = [score - COST_WEIGHT * each.cost for score, each in zip(scores, proposals, strict=True)]
        return [proposals[at] for at in sorted(range(len(merits)), key=merits.__getitem__, reverse=True)]
