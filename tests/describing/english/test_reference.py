import pytest

from kg2text.common.english import nouns
from kg2text.common.english.verb_phrases import verb_phrase

LIFE = ':Robin_Vell dbo:birthDate "1931-04-09"^^xsd:date ; dbo:birthPlace :Oakby ; dbo:occupation :Miller ; dbo:employer :Crumb'


@pytest.mark.parametrize(
    ("more", "ending"),
    [
        ("", "Vell works for Crumb."),
        ('; foaf:gender "female"', "She works for Crumb."),
        ('; foaf:familyName "Robin"', "Robin works for Crumb."),
        ("; dbo:spouse :Ana_Vell", "Robin Vell works for Crumb and is married to Ana Vell."),
    ],
)
def test_a_person_has_a_short_name_and_a_pronoun_only_if_the_graph_gives_a_gender(more, ending, describe):
    assert describe(f"{LIFE} {more} .").text == f"Robin Vell is a miller, born in Oakby on 9 April 1931. {ending}"


@pytest.mark.parametrize("kind", [":Horse", ":Gelding", ":Playlist", ":School"])
def test_a_thing_has_neither(kind, describe):
    text = describe(
        f':Grey_Thistle a {kind} ; :birthDate "1965" ; :gender "female" ; :trainer :Bo ; :stall "nine" .'
    ).text
    assert text.count("Thistle") == text.count("Grey Thistle")
    assert not {"he", "she", "his", "her"} & set(text.lower().split())


@pytest.mark.parametrize("more", [":likes :Rye", ":location :Oakby", "a :Astronaut ; :product :Memoir", "a :Fettler"])
def test_what_may_be_a_person_is_not_called_it(more, describe):
    text = describe(f":Ana {more} ; :favouriteColour :Blue ; :shoeSize 38 ; :hobby :Chess .").text
    assert not {"it", "its"} & set(text.lower().split())


def test_a_thing_is_it_and_then_its_kind_and_a_pronoun_never_crosses_a_change_of_subject(describe):
    mill = ':Oakby_Mill a :Watermill ; :location :Tarn ; :owner :Acme ; :height 9 ; :width 4 ; :product "flour", "bran", "malt" ; :supplies :Crumb .'
    sentences = [each.text for each in describe(f"{mill} :Acme :founder :Bo ; :employees 9 ; :revenue 40 .").sentences]
    assert [text.split()[0] for text in sentences[:3]] == ["Oakby", "It", "The"]
    assert sentences[2].startswith("The mill ") and "Acme" in sentences[3] and " it " not in sentences[3]


@pytest.mark.parametrize(
    ("graph", "words"),
    [
        (
            ':a rdfs:label "Tom Vell" ; :father :b . :b rdfs:label "Tom Vell" ; dbo:deathYear "1990" .',
            "father is another Tom Vell, who died",
        ),
        (
            ':a a :Film ; rdfs:label "Emma" ; :basedOn :b . :b a :Novel ; rdfs:label "Emma" .',
            "based on another Emma, a novel",
        ),
        (
            "<http://dbpedia.org/resource/Emma_(film)> dbo:basedOn <http://dbpedia.org/resource/Emma_(play)> .",
            "based on the play Emma",
        ),
    ],
)
def test_two_things_with_one_name_are_told_apart(graph, words, describe):
    assert words in describe(graph).text


def test_a_named_thing_is_called_by_its_name_whatever_else_it_has(describe):
    text = describe(
        ":Ana :employer :Crumb ; :award :Weir_Cup . :Crumb schema:addressLocality 'Oakby' . :Weir_Cup rdf:value 500 ."
    ).text
    assert "works for Crumb" in text and "received the Weir Cup" in text


@pytest.mark.parametrize(
    ("word", "article"),
    [("18th-century inn", "an"), ("x-ray", "an"), ("hour", "an"), ("MP", "an"), ("80-year plan", "an"), ("uninvited guest", "an"),
     ("university", "a"), ("European", "a"), ("one-off", "a"), ("UK firm", "a"), ("NASA probe", "a"), ("1981 film", "a"), ("110-volt lamp", "a")],
)  # fmt: skip
def test_a_or_an_goes_by_sound(word, article):
    assert nouns.article(word) == article


@pytest.mark.parametrize(
    ("one", "several"),
    [("wife", "wives"), ("chairman", "chairmen"), ("criterion", "criteria"), ("person", "people"), ("genus", "genera"), ("series", "series"),
     ("field of work", "fields of work"), ("award received", "awards received"), ("foot", "feet"), ("zorply", "zorplies"), ("co-author", "co-authors")],
)  # fmt: skip
def test_plurals(one, several):
    assert (nouns.plural(one), nouns.singular(several)) == (several, one)


def test_possessives():
    assert list(map(nouns.possessive, ["Vell", "Jones", "The Fen Owls"])) == ["Vell's", "Jones's", "The Fen Owls'"]


@pytest.mark.parametrize(
    ("phrase", "past", "denied"),
    [
        ("runs for", "ran for", "does not run for"),
        ("is owned by", "was owned by", "is not owned by"),
        ("has a wheel", "had a wheel", "has no wheel"),
        ("has played for", "played for", "has not played for"),
        ("typically sells", "typically sold", "does not typically sell"),
        ("wrote", "wrote", "did not write"),
    ],
)
def test_verbs(phrase, past, denied):
    assert (str(verb_phrase(phrase).in_past()), str(verb_phrase(phrase).negated())) == (past, denied)
