"""Graphs that are Python objects: rdflib's, networkx's, and lists of tuples."""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Triple
from kg2text.graphs.names import printable
from kg2text.graphs.readers.cells import Cells, is_missing
from kg2text.graphs.readers.document import Document, Reading, ReadOptions
from kg2text.graphs.readers.networks import UNDIRECTED, edges_of, read_network
from kg2text.graphs.readers.unordered import in_content_order, rdflib_triples, with_numbered_blanks

if TYPE_CHECKING:
    import networkx


def document_from_object(source: Any, options: ReadOptions = ReadOptions()) -> Document:
    """Libraries are told apart by their classes' modules, so that none is imported for a graph of another."""
    libraries = {cls.__module__.partition(".")[0] for cls in type(source).__mro__}
    reading = Reading(options=options)
    if isinstance(source, KnowledgeGraph | Example):
        return Document("KnowledgeGraph", [source if isinstance(source, Example) else Example("1", source)])
    if "rdflib" in libraries and hasattr(source, "triples"):
        triples = {quad[:3] for quad in source.quads()} if hasattr(source, "quads") else source
        return Document("rdflib", in_content_order(rdflib_triples(triples)))
    if "networkx" in libraries and hasattr(source, "edges"):
        return reading.annotate(Document("networkx", read_network(source, reading)))
    if not isinstance(source, Iterable) or isinstance(source, bytes | dict):
        raise InputError(f"a {type(source).__name__} is no graph; give a path, an rdflib or networkx graph, or triples")
    rows = list(source)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list) or len(row) != 3 or _is_absent(row[0]) or _is_absent(row[1]):
            raise InputError(printable(f"item {number} is not (subject, predicate, object): {row!r:.100}"))
    if rows and all(type(cell).__module__.startswith("rdflib") for row in rows for cell in row):
        return Document("rdflib", with_numbered_blanks(rdflib_triples(rows)))
    cells = Cells(reading)
    for subject, predicate, value in rows:
        if is_missing(value):
            reading.omitted["missing value"] += 1
        else:
            cells.add(cells.node(subject), str(predicate), value)
    return reading.annotate(Document("triples", cells.statements()))


def _is_absent(cell: object) -> bool:
    """A string such as `NA` may well be a name."""
    return not cell.strip() if isinstance(cell, str) else is_missing(cell)


def from_networkx(graph: "networkx.Graph") -> KnowledgeGraph:
    """The graph with its isolated nodes and parallel edges, and every name as it is given."""
    if not graph.is_directed() and graph.number_of_edges():
        warnings.warn(UNDIRECTED, stacklevel=2)
    number = {node: position for position, node in enumerate(graph)}
    entities = (
        Entity(_first_given(data.get("name"), data.get("label"), node), _first_given(data.get("type")))
        for node, data in graph.nodes(data=True)
    )
    triples = (Triple(number[source], predicate, number[target]) for source, predicate, target, _ in edges_of(graph))
    return KnowledgeGraph(tuple(entities), tuple(triples), graph.graph.get("title", ""))


def _first_given(*values: object) -> str:
    return next((str(value) for value in values if not _is_absent(value)), "")


def to_networkx(graph: KnowledgeGraph) -> "networkx.MultiDiGraph":
    """Nodes are the entities' positions, with `name` and `type`; each edge has its `predicate`."""
    import networkx

    result = networkx.MultiDiGraph(title=graph.title)
    result.add_nodes_from((number, {"name": e.name, "type": e.type}) for number, e in enumerate(graph.entities))
    result.add_edges_from((subject, value, {"predicate": predicate}) for subject, predicate, value in graph.triples)
    return result
