"""What an editor would strike out of a paragraph, or say in fewer words."""

import json

import pytest

import kg2text

DCT = "@prefix dct: <http://purl.org/dc/terms/> . "
OFFICES = """wd:Q1 rdfs:label "Ana Vell" ; p:P39 :first, :second, :third .
    :first ps:P39 wd:Q2 ; pq:P580 "2001"^^xsd:gYear .
    :second ps:P39 wd:Q2 ; pq:P580 "1990"^^xsd:gYear ; pq:P582 "1994"^^xsd:gYear .
    :third ps:P39 wd:Q3 ; pq:P580 "1995"^^xsd:gYear ; pq:P582 "1999"^^xsd:gYear .
    wd:Q2 rdfs:label "mayor" . wd:Q3 rdfs:label "sheriff" ."""


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (":Mill :owner :Ana ; :operatedBy :Ana .", "Mill is owned and operated by Ana."),
        (":Mill :owner :Ana ; :operatedBy :Bo .", "Mill is owned by Ana and operated by Bo."),
        (
            ":Low_Water a dbo:Film ; dbo:director :Ana ; dbo:writer :Ana ; dbo:producer :Ana .",
            "Low Water is a film directed, written and produced by Ana.",
        ),
        (OFFICES, "Ana Vell served as mayor (1990–1994 and from 2001) and sheriff (1995–1999)."),
        (
            'wd:Q1 rdfs:label "Ana" ; p:P102 [ ps:P102 :Reform ; pq:P580 "2001"^^xsd:gYear ] .',
            "Ana has been a member of Reform since 2001.",
        ),
        (DCT + ':Grist dct:subject "Water mills", "water mill" .', "The subject of Grist is water mill."),
        (DCT + ':Grist dct:subject "Apollo 11", "Apollo 12" .', "The subjects of Grist are Apollo 11 and Apollo 12."),
        (
            DCT + ':Grist dct:subject "Ana Vell", "Vell, Ana, 1931-1999" .',
            "The subject of Grist is Ana Vell.",
        ),
        (
            DCT + ":Grist dct:creator :Jo_Adam, :Jo_Adams .",
            "Grist was created by Jo Adam and Jo Adams.",
        ),
        (
            ':Vase schema:material :m . :m rdfs:label "clay (ceramic material)" .',
            "Vase is made of clay.",
        ),
        (
            DCT
            + ':Grist a <http://www.w3.org/ns/dcat#Dataset> ; dct:issued "2020-03-02" ; dct:modified "2020-03-02" .',
            "Grist is a dataset published on 2 March 2020.",
        ),
        (
            """:Flour schema:offers [ schema:price 2 ; schema:priceCurrency "EUR" ],
                [ a schema:AggregateOffer ; schema:lowPrice 2 ; schema:highPrice 5 ; schema:priceCurrency "EUR" ] .""",
            "Flour costs €2 to €5.",
        ),
        (':Ana :weight "69"^^:kilograms .', "Ana weighs 69 kilograms."),
        (':Ana :weight "69"^^:reading .', "Ana has a weight of 69."),
        (":Ana :reads :TheLadyOfTheWeir, :VitaminA .", "Ana reads The Lady of the Weir and Vitamin A."),
        (':Mill :owner :Ana ; :source "_:b0" ; :motto "Gr\\\\xC3\\\\xBCn" .', "Mill is owned by Ana."),
        (
            ':Soup :owner :Ana ; :instruction [ :step 1 ; schema:description "Boil the water." ] .',
            "Soup is owned by Ana.",
        ),
    ],
)
def test_a_thing_is_said_once_and_without_debris(graph, text, describe):
    assert describe(graph).text == text


def test_a_code_is_no_other_name(describe):
    graph = ':Mill schema:alternateName "The Old Mill", "MS-49-3632" ; schema:founder :Ana ; schema:foundingDate 1851 .'
    text = describe(graph, about="Mill").text
    assert "The Old Mill" in text
    assert "3632" not in text


def test_a_list_of_long_names_is_cut_sooner_unless_more_facts_are_asked_for(describe):
    names = [f"Fund {letter} for {'Very ' * 20}Old Mills" for letter in "ABCDE"]
    graph = f":Mill schema:funder {', '.join(f'[ schema:name {json.dumps(name)} ]' for name in names)} ."
    short = describe(graph, about="Mill")
    assert short.text.count("Fund ") == 2
    assert short.omitted["over the limit"]
    assert short.text.endswith(" others.")
    assert describe(graph, about="Mill", max_facts=50).text.count("Fund ") == 5


