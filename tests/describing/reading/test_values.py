from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PREFIXES, objects

from kg2text import InputError
from kg2text.describing.english.values import number as write_number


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
        (":p 6.02e23", "6.02 × 10²³"),
        (':p "1234-5-6"', "1234-5-6"),
        (':p "2025-07-21T19:00-0500"', "21 July 2025 at 19:00 UTC-05:00"),
        (':p "PT1.5H"', "1.5 hours"),
        (':p "5"^^<http://dbpedia.org/datatype/degreeCelsiusPerYear>', "5 degrees Celsius per year"),
        (':p "5"^^<http://example.org/community/amount>', "5"),
        (':p [ schema:minValue 2 ; schema:maxValue 5 ; schema:unitCode "TNE" ]', "2 to 5 tonnes"),
        (':p [ schema:maxValue 1 ; schema:unitCode "FOT" ]', "up to 1 foot"),
        (':p [ schema:currency "EUR" ; schema:value [ schema:value 9.5 ; schema:unitText "HOUR" ] ]', "€9.50 an hour"),
        (':p [ :amount 30 ; :currency "CHF" ]', "30 CHF"),
        (':p [ :value 3 ; :unit "kg" ]', "3 kg"),
        (":hasMeasurement [ :measurementResult 7 ]", "7"),
        (':language "ger"', "German"),
        (':country "NLD"', "Netherlands"),
        (':built "1937-1938"', "1937 to 1938"),
        (':built "1957–58"', "1957 to 1958"),
        (':built "[ca. 1900]"', "about 1900"),
        (':built "185X"', "the 1850s"),
        (':built "19XX"', "the 20th century"),
        (':built "16.03.2009"', "16 March 2009"),
        (':built "1934-01-01/1934-12-31"', "1934"),
        (':author "Vell, Ana, 1931-1999, miller"', "Ana Vell"),
        (':author "Acme, Inc."', "Acme, Inc."),
        (":latitude 54.1 ; :longitude -2.3", "54.1° N, 2.3° W"),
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
    written = write_number(number).replace(",", "").replace(" × 10", "E")
    assert Decimal(written.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))) == number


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
    ("claims", "written"),
    [
        (time("1850-01-01", 11), "1 January 1850"),
        (time("1850-03-01", 10), "March 1850"),
        (time("1850-01-01", 9), "1850"),
        (time("1855-01-01", 8), "the 1850s"),
        (time("1900-01-01", 7), "the 19th century"),
        (time("-0043-03-15", 11), "15 March 44 BC"),
        ('wdt:P9 "1850-01-01T00:00:00Z"^^xsd:dateTime', "1850"),
        ('p:P9 [ ps:P9 "+1.96"^^xsd:decimal ; psv:P9 [ wikibase:quantityUnit wd:Q4 ] ]', "1.96 metres"),
        ('p:P9 [ ps:P9 "+2"^^xsd:decimal ; psv:P9 [ wikibase:quantityUnit wd:Q199 ] ]', "2"),
        (
            "p:P9 [ ps:P9 wd:Q3 ; wikibase:rank wikibase:NormalRank ], [ ps:P9 wd:Q2 ; wikibase:rank wikibase:PreferredRank ]",
            "Ana",
        ),
        ("p:P9 [ ps:P9 wd:Q3 ; wikibase:rank wikibase:DeprecatedRank ], [ ps:P9 wd:Q2 ], [ ps:P9 [] ]", "Ana"),
    ],
)
def test_wikidatas_values(claims, written, describe):
    assert objects(describe(f"{WIKIDATA}{claims} .")) == [written]


@pytest.mark.parametrize(
    ("qualifiers", "text"),
    [
        (
            'pq:P580 "1880-01-01T00:00:00Z"^^xsd:dateTime ; pq:P582 "1900-06-30T00:00:00Z"^^xsd:dateTime',
            "was Ana from 1880 to 30 June 1900",
        ),
        ('pq:P582 "2999-01-01T00:00:00Z"^^xsd:dateTime', "is Ana until 2999"),
        ("pq:P582 []", "was Ana"),
        ("pq:P1480 wd:Q77777", "is Ana (uncertain)"),
    ],
)
def test_wikidatas_qualifiers(qualifiers, text, describe):
    assert describe(f"{WIKIDATA} p:P9 [ ps:P9 wd:Q2 ; {qualifiers} ] .").text == f"The keeper of Oakby Mill {text}."


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("labels.csv", "id;label\nQ1;Oakby Mill\nwd:Q2;Ana\nhttp://www.wikidata.org/entity/P9;keeper\n"),
        ("wide.csv", "id,label,description\nwd:Q1,Oakby Mill,a mill\nwd:Q2,Ana,a miller\nwd:P9,keeper,who keeps it\n"),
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


@pytest.mark.parametrize("day", ["August 31", "12-05"])
def test_a_day_with_no_year_is_not_taken_for_an_ancient_month(day, describe):
    text = describe(f':Fair :startDate "{day}" .').text
    assert day in text and "AD" not in text


@pytest.mark.parametrize("stamp", ["Mon, Jan 7 2019 15:37:00 EST", "2019-01-07T05:55%Z", "2019-01-07-11:00:00"])
def test_a_timestamp_of_a_pages_own_gives_its_day(stamp, describe):
    assert describe(f':Memo schema:datePublished "{stamp}" .').text == "Memo was published on 7 January 2019."


def test_a_languages_code_wins_over_its_label(describe):
    german = "<http://id.loc.gov/vocabulary/iso639-2/ger>"
    graph = f':Emma a schema:Book ; <http://purl.org/dc/terms/language> {german} . {german} rdfs:label "Deutsch" .'
    assert "in German" in describe(graph, about="Emma").text


def test_another_form_of_a_persons_name_is_in_natural_order(describe):
    graph = ':a a foaf:Person ; foaf:name "Ana Vell" ; schema:alternateName "Vell, Ana Maria" .'
    assert "Ana Maria Vell" in describe(graph).text
