"""What a fact's subject and object can be. A value keeps its type until a sentence is written."""

from dataclasses import dataclass, field
from decimal import Decimal

from kg2text.common.dates import Date, Interval
from kg2text.common.english import nouns

KINDS = frozenset({"person", "organisation", "place", "work", "event", "product", "organism", "concept", "thing"})
UNSTATED = "unstated"  # A gender. Such a person has `their`, and else goes by a name.


@dataclass(frozen=True)
class Referent:
    """A thing that a text can mention. Two are the same if their nodes and names are."""

    node: str  # Empty for a thing that the graph gives only as a string.
    name: str
    noun: str = field(default="", compare=False)  # Its narrowest class.
    kinds: frozenset[str] = field(default=KINDS, compare=False)  # What it may be, for all that the graph says.
    sense: str = field(default="", compare=False)  # What its address adds to its name: `novel` in `Emma_(novel)`.
    is_labelled: bool = field(default=True, compare=False)  # If not, its name was read off its address.
    is_foreign: bool = field(default=False, compare=False)  # Whether its name is in another language.
    gender: str = field(default="", compare=False)
    family_name: str = field(default="", compare=False)
    ended: bool = field(default=False, compare=False)

    def __hash__(self) -> int:
        return hash(self.node or self.name)

    @property
    def is_person(self) -> bool:
        """What has been born, and has no class that says otherwise, is taken for a person."""
        return "person" in self.kinds and self.kinds <= {"person", "organism"}

    @property
    def is_several(self) -> bool:
        """Whether its name is a list of full names, as a cell may be."""
        names = self.name.replace(" and ", ", ").split(", ")
        are_full = len(names) > 1 and all(each.count(" ") == 1 and each.istitle() for each in names)
        # Not `Red Lentil and Lemon Soup`.
        return are_full and " and " in self.name and not self.noun and any(map(nouns.may_name_a_person, names))

    @property
    def is_thing(self) -> bool:
        return "person" not in self.kinds


@dataclass(frozen=True)
class Quantity:
    """A number or a range, perhaps of a unit, and perhaps for each of another."""

    amount: Decimal | None
    unit: str = ""
    least: Decimal | None = None
    most: Decimal | None = None
    per: str = ""
    as_typed: str = field(default="", compare=False)  # The digits of a number whose type the graph does not give.


@dataclass(frozen=True)
class Money(Quantity):
    """A quantity whose unit is a currency's ISO 4217 code."""


@dataclass(frozen=True)
class Duration:
    """Quantities of time that add up, such as hours and minutes."""

    parts: tuple[Quantity, ...]


@dataclass(frozen=True)
class Position:
    """A point on the globe, in degrees."""

    latitude: Decimal
    longitude: Decimal


@dataclass(frozen=True)
class Text:
    """A string, to be written as it is."""

    text: str
    language: str = field(default="", compare=False)


@dataclass(frozen=True)
class Code:
    """A string that stands for a `language`, a `country` or opening `hours`, or is a `code` in its own right."""

    system: str
    text: str


@dataclass(frozen=True)
class Phrase:
    """Several values that people write as one, such as an address, with a lexicon's words between them."""

    parts: tuple["str | Value", ...]


@dataclass(frozen=True)
class Others:
    """The end of a list that was cut."""


Value = Others | Referent | Date | Interval | Quantity | Duration | Position | Text | Code | Phrase | bool


def words_of(value: "Value | None") -> str:
    """A thing's name or a string's text; nothing for a value of another type."""
    return value.name if isinstance(value, Referent) else value.text if isinstance(value, Text | Code) else ""


def last_date(value: "Value | None") -> Date | None:
    """When a date or an interval ends."""
    if isinstance(value, Interval):
        return value.end
    return value if isinstance(value, Date) else None
