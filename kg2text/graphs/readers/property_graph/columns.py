"""The cells under one heading. What a cell means can hang on all the others."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from kg2text.graphs.readers.words import key_of, words
from kg2text.graphs.terms import AS_TYPED, Literal

_NUMERAL = re.compile(
    r"(?P<whole>-?\d+)|(?P<point_zero>-?\d+\.0)|(?P<continental>-?\d+,\d+|-?\d{1,3}(?:\.\d{3})+(?:,\d+)?)"
    r"|(?P<year_and_more>[12]\d{3}-\d\d?)"
)


class Holds(Enum):
    VALUES = auto()  # Never nodes.
    PROPERTIES = auto()  # A table's: values, the names of other rows, or their ids if the whole column says so.
    OBJECTS = auto()  # A triple's: values, or the names or ids of nodes.
    ENDS = auto()  # A graph's: its own nodes, of which one with nothing to it may be a value.
    NODES = auto()


@dataclass(eq=False)
class Column:
    predicate: str
    holds: Holds
    forms: set[str] = field(default_factory=set)  # Of its cells that begin like numbers.

    @cached_property
    def key(self) -> str:
        return key_of(self.predicate.rpartition("/")[2])

    @cached_property
    def takes_dates(self) -> bool:
        return not words("dated").isdisjoint(self.key.split())

    def note(self, cell: str) -> None:
        if cell[:1] in "-0123456789":
            self.forms.add(_form(cell))

    def settled(self, cell: str, has_decimal_commas: bool) -> Literal | None:
        """`cell` as the whole column shows it, if that differs from how it looks alone."""
        form = _form(cell) if self.forms - {"whole", "other"} else "other"
        is_even = self.forms <= {"whole", form}
        if form == "point_zero" and is_even and words("versioned").isdisjoint(self.key.split()):
            return Literal(cell.removesuffix(".0"))  # pandas makes floats of whole numbers if one is missing.
        if form == "continental" and is_even and has_decimal_commas:
            return Literal(cell.replace(".", "").replace(",", "."))
        return self._years(cell) if form in ("span", "month or span") else None

    def _years(self, cell: str) -> Literal | None:
        """`1911-12` is a month or two years. Its neighbours may show which."""
        shown = self.forms & {"month", "span"}
        if shown == {"month"}:
            return None
        first, _, last = cell.partition("-")
        return (
            Literal(f"{first}/{first[: -len(last)]}{last}")
            if shown == {"span"} and self.takes_dates
            else Literal(cell, AS_TYPED)
        )


def _form(cell: str) -> str:
    match = _NUMERAL.fullmatch(cell)
    if not match or match.lastgroup != "year_and_more":
        return (match and match.lastgroup) or "other"
    first, _, last = cell.partition("-")
    may_be_a_month, may_be_a_span = 1 <= int(last) <= 12, last > first[-len(last) :]
    if may_be_a_span:
        return "month or span" if may_be_a_month else "span"
    return "month" if may_be_a_month else "other"
