"""The frames that a fact's own label gives it, where no lexicon words its relation."""

from dataclasses import replace

from kg2text.common.dates import Date, Interval
from kg2text.common.english import nouns, verbs
from kg2text.common.english.dictionary import LISTS, lemmas, parts_of_speech
from kg2text.common.english.frames import Form, Frame, escaped
from kg2text.common.english.labels import Doer, Filler, label_frames, neutral_frame
from kg2text.common.words import PREPOSITIONS
from kg2text.describing.facts.facts import Fact
from kg2text.describing.facts.values import Duration, Quantity, Referent, Value, words_of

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


def _doer_by_name(subject: Referent) -> Doer:
    """A name is surer than nothing, but only if no word of it is a common one."""
    is_uncommon = not any(parts_of_speech(word) for word in subject.name.lower().split()[1:])
    return Doer.PERSON if is_uncommon and nouns.may_name_a_person(subject.name) else Doer.UNKNOWN


def _is_a_noun_phrase(words: list[str]) -> bool:
    """`backed up`, `grown at altitude`, `season opens`, `listens on port` and `years teaching` are none."""
    if len(words) < 2:
        return True
    first, second, last = words[0], words[1], words[-1]
    is_irregular = not first.endswith("ed") and not lemmas(first, "noun") and "adj" not in parts_of_speech(first)
    starts_with_a_verb = verbs.base_of_participle(first) and (
        second in PREPOSITIONS | LISTS["particles"] or is_irregular
    )
    starts_with_a_verb = starts_with_a_verb and second != "per"
    ends_with_a_verb = verbs.base_of_third_person(last) in LISTS["usually_verbs"] and not lemmas(last, "noun")
    acts_on_it = len(words) > 2 and second in PREPOSITIONS - {"of", "per"} and _is_a_usual_verb(first)
    is_spliced = first in LISTS["periods"] and second not in PREPOSITIONS | {"per"}
    return not (starts_with_a_verb or ends_with_a_verb or acts_on_it or is_spliced or last in LISTS["particles"])


def _is_a_usual_verb(word: str) -> bool:
    base = verbs.base_of_third_person(word)
    return base in LISTS["usually_verbs"] | LISTS["intransitive"] and base not in LISTS["tallied"]


def _in_no_guessed_tense(frame: Frame, label: str) -> Frame:
    """Whether `heated by` is still so, its words do not say. `has been heated by` is true either way."""
    verb, _, rest = frame.pattern.partition(" ")
    participle = rest.partition(" ")[0]
    if not (label.startswith(f"{participle} ") and verbs.base_of_participle(participle)):
        return frame
    is_unknown = verb == "was" and participle not in LISTS["done_once"] | LISTS["dated"] | LISTS["two_voiced"]
    is_either = verb == "is" and participle in LISTS["either_time"]
    return replace(frame, pattern=f"has been {rest}") if is_unknown or is_either else frame


def guessed_frames(fact: Fact) -> tuple[Frame, ...]:
    """A data set's predicates are all meant as words, so only someone's own graph gets the neutral frame."""
    relation, filler = fact.relation, filler_of(fact.value)
    label = fact.label if relation.is_induced else relation.noun or fact.label
    if relation.is_induced and filler is Filler.YEAR_OR_NUMBER and relation.object == "number":
        filler = Filler.NUMBER
    is_anothers_office = label.lower() in LISTS["heads_of_things"] and nouns.may_name_a_person(words_of(fact.value))
    doer = Doer.UNKNOWN if is_anothers_office else _doer(fact.subject)
    if relation.is_induced and doer is Doer.UNKNOWN and verbs.base_of_participle(label.partition(" ")[0]):
        doer = _doer_by_name(fact.subject)
    if relation.is_induced and words_of(fact.value).lower() in LISTS["frequencies"] and label.endswith("ed"):
        return (Frame(Form.VERB, f"is {escaped(label)} {{object}}", is_guess=True),)  # Published weekly.
    frames = label_frames(label, filler, doer)
    if relation.is_induced and filler not in (Filler.DATE, Filler.YEAR_OR_NUMBER, Filler.TRUTH):
        frames = (_in_no_guessed_tense(frames[0], label), *frames[1:])
    is_sure = frames[0].is_sure and relation.unwanted != UNWORDED
    if frames[-1].form is Form.NOUN or frames[-1].counts:
        is_sure &= _is_a_noun_phrase(label.removeprefix("has ").split())
    return frames if is_sure or not relation.is_induced else (neutral_frame(fact.label, filler),)


def is_unworded(fact: Fact) -> bool:
    return fact.relation.is_induced and not fact.relation.is_worded and not guessed_frames(fact)[0].is_sure
