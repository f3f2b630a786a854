from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kg2text.graphs.facts.values import write_number
from support import PREFIXES

import kg2text
from kg2text import InputError


def objects(result):
    return [fact.object for sentence in result.sentences for fact in sentence.facts]


@pytest.mark.parametrize(
    ("statement", "written"),
    [
        (':p "1921-2-3"^^xsd:date', "3 February 1921"),
        (':p "-0120-06-02"^^xsd:date', "2 June 120 BC"),
        (':p "2020-01-31T14:30:00Z"^^xsd:dateTime', "31 January 2020 at 14:30 UTC"),
        (':p "2020-01-31T00:00:00+02:00"^^xsd:dateTime', "31 January 2020"),
        (':p "1851-06"^^xsd:gYearMonth', "June 1851"),
        (':p "0851"^^xsd:gYear', "851"),
        (':p "--03-09"^^xsd:gMonthDay', "9 March"),
        (':p "1851-13-45"^^xsd:date', "1851-13-45"),
        (':p "P1Y2MT3H"^^xsd:duration', "1 year, 2 months and 3 hours"),
        (':p "007"^^xsd:integer', "007"),
        (':p "1.234E3"^^xsd:double', "1234"),
        (':p "1E999"^^xsd:double', "1E999"),
        (":p 3610156", "3,610,156"),
        (":postalCode 10115", "10115"),
        (':p "2100000.0"^^<http://dbpedia.org/datatype/usDollar>', "US$2.1 million"),
        (':p "2100001"^^<http://dbpedia.org/datatype/usDollar>', "US$2,100,001"),
        (':p "1"^^<http://dbpedia.org/datatype/squareKilometre>', "1 square kilometre"),
        ("dbo:runtime 5430", "90 minutes and 30 seconds"),
        (":runtime 90", "90"),
        ("dbo:areaTotal 8.917e8", "891.7 square kilometres"),
        (':p "Mühle"@de, "mill"@en', "mill"),
        (':p "<b>old</b> &amp; sound"^^rdf:HTML', "old & sound"),
        (':p [ schema:value 12 ; schema:unitCode "KGM" ]', "12 kilograms"),
        (':p [ schema:streetAddress "4 Weir Lane" ; schema:addressLocality "Oakby" ]', "4 Weir Lane, Oakby"),
        (":p <http://dbpedia.org/resource/AC/DC_(band)>", "AC/DC"),
        (":p <http://dbpedia.org/resource/1984>", "1984"),
        (":p <http://example.org/places/Caf%C3%A9_d'Or/>", "Café d'Or"),
        (":p <http://example.org/Ana_Vell#me>", "Ana Vell"),
        (":p :WeirLane", "Weir Lane"),
        (':p :n1 . :n1 rdfs:label "Tarnie"@fr, "Tarnia"@mul, "Tarnland"@en-GB', "Tarnland"),
        (':p :n1 . :n1 rdfs:label "Оукби"@ru, "Oakby"@mul', "Oakby"),
        (':p :n1 . :n1 foaf:givenName "Ana" ; foaf:familyName "Vell"', "Ana Vell"),
    ],
)
def test_values_and_names_are_written_as_a_person_would(statement, written, describe):
    assert objects(describe(f":Oakby_Mill {statement} .")) == [written]


@given(st.decimals(min_value=-(10**30), max_value=10**30, places=12))
def test_no_number_is_rounded(number):
    assert Decimal(write_number(f"{number:f}").replace(",", "")) == number


def test_what_is_left_out_is_counted_by_reason(describe):
    result = describe(
        """
        :Oakby_Mill a owl:Thing, dbo:Place, :Building, :Watermill ; :owner :Ana_Vell, :Q4711 ; :registerId "77" ;
            owl:sameAs :m, :n ; foaf:depiction :pic ; :plan "plan.PNG" ; foaf:homepage <http://example.org/> ;
            <http://purl.org/dc/terms/subject> <http://dbpedia.org/resource/Category:Mills> ;
            <http://www.w3.org/ns/prov#wasDerivedFrom> :survey .
        :Watermill rdfs:subClassOf :Building .""",
        about="oakby mill",
    )
    assert objects(result) == ["watermill", "Ana Vell"]
    assert result.omitted == {
        "over the limit": 0, "other type": 3, "no label": 1, "identifier": 3, "media": 2, "link": 1, "category": 1, "provenance": 1,
    }  # fmt: skip
    assert "http://example.org/Q4711" in result.warnings[0]


