"""Each form and filter of an outline."""

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PREFIXES

import kg2text
from kg2text import InputError
from kg2text.describing.lexicon.loading import parse_lexicon
from kg2text.describing.outlines.drafting.answers import toml_string
from kg2text.describing.running.collection import Collection
from kg2text.describing.selection.request import Request
from kg2text.graphs.readers.document import ReadOptions

MILL = """
:Mill a :Watermill ; :country :United_Kingdom ; :town :Oakby ; :built "1851-06-14"^^xsd:date ; :rebuilt "1902"^^xsd:gYear ;
    :height 12.345 ; :output 2140000 ; :stones 1 ; :wheels 3 ; :listed true ; :open false ; :tours 0 ; :status "SHUT_DOWN" ;
    :grain "Emmer Wheat; Rye" ; :keeper :Ana, :Bo ; :price "1,200" ; :origin -120 ; :password "plumtree77" ; :firm "Vell Inc." ;
    :owner :Cy {| :start "1990" ; :end "1995" ; :deed "lease" |}, :Di {| :start "1995" |}, :Ed {| :negated true |} ;
    :arsonist :Flo {| :status "alleged" |} .
:Watermill rdfs:subClassOf :Building . :Ana :age 40 . :Bo :age 30 . :Crumb :supplier :Mill .
"""
TERMS = '[outlines.terms]\nstate = { shut_down = "idle" }\nshort = { "inc." = "and Sons", "ell" = "no" }\n'


@pytest.mark.parametrize(
    ("sentence", "text"),
    [
        ("{.} is {a | a}[ in {town}][ on {river}].", "Mill is a watermill in Oakby."),
        ("it is in {country}", "It is in the United Kingdom."),
        ("It is a {country} mill, a {status | as state} one.", "It is a United Kingdom mill, an idle one."),
        ("Built in {built}, and rebuilt on {rebuilt}.", "Built on 14 June 1851, and rebuilt in 1902."),
        ("From {origin | year} to {built | year}.", "From 120 BC to 1851."),
        ("On {river}. || In {town}. || Nowhere.", "In Oakby."),
        ("It lies[ on {river} || in {town}] , somewhere.", "It lies in Oakby, somewhere."),
        ("It has {and: {stones | of stone}; {sails | of sail}; {wheels | of wheel}}.", "It has 1 stone and 3 wheels."),
        ("{height | round 1}, {output | big}, {price | number}, {wheels | ordinal}.", "12.3, 2.1 million, 1,200, 3rd."),
        ('It grinds {grain | split ";" | common}.', "It grinds emmer wheat and rye."),
        ("It is {status | words}, or {status | words | title}.", "It is shut down, or Shut Down."),
        ("{keeper} {keeper | agree keeps/keep} it: {keeper | count}.", "Ana and Bo keep it: 2."),
        ("{keeper | by age | first 1}; {keeper | some 1}; {keeper | or}.", "Bo; Ana and others; Ana or Bo."),
        ("{keeper | by -age: {.} ({age})}.", "Ana (40) and Bo (30)."),
        ("{keeper/age}, for {^supplier}.", "40 and 30, for Crumb."),
        ("Owned by {owner}.", "Owned by Di."),
        ("{@owner: {.} from {start}[ to {end}][ by {deed}]}.", "Cy from 1990 to 1995 by lease and Di from 1995."),
        ("It is run by {firm}.", "It is run by Vell Inc."),
        ("{origin | unsigned} back, {wheels | unsigned} on.", "120 back, 3 on."),
        (
            '{grain | split ";" | first 1 | raw}; {firm | drop "Inc." | raw}; {built | raw}.',
            "Emmer Wheat; Vell; 1851-06-14.",
        ),
        ("It is {status | replace state}, by {firm | replace short}", "It is idle, by Vell and Sons."),
        (r"\[{town}\] \{ \| {and: a\; b; c}", "[Oakby] { | a; b and c."),
        ("{arsonist}. || {password}. || {password | raw}. || {password | count}. || None.", "None."),
    ],
)
def test_a_sentence(fill, sentence, text):
    assert fill(MILL, sentence, more=TERMS).text == text


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("listed", True), ("open", False), ("!open", True), ("tours", False), ("river", False), ("!river", True),
        ('town = "Tarn"|"oakby"', True), ('!town = "Oakby"', False), ('town != "Tarn"', True), ("wheels = 3.0", True),
        ("wheels > 3", False), ("wheels >= 3", True), ("keeper/age < 35", True), ("built < 1852", True), ("price > 999", True),
        ("wheels > {stones}", True), ("town = {country}", False), ('a = "Building"', True), ("keeper | count > 1", True),
        ("built | year = 1851", True), ('grain ~ "wheat"', True), ('grain | split ";" | count = 2', True), ("river | count = 0", True),
        ("password", False), ("!password", False), ('password = "plumtree77"', False), ("arsonist", False), ("!arsonist", False),
    ],
)  # fmt: skip
def test_a_test(fill, test, holds):
    assert fill(MILL, f"{{?{test}}}Yes. || No.").text == ("Yes." if holds else "No.")


