"""Slips of one line that would change what a paragraph means."""

import pytest

import kg2text

SEVERAL = ", ".join(f":Prize_{letter}" for letter in "ABCDEFGHIZ")


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (":Mill :hasSteamEngine false {| :negated true |} .", "Mill has a steam engine."),
        (":Mill :hasSteamEngine true {| :negated true |} .", "Mill has no steam engine."),
        (":Ana :owns :Weir_Mill {| :negated true |}, :Tarn_Mill {| :negated true |} .", "Ana does not own Tarn Mill or Weir Mill."),
        (":Ana :owns :Weir_Mill {| :negated true |}, :Tarn_Mill .", "Ana owns Tarn Mill and does not own Weir Mill."),
        (":Ana :owns :Weir_Mill {| :negated false |} .", "Ana owns Weir Mill."),
        (":Weir a dbo:Building ; dbo:location :Tarn {| :negated true |} .", "Weir is a building that is not in Tarn."),
        (":Weir a dbo:Building ; dbo:architect :Ana_Vell {| :negated true |} .", "Weir is a building that was not designed by Ana Vell."),
        (":Weir :keeper :Ana {| :negated true |} .", "The keeper of Weir is not Ana."),
        (':Ana dbo:employer :Mill {| :end "1995" |} .', "Ana worked for Mill until 1995."),
        (':Ana dbo:employer :Mill {| :end "2995" |} .', "Ana works for Mill until 2995."),
        (':Ana dbo:employer :Mill {| :start "1995" |} .', "Ana has worked for Mill since 1995."),
        (":Ana dbo:employer :Mill {| :end [] |}, :Weir .", "Ana worked for Mill and works for Weir."),
        (":Weir a dbo:Building ; dbo:location :Tarn {| :end [] |} .", "Weir is a building that was in Tarn."),
        (':Ana dbo:employer :Mill ; dbo:deathDate "1995"^^xsd:gYear .', "Ana worked for Mill. Ana died in 1995."),
        (':Weir dbo:openingDate "2995"^^xsd:gYear .', "Weir is to open in 2995."),
        (':Ana dbo:deathDate "1995"^^xsd:gYear ; dbo:knownFor :Rye .', "Ana is known for Rye. Ana died in 1995."),
        (':Weir a dbo:Building ; dbo:architect :Ana_Vell {| :status "disputed" |} ; dbo:location :Tarn .', "Weir is a building in Tarn. It was designed by Ana Vell (disputed)."),
        (':Mill dbo:netIncome "-5000"^^<http://dbpedia.org/datatype/euro> .', "Mill has a net income of -€5,000."),
        (':Ana dbo:birthPlace :Tarn {| :negated true |} ; dbo:birthDate "1900"^^xsd:gYear .', "Ana was born in 1900 and was not born in Tarn."),
        (':Ana dbo:employer :Mill ; dbo:deathDate "1995"^^xsd:gYear {| :negated true |} .', "Ana works for Mill. Ana did not die in 1995."),
        (':Weir rdfs:comment "Weir is a mill that Ana Vell once wanted."@en ; dbo:owner :Ana_Vell {| :negated true |} .', "Weir is a mill that Ana Vell once wanted. It is not owned by Ana Vell."),
        (':Ana dbo:employer :Mill {| :status "former" |} .', "Ana worked for Mill."),
        (':Ana dbo:employer :Mill {| :status "retracted" |}, :Weir {| :status "confirmed" |} .', "Ana works for Weir."),
        (':Ana dbo:employer :Mill {| :end "spring 1995" |} .', "Ana worked for Mill."),
        (':Ana dbo:employer :Mill {| :end "present" |} .', "Ana works for Mill."),
        (':Ana dbo:employer :Mill {| :end "9999-12-31" |} .', "Ana works for Mill."),
        (':Ana dbo:employer :Mill {| :end "the flood" |}, :Weir .', "Ana works for Weir."),
        (":Ana :owns :Mill {| :percentage 12 |} .", "Ana owns 12% of Mill."),
        (':Ana :supplies :Mill {| :share "12%" |} .', "Ana supplies Mill (a share of 12%)."),
    ],
)  # fmt: skip
def test_a_denial_and_an_end_are_kept(describe, graph, text):
    assert describe(graph).text == text


def test_it_is_not_used_where_two_things_could_be_meant(describe):
    graph = """:Weir a dbo:Building ; dbo:operator :Tarn_Water ; dbo:height 12 ; dbo:floorCount 3 .
    :Tarn_Water a dbo:Company ; dbo:foundingYear 1900 ."""
    first, second = (each.text for each in describe(graph).sentences)
    assert first.endswith("Tarn Water, which was founded in 1900.") and second.startswith("The building has")


def test_a_cut_list_keeps_the_value_with_the_most_links(describe):
    graph = f':Ana dbo:award {SEVERAL} . :Bo dbo:award :Prize_Z . :Prize_Z rdfs:label "Prize Z" .'
    assert (
        describe(graph, about="Ana").text
        == "Ana received Prize Z, Prize A, Prize B, Prize C and Prize D, among others."
    )


