"""The vocabularies of libraries, archives and museums, on made-up records."""

import pytest

PREFIXES = """
@prefix dc: <http://purl.org/dc/elements/1.1/> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix mads: <http://www.loc.gov/mads/rdf/v1#> . @prefix gvp: <http://vocab.getty.edu/ontology#> .
@prefix bf: <http://id.loc.gov/ontologies/bibframe/> . @prefix bflc: <http://id.loc.gov/ontologies/bflc/> .
@prefix role: <http://id.loc.gov/vocabulary/relators/> . @prefix gndo: <http://d-nb.info/standards/elementset/gnd#> .
@prefix crm: <http://www.cidoc-crm.org/cidoc-crm/> . @prefix ecrm: <http://erlangen-crm.org/current/> .
@prefix aat: <http://vocab.getty.edu/aat/> . @prefix edm: <http://www.europeana.eu/schemas/edm/> .
@prefix ore: <http://www.openarchives.org/ore/terms/> . @prefix rico: <https://www.ica.org/standards/RiC/ontology#> .
@prefix bibo: <http://purl.org/ontology/bibo/> . @prefix prism: <http://prismstandard.org/namespaces/basic/2.1/> .
@prefix rdau: <http://rdaregistry.info/Elements/u/> . @prefix pg: <http://www.gutenberg.org/2009/pgterms/> .
@prefix sc: <http://iiif.io/api/presentation/2#> . @prefix dcam: <http://purl.org/dc/dcam/> .
@prefix rdam: <http://rdaregistry.info/Elements/m/> . @prefix rdaw: <http://rdaregistry.info/Elements/w/> .
@prefix rdaa: <http://rdaregistry.info/Elements/a/> . @prefix ndl: <http://ndl.go.jp/dcndl/terms/> .
@prefix arco: <https://w3id.org/arco/ontology/arco/> . @prefix cd: <https://w3id.org/arco/ontology/context-description/> .
@prefix z: <http://www.zotero.org/namespaces/export#> . @prefix bib: <http://purl.org/net/biblio#> .
@prefix nmo: <http://nomisma.org/ontology#> .
"""

