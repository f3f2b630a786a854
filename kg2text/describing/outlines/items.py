"""What a filled sentence is made of."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kg2text.describing.facts.values import Value
from kg2text.describing.lexicon.notation import Alternative
from kg2text.describing.reading.links import Link
from kg2text.graphs.terms import Term


class Item(NamedTuple):
    """One value of a slot. It keeps its type until a filter, or the end of the slot, gives it its `text`."""

    value: Value | None
    link: Link
    subject: Term  # Where its path began.
    label: str = ""  # Its path, in words. With none, it is no fact but a mention.
    text: str = ""
    is_bare: bool = False  # Whether it must get no article, and change no preposition.
    is_a_part: bool = False  # Whether it was split off from its term.


Piece = str | Item  # An outline's own words, or a value.


@dataclass(slots=True)
class Trace:
    """What happened while one paragraph was filled."""

    said: list[str] = field(default_factory=list)  # The thing's name, and then the sentences so far.
    cost: int = 0  # How many values were looked at.
    taken: list[Alternative] = field(default_factory=list)
    lacking: list[tuple[str, str]] = field(default_factory=list)  # A table of terms, and a value that it lacks.


class Scope(NamedTuple):
    """Where a slot's path starts: at the thing, or at a loop's item."""

    item: Item
    trace: Trace
    is_statement: bool = False


class Placed(NamedTuple):
    start: int
    end: int
    item: Item


class Filled(NamedTuple):
    """One sentence. An item that only passed a test has no length."""

    text: str
    items: list[Placed]
