"""Encoding sequences of vectors that are laid end to end."""

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from kg2text.nn.layer import Layer
from kg2text.nn.rows import owners, pad, positions, sent_to


class BiLSTM(Layer):
    """A one-layer bidirectional LSTM over sequences that are laid end to end.

    Each direction is `channels / 2` wide, and no sequence may be empty.

    Shapes:
        - input: `x` `[total, channels]`, `lengths` `[sequences]`
        - output: every state `[total, channels]`, and each direction's last state `[sequences, channels]`
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        if channels % 2:
            raise ValueError(f"two directions cannot share {channels} channels")
        self.lstm = nn.LSTM(channels, channels // 2, batch_first=True, bidirectional=True)

    def forward(self, x: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        # Packing row numbers, not the rows, spares a padded copy of `x`: most phrases are short.
        lengths = lengths.cpu()
        numbers, _ = pad(torch.arange(len(x), device=lengths.device), lengths)
        packed = nn.utils.rnn.pack_padded_sequence(numbers, lengths, True, enforce_sorted=False)
        order = (packed.data, packed.data.argsort(), packed.unsorted_indices)
        there, back, unsorted = (sent_to(x.device, each) for each in order)  # type: ignore[arg-type]
        # Under autocast cuDNN may pick float16, whose gradients underflow without a loss scale.
        with torch.autocast(x.device.type, enabled=False):
            rows = x.index_select(0, there).to(next(self.parameters()).dtype)
            states, (last, _) = self.lstm(nn.utils.rnn.PackedSequence(rows, packed.batch_sizes))
        return states.data.index_select(0, back), last.transpose(0, 1).flatten(1).index_select(0, unsorted)


class LSTMPhraseEncoder(Layer):
    """GraphWriter's vertex embedding: the last states of a BiLSTM run over each phrase's words.

    Shapes:
        - input: `x` `[tokens, channels]`, `lengths` `[phrases]`
        - output: `[phrases, channels]`
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.bilstm = BiLSTM(channels)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        return self.bilstm(x, lengths)[1]


class PoolingPhraseEncoder(Layer):
    """A phrase as the scatter sum of its words, each gated by its distance from the phrase's end.

    The gate tells `part of` from `of part`, and lets the last word count as the head of a compound.

    Shapes:
        - input: `x` `[tokens, channels]`, `lengths` `[phrases]`
        - output: `[phrases, channels]`
    """

    def __init__(self, channels: int, distances: int = 4) -> None:
        super().__init__()
        self.gate = nn.Embedding(distances, channels)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        from_end = sent_to(x.device, lengths.repeat_interleave(lengths) - 1 - positions(lengths))
        gated = 2 * self.gate(from_end.clamp(max=self.gate.num_embeddings - 1)).sigmoid() * x
        sums = scatter(gated, owners(lengths, x.device), dim_size=len(lengths))
        return sums / sent_to(x.device, lengths).clamp(min=1)[:, None].to(x.dtype).sqrt()
