"""Contrastive accuracy: whether a model finds a reference likelier under its own graph than under a wrong one.

BLEU hardly sees structure, since the names and predicates of a small graph mostly say how they join. Here the
rival graph has the same names and predicates, so only the edges can tell the two apart.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg2text.graphs.graph import Example, KnowledgeGraph, Triple
from kg2text.graphs.pairs import Pair, align
from kg2text.graphs.vocabulary import END
from kg2text.models.architectures import architecture_of
from kg2text.models.decoding.generation import score_actions
from kg2text.models.folder import Model
from kg2text.training.sentence_pairs import sentence_pairs, split_texts

_TIE = 1e-3  # Of log-probabilities. Less than this is rounding.


def rivals(graph: KnowledgeGraph) -> Iterator[KnowledgeGraph]:
    """`graph` with one edge turned, and with one end of an edge moved, where that makes another graph."""
    rng, present = random.Random(repr(graph.named_triples())), set(graph.triples)
    entities = range(len(graph.entities))
    turned, moved = [], []
    for place, (subject, predicate, value) in enumerate(graph.triples):
        turned.append((place, Triple(value, predicate, subject)))
        for other in (each for each in entities if each not in (subject, value)):
            moved += [(place, Triple(other, predicate, value)), (place, Triple(subject, predicate, other))]
    for changes in (turned, moved):
        if new := [(place, triple) for place, triple in changes if triple not in present]:
            place, triple = rng.choice(new)
            yield replace(graph, triples=(*graph.triples[:place], triple, *graph.triples[place + 1 :]))


def contrast(model: Model, examples: Sequence[Example]) -> list[list[float]]:
    """For each example's first reference: how many rivals its graph beats, where a tie is half, and out of how many."""
    trials = [
        (number, [pair.graph, *rivals(pair.graph)], (*model.vocabulary.encode(pair.text, pair.graph, pair.copies), END))
        for number, example in enumerate(examples)
        for pair in _pairs(model, replace(example, references=example.references[:1]))
    ]
    graphs = [graph for _, own, _ in trials for graph in own]
    scores = iter(score_actions(model, graphs, [[actions] for _, own, actions in trials for _ in own], {}))
    counts = [[0.0, 0.0] for _ in examples]
    for number, own, _ in trials:
        true, *wrong = (next(scores)[0] for _ in own)
        counts[number][0] += sum(0.5 if abs(true - each) < _TIE else true > each for each in wrong)
        counts[number][1] += len(wrong)
    return counts


def _pairs(model: Model, example: Example) -> list[Pair]:
    if architecture_of(model.config).by_sentence:
        return sentence_pairs(split_texts(align([example])), random.Random(0))
    return align([example], model.config.copy)
