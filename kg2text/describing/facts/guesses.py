"""The frames that a fact's own label gives it, where no lexicon words its relation."""

from kg2text.common.dates import Date, Interval
from kg2text.common.english.frames import Frame
from kg2text.common.english.labels import Doer, Filler, label_frames, neutral_frame
from kg2text.describing.facts.facts import Fact
from kg2text.describing.facts.values import Duration, Quantity, Referent, Value

UNWORDED = "unworded"
_YEARS = range(1000, 2200)


def filler_of(value: Value | None) -> Filler:
    if isinstance(value, bool):
        return Filler.TRUTH
    if isinstance(value, Date | Interval):
        return Filler.DATE
    if isinstance(value, Quantity) and not value.unit:
        return Filler.YEAR_OR_NUMBER if value.amount in _YEARS else Filler.NUMBER
    return Filler.MEASURE if isinstance(value, Quantity | Duration) else Filler.NAME


def _doer(subject: Referent) -> Doer:
    if subject.is_person:
        return Doer.PERSON
    if subject.kinds <= {"person", "organisation"}:
        return Doer.BODY
    return Doer.THING if subject.is_thing and "organisation" not in subject.kinds else Doer.UNKNOWN


def guessed_frames(fact: Fact) -> tuple[Frame, ...]:
    """A data set's predicates are all meant as words, so only someone's own graph gets the neutral frame."""
    relation, filler = fact.relation, filler_of(fact.value)
    label = fact.label if relation.is_induced else relation.noun or fact.label
    if relation.is_induced and filler is Filler.YEAR_OR_NUMBER and relation.object == "number":
        filler = Filler.NUMBER
    frames = label_frames(label, filler, _doer(fact.subject))
    is_sure = frames[0].is_sure and relation.unwanted != UNWORDED
    return frames if is_sure or not relation.is_induced else (neutral_frame(fact.label, filler),)


def is_unworded(fact: Fact) -> bool:
    return fact.relation.is_induced and not fact.relation.is_worded and not guessed_frames(fact)[0].is_sure
