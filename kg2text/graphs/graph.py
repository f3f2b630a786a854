"""Graphs and the texts that go with them: frozen, and free of torch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Entity(NamedTuple):
    """A thing or a value, under the name that a text should use for it."""

    name: str
    type: str = ""
    aliases: tuple[str, ...] = ()  # Other spellings that a text may use, such as an ISO date.


class Triple(NamedTuple):
    """A labelled edge. `subject` and `object` are positions in the graph's entities."""

    subject: int
    predicate: str
    object: int


class Mention(NamedTuple):
    """The characters `start:end` of a text, which name the graph's phrase number `phrase`."""

    start: int
    end: int
    phrase: int


@dataclass(frozen=True)
class KnowledgeGraph:
    """Entities, and labelled edges between some of them."""

    entities: tuple[Entity, ...]
    triples: tuple[Triple, ...] = ()
    title: str = ""

    @classmethod
    def from_triples(
        cls, triples: Iterable[tuple[Entity | str, str, Entity | str]], title: str = ""
    ) -> "KnowledgeGraph":
        """Build a graph from `(subject, predicate, object)`, using every name as it is given."""
        positions: dict[Entity, int] = {}

        def position(entity: Entity | str) -> int:
            return positions.setdefault(Entity(entity) if isinstance(entity, str) else entity, len(positions))

        edges = tuple(Triple(position(s), predicate, position(o)) for s, predicate, o in triples)
        return cls(tuple(positions), edges, title)

    def named_triples(self) -> list[tuple[str, str, str]]:
        """The edges, with names in place of positions."""
        return [(self.entities[s].name, p, self.entities[o].name) for s, p, o in self.triples]

    def subgraph(self, triples: Sequence[int]) -> "KnowledgeGraph":
        """The triples at these positions, in this order, with only the entities that they hold."""
        chosen = [self.triples[position] for position in triples]
        kept = {old: new for new, old in enumerate(dict.fromkeys(end for s, _, o in chosen for end in (s, o)))}
        edges = tuple(Triple(kept[s], predicate, kept[o]) for s, predicate, o in chosen)
        return KnowledgeGraph(tuple(self.entities[old] for old in kept), edges)

    def phrases(self) -> dict[str, int]:
        """What a decoder may copy whole, numbered: entity names, then predicates, then title words."""
        names = [entity.name for entity in self.entities]
        predicates = [triple.predicate for triple in self.triples]
        distinct = dict.fromkeys(names + predicates + self.title.split())
        return {phrase: number for number, phrase in enumerate(distinct)}


@dataclass(frozen=True)
class Reference:
    """A text about a graph, with whatever its data set says of how the two line up."""

    text: str
    groups: tuple[tuple[int, ...], ...] | None = None  # The triples of each sentence, in order.
    mentions: tuple[Mention, ...] | None = None


@dataclass(frozen=True)
class Example:
    """One record of a data set: a graph and the texts written for it."""

    id: str
    graph: KnowledgeGraph
    references: tuple[Reference, ...] = ()
    category: str = ""
