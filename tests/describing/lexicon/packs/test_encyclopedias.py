"""Wikidata and DBpedia, on made-up entities."""

import json

import pytest

import kg2text

PREFIXES = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dbr: <http://dbpedia.org/resource/> .
@prefix dbd: <http://dbpedia.org/datatype/> .
"""

PAINTING = """
<https://www.wikidata.org/wiki/Special:EntityData/Q900000001> a schema:Dataset ; schema:about wd:Q900000001 .
<https://en.wikipedia.org/wiki/Low_Water> a schema:Article ; schema:about wd:Q900000001 ; schema:inLanguage "en" .
wd:Q900000001 a wikibase:Item ; rdfs:label "Low Water"@en ; skos:altLabel "Lo Water"@en ;
    wdt:P31 wd:Q3305213 ; wdt:P217 "K-17" ; wdt:P170 wd:Q900000002 ;
    p:P31 [ wikibase:rank wikibase:NormalRank ; ps:P31 wd:Q3305213 ] ;
    p:P170 [ wikibase:rank wikibase:NormalRank ; ps:P170 wd:Q900000002 ; pq:P1774 wd:Q900000002 ] ;
    p:P571 [ wikibase:rank wikibase:NormalRank ; ps:P571 "1851-01-01T00:00:00Z"^^xsd:dateTime ; pq:P1480 wd:Q5727902 ] ;
    p:P186 [ wikibase:rank wikibase:NormalRank ; ps:P186 wd:Q900000003 ; pq:P518 wd:Q900000004 ] ;
    p:P2048 [ wikibase:rank wikibase:NormalRank ; ps:P2048 61 ;
        psv:P2048 [ a wikibase:QuantityValue ; wikibase:quantityAmount 61 ; wikibase:quantityUnit wd:Q174728 ] ] ;
    p:P2049 [ wikibase:rank wikibase:NormalRank ; ps:P2049 99 ; pq:P518 wd:Q900000004 ] .
wd:Q900000002 a wikibase:Item ; rdfs:label "Ana Vell"@en .
wd:Q900000003 a wikibase:Item ; rdfs:label "canvas"@en .
"""
TRUTHY_FILM = """
wd:Q900000001 rdfs:label "Fen Song"@en ; wdt:P31 wd:Q11424 ; wdt:P57 wd:Q900000002 ; wdt:P86 wd:Q900000003 ;
    wdt:P577 "1981-05-02T00:00:00Z"^^xsd:dateTime ; wdt:P495 wd:Q20 ; wdt:P2047 97 ; wdt:P345 "tt0000000" .
wd:Q900000002 rdfs:label "Ana Vell"@en .
wd:Q900000003 rdfs:label "Bo Lind"@en .
"""
TRUTHY_TAXON = """
wd:Q900000001 rdfs:label "Reedia grisea"@en ; wdt:P31 wd:Q16521 ; wdt:P105 wd:Q7432 ; wdt:P183 wd:Q20 ;
    wdt:P225 "Reedia grisea" ; wdt:P1843 "grey reed"@en, "Grauschilf"@de .
"""
FOOTBALLER = """
dbr:Ana_Vell a dbo:Agent, dbo:Person, dbo:Athlete, dbo:SoccerPlayer, <http://dbpedia.org/class/yago/Player110439851> ;
    dbo:birthPlace dbr:Tarn ; dbp:birthPlace "Tarn, Fell"@en ; dbo:position dbr:Defender ; dbo:team dbr:Oakby_Rovers ;
    dbo:weight 61000e0 ; dbo:careerStation dbr:Ana_Vell__1 ; dbo:wikiPageID 4711 ; dbp:imageSize 220 ; dbp:caps 12, 30 .
dbr:Ana_Vell__1 a dbo:CareerStation ; dbo:team dbr:Oakby_Rovers ; dbo:numberOfGoals 4 ; dbo:numberOfMatches 30 .
dbr:Anna_Vell dbo:wikiPageRedirects dbr:Ana_Vell .
"""
ALBUM = """
dbr:Low_Water a dbo:Work, dbo:MusicalWork, dbo:Album ; dbo:type dbr:Studio_album ; dbo:artist dbr:Bo_Lind ;
    dbo:recordLabel dbr:Fen_Records ; dbo:runtime 2520e0 ; <http://dbpedia.org/ontology/Work/runtime> "42.0"^^dbd:minute .
