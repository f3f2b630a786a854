"""networkx's graphs, and the GraphML and GEXF files that it reads."""

import io
import numbers
import warnings
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from kg2text.common.errors import InputError
from kg2text.graphs.names import printable
from kg2text.graphs.readers.cells import Cells, is_missing
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.roles import read_roles, role_of
from kg2text.graphs.readers.words import key_of, word_lists, words
from kg2text.graphs.readers.xml import parse_xml
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import LABEL, TYPE

if TYPE_CHECKING:
    import networkx

UNDIRECTED = "the graph is undirected, so each fact may be read the wrong way round; use a DiGraph or a MultiDiGraph"
_LONGEST_LIST_OF_INTEGERS = 12  # Years or codes. A longer one counts words or features.


def read_network(graph: "networkx.Graph", reading: Reading, keys_are_predicates: bool = True) -> Statements:
    """A node's `name` or `label` names it, its `type` is its class, and its other attributes are facts."""
    cells, unread = Cells(reading), set()
    if not graph.is_directed() and graph.number_of_edges():
        reading.warnings.append(UNDIRECTED)
        reading.doubts.append("an undirected graph")
    for node, data in graph.nodes(data=True):
        _read_node(node, {**graph.graph.get("node_default", {}), **data}, cells)
    for source, predicate, target, data in edges_of(graph, keys_are_predicates):
        given = {}
        for name, value in data.items():
            key = key_of(str(name))
            if reason := _why_no_fact(key, value):
                reading.omitted[reason] += 1
            elif is_missing(value) or key in words("bookkeeping"):
                continue
            elif role := role_of(key):
                given[role] = value
            else:
                unread.add(str(name))
        try:
            roles = read_roles(given, reading)
        except InputError as error:
            raise InputError(printable(f"the edge from {source!r} to {target!r} {error}")) from None
        if _is_no_node(source) or _is_no_node(target):
            reading.omitted["missing value"] += 1
        else:
            cells.add(cells.node(source), predicate, str(target), roles)
    if unread:
        names = ", ".join(sorted(unread))
        reading.warnings.append(f"these attributes of edges are not read, and may change what one means: {names}")
    return cells.statements()


def _is_no_node(node: object) -> bool:
    """An empty cell of a data frame becomes a node that is NaN."""
    return not isinstance(node, str) and is_missing(node)


def _read_node(node: object, data: Mapping[Any, Any], cells: Cells) -> None:
    for name, value in data.items():
        key = key_of(str(name))
        if reason := _why_no_fact(key, value):
            cells.reading.omitted[reason] += 1
            continue
        values = _listed(value)
        predicate = LABEL if key in words("node_name") else TYPE if key in words("node_class") else str(name)
        if predicate == TYPE and isinstance(value, str) and value.startswith(":"):  # Neo4j's `:Person:Actor`.
            values = value.split(":")[1:]
        elif predicate == LABEL and str(value) == str(node):  # GEXF labels a node with its id for want of better.
            continue
        for each in values:
            if not is_missing(each):
                cells.add(cells.node(node), predicate, each, may_link=False)


def _listed(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if hasattr(value, "tolist"):  # An array, a tensor, or one number of theirs.
        value = value.tolist()
    return list(value) if isinstance(value, list | tuple) else [value]


def _why_no_fact(key: str, value: Any) -> str | None:
    values = _listed(value)
    is_nested = any(isinstance(each, list | tuple | Mapping) for each in values)
    are_numbers = len(values) > 1 and all(isinstance(each, numbers.Real) for each in values)
    is_array = getattr(value, "ndim", 0) > 0 and not all(isinstance(each, str) for each in values)
    if key in words("layout") and not (key == "x" and (is_array or are_numbers)):  # PyG's features are `x`.
        return "layout attribute"
    if is_array or (key in words("feature") and not any(isinstance(each, str) for each in values)):
        return "feature vector"
    if are_numbers:
        are_counts = all(isinstance(each, numbers.Integral) for each in values)
        if not are_counts or key == "x" or len(values) > _LONGEST_LIST_OF_INTEGERS or set(values) <= {0, 1}:
            return "feature vector"
    return "nested attribute" if is_nested else None


def edges_of(
    graph: "networkx.Graph", keys_are_predicates: bool = True
) -> Iterator[tuple[Any, str, Any, dict[Any, Any]]]:
    """Each edge's source, predicate, target and other attributes."""
    if graph.is_multigraph():
        edges = graph.edges(keys=True, data=True)
    else:
        edges = ((source, target, None, data) for source, target, data in graph.edges(data=True))
    candidates = word_lists()["edge_predicate"]
    for source, target, key, own in edges:
        data = {**graph.graph.get("edge_default", {}), **own}
        names = {key_of(str(name)): name for name, value in data.items() if not is_missing(value)}
        if "type" in names and str(data[names["type"]]) in ("Directed", "Undirected"):  # From Gephi's list of edges.
            del data[names.pop("type")]
        name = next((names[each] for each in candidates if each in names), None)
        if name is None and not (keys_are_predicates and isinstance(key, str)):
            raise InputError(
                printable(f"the edge from {source!r} to {target!r} has none of the attributes {', '.join(candidates)}")
            )
        predicate = key if name is None else str(data.pop(name))
        yield source, predicate, target, {other: value for other, value in data.items() if str(value) != predicate}


def read_network_file(text: str, name: str, reading: Reading) -> Statements:
    """`name` is GraphML or GEXF."""
    import networkx

    root = parse_xml(text)
    if _direct_edges(root, name):
        reading.warnings.append("it has undirected edges, which are read from source to target")
        reading.doubts.append("an undirected graph")
    for edge in root.iterfind(".//{*}edge[@kind]"):  # networkx passes over GEXF's kind of an edge.
        edge.attrib.setdefault("label", edge.attrib["kind"])
    file = io.BytesIO(ElementTree.tostring(root))
    try:
        with warnings.catch_warnings(action="ignore"):  # Of ports, and of keys with no type.
            graph = networkx.read_graphml(file) if name == "GraphML" else networkx.read_gexf(file)
    except (networkx.NetworkXError, AttributeError, KeyError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"not valid {name}: {error}") from None
    return read_network(graph, reading, keys_are_predicates=False)  # The keys are the edges' ids.


def _direct_edges(root: ElementTree.Element, name: str) -> bool:
    """Whether any edge had no direction. networkx would forget which end came first, and refuses a mixed graph."""
    default, own = ("edgedefault", "directed") if name == "GraphML" else ("defaultedgetype", "type")
    found = False
    for graph in root.iterfind(".//{*}graph"):
        usual = graph.get(default, "undirected")
        graph.set(default, "directed")
        for edge in graph.iterfind(".//{*}edge"):
            found |= edge.attrib.pop(own, usual) in ("undirected", "false")
    return found
