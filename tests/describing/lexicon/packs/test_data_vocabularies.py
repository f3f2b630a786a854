"""The packs for data, software, specimens, sensors, provenance, places, laws and people, on made-up files."""

import pytest

PREFIXES = """
@prefix as: <https://www.w3.org/ns/activitystreams#> . @prefix bio: <http://purl.org/vocab/bio/0.1/> .
@prefix bot: <https://w3id.org/bot#> . @prefix cc: <http://creativecommons.org/ns#> .
@prefix dcat: <http://www.w3.org/ns/dcat#> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix doap: <http://usefulinc.com/ns/doap#> . @prefix dsw: <http://purl.org/dsw/> .
@prefix dwc: <http://rs.tdwg.org/dwc/terms/> . @prefix eli: <http://data.europa.eu/eli/ontology#> .
@prefix event: <http://purl.org/NET/c4dm/event.owl#> . @prefix fhir: <http://hl7.org/fhir/> .
@prefix geo: <http://www.w3.org/2003/01/geo/wgs84_pos#> . @prefix gsp: <http://www.opengis.net/ont/geosparql#> .
@prefix gn: <http://www.geonames.org/ontology#> . @prefix locn: <http://www.w3.org/ns/locn#> .
@prefix mo: <http://purl.org/ontology/mo/> . @prefix obo: <http://purl.obolibrary.org/obo/> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> . @prefix org: <http://www.w3.org/ns/org#> .
@prefix prov: <http://www.w3.org/ns/prov#> . @prefix qb: <http://purl.org/linked-data/cube#> .
@prefix qudt: <http://qudt.org/schema/qudt/> . @prefix unit: <http://qudt.org/vocab/unit/> .
@prefix rel: <http://purl.org/vocab/relationship/> . @prefix rov: <http://www.w3.org/ns/regorg#> .
@prefix sioc: <http://rdfs.org/sioc/ns#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix sosa: <http://www.w3.org/ns/sosa/> . @prefix time: <http://www.w3.org/2006/time#> .
@prefix tl: <http://purl.org/NET/c4dm/timeline.owl#> . @prefix vcard: <http://www.w3.org/2006/vcard/ns#> .
@prefix void: <http://rdfs.org/ns/void#> . @prefix eu: <http://publications.europa.eu/resource/authority/> .
"""

