"""A sentence's plan: a depth-first walk over its triples, along or against their direction."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kg2text.graphs.graph import KnowledgeGraph, Mention, Triple
from kg2text.graphs.mentions import sentence_bounds, triples_by_sentence
from kg2text.graphs.pairs import Pair


class Walk(NamedTuple):
    """The order in which a sentence names a graph's entities and states its triples, as their positions."""

    entities: tuple[int, ...]
    triples: tuple[int, ...]

    def subgraph(self, graph: KnowledgeGraph) -> KnowledgeGraph:
        """A graph in the walk's order. A triple is followed forwards there if its subject comes before its object."""
        place, stated = self.entities.index, (graph.triples[number] for number in self.triples)
        triples = tuple(Triple(place(subject), predicate, place(value)) for subject, predicate, value in stated)
        return KnowledgeGraph(tuple(graph.entities[number] for number in self.entities), triples)


def walks(graph: KnowledgeGraph, triples: Sequence[int]) -> Iterator[Walk]:
    """Every walk over all of `triples`. There is none if they are not connected."""

    def continued(walk: Walk, path: tuple[int, ...]) -> Iterator[Walk]:
        if len(walk.triples) == len(triples):
            yield walk
        for number in (each for each in triples if each not in walk.triples):
            subject, _, value = graph.triples[number]
            depth = max((depth for depth, entity in enumerate(path) if entity in (subject, value)), default=None)
            if depth is not None:  # The walk goes back to that entity, and on from there.
                reached = value if path[depth] == subject else subject
                entities = walk.entities if reached in walk.entities else (*walk.entities, reached)
                yield from continued(Walk(entities, (*walk.triples, number)), (*path[: depth + 1], reached))

    for root in dict.fromkeys(end for number in triples for end in graph.triples[number][::2]):
        yield from continued(Walk((root,), ()), (root,))


def planned_sentences(pairs: Sequence[Pair], most_triples: int = 5) -> list[Pair]:
    """A pair for each sentence that names all its entities and no others, in the order of some walk.

    The first of each text carries the plan of all its sentences, if they all have one.
    """
    found = []
    for graph, text, mentions, *_ in pairs:
        plan, sentences = [], []
        bounds = pairwise(sentence_bounds(text, mentions))
        for (start, end), triples in zip(bounds, triples_by_sentence(text, mentions, graph), strict=True):
            own = [Mention(m.start - start, m.end - start, m.phrase) for m in mentions if start <= m.start < end]
            if triples:
                plan.append(_walk_of(graph, triples, own) if len(triples) <= most_triples else None)
                sentences += _sentence(graph, plan[-1], text[start:end].rstrip(), own) if plan[-1] else []
        if sentences and all(plan):
            sentences[0] = sentences[0]._replace(plan=tuple(walk.subgraph(graph) for walk in plan if walk))
        found += sentences
    return found


def _walk_of(graph: KnowledgeGraph, triples: Sequence[int], mentions: Sequence[Mention]) -> Walk | None:
    """The walk that is nearest to the order of the mentions. What is not named is a pronoun, and comes first."""
    phrases, starts = graph.phrases(), {mention.phrase: mention.start for mention in reversed(mentions)}
    position = [starts.get(phrases[entity.name], -1) for entity in graph.entities]
    return min(walks(graph, triples), key=lambda walk: [position[each] for each in walk.entities], default=None)


def _sentence(graph: KnowledgeGraph, walk: Walk, text: str, mentions: Sequence[Mention]) -> list[Pair]:
    part, phrases = walk.subgraph(graph), list(graph.phrases())
    numbers, names = part.phrases(), {entity.name for entity in graph.entities}
    if names & {phrases[mention.phrase] for mention in mentions} != {entity.name for entity in part.entities}:
        return []
    copies = tuple(m._replace(phrase=numbers[phrases[m.phrase]]) for m in mentions if phrases[m.phrase] in numbers)
    return [Pair(part, text, copies, (tuple(range(len(part.triples))),), True)]
