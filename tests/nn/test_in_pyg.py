"""Our layers and graphs with PyG's own transforms, loaders and `to_hetero`."""

import pytest
import torch
import torch_geometric
from support import PREFIXES, tiny_config, toy_examples
from torch import nn
from torch_geometric import EdgeIndex, transforms
from torch_geometric.loader import DataLoader, NeighborLoader, NodeLoader, RandomNodeLoader
from torch_geometric.nn import to_hetero
from torch_geometric.sampler import BaseSampler, SamplerOutput
from torch_geometric.utils import k_hop_subgraph

import kg2text
from kg2text.models import GraphEncoder
from kg2text.nn import Graformer, GraphAttentionLayer, GraphTransformerLayer, LSTMPhraseEncoder

LAYERS = pytest.mark.parametrize("layer", [GraphAttentionLayer, GraphTransformerLayer])
DATASET = kg2text.GraphTextDataset(toy_examples(6))
GRAPH = max(DATASET, key=lambda each: each.num_nodes)


@LAYERS
def test_a_pair_of_inputs_is_the_graph_of_both(layer):
    own, x, edges, attributes = (
        layer(8, 2, edge_dim=3),
        torch.randn(7, 8),
        torch.tensor([[0, 1, 3, 3], [0, 0, 0, 2]]),
        torch.randn(4, 3),
    )
    together = own(x, edges + torch.tensor([[0], [4]]), attributes)
    torch.testing.assert_close(own((x[:4], x[4:]), edges, attributes), together[4:])


def test_edge_attr_joins_keys_and_values_as_in_transformer_conv():
    own, peer = (
        GraphTransformerLayer(8, 2, edge_dim=3),
        torch_geometric.nn.TransformerConv(8, 4, 2, edge_dim=3, root_weight=False),
    )
    for linear, weight in zip(
        (peer.lin_query, peer.lin_key, peer.lin_value), own.query_key_value.weight.chunk(3), strict=True
    ):
        linear.weight.data = weight
        if linear.bias is not None:
            linear.bias.data.zero_()
    peer.lin_edge.weight.data = own.edge.weight
    x, edges, attributes = torch.randn(5, 8), torch.randint(5, (2, 12)), torch.randn(12, 3)
    torch.testing.assert_close(own.attend(x, edges, attributes)[0], x + peer(x, edges, attributes))


class Stack(nn.Module):
    def __init__(self, layer):
        super().__init__()
        self.first, self.second = layer(8, 2), layer(8, 2)

    def forward(self, x, edge_index):
        return self.second(self.first(x, edge_index), edge_index)


@LAYERS
def test_to_hetero(layer, write):
    data = kg2text.load_graph(
        write("a.ttl", PREFIXES + ':Oakby a :Mill ; :owner :Ana ; :items 3 ; :a-b "x" . :Ana a :Person .'),
        "hetero",
        True,
    )
    x = {kind: torch.randn(data[kind].num_nodes, 8) for kind in data.node_types}
    out = to_hetero(Stack(layer), data.metadata())(x, data.edge_index_dict)
    assert {kind: each.shape for kind, each in out.items()} == {kind: each.shape for kind, each in x.items()}


class TwoHops(BaseSampler):
    """What `NeighborLoader` samples, without its compiled extension."""

    sample_from_edges = None

    def sample_from_nodes(self, index):
        nodes, edges, _, kept = k_hop_subgraph(index.node, 2, GRAPH.edge_index, relabel_nodes=True)
        return SamplerOutput(nodes, *edges, kept.nonzero().flatten(), metadata=(index.input_id, None))


def neighbours():
    if not (torch_geometric.typing.WITH_PYG_LIB or torch_geometric.typing.WITH_TORCH_SPARSE):
        pytest.skip("NeighborLoader needs pyg-lib or torch-sparse")
    return next(iter(NeighborLoader(GRAPH, [2, 2], input_nodes=torch.tensor([1]))))


WAYS = {
    "unbatched": lambda: GRAPH,
    "loader": lambda: next(iter(DataLoader(DATASET, 3))),
    "subgraph": lambda: GRAPH.subgraph(torch.arange(GRAPH.num_nodes).flip(0)[1:-1]),
    "mask": lambda: GRAPH.subgraph(torch.arange(GRAPH.num_nodes) != 1),
    "sampler": lambda: next(iter(NodeLoader(GRAPH, TwoHops(), torch.tensor([1])))),
    "random nodes": lambda: next(iter(RandomNodeLoader(GRAPH, 2))),
    "neighbours": neighbours,
    "two hops": lambda: transforms.TwoHop()(GRAPH),
    "self-loops": lambda: transforms.AddSelfLoops()(GRAPH),
    "virtual node": lambda: transforms.VirtualNode()(GRAPH),
}


def encoder(**options):
    torch.manual_seed(0)
    layers = [GraphTransformerLayer(8, 2), GraphAttentionLayer(8, 2), Graformer(8, 1, 2)]
    return GraphEncoder(DATASET.vocabulary, 8, LSTMPhraseEncoder(8), layers, **options)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("split_relations", [True, False])
def test_a_graph_stays_whole_through(way, split_relations):
    data = WAYS[way]()
    memory = encoder(split_relations=split_relations)(data)
    assert memory.mask.sum() == data.num_nodes and memory.states.isfinite().all()
    assert all(kinds == [0, 1, 0] for kinds in data.node_kind[data.triple_index].T.tolist())
    assert EdgeIndex(data.edge_index).size(1) == data.num_edges
    if way not in ("loader", "virtual node"):
        words = dict(zip(GRAPH.node_text, GRAPH.token.split(GRAPH.node_length.tolist()), strict=True))
        assert data.token.tolist() == [token for text in data.node_text for token in words[text].tolist()]
        assert {tuple(data.node_text[each] for each in row) for row in data.triple_index.T} <= {
            tuple(GRAPH.node_text[each] for each in row) for row in GRAPH.triple_index.T
        }


def test_a_virtual_node_is_neither_the_summary_nor_a_phrase():
    memory = encoder()(transforms.VirtualNode()(GRAPH))
    torch.testing.assert_close(memory.summary[0], memory.states[0, -2])
    assert memory.phrase[0, -1] == -1


def test_x_is_read_or_refused():
    data = transforms.AddRandomWalkPE(3, attr_name=None)(GRAPH)
    with pytest.raises(kg2text.InputError, match="in_channels"):
        encoder()(data)
    data.x.requires_grad_()
    encoder(in_channels=3)(data).states[0, 0, 0].backward()
    assert data.x.grad.any()


def test_a_datasets_transform_reaches_training_and_generation(tmp_path):
    seen = set()

    def lengths(data):
        seen.add(data.example_id)
        data.x = torch.tensor([[len(text) / 10] for text in data.node_text])
        return data

    dataset = kg2text.GraphTextDataset(toy_examples(6), transform=lengths)
    model = kg2text.train(tiny_config(), dataset, dataset, tmp_path / "out")
    assert model.config.node_features == 1 and seen >= {"0", "5"}
    assert kg2text.generate(kg2text.load(tmp_path / "out", transform=lengths), dataset) == kg2text.generate(
        model, dataset
    )
    with pytest.raises(kg2text.InputError, match="transform"):
        kg2text.generate(kg2text.load(tmp_path / "out"), dataset)
