"""`general` as `describe` uses it. Its networks are loaded only once there is something to ask them."""

import json
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from kg2text.content.facts import Fact
from kg2text.content.opinions import Verdict
from kg2text.content.sketches import Sketch, sketch_of_facts
from kg2text.describing.planning import Run, each_alone
from kg2text.english.frames import Frame
from kg2text.english.rewordings import rewordings
from kg2text.english.sentences import Proposal
from kg2text.general.features import Sentence, sentence_of
from kg2text.general.folder import FOLDER, VERBS

if TYPE_CHECKING:
    from kg2text.general.answers import Answers

COST_WEIGHT = 2.0  # A proposal's merit is the network's score, less this times the grammar's cost.
_MOST_REMEMBERED, _AT_ONCE = 50_000, 256

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")


def question_of(proposals: Sequence[Proposal]) -> tuple[Sketch, tuple[Sentence, ...]]:
    """What the chooser is shown. One fact stands for all of a relation's."""
    facts = {(fact.subject, fact.relation.key): fact for fact in proposals[0].facts}
    return sketch_of_facts(list(facts.values())), tuple(map(sentence_of, proposals))


class General:
    """A judge of what to say, and a chooser of how."""

    orders_bare_facts = False

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder
        self._verbs: dict[str, list[str]] = json.loads((folder / VERBS).read_bytes())
        self.judge = lru_cache(_MOST_REMEMBERED)(self._judge)
        self._plans: dict[Sketch, list[int]] = {}
        self._scores: dict[tuple[Sketch, tuple[Sentence, ...]], list[float]] = {}

    @cached_property
    def _answers(self) -> "Answers":
        from kg2text.general.answers import Answers

        return Answers(self._folder)

    def _judge(self, sketch: Sketch) -> Verdict:
        return self._answers.verdict(sketch)

    def learned_frames(self, fact: Fact) -> list[Frame]:
        return rewordings(fact, self._verbs)

    def is_taught(self, fact: Fact) -> bool:
        return False

    def group(self, runs: Sequence[Run]) -> list[list[list[int]]]:
        """A run keeps the order of its ranks, unless some of them are guesses."""
        heads = [[unit[0].facts[0] for unit in run.units] for run in runs]
        sketches = {
            at: sketch_of_facts(facts)
            for at, facts in enumerate(heads)
            if len(facts) > 2 and not all(fact.relation.is_worded for fact in facts)
        }
        plans = _remembering(lambda new: self._answers.groups(new), list(sketches.values()), self._plans)
        groups = each_alone(runs)
        for at, plan in zip(sketches, plans, strict=True):
            groups[at] = [[unit for unit, own in enumerate(plan) if own == group] for group in dict.fromkeys(plan)]
        return groups

    def rank(self, choices: Sequence[Sequence[Proposal]]) -> list[list[Proposal]]:
        questions = [question_of(proposals) for proposals in choices if len(proposals) > 1]
        answers = iter(_remembering(lambda new: self._answers.scores(new), questions, self._scores))
        ranked = []
        for proposals in choices:
            scores = next(answers) if len(proposals) > 1 else [0.0]
            merits = [score - COST_WEIGHT * each.cost for score, each in zip(scores, proposals, strict=True)]
            ranked.append([proposals[at] for at in sorted(range(len(merits)), key=merits.__getitem__, reverse=True)])
        return ranked


def _remembering(
    ask: Callable[[list[Question]], list[Answer]], questions: list[Question], known: dict[Question, Answer]
) -> list[Answer]:
    """A collection repeats its shapes, so `ask` gets only the questions that are not `known`."""
    if len(known) > _MOST_REMEMBERED:
        known.clear()
    new = [question for question in dict.fromkeys(questions) if question not in known]
    for start in range(0, len(new), _AT_ONCE):
        part = new[start : start + _AT_ONCE]
        known.update(zip(part, ask(part), strict=True))
    return [known[question] for question in questions]
