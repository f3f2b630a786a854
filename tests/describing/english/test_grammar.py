import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg2text


@pytest.mark.parametrize(
    ("facts", "text"),
    [
        (":owner :Ana", "Mill is owned by Ana."),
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
        (":numberOfPlatformLevels 1", "Mill has 1 platform level."),
        (":employed 1200", "Mill employed 1,200."),
        (":assists 2", "Mill has 2 assists."),
        (":vintage 1990", "The vintage of Mill is 1990."),
        (":actedIn :Low_Water", "Mill acted in Low Water."),
        (":filedAComplaintAgainst :Crumb", "Mill filed a complaint against Crumb."),
        (":receivedFundingFrom :Crumb", "Mill received funding from Crumb."),
        (":finishedThirdIn :Harrow", "Mill finished third in Harrow."),
        (":rankedThirdIn :Harrow", "Mill has been ranked third in Harrow."),
        (":electedPresidentOf :Guild", "Mill was elected president of Guild."),
        (":failedToAdvanceTo :Harrow", "Mill failed to advance to Harrow."),
        (":designedToReplace :Quern", "Mill was designed to replace Quern."),
        (":ledTo :Crumb", "Mill led to Crumb."),
        (':cameIntoForce "1851-06-14"^^xsd:date', "Mill came into force on 14 June 1851."),
        (":automated 1991", "Mill was automated in 1991."),
        (":phosphorylates :Crumb ; a :Enzyme", "Mill is an enzyme that phosphorylates Crumb."),
        (":campingPermitted true", "Mill permits camping."),
        (":visitorsPerYear 1500", "Mill has 1,500 annual visitors."),
        (":product :Crumb", "The product of Mill is Crumb."),
        (":registeredVoters 1840", "Mill has 1,840 registered voters."),
        (":departuresPerWeek 3", "Mill has 3 departures per week."),
        (":votesFor 5", "Mill has 5 under “votes for”."),
        (':missingYears "1917-1919"', "The missing years of Mill are 1917-1919."),
        (":revisedVersionOf :Quern", "Mill is a revised version of Quern."),
        (":ledBy :Ana", "Mill is led by Ana."),
        (":spokeWith :Ana", "Mill spoke with Ana."),
        (":traveledTo :Harrow", "Mill traveled to Harrow."),
        (":provideServicesTo :Crumb", "Mill provides services to Crumb."),
        (":logoDesignedBy :Ana", "Mill has Ana under “logo designed by”."),
        (":locatedInTheTimeBand :Tarn", "Mill is located in the time band Tarn."),
        (':dateSealed "1851-06-14"^^xsd:date', "Mill was sealed on 14 June 1851."),
        (':firstTurn "1851-06-14"^^xsd:date', "The first turn of Mill was on 14 June 1851."),
        (':sluiceCode "K-7"', "Mill has the sluice code K-7."),
        (":seasonalPopulation 1900", "Mill has a seasonal population of 1900."),
        (":hadKeeper :Ana", "Mill had Ana as the keeper."),
        (':containsNuts "No"', "Mill does not contain nuts."),
        (":wife :Ana, :Ida", "The wives of Mill are Ana and Ida."),
        (':dessert [ a rdf:Alt ; rdf:_1 "cake" ; rdf:_2 "sorbet" ]', "The dessert of Mill is cake or sorbet."),
        (":members [ a rdf:Bag ; rdf:_1 :Ana ; rdf:_2 :Bo ]", "The members of Mill are Ana and Bo."),
        (":employees 12", "Mill has 12 employees."),
        (":country :United_Kingdom", "The country of Mill is the United Kingdom."),
        (":owner :Acme_Inc\\.", "Mill is owned by Acme Inc."),
        (':produces "flour", "bran", "malt"', "Mill produces bran, flour and malt."),
        (':subsidiary "Tarn, Ltd", "Weir", "Ford"', "The subsidiaries of Mill are Ford; Tarn, Ltd; and Weir."),
        (":hasWheel true", "Mill has a wheel."),
        (":hasWheel false", "Mill has no wheel."),
        (":isActive false", "Mill is not active."),
        (":canGrind false", "Mill cannot grind."),
        (":siblingOf :Quern", "Mill is a sibling of Quern."),
        (':colour "\\u001B[32mgreen\\u001B[0m"', "Mill is green."),
        (
            ":ingredient :Sweet_potato, :Indian_corn, :Red_Fife",
            "Mill is made with sweet potato, Indian corn and Red Fife.",
        ),
        (":occupation :Test_pilot", "Mill is a test pilot."),
        (':作者 "安", "波"', "The 作者 of Mill are 安 and 波."),
        ("a :Bakery ; schema:foundingDate 1988 ; schema:founder :Ana", "Mill is a bakery founded by Ana in 1988."),
        (":exists true ; :works true", "Mill exists and works."),
        (":isMuseum true", "Mill is a museum."),
        (":acceptsCards false", "Mill does not accept cards."),
        (":listed true", "Mill is listed."),
        ("a :IndustrialBuilding", "Mill is an industrial building."),
        (
            ':address [ :street "Weir Lane" ; :parish "Oakby" ]',
            "Mill has an address with the parish Oakby and the street Weir Lane.",
        ),
        (":employs [ a :Miller ; :age 40 ]", "Mill employs a miller with an age of 40."),
        ("rdfs:subClassOf [ owl:onProperty :hasPart ; owl:someValuesFrom :Wheel ]", "Mill includes Wheel."),
        ("a dbo:Film ; dbo:director :Ana ; dbo:writer :Bo", "Mill is a film directed by Ana and written by Bo."),
    ],
)
def test_any_kind_of_predicate_is_grammatical(facts, text, describe):
    assert describe(f":Mill {facts} .").text == text


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (
            ':Low_Water a dbo:Film ; dbo:releaseDate "1981"^^xsd:gYear ; dbo:director :Ana ; dbo:writer :Bo .',
            "Low Water is a 1981 film directed by Ana and written by Bo.",
        ),
        (':Ana dbo:birthDate "1809-03-02"^^xsd:date ; dbo:birthPlace :Tarn .', "Ana was born in Tarn on 2 March 1809."),
        (":Mill :owner :Ana ; :supplies :Crumb .", "Mill is owned by Ana and supplies Crumb."),
        (":Mill :height 9 ; :width 4 .", "Mill has a height of 9 and a width of 4."),
        (":Mill :owner :Ana . :Ana dbo:birthPlace :Tarn .", "Mill is owned by Ana, who was born in Tarn."),
        (":Mill :houses :Old_Burr . :Old_Burr a :Quern .", "Mill houses Old Burr, a quern."),
        (
            ":Mill a :Watermill ; :location :Oakby . :Oakby :country :Tarnland .",
            "Mill is a watermill in Oakby, Tarnland.",
        ),
        (
            ":Ana a foaf:Person ; :occupation :Miller, :Engineer ; dbo:birthPlace :Tarn .",
            "Ana is an engineer and miller, born in Tarn.",
        ),
    ],
)
def test_facts_are_fused(graph, text, describe):
    assert describe(graph).text == text


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (':Ana :worksFor :Crumb {| :start "1990" ; :end "1995" |} .', "Ana worked for Crumb from 1990 to 1995."),
        (':Ana :worksFor :Crumb {| :start "1990" ; :end "present" |} .', "Ana has worked for Crumb since 1990."),
        (
            ':Ana :worksFor :Crumb {| :start "1990" ; :end "1995" |}, :Weir {| :start "1996" ; :end "1999" |} .',
            "Ana worked for Crumb (1990–1995) and Weir (1996–1999).",
        ),
        (":Ana :livesIn :Tarn . << :Ana :owns :Mill >> :negated true .", "Ana lives in Tarn and does not own Mill."),
        (":Ana :livesIn :Tarn . << :Ana :owns :Mill >> :claimedBy :Bo .", "Ana lives in Tarn."),
        (':Ana :livesIn :Tarn ; dbo:deathDate "1999" .', "Ana lived in Tarn. Ana died in 1999."),
        (':Ana :livesIn :Tarn ; :deathDate "N/A" .', "Ana lives in Tarn."),
        (":Ana :livesIn :Tarn ; dbo:deathDate [] .", "Ana lived in Tarn."),
        (
            ':Crumb dbo:dissolutionDate "2995-05-01"^^xsd:date ; :owner :Ana .',
            "Crumb is owned by Ana. It is to be dissolved on 1 May 2995.",
        ),
        (
            ':Ana dbo:birthDate "1811-03-14"^^xsd:date, "1811-04-24"^^xsd:date .',
            "Ana was born on 14 March 1811 or 24 April 1811.",
        ),
        (
            ':Gala a schema:Event ; schema:startDate "2020-05-05" ; schema:endDate "2020-05-07" .',
            "Gala was an event that ran from 5 May 2020 to 7 May 2020.",
        ),
    ],
)
def test_tense_negation_and_rival_values(graph, text, describe):
    assert describe(graph).text == text


