"""An outline, parsed. `docs/outlines.md` explains each form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kg2text.describing.lexicon.paths import Path

# Each filter, and what it needs after its name.
FILTERS = {
    "first": "number", "last": "number", "join": "text",
    "some": "number", "by": "path", "split": "text", "number": "", "count": "", "or": "",
    "year": "", "round": "number", "big": "", "raw": "", "as": "table", "ordinal": "", "sentences": "number",
    "common": "", "title": "", "words": "", "drop": "text", "a": "", "bare": "", "plural": "", "of": "text",
    "prose": "", "gloss": "", "unsaid": "", "unsigned": "", "replace": "table", "agree": "forms", "after": "forms",
}  # fmt: skip


class Extent(NamedTuple):
    """Where something stands in its sentence."""

    start: int
    end: int


class Route(NamedTuple):
    """A path, and how its author wrote it. With no steps, it is the thing itself."""

    text: str
    steps: Path = ()


class Filter(NamedTuple):
    name: str
    argument: str = ""
    route: Route | None = None  # That of `by`.


@dataclass(frozen=True, eq=False)
class Words:
    text: str
    at: Extent


@dataclass(frozen=True, eq=False)
class Slot:
    route: Route
    filters: tuple[Filter, ...]
    at: Extent


@dataclass(frozen=True, eq=False)
class Condition:
    route: Route
    at: Extent
    is_negated: bool = False
    filters: tuple[Filter, ...] = ()
    comparison: str = ""
    operands: tuple[str | Route, ...] = ()


@dataclass(frozen=True, eq=False)
class Option:
    """A part in brackets."""

    body: "Choice"


@dataclass(frozen=True, eq=False)
class Series:
    conjunction: str
    parts: tuple["Choice", ...]


@dataclass(frozen=True, eq=False)
class Loop:
    route: Route
    filters: tuple[Filter, ...]
    at: Extent
    body: "Choice"
    is_of_statements: bool


Element = Words | Slot | Condition | Option | Series | Loop


@dataclass(frozen=True, eq=False)
class Alternative:
    elements: tuple[Element, ...]
    text: str


Choice = tuple[Alternative, ...]


class Line(NamedTuple):
    """One of an outline's sentences."""

    text: str
    choice: Choice


@dataclass(frozen=True, eq=False)
class Outline:
    sentences: tuple[Line, ...]
    classes: tuple[str, ...] = ()
    language: str = "en"
    units: Mapping[Route, str] = field(default_factory=dict)
    guessed_units: Mapping[Route, str] = field(default_factory=dict)
    terms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # Their keys are in lower case.
    others: str = ""  # The word that ends a list which was cut.

    @property
    def is_english(self) -> bool:
        return self.language.lower().replace("_", "-").partition("-")[0] == "en"

    @property
    def name(self) -> str:
        return " or ".join(self.classes) or "every topic"


def walk(choice: Choice, loops: tuple[Loop, ...] = ()) -> Iterator[tuple[Alternative, tuple[Loop, ...]]]:
    """Every alternative at any depth, with the loops that it stands in."""
    for alternative in choice:
        yield alternative, loops
        for element in alternative.elements:
            if isinstance(element, Option):
                yield from walk(element.body, loops)
            elif isinstance(element, Loop):
                yield from walk(element.body, (*loops, element))
            elif isinstance(element, Series):
                yield from (each for part in element.parts for each in walk(part, loops))
