"""GraphWriter's input-feeding LSTM decoder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from kg2text.nn.attention import Attention, KeysValues
from kg2text.nn.memory import Memory
from kg2text.nn.reset import Layer
from kg2text.nn.rows import Rows


@dataclass(frozen=True)
class LSTMState(Rows):
    hidden: Tensor
    cell: Tensor
    context: Tensor
    sources: tuple[KeysValues, ...]
    masks: tuple[Tensor, ...]


class LSTMDecoder(Layer):
    r"""An LSTM that attends over each of its memories and is fed its own last context (Eq. 6–7 of
    `GraphWriter <https://arxiv.org/abs/1904.02342>`_).

    .. math::
        h_t = \mathrm{LSTM}(h_{t-1}, [x_t \Vert c_{t-1}]), \qquad
        c_t = \Vert_m \big( h_t + \mathrm{Attention}_m(h_t, \mathrm{memory}_m) \big)

    The hidden and cell states start as the first memory's summary, which in GraphWriter is the global node.

    Args:
        channels: The width of the hidden state and of each memory.
        heads: Attention heads for each memory.
        memories: How many memories `start` takes.
        in_channels: The width of the input, if that is not `channels`.

    Shapes:
        - input: `x` `[batch, steps, in_channels]`, and a state from `start` or from an earlier call
        - output: :math:`[h_t \Vert c_t]` as `[batch, steps, out_channels]`, and the next state
    """

    def __init__(self, channels: int, heads: int = 4, memories: int = 1, in_channels: int | None = None) -> None:
        super().__init__()
        self.out_channels = (1 + memories) * channels
        self.cell = nn.LSTMCell((in_channels or channels) + memories * channels, channels)
        self.attentions = [Attention(channels, heads) for _ in range(memories)]
        self.attention = nn.ModuleList(self.attentions)

    def start(self, memories: Sequence[Memory]) -> LSTMState:
        summary = memories[0].summary
        pairs = zip(self.attentions, memories, strict=True)
        return LSTMState(
            hidden=summary,
            cell=summary,
            context=summary.new_zeros(len(summary), len(memories) * summary.size(1)),
            sources=tuple(attention.project(memory.states) for attention, memory in pairs),
            masks=tuple(memory.mask[:, None, None] for memory in memories),
        )

    def forward(self, x: Tensor, state: LSTMState) -> tuple[Tensor, LSTMState]:
        hidden, cell, context = state.hidden, state.cell, state.context
        features = []
        for step in x.unbind(1):
            hidden, cell = self.cell(torch.cat([step, context], dim=1), (hidden, cell))
            attended = zip(self.attentions, state.sources, state.masks, strict=True)
            context = torch.cat(
                [hidden + attend(hidden[:, None], source, mask)[:, 0] for attend, source, mask in attended], 1
            )
            features.append(torch.cat([hidden, context], dim=1))
        return torch.stack(features, dim=1), replace(state, hidden=hidden, cell=cell, context=context)
