"""A graph and one text for it, lined up."""

from collections.abc import Iterable, Sequence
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


def with_copies(gaps: Sequence[str], names: Sequence[str], graph: KnowledgeGraph) -> tuple[str, tuple[Mention, ...]]:
    """The text of `names` between `gaps`, and where it copies the graph's names and predicates."""
    phrases, text, copies = graph.phrases(), "", list[Mention]()
    predicates = sorted({triple.predicate for triple in graph.triples}, key=lambda words: (-len(words), words))
    for gap, name in zip(gaps, [*names, ""], strict=True):
        free = f" {gap.replace(',', ' ').replace('.', ' ')} "
        for predicate in predicates:
            if (at := free.find(f" {predicate} ")) >= 0:
                copies.append(Mention(len(text) + at, len(text) + at + len(predicate), phrases[predicate]))
                free = free.replace(f" {predicate} ", " " * (len(predicate) + 2), 1)
        text += gap
        if name in phrases:
            copies.append(Mention(len(text), len(text) + len(name), phrases[name]))
        text += name
    return text, tuple(sorted(copies))