def test_a_long_list_is_said_to_be_a_part_unless_a_filter_cuts_it(fill):
    graph = ":Mill :part " + ", ".join(f":Part_{letter}" for letter in "ABCDEFGHIJKL") + " ."
    assert fill(graph, "{part}").text.endswith("Part F and others.")
    assert fill(graph, "{part | first 12}").text.endswith("Part K and Part L.")


def test_a_crowd_is_counted_whole(fill):
    graph = ":Mill :town :Oakby . " + "".join(f":sack{number} :from :Mill . " for number in range(1500))
    assert fill(graph, "{^from | count | of sack}").text == "1,500 sacks."


def test_a_guessed_unit_hides_its_number_however_the_path_is_spelled(fill):
    sentences = (
        "{.} stands.",
        "It is {height | round 0} tall.",
        "{<http://example.org/height> | raw}",
        "{keeper: {age}}",
    )
    assert (
        fill(MILL, *sentences, more='guessed_units = { height = "metre", "keeper/age" = "year" }').text
        == "Mill stands."
    )
    assert "12 metres tall" in fill(MILL, *sentences, more='units = { height = "metre" }').text
    assert fill(MILL, "{output | big}", more='units = { output = "USD" }').text == "US$2.1 million."


def test_sentences_keep_their_facts_and_the_rest_is_counted(fill):
    result = fill(
        ':Mill :town :Oakby ; :listed true ; :wheels 3 ; :password "plumtree77" .', "{?listed}{.} in {town} is listed."
    )
    (sentence,) = result.sentences
    assert (sentence.by, [(each.predicate, each.object) for each in sentence.facts]) == (
        "outline",
        [("listed", "true"), ("town", "Oakby")],
    )
    assert result.omitted == {"over the limit": 0, "not in the outline": 1, "secret": 1}
    assert '<a href="http://example.org/Oakby">Oakby</a>' in result.to_html()


def test_the_grammar_takes_a_thing_whose_first_sentence_is_empty(fill):
    result = fill(":Mill :ownedBy :Ana .", "{.} is in {town}.", "It stands.")
    assert (result.text, "first sentence" in result.doubts[0]) == ("Mill is owned by Ana.", True)


def test_the_narrowest_class_wins(write):
    graph = write(
        "graph.ttl",
        PREFIXES
        + ":Mill a :Watermill, :Building . :Barn a :Building . :Ana :age 4 . :Watermill rdfs:subClassOf :Building .",
    )
    outlines = (
        'sentences = ["Any {.}"]',
        'class = "Watermill"\nsentences = ["Wet {.}"]',
        'class = "Building"\nsentences = ["Dry {.}"]',
    )
    lexicon = write("lexicon.toml", "".join(f"[[outlines]]\n{each}\n" for each in outlines))
    assert [each.text for each in kg2text.describe_all(graph, lexicon=lexicon)][:3] == [
        "Wet Mill.",
        "Dry Barn.",
        "Any Ana.",
    ]


