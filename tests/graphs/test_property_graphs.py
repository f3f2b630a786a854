"""One small graph, as each tool saves it, must give the same statements."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest
from support import PREFIXES

import kg2text
from kg2text import InputError

TEXT = "Ida Marsh owns Fenwick Ropeworks."
NODES = [{"id": "1", "name": "Ida Marsh"}, {"id": "2", "name": "Fenwick Ropeworks"}]
EDGE = {"source": "1", "target": "2", "relation": "owns"}
APOC = [
    *({"type": "node", "id": each["id"], "properties": {"name": each["name"]}} for each in NODES),
    {"type": "relationship", "id": "1", "label": "OWNS", "start": {"id": "1"}, "end": {"id": "2"}},
]


@pytest.fixture
def say(write):
    def describe(files, **options):
        paths = [write(name, text) for name, text in files.items()]
        return kg2text.describe(paths, together=True, model="template", **options)

    return describe


@pytest.mark.parametrize(
    "graph",
    [
        {"nodes": NODES, "edges": [EDGE]},
        {"nodes": [{"id": "Ida Marsh"}, {"id": "Fenwick Ropeworks"}], "links": [{**EDGE, "source": 0, "target": 1}]},
        {"data": {"name": "Firms"}, "elements": {"nodes": [{"data": each} for each in NODES], "edges": [{"data": EDGE}]}},
        [{"data": each, "selected": False} for each in (*NODES, EDGE)],
        APOC,
        {"nodes": APOC[:2], "rels": APOC[2:]},
        {"entities": ["Ida Marsh", "Fenwick Ropeworks"], "edges": ["owns"], "relations": [["Ida Marsh", "owns", "Fenwick Ropeworks"]]},
        {"graph_dict": {"Ida Marsh": [["owns", "Fenwick Ropeworks"]]}},
        [{"head": "Ida Marsh", "relation": "OWNS", "tail": "Fenwick Ropeworks"}],
        [["Ida Marsh", "owns", "Fenwick Ropeworks"]],
    ],
)  # fmt: skip
def test_graphs_in_json(say, graph):
    assert say({"graph.json": json.dumps(graph)}).text == TEXT


@pytest.mark.parametrize(
    ("nodes", "edges"),
    [
        ("id:ID,name\n1,Ida Marsh\n2,Fenwick Ropeworks\n", ":START_ID,:END_ID,:TYPE\n1,2,OWNS\n"),
        ("~id,name:String\n1,Ida Marsh\n2,Fenwick Ropeworks\n", "~id,~from,~to,~label\ne1,1,2,owns\n"),
        ("Id;Label\n1;Ida Marsh\n2;Fenwick Ropeworks\n", "Source;Target;Type;Label\n1;2;Directed;owns\n"),
    ],
)
def test_nodes_and_edges_in_either_order_or_by_labels(say, write, nodes, edges):
    assert say({"nodes.csv": nodes, "edges.csv": edges}).text == TEXT
    assert say({"edges.csv": edges, "nodes.csv": nodes}).text == TEXT
    assert say({"edges.csv": edges}, labels=write("nodes.csv", nodes)).text == TEXT
    with pytest.raises(InputError, match="--together"):
        say({"edges.csv": edges})


@pytest.mark.parametrize(
    "text",
    ["1. (Ida Marsh, owns, Fenwick Ropeworks)\n", "[['Ida Marsh', 'owns', 'Fenwick Ropeworks']]\n", "- <Ida Marsh, owns, Fenwick Ropeworks>\n"],
)  # fmt: skip
def test_triples_in_brackets(say, text):
    assert say({"triples.txt": text}).text == TEXT


def test_a_triple_that_looks_like_a_header_is_a_triple(say):
    triples = [["Ida Marsh", "owns", "Fenwick Ropeworks"], ["Source", "type", "target"]]
    assert "Ida Marsh" in say({"triples.json": json.dumps(triples)}).text


def test_ids_are_matched_within_their_spaces(say):
    files = {
        "people.csv": "id:ID(Person),name\n1,Ida Marsh\n",
        "firms.csv": "id:ID(Firm),name\n1,Fenwick Ropeworks\n",
        "owns.csv": ":START_ID(Person),:END_ID(Firm),:TYPE\n1,1,OWNS\n",
    }
    assert say(files).text == TEXT


def test_a_number_that_equals_an_id_is_no_link(say):
    text = say({"halls.csv": "id,name,capacity,parent\n1,Weir Hall,2,\n2,Tarn Hall,1,1\n"}, about="Tarn Hall").text
    assert "capacity of 1" in text
    assert "Weir Hall" in text


def test_edges_with_no_type_are_links_only_beside_other_facts(say):
    edges = "Source,Target\nIda,Bo\n"
    with pytest.raises(InputError, match="no column says what they mean"):
        say({"edges.csv": edges})
    result = say(
        {"edges.csv": edges, "nodes.csv": "name,age,city,job\nIda,30,Holm,miller\nBo,40,Tarn,baker\n"}, about="Ida"
    )
    assert "linked to Bo" in result.text
    assert any("no type" in warning for warning in result.warnings)


def test_a_data_frame_and_its_parquet(tmp_path):
    frame = pd.DataFrame({"name": ["Ida Marsh", "Piet Holm"], "birth year": [1902, None]})
    frame.to_parquet(tmp_path / "people.parquet")
    for source in (frame, tmp_path / "people.parquet"):
        assert [each.text for each in kg2text.describe_all(source)] == ["Ida Marsh was born in 1902."]


def test_an_edges_sentence_is_quoted_once_and_never_if_it_is_denied(say):
    result = say(
        {
            "edges.csv": "source,target,description,negated\nIda,Mill,Ida founded the mill.,\nMill,Ida,Ida founded the mill.,\nIda,Bo,Ida robbed Bo.,true\n"
        }
    )
    assert [(each.text, each.by) for each in result.sentences] == [("Ida founded the mill.", "source")]
    assert result.omitted["qualified"]


def test_an_unlikely_fact_is_counted_unless_it_is_asked_for(say):
    files = {"facts.csv": "subject,predicate,object,confidence\nIda,owns,Mill,0.9\nIda,robbed,Bo,0.2\n"}
    assert (say(files).text, bool(say(files).omitted["low confidence"])) == ("Ida owns Mill.", True)
    assert "robbed" in say(files, min_confidence=0).text


@pytest.mark.parametrize(
    ("cells", "said"),
    [(["1911-12", "1903-15"], "1911 and 1912"), (["1911-12", "1950-03"], "December 1911"), (["1911-12", "1920"], "1911-12")],
)  # fmt: skip
def test_the_whole_column_tells_a_month_from_two_years(say, cells, said):
    rows = "".join(f"Work {letter},Edith Harrow,{cell},oil\n" for letter, cell in zip("AB", cells, strict=True))
    assert said in say({"works.csv": "name,artist,founded,medium\n" + rows}, about="Work A").text


@pytest.mark.parametrize(
    ("edtf", "said"),
    [("[..1760]", "1760 or earlier"), ("[1760..]", "1760 or later"), ("[1667,1668]", "1667 or 1668"), ("2001-22", "summer 2001"), ("1984%", "about 1984")],
)  # fmt: skip
def test_edtf(describe, edtf, said):
    assert (
        said
        in describe(f':Urn <http://purl.org/dc/terms/created> "{edtf}"^^<http://id.loc.gov/datatypes/edtf/EDTF> .').text
    )


def test_a_class_has_those_that_are_defined_as_parts_of_it(write):
    path = write(
        "wines.ttl",
        PREFIXES
        + """
        :Wine a owl:Class . :Red a owl:Class ; owl:intersectionOf (:Wine [ a owl:Restriction ]) ; rdfs:comment "Red wine." .
        :Claret a owl:Class ; owl:equivalentClass [ owl:intersectionOf (:Red :Dry) ] .
        :Holm_Red a :Red ; :maker :Ida . :Tarn_Claret a :Claret ; :maker :Bo .""",
    )
    for options in ({"type": "wine"}, {}):
        assert [each.topic for each in kg2text.describe_all(path, **options)] == ["Holm Red", "Tarn Claret"]
    with pytest.raises(InputError, match="near matches: wine"):
        list(kg2text.describe_all(path, type="Wines"))


def test_owl_xml_is_read_and_its_imports_are_not_fetched(say):
    pytest.importorskip("pyhornedowl")
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        individuals = "".join(
            f'<NamedIndividual IRI="http://example.org/{name}"/>' for name in ("Ida_Marsh", "Fenwick_Ropeworks")
        )
        result = say(
            {
                "firms.owx": f"""<?xml version="1.0"?>
            <Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://example.org/o">
            <Import>http://127.0.0.1:{server.server_port}/more</Import>
            <Declaration><ObjectProperty IRI="http://example.org/owns"/></Declaration>
            <ObjectPropertyAssertion><ObjectProperty IRI="http://example.org/owns"/>{individuals}</ObjectPropertyAssertion>
            </Ontology>"""
            },
            about="Ida Marsh",
        )
        server.shutdown()
    assert (result.text, asked) == (TEXT, [])
