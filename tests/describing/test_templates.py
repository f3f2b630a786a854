import pytest


@pytest.mark.parametrize(
    ("facts", "text"),
    [
        (":owner :Ana", "The owner of Mill is Ana."),
        (":hasGrindingStone :Burr", "The grinding stone of Mill is Burr."),
        (":partOfSpeech :noun", "Mill's part of speech is noun."),
        (":ownedBy :Ana", "Mill is owned by Ana."),
        (":builtBy :Ana", "Mill was built by Ana."),
        (":isPartOf :Harrow", "Mill is part of Harrow."),
        (":memberOf :Guild", "Mill is a member of Guild."),
        (":isMemberOf :Guild", "Mill is a member of Guild."),
        (":adjacentTo :Weir", "Mill is adjacent to Weir."),
        (":supplies :Crumb", "Mill supplies Crumb."),
        (":belongsTo :Ana", "Mill belongs to Ana."),
        (":replaced :Quern", "Mill replaced Quern."),
        (":wonAward :Rosette", "Mill won the award Rosette."),
        (":founded 1851", "Mill was founded in 1851."),
        (':openedIn "1851-06-14"^^xsd:date', "Mill opened on 14 June 1851."),
        (":numberOfFloors 4", "Mill has 4 floors."),
        (":employees 12", "Mill has 12 employees."),
        (":country :United_Kingdom", "The country of Mill is the United Kingdom."),
        (":owner :Acme_Inc\\.", "The owner of Mill is Acme Inc."),
        (':product "flour", "bran", "malt"', "The products of Mill are flour, bran and malt."),
        (':subsidiary "Tarn, Ltd", "Weir", "Ford"', "The subsidiaries of Mill are Tarn, Ltd; Weir; and Ford."),
        (":hasWheel true", "Mill has a wheel."),
        (":hasWheel false", "Mill has no wheel."),
        (":isActive false", "Mill is not active."),
        (":canGrind false", "Mill cannot grind."),
        (":siblingOf :Quern", "Mill is a sibling of Quern."),
        (':colour "\\u001B[32mgreen\\u001B[0m"', "The colour of Mill is green."),
        (
            ":ingredient :Sweet_potato, :Indian_corn, :Red_Fife",
            "The ingredients of Mill are sweet potato, Indian corn and Red Fife.",
        ),
        (":occupation :Test_pilot", "Mill is a test pilot."),
        (':作者 "安", "波"', "The 作者 of Mill are 安 and 波."),
        ("a :Bakery ; schema:foundingDate 1988 ; schema:founder :Ana", "Mill is a bakery founded in 1988 by Ana."),
        (":exists true ; :works true", "Mill exists and works."),
        (":isMuseum true", "Mill is a museum."),
        (":acceptsCards false", "Mill does not accept cards."),
        (":listed true", "Mill is listed."),
        ("a :IndustrialBuilding", "Mill is an industrial building."),
        (
            ':address [ :street "Weir Lane" ; :town "Oakby" ]',
            "The address of Mill has the street Weir Lane and the town Oakby.",
        ),
        (":employs [ a :Miller ; :age 40 ]", "Mill employs a miller with an age of 40."),
        ("rdfs:subClassOf [ owl:onProperty :hasPart ; owl:someValuesFrom :Wheel ]", "The part of Mill is Wheel."),
        ("a dbo:Film ; dbo:director :Ana ; dbo:writer :Bo", "Mill is a film directed by Ana and written by Bo."),
    ],
)
def test_any_kind_of_predicate_is_grammatical(facts, text, describe):
    assert describe(f":Mill {facts} .").text == text


LIFE = ':Robin_Vell dbo:birthDate "1931-04-09"^^xsd:date ; dbo:birthPlace :Oakby ; dbo:employer :Crumb'


@pytest.mark.parametrize(
    ("more", "ending"),
    [
        ("", "Vell works for Crumb."),
        ('; foaf:gender "female"', "She works for Crumb. Her gender is female."),
        ("; dbo:spouse :Ana_Vell", "Robin Vell works for Crumb. Robin Vell is married to Ana Vell."),
        ('; dbo:deathDate "1999"^^xsd:gYear', "Vell died in 1999. Vell worked for Crumb."),
    ],
)
def test_a_person_gets_no_guessed_gender_and_the_dead_get_the_past_tense(more, ending, describe):
    assert describe(f"{LIFE} {more} .").text == f"Robin Vell was born on 9 April 1931 in Oakby. {ending}"


def test_a_pronoun_never_crosses_a_change_of_subject(describe):
    text = describe(
        ":Mill :location :Oakby ; :owner :Acme . :Acme :founder :Bo ; :product :Rope . :Oakby :population 70 ."
    ).text
    assert text == (
        "The location of Mill is Oakby. Its owner is Acme. The population of Oakby is 70. "
        "The founder of Acme is Bo. Its product is Rope."
    )


@pytest.mark.parametrize("more", [":likes :Rye", ":location :Oakby", "a :Astronaut ; :product :Memoir"])
def test_what_may_be_a_person_is_not_called_it(more, describe):
    assert " It" not in describe(f":Ana {more} ; :favouriteColour :Blue ; :shoeSize 38 .").text


def test_at_most_one_sentence_is_the_graphs_own(describe):
    result = describe(
        ':Mill :owner :Ana ; rdfs:comment "Eine Mühle steht am Bach."@de, "It stands by a brook. It is old."@en .'
    )
    assert [(each.by, each.text) for each in result.sentences[1:]] == [("source", "It stands by a brook.")]
