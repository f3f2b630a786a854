import datetime
import json

import networkx as nx
import pytest
import rdflib
from support import PREFIXES

import kg2text
from kg2text import InputError
from kg2text.graphs import Entity, KnowledgeGraph, Triple, from_networkx, to_networkx

FACTS = {("Oakby Mill", "location", "Oakby, Tarn"), ("Oakby Mill", "opening date", "25 June 1851")}


def facts(source, **options):
    result = kg2text.describe(source, model="template", **options)
    return {(fact.subject, fact.predicate, fact.object) for sentence in result.sentences for fact in sentence.facts}


@pytest.mark.parametrize(
    "table",
    [
        'subject,predicate,object\nOakby Mill,location,"Oakby, Tarn"\nOakby Mill,opening date,1851-06-25\n',
        'Oakby Mill, location, "Oakby, Tarn" \r\n\r\nOakby Mill , openingDate , 25/06/1851',
        "Mills, as of May;;\n;;\nSUBJECT;PREDICATE;OBJECT\nOakby Mill;Location;Oakby, Tarn\nOakby Mill;Opening Date;25.06.1851\n;;\n",
        "sep=;\nOakby_Mill;LOCATION;Oakby, Tarn\nOakby_Mill;OPENING_DATE;June 25, 1851\n",
        "Mill facts\n\tOakby Mill\tlocation\tOakby, Tarn\t\n\tOakby Mill\topening date\t25-Jun-1851\t\n",
        "note|tail|head|relation\nx|Oakby, Tarn|Oakby Mill|location\nnote|tail|head|relation\n|1851/06/25|Oakby Mill|opening date\n",
        'Mill,Property,Value\nOakby Mill,location,"Oakby, Tarn"\nOakby Mill,opening date,6/25/1851\nOakby Mill,owner,\n',
        '<http://example.org/Oakby_Mill>\tex:location\t"Oakby, Tarn"@en\n<http://example.org/Oakby_Mill>\tex:openingDate\t"1851-06-25"^^xsd:date\n',
    ],
)
def test_a_table_as_people_save_it(table, write):
    assert facts(write("mills.csv", table)) == FACTS


@pytest.mark.parametrize("name", ["Oakby\u00a0Mill", "Oakby  Mill", "Oakby Mill\u200b", "\x1b[1mOakby Mill\x1b[0m"])
def test_names_that_look_the_same_are_one_node(name, write):
    table = write("mills.csv", f"{name},location,Oakby\nOakby Mill,owner,Ana Vell\n")
    assert [each.topic for each in kg2text.describe_all(table, model="template")] == ["Oakby Mill"]
    assert len(facts(table)) == 2


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("a,p,b\nOakby Mill,location,Oakby, Tarn\n", "line 2 has 4 cells"),
        ("subject,predicate,object\nMill,owner,Ana\n,location,Oakby\n", "line 3 has no subject"),
        ('Mill,owner,"Ana\nMill,location,Oakby\n', "line 1 has a quote that is not closed"),
        ("Ana,34,Oakby\nBo,51,Tarn\n", "no predicates"),
        ("Ana,works for,Oakby Mill,1990\nBo,works for,Fen Kiln,1995\n", "add a header"),
        ("Ana,Oakby\nBo,Tarn\n", "no row has the 3 columns"),
    ],
)
def test_an_ambiguous_table_is_refused(table, message, write):
    with pytest.raises(InputError, match=message):
        facts(write("mills.csv", table))


def test_text_with_tabs_is_a_table_whatever_its_headings(write):
    table = "Millname\tPowerSource\tStones\tSails\nOakby\twater\t2\t0\nTarn\twind\t1\t4\n"
    assert facts(write("mills.txt", table)) == facts(write("mills.tsv", table))


def test_a_date_that_could_be_two_days_is_left_as_typed_with_a_warning(write):
    result = kg2text.describe(write("mills.csv", "Oakby Mill,opening date,01/02/1851\n"), model="template")
    assert "01/02/1851" in result.text
    assert "day first or month first" in result.warnings[0]


def test_tuples_rdflib_and_networkx_give_the_same_facts():
    turtle = PREFIXES + ':Oakby_Mill :location "Oakby, Tarn" ; :openingDate "1851-06-25"^^xsd:date .'
    graph, dataset, network = rdflib.Graph().parse(data=turtle), rdflib.Dataset(), nx.DiGraph()
    dataset.graph(rdflib.URIRef("http://example.org/g")).parse(data=turtle)
    network.add_node(1, name="Oakby Mill", opening_date="1851-06-25")
    network.add_edge(1, "Oakby, Tarn", relation="location")
    tuples = [("Oakby Mill", "location", "Oakby, Tarn"), ("Oakby Mill", "openingDate", datetime.date(1851, 6, 25))]
    assert all(facts(source) == FACTS for source in (graph, dataset, list(graph), network, tuples, iter(tuples)))


def test_networkx_keeps_parallel_edges_types_and_lone_entities_both_ways():
    entities = (Entity("Ana", "person"), Entity("Oakby"), Entity("lone"))
    graph = KnowledgeGraph(entities, (Triple(0, "birth place", 1), Triple(0, "death place", 1)), "A life")
    assert from_networkx(to_networkx(graph)) == graph


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (7, "no graph"),
        ([("a", "b")], "item 1"),
        ([(None, "p", "a")], "item 1"),
        ([], "empty"),
        (nx.path_graph(2), "nothing says what its edges mean"),
    ],
)
def test_an_object_that_is_no_graph_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        facts(source)


@pytest.mark.parametrize("wrap", [lambda mills: mills, lambda mills: {"count": 2, "results": mills}])
def test_json_records_may_hold_objects(wrap, write):
    alder = {
        "name": "Alder",
        "owner": {"name": "Ana Vell", "town": "Tarn"},
        "grains": [{"grain": "rye", "sacks": 4}, {"grain": "oats"}],
        "wheel": {"height": 12},
        "awards": [{"name": "Gold Sail", "won": False}],
        "repairs": [{"name": "Sails"}, {"cost": 4}],
    }
    path = write("mills.json", json.dumps(wrap([alder, {"name": "Holm", "owner": {"name": "Bo Reed"}}])))
    result = kg2text.describe(path, about="Alder", model="template")
    assert all(word in result.text for word in ("Ana Vell", "height of 12", "rye and oats"))
    assert "Sail" not in result.text  # One was not won, and the other would pass for all of the repairs.
    assert any("and not awards, grains sacks, owner town, repairs" in each for each in result.warnings)


def test_a_name_in_json_may_have_parts(write):
    people = [{"name": {"title": "Ms", "first": first, "last": "Vell"}, "town": "Tarn"} for first in ("Ana", "Bo")]
    results = kg2text.describe_all(write("people.json", json.dumps(people)), model="template")
    assert [each.topic for each in results] == ["Ana Vell", "Bo Vell"]
