import json
import os
import re
import subprocess
import sys

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, ROOT, needs_data
from torch_geometric.data import Batch

import kg2text
from kg2text.describing.english.choosers import decoding
from kg2text.graphs import Example, KnowledgeGraph, Reference
from kg2text.graphs.vocabulary import END, START
from kg2text.models.decoding.generation import plan_groups, score_texts

MILL = ROOT / "examples" / "mill.ttl"


def triples(result):
    return sorted((fact.subject, fact.predicate, fact.object) for each in result.sentences for fact in each.facts)


@pytest.mark.parametrize("model", ["general", "small"])
def test_a_bundled_model_states_every_fact_that_the_templates_do(model):
    result = kg2text.describe(MILL, model=model)
    assert triples(result) == triples(kg2text.describe(MILL, model="template"))
    assert result.text.startswith("Oakby Mill is a watermill")
    assert ("model" in [sentence.by for sentence in result.sentences]) == (model == "small")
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


@pytest.mark.parametrize("model", ["general", "small"])
@given(st.lists(st.tuples(NAMES, PREDICATES, NAMES), min_size=1, max_size=12, unique=True))
def test_any_graph_has_each_fact_stated_once_and_each_name_written(model, rows):
    result = kg2text.describe(KnowledgeGraph.from_triples(rows), model=model)
    assert triples(result) == sorted(rows)
    assert not re.search(r"[.!]\.", result.text)
    assert all(name.lower() in result.text.lower() for subject, _, value in rows for name in (subject, value))


TRIPLES = [
    ("Ana Vell", "birth place", "Tarn"),
    ("Ana Vell", "club", "Fen United"),
    ("Fen United", "league", "Weir League"),
]


def test_the_decoders_best_proposal_is_the_one_written(monkeypatch):
    def prefer(words):
        def scores(model, graphs, texts, remembered):
            return [[float(words in "|".join(gaps)) for gaps, _ in own] for own in texts]

        monkeypatch.setattr(decoding, "score_texts", scores)
        return kg2text.describe([("Oakby Mill", "owner", "Ana")], model="small").sentences[0]

    assert prefer("owned by").text == "Oakby Mill is owned by Ana."
    assert (prefer("owner of").text, prefer("owner of").by) == ("The owner of Oakby Mill is Ana.", "model")


@pytest.mark.parametrize(
    ("groups", "sizes"), [([[0, 1, 2]], [3]), ([[1, 2], [0]], [2, 1]), ([[0], [1], [2]], [1, 1, 1])]
)
def test_the_anchors_groups_are_the_sentences(groups, sizes, monkeypatch):
    monkeypatch.setattr(decoding, "plan_groups", lambda model, graphs: [groups])
    assert [len(each.facts) for each in kg2text.describe(TRIPLES, model="small").sentences] == sizes


def test_the_bundled_anchor_groups_and_the_bundled_decoder_knows_english():
    chooser = decoding.DecodingChooser("small")
    (plan,) = plan_groups(chooser.model, [KnowledgeGraph.from_triples(TRIPLES)])
    assert len(plan) < 3
    graph = KnowledgeGraph.from_triples(TRIPLES[:1])
    texts = [(["", f" {words} ", "."], ["Ana Vell", "Tarn"]) for words in ("was born in", "died in", "born was in")]
    ((right, wrong, jumbled),) = score_texts(chooser.model, [graph], [texts], {})
    assert right > max(wrong, jumbled) + 3


def test_a_score_is_the_sum_of_the_steps_of_a_search(toy_folder):
    model, graph = kg2text.load(toy_folder), KnowledgeGraph.from_triples([("Bodeka Mill", "owner", "Ravilo")])
    texts = [
        (["", " belongs to ", "."], ["Bodeka Mill", "Ravilo"]),
        (["", " lies ", " in it."], ["Ravilo", "Bodeka Mill"]),
    ]
    other = KnowledgeGraph.from_triples([("A", "product", "B"), ("A", "location", "C")])
    scores = score_texts(model, [graph, other], [texts, texts], {})[0]
    for (gaps, names), score in zip(texts, scores, strict=True):
        actions = [*model.vocabulary.encode("".join(map("".join, zip(gaps, [*names, ""], strict=True))), graph), END]
        state, total = model.network.start(Batch.from_data_list([kg2text.to_data(graph, model.vocabulary)])), 0.0
        for last, action in zip([START, *actions], actions, strict=False):
            log_probs, state = model.network.step(torch.tensor([last]), state)
            total += log_probs[0, action].item()
        assert score == pytest.approx(total, abs=1e-3)


