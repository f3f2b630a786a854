"""How each language writes values and lists. English has the grammar's ways, and any other has the CLDR's."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Protocol

from kg2text.describing.facts.values import Value
from kg2text.describing.lexicon.notation import Outline
from kg2text.describing.outlines.items import Item


class Language(Protocol):
    others: str  # The end of a list that was cut.
    full_stop: str
    tight_marks: str  # No space stands before these.

    def write(self, value: Value | None) -> str:
        """Empty for a value that it has no words for."""

    def number(self, amount: Decimal) -> str: ...

    def big(self, amount: Decimal) -> str:
        """`2.1 million`."""

    def ordinal(self, number: int) -> str: ...

    def joints(self, texts: Sequence[str], conjunction: str) -> list[str]:
        """What stands before each item of a list. The conjunction is `and` or `or`."""

    def form(self, amount: Decimal, forms: Sequence[str]) -> str:
        """The one of a word's `forms` that goes with a number. English makes the plural from one form."""

    def with_article(self, text: str) -> str: ...

    def before(self, words: str, following: str) -> str:
        """An outline's `words`, with their last made to fit the text that follows."""

    def fitted(self, words: str, item: Item) -> tuple[str, str]:
        """The sentence so far and an item's text, made to fit each other."""


def language_of(outline: Outline) -> Language:
    if outline.is_english:
        from kg2text.describing.outlines.english import English

        return English(outline.others or "others")
    from kg2text.describing.outlines.localised import Localised  # Only here, since Babel is slow to import.

    return Localised(outline.language, outline.others or "…", frozenset(outline.units.values()))
