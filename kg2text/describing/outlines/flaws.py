"""What an editor would mark in one filled paragraph."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kg2text.describing.facts.values import words_of
from kg2text.describing.outlines.items import Filled
from kg2text.describing.outlines.paragraphs import Paragraph

_GAP = re.compile(r"\(\)|[,;] ?[,.;]|\b(?:an?|and|at|by|from|has|in|is|of|on|or|the|to|was|with)[,.](?: |$)")
_DOUBLED = re.compile(r"\b([^\W\d]+)[ ]\1\b", re.IGNORECASE)
_LONG_DECIMAL = re.compile(r"\d\.\d{5}")
_SHORTEST_VALUE = 4  # Characters. Shorter ones meet by chance.

# How to mend each kind of flaw that does not explain itself.
REMEDIES = {
    "repeated value": "repeats what the name or an earlier sentence has said, as in {example}; add | unsaid",
    "repeated opening": "two sentences in a row open with the name, as in {example}",
    "long decimal": "has a long decimal, as in {example}; add | round 2",
    "other script": "is in another script, as in {example}; leave it out, or put it in brackets after a name",
}


class Flaw(NamedTuple):
    kind: str
    what: str  # Its words, or its slot's path.
    text: str  # Where it shows.


def flaws(paragraph: Paragraph) -> Iterator[Flaw]:
    for sentence in paragraph.sentences:
        yield from _of_words(sentence, paragraph.outline.is_english)
    yield from _of_values(paragraph)
    if name := words_of(paragraph.topic.value):
        for first, second in pairwise(each.text for each in paragraph.sentences):
            if first.startswith(name) and second.startswith(name) and paragraph.outline.is_english:
                yield Flaw("repeated opening", "", f"{first} {second}")


def _of_words(sentence: Filled, is_english: bool) -> Iterator[Flaw]:
    """Gaps and doubled words that the outline made. What lies within a value is the graph's."""
    text, items = sentence
    for kind, pattern in (("gap", _GAP), ("doubled word", _DOUBLED)):
        for match in pattern.finditer(text) if is_english or kind != "gap" else ():
            last = match.end() if kind != "gap" else match.start() + 1
            if not any(start <= match.start() and last <= end for start, end, _ in items):
                yield Flaw(kind, match[0].strip().lower(), text)


def _of_values(paragraph: Paragraph) -> Iterator[Flaw]:
    name, said = words_of(paragraph.topic.value).casefold(), set[tuple[str, str]]()
    whole = " ".join(each.text for each in paragraph.sentences).casefold()
    for text, items in paragraph.sentences:
        values = [(item.label, text[start:end], start) for start, end, item in items if item.label and start < end]
        for label, value, start in values:
            is_in_the_name = f" {value.casefold()} " in f" {name} " and whole.count(value.casefold()) > 1
            if len(value) >= _SHORTEST_VALUE and (is_in_the_name or (label, value) in said):
                yield Flaw("repeated value", label, text)
            if _LONG_DECIMAL.search(value):
                yield Flaw("long decimal", label, text)
            is_an_aside = text.count("(", 0, start) > text.count(")", 0, start)
            if paragraph.outline.is_english and not is_an_aside and _is_of_another_script(value):
                yield Flaw("other script", label, text)
        said.update((label, value) for label, value, _ in values)


def _is_of_another_script(value: str) -> bool:
    if value.isascii():
        return False
    letters = [unicodedata.name(letter, "") for letter in value if letter.isalpha()]
    return bool(letters) and not any(each.startswith("LATIN") for each in letters)
