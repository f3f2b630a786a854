"""UniProt, Plazi, Pleiades, Brick, SAREF and FOAF, on made-up inputs."""

import pytest

import kg2text

PREFIXES = """
@prefix : <http://example.org/> .
@prefix brick: <https://brickschema.org/schema/Brick#> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix dwc: <http://rs.tdwg.org/dwc/terms/> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix pleiades: <https://pleiades.stoa.org/places/vocab#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix saref: <https://w3id.org/saref#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix trt: <http://plazi.org/vocab/treatment#> .
@prefix up: <http://purl.uniprot.org/core/> .
"""

CASES = {
    "a protein is not its entry": (
        """:P1 a up:Protein; up:created "1988-04-01"; up:version 136; up:recommendedName [up:fullName "Tarnin"];
        up:organism <http://purl.uniprot.org/taxonomy/10090>; up:encodedBy [a up:Gene; skos:prefLabel "Trn1"] .""",
        ["Tarnin is a protein", "Mus musculus", "Trn1"],
        ["1988", "136"],
    ),
    "a taxon comes before its lineage": (
        """:t1 a up:Taxon; up:rank up:Species; up:scientificName "Tarnia alba"; rdfs:subClassOf :t2 .
        :t2 a up:Taxon; up:rank up:Genus; up:scientificName "Tarnia"; up:commonName "tarnworts"; up:reviewed true .""",
        ["Tarnia alba is a species"],
        ["reviewed"],
    ),
    "a treatment is about its taxon": (
        """:t a trt:Treatment; dct:title "Tarnia alba Moss 1991"; trt:definesTaxonConcept :c .
        :c a <http://filteredpush.org/ontologies/oa/dwcFP#TaxonConcept>; dwc:rank "species"; dwc:genus "Tarnia";
        dwc:species "alba"; dwc:family "Tarnidae" .""",
        ["Tarnia alba is a species", "Tarnidae"],
        ["treatment"],
    ),
    "an ancient place was not made by its editor": (
        """:p1 a pleiades:Place; dct:title "Tarnum"; dct:creator [foaf:name "Ada Moss"];
        pleiades:hasFeatureType [skos:prefLabel "fort"];
        pleiades:hasName [a pleiades:Name; pleiades:nameRomanized "Tarnon"] .""",
        ["Tarnum is a fort", "Tarnon"],
        ["Moss"],
    ),
    "a building comes before its equipment": (
        """:b a brick:Building; rdfs:label "Tarn Hall" .
        :f a brick:Floor; rdfs:label "Mezzanine"; brick:isPartOf :b .
        :v a brick:VAV; brick:feeds :f; brick:hasPoint :s1, :s2, :s3 .""",
        ["Tarn Hall is a building", "Mezzanine"],
        [],
    ),
    "a device says what it measures": (
        """:d a saref:TemperatureSensor; rdfs:label "Tarn T1"; saref:hasManufacturer "Moss Instruments";
        saref:measuresProperty [rdfs:label "air temperature"] .""",
        ["Tarn T1 is a temperature sensor", "measures air temperature"],
        [],
    ),
    "a person has no members": (
        """<> foaf:primaryTopic :me . :me a foaf:Person; foaf:name "Ada Moss"; foaf:member :club .
        :club a foaf:Group; foaf:name "Tarn Rowers" .""",
        ["Ada Moss is a member of"],
        ["among"],
    ),
}


@pytest.mark.parametrize(("turtle", "says", "never"), CASES.values(), ids=CASES)
def test_paragraph(write, turtle, says, never):
    text = kg2text.describe(write("thing.ttl", PREFIXES + turtle), model="template").text
    assert text.startswith(says[0]), text
    assert not [phrase for phrase in says if phrase not in text], text
    assert not [phrase for phrase in never if phrase in text], text
