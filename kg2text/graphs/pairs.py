"""A graph and one text for it, lined up."""

from collections import Counter, defaultdict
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
    plan: tuple[KnowledgeGraph, ...] = ()  # Or the graphs of all its sentences.
    id: str = ""  # Its example's.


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
            pairs.append(Pair(graph, reference.text, mentions if copy else (), groups, complete, id=example.id))
    return pairs


def usual_spellings(pairs: Iterable[Pair]) -> dict[str, str]:
    """The names that texts mostly introduce in another way than the graph: `Felipe VI` for `Felipe VI of Spain`."""
    written: dict[str, Counter[str]] = defaultdict(Counter)
    for graph, text, copies, *_ in pairs:
        names = list(dict.fromkeys(entity.name for entity in graph.entities))
        for start, end, phrase in {copy.phrase: copy for copy in reversed(copies) if copy.phrase < len(names)}.values():
            name, spelling = names[phrase], text[start:end]
            written[name][name if spelling.lower() == name.lower() else spelling] += 1
    commonest = {name: counts.most_common(1)[0] for name, counts in written.items()}
    return {name: spelling for name, (spelling, count) in commonest.items() if count > max(1, written[name][name])}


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
