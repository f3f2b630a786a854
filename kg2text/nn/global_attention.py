"""Attention between all the nodes of a graph."""

import torch
from torch import Tensor, nn
from torch_geometric.utils import to_dense_batch

from kg2text.nn.attention import Attention
from kg2text.nn.layer import Layer


class GlobalAttentionLayer(Layer):
    r"""A Transformer block, normalised first, in which each node attends to every node of its own graph.

    .. math::
        u = x + W_O\, \mathrm{Attention}(\mathrm{LayerNorm}(x); B), \qquad x' = u + \mathrm{FFN}(\mathrm{LayerNorm}(u))

    It reads no edges. B, if given, is added to the attention scores.

    Shapes:
        - input: `x` `[nodes, channels]`; `edge_index`, unused; `batch` `[nodes]`, each node's graph, in order;
          `bias` `[graphs, heads, most nodes, most nodes]`
        - output: `[nodes, channels]`
    """

    def __init__(
        self, channels: int, heads: int = 4, feedforward_channels: int | None = None, dropout: float = 0.0
    ) -> None:
        super().__init__()
        inner = feedforward_channels or 4 * channels
        self.attention_norm = nn.LayerNorm(channels)
        self.attention = Attention(channels, heads)
        self.output = nn.Sequential(nn.Linear(channels, channels), nn.Dropout(dropout))
        self.feedforward = nn.Sequential(
            nn.LayerNorm(channels),
            nn.Linear(channels, inner),
            nn.GELU(),
            nn.Linear(inner, channels),
            nn.Dropout(dropout),
        )

    def forward(self, x: Tensor, edge_index: Tensor, batch: Tensor | None = None, bias: Tensor | None = None) -> Tensor:
        nodes, is_node = to_dense_batch(self.attention_norm(x), batch)
        mask = is_node[:, None, None] if bias is None else bias.masked_fill(~is_node[:, None, None], -torch.inf)
        x = x + self.output(self.attention(nodes, self.attention.project(nodes), mask)[is_node])
        return x + self.feedforward(x)
