"""Which of PyG's convolutions run, with what factory, and which layers are refused."""

import pytest
import torch
import torch_geometric.nn as pyg
from support import ROOT, tiny_config, toy_examples, untrained_with_corpus
from torch.nn import Linear

from kg2text import InputError
from kg2text.comparing.trials import try_layer
from kg2text.graphs.pairs import align
from kg2text.models import with_graph_layer
from kg2text.models.config import ENCODERS
from kg2text.models.graph_layers import graph_layers
from kg2text.models.layer_contract import inputs_of, make_layer
from kg2text.training.corpus import Corpus
from kg2text.training.setup import new_model

CONFIG = tiny_config(self_loops=True)
AS_THEY_ARE = [
    "ARMAConv", "AntiSymmetricConv", "CGConv", "ClusterGCNConv", "EGConv", "FAConv", "FastRGCNConv", "FeaStConv",
    "FiLMConv", "GATConv", "GATv2Conv", "GCNConv", "GENConv", "GatedGraphConv", "GeneralConv", "GraphConv",
    "HypergraphConv", "LEConv", "MFConv", "PDNConv", "RGATConv", "RGCNConv", "ResGatedGraphConv", "SAGEConv", "SGConv",
    "SuperGATConv", "TAGConv", "TransformerConv",
]  # fmt: skip
FACTORIES = {
    "AGNNConv": lambda c: pyg.AGNNConv(),
    "APPNP": lambda c: pyg.APPNP(K=2, alpha=0.1),
    "ChebConv": lambda c: pyg.ChebConv(c, c, K=3),
    "DNAConv": lambda c: pyg.Sequential("x, edge_index", [(torch.nn.Unflatten(1, (1, c)), "x -> x"), (pyg.DNAConv(c), "x, edge_index -> x")]),
    "DirGNNConv": lambda c: pyg.DirGNNConv(pyg.SAGEConv(c, c)),
    "EdgeConv": lambda c: pyg.EdgeConv(Linear(2 * c, c)),
    "GCN2Conv": lambda c: pyg.GCN2Conv(c, alpha=0.1),
    "GINConv": lambda c: pyg.GINConv(Linear(c, c)),
    "GINEConv": lambda c, edge_dim: pyg.GINEConv(Linear(c, c), edge_dim=edge_dim),
    "GMMConv": lambda c, edge_dim: pyg.GMMConv(c, c, edge_dim, kernel_size=2),
    "GPSConv": lambda c, edge_dim: pyg.GPSConv(c, pyg.GINEConv(Linear(c, c), edge_dim=edge_dim)),
    "HEATConv": lambda c, num_relations, edge_dim: pyg.Sequential("x, edge_index, node_kind, edge_type, edge_attr", [(pyg.HEATConv(c, c, 4, num_relations, 8, edge_dim, 8), "x, edge_index, node_kind, edge_type, edge_attr -> x")]),
    "LGConv": lambda c: pyg.LGConv(),
    "MixHopConv": lambda c: pyg.MixHopConv(c, c // 2, powers=[0, 1]),
    "NNConv": lambda c, edge_dim: pyg.NNConv(c, c, Linear(edge_dim, c * c)),
    "PNAConv": lambda c: pyg.PNAConv(c, c, ["mean", "max"], ["identity"], torch.ones(5)),
    "SSGConv": lambda c: pyg.SSGConv(c, c, alpha=0.1),
    "SimpleConv": lambda c: pyg.SimpleConv(),
    "WLConvContinuous": lambda c: pyg.WLConvContinuous(),
}  # fmt: skip


def gradients_of(factory, config=CONFIG):
    pairs = align(toy_examples(6))
    model = new_model(config, pairs, build=with_graph_layer(factory))
    model.network.loss(Corpus(pairs, model.vocabulary).batch(range(6)))["text"].backward()
    return [weight.grad for weight in model.network.parameters() if weight.grad is not None]


@pytest.mark.parametrize("name", [*AS_THEY_ARE, *FACTORIES, "GIN", "GraphSAGE"])
def test_a_stock_convolution_or_stack_is_accepted_and_trains(name):
    factory = FACTORIES.get(name) or getattr(pyg, name)
    try_layer(name, factory, CONFIG)
    assert all(gradient.isfinite().all() for gradient in gradients_of(factory))


def test_the_manual_says_why_each_other_convolution_does_not_run():
    manual = (ROOT / "docs/comparing.md").read_text(encoding="utf-8")
    others = set(pyg.conv.__all__) - {*AS_THEY_ARE, *FACTORIES, "MessagePassing"}
    assert {name for name in others if f"`{name}`" not in manual} == set()


@pytest.mark.parametrize(
    ("factory", "inputs"),
    [
        (pyg.GATv2Conv, []),  # Its `edge_dim` has a default, so its weights are those that it always had.
        (pyg.GENConv, []),
        (lambda c, edge_dim: pyg.GATv2Conv(c, c, edge_dim=edge_dim), ["edge_attr"]),
        (pyg.RGCNConv, ["edge_type"]),
        (lambda c: pyg.GPSConv(c, pyg.GCNConv(c, c)), ["batch"]),
        (FACTORIES["GPSConv"], ["batch", "edge_attr"]),
    ],
)
def test_a_layer_is_given_what_it_asks_for_and_no_more(factory, inputs):
    assert inputs_of(make_layer(factory, CONFIG)) == inputs


def test_a_whole_stack_is_made_once_with_the_configs_depth():
    (stack,) = graph_layers(tiny_config(layers=5), pyg.GIN)
    assert len(stack.convs) == 5


class Inside(torch.nn.Module):
    """Hides `batch` from the module that it holds."""

    def __init__(self, inner, *arguments):
        super().__init__()
        self.inner, self.arguments, self.gate = inner, arguments, torch.nn.Parameter(torch.zeros(()))

    def forward(self, x, edge_index):
        return x + self.gate * self.inner(x, *(edge_index for _ in self.arguments))


@pytest.mark.parametrize(
    "factory",
    [
        lambda c: Inside(pyg.GPSConv(c, None), "edge_index"),
        lambda c: Inside(pyg.GraphNorm(c)),
        lambda c: Inside(pyg.LayerNorm(c)),
        lambda c: Inside(lambda x: x / len(x)),
        lambda c: Inside(lambda x: torch.dropout(x.mean(0) + x, 0.5, True)),
    ],
)
def test_a_layer_that_mixes_graphs_is_refused_even_behind_a_closed_gate(factory):
    with pytest.raises(InputError, match=r"mixes graphs.*parameter named batch"):
        try_layer("mine", factory, CONFIG)


@pytest.mark.parametrize(
    "factory",
    [
        lambda c: Inside(pyg.BatchNorm(c)),
        lambda c: Inside(torch.nn.Dropout(0.5)),
        lambda c: Inside(lambda x: torch.randn_like(x)),
        lambda c: pyg.Sequential("x, edge_index, batch", [(pyg.GraphNorm(c), "x, batch -> x")]),
    ],
)
def test_batch_normalisation_noise_and_norms_by_graph_are_not_mixing(factory):
    state = torch.get_rng_state()
    try_layer("mine", factory, CONFIG)
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.parametrize("split", [True, False])
@pytest.mark.parametrize("encoder", ENCODERS)
def test_no_built_in_encoder_mixes_graphs(encoder, split):
    settings = {"encoder": encoder, "self_loops": True, "gat_variant": "graphwriter", "split_relations": split}
    model, corpus = untrained_with_corpus("graphwriter", toy_examples(4), **settings)
    alone, together = (model.network.eval().encoder.graph(corpus.batch(range(count))).states[0] for count in (1, 4))
    torch.testing.assert_close(alone, together[: len(alone)], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("encoder", ["gps", "graformer", "cge-lw", "rgcn"])
def test_t5s_adapters_keep_the_same_contract(encoder, tiny_t5):
    model, corpus = untrained_with_corpus("t5-graph", toy_examples(4), tiny_t5, encoder=encoder)
    assert model.network.loss(corpus.batch(range(4)))["text"].isfinite()