def test_the_same_fact_under_several_vocabularies_is_said_once(describe):
    result = describe("""
        :Ana dbo:birthYear "1931"^^xsd:gYear ; dbo:birthDate "1931-04-09"^^xsd:date ; schema:birthDate "1931-04-09" ;
            :dateOfBirth "1931-04-09"^^xsd:date ; dbo:spouse :Bo ; <https://schema.org/spouse> "Bo", :Cy ; dbp:spouse "Bo (m. 1950)" .""")
    assert objects(result) == ["9 April 1931", "Bo", "Cy"]
    assert result.omitted["duplicate"] == 5


@pytest.mark.parametrize(
    "steps",
    [
        '( "stir" "boil" "stir" )',
        '[ a rdf:Seq ; rdf:_10 "stir" ; rdf:_2 "boil" ; rdf:_1 "stir" ]',
        '[ schema:itemListElement [ schema:position 2 ; schema:item "boil" ], [ schema:position 10 ; schema:item "stir" ], [ schema:position 1 ; schema:item "stir" ] ]',
    ],
)
def test_lists_keep_their_order_and_their_repeats(steps, describe):
    assert describe(f":Porridge :step {steps} .").text == "The steps of Porridge are, in order, stir, boil and stir."


def test_cycles_end(describe):
    result = describe(
        ':Mill :p _:a ; :q _:l . _:a :next _:b ; :size 3 . _:b :next _:a . _:l rdf:first "x" ; rdf:rest _:l .'
    )
    assert objects(result) == ["3", "x"]


WIKIDATA = """
wd:Q1 rdfs:label "Oakby Mill"@en . wd:Q2 rdfs:label "Ana"@en . wd:Q3 rdfs:label "Bo"@en . wd:Q4 rdfs:label "metre"@en .
wd:P9 rdfs:label "keeper"@en . wd:P8 rdfs:label "mill register"@en ; wikibase:propertyType wikibase:ExternalId .
wd:Q1 wdt:P8 "9921" ; """


def time(value, precision):
    return f'p:P9 [ ps:P9 "{value}T00:00:00Z"^^xsd:dateTime ; psv:P9 [ wikibase:timePrecision {precision} ] ]'


@pytest.mark.parametrize(
    ("claims", "text"),
    [
        (time("1850-01-01", 11), "is 1 January 1850"),
        (time("1850-03-01", 10), "is March 1850"),
        (time("1850-01-01", 9), "is 1850"),
        (time("1855-01-01", 8), "is the 1850s"),
        (time("1900-01-01", 7), "is the 19th century"),
        (time("-0043-03-15", 11), "is 15 March 44 BC"),
        ('wdt:P9 "1850-01-01T00:00:00Z"^^xsd:dateTime', "is 1850"),
        ('p:P9 [ ps:P9 "+1.96"^^xsd:decimal ; psv:P9 [ wikibase:quantityUnit wd:Q4 ] ]', "is 1.96 metres"),
        (
            "p:P9 [ ps:P9 wd:Q3 ; wikibase:rank wikibase:NormalRank ], [ ps:P9 wd:Q2 ; wikibase:rank wikibase:PreferredRank ]",
            "is Ana",
        ),
        ("p:P9 [ ps:P9 wd:Q3 ; wikibase:rank wikibase:DeprecatedRank ], [ ps:P9 wd:Q2 ], [ ps:P9 [] ]", "is Ana"),
        (
            'p:P9 [ ps:P9 wd:Q2 ; pq:P580 "1880-01-01T00:00:00Z"^^xsd:dateTime ; pq:P582 "1900-06-30T00:00:00Z"^^xsd:dateTime ]',
            "was Ana (from 1880 to 30 June 1900)",
        ),
        ('p:P9 [ ps:P9 wd:Q2 ; pq:P582 "2999-01-01T00:00:00Z"^^xsd:dateTime ]', "is Ana (until 2999)"),
    ],
)
def test_wikidata(claims, text, describe):
    assert describe(f"{WIKIDATA}{claims} .").text == f"The keeper of Oakby Mill {text}."


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("labels.csv", "id;label\nQ1;Oakby Mill\nwd:Q2;Ana\nhttp://www.wikidata.org/entity/P9;keeper\n"),
        (
            "labels.ttl",
            PREFIXES + 'wd:Q1 rdfs:label "Oakby Mill" . wd:Q2 rdfs:label "Ana" . wd:P9 rdfs:label "keeper" .',
        ),
    ],
)
def test_a_labels_file_names_opaque_ids(name, labels, describe, write):
    with pytest.raises(InputError, match="no label; --labels"):
        describe("wd:Q1 wdt:P9 wd:Q2 .")
    assert describe("wd:Q1 wdt:P9 wd:Q2 .", labels=write(name, labels)).text == "The keeper of Oakby Mill is Ana."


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