# Each case has a file, its topic, the phrases that the paragraph must hold, and those that it must not.
CASES = {
    "a dataset, and not its catalogue": (
        r"""
        :cat a dcat:Catalog ; dct:title "Tarn Portal" ; dct:publisher "Portal Office" ; dct:issued "2001" ;
            dcat:dataset :d ; dcat:record [ a dcat:CatalogRecord ; foaf:primaryTopic :d ; dct:issued "2022-02-02" ] .
        :d a dcat:Dataset ; dct:title "Weir Levels" ; dct:publisher [ foaf:name "Crumb Ltd" ] ;
            dct:accrualPeriodicity eu:frequency\/ANNUAL_2 ; dct:spatial eu:country\/NOR ;
            dcat:theme eu:data-theme\/ENER ; dcat:contactPoint [ vcard:fn "Bo Lind" ] ;
            dct:temporal [ dcat:startDate "1990"^^xsd:gYear ; dcat:endDate "1999"^^xsd:gYear ] ;
            dcat:distribution [ dct:title "Table" ; dct:format eu:file-type\/CSV ; dcat:byteSize 4096 ;
                dct:license <http://creativecommons.org/licenses/by/4.0/> ] .
        """,
        "Weir Levels",
        ["Crumb Ltd", "updated twice a year", "Norway", "1990 to 1999", "energy", "as CSV", "CC BY 4.0"],
        ["Portal", "2022", "Bo Lind", "4,096"],
    ),
    "a frequency that is no adverb": (
        ':d a dcat:Dataset ; dct:title "Weir Levels" ; dct:accrualPeriodicity "Seasonal" .',
        "Weir Levels",
        ["update frequency"],
        ["is updated"],
    ),
    "a linked dataset": (
        """:d a void:Dataset ; dct:title "Mill Links" ; void:triples 12000 ; void:sparqlEndpoint :sparql ;
            void:classPartition [ a void:Dataset ; void:class :Mill ; void:entities 7 ] .""",
        "Mill Links",
        ["12,000 triples"],
        ["sparql", "7"],
    ),
    "a software project": (
        """:p a doap:Project ; doap:name "Quern" ; doap:programming-language "Rust" ; doap:bug-database :bugs ;
            doap:maintainer [ a foaf:Person ; foaf:name "Ana Vell" ] ; doap:license <https://spdx.org/licenses/MIT> ;
            doap:release [ doap:name "stable" ; doap:revision "1.10" ; doap:created "2020-03-04" ] .""",
        "Quern",
        ["written in Rust", "maintained by Ana Vell", "MIT License", "version 1.10", "4 March 2020"],
        ["stable", "bugs"],
    ),
    "a specimen, which is not its species": (
        """:o a dwc:Occurrence ; dwc:basisOfRecord "PRESERVED_SPECIMEN" ; dwc:institutionCode "OKB" ;
            dwc:catalogNumber "417" ; dwc:scientificName "Carex tarnensis" ; dwc:recordedBy "Ana Vell" ;
            dwc:eventDate "1931-05-02" ; dwc:countryCode "NO" ; dwc:family "Cyperaceae" ; dwc:geodeticDatum "WGS84" .""",
        "OKB 417",
        ["preserved specimen of Carex tarnensis", "by Ana Vell", "2 May 1931", "in Norway"],
        ["WGS84"],
    ),
    "a sighting with no number": (
        """<http://example.org/123456> a dwc:Occurrence ; dwc:scientificName "Carex tarnensis" ;
            dwc:eventDate "2020-05-02" ; dwc:occurrenceStatus "absent" .""",
        "The record of Carex tarnensis",
        ["absent"],
        [],
    ),
    "a taxon": (
        """:t1 a dwc:Taxon ; dwc:scientificName "Carex tarnensis" ; dwc:taxonRank "species" ; dwc:genus "Carex" ;
            dwc:family "Cyperaceae" ; dwc:vernacularName "tarn sedge"@en ; dwc:taxonID "88123" .""",
        "Carex tarnensis",
        ["a species", "family Cyperaceae", "tarn sedge"],
        ["88123"],
    ),
    "a life in events": (
        """:doc a foaf:PersonalProfileDocument ; foaf:primaryTopic :a ; foaf:maker :b .
        :a a foaf:Person ; foaf:givenName "Ana" ; foaf:family_name "Vell" ; foaf:mbox_sha1sum "ab12" ; rel:childOf :b ;
            bio:event [ a bio:Birth ; bio:date "1809-03-02" ; bio:place "Tarn" ], [ a bio:Death ; bio:date "1877" ] .
        :b a foaf:Person ; foaf:name "Bo Lind" .""",
        "Ana Vell",
        ["born in Tarn", "2 March 1809", "died in 1877", "child of Bo Lind"],
        ["ab12", "event"],
    ),
    "a registered organisation": (
        """:c a rov:RegisteredOrganization ; rov:legalName "Crumb Ltd" ; rov:registration [ skos:notation "0417" ] ;
            org:subOrganizationOf [ skos:prefLabel "Weir Group" ] ;
            org:hasRegisteredSite [ org:siteAddress [ locn:thoroughfare "Mill Lane" ; locn:postName "Oakby" ] ] .
        [] a org:Membership ; org:organization :c ; org:member [ foaf:name "Ana Vell" ] ;
            org:role [ skos:prefLabel "treasurer" ] .""",
        "Crumb Ltd",
        ["part of", "Weir Group", "Mill Lane, Oakby", "0417", "Ana Vell", "treasurer"],
        ["membership"],
    ),
    "a card": (
        """:a a vcard:Individual ; vcard:fn "Ana Vell" ; vcard:title "Miller" ; vcard:hasGender [ a vcard:Female ] ;
            vcard:organization-name "Crumb Ltd" ; vcard:hasTelephone [ a vcard:Home ; vcard:hasValue <tel:555> ] ;
            vcard:hasAddress [ a vcard:Work ; vcard:street-address "4 Mill Lane" ; vcard:locality "Oakby" ] .""",
        "Ana Vell",
        ["a miller", "Crumb Ltd", "4 Mill Lane, Oakby"],
        ["555", "gender"],
    ),
    "provenance as the content": (
        """:chart a prov:Entity ; rdfs:label "Flood Chart" ; prov:wasDerivedFrom :table ; prov:wasGeneratedBy :run ;
            prov:wasAttributedTo [ a prov:Person ; foaf:name "Ana Vell" ] .
        :table a prov:Entity ; rdfs:label "Weir Levels" .
        :run a prov:Activity ; rdfs:label "Plotting" ; prov:used :table ; prov:startedAtTime "2020-01-02"^^xsd:date .""",
        "Flood Chart",
        ["derived from", "Weir Levels", "to Ana Vell"],
        ["entity"],
    ),
    "provenance as record-keeping": (
        """:a a foaf:Person ; foaf:name "Ana Vell" ; foaf:knows [ foaf:name "Bo Lind" ] ; prov:wasGeneratedBy :run ;
            prov:generatedAtTime "2020-01-02"^^xsd:date ; prov:wasDerivedFrom :Parish_Register .
        :run a prov:Activity ; rdfs:label "Import" ; prov:startedAtTime "2020-01-02"^^xsd:date .""",
        "Ana Vell",
        ["Bo Lind"],
        ["2020", "derived", "Import"],
    ),
    "a sensor's latest reading": (
        """:s a sosa:Sensor ; rdfs:label "Gauge 4" ; sosa:observes [ rdfs:label "water temperature" ] .
        [] a sosa:Observation ; sosa:madeBySensor :s ; sosa:resultTime "2020-01-02"^^xsd:date ;
            sosa:hasResult [ qudt:numericValue 3.5 ; qudt:unit unit:DEG_C ] .
        [] a sosa:Observation ; sosa:madeBySensor :s ; sosa:resultTime "2020-06-02"^^xsd:date ;
            sosa:hasResult [ qudt:numericValue 14 ; qudt:unit unit:DEG_C ] .""",
        "Gauge 4",
        ["observes water temperature", "14 degrees Celsius", "2 June 2020"],
        ["3.5"],
    ),
    "instants and durations": (
        """:f a time:Interval ; rdfs:label "Tarn Fair" ; time:hasDurationDescription [ time:days 3 ] ;
            time:hasBeginning [ a time:Instant ; time:inXSDDate "1851-06-14"^^xsd:date ] .""",
        "Tarn Fair",
        ["14 June 1851", "3 days"],
        ["instant"],
    ),
    "an ontology": (
        """<http://example.org/> a owl:Ontology ; dct:title "Mill Terms" ; owl:versionInfo "1.2" ;
            <http://purl.org/vocab/vann/preferredNamespacePrefix> "mt" .
        :feeds a owl:ObjectProperty ; rdfs:label "feeds" ; rdfs:domain :Weir ; rdfs:range :Mill ."""
        + "".join(f':Mill{n} a owl:Class ; rdfs:label "Mill {n}" ; rdfs:subClassOf :Mill .' for n in range(12)),
        "Mill Terms",
        ["classes include Mill 0", "feeds", "1.2"],
        ["mt"],
    ),
    "a property": (
        """:feeds a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:label "feeds" ; rdfs:domain :Weir ;
            rdfs:range :Mill ; owl:inverseOf [ rdfs:label "fed by" ] .""",
        "feeds",
        ["object property", "domain Weir", "range Mill", "inverse of"],
        ["functional"],
    ),
    "a place and its geometry": (
        """:p a gsp:Feature ; rdfs:label "Oakby Wood" ; gsp:sfWithin [ rdfs:label "Tarnland" ] ;
            gsp:hasMetricArea 420 ; gsp:hasGeometry [ a gsp:Geometry ; gsp:asWKT "POINT(1 2)"^^gsp:wktLiteral ] .""",
        "Oakby Wood",
        ["in Tarnland", "420 square metres"],
        ["POINT", "geometry"],
    ),
    "a feature's code": (
        """<https://sws.geonames.org/1/> a gn:Feature ; gn:name "Fen Water" ; gn:countryCode "NO" ; gn:population 0 ;
            gn:featureClass <https://www.geonames.org/ontology#H> ; gn:parentADM1 <https://sws.geonames.org/22/> ;
            gn:featureCode <https://www.geonames.org/ontology#H.LK> .""",
        "Fen Water",
        ["a lake in Norway"],
        ["population", "H.LK", "22"],
    ),
    "an act, named by its text": (
        r""":act a eli:LegalResource ; eli:type_document eu:resource-type\/DIR ; eli:date_document "2014-02-26"^^xsd:date ;
            eli:passed_by eu:corporate-body\/EP ; eli:in_force eli:InForce-inForce ; eli:is_realized_by :en ;
            eli:amends <http://data.europa.eu/eli/dir/1900/1/oj> .
        :en a eli:LegalExpression ; eli:title "Weirs Directive"@en ; eli:is_embodied_by [ a eli:Format ] .""",
        "Weirs Directive",
        ["by the European Parliament", "26 February 2014", "in force"],
        ["oj", "format"],
    ),
    "a musical work": (
        """:w a mo:MusicalWork ; dct:title "Fen Song" .
        [] a mo:Composition ; mo:produced_work :w ; mo:composer [ foaf:name "Ana Vell" ] ;
            event:time [ tl:atYear "1851"^^xsd:gYear ] .
        [] a mo:Performance ; mo:performance_of :w ; mo:performer [ foaf:name "Bo Lind" ] .""",
        "Fen Song",
        ["composed by Ana Vell", "1851", "performed by Bo Lind"],
        ["composition"],
    ),
    "a post": (
        """:p a sioc:Post ; dct:title "Low Water" ; sioc:has_creator [ a sioc:UserAccount ; sioc:name "Ana Vell" ] ;
            sioc:num_replies 3 ; sioc:ip_address "192.0.2.1" ;
            cc:license <https://creativecommons.org/licenses/by-sa/4.0/> .""",
        "Low Water",
        ["posted by Ana Vell", "3 replies", "CC BY-SA 4.0"],
        ["192"],
    ),
    "an activity's object": (
        """[] a as:Create ; as:actor :a ; as:object :n . :a a as:Person ; as:name "Ana Vell" .
        :n a as:Article ; as:name "Low Water" ; as:attributedTo :a ; as:to as:Public .""",
        "Low Water",
        ["an article", "Ana Vell"],
        ["Public"],
    ),
    "a cube": (
        """:d a qb:DataSet ; rdfs:label "Mill Output" ; qb:structure [ qb:component
            [ qb:dimension [ rdfs:label "parish" ] ], [ qb:measure [ rdfs:label "flour milled" ] ] ] .
        :o1 a qb:Observation ; qb:dataSet :d ; :parish :Oakby ; :flour 420 ; :year 1851 .""",
        "Mill Output",
        ["broken down by parish", "flour milled"],
        ["420"],
    ),
    "a class with an OBO definition": (
        """obo:XX_0000001 a owl:Class ; rdfs:label "reed sheath" ; obo:IAO_0000115 "A tube that wraps a stem." ;
            oio:hasDbXref "ZZ:17" ; oio:created_by "avell" ; oio:hasExactSynonym "culm wrap" ;
            rdfs:subClassOf [ a owl:Restriction ; owl:onProperty obo:BFO_0000050 ; owl:someValuesFrom obo:XX_0000002 ] .
        obo:XX_0000002 a owl:Class ; rdfs:label "reed leaf" .""",
        "reed sheath",
        ["a tube that wraps a stem", "part of", "reed leaf", "culm wrap"],
        ["ZZ", "avell"],
    ),
    "an audio plugin, and not its ports": (
        """@prefix lv2: <http://lv2plug.in/ns/lv2core#> .
        :p a lv2:Plugin, lv2:ReverbPlugin ; doap:name "Tarn Hall" ; doap:maintainer [ foaf:name "Ana Vell" ] ;
            lv2:optionalFeature lv2:hardRTCapable ; lv2:microVersion 7 ;
            lv2:port [ a lv2:InputPort, lv2:ControlPort ; lv2:name "Decay" ; lv2:symbol "dcy" ; lv2:index 0 ],
                [ a lv2:OutputPort, lv2:AudioPort ; lv2:name "Out Left" ; lv2:index 1 ] .""",
        "Tarn Hall",
        ["reverb plugin", "Ana Vell", "Decay"],
        ["dcy", "Out Left", "7", "capable"],
    ),
    "what a nanopublication introduces, and not its signature": (
        """@prefix np: <http://www.nanopub.org/nschema#> . @prefix npx: <http://purl.org/nanopub/x/> .
        :n a np:Nanopublication ; rdfs:label "Dataset: Mill Output" ; np:hasAssertion :a ; npx:introduces :d ;
            dct:created "2021-03-04"^^xsd:date .
        :s npx:hasAlgorithm "RSA" ; npx:hasSignatureTarget :n .
        :d a dcat:Dataset ; dct:title "Mill Output" ; dct:publisher "Tarn Office" .""",
        "Mill Output",
        ["dataset", "Tarn Office"],
        ["RSA", "2021", "nanopublication"],
    ),
    "the workflow of a crate, with the crate's licence": (
        """@prefix s: <http://schema.org/> .
        :meta a s:CreativeWork ; dct:conformsTo <https://w3id.org/ro/crate/1.1> ; s:about :root .
        :root a s:Dataset ; s:name "reed-count" ; s:license "GPL-3.0" ; s:mainEntity :w ; s:hasPart :w .
        :w a s:SoftwareSourceCode, <https://bioschemas.org/ComputationalWorkflow> ; s:name "Reed Count" ;
            s:version "main" ; s:creator [ a s:Person ; s:name "Ana Vell" ] .""",
        "Reed Count",
        ["computational workflow", "Ana Vell", "GNU GPL 3.0"],
        ["dataset", "version"],
    ),
    "a building": (
        """:b a bot:Building ; rdfs:label "Oakby Hall" ; bot:hasStorey :s .
        :s a bot:Storey ; rdfs:label "Ground Floor" ; bot:hasSpace [ a bot:Space ; rdfs:label "Long Room" ] .""",
        "Oakby Hall",
        ["Ground Floor", "Long Room"],
        [],
    ),
    "a FHIR resource": (
        """:p a fhir:Practitioner ; fhir:nodeRole fhir:treeRoot ; fhir:id [ fhir:v "p17" ] ;
            fhir:name ( [ fhir:family [ fhir:v "Vell" ] ; fhir:given ( [ fhir:v "Ana" ] ) ] ) ;
            fhir:birthDate [ fhir:v "1970-03-02"^^xsd:date ] ;
            fhir:address ( [ fhir:city [ fhir:v "Oakby" ] ; fhir:country [ fhir:v "NOR" ] ] ) .""",
        "Ana Vell",
        ["practitioner", "2 March 1970", "Oakby, Norway"],
        ["p17", "root"],
    ),
}


@pytest.mark.parametrize(("turtle", "topic", "says", "never"), CASES.values(), ids=CASES)
def test_a_paragraph_is_about_the_thing_and_leaves_out_its_record(describe, turtle, topic, says, never):
    description = describe(PREFIXES + turtle)
    assert description.topic == topic
    assert not [phrase for phrase in says if phrase not in description.text], description.text
    assert not [phrase for phrase in never if phrase in description.text], description.text
