"""The frames that say a fact: its relation's, or else its label's."""

from dataclasses import replace
from functools import lru_cache

from kg2text.common.english.dictionary import LISTS
from kg2text.common.english.frames import Form, Frame, sentence_frame, verb_frame
from kg2text.describing.facts.facts import Fact, Origin, Relation
from kg2text.describing.facts.guesses import guessed_frames
from kg2text.describing.facts.values import Quantity


def plain_frames(fact: Fact) -> list[Frame]:
    """The frames of a fact's relation, or if it has none, those of its label."""
    relation = fact.relation
    if fact.value is None:
        return [verb_frame(relation.event, has_object=False)]
    if not (relation.verb or relation.say) and (
        not relation.noun or isinstance(fact.value, bool | Quantity) or _is_an_office(fact)
    ):
        guessed = guessed_frames(fact)
        return [replace(frame, past=relation.past, is_guess=not relation.noun) for frame in guessed]
    return list(frames_of(relation))


def _is_an_office(fact: Fact) -> bool:
    return fact.relation.is_induced and fact.subject.is_person and fact.label.lower() in LISTS["heads_of_things"]


@lru_cache(maxsize=1 << 12)
def frames_of(relation: Relation) -> tuple[Frame, ...]:
    """The frames that a lexicon gives a relation, the best first."""
    frames = [sentence_frame(relation.say)] if relation.say else []
    frames += [verb_frame(each, relation.object != "boolean") for each in relation.verb]
    if relation.noun and relation.object != "boolean" and not (relation.origin is Origin.USER and frames):
        frames.append(Frame(Form.NOUN, relation.noun))
    return tuple(
        replace(
            frame,
            counts=relation.counts if frame.form is not Form.NOUN else "",
            cost=0.5 * min(place, 1) if frame.form is not Form.NOUN else 2 * bool(place),
            past=relation.past,
            is_fixed=relation.origin is Origin.USER,
        )
        for place, frame in enumerate(frames)
    )
