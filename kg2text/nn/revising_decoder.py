"""The decoder of the Writing-editing Network."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from kg2text.nn.layer import Layer
from kg2text.nn.memory import Memory
from kg2text.nn.rows import Rows, by_graph, shared


@dataclass(frozen=True)
class RevisingState(Rows):
    hidden: Tensor
    memories: tuple[Memory, ...] = shared()


class RevisingDecoder(Layer):
    r"""A GRU that writes from a title, and with a second memory revises a draft. From `"Paper Abstract Writing
    through Editing Mechanism" <https://arxiv.org/abs/1805.06064>`_.

    .. math::
        a^m_t = \tanh \big( W_m [\textstyle\sum_i \mathrm{softmax}_i(h_t^\top m_i / \sqrt d)\, m_i \Vert h_t] \big),
        \qquad f_t = \mathrm{GRU}(a^{title}_t,\; a^{draft}_t)

    The last step is the attentive revision gate, whose equations are a GRU cell's: it keeps part of what the draft
    says, and mends the rest from the title. With no draft, :math:`f_t = a^{title}_t`.

    Shapes:
        - `start`: the title's `Memory`, and perhaps a draft's → a state
        - input: `x` `[batch, steps, channels]`, and a state from `start` or from an earlier call
        - output: `[batch, steps, channels]`, and the next state
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.out_channels = channels
        self.gru = nn.GRU(channels, channels, batch_first=True)
        self.outputs = nn.ModuleList(nn.Linear(2 * channels, channels) for _ in range(2))
        self.gate = nn.GRUCell(channels, channels)

    def start(self, memories: Sequence[Memory]) -> RevisingState:
        return RevisingState(memories[0].summary, tuple(memories))

    def forward(self, x: Tensor, state: RevisingState) -> tuple[Tensor, RevisingState]:
        dtype = next(self.parameters()).dtype
        with torch.autocast(x.device.type, enabled=False):  # cuDNN may pick float16, as for `BiLSTM`.
            hidden, last = self.gru(x.to(dtype), state.hidden[None].to(dtype).contiguous())
        queries, attended = by_graph(hidden, len(state.memories[0].states)), []
        for memory, output in zip(state.memories, self.outputs, strict=False):
            rows = memory.states.to(dtype)
            context = nn.functional.scaled_dot_product_attention(queries, rows, rows, memory.mask[:, None])
            attended.append(output(torch.cat([context, queries], dim=2)).tanh().flatten(0, 1))
        features = self.gate(*attended) if attended[1:] else attended[0]
        return features.view(hidden.shape), replace(state, hidden=last[0])
