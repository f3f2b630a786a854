"""Selections from a data set, whose examples are described whole."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kg2text.common.errors import InputError
from kg2text.describing.reading.data_sets import names_of, statements_of
from kg2text.describing.reading.names import Names
from kg2text.describing.reading.secrets import secret_cells
from kg2text.describing.reading.things import Things
from kg2text.describing.reading.view import View
from kg2text.describing.selection.gathering import Gatherer
from kg2text.describing.selection.request import (
    Request,
    Selection,
    whole_selection,
)
from kg2text.graphs.graph import Example, KnowledgeGraph
from kg2text.graphs.names import printable
from kg2text.graphs.source import Batch, in_batches


class ExampleSelector:
    """A data set's `--about` is an example's id or topic, and its `--type` a category."""

    def __init__(self, examples: list[Example], request: Request) -> None:
        if not examples or (len(examples) == 1 and not examples[0].graph.entities):
            raise InputError("it holds no facts")
        category, about, self._request = request.of_type, request.about, request
        wanted = [each for each in examples if category is None or each.category.lower() == category.lower()]
        if about is not None:
            names = ((each.id.lower(), select_example(each, request).topic.name.lower()) for each in wanted)
            wanted = [each for each, own in zip(wanted, names, strict=True) if about.lower() in own]
        if not wanted:
            raise InputError(
                f"no example has the {'category' if about is None else 'id or topic'} {about or category!r}"
            )
        self._examples = request.shard.take(wanted)

    def batches(self) -> Iterator[Batch]:
        return in_batches(range(len(self._examples)))

    def each(self, batch: Batch) -> Iterator[Selection]:
        return (select_example(self._examples[int(place)], self._request) for place in batch)


def select_example(example: Example, request: Request) -> Selection:
    """All the facts of a data set's example."""
    graph = _labelled(example.graph, request.labels) if request.labels else example.graph
    statements, topic = statements_of(graph, secret_cells(request.lexicon))
    view = View(statements, request.lexicon, request.use_packs)
    gatherer = Gatherer(Things(view, Names(view, given=names_of(graph)), verbatim=True))
    selection = whole_selection(gatherer, [topic, *view.subjects()], math.inf)
    assert selection
    selection.id = printable(example.id)
    if not selection.facts:
        selection.warnings.append(f"example {selection.id} has no facts, so its paragraph is empty")
    return selection


def _labelled(graph: KnowledgeGraph, labels: Names) -> KnowledgeGraph:
    """A data set may call its entities and predicates by ids."""
    entities = (each._replace(name=labels.label_of(each.name) or each.name) for each in graph.entities)
    triples = (each._replace(predicate=labels.label_of(each.predicate) or each.predicate) for each in graph.triples)
    return replace(graph, entities=tuple(entities), triples=tuple(triples))
