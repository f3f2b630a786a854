"""From a graph encoder's states to a language model's input."""

import torch
from torch import Tensor, nn

from kg2text.nn.layer import Layer
from kg2text.nn.memory import Memory


class GraphBridge(Layer):
    r"""Puts each row of a `Memory` into a language model's input embeddings.

    .. math::
        s_r = \sigma\, W_2\, \mathrm{GELU}(W_1\, \mathrm{LayerNorm}(h_r)), \qquad
        x_t \leftarrow x_t + \operatorname{mean}_{r :\, \mathrm{phrase}(r) = \mathrm{phrase}(t)} s_r

    A node's state is added to the tokens that spell its name, so the model need not learn which state goes with
    which words. A row that no token spells becomes a token of its own, before the text: without a text, all do.

    Args:
        scale: σ, the root mean square of the language model's embeddings, which differs a hundredfold among models.

    Shapes:
        - input: `x` `[graphs, tokens, out_channels]`; `mask` `[graphs, tokens]`, true for real tokens; `phrase`
          `[graphs, tokens]`, the number of the phrase that a token is part of, or -1; and a `Memory` of `in_channels`
        - output: `[graphs, longest, out_channels]` and its mask, with the padding last
    """

    def __init__(self, in_channels: int, out_channels: int, scale: float = 1.0) -> None:
        super().__init__()
        self.scale = scale
        self.hidden = nn.Sequential(nn.LayerNorm(in_channels), nn.Linear(in_channels, 2 * in_channels), nn.GELU())
        self.out = nn.Linear(2 * in_channels, out_channels)

    def forward(self, x: Tensor, mask: Tensor, phrase: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        states = self.scale * self.out(self.hidden(memory.states)).to(x.dtype)
        is_named = mask & (phrase >= 0)
        # [graphs, tokens, rows]
        spells = (phrase[:, :, None] == memory.phrase[:, None]) & is_named[:, :, None] & memory.mask[:, None]
        shares = spells.to(x.dtype) / spells.sum(2, keepdim=True).clamp(min=1)
        stands_alone = memory.mask & ~spells.any(1)
        return packed(torch.cat([states, x + shares @ states], dim=1), torch.cat([stands_alone, mask], dim=1))


def packed(x: Tensor, mask: Tensor, padding_first: bool = False) -> tuple[Tensor, Tensor]:
    """Each sequence's real tokens side by side and in order, with no more padding than the longest needs."""
    order = mask.long().argsort(dim=1, descending=not padding_first, stable=True)
    longest = int(mask.sum(1).max())
    order = order[:, mask.size(1) - longest :] if padding_first else order[:, :longest]
    return x.take_along_dim(order[..., None], dim=1), mask.gather(1, order)