@pytest.mark.parametrize(
    ("description", "text"),
    [
        ("Oakby is a town built ca. 1200 by monks.", "Oakby is a town built ca. 1200 by monks. It is owned by Ana."),
        ("Market town offering cheap rooms.", "Oakby is a market town offering cheap rooms. It is owned by Ana."),
        ("Oakby (Norse: [eik]) was a town of millers.", "Oakby was a town of millers. It is owned by Ana."),
        ("Oakby is a town whose name ([eik]) is an old one.", "Oakby is a town owned by Ana."),
        ("Machine learning tools.", "Oakby is a town owned by Ana."),
        (
            "A survey of the walls showed that the town is old.",
            "Oakby is a town owned by Ana. A survey of the walls showed that the town is old.",
        ),
    ],
)
def test_a_description_is_read_as_what_it_is(description, text, describe):
    assert describe(f':Oakby a :Town ; :owner :Ana ; rdfs:comment "{description}" .').text == text


def test_no_it_follows_a_quote_in_the_plural(describe):
    graph = ':Weir_vole a :Species ; :habitat :Tarn ; rdfs:comment "Weir voles are the smallest of the voles." .'
    assert not describe(graph).sentences[1].text.startswith("It")


ARTICLE = {"@type": "Article", "headline": "A Wet Day", "author": "Ana", "mainEntityOfPage": {"@id": "http://e.org/p"}}
PAGE = {"@id": "http://e.org/p", "@type": "WebPage"}
NOTE = {
    "@id": "http://e.org/2",
    "@type": "Annotation",
    "creator": "Cy",
    "editor": "Bo",
    "genre": "gloss",
    "inLanguage": "en",
    "version": "3",
    "award": "Rosette",
    "publisher": "Di",
}


@pytest.mark.parametrize(
    ("nodes", "topic"),
    [
        ([ARTICLE, PAGE, {"@type": "Recipe", "name": "Bran Cake", "recipeIngredient": ["bran"]}], "Bran Cake"),
        (
            [{"@type": "Book", "name": "Grist", "author": "Ana", "about": {"mainEntity": {"name": "Rye", "color": "tan"}}}],
            "Grist",
        ),
        (
            [{"@id": "http://e.org/1", "name": "Zein", "color": "tan", "hasNote": NOTE | {"isBasedOn": {"@id": "http://e.org/1"}}}],
            "Zein",
        ),
    ],
)  # fmt: skip
def test_the_topic_is_not_a_wrapping_or_an_annotation(nodes, topic, write):
    path = write("page.jsonld", json.dumps({"@context": "https://schema.org", "@graph": nodes}))
    assert kg2text.describe(path, model="template", max_facts=2).topic == topic


def test_a_museums_own_copy_of_a_context_is_known_by_its_name(write):
    def text(context):
        maker = {"type": "Production", "carried_out_by": [{"type": "Person", "_label": "Ana Vell"}]}
        record = {"@context": context, "type": "HumanMadeObject", "_label": "Weir", "produced_by": maker}
        return kg2text.describe(write("object.jsonld", json.dumps(record)), model="template").text

    assert "made by Ana Vell" in text("https://museum.example/contexts/v1.1/linked-art.json")


def test_a_list_of_places_that_lie_in_one_another_names_the_narrowest(describe):
    graph = ":Mill a :Watermill ; dbo:location :Tarn, :Oakby . :Oakby dbo:location :Tarn ."
    assert describe(graph).text.startswith("Mill is a watermill in Oakby, Tarn.")


def test_a_field_of_work_that_is_a_trade_is_said_as_one(describe):
    assert describe(':Jo_Vell :fieldOfWork "musician" .').text == "Jo Vell is a musician."


def test_a_period_that_is_named_by_its_years_is_not_explained(describe):
    graph = ':Hall a :Temple ; :era :p . :p rdfs:label "1096-1125" ; schema:startDate "1096" ; schema:endDate "1125" .'
    assert describe(graph, about="Hall").text.count("1096") == 1


def test_a_position_with_the_noise_of_a_float_is_left_out(describe):
    graph = ":Tarn a schema:City ; schema:latitude {} ; schema:longitude 4.5 ."
    assert "52.25° N" in describe(graph.format(52.25), about="Tarn").text
    assert "52" not in describe(graph.format(52.516666666667), about="Tarn").text
