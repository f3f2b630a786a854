import networkx
import pytest
import rdflib
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import PREFIXES
from torch_geometric.loader.utils import filter_data

import kg2text
from kg2text.graphs.terms import Literal

EX = "http://example.org/"
MILLS = (
    PREFIXES
    + """
:Oakby a :Building, :Mill ; rdfs:label "Eikeby"@no, "Oakby Mill"@en ; :height 12, 14 ; :built "1851-07-01"^^xsd:date ; :owner :Ana .
:Hall a :Building ; :height 30 ; :owner :Ana, [ :age 40 ] ; :motto "Onward" ; :owner :Ana .
"""
)


def triples(data):
    rows = zip(*data.edge_index.tolist(), data.edge_type.tolist(), strict=True)
    return [(data.terms[s], data.relations[r], data.terms[o]) for s, o, r in rows]


@pytest.fixture
def mills(write):
    return write("mills.ttl", MILLS)


def test_each_distinct_triple_is_one_edge_from_any_source(mills, tmp_path):
    data, peer = kg2text.load_graph(mills), rdflib.Graph().parse(mills)
    assert len(set(triples(data))) == data.num_edges == len(peer) == 14
    assert (f"{EX}Hall", f"{EX}motto", Literal("Onward")) in triples(data)
    assert data.names[data.terms.index(f"{EX}Oakby")] == "Oakby Mill"
    assert data.validate() and data.edge_index.is_contiguous()
    for other in (peer, kg2text.index(mills, tmp_path / "store")):
        assert triples(kg2text.load_graph(other)) == triples(data)
    friends = networkx.DiGraph([("Ana", "Bo", {"label": "knows"}), ("Bo", "Ana", {"label": "helps"})])
    assert triples(kg2text.load_graph(friends)) == [("Ana", "knows", "Bo"), ("Bo", "helps", "Ana")]


def test_terms_follow_their_nodes_into_a_subgraph_or_a_sample(mills):
    data, nodes, none = kg2text.load_graph(mills), torch.tensor([3, 0]), torch.zeros(0, dtype=torch.long)
    sample = filter_data(data, nodes, none, none, none)
    sample.n_id = nodes
    assert data.subgraph(nodes).terms == sample.terms == [data.terms[3], data.terms[0]]
    kinds = kg2text.load_graph(mills, "hetero")
    assert kinds.subgraph({"thing": nodes}).to("cpu")["thing"].names == kinds["thing"].names[nodes]


NODES = st.sampled_from([rdflib.URIRef(f"{EX}a"), *(rdflib.BNode(f"n{number}") for number in range(6))])


@given(
    st.lists(
        st.tuples(NODES, st.sampled_from([rdflib.URIRef(f"{EX}p"), rdflib.URIRef(f"{EX}q")]), NODES),
        min_size=1,
        max_size=9,
    ),
    st.randoms(),
)
def test_numbers_hang_neither_on_order_nor_on_blank_nodes_ids(rows, rng):
    shuffled = rng.sample(rows, len(rows))
    assert triples(kg2text.load_graph(shuffled)) == triples(kg2text.load_graph(rows))


def test_an_inverse_edge_has_the_next_type(mills):
    plain, both = triples(kg2text.load_graph(mills)), kg2text.load_graph(mills, inverse=True)
    assert set(triples(both)) == {*plain, *((o, f"^{p}", s) for s, p, o in plain)}
    assert both.relations[1] == f"^{both.relations[0]}"


def test_a_hetero_graph_has_each_node_under_its_narrowest_class(mills):
    data = kg2text.load_graph(mills, "hetero")
    assert (data["mill"].names, data["building"].names, data.classes["mill"]) == (["Oakby Mill"], ["Hall"], f"{EX}Mill")
    found = [
        (data[source].terms[s], data.relations[name], data[target].terms[o])
        for (source, name, target), edges in data.edge_index_dict.items()
        for s, o in edges.T.tolist()
    ]
    assert sorted(found, key=repr) == sorted(triples(kg2text.load_graph(mills)), key=repr)


def test_the_split_graph_is_graphwriters(mills):
    data, (example,) = kg2text.load_graph(mills, "split"), kg2text.read(mills)
    peer = kg2text.GraphTextDataset([example])[0]
    assert sorted(data.edge_index.T.tolist()) == sorted(peer.edge_index.T.tolist())
    assert (data.node_kind.tolist(), data.names) == (peer.node_kind.tolist(), peer.node_text)


def test_literals_as_features(mills):
    data = kg2text.load_graph(mills, literals="features", encoder=lambda texts: [[len(each)] for each in texts])
    oakby, hall = data.terms.index(f"{EX}Oakby"), data.terms.index(f"{EX}Hall")
    assert data.columns == [f"{EX}age", f"{EX}built", f"{EX}height"]
    assert data.x[[oakby, hall]].tolist() == [[0, 1851.5, 13], [0, 0, 30]]
    assert data.x_mask[[oakby, hall]].tolist() == [[False, True, True], [False, False, True]]
    assert (data.texts[hall], data.text_x[hall].item()) == (((f"{EX}motto", "Onward"),), len("Hall. Onward"))
    assert {predicate.rpartition("/")[2] for _, predicate, _ in triples(data)} == {"owner", "22-rdf-syntax-ns#type"}
    assert kg2text.load_graph(mills, "hetero", literals="features")["mill"].x.tolist() == [[0, 1851.5, 13]]


def test_an_excluded_predicate_leaves_no_trace_and_a_slip_is_refused(mills):
    data = kg2text.load_graph(mills, exclude=["label", f"{EX}motto"])
    assert {"Oakby Mill", "Onward"}.isdisjoint(data.names) and data.num_edges == 11
    with pytest.raises(kg2text.InputError, match="nearest is 'motto'"):
        kg2text.load_graph(mills, exclude="moto")


def test_read_keeps_every_statement_unless_asked(mills):
    def sizes(source, **options):
        return [len(each.graph.triples) for each in kg2text.read(source, **options)]

    assert sizes(mills) == sizes(rdflib.Graph().parse(mills)) == [14]
    assert (sizes(mills, about="Hall"), sizes(mills, type="Building")) == ([6], [8, 6])
    assert sizes(mills, type="Building", max_facts=1) == [1, 1]
    assert len(kg2text.GraphTextDataset(mills, type="Building")) == 2
    with pytest.raises(kg2text.InputError, match="load or train"):
        kg2text.generate(torch.nn.Linear(1, 1), mills)


def test_a_whole_graph_heeds_the_least_confidence(write):
    path = write("a.csv", "subject,predicate,object,confidence\nOakby,owner,Ana,0.9\nOakby,miller,Bo,0.2\n")
    names = [{each.name for each in kg2text.read(path, min_confidence=least)[0].graph.entities} for least in (0, 0.5)]
    assert ["Bo" in each for each in names] == [True, False] and "Ana" in names[1]
