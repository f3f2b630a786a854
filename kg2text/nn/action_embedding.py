"""A decoder's input: the subword that it wrote, or the phrase that it copied."""

import torch
from torch import Tensor, nn

from kg2text.nn.memory import Memory
from kg2text.nn.reset import Layer


class ActionEmbedding(Layer):
    """A subword's embedding, or for a copy the projected mean of the phrase's memory rows.

    Shapes:
        - `start`: a `Memory` and its `membership()` → a state, with a row for each graph
        - input: `actions` `[batch, steps]`, and a state from `start` or from an earlier call
        - output: `[batch, steps, channels]`, and the next state
    """

    def __init__(self, vocabulary_size: int, channels: int) -> None:
        super().__init__()
        self.subwords = nn.Embedding(vocabulary_size, channels)
        self.copied = nn.Linear(channels, channels)

    def start(self, memory: Memory, membership: Tensor) -> tuple[Tensor, ...]:
        means = membership.transpose(1, 2) @ memory.states / membership.sum(1).clamp(min=1)[..., None]
        # One spare row, so that there is something to gather even when nothing can be copied.
        return (nn.functional.pad(self.copied(means), (0, 0, 0, 1)),)

    def forward(self, actions: Tensor, state: tuple[Tensor, ...]) -> tuple[Tensor, tuple[Tensor, ...]]:
        phrases, size = state[0], self.subwords.num_embeddings
        copies = phrases.gather(1, (actions - size).clamp(min=0)[..., None].expand(-1, -1, phrases.size(2)))
        return torch.where(actions[..., None] < size, self.subwords(actions.clamp(max=size - 1)), copies), state


class ChecklistEmbedding(ActionEmbedding):
    """`ActionEmbedding`, plus a gated sum of the phrases that have not been copied yet.

    A small decoder otherwise loses track of what it has said, and drops or repeats an entity. The gate
    learns which phrases are owed: a predicate is usually said in other words, and never copied.
    """

    def __init__(self, vocabulary_size: int, channels: int) -> None:
        super().__init__(vocabulary_size, channels)
        self.owed = nn.Sequential(nn.Linear(channels, 2 * channels), nn.GLU())

    def start(self, memory: Memory, membership: Tensor) -> tuple[Tensor, ...]:
        (phrases,) = super().start(memory, membership)
        return phrases, self.owed(phrases[:, :-1]), membership.sum(1) > 0

    def forward(self, actions: Tensor, state: tuple[Tensor, ...]) -> tuple[Tensor, tuple[Tensor, ...]]:
        phrases, owed, waiting = state
        copy_actions = self.subwords.num_embeddings + torch.arange(waiting.size(1), device=actions.device)
        waiting = waiting[:, None] & ((actions[..., None] == copy_actions).cumsum(1) == 0)
        x, _ = super().forward(actions, state)
        return x + waiting.to(owed.dtype) @ owed, (phrases, owed, waiting[:, -1])
