"""Attention over a node's neighbours, as the GraphWriter authors' code has it."""

import math

from torch import Tensor, nn
from torch_geometric.utils import softmax

from kg2text.nn.layer import MessageLayer


class NeighbourAttention(MessageLayer):
    """Eq. 1–3 of GraphWriter, for its graph transformer and its GAT. Scores are divided by √`scale`."""

    def __init__(self, channels: int, heads: int, dropout: float, scale: int) -> None:
        super().__init__()
        if channels % heads:
            raise ValueError(f"{heads} heads do not divide {channels} channels")
        self.channels, self.heads, self.scale = channels, heads, scale
        self.query_key_value = nn.Linear(channels, 3 * channels, bias=False)
        self.dropout = nn.Dropout(dropout)

    def attend(self, x: Tensor, edge_index: Tensor) -> tuple[Tensor, Tensor]:
        """`x` with what each node takes from its neighbours added, and the weights `[edges, heads]`."""
        query, key, value = self.query_key_value(x).unflatten(-1, (3, self.heads, -1)).unbind(1)
        alpha = self.edge_updater(edge_index, query=query, key=key)
        attended = self.propagate(edge_index, value=value, alpha=self.dropout(alpha))
        return x + attended.flatten(1), alpha  # Eq. 1

    def edge_update(self, query_i: Tensor, key_j: Tensor, index: Tensor, size_i: int) -> Tensor:
        scores = (query_i * key_j).sum(-1) / math.sqrt(self.scale)
        return softmax(scores, index, num_nodes=size_i)  # Eq. 2–3

    def message(self, value_j: Tensor, alpha: Tensor) -> Tensor:
        return alpha.unsqueeze(-1) * value_j

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.channels}, heads={self.heads})"


class GraphAttentionLayer(NeighbourAttention):
    r"""The GAT baseline of `GraphWriter <https://arxiv.org/abs/1904.02342>`_, as its authors ran it.

    .. math::
        v'_i = \mathrm{PReLU} \big( v_i + \Vert_n \sum_{j \in N(i)} \alpha^n_{ij} W^n_V v_j \big), \qquad
        \alpha^n_{ij} = \mathrm{softmax}_j \big( (W^n_K v_j)^\top W^n_Q v_i / \sqrt{d} \big)

    Unlike `GATConv`, it scores by dot products, keeps a residual connection, and adds no self-loops of its own.

    Shapes:
        - input: `x` `[nodes, channels]`, `edge_index` `[2, edges]`
        - output: `[nodes, channels]`; with `return_attention_weights`, also `(edge_index, [edges, heads])`
    """

    def __init__(self, channels: int, heads: int = 4, dropout: float = 0.0) -> None:
        super().__init__(channels, heads, dropout, scale=channels)
        self.activation = nn.PReLU(channels)

    def forward(
        self, x: Tensor, edge_index: Tensor, return_attention_weights: bool = False
    ) -> Tensor | tuple[Tensor, tuple[Tensor, Tensor]]:
        attended, alpha = self.attend(x, edge_index)
        out = self.activation(attended)
        return (out, (edge_index, alpha)) if return_attention_weights else out
