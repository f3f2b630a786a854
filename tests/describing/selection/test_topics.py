import pytest
from support import PREFIXES, objects

import kg2text
from kg2text import InputError

TOWN = """
:Tarn_Mill a :Watermill ; :location :Oakby . :Weir_Mill a :Mill ; :location :Oakby . :Watermill rdfs:subClassOf :Mill .
:Oakby a :Town ; :motto "Grind on" ; dbo:populationTotal 700 ; dbo:country :Tarnland ; :mayor :p1 .
:p1 rdfs:label "Ana Vell" ; :age 40 . :p2 rdfs:label "Ana Vell" ; :age 9 ."""


def test_a_small_graph_is_described_whole_and_a_larger_one_about_its_best_facts(describe):
    assert len(objects(describe(TOWN))) == 12
    result = describe(TOWN, max_facts=3)
    assert (result.id, objects(result), result.omitted["over the limit"]) == (
        "http://example.org/Oakby",
        ["town", "Tarnland", "700"],
        2,
    )


def test_the_topic_is_the_one_that_the_file_declares(describe):
    assert describe(f"{TOWN} <> foaf:primaryTopic :Weir_Mill .", max_facts=3).topic == "Weir Mill"


@pytest.mark.parametrize(
    "about", ["Tarn Mill", "tarn_mill", "<http://example.org/Tarn_Mill>", "https://example.org/Tarn_Mill"]
)
def test_about(about, describe):
    assert describe(TOWN, about=about).topic == "Tarn Mill"


@pytest.mark.parametrize(
    ("about", "message"), [("Ana Vell", "ambiguous.*/p1>.*/p2>"), ("Tarn Mil", "near matches: Tarn Mill")]
)
def test_about_lists_the_candidates(about, message, describe):
    with pytest.raises(InputError, match=message):
        describe(TOWN, about=about)


def test_all_topics_or_those_of_a_class_and_its_subclasses(write):
    path = write("town.ttl", PREFIXES + TOWN)
    assert len(list(kg2text.describe_all(path, model="template"))) == 6
    assert [each.topic for each in kg2text.describe_all(path, type="mill", model="template")] == [
        "Tarn Mill",
        "Weir Mill",
    ]
    with pytest.raises(InputError, match="near matches: town"):
        list(kg2text.describe_all(path, type="Towm", model="template"))


@pytest.mark.parametrize(
    "page",
    [
        ':page a schema:WebPage ; schema:name "Home" ; schema:mainEntity :Crumb ; schema:author :Bo ; schema:publisher :Cy .',
        "<> foaf:primaryTopic :Crumb ; foaf:maker :Bo ; :issue 4 ; :shelf 7 ; :clerk :Cy .",
    ],
)
def test_the_topic_is_the_thing_and_not_its_page(page, describe):
    assert (
        describe(f"{page} :Crumb a schema:Bakery ; schema:founder :Ana .").text == "Crumb is a bakery founded by Ana."
    )


def test_what_points_at_the_topic_is_said_from_its_side(describe):
    result = describe(
        ":Low_Water dbo:director :Ana . :Fen_Song dbo:director :Ana . :Low_Water a dbo:Film . :Fen_Song a dbo:Film . :Ana dbo:birthPlace :Tarn .",
        about="Ana",
    )
    assert result.text == "Ana was born in Tarn and directed Fen Song and Low Water."


def test_a_long_list_is_cut_and_said_to_be(describe):
    cast = ", ".join(f":Actor_{letter}" for letter in "ABCDEFGHIJ")
    result = describe(f":Low_Water a dbo:Film ; dbo:starring {cast} .", about="Low Water")
    assert result.text.endswith("Actor D and Actor E, among others.")
    assert result.omitted["over the limit"] == 5


def test_guessed_facts_only_fill_out_a_short_paragraph(describe):
    known = (
        "a dbo:Film ; dbo:director :Ana ; dbo:writer :Bo ; dbo:starring :Cy ; dbo:producer :Di ; dbo:distributor :Weir"
    )
    assert "shelf" not in describe(f':Low_Water {known} ; :shelfColour "red" .', about="Low Water").text
    assert "shelf" in describe(':Low_Water a dbo:Film ; :shelfColour "red" .', about="Low Water").text


@pytest.mark.parametrize(
    "graph", [":Dan :knows [ :knows :Eve ] .", ":Dan :knows :bo . :bo :knows :Eve .", ":Dan :owns [ :owns :Eve ] ."]
)
def test_a_chain_is_never_cut_short(graph, describe):
    stated = [fact for sentence in describe(graph).sentences for fact in sentence.facts]
    assert [fact.subject != "Dan" for fact in stated if fact.object == "Eve"] == [True]


def test_a_graphs_own_schema_is_counted_and_not_said(describe):
    result = describe(":Mill :owner :Ana ; :height 9 . :Quern a rdfs:Class .")
    assert "Quern" not in result.text and result.omitted["axiom"] == 1


def test_a_profiles_file_name_is_no_name(describe):
    graph = ":Dan foaf:knows :Eve , <https://example.org/data.ttl#me> , <https://example.org/me.ttl> ."
    assert describe(graph).text == "Dan knows Eve."
