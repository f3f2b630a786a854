"""networkx's graphs, and the GraphML and GEXF files that it reads."""

import io
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from kg2text.common.errors import InputError
from kg2text.graphs.readers.attributes import Link, read_attributes
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.xml import parse_xml

if TYPE_CHECKING:
    import networkx

UNDIRECTED = "the graph is undirected, so each fact may be read the wrong way round; use a DiGraph or a MultiDiGraph"
_UNDIRECTED_EDGES = "it has undirected edges, which are read from source to target"


def read_network(network: "networkx.Graph", reading: Reading, name: str = "networkx") -> PropertyGraph:
    nodes = {node: {**network.graph.get("node_default", {}), **data} for node, data in network.nodes(data=True)}
    links = list(links_of(network, keys_are_types=name == "networkx"))  # In a file, the keys are the edges' ids.
    graph = read_attributes(nodes, links, PropertyGraph(name, reading))
    if not network.is_directed():
        note_undirected(graph, UNDIRECTED)
    return graph


def note_undirected(graph: PropertyGraph, warning: str = _UNDIRECTED_EDGES) -> None:
    if graph.edge_count > graph.explained_count and not graph.untyped:  # A sentence has a direction of its own.
        graph.reading.warnings.append(warning)
        graph.reading.doubts.append("an undirected graph")


def links_of(network: "networkx.Graph", keys_are_types: bool = True) -> Iterator[Link]:
    """Each edge; one that GEXF gives several spells, once for each."""
    if network.is_multigraph():
        edges = network.edges(keys=True, data=True)
    else:
        edges = ((source, target, None, data) for source, target, data in network.edges(data=True))
    for source, target, key, own in edges:
        data = {**network.graph.get("edge_default", {}), **own}
        kind = key if keys_are_types and isinstance(key, str) else ""
        spells = [{"start": start, "end": end} for start, end in data.pop("spells", ())]
        yield from (Link(source, target, data | spell, kind) for spell in spells or [{}])


def read_network_file(text: str, name: str, reading: Reading) -> PropertyGraph:
    """`name` is GraphML or GEXF."""
    import networkx

    root = parse_xml(text)
    has_undirected_edges = _direct_edges(root, name)
    for edge in root.iterfind(".//{*}edge[@kind]"):  # networkx passes over GEXF's kind of an edge.
        edge.attrib.setdefault("label", edge.attrib["kind"])
    # networkx refuses most formats, and keeps a date as typed.
    for element in root.iterfind(".//{*}graph[@timeformat]"):
        element.set("timeformat", "date")
    for spell in root.iterfind(".//{*}spell"):  # It wants both ends.
        spell.attrib = {end: spell.get(end) or spell.get(f"{end}open", "") for end in ("start", "end")}
    file = io.BytesIO(ElementTree.tostring(root))
    try:
        with warnings.catch_warnings(action="ignore"):  # Of ports, and of keys with no type.
            network = networkx.read_graphml(file) if name == "GraphML" else networkx.read_gexf(file)
    except (networkx.NetworkXError, AttributeError, KeyError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"not valid {name}: {error}") from None
    graph = read_network(network, reading, name)
    if has_undirected_edges:
        note_undirected(graph)
    return graph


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