def test_a_thing_is_not_called_by_a_noun_that_another_has_too(describe):
    graph = ":Oakby a :Mill ; :supplies :Weir ; dbo:location :Tarn ; dbo:owner :Ana ; :product :Rye ; dbo:numberOfEmployees 4 ; :hasSteamEngine false ; dbo:motto 'Grind on, and grind fine for all the people of the town' ."
    assert "The mill" in describe(graph).text
    assert "The mill" not in describe(f"{graph} :Weir a :Mill .").text


def test_a_denial_does_not_pass_for_a_repeat_of_its_fact(describe):
    text = describe(':Ana dbo:employer :Mill {| :start "1990" |} {| :start "1990" ; :negated true |} .').text
    assert "has not worked" in text
    assert "has worked" in text


def test_a_link_that_has_ended_has_ended_from_both_sides(describe):
    graph = ':Ana a foaf:Person ; foaf:name "Ana Vell" . :Mill a dbo:Company ; dbo:owner :Ana {| :end "1995" |} .'
    assert describe(graph, about="Ana Vell").text.startswith("Ana Vell owned Mill until 1995")


@pytest.mark.parametrize(
    ("fact", "words"),
    [
        (":soldFor :Salt", "has been sold for"),
        (":rebuiltBy :Ana ; :shadedBy :Oaks", "has been shaded by Oaks"),
        (":platforms 4", "with 4 platforms"),
        (":prerequisite :Algebra", "prerequisite is Algebra"),
        (":retreating true", "is retreating"),
        (":waterproof true", "is waterproof"),
        (":wentToExtraTime false", "did not go to extra time"),
        (":madeLandfallAt :Tarn", "that made landfall at Tarn"),
        (":holdsBack :Lake_Imber", "holds back Lake Imber"),
        (":solubleIn :Brine", "is soluble in"),
        (':closedOn "Mondays"', "closed on Mondays"),
        (':nextInspection "2001-02-03"^^xsd:date', "next inspection is on"),
        (":hoursPerWeek 5", "per week"),
        (":volumeMl 50", "50 millilitres"),
        (":thicknessMm 5", "5 millimetres"),
        (":fairTrade true", "marked “fair trade”"),
        (":paysDividend true", "pays a dividend"),
        (':backedUp "nightly"', "nightly under “backed up”"),
        (":protectedSince 1978", "has been protected since 1978"),
        (":monthlyRent 1350", "rent is 1350"),
    ],
)
def test_a_label_keeps_its_sense_its_voice_and_its_time(describe, fact, words):
    assert words in describe(f":Kestle a :Glacier ; {fact} .").text


def test_an_office_is_not_turned_towards_a_person(describe):
    assert "composer of Anton" not in describe(":Winter_Suite :composer :Anton_Leske ; :writtenFor :Strings .").text


def test_their_is_not_said_beside_another_person(describe):
    text = describe(':Ila_Renn a :Nurse ; :supervises :Tom_Vell ; :ward "East" ; :hobby "chess" .').text
    assert "their" not in text.partition("Tom Vell")[2].lower()


@pytest.mark.parametrize(
    ("subject", "predicate", "value", "text"),
    [
        ("Gale 7", "made landfall", "1902-03-04", "Gale 7 made landfall on 4 March 1902."),
        ("Ana Vell", "enrolled in", "Milling", "Ana Vell enrolled in Milling."),
        ("Ana Vell", "member since", "1851", "Ana Vell has been a member since 1851."),
        ("Ana Vell", "newsletter subscriber", "true", "Ana Vell is a newsletter subscriber."),
        ("Weir 2", "published", "weekly", "Weir 2 is published weekly."),
        ("Weir 2", "takes place", "every day", "Weir 2 takes place every day."),
        ("Weir 2", "currently reading", "Low Water", "Weir 2 is currently reading Low Water."),
        ("Weir 2", "listens on port", "8080", "Weir 2 has 8080 under “listens on port”."),
        ("Weir 2", "fossils found in", "Tarn", "Weir 2 has Tarn under “fossils found in”."),
        ("Weir 2", "office in", "Tarn", "Weir 2 has Tarn under “office in”."),
        ("Weir 2", "bans", "fishing", "Weir 2 bans fishing."),
        ("Weir 2", "unveiled", "1902", "Weir 2 was unveiled in 1902."),
        ("Weir 2", "top note", "cedar", "The top note of Weir 2 is cedar."),
        ("Weir 2", "month", "August", "The month of Weir 2 is August."),
        ("Weir Song", "album", "Low Water", "The album of Weir Song is Low Water."),
    ],
)
def test_a_label_keeps_its_voice(subject, predicate, value, text, write):
    table = write("graph.csv", f"subject,predicate,object\n{subject},{predicate},{value}\n")
    assert kg2text.describe(table, model="template").text == text


@pytest.mark.parametrize(
    ("name", "is_a_thing"),
    [
        *(
            (each, True)
            for each in ("Mount Oskar", "Wend Ridge Trail", "Optic Z7", "St Ana's Church", "Tarn Farm Shop")
        ),
        *((each, False) for each in ("Ana Vell", "Ana Hall", "Mary Rose Hill", "Ana Finch", "Patient 12")),
    ],
)
def test_only_what_is_surely_no_person_is_it(name, is_a_thing):
    triples = [(name, "visits", "Tarn"), (name, "motto", "Onward"), (name, "rival", "Oskar"), (name, "mood", "calm")]
    words = kg2text.describe(triples, model="template").text.lower().split()
    assert ("its" in words or "it" in words) == is_a_thing
