"""What the `-paper` configs do as their papers' authors did."""

import json

import pytest
import torch
from support import tiny_config, toy_examples, untrained_with_corpus

import kg2text
from kg2text.graphs import Entity, Example, KnowledgeGraph, Reference, to_data
from kg2text.graphs.names import graph_from_keys
from kg2text.models import Config
from kg2text.models.config import built_in_configs, load_config
from kg2text.models.inputs import with_guidance
from kg2text.training.material import Material
from kg2text.training.optimizers import make_optimizer

EXAMPLES = toy_examples(8)


def example(triples, text):
    return Example("", KnowledgeGraph.from_triples(triples), (Reference(text),))


def word_sets(graph, **settings):
    prototype = example([("Oakby Mill", "owner", "Ana")], "Ana is the owner of Oakby Mill.")
    model, _ = untrained_with_corpus("anchor-to-prototype-paper", [prototype], subwords=0, **settings)
    data = with_guidance(model, to_data(graph, model.vocabulary), graph, model.prototypes.entries[0], None)
    words = list(model.vocabulary.words)
    return {model.vocabulary.plain_word(each) for each in data.inserted}, [words[each] for each in data.deleted]


def test_insertions_lack_the_prototypes_own_triples_even_without_copying():
    inserted, deleted = word_sets(KnowledgeGraph.from_triples([("Tarn Mill", "owner", "Bo")]))
    assert (inserted, deleted) == ({"is", "the", "of", "."}, ["oakby", "ana"])


def test_two_unknown_names_do_not_cancel_among_the_deletions():
    _, deleted = word_sets(KnowledgeGraph.from_triples([("Tarn Mill", "owner", "Bo")]), min_count=9)
    assert deleted == ["<Name>", "<Name>"]


def test_one_table_embeds_the_words_of_the_encoder_the_guide_and_the_decoder(tmp_path):
    config = tiny_config("anchor-to-prototype-paper", subwords=0, steps=2, dev_metric="loss")
    model = kg2text.train(config, EXAMPLES, EXAMPLES, tmp_path)
    network, (action,) = model.network, model.vocabulary.subwords.encode(" Mill").ids
    read = network.encoder.triples.words(torch.tensor(model.vocabulary.words["mill"]))
    assert torch.equal(read, network.embedding.subwords(torch.tensor(action)))
    assert network.encoder.guide.subwords is network.embedding.subwords


def test_graphwriter_has_self_loops_full_width_scores_dropout_in_attention_alone_and_no_types():
    model, corpus = untrained_with_corpus("graphwriter-paper", EXAMPLES)
    graph, edges = model.network.encoder.graph, []
    graph.layers[0].register_forward_pre_hook(lambda _, inputs: edges.append(inputs[1]))
    graph(batch := corpus.batch([0]))
    assert edges[0][0][edges[0][0] == edges[0][1]].tolist() == list(range(batch.num_nodes))
    dropping = [name for name, part in model.network.named_modules() if isinstance(part, torch.nn.Dropout) and part.p]
    assert dropping == [f"encoder.graph.layers.{number}.dropout" for number in range(2)]
    assert graph.layers[0].scale == model.config.width and graph.types is None


@pytest.mark.parametrize("name", ["graphwriter-paper", "anchor-to-prototype-paper"])
def test_embeddings_train_at_the_rate_of_all_else(name):
    model, _ = untrained_with_corpus(name, EXAMPLES)
    assert {group["scale"] for group in make_optimizer(model.network, model.config).param_groups} == {1}


@pytest.mark.parametrize(
    ("name", "read"), [("graphwriter-paper", ["air", "force", "one"]), ("graphwriter", ["air", "one"])]
)
def test_a_title_word_is_read_whole_and_copied_whole(name, read):
    graph = KnowledgeGraph((Entity("jet"),), title="Air-Force One")
    model, _ = untrained_with_corpus(name, [Example("", graph, (Reference("A jet."),))])
    data, words, phrases = to_data(graph, model.vocabulary), list(model.vocabulary.words), list(graph.phrases())
    assert [words[token] for token in data.title_token[1:]] == read
    assert {phrases[each] for each in data.title_phrase[1:-1]} == {"Air-Force"}


def test_the_dev_loss_is_taken_with_the_models_own_groups(tmp_path):
    config = tiny_config("without-guide", steps=1, dev_metric="loss", batch_tokens=5000)
    model = kg2text.train(config, EXAMPLES, EXAMPLES, tmp_path)
    batch = Material(config, EXAMPLES, EXAMPLES).corpora(model)[1].batch(range(8))
    told = model.network.loss(batch)["text"].item()
    del batch.triple_group
    logged = json.loads((tmp_path / "metrics.jsonl").read_text())["dev_loss"]
    assert logged == pytest.approx(model.network.loss(batch)["text"].item()) and logged != pytest.approx(told)


def test_no_config_for_webnlg_2017_mends_a_unit_that_only_its_test_split_has():
    assert not any(
        config.mend_units for config in map(load_config, built_in_configs()) if config.dev_metric == "webnlg2017"
    )
    graph = graph_from_keys([("Ceres", "escapeVelocity", '"0.5" (kilometrePerSeconds)')])
    for mend, unit in ((Config.mend_units, "kilometres per second"), (False, "kilometre per seconds")):
        model, _ = untrained_with_corpus("graphwriter", EXAMPLES, mend_units=mend, naming_reward=20.0)
        assert f"0.5 {unit}" in kg2text.generate(model, [graph])[0]
