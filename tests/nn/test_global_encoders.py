"""Graformer and CGE-LW against dense transcriptions of their equations, one graph at a time."""

import torch
from support import assert_same_values_and_gradients, dense_gru, dense_norm
from torch.nn.functional import gelu, leaky_relu

from kg2text.nn import CascadedEncoder, Graformer

SIZES = [4, 2]
BATCH = torch.repeat_interleave(torch.tensor(SIZES))


def dense_block(block, x, bias):
    normed, attention, heads = dense_norm(block.attention_norm, x), block.attention, []
    matrices = (w.chunk(attention.heads) for w in (attention.query.weight, *attention.key_value.weight.chunk(2)))
    for head, (w_q, w_k, w_v) in enumerate(zip(*matrices, strict=True)):
        weights = ((normed @ w_q.T) @ (normed @ w_k.T).T / len(w_q) ** 0.5 + bias[..., head]).exp()
        heads.append(weights / weights.sum(1, keepdim=True) @ (normed @ w_v.T))
    x = x + torch.cat(heads, dim=1) @ block.output[0].weight.T + block.output[0].bias
    norm, first, _, second, _ = block.feedforward
    return x + gelu(dense_norm(norm, x) @ first.weight.T + first.bias) @ second.weight.T + second.bias


def test_graformer():
    layer, x = Graformer(8, 2, heads=2, reach=2).double(), torch.randn(6, 8, dtype=torch.double, requires_grad=True)
    distance = torch.randint(-3, 4, (2, 4, 4)).float().masked_fill(torch.rand(2, 4, 4) < 0.2, torch.inf)
    row = {-3: 0, -2: 0, -1: 1, 0: 2, 1: 3, 2: 4, 3: 4, torch.inf: 5}
    dense = []
    for own, lengths in zip(x.split(SIZES), distance, strict=True):
        rows = torch.tensor([[row[each] for each in line] for line in lengths[: len(own), : len(own)].tolist()])
        for block in layer.blocks:
            own = dense_block(block, own, layer.positions.weight[rows])
        dense.append(dense_norm(layer.norm, own))
    assert_same_values_and_gradients(layer(x, None, BATCH, distance), torch.cat(dense), [x, *layer.parameters()])


def dense_local(layer, x, edges):
    """`edges` are `(sender, receiver, type)`."""
    by_type, (for_own, for_sent) = layer.by_relation.weight.split(x.size(1)), layer.score.weight.chunk(2)
    rows = []
    for node in range(len(x)):
        sent = torch.stack([by_type[kind] @ x[j] for j, i, kind in edges if i == node]).chunk(layer.heads, dim=1)
        own = (layer.own.weight @ x[node]).chunk(layer.heads)
        weights = [leaky_relu(own[n] @ for_own[n] + sent[n] @ for_sent[n], 0.2).softmax(0) for n in range(layer.heads)]
        rows.append(torch.cat([each @ values for each, values in zip(weights, sent, strict=True)]))
    return torch.stack(rows)


def test_cge_lw():
    layer, x = CascadedEncoder(8, 2, 3, heads=2).double(), torch.randn(6, 8, dtype=torch.double, requires_grad=True)
    edges = [(0, 1, 0), (2, 1, 1), (1, 0, 1), (3, 2, 0), (0, 2, 0), (4, 5, 1), *((node, node, 2) for node in range(6))]
    dense = x
    for block, local in zip(layer.global_layers, layer.local_layers, strict=True):
        dense = torch.cat([dense_block(block, own, torch.zeros(2)) for own in dense.split(SIZES)])
        dense = dense_gru(layer.update, dense_local(local, dense, edges), dense)
    columns = torch.tensor(edges).T
    ours = layer(x, columns[:2], columns[2], BATCH)
    assert_same_values_and_gradients(ours, dense_norm(layer.norm, dense), [x, *layer.parameters()])
