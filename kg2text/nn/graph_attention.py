"""Attention over a node's neighbours, as the GraphWriter authors' code has it."""

import math

from torch import Tensor, nn
from torch_geometric.typing import OptTensor, PairTensor
from torch_geometric.utils import softmax

from kg2text.nn.layer import MessageLayer


class NeighbourAttention(MessageLayer):
    """Eq. 1–3 of GraphWriter, for its graph transformer and its GAT. Scores are divided by √`scale`.

    With `edge_dim`, an edge's projected features are added to its sender's key and value, as in `TransformerConv`.
    """

    def __init__(self, channels: int, heads: int, dropout: float, scale: int, edge_dim: int | None) -> None:
        super().__init__()
        if channels % heads:
            raise ValueError(f"{heads} heads do not divide {channels} channels")
        self.channels, self.heads, self.scale, self.edge_dim = channels, heads, scale, edge_dim
        self.query_key_value = nn.Linear(channels, 3 * channels, bias=False)
        self.edge = nn.Linear(edge_dim, channels, bias=False) if edge_dim else None
        self.dropout = nn.Dropout(dropout)

    def attend(self, x: Tensor | PairTensor, edge_index: Tensor, edge_attr: Tensor | None) -> tuple[Tensor, Tensor]:
        """The receivers' `x` with what each takes from its neighbours added, and the weights `[edges, heads]`."""
        if (edge_attr is None) != (self.edge is None):
            raise ValueError("edge_attr and edge_dim go together: give both or neither")
        senders, receivers = (x, x) if isinstance(x, Tensor) else x
        sent = self._projected(senders)
        query, key, value = zip(sent, sent if receivers is senders else self._projected(receivers), strict=True)
        edge = None if self.edge is None else self.edge(edge_attr).unflatten(-1, (self.heads, -1))
        size = len(senders), len(receivers)
        alpha = self.edge_updater(edge_index, query=query, key=key, edge=edge, size=size)
        attended = self.propagate(edge_index, value=value, edge=edge, alpha=self.dropout(alpha), size=size)
        return receivers + attended.flatten(1), alpha  # Eq. 1

    def _projected(self, x: Tensor) -> tuple[Tensor, ...]:
        return self.query_key_value(x).unflatten(-1, (3, self.heads, -1)).unbind(1)

    def edge_update(self, query_i: Tensor, key_j: Tensor, index: Tensor, size_i: int, edge: OptTensor = None) -> Tensor:
        scores = (query_i * (key_j if edge is None else key_j + edge)).sum(-1) / math.sqrt(self.scale)
        return softmax(scores, index, num_nodes=size_i)  # Eq. 2–3

    def message(self, value_j: Tensor, alpha: Tensor, edge: OptTensor = None) -> Tensor:
        return alpha.unsqueeze(-1) * (value_j if edge is None else value_j + edge)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.channels}, heads={self.heads})"


class GraphAttentionLayer(NeighbourAttention):
    r"""The GAT baseline of `GraphWriter <https://arxiv.org/abs/1904.02342>`_, as its authors ran it.

    .. math::
        v'_i = \mathrm{PReLU} \big( v_i + \Vert_n \sum_{j \in N(i)} \alpha^n_{ij} W^n_V v_j \big), \qquad
        \alpha^n_{ij} = \mathrm{softmax}_j \big( (W^n_K v_j)^\top W^n_Q v_i / \sqrt{d} \big)

    Unlike `GATConv`, it scores by dot products, keeps a residual connection, and adds no self-loops of its own.

    Shapes:
        - input: `x` `[nodes, channels]`, or a pair of the senders' and the receivers'; `edge_index` `[2, edges]`;
          with `edge_dim`, `edge_attr` `[edges, edge_dim]`
        - output: `[nodes, channels]`; with `return_attention_weights`, also `(edge_index, [edges, heads])`
    """

    def __init__(self, channels: int, heads: int = 4, dropout: float = 0.0, edge_dim: int | None = None) -> None:
        super().__init__(channels, heads, dropout, channels, edge_dim)
        self.activation = nn.PReLU(channels)

    def forward(
        self,
        x: Tensor | PairTensor,
        edge_index: Tensor,
        edge_attr: Tensor | None = None,
        return_attention_weights: bool = False,
    ) -> Tensor | tuple[Tensor, tuple[Tensor, Tensor]]:
        attended, alpha = self.attend(x, edge_index, edge_attr)
        out = self.activation(attended)
        return (out, (edge_index, alpha)) if return_attention_weights else out
