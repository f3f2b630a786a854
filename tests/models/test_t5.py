import json
import sys

import pytest
import safetensors.torch
import torch
from support import tiny_config, toy_examples
from torch_geometric.data import Batch

import kg2text
from kg2text import InputError
from kg2text.graphs import KnowledgeGraph, to_data
from kg2text.graphs.pairs import align
from kg2text.graphs.vocabulary import END, START
from kg2text.models.flat_triples import flatten_triples
from kg2text.nn import GraphAdapter, GraphTransformerLayer
from kg2text.training.setup import new_model

transformers = pytest.importorskip("transformers")
PAIRS = align(toy_examples(20))


def batch_of(model, graphs):
    return Batch.from_data_list([to_data(graph, model.vocabulary) for graph in graphs])


def test_with_untrained_adapters_it_is_the_base_model(tiny_t5):
    model = new_model(tiny_config("t5-graph", base_model=tiny_t5), PAIRS)
    network, ids = model.network.eval(), torch.tensor(model.vocabulary.ids)
    for added in (network.encoder.t5.roles, network.encoder.t5.words.mark):
        torch.nn.init.zeros_(added.weight)
    batch = batch_of(model, [pair.graph for pair in PAIRS[:3]])
    flat, actions = flatten_triples(batch), torch.tensor([[START, 7, 9, 20, 5]] * 3)
    state, steps = network.start(batch), []
    for step in actions.unbind(1):
        log_probs, state = network.step(step, state)
        steps.append(log_probs[:, END : model.vocabulary.size].log_softmax(1))

    base = transformers.T5ForConditionalGeneration.from_pretrained(tiny_t5).eval()
    for number, tokens in enumerate(flat.token.split(flat.lengths.tolist())):
        logits = base(input_ids=ids[tokens % len(ids)][None], decoder_input_ids=ids[actions[:1]]).logits[0]
        torch.testing.assert_close(
            torch.stack(steps, 1)[number], logits[:, ids[END:]].log_softmax(1), atol=1e-4, rtol=0
        )


def test_the_graph_adapter_is_its_equation():
    adapter = GraphAdapter(6, 4, GraphTransformerLayer(4, 2)).double()
    torch.nn.init.normal_(adapter.up.weight)
    x, extra, edges = torch.randn(3, 6).double() * 50, torch.randn(4, 4).double(), torch.tensor([[0, 1, 3], [1, 2, 0]])
    member = torch.tensor([[1, 0, 0, 0], [1, 0, 0, 0], [0, 1, 1, 0]]).double()  # Tokens by nodes.
    size = x.square().mean(1, keepdim=True).sqrt()
    inner = torch.nn.functional.gelu(adapter.down[0](x / size))
    nodes = adapter.layer(extra + member.T @ inner / member.sum(0).clamp(min=1)[:, None], edges)
    dense = x + size * adapter.up(inner + member @ nodes / member.sum(1, keepdim=True))
    torch.testing.assert_close(adapter(x, member.nonzero().T, extra, edges), dense)


def test_only_the_adapters_are_saved_and_any_name_comes_out_intact(tiny_t5, tmp_path):
    config = tiny_config("t5-graph", base_model=tiny_t5, steps=4, evaluations=1, init="")
    model = kg2text.train(config, toy_examples(40), toy_examples(4), tmp_path / "run")
    saved = safetensors.torch.load_file(tmp_path / "run/model.safetensors")
    assert set(saved) == {name for name, _ in model.network.named_parameters()}
    assert not any(".t5.blocks." in name or "decoder.blocks." in name or "subwords" in name for name in saved)
    assert model.vocabulary.subwords.token_to_id("Å") is None
    names = "Århus <Gdańsk>", "北京 </s>"
    (text,) = kg2text.generate(model, [KnowledgeGraph.from_triples([(names[0], "owner", names[1])])], beam=2)
    assert all(name in text for name in names)

    further = kg2text.train(
        config.updated({"init": str(tmp_path / "run"), "base_model": ""}),
        toy_examples(20, 5),
        toy_examples(4),
        tmp_path / "next",
    )
    assert set(further.vocabulary.used) >= set(model.vocabulary.used)


def test_a_predicate_that_training_lacks_is_marked(tiny_t5):
    vocabulary = new_model(tiny_config("t5-graph", base_model=tiny_t5), PAIRS).vocabulary
    assert all(token + vocabulary.size == marked for token, marked in vocabulary.tokens("owner", predicate=True))
    assert all(token == marked >= vocabulary.size for token, marked in vocabulary.tokens("donor", predicate=True))


def test_compare_serves_it(tiny_t5, tmp_path):
    config = tiny_config("t5-graph", base_model=tiny_t5, beam=1, evaluations=1)
    table = kg2text.compare(
        ["none"], toy_examples(30), toy_examples(4), toy_examples(2), tmp_path, config=config, seeds=1, steps=2
    )
    assert table.rows[0]["parameters"] < table.rows[1]["parameters"] and not table.notes


def test_a_missing_library_or_base_model_gets_advice(tmp_path, monkeypatch):
    def build(base_model):
        return new_model(tiny_config("t5-graph", base_model=str(base_model)), PAIRS)

    (tmp_path / "config.json").write_text(json.dumps({"model_type": "bert"}))
    with pytest.raises(InputError, match="must be a T5"):
        build(tmp_path)
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "t5"}))
    with pytest.raises(InputError, match=r"must hold a config\.json"):
        build(tmp_path)
    with pytest.raises(InputError, match="connect once to download it"):
        build("not a name")
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(InputError, match=r"pip install '\.\[t5\]'"):
        build(tmp_path)
