"""Relations, and the facts that state them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from kg2text.describing.facts.values import KINDS, Referent, Value
from kg2text.graphs.terms import Statement, Term

DEFAULT_RANK, MINOR_RANK = 50, 70
MINOR = "minor"  # A reason to leave a fact out.

Trail = tuple[Statement, ...]


class Hit(NamedTuple):
    """Where a path led, and by which statements."""

    term: Term
    trail: Trail = ()


class Origin(Enum):
    """Who vouches for what a predicate means."""

    USER = auto()  # The patterns are a user's own, and so are kept word for word.
    PACK = auto()  # A lexicon lists this very predicate.
    BARE = auto()  # It is mere words, such as a table's heading, which belong to no vocabulary.
    UNKNOWN = auto()  # It is a term of a vocabulary that no lexicon knows.

    @property
    def is_vouched(self) -> bool:
        return self in (Origin.USER, Origin.PACK)


@dataclass(frozen=True)
class Relation:
    """One meaning that predicates can have, and the patterns that say it. `docs/packs.md` explains each field."""

    key: str
    noun: str = ""
    verb: tuple[str, ...] = ()
    modifier: str = ""
    adjective: str = ""
    inverse: str = ""
    event: str = ""
    say: str = ""
    past: str = ""
    counts: str = ""
    of: frozenset[str] = KINDS
    object: str = ""
    otherwise: str = ""
    labels: tuple[str, ...] = ()
    rank: float = DEFAULT_RANK
    spans: tuple[str, ...] = ()
    split: bool = False
    earliest: bool = False
    once: bool = False
    ends: bool = False
    lasting: bool = False
    ordered: bool = False
    general: bool = False
    origin: Origin = Origin.UNKNOWN
    is_induced: bool = False  # Whether its rank, and what it takes, come from the profile of its subject's class.
    unwanted: str = ""  # Why a selection leaves it out. A graph that is described whole says it all the same.
    in_lower_case: bool = False  # Whether the whole class shows its values to be no names.
    usual: str = ""  # A zero or a `false` that most things have, and that is no news.

    def __hash__(self) -> int:
        return hash(self.key)

    @cached_property
    def is_worded(self) -> bool:
        return bool(self.noun or self.verb or self.event or self.say)

    def as_only_a_noun(self, noun: str) -> "Relation":
        """With no wording but `its NOUN is`."""
        return replace(self, verb=(), modifier="", adjective="", noun=noun)


class Order(Enum):
    """How a fact stands to the others of its subject and relation."""

    NONE = auto()
    SEQUENCE = auto()
    ALTERNATIVES = auto()


@dataclass(eq=False, slots=True)
class Fact:
    """One thing that a graph says. An event that is told by its roles alone has no value."""

    subject: Referent
    relation: Relation
    value: Value | None
    predicate: str = ""  # The IRI, the table's key or the lexicon's path that led to it.
    label: str = ""  # The predicate in words.
    sources: Trail = ()
    roles: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)  # time, start, end, place, agent and part
    negated: bool = False
    hedge: str = ""
    ended: bool = False
    order: Order = Order.NONE
    among: int = 0  # How many values the graph has for this relation, if only some are said.
    has_other_senses: bool = False  # Whether its label means other relations for other kinds of subject.
    details: tuple["Fact", ...] = ()  # What is known of a value that has no name.

    @property
    def origin(self) -> Origin:
        return self.relation.origin

    def role(self, name: str) -> Value | None:
        """The first value of a role."""
        return next(iter(self.roles.get(name, ())), None)


def by_relation(facts: Iterable[Fact]) -> list[list[Fact]]:
    """`facts` in groups that share a subject and a relation, each where its first one stood."""
    groups: dict[tuple[str, str], list[Fact]] = {}
    for fact in facts:
        groups.setdefault((fact.subject.node, fact.relation.key), []).append(fact)
    return list(groups.values())


def without(facts: Iterable[Fact], dropped: Iterable[Fact]) -> list[Fact]:
    unwanted = set(dropped)
    return [fact for fact in facts if fact not in unwanted]


class Unsayable(Exception):
    """A statement that a paragraph should not hold. The ledger counts it by its reason."""

    def __init__(self, reason: str, unit: str = "") -> None:
        self.reason, self.unit = reason, unit  # The unit that has no label, if that is the reason.
