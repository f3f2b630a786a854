"""The graph transformer block of GraphWriter."""

from torch import Tensor, nn
from torch_geometric.typing import PairTensor

from kg2text.nn.graph_attention import NeighbourAttention
from kg2text.nn.prelu import PReLU


class GraphTransformerLayer(NeighbourAttention):
    r"""One block of the graph transformer from `"Text Generation from Knowledge Graphs with Graph
    Transformers" <https://arxiv.org/abs/1904.02342>`_ (Eq. 1–5).

    .. math::
        \hat v_i = v_i + \Vert_n \sum_{j \in N(i)} \alpha^n_{ij} W^n_V v_j, \qquad
        \alpha^n_{ij} = \mathrm{softmax}_j \big( (W^n_K v_j)^\top W^n_Q v_i / \sqrt{d / N} \big)

        \tilde v_i = \mathrm{LayerNorm}\big( \mathrm{FFN}(u_i) + u_i \big), \qquad
        u_i = \mathrm{LayerNorm}(\hat v_i)

    Each of the N heads is d/N wide, as Eq. 1 needs, and scores are scaled by that width. There is no output
    projection. A node attends to itself only through a self-loop in `edge_index`: the residual already
    carries it, and a node with no incoming edge receives nothing.

    Args:
        channels: The width d of the input and the output.
        heads: The number N of attention heads, which must divide `channels`.
        feedforward_channels: The feed-forward network's inner width; `4 * channels` by default.
        dropout: The share of attention weights and of feed-forward outputs dropped in training.
        scale_by_width: Divide the scores by √d, as the authors do.
        feedforward_dropout: The share of feed-forward outputs that is dropped, if it is not `dropout`.
        edge_dim: The width of `edge_attr`, whose projection is added to the key and the value of each edge's sender.

    Shapes:
        - input: `x` `[nodes, channels]`, or a pair of the senders' and the receivers'; `edge_index` `[2, edges]`;
          with `edge_dim`, `edge_attr` `[edges, edge_dim]`
        - output: `[nodes, channels]`; with `return_attention_weights`, also `(edge_index, [edges, heads])`
    """

    def __init__(
        self,
        channels: int,
        heads: int = 4,
        feedforward_channels: int | None = None,
        dropout: float = 0.0,
        scale_by_width: bool = False,
        feedforward_dropout: float | None = None,
        edge_dim: int | None = None,
    ) -> None:
        super().__init__(channels, heads, dropout, channels if scale_by_width else channels // heads, edge_dim)
        inner = feedforward_channels or 4 * channels
        self.attention_norm = nn.LayerNorm(channels)
        self.feedforward = nn.Sequential(nn.Linear(channels, inner), PReLU(), nn.Linear(inner, channels))
        self.output_norm = nn.LayerNorm(channels)
        self.output_dropout = nn.Dropout(dropout if feedforward_dropout is None else feedforward_dropout)

    def forward(
        self,
        x: Tensor | PairTensor,
        edge_index: Tensor,
        edge_attr: Tensor | None = None,
        return_attention_weights: bool = False,
    ) -> Tensor | tuple[Tensor, tuple[Tensor, Tensor]]:
        attended, alpha = self.attend(x, edge_index, edge_attr)  # Eq. 1–3
        normed = self.attention_norm(attended)
        out = self.output_norm(normed + self.output_dropout(self.feedforward(normed)))  # Eq. 4–5
        return (out, (edge_index, alpha)) if return_attention_weights else out
