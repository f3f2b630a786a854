import os
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kg2text.describing.cohesion import Draft, joined
from kg2text.graphs.facts.fact import Fact, Value
from support import DATA, ROOT, needs_data

import kg2text
from kg2text.describing import writer
from kg2text.generation import Generation
from kg2text.graphs import KnowledgeGraph

MILL = ROOT / "examples" / "mill.ttl"


def triples(result):
    return sorted((fact.subject, fact.predicate, fact.object) for each in result.sentences for fact in each.facts)


def test_the_bundled_model_states_every_fact_that_the_templates_do():
    result = kg2text.describe(MILL)
    assert triples(result) == triples(kg2text.describe(MILL, model="template"))
    assert result.text.startswith("Oakby Mill is a watermill")
    assert "model" in [sentence.by for sentence in result.sentences]
    assert all(value in result.text for _, _, value in triples(result) if value != "false")
    assert not re.search(r"\b(?:he|she|his|her)\b|http|_|<unk>", result.text, re.IGNORECASE)


def test_the_paragraph_is_the_same_in_every_process_and_follows_the_facts(write):
    changed = write("mill.ttl", MILL.read_text().replace("Ana_Vell", "Łucja_Þórsdóttir"))
    command, environment = (
        [sys.executable, "-m", "kg2text", "describe", MILL, changed],
        os.environ | {"PYTHONHASHSEED": "7"},
    )
    first, second = (
        subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode().splitlines()
    )
    assert first == kg2text.describe(MILL).text
    assert "Łucja Þórsdóttir" in second
    assert "Ana Vell" not in second


NAMES = st.sampled_from(
    ["Oakby Mill", "Tarn", "Århus", "橡树村", "Acme Inc.", "Grind!", "1851", "3 May 1900", "a <b> & c", "The Weir"]
)
PREDICATES = st.sampled_from(["location", "owned by", "birth place", "grinding stone", "supplies", "leader"])


@given(st.lists(st.tuples(NAMES, PREDICATES, NAMES), min_size=1, max_size=12, unique=True))
def test_any_graph_has_each_fact_stated_once_and_each_name_written(rows):
    result = kg2text.describe(KnowledgeGraph.from_triples(rows))
    assert triples(result) == sorted(rows)
    assert not re.search(r"[.!]\.", result.text)
    assert all(name.lower() in result.text.lower() for subject, _, value in rows for name in (subject, value))


def test_a_failing_candidate_gives_way_to_the_next_then_a_smaller_group_then_the_template(monkeypatch):
    candidates = {
        ("owner", "motto"): ["The owner of Oakby Mill is Ana."],
        ("owner",): ["Oakby Mill is the owner of Ana.", "Ana is the owner of Oakby Mill."],
        ("motto",): ["The motto of Oakby Mill is not Grind."],
    }
    monkeypatch.setattr(writer, "plan_groups", lambda model, graphs: [[[0, 1]]])
    monkeypatch.setattr(
        writer,
        "write_candidates",
        lambda model, graphs, **_: [Generation(candidates[tuple(t.predicate for t in g.triples)]) for g in graphs],
    )
    result = kg2text.describe(
        KnowledgeGraph.from_triples([("Oakby Mill", "owner", "Ana"), ("Oakby Mill", "motto", "Grind")])
    )
    assert [(each.text, each.by) for each in result.sentences] == [
        ("Ana is the owner of Oakby Mill.", "model"),
        ("The motto of Oakby Mill is Grind.", "template"),
    ]


def test_a_models_sentence_about_the_dead_is_in_the_past(describe):
    result = describe(":Robin_Vell dbo:deathPlace :Tarn ; :supplies :Crumb ; :favouriteGrain :Rye .", model="small")
    assert {sentence.by for sentence in result.sentences} == {"model"}
    assert not re.search(r"\b(?:is|has|supplies)\b", result.text)


def test_a_model_of_whole_texts_is_checked_too(toy_folder):
    result = kg2text.describe([("Bodeka Mill", "product", "Ravilo")], model=toy_folder)
    assert result.text == "The product of Bodeka Mill is Ravilo."  # No text of WebNLG's says `turns out`.


