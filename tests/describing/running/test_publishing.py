import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PREFIXES

import kg2text
from kg2text.describing.output.edits import Edit, State, edits_text, fingerprint

TABLE = "name,owner,town,updated\nOakby Mill,Ana Vell,Tarn,2020\nWeir Mill,Tom Asker,Oskar,2020\n"
OUTLINE = "[[outlines]]\nsentences = ['{.} is in {town}.', 'It belongs to {owner}.']\n"


@pytest.fixture
def told(write):
    def tell(table=TABLE, outline=OUTLINE, **options):
        return list(kg2text.describe_all(write("mills.csv", table), lexicon=write("own.toml", outline), **options))

    return tell


@pytest.fixture
def edits(told, write):
    first, second = told()
    own = [
        Edit(first.id, first.topic, State.REWRITTEN, "Ana's mill. It is in Tarn.", fingerprint(first)),
        Edit(second.id, second.topic, State.APPROVED, second.text, fingerprint(second)),
    ]
    return write("edits.jsonl", edits_text({each.id: each for each in own}))


def test_an_edit_holds_while_its_facts_do(told, edits):
    rewritten, approved = told(TABLE.replace("2020", "2021"), edits=edits)
    assert (rewritten.text, rewritten.sentences[0].by, approved.doubts) == ("Ana's mill. It is in Tarn.", "editor", ())
    before = edits.read_text()
    rewritten, approved = told(TABLE.replace("Vell", "Marsh").replace("Oskar", "Wend"), edits=edits)
    assert rewritten.text == "Oakby Mill is in Tarn. It belongs to Ana Marsh."
    assert rewritten.doubts == ("its facts have changed since it was rewritten",)
    assert approved.doubts == ("it has changed since it was approved",)
    assert edits.read_text() == before


def test_new_wording_ends_an_approval_but_not_a_rewrite(told, edits):
    rewritten, approved = told(outline=OUTLINE.replace("is in", "stands in"), edits=edits)
    assert (rewritten.text.startswith("Ana's"), len(approved.doubts)) == (True, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,text\n", "no file of edits"),
        ('{"kg2text": "edits", "format_version": 2}\n', "upgrade"),
        ('{"kg2text": "edits", "format_version": 1}\n\n<<<<<<< HEAD\n', "line 3"),
    ],
)
def test_a_broken_file_of_edits_is_refused(told, write, text, cause):
    with pytest.raises(kg2text.InputError, match=cause):
        told(edits=write("edits.jsonl", text))


@pytest.mark.parametrize(
    ("most", "text"), [(46, "Oakby Mill is in Tarn. It belongs to Ana Vell."), (45, "Oakby Mill is in Tarn."), (21, "")]
)
def test_a_snippet_is_whole_sentences(told, most, text):
    result = told(max_chars=most)[0]
    assert (result.text, bool(result.doubts)) == (text, not text)


def test_a_rewrite_is_cut_at_a_sentence_too(told, edits):
    assert told(edits=edits, max_chars=23)[0].text == "Ana's mill."


def test_only_what_changed_is_printed_and_what_has_gone(cli, write):
    options = "--all", "--lexicon", write("own.toml", OUTLINE)
    old = write(
        "old.jsonl", cli("describe", write("mills.csv", TABLE + "Fen Mill,Ida,Wend,2020\n"), *options, "--json").out
    )
    new = write("mills.csv", TABLE.replace("Oskar", "Tarn").replace("2020", "2021") + "Elm Mill,Bo,Wend,2021\n")
    records = [json.loads(line) for line in cli("describe", new, *options, "--changed-since", old).out.splitlines()]
    assert [each["id"] for each in records] == ["Weir Mill", "Elm Mill", "Fen Mill"]
    assert records[-1] == {"id": "Fen Mill", "gone": True}
    assert "gone" not in cli("describe", new, new.with_name("lost.csv"), *options, "--changed-since", old).out
    assert "--shard" in cli("describe", new, *options, "--changed-since", old, "--shard", "1/2").err
    assert "line 1" in cli("describe", new, *options, "--changed-since", new).err


@given(st.text(st.sampled_from("=+-@ ,;\"'aé"), min_size=1))
def test_no_cell_is_a_formula_and_each_reads_back(text):
    result = kg2text.Description("", text, text, (kg2text.Sentence(text, "outline", ()),), {}, ())
    header, row = csv.reader(io.StringIO(kg2text.to_csv([result])))
    assert header == ["id", "topic", "text", "doubts"]
    assert row[0] == ("'" + text if text.lstrip()[:1] in tuple("=+-@") else text)


@pytest.mark.parametrize(
    ("links", "html"),
    [
        (
            '"ex:" = "/things/{id}"',
            '<a href="/things/Oakby_Mill">Oakby Mill</a> is owned by <a href="/things/Ana%20V">',
        ),
        (
            '"ex:" = "https://mills.example/{slug}"\n"ex:Ana" = ""',
            '<a href="https://mills.example/oakby-mill">Oakby Mill</a> is owned by Ana V.',
        ),
    ],
)
def test_a_lexicon_gives_the_sites_own_links(write, links, html):
    lexicon = write("own.toml", f'format_version = 3\n[prefixes]\nex = "http://example.org/"\n[links]\n{links}')
    graph = write("a.ttl", PREFIXES + ":Oakby_Mill :owner <http://example.org/Ana%20V> .")
    assert html in kg2text.describe(graph, lexicon=lexicon).to_html()


def test_a_tables_rows_are_linked_by_their_ids(told):
    html = told(outline=OUTLINE + '[links]\n"*" = "/mills/{id}"')[0].to_html()
    assert html == '<p><a href="/mills/Oakby%20Mill">Oakby Mill</a> is in Tarn. It belongs to Ana Vell.</p>'


def test_a_link_cannot_run_code(told):
    with pytest.raises(kg2text.InputError, match=r"line 4.*http"):
        told(outline=OUTLINE + '[links]\n"*" = "javascript:go({id})"')
