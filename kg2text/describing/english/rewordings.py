"""Further frames for a noun that no lexicon words. All are true, but only a model can tell when one is natural."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kg2text.common.dates import Date
from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS
from kg2text.common.english.frames import Form, Frame, verb_frame
from kg2text.common.english.labels import label_frames, verbs_within
from kg2text.describing.english.frames import filler_of, plain_frames
from kg2text.describing.facts.facts import Fact
from kg2text.describing.facts.values import Referent, Text

_COST = 0.3


def rewordings(fact: Fact, attested: Mapping[str, Sequence[str]]) -> list[Frame]:
    """`attested` has the verbs that a noun is known to stand for: an owner owns, but a tower does not tow."""
    plain = plain_frames(fact)[-1]
    if not (plain.is_guess and plain.form is Form.NOUN):
        return []
    frames = [*_verbs(fact, plain.words, attested), *_with_the_noun(fact, plain.pattern)]
    return [replace(frame, cost=_COST, is_guess=True) for frame in frames]


def _verbs(fact: Fact, noun: str, attested: Mapping[str, Sequence[str]]) -> Iterator[Frame]:
    is_dated = isinstance(fact.value, Date)
    is_named = isinstance(fact.value, Referent) and fact.value.name
    for verb in attested.get(noun.lower(), ()) if is_dated or is_named else ():
        if verb in verbs_within(noun.lower()) and is_dated == (nouns.head(noun).lower() in LISTS["times"]):
            yield label_frames(verb, filler_of(fact.value))[0]


def _with_the_noun(fact: Fact, noun: str) -> Iterator[Frame]:
    if nouns.is_plural(noun) or " of " in noun:
        return
    if isinstance(fact.value, Text) and not fact.value.text.partition(" ")[0].isdecimal():  # Not `6 minutes`.
        yield verb_frame(f"has the {noun}")
    if isinstance(fact.value, Referent) and fact.value.name:
        for phrase in (f"the {noun}", nouns.with_article(noun)):
            yield Frame(Form.SENTENCE, f"{{object}} is {phrase} of {{subject}}")
