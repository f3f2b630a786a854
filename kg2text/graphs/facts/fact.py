"""What a paragraph is written from."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

from kg2text.graphs.facts.lexicon import Entry
from kg2text.graphs.graph import Entity
from kg2text.graphs.names import printable

OVER_THE_LIMIT, NO_LABEL = "over the limit", "no label"


class Kind(Enum):
    THING = auto()
    CLASS = auto()
    TEXT = auto()
    DAY = auto()  # Takes "on".
    PERIOD = auto()  # A month, year, decade or century, which takes "in".
    NUMBER = auto()
    TRUE = auto()
    FALSE = auto()


@dataclass(frozen=True)
class Value:
    """A subject or an object, as a text should write it."""

    name: str
    kind: Kind = Kind.THING
    node: str = ""  # Its IRI, blank node or table key; empty for a literal.
    qualifier: str = ""  # When the fact held, such as "from 1991 to 2001".
    ended: bool = False
    details: tuple["Fact", ...] = ()  # The properties of a blank node that has no name of its own.
    type: str = ""  # The entity's type in a data set.
    as_given: str = ""  # The graph's own spelling, if `name` has lost a capital.

    def entity(self) -> Entity:
        return Entity(self.name, self.type)


@dataclass(frozen=True)
class Fact:
    """A subject, a predicate and all of its values."""

    subject: Value
    predicate: str  # In words.
    values: tuple[Value, ...]
    iri: str = ""
    entry: Entry = field(default_factory=Entry)
    ordered: bool = False
    partial: bool = False  # Whether further values were left out.

    @property
    def wording(self) -> str:
        """The words to say the predicate by: the lexicon's, or else the file's."""
        return self.entry.name or self.predicate


@dataclass
class Selection:
    """The facts of one paragraph, best first, and an account of what was left out."""

    id: str
    topic: Value
    facts: list[Fact] = field(default_factory=list)
    prose: Fact | None = None  # One sentence that the graph itself holds about the topic.
    omitted: Counter[str] = field(default_factory=lambda: Counter({OVER_THE_LIMIT: 0}))
    left_out: list[tuple[str, str, str]] = field(default_factory=list)  # Reason, predicate and object.
    warnings: list[str] = field(default_factory=list)
    background: list[Fact] = field(default_factory=list)  # Cut by the limit, but still telling of tense or gender.

    def omit(self, reason: str, predicate: str, value: str) -> None:
        if reason == NO_LABEL and not self.omitted[reason]:
            self.warnings.append(printable(f"left out what has no label, such as {value}; --labels FILE can name it"))
        self.omitted[reason] += 1
        self.left_out.append((reason, predicate, printable(value[:200])))

    def restore(self, reason: str, predicate: str) -> None:
        """Take back one omission, for a statement that found a place after all."""
        self.left_out.remove(next(each for each in self.left_out if each[:2] == (reason, predicate)))
        self.omitted[reason] -= 1
        if not self.omitted[reason]:
            del self.omitted[reason]


class Unsayable(Exception):
    """A value that a paragraph should not hold. `omitted` counts it by its reason."""

    def __init__(self, reason: str, culprit: str = "") -> None:
        self.reason, self.culprit = reason, culprit
