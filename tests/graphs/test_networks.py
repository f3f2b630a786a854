import networkx as nx
import numpy as np
import pytest
import torch

from kg2text import InputError
from kg2text.graphs import from_networkx
from kg2text.graphs.bridges import document_from_object
from kg2text.graphs.readers import read_document
from kg2text.graphs.terms import LABEL, RDF, TYPE, XSD, Literal


def test_features_and_layout_are_counted_and_missing_values_are_passed_over():
    graph = nx.DiGraph()
    graph.add_node(
        "Mill", x=torch.zeros(4), emb=np.ones(3), scores=[0.1, 0.7], words=[0, 1, 1], pos=(0.5, 2.0), color="red"
    )
    graph.add_node(
        "Mill", name=float("nan"), owner=None, height=np.float32("nan"), floors=np.int64(3), rebuilt=[1890, 1920]
    )
    document = document_from_object(graph)
    assert document.content.pairs("Mill") == [
        (key, Literal(text, XSD + "integer"))
        for key, text in (("floors", "3"), ("rebuilt", "1890"), ("rebuilt", "1920"))
    ]
    assert document.omitted == {"feature vector": 4, "layout attribute": 2}
    assert from_networkx(graph).entities[0].name == "Mill"


def test_an_attributes_value_is_no_nodes_id():
    graph = nx.DiGraph()
    graph.add_nodes_from([(1, {"name": "2", "floor": "2"}), (2, {"name": "Bo"})])
    graph.add_edge(1, 2, relation="knows")
    assert document_from_object(graph).content.pairs("1") == [
        (LABEL, Literal("2")),
        ("floor", Literal("2")),
        ("knows", "2"),
    ]


def test_an_edges_attributes_are_roles():
    graph = nx.MultiDiGraph()
    graph.add_edge("Ana", "Mill", key="owns", negated=True, since=1990, end=float("nan"), caveat="K2")
    document = document_from_object(graph)
    assert document.content.pairs("Ana") == []
    assert dict(document.content.pairs("_:fact0")) == {
        RDF + "subject": "Ana",
        RDF + "predicate": "owns",
        RDF + "object": Literal("Mill"),
        "start": Literal("1990", XSD + "integer"),
        "negated": Literal("true", XSD + "boolean"),
        "caveat": Literal("K2"),
    }
    assert document.warnings[0].endswith(": caveat")


def test_an_undirected_graph_is_doubted():
    graph = nx.Graph([("Ana", "Bo", {"relation": "manages"})])
    document = document_from_object(graph)
    assert ("DiGraph" in document.warnings[0], document.doubts) == (True, ("an undirected graph",))
    with pytest.warns(UserWarning, match="DiGraph"):
        from_networkx(graph)


def test_a_tuple_with_a_missing_value_is_counted():
    document = document_from_object(
        [("Mill", "owner", None), ("Mill", "height", float("nan")), ("Mill", "town", "Tarn")]
    )
    assert (list(document.content), document.omitted) == ([("Mill", "town", Literal("Tarn"))], {"missing value": 2})


@pytest.mark.parametrize("generate", [nx.generate_graphml, nx.generate_gexf])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_graphml_and_gexf(generate, encoding, write):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from([("n0", {"label": "Zoë", "type": "Person"}), ("n1", {"label": "Mill"})])
    graph.add_edges_from([("n0", "n1", {"label": "owns"}), ("n0", "n1", {"label": "built"})])
    document = read_document(write("graph.xml", "\r\n".join(generate(graph)), encoding))
    assert set(document.content) == {
        ("n0", LABEL, Literal("Zoë")),
        ("n0", TYPE, "Person"),
        ("n1", LABEL, Literal("Mill")),
        ("n0", "owns", "n1"),
        ("n0", "built", "n1"),
    }
    assert document.warnings == ()


GRAPHML = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><key id="d" for="edge" attr.name="label"/>
<graph edgedefault="undirected"><node id="Bo"/><node id="Ana"/><edge id="e0" source="Ana" target="Bo">{}</edge></graph></graphml>"""


def test_an_undirected_file_keeps_the_order_of_each_edges_ends(write):
    document = read_document(write("a.graphml", GRAPHML.format('<data key="d">manages</data>')))
    assert (list(document.content), document.doubts) == ([("Ana", "manages", Literal("Bo"))], ("an undirected graph",))


@pytest.mark.parametrize(
    ("data", "message"), [("", "nothing says what its edges mean"), ('<data key="other">x</data>', "not valid GraphML")]
)
def test_a_file_whose_edges_cannot_be_read_is_refused(data, message, write):
    with pytest.raises(InputError, match=message):
        read_document(write("a.graphml", GRAPHML.format(data)))


def test_gexf_as_gephi_writes_it(write):
    text = """<?xml version='1.0' encoding='UTF-8'?>
<gexf xmlns="http://gexf.net/1.3" version="1.3" xmlns:viz="http://gexf.net/1.3/viz">
<graph defaultedgetype="directed" mode="static">
<attributes class="node" mode="static"><attribute id="age" title="age" type="integer"/></attributes>
<nodes><node id="0" label="Ana"><attvalues><attvalue for="age" value="34"/></attvalues>
<viz:size value="10.0"/><viz:position x="1.5" y="2.5"/><viz:color r="153" g="153" b="153"/></node>
<node id="1" label="Bo"/></nodes>
<edges><edge id="0" source="0" target="1" kind="manages"/></edges></graph></gexf>"""
    document = read_document(write("a.gexf", text))
    assert document.content.pairs("0") == [
        (LABEL, Literal("Ana")),
        ("age", Literal("34", XSD + "integer")),
        ("manages", "1"),
    ]
    assert (document.omitted, document.warnings) == ({"layout attribute": 1}, ())