NOUNS = st.lists(
    st.sampled_from(["sluice", "hopper", "keeper", "wheel house", "paint", "lintel", "weir gate"]),
    min_size=3,
    unique=True,
)


@pytest.mark.parametrize("model", ["template", "small"])
@given(NOUNS, st.sampled_from([[], [("Old Mill", "type", "watermill")]]))
def test_three_clauses_in_a_row_never_read_like_a_form(model, nouns, kind):
    text = kg2text.describe(
        [*kind, *(("Old Mill", noun, f"Name{n}") for n, noun in enumerate(nouns))], model=model
    ).text
    places = sorted(
        (text.index(f"Name{n}"), f"{noun} is Name{n}" in text.replace(" of Old Mill", ""))
        for n, noun in enumerate(nouns)
    )
    assert "111" not in "".join(str(int(is_form)) for _, is_form in places)


def test_an_unknown_noun_borrows_the_frame_of_its_nearest_relation(describe):
    assert describe(":Tarn :winterPopulation 1900 .").text == "Tarn has a winter population of 1900."
    assert describe(":Tarn :winterPopulation 1900 .", packs=False).text == "The winter population of Tarn is 1900."
    # `was produced by` would drop a word of the label.
    assert "location producer" in describe(":Low_Water :locationProducer :Ana .").text


