"""What the grammar knows, for an outline in English."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from kg2text.common.dates import Date, Interval
from kg2text.common.english import nouns
from kg2text.common.english.dates import ordinal
from kg2text.common.english.dictionary import LISTS
from kg2text.common.words import FUNCTION_WORDS
from kg2text.describing.english import values
from kg2text.describing.facts.values import Code, Referent, Text, Value
from kg2text.describing.outlines.items import Item

_ARTICLES = (" a ", " an ", "(a ", "(an ")
_LONGEST_NOUN_PHRASE = 2  # Words between an article and a name that it may still belong to.


class English:
    full_stop, tight_marks = ".", ",.;:!?)"

    def __init__(self, others: str) -> None:
        self.others = others

    def write(self, value: Value | None) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return values.in_brackets(value) if isinstance(value, Interval) else values.write(value)

    def number(self, amount: Decimal) -> str:
        return values.number(amount)

    def big(self, amount: Decimal) -> str:
        for size, word in values.LARGE:
            if abs(amount) >= size:
                return f"{values.number((amount / size).quantize(Decimal('0.1'), ROUND_HALF_UP))} {word}"
        return values.number(amount)

    def ordinal(self, number: int) -> str:
        return ordinal(number)

    def joints(self, texts: Sequence[str], conjunction: str) -> list[str]:
        return values.joints(texts, conjunction)

    def form(self, amount: Decimal, forms: Sequence[str]) -> str:
        if len(forms) > 1:
            return forms[abs(amount) != 1]
        return nouns.singular(forms[0]) if abs(amount) == 1 else nouns.plural(forms[0])

    def with_article(self, text: str) -> str:
        is_a_name = text[:1].isupper() and nouns.head(text)[:1].isupper()
        return f"{nouns.article(text)} {text}" if is_a_name else nouns.with_article(text)

    def before(self, words: str, following: str) -> str:
        if not (words.endswith(_ARTICLES) or words in ("A ", "a ", "An ", "an ")) or not following[:1].isalnum():
            return words
        start = words.removesuffix(" ").removesuffix("n")
        return f"{start}{nouns.article(following)[1:]} "

    def fitted(self, words: str, item: Item) -> tuple[str, str]:
        value, text = item.value, item.text
        if isinstance(value, Date | Interval) and not item.is_bare:
            return _with_preposition(words, value, text)
        is_a_name = isinstance(value, Text | Code) or (isinstance(value, Referent) and not value.is_person)
        if is_a_name and not item.is_bare and nouns.takes_the(text) and not _has_a_determiner(words):
            return f"{words}the ", text
        return self.before(words, text), text


def _with_preposition(words: str, time: Date | Interval, text: str) -> tuple[str, str]:
    """`in` or `on`, as the date's precision calls for."""
    last = words[-4:].lower().lstrip("(")
    if last.strip() not in ("in", "on") or not (last.startswith(" ") or len(words) <= 4) or not last.endswith(" "):
        return words, text
    preposition, _, rest = values.when(time, is_span=False).partition(" ")
    if isinstance(time, Date):
        preposition, rest = ("", text) if preposition not in ("in", "on") else (preposition, text)
    return f"{words[:-3]}{preposition} " if preposition else words[:-3], rest


def _has_a_determiner(words: str) -> bool:
    """Whether a name that follows is within a noun phrase, as in `a large United Kingdom firm`."""
    if words.endswith(("“", '"', "-")):
        return True
    for word in reversed(words.lower().split()[-1 - _LONGEST_NOUN_PHRASE :]):
        if word in LISTS["articles"] or word in LISTS["possessives"] or word.endswith(("'s", "’s")):
            return True
        if word in FUNCTION_WORDS or word.endswith((",", ";", ":", "ing", "ed")):
            return False
    return False