def test_headings_that_differ_in_little(write, lexicon):
    table = write("mills.csv", "name,weight [kg],weight [lb],town\nMill,10,22,Oakby\n")
    assert kg2text.describe(table, lexicon=lexicon('{"weight [kg]"}, {"weight [lb]"}')).text == "10, 22."


@pytest.mark.parametrize(
    ("language", "sentence", "text"),
    [
        ("fr", "{.} date du {built}, {town | after de/d'} ; {keeper}, {wheels | of roue/roues}, {height}, {output | big}.",
         "Le Moulin date du 14 juin 1851, d'Oakby ; Ana et Bo, 3 roues, 12,345\u00a0mètres, 2,1 millions."),
        ("de", "{keeper | or}: {built}, {height | round 0}[, {motto}]", "Ana oder Bo: 14. Juni 1851, 12 Meter."),
        ("zh", "{keeper}建于{built | year}", "Ana和Bo建于1851年。"),
        ("ru", "{wheels | of колесо/колеса/колёс}", "3 колеса."),
    ],
)  # fmt: skip
def test_other_languages(fill, language, sentence, text):
    graph = MILL + ':Mill rdfs:label "Mill"@en, "Le Moulin"@fr ; :motto "Grind on"@en .'
    assert fill(graph, sentence, more=f'language = "{language}"\nunits = {{ height = "metre" }}').text == text


def test_the_grammar_is_no_fallback_in_another_language(fill):
    with pytest.raises(InputError, match="only English"):
        fill(MILL, "{river}", more='language = "fr"')


@pytest.mark.parametrize(
    ("sentence", "column", "cause"),
    [
        ("It is {town", 7, "not closed"), ("It [is {town}", 4, "not closed"), ("It is town}", 11, "closes nothing"),
        ("In {built|year}", 10, "needs a space"), ("In {built | yaer}", 13, "did you mean 'year'"),
        ("{town | as towns}", 9, "lacks"), ("{town | first}", 9, "needs its number"), ("{@owner}", 1, "needs a path and a text"),
        ('"é" \\" {}', 9, "a path should come"),
    ],
)  # fmt: skip
def test_a_mistake_has_its_line_and_column(sentence, column, cause):
    for quotes in ("'", "'" * 3):
        with pytest.raises(InputError, match=rf"line 4, column {column + len(quotes)}: .*{cause}"):
            parse_lexicon(f"[[outlines]]\nsentences = [  # 'Fine.'\n'Fine.',\n{quotes}{sentence}{quotes}]", "")


def test_a_column_counts_the_escapes_before_it():
    with pytest.raises(InputError, match="line 2, column 23"):
        parse_lexicon('[[outlines]]\nsentences = "\\"\\u00e9 }"', "")


def test_a_costly_outline_is_stopped(fill):
    graph = "".join(f":Mill :knows :n{one} . :n{one} :knows :n{other} . " for one in range(12) for other in range(12))
    with pytest.raises(InputError, match="reads over"):
        fill(graph, "{knows: " * 9 + "{.}" + "}" * 9)


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    path = tmp_path_factory.mktemp("mill") / "mill.ttl"
    path.write_text(PREFIXES + MILL)
    return Collection.of(path, Request(), ReadOptions())


