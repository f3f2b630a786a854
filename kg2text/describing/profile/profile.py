"""What is true of a whole class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from kg2text.describing.lexicon.paths import Path

ALL_VALUES = 30  # With up to this many distinct values, a path's profile has them all.
_FIRST_YEAR, _LAST_YEAR = 1000, 2100


class Kind(StrEnum):
    THING = "thing"
    NODE = "node with no name"
    TEXT = "text"
    PROSE = "prose"
    NUMBER = "number"  # With no unit.
    MEASURE = "measure"
    DATE = "date"
    FLAG = "flag"
    ADDRESS = "address"  # A link, an image, or an id with no label: nothing that a slot gives.


@dataclass
class PathProfile:
    """One path from a class's things. Its counts are of those that were looked at."""

    text: str  # As an outline writes it.
    steps: Path
    predicate: str  # Of its last step.
    label: str
    comment: str = ""
    range: str = ""
    share: float = 0.0  # Of the things that have it.
    most: int = 0  # Values that one thing has.
    mean: float = 0.0
    kinds: Mapping[Kind, int] = field(default_factory=dict)  # The commonest first.
    distinct: int = 0
    total: int = 0  # Values, with their repeats.
    values: Sequence[tuple[str, int]] = ()  # The commonest first.
    least_and_greatest: tuple[Decimal, Decimal] | None = None  # Of its numbers or its years.
    are_whole: bool = False  # Whether its numbers are.
    leads_to: str = ""  # The usual class of its values.
    is_private: bool = False  # Whether its values are nodes that each belong to one thing.
    same_as: str = ""  # An earlier path that has the same values.
    goes_with: str = ""  # An earlier path that just the same things have, if not all do.
    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Of its statements, each with some values.
    limited: int = 0  # How many of its statements have ended, or are of a share.
    by_thing: Mapping[int, Sequence[str]] = field(default_factory=dict, repr=False)  # By a thing's place in the sample.

    @property
    def kind(self) -> Kind:
        return next(iter(self.kinds))

    @property
    def is_direct(self) -> bool:
        return len(self.steps) == 1 and not self.steps[0].backward

    @property
    def has_years(self) -> bool:
        """Whether all of its numbers could be years."""
        least, greatest = self.least_and_greatest or (0, 0)
        return self.kind is Kind.NUMBER and self.are_whole and _FIRST_YEAR <= least <= greatest <= _LAST_YEAR


@dataclass
class Profile:
    """`name` is the class as `--type` takes it; empty for all topics."""

    name: str
    total: int
    nodes: Sequence[str]  # Those that were looked at.
    names: Sequence[str]  # Theirs.
    paths: Sequence[PathProfile]
    comment: str = ""