@pytest.mark.parametrize("model", ["template", "small"])
def test_a_number_with_no_unit_is_said_with_its_measure(model):
    for measure in ("height", "weight", "area"):
        assert measure in kg2text.describe([("Oakby Mill", measure, 12)], model=model).text


def test_several_values_are_not_said_to_be_among_others(describe):
    graph = ':Inn a schema:Hotel ; schema:amenityFeature "sauna"'
    assert "sauna among its amenities" in describe(f"{graph} .").text
    assert "amenities are garden and sauna" in describe(f'{graph} , "garden" .').text


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("Mo-Fr 09:00-17:00", "Monday to Friday from 09:00 to 17:00"),
        (
            "Tu,Th 9:00-12:00,14:00-18:00; Sa",
            "Tuesday and Thursday from 9:00 to 12:00 and from 14:00 to 18:00, Saturday",
        ),
        ("Mo-Fr 09:00-17:00; Su off", "Mo-Fr 09:00-17:00; Su off"),
    ],
)
def test_opening_hours_are_put_in_words_or_kept_with_a_doubt(code, words, describe):
    result = describe(f':Inn a schema:Hotel ; schema:openingHours "{code}" .')
    assert f"opening hours are {words}." in result.text
    assert (f"raw code: {code}" in result.doubts) == (code == words)


def test_a_table_whose_only_row_is_denied_says_so(write):
    table = write("denied.csv", "subject,predicate,object,negated\nAna Vell,owns,Oakby Mill,true\n")
    assert kg2text.describe(table, model="template").text == "Ana Vell does not own Oakby Mill."


def test_a_point_that_may_part_thousands_is_kept_with_a_doubt(write):
    rows = "s;p;o;unit\nMill;height;4.000;metres\nMill;price;1.500;EUR\nMill;population;1.250;\n"
    result = kg2text.describe(write("german.csv", rows), model="template")
    assert result.text == "Mill has a population of 1.250, costs €1.500 and has a height of 4.000 metres."
    assert "an ambiguous number" in result.doubts and "4.000" in result.warnings[0]
    assert (
        "an ambiguous number"
        not in kg2text.describe(write("plain.csv", rows.replace(";", ",")), model="template").doubts
    )
