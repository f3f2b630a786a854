"""Wording an unknown predicate after the nearest worded relation: Anchor-to-Prototype's idea, put to use.

A prototype lends only a frame that holds its own noun, with the new label in that noun's place. So the label's
words, direction and voice are kept: `has a population of` gives `has an urban population of`.
"""

from collections.abc import Iterable
from dataclasses import replace

from kg2text.common.english import nouns
from kg2text.common.english.frames import Form, Frame, escaped
from kg2text.common.english.labels import Filler
from kg2text.describing.english.frames import frames_of
from kg2text.describing.facts.facts import Fact, Relation
from kg2text.describing.facts.guesses import filler_of
from kg2text.describing.facts.values import KINDS, Referent

_NUMERIC = (Filler.NUMBER, Filler.YEAR_OR_NUMBER, Filler.MEASURE)


class Prototypes:
    """The relations that have a frame to lend, by the head of their noun."""

    def __init__(self, relations: Iterable[Relation]) -> None:
        self._by_head: dict[str, list[Relation]] = {}
        for relation in relations:
            if relation.noun and any(f" {relation.noun} " in verb + " " for verb in relation.verb):
                self._by_head.setdefault(relation.noun.partition(" of ")[0].rpartition(" ")[2], []).append(relation)

    def frame_for(self, noun: str, fact: Fact) -> Frame | None:
        """The frame of the nearest relation that fits the fact's subject and value, with `noun` in it."""
        fitting = [each for each in self._by_head.get(nouns.head(noun), ()) if _fits(each, fact)]
        nearest = max(fitting, key=lambda each: _likeness(each, noun, fact), default=None)
        for frame in frames_of(nearest) if nearest else ():
            before, found, after = frame.pattern.partition(f" {nearest.noun} ")  # type: ignore[union-attr]
            if found and frame.form is Form.VERB and not frame.counts:
                verb, _, last = before.rpartition(" ")
                before = f"{verb} {nouns.article(noun)}" if last in ("a", "an") else before
                return replace(frame, pattern=f"{before} {escaped(noun)} {after}", cost=-0.5, is_fixed=False)
        return None


def _fits(relation: Relation, fact: Fact) -> bool:
    filler = filler_of(fact.value)
    takes_number, takes_date = relation.object in ("number", "duration"), relation.object == "date"
    is_same_type = takes_number == (filler in _NUMERIC) and takes_date == (filler is Filler.DATE)
    return bool(relation.of & fact.subject.kinds) and (is_same_type or relation.object == "code")


def _likeness(relation: Relation, noun: str, fact: Fact) -> tuple[float, ...]:
    own, other = set(noun.split()), set(relation.noun.split())
    object_kinds = fact.value.kinds if isinstance(fact.value, Referent) else KINDS
    return len(own & other) / len(own | other), object_kinds == {relation.object}, fact.subject.kinds == relation.of
