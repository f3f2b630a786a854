import json

import pytest
from support import PREFIXES

from kg2text.describing.reading.prose import fragment_in

FACTS = ":Skye a :Island ; :country :Scotland ; :population 9000"


@pytest.mark.parametrize(
    ("description", "text"),
    [
        (
            "Skye is an island of the Hebrides. It is wet.",
            "Skye is an island of the Hebrides. It is wet. It is in Scotland and has a population of 9,000.",
        ),
        (
            "largest island of the Inner Hebrides of Scotland",
            "Skye is the largest island of the Inner Hebrides of Scotland. It has a population of 9,000.",
        ),
        (
            "Its peninsulas reach far out.  The rain is warm.",
            "Skye is an island in Scotland with a population of 9,000.",
        ),
        (
            "The isle (known as Skye) is wet.",
            "Skye is an island in Scotland with a population of 9,000. The isle (known as Skye) is wet.",
        ),
        (
            "The rain is warm there.",
            "Skye is an island in Scotland with a population of 9,000. The rain is warm there.",
        ),
    ],
)
def test_a_description_is_quoted_where_it_fits_and_what_it_says_is_not_repeated(description, text, describe):
    result = describe(f'{FACTS} ; rdfs:comment "{description}" .')
    assert result.text == text
    assert all(
        each.text.removeprefix("Skye is the ").rstrip(".") in description
        for each in result.sentences
        if each.by == "source"
    )


@pytest.mark.parametrize(
    "description",
    ['"Skye ist eine Insel der Hebriden."', '"Skye is an island."@de', '"We are an island of the Hebrides."', '"Skye is at http://example.org/skye."',
     '"Many visitors think that the island of Skye is wet"', '"Skye is an island of the..."'],
)  # fmt: skip
def test_what_is_not_publishable_prose_is_counted(description, describe):
    result = describe(f"{FACTS} ; rdfs:comment {description} .")
    assert (result.text, result.omitted["prose"]) == ("Skye is an island in Scotland with a population of 9,000.", 1)


def test_a_definition_that_gives_part_of_the_name_is_said_of_the_whole_name(describe):
    result = describe(':Tarn_Grinder :owner :Ana ; rdfs:comment "Grinder is a program that sorts grain." .')
    assert result.text.startswith("Tarn Grinder is a program that sorts grain. ")


def test_prose_can_lead_or_be_left_out_and_is_never_cut_inside_a_sentence(describe):
    sentences = [f"The rain is {'very ' * 20}warm in month {number}." for number in range(9)]
    graph = f'{FACTS} ; rdfs:comment "{" ".join(sentences)}" .'
    quoted = [each.text for each in describe(graph, prose="lead").sentences[:3] if each.by == "source"]
    assert quoted == sentences[:2]
    assert "rain" not in describe(graph, prose="never").text


RIVALS = " ".join(f":{name} :owner :Ana ; :height 9 ; :width 4 ." for name in ("Oakby_Mill", "Tarn_Mill"))


@pytest.mark.parametrize(
    ("graph", "options", "doubts"),
    [
        (":Mill :owner :Ana ; :architect :Bo .", {}, ()),
        (":Mill :owner :Ana ; :supplies :Crumb .", {}, ("guessed wording: supplies",)),
        (":Mill :owner :Ana ; :sluice :Weir .", {}, ("guessed wording: sluice",)),
        (':Emma a :Book ; :language "qqq" .', {}, ("raw code: qqq",)),
        (":Mill :owner :Ana .", {"about": "Mill"}, ("few facts",)),
        (RIVALS, {"max_facts": 3}, ("uncertain topic",)),
        ("[] a :Watermill ; :owner :Ana .", {}, ("the topic has no name",)),
    ],
)
def test_doubts(graph, options, doubts, describe):
    assert describe(graph, **options).doubts == doubts


def test_strict_holds_back_doubtful_paragraphs_and_the_page_shows_doubts(cli, write, tmp_path):
    path = write("a.ttl", f"{PREFIXES} {RIVALS} :Fen_Mill :owner :Bo ; :height 9 ; :sluice :Weir .")
    run = cli("describe", path, "--all", "--model", "template", "--strict", "--json")
    assert [json.loads(line)["topic"] for line in run.out.splitlines()] == ["Oakby Mill", "Tarn Mill"]
    assert "held back 1 paragraph" in run.err
    cli("describe", path, "--all", "--model", "template", "--html", tmp_path / "a.html")
    assert (tmp_path / "a.html").read_text(encoding="utf-8").count("guessed wording: sluice") == 1


@pytest.mark.parametrize(
    ("kind", "description"),
    [
        ("NewsArticle", "A sudden flood in the low meadows."),
        ("Book", "A plan to bring a mill to Tarn is one step closer."),
    ],
)
def test_what_tells_of_a_works_subject_is_not_said_to_be_the_work(kind, description, describe):
    text = describe(f':a a schema:{kind} ; schema:name "Tarn Goes Under" ; schema:description "{description}" .').text
    assert "is a sudden" not in text and "is a plan" not in text and "Tarn Goes Under" in text


@pytest.mark.parametrize(
    ("comment", "is_quoted"),
    [
        ("Tidal devices associated with the estuary at Tarn", True),
        ("As built: 100ft 4in, 77ft x 30ft", False),
        ("For its plan see 中國 文物 地圖 and others", False),
        ("Hold the sail with both hands", False),
    ],
)
def test_a_description_that_fits_no_sentence_is_quoted_unless_it_is_a_scrap(comment, is_quoted):
    assert fragment_in(comment, "en", "Oakby Mill") == (comment if is_quoted else "")
