"""Graphs in JSON: node-link and Cytoscape's, APOC's lines, and what LangChain, LlamaIndex and kg-gen save."""

from collections.abc import Iterator
from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.readers.attributes import Link, read_attributes
from kg2text.graphs.readers.cells import is_missing
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.json_tables import read_records
from kg2text.graphs.readers.networks import note_undirected
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.words import key_of, word_lists

Record = dict[str, Any]
_NODES, _EDGES = (
    ("nodes", "vertices", "entities"),
    ("edges", "links", "relationships", "rels", "relations", "triples", "triplets"),
)
_INNER = ("data", "properties", "attributes")  # The keys under which a node or an edge keeps the rest.


def read_json_graph(records: list[Any], reading: Reading) -> PropertyGraph | None:
    """None if the records are in none of these shapes."""
    nodes, edges = list[Any](), list[Any]()
    are_elements = _holds_parts(records) and "elements" not in records[0]
    for record in [{"elements": records}] if are_elements else records:
        own_nodes, own_edges = _parts_of(record)
        nodes += map(_without_kind, own_nodes)
        edges += map(_without_kind, own_edges)
    if not (nodes or edges):
        return read_records(records, reading)
    if not any(isinstance(node, dict) for node in nodes) and not any(_has_inner_ends(edge) for edge in edges):
        return read_records(edges, reading)
    graph = _read_nodes_and_edges([node for node in nodes if isinstance(node, dict)], edges, reading)
    if records[0].get("directed") is False:
        note_undirected(graph)
    return graph


def _parts_of(record: Any) -> tuple[list[Any], list[Any]]:
    """The nodes and the edges of one JSON value."""
    if not isinstance(record, dict):
        return [], []
    if "graph_dict" in record:  # LlamaIndex's SimpleGraphStore.
        return [], [[subject, *pair] for subject, pairs in record["graph_dict"].items() for pair in pairs]
    if record.get("type") in ("node", "relationship") and "id" in record:  # A line of APOC's.
        return ([record], []) if record["type"] == "node" else ([], [record])
    parts = next((record[key] for key in ("elements", "graph") if _holds_parts(record.get(key))), record)
    if isinstance(parts, list):  # Cytoscape.js may mix its elements.
        only_edges = [each for each in parts if "source" in _flat(each)]
        return [each for each in parts if "source" not in _flat(each)], only_edges
    # kg-gen's `edges` are only the names of its relations.
    edges = (own for key in _EDGES if (own := _listed(parts.get(key))) and not isinstance(own[0], str))
    nodes = (own for key in _NODES if (own := _listed(parts.get(key))))
    return next(nodes, []), next(edges, [])


def _without_kind(part: Any) -> Any:
    """APOC's `type` only tells nodes from edges."""
    if isinstance(part, dict) and part.get("type") in ("node", "relationship"):
        return {key: value for key, value in part.items() if key != "type"}
    return part


def _holds_parts(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and all(isinstance(each, dict) and isinstance(each.get("data"), dict) for each in value)
    return isinstance(value, dict) and "nodes" in value


def _listed(parts: Any) -> list[Any]:
    """Some tools keep their nodes by their ids."""
    if isinstance(parts, dict):
        return [{**own, "id": key} for key, own in parts.items() if isinstance(own, dict)]
    return parts if isinstance(parts, list) else []


def _flat(record: Record) -> Record:
    inner = next((record[key] for key in _INNER if isinstance(record.get(key), dict)), None)
    if inner is None:
        return dict(record)
    outer = {key: value for key, value in record.items() if key not in _INNER}
    return dict(inner) if "data" in record and "id" in inner else inner | outer


def _has_inner_ends(edge: Any) -> bool:
    return isinstance(edge, dict) and any(isinstance(value, dict) for value in edge.values())


def _read_nodes_and_edges(nodes: list[Record], edges: list[Any], reading: Reading) -> PropertyGraph:
    # LlamaIndex keeps the texts that it read among its nodes.
    flat = [_flat(node) for node in nodes if node.get("label") != "text_chunk"]
    ids = [_id_of(node, place) for place, node in enumerate(flat)]
    # D3 and older networkx give an edge's ends by their places, even where the nodes have names for ids.
    has_ids = all("id" in node for node in flat) and any(map(str.isdigit, ids))
    known: dict[str, Record] = {}
    for node, own in zip(ids, flat, strict=True):
        known.setdefault(node, {}).update({key: value for key, value in own.items() if key != "id"})
    links = list(_links(edges, known, by_place=[] if has_ids else ids))
    return read_attributes(known, links, PropertyGraph("JSON graph", reading))


def _id_of(node: Record, place: int) -> str:
    return next((str(node[key]) for key in ("id", "key", "name") if not is_missing(node.get(key))), str(place))


def _links(edges: list[Any], known: dict[str, Record], by_place: list[str]) -> Iterator[Link]:
    for number, edge in enumerate(edges, 1):
        if isinstance(edge, list) and len(edge) == 3:
            edge = dict(zip(("source", "relation", "target"), edge, strict=True))
        # An edge's `start` may be its node or, among its properties, its date.
        outer = dict(edge) if isinstance(edge, dict) else {}
        if "data" in outer:
            outer = _flat(outer)
        ends = [_pop_end(outer, name) for name in ("edge_source", "edge_target")]
        if None in ends:
            raise InputError(f"edge {number} lacks its source or its target")
        source, target = (_node_at(end, known, by_place) for end in ends)
        yield Link(source, target, _flat(outer))


def _pop_end(edge: Record, candidates: str) -> Any:
    names = {key_of(name): name for name in edge}
    return next((edge.pop(names[each]) for each in word_lists()[candidates] if each in names), None)


def _node_at(end: Any, known: dict[str, Record], by_place: list[str]) -> str:
    """An end is a node's id, its place in their list, or a copy of it."""
    if isinstance(end, dict):
        own = _flat(end)
        node = _id_of(own, 0)
        known.setdefault(node, {key: value for key, value in own.items() if key != "id"})
        return node
    return by_place[end] if isinstance(end, int) and 0 <= end < len(by_place) else str(end)
