"""Graphs that are Python objects: rdflib's, networkx's, and lists of tuples."""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Triple
from kg2text.graphs.names import printable
from kg2text.graphs.readers.attributes import type_of
from kg2text.graphs.readers.cells import is_missing
from kg2text.graphs.readers.document import Document, Reading, ReadOptions
from kg2text.graphs.readers.frames import read_data_frame
from kg2text.graphs.readers.networks import UNDIRECTED, links_of, read_network
from kg2text.graphs.readers.property_graph.model import Edge, PropertyGraph
from kg2text.graphs.readers.together import Part, joined
from kg2text.graphs.readers.unordered import in_content_order, rdflib_triples, with_numbered_blanks
from kg2text.graphs.readers.words import word_lists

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
        return joined([Part(read_network(source, reading), reading)])
    if "pandas" in libraries and hasattr(source, "itertuples"):
        return joined([Part(read_data_frame(source, reading), reading)])
    if not isinstance(source, Iterable) or isinstance(source, bytes | dict):
        raise InputError(
            f"a {type(source).__name__} is no graph; give a path, an rdflib or networkx graph, a data frame or triples"
        )
    rows = list(source)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list) or len(row) != 3 or _is_absent(row[0]) or _is_absent(row[1]):
            raise InputError(printable(f"item {number} is not (subject, predicate, object): {row!r:.100}"))
    if rows and all(type(cell).__module__.startswith("rdflib") for row in rows for cell in row):
        return Document("rdflib", with_numbered_blanks(rdflib_triples(rows)))
    graph = PropertyGraph("triples", reading)
    for subject, predicate, value in rows:
        if is_missing(value):
            reading.omitted["missing value"] += 1
        else:
            graph.add_edge(Edge(str(subject), str(predicate), value))
    return joined([Part(graph, reading)])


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
    triples = [Triple(number[link.source], type_of(link), number[link.target]) for link in links_of(graph)]
    if not all(triple.predicate for triple in triples):
        raise InputError(f"an edge has none of the attributes {', '.join(word_lists()['edge_predicate'])}")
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
