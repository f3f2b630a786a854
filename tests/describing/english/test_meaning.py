"""Slips of one line that would change what a paragraph means."""

import pytest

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
