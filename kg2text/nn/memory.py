"""What an encoder hands to a decoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from kg2text.nn.rows import Rows, pad


@dataclass(frozen=True)
class Memory(Rows):
    """Padded encoder states. Every graph has at least one real row.

    Attributes:
        states: `[graphs, rows, channels]`.
        mask: `[graphs, rows]`, true for real rows.
        summary: `[graphs, channels]`, one vector for the whole graph.
        phrase: `[graphs, rows]`, the phrase that copying a row writes, or -1. Rows may share a phrase.
    """

    states: Tensor
    mask: Tensor
    summary: Tensor
    phrase: Tensor

    @classmethod
    def from_flat(cls, states: Tensor, phrase: Tensor, lengths: Tensor, summary: Tensor) -> "Memory":
        """Pad rows that are laid end to end, `lengths[g]` of them for graph `g`."""
        padded, mask = pad(states, lengths)
        return cls(padded, mask, summary, pad(phrase, lengths, fill=-1)[0])

    @classmethod
    def join(cls, memories: Sequence["Memory"]) -> "Memory":
        """The rows of all `memories`, with the first one's summary."""
        return cls(
            torch.cat([memory.states for memory in memories], dim=1),
            torch.cat([memory.mask for memory in memories], dim=1),
            memories[0].summary,
            torch.cat([memory.phrase for memory in memories], dim=1),
        )

    def membership(self, phrases: int | None = None) -> Tensor:
        """`[graphs, rows, phrases]`: 1 where a row copies a phrase, else 0. Giving their count spares a GPU a wait."""
        numbers = torch.arange(int(self.phrase.max()) + 1 if phrases is None else phrases, device=self.phrase.device)
        return (self.phrase[..., None] == numbers).to(self.states.dtype)
