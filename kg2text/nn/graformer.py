"""The encoder of Graformer."""

import torch
from torch import Tensor, nn

from kg2text.nn.global_attention import GlobalAttentionLayer
from kg2text.nn.layer import Layer


class Graformer(Layer):
    r"""The encoder from `"Modeling Graph Structure via Relative Position for Text Generation from Knowledge
    Graphs" <https://arxiv.org/abs/2006.09242>`_: a stack of `GlobalAttentionLayer`s, and a last normalisation.

    .. math::
        \alpha^n_{ij} = \mathrm{softmax}_j \big( (W^n_K x_j)^\top W^n_Q x_i / \sqrt{d / N} + \gamma^n(R_{ij}) \big)

    R is the length of the shortest directed path from i to j, or the negative of that from j to i if it is
    shorter, or ∞. Each head n learns a scalar γ for ∞ and for each length up to `reach`, which longer paths
    share. All layers use the same γ.

    Shapes:
        - input: `x` `[nodes, channels]`; `edge_index`, unused; `batch` `[nodes]`; R as `signed_distance`
          `[graphs, most nodes, most nodes]`
        - output: `[nodes, channels]`
    """

    def __init__(
        self,
        channels: int,
        num_layers: int,
        heads: int = 4,
        feedforward_channels: int | None = None,
        dropout: float = 0.0,
        reach: int = 12,
    ) -> None:
        super().__init__()
        self.reach = reach
        self.positions = nn.Embedding(2 * reach + 2, heads)
        self.blocks = nn.ModuleList(
            GlobalAttentionLayer(channels, heads, feedforward_channels, dropout) for _ in range(num_layers)
        )
        self.norm = nn.LayerNorm(channels)

    def forward(self, x: Tensor, edge_index: Tensor, batch: Tensor, signed_distance: Tensor) -> Tensor:
        within_reach = signed_distance.clamp(-self.reach, self.reach) + self.reach
        position = torch.where(signed_distance.isinf(), 2 * self.reach + 1, within_reach).long()
        bias = self.positions(position).permute(0, 3, 1, 2)
        for block in self.blocks:
            x = block(x, edge_index, batch, bias)
        return self.norm(x)
