"""`read`: any graph, file or folder as a list of examples."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import filterfalse
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError
from kg2text.describing.english import values
from kg2text.describing.english.filling import qualifier
from kg2text.describing.facts.facts import Fact
from kg2text.describing.selection.editing import MAX_FACTS
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import Selector
from kg2text.graphs.bridges import document_from_object
from kg2text.graphs.examples import read_examples
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Triple
from kg2text.graphs.readers.document import ReadOptions
from kg2text.graphs.source import Source, StoredSource
from kg2text.graphs.terms import Statement, is_blank
from kg2text.graphs.whole.numbering import numbered
from kg2text.graphs.whole.statements import every_statement


def read(
    path: Any,
    *,
    about: str | None = None,
    type: str | None = None,
    max_facts: int | None = None,
    skip_bad_lines: bool = False,
    min_confidence: float = 0.0,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
) -> list[Example]:
    """The examples of a file, of the files under a folder in the order of their paths, or of a `Store` or Python graph.

    A graph that is no data set is one example with no text, which has every statement.

    Args:
        about: Only the statements of the thing with this name or IRI, and of its blank nodes.
        type: Such an example for each thing of this class.
        max_facts: In place of all the statements, up to this many facts, as `describe` would choose them.
    """
    if (about is not None and type is not None) or (max_facts is not None and max_facts < 1):
        raise InputError("give about or type but not both, and a max_facts of 1 or more")
    request = Request(about, of_type=type, max_facts=max_facts or MAX_FACTS, min_confidence=min_confidence)
    options = request.for_reading(ReadOptions(skip_bad_lines, min_confidence, contexts or {}, encoding, table))
    graphs = 0

    def examples_in(source: Source, file: str) -> list[Example]:
        nonlocal graphs
        graphs += 1
        try:
            return list((_whole if max_facts is None else _selected)(source, request, Path(file).stem))
        except InputError as error:
            raise InputError(f"{file}: {error}" if file else str(error)) from None

    if isinstance(path, str | os.PathLike):
        examples = read_examples(os.fspath(path), options, examples_in)
    else:
        content = path if isinstance(path, StoredSource) else document_from_object(path, options).content
        examples = content if isinstance(content, list) else examples_in(content, "")
    if not graphs and (about, type) != (None, None):
        raise InputError("about and type choose among a graph's things, and this is a data set")
    return examples


def read_selected(path: str, encoding: str | None = None) -> list[Example]:
    """For a model that writes a paragraph, which cannot hold a whole graph."""
    return read(path, max_facts=MAX_FACTS, encoding=encoding)


def _whole(source: Source, request: Request, name: str) -> Iterator[Example]:
    selector = Selector(source, request)
    if request.about is None and request.of_type is None:
        yield Example(name or "1", _as_graph(_confident(every_statement(source), selector)))
        return
    nodes = [selector.only_topic()] if request.of_type is None else list(selector.classes.members(request.of_type))
    if not nodes:
        selector.lookup.check_class(request.of_type or "")
    for node in nodes:
        yield Example(node, _as_graph(_confident(_statements_about(node, selector), selector), selector))


def _confident(statements: Iterable[Statement], selector: Selector) -> Iterable[Statement]:
    """Less those under the least confidence, and the nodes that give it."""
    view = selector.view

    def is_doubted(statement: Statement) -> bool:
        reifiers = view.reifiers(statement)
        return view.is_doubted(statement[0]) or (bool(reifiers) and all(map(view.is_doubted, reifiers)))

    return filterfalse(is_doubted, statements) if selector.request.min_confidence else statements


def _statements_about(node: str, selector: Selector) -> Iterator[Statement]:
    waiting, seen = [node], {node}
    for subject in waiting:  # Grows by its blank nodes.
        for predicate, value in selector.view.pairs(subject):
            yield subject, predicate, value
            if isinstance(value, str) and is_blank(value) and value not in seen:
                seen.add(value)
                waiting.append(value)


def _as_graph(statements: Iterable[Statement], selector: Selector | None = None) -> KnowledgeGraph:
    """Two terms with one name stay two entities. `selector` knows the labels that lie outside `statements`."""
    graph = numbered(statements)
    names, predicates = list(graph.names()), graph.relation_names()
    for at, term in enumerate(graph.terms):
        if selector and isinstance(term, str) and not is_blank(term):
            names[at] = selector.labelled.referent(term).name or names[at]
    triples = (Triple(subject, predicates[relation], value) for subject, relation, value in graph.triples.T.tolist())
    return KnowledgeGraph(tuple(Entity(name.strip() or '""') for name in names), tuple(triples))


def _selected(source: Source, request: Request, name: str) -> Iterator[Example]:
    selector = Selector(source, request)
    if request.of_type is None:
        selections = [selector.only(name)]
    elif not (selections := [each for batch in selector.batches() for each in selector.each(batch)]):
        selector.check_for_topics(has_nameless=False)
    return (Example(each.id, _graph_of(each.facts)) for each in selections)


def _graph_of(facts: Iterable[Fact]) -> KnowledgeGraph:
    """A triple for each of `facts`, and for each detail of a thing that has no name."""
    triples = []
    waiting = [(fact.subject.name or f"the {fact.subject.noun or 'unnamed item'}", fact) for fact in facts]
    for subject, fact in waiting:  # Grows by the facts of nameless nodes.
        value = values.write(not fact.negated if isinstance(fact.value, bool) else fact.value) or qualifier(fact)
        if fact.details:
            value = f"the {fact.label.removeprefix('has ')} of {subject}"
            waiting += [(value, detail) for detail in fact.details]
        is_denied = fact.negated and not isinstance(fact.value, bool)
        triples.append((subject, f"not {fact.label}" if is_denied else fact.label, value))
    return KnowledgeGraph.from_triples(triples)