# Each has its statements, its topic, the phrases that its paragraph holds, and those that it must not.
CASES = {
    "Dublin Core on a work": (
        """:n1 dc:title "Low Water" ; dct:type <http://purl.org/dc/dcmitype/Sound> ; dc:creator "Vell, Ana" ;
            dct:issued "1987" ; dc:format "audio/mpeg" ; dct:extent "20481" ; dct:modified "2020-03-04" .""",
        "Low Water",
        ["sound recording", "by Ana Vell", "1987"],
        ["mpeg", "20481", "20,481", "2020"],
    ),
    "An extent is a count of pages": (
        """:n1 a bf:Instance ; bf:title [ bf:mainTitle "Low Water" ] ;
            bf:extent [ a bf:Extent ; rdfs:label "xii, 212 p., 8 plates" ] .""",
        "Low Water",
        ["212 pages"],
        ["xii", "plates"],
    ),
    "Dublin Core on a person tells of the entry": (
        """:n1 a foaf:Person ; foaf:name "Ana Vell" ; rdau:P60599 "1902" ; dct:creator "Bo Lind" ;
            dct:created "2011-05-06" ; dct:publisher "Tarn Library" .""",
        "Ana Vell",
        ["born in 1902"],
        ["Lind", "2011", "Library"],
    ),
    "SKOS-XL": (
        """:c1 a skos:Concept ; xl:prefLabel [ xl:literalForm "Thatching"@en ] ; dct:created "2004-02-03" ;
            xl:altLabel [ xl:literalForm "Reed roofing"@en ] ; skos:broader :c2 ; skos:notation "K-17" .
        :c2 skos:prefLabel "Roofing"@en .""",
        "Thatching",
        ["comes under Roofing", "Reed roofing"],
        ["2004", "K-17", "literal"],
    ),
    "MADS and the person behind a name": (
        """:n1 a mads:PersonalName, mads:Authority ; mads:authoritativeLabel "Vell, Ana, 1902-1980" ;
            mads:identifiesRWO :n2 ; mads:adminMetadata [ dct:created "1999-01-02" ] .
        :n2 a mads:RWO ; mads:birthDate "1902" ; mads:birthPlace [ rdfs:label "Tarn" ] ; mads:deathDate "1980" .""",
        "Ana Vell",
        ["born in Tarn in 1902", "died in 1980"],
        ["1999", "RWO"],
    ),
    "the Getty's bounds are no dates": (
        """:n1 a gvp:PersonConcept, skos:Concept ; gvp:prefLabelGVP [ xl:literalForm "Vell, Ana" ] ; foaf:focus :n2 ;
            gvp:agentTypePreferred [ skos:prefLabel "painters (artists)"@en ] ; gvp:displayOrder 4 .
        :n2 gvp:biographyPreferred [ a gvp:Biography ; gvp:estStart "1900" ; gvp:estEnd "2090" ;
            schema:birthPlace [ rdfs:label "Tarn" ] ] .""",
        "Ana Vell",
        ["a painter", "born in Tarn"],
        ["1900", "2090", "order"],
    ),
    "BIBFRAME": (
        """:w1 a bf:Work, bf:Text, bf:Monograph ; bf:title [ a bf:VariantTitle ; bf:mainTitle "Ebb" ],
                [ a bf:Title ; bf:mainTitle "Low Water" ] ;
            bf:contribution [ a bf:PrimaryContribution ; bf:role role:ctb ; bf:agent :a1 ],
                [ bf:role [ rdfs:label "translator." ] ; bf:agent [ a bf:Person ; rdfs:label "Lind, Bo" ] ],
                [ bf:role role:fmo ; bf:agent [ a bf:Person ; rdfs:label "Moor, Cy" ] ] ;
            bf:genreForm [ rdfs:label "Novels" ] ; bf:adminMetadata [ bf:creationDate "2019-04-05" ] .
        :a1 a bf:Person ; rdfs:label "Vell, Ana, 1902-1980" .
        :i1 a bf:Instance ; bf:instanceOf :w1 ; bf:identifiedBy [ a bf:Lccn ; rdf:value "51004417" ] ;
            bf:provisionActivity [ a bf:Publication ; bf:date "1951" ; bf:place [ rdfs:label "Fenland" ] ],
                [ a bf:Publication ; bf:agent [ rdfs:label "Weir Press," ] ; bf:place [ rdfs:label "Oakby :" ] ] .""",
        "Low Water",
        ["novel by Ana Vell", "translated by Bo Lind", "by Weir Press in Oakby in 1951", "formerly owned by Cy Moor"],
        ["Ebb", "2019", "51004417", "Fenland", "instance", "contribution"],
    ),
    "GND in its older namespace": (
        """:n1 a gndo:DifferentiatedPerson ; gndo:gndIdentifier "100200300" ; gndo:dateOfBirth "1902-03-04" ;
            gndo:preferredNameForThePerson "Vell, Ana" ; gndo:variantNameForThePerson "Wel, Anna" ;
            gndo:placeOfBirth :n2 ; gndo:placeOfDeath <http://d-nb.info/gnd/4000000-1> ;
            gndo:geographicAreaCode <http://d-nb.info/standards/vocab/gnd/geographic-area-code#XA-NO> .
        :n2 gndo:preferredNameForThePlaceOrGeographicName "Tarn" .""",
        "Ana Vell",
        ["in Tarn on 4 March 1902", "associated with Norway"],
        ["Wel", "100200300", "4000000", "XA"],
    ),
    "Linked Art, made in parts": (
        """:o1 a crm:E22_Human-Made_Object ; rdfs:label "Object 17" ; crm:P2_has_type aat:300133025, aat:300033618 ;
            crm:P1_is_identified_by [ a crm:E42_Identifier ; crm:P190_has_symbolic_content "1950.17" ],
                [ crm:P2_has_type aat:300404670 ; crm:P190_has_symbolic_content "Low Water" ] ;
            crm:P108i_was_produced_by [ crm:P9_consists_of [ crm:P14_carried_out_by :a1 ] ; crm:P4_has_time-span [
                crm:P82a_begin_of_the_begin "1931-01-01T00:00:00Z" ; crm:P82b_end_of_the_end "1933-12-31T23:59:59Z" ] ] ;
            crm:P45_consists_of aat:300014078 ; crm:P52_has_current_owner [ rdfs:label "Tarn Gallery" ] ;
            crm:P43_has_dimension [ crm:P2_has_type aat:300055644 ; crm:P90_has_value 40 ;
                crm:P91_has_unit aat:300379098 ] .
        :a1 a crm:E21_Person ; rdfs:label "Ana Vell" .""",
        "Low Water",
        ["painting", "made by Ana Vell", "between 1931 and 1933", "canvas", "Tarn Gallery", "height of 40 centimetres"],
        ["Object 17", "1950", "January", "artwork"],
    ),
    "Erlangen CRM, told from the event": (
        """:e1 a ecrm:E12_Production ; ecrm:P108_has_produced :o1 ; ecrm:P14_carried_out_by :a1 ;
            ecrm:P7_took_place_at [ rdfs:label "Oakby" ] ; ecrm:P4_has_time-span [ ecrm:P82_at_some_time_within "1790" ] .
        :o1 a ecrm:E22_Man-Made_Object ; ecrm:P102_has_title [ rdfs:label "Harvest Jug" ] ;
            ecrm:P2_has_type [ skos:prefLabel "jugs"@en ] ; ecrm:P51_has_former_or_current_owner [ rdfs:label "Bo Lind" ] .
        :a1 ecrm:P131_is_identified_by [ a ecrm:E82_Actor_Appellation ; rdfs:label "Ana Vell" ] .""",
        "Harvest Jug",
        ["a jug", "made by Ana Vell in Oakby in 1790", "has been owned by Bo Lind"],
        ["production", "appellation"],
    ),
    "a person in Linked Art": (
        """:a1 a crm:E21_Person ; rdfs:label "Ana Vell" ; crm:P2_has_type :t1, aat:300189557 ;
            crm:P98i_was_born [ crm:P7_took_place_at [ rdfs:label "Tarn" ] ] ;
            crm:P100i_died_in [ crm:P4_has_time-span [ rdfs:label "1980" ] ] .
        :t1 rdfs:label "Dutch" ; crm:P2_has_type aat:300379842 .
        aat:300189557 rdfs:label "female" .""",
        "Ana Vell",
        ["born in Tarn", "died in 1980", "nationality was Dutch"],
        ["a dutch", "a female"],
    ),
    "a IIIF manifest": (
        """:m1 a sc:Manifest ; rdfs:label "Low Water" ; sc:viewingHint sc:pagedHint ;
            sc:metadataLabels ( [ rdfs:label "Author" ; rdf:value "Ana Vell" ] ) ;
            sc:hasSequences ( [ a sc:Sequence ; sc:hasCanvases ( [ a sc:Canvas ; rdfs:label "Folio 1" ] ) ] ) .""",
        "Low Water",
        ["by Ana Vell"],
        ["Folio", "paged", "manifest"],
    ),
    "EDM": (
        """:o1 a edm:ProvidedCHO .
        :p1 a ore:Proxy ; ore:proxyFor :o1 ; ore:proxyIn :g1 ; dc:title "Harvest Jug" ; dc:type "jug"@en ;
            dc:creator "Ana Vell" ; dct:created "1790" ; edm:type "IMAGE" .
        :g1 a ore:Aggregation ; edm:aggregatedCHO :o1 ; edm:dataProvider "Tarn Gallery" ; edm:provider "Weir Hub" .
        :g2 a edm:EuropeanaAggregation ; edm:aggregatedCHO :o1 ; edm:dataProvider "Europeana Foundation" ;
            edm:country "Peru" .""",
        "Harvest Jug",
        ["a jug", "by Ana Vell", "1790", "Tarn Gallery"],
        ["image", "proxy", "Europeana", "Peru", "Weir Hub"],
    ),
    "a finding aid in RiC-O": (
        """:f1 a rico:Record ; rico:title "Guide to the Vell papers" ; rico:publicationDate "2015" ;
            rico:hasDocumentaryFormType <https://www.ica.org/standards/RiC/vocabularies/documentaryFormTypes#FindingAid> ;
            rico:describesOrDescribed :r1 ; rico:hasCreator [ rico:name "Bo Lind" ] .
        :r1 a rico:RecordSet ; rico:title "Vell papers" ; rico:beginningDate "1920-01-01" ; rico:endDate "1979-12-31" ;
            rico:hasOrganicProvenance [ a rico:Person ; rico:hasOrHadAgentName [ rico:textualValue "Vell, Ana" ] ] ;
            rico:hasOrHadInstantiation [ a rico:Instantiation ; rico:instantiationExtent "12 boxes" ] .""",
        "Vell papers",
        ["accumulated by Ana Vell", "from 1920 to 1979", "12 boxes"],
        ["Guide", "2015", "Lind", "January"],
    ),
    "an article in BIBO and PRISM": (
        """:n1 a bibo:AcademicArticle ; dct:title "Reed Decay" ; bibo:authorList ( :a1 :a2 ) ; bibo:doi "10.1/x7" ;
            dct:isPartOf [ a bibo:Issue ; dct:isPartOf [ a bibo:Journal ; dct:title "Fen Studies" ] ] ;
            prism:publicationDate "2009" ; prism:pageRange "4-19" .
        :a1 foaf:name "Ana Vell" . :a2 foaf:name "Bo Lind" .""",
        "Reed Decay",
        ["by Ana Vell and Bo Lind", "appeared in Fen Studies", "2009"],
        ["10.1", "issue"],
    ),
    "Project Gutenberg": (
        """:n1 a pg:ebook ; dct:title "Low Water" ; dct:creator :a1 ; role:ill [ pg:name "Lind, Bo" ] ;
            pg:downloads 77 ; dct:language [ rdf:value "fr" ] ; dct:rights "Public domain in the USA." ;
            dct:subject [ dcam:memberOf dct:LCC ; rdf:value "PQ" ] .
        :a1 a pg:agent ; pg:name "Vell, Ana" . :f1 a pg:file ; dct:isFormatOf :n1 ; dct:extent 9001 .""",
        "Low Water",
        ["e-book by Ana Vell", "illustrated by Bo Lind", "in French", "public domain in the USA"],
        ["77", "PQ", "9001"],
    ),
    "An RDA manifestation takes its work's author": (
        """:n1 rdam:P30156 "Low Water" ; rdam:P30011 "1987" ; rdam:P30004 "K-17" ; rdam:P30135 [ rdaw:P10061 :a1 ] .
        :a1 rdaa:P50117 "Vell, Ana" .""",
        "Low Water",
        ["by Ana Vell", "published in 1987"],
        ["K-17", "P30"],
    ),
    "The National Diet Library's statement of responsibility is no name": (
        """:n1 a ndl:BibResource ; dct:title "Low Water" ; dct:creator [ foaf:name "Ana Vell" ] ;
            dc:creator "Ana Vell cho" ; ndl:materialType <http://ndl.go.jp/ndltype/Book> ; ndl:price "300" .""",
        "Low Water",
        ["book by Ana Vell"],
        ["cho", "300"],
    ),
    "ArCo's numbered nodes are not said": (
        """:n1 a arco:HistoricOrArtisticProperty ; arco:uniqueIdentifier "0417" ; cd:title "Low Water" ;
            cd:hasAuthor [ rdfs:label "Ana Vell" ] ; cd:hasDating [ rdfs:label "Dating 1 of 0417" ] .""",
        "Low Water",
        ["attributed to Ana Vell"],
        ["0417"],
    ),
    "Zotero's day of access is no date of submission": (
        """:n1 a bib:Article ; z:itemType "journalArticle" ; dc:title "Reed Decay" ; dc:date "2009" ;
            bib:authors [ a rdf:Seq ; rdf:_1 [ foaf:givenName "Ana" ; foaf:surname "Vell" ] ] ;
            dct:isPartOf [ a bib:Journal ; dc:title "Fen Studies" ] ; dct:dateSubmitted "2021-03-04" .""",
        "Reed Decay",
        ["by Ana Vell", "Fen Studies", "2009"],
        ["2021"],
    ),
    "A coin type": (
        """:n1 a nmo:TypeSeriesItem, skos:Concept ; skos:prefLabel "Tarn 4" ; nmo:hasMint [ skos:prefLabel "Tarn" ] ;
            nmo:hasMaterial <http://nomisma.org/id/ar> ; nmo:hasObverse [ nmo:hasLegend "VELL REX" ] .""",
        "Tarn 4",
        ["coin type", "minted at Tarn", "silver", "VELL REX"],
        ["concept"],
    ),
}


@pytest.mark.parametrize(("turtle", "topic", "said", "unsaid"), CASES.values(), ids=CASES)
def test_the_paragraph_is_about_the_thing_and_not_its_record(describe, turtle, topic, said, unsaid):
    paragraph = describe(PREFIXES + turtle)
    assert paragraph.topic == topic
    assert not [phrase for phrase in said if phrase not in paragraph.text], paragraph.text
    assert not [phrase for phrase in unsaid if phrase in paragraph.text], paragraph.text