PATHS = st.sampled_from([".", "a", "town", "keeper", "keeper/age", "^supplier", "built", "height", "password", "owner", "listed", "grain", "river"])  # fmt: skip
FILTERS = st.sampled_from([
    "first 1", "some 1", "by age", "by -.", "split ;", "number", "count", "or", "year", "round 1", "round -2", "big", "raw", "ordinal",
    "sentences 1", "prose", "common", "title", "words", "drop a", "a", "bare", "plural", "of mill", "agree is/are", "after de/d'",
])  # fmt: skip
SLOTS = st.builds(lambda path, filters: " | ".join([path, *filters]), PATHS, st.lists(FILTERS, max_size=3))
WELL_FORMED = st.recursive(
    st.sampled_from(["a ", "in ", ", ", "mill", "."]) | SLOTS.map("{{{}}}".format) | PATHS.map("{{?{} > 2}}".format),
    lambda inner: st.one_of(
        st.builds(form.format, inner, inner, SLOTS)
        for form in ("{}{}", "[{} || {}]", "{{and: {}; {}}}", "{{{2}: {0}}}", "{{@owner: {}}}")
    ),
)


@settings(max_examples=300)
@given(WELL_FORMED, st.sampled_from(["en", "fr", "zh"]))
def test_any_outline_is_filled_without_a_secret_or_a_gap(mill, sentence, language):
    lexicon = parse_lexicon(
        f'[[outlines]]\nlanguage = "{language}"\nsentences = [{toml_string(sentence).as_string()}]', ""
    )
    for text, items in mill.outliner(lexicon).fill("http://example.org/Mill").sentences:
        assert not any(each in text for each in ("plumtree", "Flo", "Ed", "  ", " ,"))
        assert text == text.strip()
        assert all(
            text[start:end].lower() == item.text.lower() for start, end, item in items if end > start and item.is_bare
        )


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*'{}[]|;?!@^/."\\ =><:', "||", " | ", ": ", "and:", "town", "{.}", "first 1"]) | st.text(max_size=2), max_size=14))  # fmt: skip
def test_any_text_is_parsed_or_refused_with_its_place(parts):
    try:
        (outline,) = parse_lexicon(
            f"[[outlines]]\nsentences = [{toml_string(''.join(parts)).as_string()}]", ""
        ).outlines
    except InputError as error:
        assert "line 2, column" in str(error)
    else:
        assert outline.sentences[0].text == "".join(parts)


@given(st.text(st.characters(categories=["L", "P", "S"]), min_size=2, max_size=12))
def test_a_value_is_text_and_never_notation(tmp_path_factory, text):
    path, example = tmp_path_factory.mktemp("lexicon") / "lexicon.toml", rdflib.Namespace("http://example.org/")
    path.write_text('[[outlines]]\nsentences = ["It says {motto | raw} here"]')
    graph = rdflib.Graph().add((example.Mill, example.motto, rdflib.Literal(f"x{text}")))
    assert kg2text.describe(graph, lexicon=path).text == f"It says x{text} here."


@pytest.mark.parametrize(
    ("note", "gloss"),
    [
        ("Mill is a tide mill on the Wend. It is old.", "a tide mill on the Wend"),
        ("Open-air museum of milling", "an open-air museum of milling"),
        ("Establish a list of millers", "unknown"),
        ("Visitors like it very much.", "unknown"),
    ],
)
def test_a_gloss_is_a_descriptions_noun_phrase(fill, note, gloss):
    assert (
        fill(f':Mill :town :Oakby ; :note "{note}" .', "It is {note | gloss}. || It is unknown.").text
        == f"It is {gloss}."
    )


def test_unsaid_drops_what_the_name_or_an_earlier_sentence_has(fill):
    graph = ':Mill :kind "mill" ; :town :Oakby ; :note "Mill is a tide mill on the Wend. It grinds rye for bakers." .'
    sentences = "It is {note | gloss}.", "It is {kind | unsaid | a}.", "{note | unsaid}", "It is in {town | unsaid}."
    assert fill(graph, *sentences).text == "It is a tide mill on the Wend. It grinds rye for bakers. It is in Oakby."


def test_a_loop_is_cut_only_after_its_tests(fill):
    graph = "".join(f":Mill :part :Part_{letter} . " for letter in "ABCDEFGHIJKLMN") + ":Part_N :worn true ."
    assert fill(graph, "{part: {?worn}{.}} is worn.").text == "Part N is worn."
