import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_values_and_gradients, dense_norm

from kg2text.nn import GraphAttentionLayer, GraphTransformerLayer


def dense_neighbours(layer, x, adjacency, scale=None):
    """Eq. 1–3, where `adjacency[i, j]` says that j is a neighbour of i."""
    heads = []
    for w_q, w_k, w_v in zip(*(w.chunk(layer.heads) for w in layer.query_key_value.weight.chunk(3)), strict=True):
        weights = ((x @ w_q.T) @ (x @ w_k.T).T / (scale or len(w_q)) ** 0.5).exp() * adjacency
        heads.append(weights / weights.sum(1, keepdim=True).clamp(min=1e-30) @ (x @ w_v.T))
    return x + torch.cat(heads, dim=1)


def dense_block(layer, x, adjacency, scale=None):
    """Eq. 4–5."""
    normed = dense_norm(layer.attention_norm, dense_neighbours(layer, x, adjacency, scale))
    first, prelu, second = layer.feedforward
    inner = normed @ first.weight.T + first.bias
    fed = torch.where(inner > 0, inner, prelu.weight * inner) @ second.weight.T + second.bias
    return dense_norm(layer.output_norm, fed + normed)


@given(st.integers(0, 1000), st.sampled_from([1, 2, 4]))
def test_matches_the_dense_equations(seed, heads):
    torch.manual_seed(seed)
    layer, x = GraphTransformerLayer(8, heads).double(), torch.randn(6, 8, dtype=torch.double, requires_grad=True)
    adjacency = torch.rand(6, 6) < 0.4
    adjacency[0], adjacency[1, 2:4] = False, True  # One node hears nobody, and one has a choice.
    edge_index = adjacency.T.nonzero().T
    assert_same_values_and_gradients(layer(x, edge_index), dense_block(layer, x, adjacency), [x, *layer.parameters()])


def test_the_authors_scale_by_the_whole_width_in_both_their_layers():
    x, adjacency = torch.randn(6, 8, dtype=torch.double, requires_grad=True), torch.rand(6, 6) < 0.6
    block, gat = GraphTransformerLayer(8, 4, scale_by_width=True).double(), GraphAttentionLayer(8, 4).double()
    edge_index, attended = adjacency.T.nonzero().T, dense_neighbours(gat, x, adjacency, scale=8)
    assert_same_values_and_gradients(
        block(x, edge_index), dense_block(block, x, adjacency, 8), [x, *block.parameters()]
    )
    activated = torch.where(attended > 0, attended, gat.activation.weight * attended)
    assert_same_values_and_gradients(gat(x, edge_index), activated, [x, *gat.parameters()])


def test_attention_weights_sum_to_one_at_each_target():
    edge_index = torch.tensor([[0, 1, 2, 0], [2, 2, 0, 1]])
    _, (edges, alpha) = GraphTransformerLayer(8, heads=2)(torch.randn(3, 8), edge_index, return_attention_weights=True)
    torch.testing.assert_close(torch.zeros(3, 2).index_add(0, edges[1], alpha), torch.ones(3, 2))


def test_a_graph_without_edges_is_only_transformed_node_by_node():
    layer, x = GraphTransformerLayer(8), torch.randn(3, 8)
    torch.testing.assert_close(layer(x, torch.empty(2, 0, dtype=torch.long)), dense_block(layer, x, torch.zeros(3, 3)))


def test_heads_must_divide_the_width():
    with pytest.raises(ValueError, match="3 heads"):
        GraphTransformerLayer(8, heads=3)
