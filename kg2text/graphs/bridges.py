"""Graphs that are Python objects: rdflib's, networkx's, and lists of tuples."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from kg2text.errors import InputError
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Triple
from kg2text.graphs.names import printable
from kg2text.graphs.readers.cells import statements_from_cells
from kg2text.graphs.readers.document import Document, Reading, ReadOptions
from kg2text.graphs.readers.unordered import in_content_order, rdflib_triples, with_numbered_blanks
from kg2text.graphs.statements import LABEL

if TYPE_CHECKING:
    import networkx

_PREDICATE_KEYS = ("predicate", "relation", "label", "type", "name")
_DRAWING_KEYS = ("pos", "x", "y", "color", "shape", "size", "style")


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
        return Document("networkx", statements_from_cells(_networkx_rows(source), reading), reading.all_warnings())
    if not isinstance(source, Iterable) or isinstance(source, bytes | dict):
        raise InputError(f"a {type(source).__name__} is no graph; give a path, an rdflib or networkx graph, or triples")
    rows = list(source)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list) or len(row) != 3 or any(c is None or not str(c).strip() for c in row):
            raise InputError(printable(f"item {number} is not (subject, predicate, object): {row!r:.100}"))
    if rows and all(type(cell).__module__.startswith("rdflib") for row in rows for cell in row):
        return Document("rdflib", with_numbered_blanks(rdflib_triples(rows)))
    return Document("triples", statements_from_cells(rows, reading), reading.all_warnings())


def _edges(graph: "networkx.Graph") -> Iterator[tuple[Any, str, Any]]:
    edges = (
        graph.edges(keys=True, data=True)
        if graph.is_multigraph()
        else ((u, v, None, d) for u, v, d in graph.edges(data=True))
    )
    for source, target, key, data in edges:
        predicate = next(
            (data[name] for name in _PREDICATE_KEYS if name in data), key if isinstance(key, str) else None
        )
        if predicate is None:
            raise InputError(
                printable(
                    f"the edge from {source!r} to {target!r} has none of the attributes {', '.join(_PREDICATE_KEYS)}"
                )
            )
        yield source, str(predicate), target


def _networkx_rows(graph: "networkx.Graph") -> Iterator[tuple[Any, str, Any]]:
    """A node's `name` or `label` names it, its `type` is its class, and its other attributes are facts."""
    for node, data in graph.nodes(data=True):
        for key, value in data.items():
            if key not in _DRAWING_KEYS:
                predicate = {"name": LABEL, "label": LABEL, "type": "rdf:type"}.get(key, str(key))
                values = value if isinstance(value, list | tuple) else [value]
                yield from ((node, predicate, each) for each in values if each is not None and each != "")
    yield from ((source, predicate, str(target)) for source, predicate, target in _edges(graph))


def from_networkx(graph: "networkx.Graph") -> KnowledgeGraph:
    """The graph with its isolated nodes and parallel edges, and every name as it is given."""
    number = {node: position for position, node in enumerate(graph)}
    entities = (
        Entity(str(d.get("name", d.get("label", node))), str(d.get("type", ""))) for node, d in graph.nodes(data=True)
    )
    triples = (Triple(number[source], predicate, number[target]) for source, predicate, target in _edges(graph))
    return KnowledgeGraph(tuple(entities), tuple(triples), graph.graph.get("title", ""))


def to_networkx(graph: KnowledgeGraph) -> "networkx.MultiDiGraph":
    """Nodes are the entities' positions, with `name` and `type`; each edge has its `predicate`."""
    import networkx

    result = networkx.MultiDiGraph(title=graph.title)
    result.add_nodes_from((number, {"name": e.name, "type": e.type}) for number, e in enumerate(graph.entities))
    result.add_edges_from((subject, value, {"predicate": predicate}) for subject, predicate, value in graph.triples)
    return result