"""
COMMUNE = """
dbr:Oakby a dbo:Place, dbo:Settlement ; dbo:type dbr:Communes_of_France ; dbo:country dbr:France ;
    dbo:populationTotal 1200 ; dbo:areaTotal 2.6e7 ; dbo:populationDensity 46e0 ; dbp:pushpinMap "Fell" .
"""
INFOBOX_ONLY = """
dbr:Fen_Song dbp:director dbr:Ana_Vell ; dbp:starring dbr:Bo_Lind ; dbp:caption "Poster"@en ; dbp:imageSize 220 .
"""

CASES = {
    "qualified statements": (
        PAINTING,
        "Low Water",
        ["painting", "1851", "made of canvas", "61 centimetres"],
        ["Ana Vell", "in 1851", "99", "K-17", "Lo Water"],
    ),
    "truthy film": (
        TRUTHY_FILM,
        "Fen Song",
        ["film", "Norway", "directed by Ana Vell", "music by Bo Lind", "eleased on 2 May 1981"],
        ["97", "tt0", "published"],
    ),
    "truthy taxon": (
        TRUTHY_TAXON,
        "Reedia grisea",
        ["is a species", "endemic to Norway", "grey reed"],
        ["taxon", "Grauschilf"],
    ),
    "footballer": (
        FOOTBALLER,
        "Ana Vell",
        ["footballer", "born in Tarn", "as a defender", "played for Oakby Rovers", "61 kilograms"],
        ["Fell", "4711", "220", "caps", "goals", "Anna"],
    ),
    "album": (
        ALBUM,
        "Low Water",
        ["studio album", "by Bo Lind", "eleased by Fen Records", "42 minutes"],
        ["2,520", "minutes and"],
    ),
    "commune": (
        COMMUNE,
        "Oakby",
        ["in France", "population of 1,200", "26 square kilometres", "46 inhabitants per square kilometre"],
        ["ommunes", "Fell"],
    ),
    "infobox only": (INFOBOX_ONLY, "Fen Song", ["Ana Vell", "Bo Lind"], ["Poster", "220"]),
}


@pytest.mark.parametrize(("turtle", "topic", "said", "unsaid"), CASES.values(), ids=CASES)
def test_an_entity_is_described_without_its_record(describe, turtle, topic, said, unsaid):
    result = describe(PREFIXES + turtle)
    assert result.topic == topic
    assert not [phrase for phrase in said if phrase not in result.text], result.text
    assert not [phrase for phrase in unsaid if phrase in result.text], result.text


def claim(number, item):
    value = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": item}}
    snak = {"snaktype": "value", "property": number, "datatype": "wikibase-item", "datavalue": value}
    return [{"id": f"Q900000001${number}", "type": "statement", "rank": "normal", "mainsnak": snak}]


def test_the_commonest_items_need_no_labels(write):
    items = {"P31": "Q5", "P21": "Q6581072", "P106": "Q1028181", "P27": "Q20", "P19": "Q900000002"}
    entity = {
        "type": "item",
        "id": "Q900000001",
        "labels": {"en": {"language": "en", "value": "Ana Vell"}},
        "claims": {number: claim(number, item) for number, item in items.items()},
    }
    result = kg2text.describe(write("entity.json", json.dumps({"entities": {"Q900000001": entity}})), model="template")
    assert result.topic == "Ana Vell"
    assert "is a painter" in result.text
    assert "a citizen of Norway" in result.text
    assert "Q9" not in result.text


def _density(unit):
    return f"""wd:Q1 rdfs:label "Oakite"@en ; wdt:P1082 5 ; p:P2054 :s . :s ps:P2054 2.5 ; psv:P2054 :v .
    :v wikibase:quantityAmount 2.5 ; wikibase:quantityUnit wd:{unit} ."""


def test_a_density_has_its_unit_and_an_unknown_unit_is_named(describe):
    assert "2.5 grams per cubic centimetre" in describe(_density("Q13147228")).text
    assert "the unit http://www.wikidata.org/entity/Q990077;" in describe(_density("Q990077")).warnings[0]


def test_a_military_unit_is_said_of_any_subject(describe):
    graph = 'wd:Q1 rdfs:label "Ana Vell"@en ; wdt:P7779 wd:Q2 . wd:Q2 rdfs:label "Tarn Rifles"@en .'
    assert "Tarn Rifles" in describe(graph).text
