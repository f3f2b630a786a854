"""Nodes and edges that are each a mapping of attributes, as networkx, GraphML and JSON have them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from kg2text.common.errors import InputError
from kg2text.graphs.names import printable
from kg2text.graphs.readers.cells import is_missing, items_in
from kg2text.graphs.readers.property_graph.columns import Holds
from kg2text.graphs.readers.property_graph.model import MISSING, Edge, Node, Property, PropertyGraph
from kg2text.graphs.readers.property_graph.tools import tool_with
from kg2text.graphs.readers.words import key_of, word_lists, words
from kg2text.graphs.terms import LINKED

Attributes = Mapping[Any, Any]


class Link(NamedTuple):
    source: Any
    target: Any
    attributes: Attributes
    type: str = ""  # What the format itself gives, if no attribute does.


def read_attributes(nodes: Mapping[Any, Attributes], links: Sequence[Link], graph: PropertyGraph) -> PropertyGraph:
    """Into `graph`."""
    graph.targets = Holds.ENDS
    graph.tool = tool_with(
        {name for each in chain(nodes.values(), (link.attributes for link in links)) for name in each}
    )
    has_class_labels = _are_labels_classes(nodes.values())
    for node, attributes in nodes.items():
        if attributes and not _is_no_node(node):
            graph.add_node(_node(str(node), attributes, has_class_labels))
    edges = [_edge(link) for link in links]
    if edges and not any(map(_has_meaning, edges)):
        edges = [edge._replace(type=LINKED) for edge in edges]
        graph.untyped = "nothing says what its edges mean: they have no predicate, relation, label, type or description"
    for link, edge in zip(links, edges, strict=True):
        if _is_no_node(link.source) or _is_no_node(link.target):
            graph.reading.omitted[MISSING] += 1
            continue
        try:
            graph.add_edge(edge)
        except InputError as error:
            raise InputError(printable(f"the edge from {edge.source!r} to {edge.target!r} {error}")) from None
    return graph


def _is_no_node(node: object) -> bool:
    """An empty cell of a data frame becomes a node that is NaN."""
    return not isinstance(node, str) and is_missing(node)


def _are_labels_classes(nodes: Iterable[Attributes]) -> bool:
    """To Gephi a `label` is a name, and to a graph database a class. Then its nodes have other names."""
    labelled = [each for each in nodes if isinstance(each.get("label"), str) and not is_missing(each["label"])]
    are_named = all(_first_of(each, "node_name") not in (None, "label") for each in labelled)
    return are_named and not any(each["label"] == each[_first_of(each, "node_name")] for each in labelled)


def _first_of(attributes: Attributes, candidates: str) -> Any:
    """The name of the best of some attributes that has a value."""
    names = {key_of(str(name)): name for name, value in attributes.items() if not is_missing(value)}
    return next((names[each] for each in word_lists()[candidates] if each in names), None)


def _node(node: str, attributes: Attributes, has_class_labels: bool) -> Node:
    own = dict(attributes)
    naming = _first_of(own, "node_name")
    if naming is not None and key_of(str(naming)) == "title" and own.get("label") and not has_class_labels:
        naming = "label"  # Then the title is a person's, or a tooltip.
    name = str(own.pop(naming, ""))
    typing = "label" if has_class_labels and "label" in own else _first_of(own, "node_class")
    given = own.pop(typing, [])
    labels = (
        given.split(":")[1:] if isinstance(given, str) and given.startswith(":") else items_in(given)
    )  # :Person:Actor
    classes = [str(each).strip('"') for each in labels if str(each) not in words("no_class")]
    # GEXF labels a node with its id for want of better.
    others = (
        Property(str(key), value) for key, value in own.items() if not (key == "label" and str(value) in (node, name))
    )
    return Node(node, name, classes, [each for each in others if not is_missing(each.value)])


def _edge(link: Link) -> Edge:
    own = {str(name): value for name, value in link.attributes.items()}
    for name in [name for name in own if key_of(name) == "type" and str(own[name]) in ("Directed", "Undirected")]:
        del own[name]  # From Gephi's list of edges.
    typing = _first_of(own, "edge_predicate")
    kind = link.type if typing is None else str(own.pop(typing))
    # Cytoscape names an edge `Ana (knows) Bo`.
    properties = {name: value for name, value in own.items() if str(value) != kind and f"({kind})" not in str(value)}
    return Edge(str(link.source), kind, str(link.target), properties)


def type_of(link: Link) -> str:
    return _edge(link).type


def _has_meaning(edge: Edge) -> bool:
    return bool(edge.type) or _first_of(edge.properties, "sentence") is not None
