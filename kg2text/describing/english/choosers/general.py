"""`general` as `describe` uses it. Its networks are loaded only once there is something to ask them."""

import json
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from kg2text.common.english.frames import Frame
from kg2text.describing.english.choosers.chooser import best_first
from kg2text.describing.english.choosers.tokens import sentence_of
from kg2text.describing.english.planning import each_alone
from kg2text.describing.english.rewordings import rewordings
from kg2text.describing.english.sentences import Proposal
from kg2text.describing.facts.facts import Fact
from kg2text.describing.profile.general.folder import FOLDER, VERBS
from kg2text.describing.profile.sketches import Sentence, Sketch, sketch_of_facts

if TYPE_CHECKING:
    from kg2text.describing.profile.general.answers import Answers

COST_WEIGHT = 2.0
_MOST_REMEMBERED = 20_000


def question_of(proposals: Sequence[Proposal]) -> tuple[Sketch, tuple[Sentence, ...]]:
    """What the chooser is shown. One fact stands for all of a relation's."""
    facts = {(fact.subject, fact.relation.key): fact for fact in proposals[0].facts}
    return sketch_of_facts(list(facts.values())), tuple(map(sentence_of, proposals))


def _contenders(proposals: Sequence[Proposal]) -> list[int]:
    """The teacher would undo every participle, so what a pack words with verbs gives way only to its equals."""
    first = proposals[0]
    is_settled = all(fact.origin.is_vouched for fact in first.facts) and not any(
        clause.noun for clause in first.clauses
    )
    return [place for place, each in enumerate(proposals) if each.cost <= first.cost or not is_settled]


class General:
    """A judge of what to say, and a chooser of how."""

    orders_bare_facts = False

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder
        self._verbs: dict[str, list[str]] = json.loads((folder / VERBS).read_bytes())
        remembered = lru_cache(_MOST_REMEMBERED)  # A collection repeats its shapes.
        self.judge = remembered(lambda sketch: self._answers.verdict(sketch))
        self._scores = remembered(lambda sketch, sentences: self._answers.scores(sketch, sentences))

    @cached_property
    def _answers(self) -> "Answers":
        from kg2text.describing.profile.general.answers import Answers

        return Answers(self._folder)

    def learned_frames(self, fact: Fact) -> list[Frame]:
        return rewordings(fact, self._verbs)

    def is_taught(self, fact: Fact) -> bool:
        return False

    group = staticmethod(each_alone)

    def rank(self, choices: Sequence[Sequence[Proposal]]) -> list[list[int]]:
        return list(map(self._order, choices))

    def _order(self, proposals: Sequence[Proposal]) -> list[int]:
        places = _contenders(proposals)
        if len(places) == 1:
            return places
        own = [proposals[place] for place in places]
        return [places[at] for at in best_first(self._scores(*question_of(own)), own, COST_WEIGHT)]
