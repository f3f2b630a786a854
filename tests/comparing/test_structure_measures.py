"""The probes, contrastive accuracy, and the shuffle without which both would leak."""

from collections import Counter

import networkx as nx
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import tiny_config, toy_examples, untrained_with_corpus

import kg2text
from kg2text.comparing import probes as probes_module
from kg2text.comparing.contrasts import contrast, rivals
from kg2text.comparing.probes import HOPS, probes
from kg2text.graphs import KnowledgeGraph


def test_a_probes_answer_is_the_colour_that_start_leads_to_in_that_many_hops():
    for example in probes("test"):
        leads = nx.DiGraph((s, o) for s, p, o in example.graph.named_triples() if p == "leads to")
        hops = nx.single_source_shortest_path_length(leads, "Start")
        (answer,) = {"Red", "Blue"} & set(hops)
        assert answer == example.references[0].text and hops[answer] == HOPS.get(example.category, hops[answer])


def test_neither_names_nor_their_order_give_the_answer_away():
    test = probes("test")
    assert set(Counter((each.category, each.references[0].text) for each in test).values()) == {100}
    names = [[entity.name for entity in each.graph.entities if entity.name in ("Red", "Blue")] for each in test]
    comes_first = sum(own[0] == each.references[0].text for own, each in zip(names, test, strict=True))
    assert all(len(own) == 2 for own in names) and 0.46 < comes_first / len(test) < 0.54


def test_the_larger_probes_are_larger_than_any_in_training():
    larger = [len(each.graph.triples) for each in probes("test") if each.category == "larger"]
    assert min(larger) > max(len(each.graph.triples) for each in probes("train"))


def test_only_an_encoder_solves_the_probes(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(probes_module, "_OF_EACH_KIND", {"train": 100, "dev": 2, "test": 20})
    settings = ["--set=layers=2", "--set=evaluations=1", "--steps", 100, "--seeds", 1]
    run = cli("compare", "--data", "probes", "--encoder", "none", "graformer", "--out", tmp_path, *settings)
    accuracy = {line.split()[1]: float(line.split()[5]) for line in run.out.splitlines()[2:]}
    assert 40 < accuracy["none"] < 60 and accuracy["graformer"] > 90 and "6 hops" in run.out
    assert (tmp_path / "accuracy-by-distance.png").read_bytes().startswith(b"\x89PNG")


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("pq"), st.sampled_from("abcd")), unique=True))
def test_a_rival_has_the_same_phrases_and_one_new_edge(triples):
    graph = KnowledgeGraph.from_triples(triples)
    for rival in rivals(graph):
        assert rival.phrases() == graph.phrases() and len(rival.triples) == len(graph.triples)
        assert len(set(rival.triples) - set(graph.triples)) == 1


def test_with_no_encoder_every_contrast_is_a_tie_and_a_trained_one_wins_most(toy_folder):
    examples = toy_examples(30, seed=5)
    blind, _ = untrained_with_corpus("graphwriter", examples, encoder="none")
    blind.network.eval()
    assert all(won == trials / 2 > 0 for won, trials in contrast(blind, examples))
    won, trials = torch.tensor(contrast(kg2text.load(toy_folder), examples)).sum(0)
    assert won / trials > 0.65


@pytest.mark.parametrize("name", ["graphwriter", "anchor-to-prototype", "small"])
def test_shuffling_renumbers_phrases_and_changes_no_loss_that_ignores_numbers(name):
    model, corpus = untrained_with_corpus(name, toy_examples(12), phrase_positions=1)
    plain = tiny_config(name, hide_names=0.0, hide_predicates=0.0, hide_prototypes=0.0)
    batches = [corpus.batch(range(8), config) for config in (plain, plain.updated({"shuffle_phrases": True}))]
    assert (batches[0].node_phrase != batches[1].node_phrase).float().mean() > 0.4
    torch.testing.assert_close(*(model.network.eval().loss(batch) for batch in batches))