MADE_UP = [
    (
        "Ana Vell|birth place|Tarn; Ana Vell|birth date|3 May 1950; Ana Vell|club|Fen United",
        "Ana Vell was born in Tarn on 3 May 1950 and plays for Fen United.",
    ),
    (
        "Oakby Airport|city served|Oakby; Oakby Airport|runway length|2100",
        "Oakby Airport serves the city of Oakby and has a runway length of 2100.",
    ),
    ("Weir Hall|location|Tarn; Tarn|is part of|Moorland", "Weir Hall is located in Tarn, which is part of Moorland."),
    (
        "4410 Vell|discoverer|Bo Lind; Bo Lind|death place|Oakby",
        "4410 Vell was discovered by Bo Lind, who died in Oakby.",
    ),
    ("Cy Moor|successor|Ida Fenn", "Cy Moor was succeeded by Ida Fenn."),
    ("Tarn|capital|Oakby", "The capital of Tarn is Oakby."),
    (
        "Weir Six|assembly|Oakby; Weir Six|manufacturer|Fen Motors",
        "Weir Six is manufactured by Fen Motors and assembled in Oakby.",
    ),
    ("Low Water|author|Bo Lind; Low Water|number of pages|212", "Low Water was written by Bo Lind and has 212 pages."),
]


def test_bleu_on_made_up_graphs_is_above_a_floor_and_above_the_templates():
    graphs = [KnowledgeGraph.from_triples(row.split("|") for row in rows.split("; ")) for rows, _ in MADE_UP]
    examples = [Example("", graph, (Reference(text),)) for graph, (_, text) in zip(graphs, MADE_UP, strict=True)]
    bleu = {
        model: kg2text.evaluate(
            [kg2text.describe(graph, model=model).text for graph in graphs], examples, "webnlg2020"
        )["bleu"]
        for model in ("template", "small")
    }
    assert bleu["small"] > max(70, bleu["template"] + 5)


def test_a_models_sentence_about_the_dead_is_in_the_past(describe):
    result = describe(":Robin_Vell dbo:deathPlace :Tarn ; :supplies :Crumb ; :favouriteGrain :Rye .", model="small")
    assert not re.search(r"\b(?:is|has|supplies)\b", result.text)


def test_any_trained_model_can_choose_and_its_texts_patterns_serve_an_iri_too(toy_folder, describe):
    result = kg2text.describe([("Bodeka Mill", "product", "Ravilo")], model=toy_folder)
    assert (
        result.text
        == describe(":Bodeka_Mill :product :Ravilo .", model=toy_folder).text
        == "Bodeka Mill turns out Ravilo."
    )


def test_users_teach_their_own_style_and_a_folder_of_format_1_keeps_it(cli, tmp_path):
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
    assert text == "Otter Tip is picked by hand in Elm Bank and tastes of quince. Steep Otter Tip for 7 minutes."

    config = tmp_path / "model" / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"format_version": 1}))
    old_wordings = {
        "words": {
            "flavour": ["flavour", "taste"],
            "garden": ["garden", "hand", "picked"],
            "steeping time": ["steep", "steeping", "time"],
        },
        "cues": {"flavour": ["1=taste of"], "garden": ["1=hand in", "1=picked in"], "steeping time": ["1<steep "]},
        "taught": ["flavour", "garden", "steeping time"],
    }
    config.with_name("wordings.json").write_text(json.dumps(old_wordings))
    assert kg2text.describe(new, model=tmp_path / "model").text == text


@needs_data
@pytest.mark.parametrize("model", ["template", "small"])
@pytest.mark.parametrize(
    ("name", "says"),
    [
        (
            "dbpedia_King_of_the_Mountain_film.nt",
            ["King of the Mountain is a film", "Noel Nosseck", "1981", "90 minutes"],
        ),
        ("wikidata_Q42.ttl", ["Douglas Adams was a", "writer", "11 March 1952", "11 May 2001", "Hitchhiker's Guide"]),
        ("dbpedia_Berlin.rdf", ["Berlin is a city", "Germany", "3,610,156"]),
        ("dbpedia_Ichi_the_Killer.ttl", ["Ichi the Killer", "Takashi Miike"]),
        ("schemaorg_recipe.jsonld", ["bananas", "1 hour"]),
    ],
)
def test_real_files(name, says, model):
    text = kg2text.describe(DATA / "rdf-real" / name, model=model).text
    assert [words for words in says if words not in text] == []
    assert not re.search(r"http|_|<|\b[QP]\d+\b", text)


def test_a_bundled_models_patterns_serve_bare_predicates_and_never_an_iri(describe):
    assert kg2text.describe([("Cy Moor", "battle", "Tarn Field")], model="small").text in {
        f"Cy Moor {verb} in Tarn Field." for verb in ("fought", "took part", "was involved")
    }
    assert (
        kg2text.describe([("Oakby Airport", "city served", "Oakby")], model="small").text
        == "Oakby Airport serves the city of Oakby."
    )
    assert "city served" in describe(":Oakby_Airport :cityServed :Oakby .", model="small", packs=False).text


def test_a_word_with_several_senses_keeps_the_one_for_its_subject():
    assert (
        "located"
        not in kg2text.describe([("Emma", "type", "novel"), ("Emma", "country", "Tarnland")], model="small").text
    )