def test_users_teach_their_own_style(cli, tmp_path):
    teas = ROOT / "examples" / "teas"
    for name in ("texts", "dev-texts"):
        assert cli("pair", teas / "teas.csv", teas / f"{name}.csv", "--out", tmp_path / f"{name}.jsonl").status == 0
    data = "--train", tmp_path / "texts.jsonl", "--dev", tmp_path / "dev-texts.jsonl", "--out", tmp_path / "model"
    assert cli("train", "small", *data, "--set", "init=small").status == 0
    new = [
        ("Otter Tip", "garden", "Elm Bank"),
        ("Otter Tip", "flavour", "quince"),
        ("Otter Tip", "steeping time", "7 minutes"),
    ]
    text = kg2text.describe(new, model=tmp_path / "model").text
    assert all(words in text for words in ("is picked by hand in Elm Bank", "tastes of quince", "for 7 minutes"))
    assert "spoken" not in kg2text.describe([("Emma", "language", "Tarnish")], model=tmp_path / "model").text


@needs_data
@pytest.mark.parametrize("model", ["template", "small"])
@pytest.mark.parametrize(
    ("name", "says"),
    [
        (
            "dbpedia_King_of_the_Mountain_film.nt",
            ["King of the Mountain is a film", "Noel Nosseck", "1981", "90 minutes"],
        ),
        ("wikidata_Q42.ttl", ["Douglas Adams was a", "novelist", "11 March 1952", "11 May 2001", "Hitchhiker's Guide"]),
        ("dbpedia_Berlin.rdf", ["Berlin is a city", "Germany", "3,610,156"]),
        ("dbpedia_Ichi_the_Killer.ttl", ["Ichi the Killer", "Takashi Miike"]),
        ("schemaorg_recipe.jsonld", ["1 egg", "1 hour"]),
    ],
)
def test_real_files(name, says, model):
    text = kg2text.describe(DATA / "rdf-real" / name, model=model).text
    assert [words for words in says if words not in text] == []
    assert not re.search(r"http|_|<|\b[QP]\d+\b", text)


@pytest.mark.parametrize(("predicate", "never"), [("hasPart", " is in "), ("language", "spoken"), ("mission", "crew")])
def test_a_users_predicate_does_not_take_the_sense_that_it_has_in_webnlg(predicate, never):
    text = kg2text.describe([("Emma", predicate, "Tarnish")]).text
    assert never not in text
    assert predicate.removeprefix("has").lower() in text


@pytest.mark.parametrize(
    ("first", "second", "text"),
    [
        ("It supplies Crumb.", "It is owned by Ana.", "It supplies Crumb and is owned by Ana."),
        ("It has a mass of 3.", "It has a size of 4.", "It has a mass of 3 and a size of 4."),
        ("Its motto is Grind.", "It is owned by Ana.", "Its motto is Grind, and it is owned by Ana."),
        ("It supplies Crumb.", "Its owner is Ana.", "It supplies Crumb, and its owner is Ana."),
        ("It supplies Crumb.", "Ana is old.", "It supplies Crumb.|Ana is old."),
    ],
)
def test_two_short_sentences_are_joined_without_changing_their_subject(first, second, text):
    fact = Fact(Value("Mill"), "p", (Value("x"),), iri="http://example.org/p")
    assert "|".join(each.text for each in joined(Draft([fact], each, "model") for each in (first, second))) == text


def test_for_a_new_predicate_the_shortest_candidate_that_passes_is_used(monkeypatch):
    candidates = ("The illustrator of Grind is Ana.", "Grind by Ana.", "Grind was illustrated by Ana.")
    monkeypatch.setattr(writer, "write_candidates", lambda model, graphs, **_: [Generation(candidates)])
    assert kg2text.describe([("Grind", "illustrator", "Ana")]).text == "Grind was illustrated by Ana."


def test_a_candidate_that_only_drops_words_from_a_likelier_one_is_not_preferred(monkeypatch):
    candidates = ("Grind was illustrated by Ana.", "Grind illustrated by Ana.")
    monkeypatch.setattr(writer, "write_candidates", lambda model, graphs, **_: [Generation(candidates)])
    assert kg2text.describe(KnowledgeGraph.from_triples([("Grind", "illustrator", "Ana")])).text == candidates[0]
