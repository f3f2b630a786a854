"""A graph and one text for it, lined up."""

from collections.abc import Iterable
from typing import NamedTuple

from kg2text.graphs.graph import Example, KnowledgeGraph, Mention
from kg2text.graphs.mentions import derive_groups, mentions_of


class Pair(NamedTuple):
    """A graph, one text for it, and how the two line up."""

    graph: KnowledgeGraph
    text: str
    copies: tuple[Mention, ...]
    groups: tuple[tuple[int, ...], ...]
    complete: bool  # Whether the text names every entity.
    whole: "Pair | None" = None  # For one sentence of a text: the graph and the groups of all of it.


def align(examples: Iterable[Example], copy: bool = True) -> list[Pair]:
    """A pair for each reference. Without `copy`, names are spelled out like any other words."""
    pairs = []
    for example in examples:
        graph = example.graph
        entities = set(range(len({entity.name for entity in graph.entities})))
        for reference in example.references:
            mentions = mentions_of(reference, graph)
            groups = reference.groups or derive_groups(reference.text, mentions, graph)
            complete = entities <= {mention.phrase for mention in mentions}
            pairs.append(Pair(graph, reference.text, mentions if copy else (), groups, complete))
    return pairs
