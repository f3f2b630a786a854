"""A sentence is a list of spans. It becomes a string once, and is never parsed again."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from kg2text.common.english.dictionary import parts_of_speech
from kg2text.describing.facts.facts import Fact
from kg2text.describing.facts.values import Referent


class Part(Enum):
    WORDS = auto()  # A pattern's or the grammar's own.
    VALUE = auto()  # The object of a fact.
    BARE_VALUE = auto()  # One that takes no `the`, since it stands before a noun or has its article.
    SUBJECT = auto()
    NAME = auto()  # The subject where no pronoun can stand: `the owner of Oakby Mill`.
    POSSESSIVE = auto()  # The subject, as `its` or `Vell's`.
    OWN = auto()  # The subject, as `its` if it has a pronoun, and otherwise not at all.
    CLOSING = auto()  # The comma after an aside, which any other mark replaces.


class Span(NamedTuple):
    text: str
    part: Part = Part.WORDS
    referent: Referent | None = None
    fact: Fact | None = None


Spans = tuple[Span, ...]
CLOSING = Span(",", Part.CLOSING)


def words(text: str) -> Spans:
    return (Span(text),) if text else ()


def mention(referent: Referent, part: Part) -> Spans:
    return (Span(referent.name or f"the {referent.noun or 'item'}", part, referent),)


def length(spans: Iterable[Span]) -> int:
    """How many words the spans hold."""
    return len("".join([span.text for span in spans]).split())


def punctuated(spans: Spans) -> Spans:
    """`spans` without the closing commas that another mark, or the end, makes needless."""
    if CLOSING not in spans:
        return spans
    following = [*(span.text[:1] for span in spans[1:]), "."]
    return tuple(span for span, mark in zip(spans, following, strict=True) if span != CLOSING or mark not in ",.;)")


def sentence_text(spans: Spans) -> str:
    """The spans as one sentence, with its capital and its full stop."""
    text = capitalised("".join(span.text for span in punctuated(spans)))
    return text if text.rstrip('”"').endswith((".", "!", "?")) else text + "."


def capitalised(text: str) -> str:
    if not text[:1].islower():
        return text
    first = text.partition(" ")[0].rstrip(",").removesuffix("'s")
    # iPhone, nf-core/rnaseq and 3-methylbutanal keep their own spelling.
    is_word = first.isalpha() or all(len(part) == 1 or parts_of_speech(part) for part in first.split("-"))
    return text[0].upper() + text[1:] if is_word and first.islower() else text


class NamePlace(NamedTuple):
    start: int
    end: int
    node: str


def places_of_names(spans: Spans) -> tuple[NamePlace, ...]:
    """Where `sentence_text` has the full name of each span's referent."""
    places, start = [], 0
    for span in punctuated(spans):
        if span.referent and span.referent.name and (at := span.text.find(span.referent.name)) >= 0:
            places.append(NamePlace(start + at, start + at + len(span.referent.name), span.referent.node))
        start += len(span.text)
    return tuple(places)


def stripped(spans: Spans) -> Spans:
    """`spans` without the space that they begin with."""
    return words(spans[0].text.lstrip()) + spans[1:] if spans and spans[0].part is Part.WORDS else spans
