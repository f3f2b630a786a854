"""A model of four parts: an encoder, an embedding, a decoder and a head."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import torch
from torch import Tensor, nn

from kg2text.graphs.data import GraphData
from kg2text.graphs.vocabulary import PAD, START
from kg2text.models.contract import Network
from kg2text.nn import ActionEmbedding, Memory, PrototypePointer, PrototypeWords
from kg2text.nn.rows import Rows, by_graph, pad, shared


@dataclass(frozen=True)
class Encoding:
    """All that an encoder may hand over, for those that make more than one `Memory`.

    Attributes:
        memories: What the decoder attends to and the head copies from.
        guidance: Further arguments for the head, each with a row for each graph.
        losses: The encoder's own training objectives, by name.
    """

    memories: tuple[Memory, ...]
    guidance: tuple[Tensor, ...] = ()
    losses: Mapping[str, Tensor] = field(default_factory=dict)

    @classmethod
    def of(cls, encoded: "Memory | Encoding") -> "Encoding":
        return cls((encoded,)) if isinstance(encoded, Memory) else encoded


@dataclass(frozen=True)
class State(Rows):
    """Everything that the next step needs, for each text being written."""

    decoder: Rows
    embedding: Rows
    pointer: Rows | None
    memory: Memory = shared()
    membership: Tensor = shared()
    guidance: tuple[Tensor, ...] = shared()


class GraphToText(Network):
    """An encoder, a decoder and an output head.

    Args:
        encoder: `batch → Memory` or `batch → Encoding`. One that groups triples into sentences also has `plan(batch)`.
        embedding: Turns the last action into the decoder's input.
        decoder: Has `start(memories) → state`, and `(x, state) → (features, state)`.
        head: `(features, memory, membership, *guidance) → log-probabilities`, for each step on its own. In
            training it may score only the first subwords, if the targets hold no others.
        dropout: Applied to the decoder's input and output.
        label_smoothing: The share of the target's probability that is spread over all subwords.
        loss_weights: The weight of each loss by its name; 1 for any that is not named.
        pointer: Mixes the head's distribution with the words of the batch's retrieved sentences.
    """

    def __init__(
        self,
        encoder: nn.Module,
        embedding: ActionEmbedding,
        decoder: Any,
        head: nn.Module,
        dropout: float = 0.0,
        label_smoothing: float = 0.0,
        loss_weights: Mapping[str, float] | None = None,
        pointer: PrototypePointer | None = None,
    ) -> None:
        super().__init__()
        self.encoder, self.embedding, self.decoder, self.head = encoder, embedding, decoder, head
        self.pointer = pointer
        self.dropout = nn.Dropout(dropout)
        self.label_smoothing = label_smoothing
        self.loss_weights = dict(loss_weights or {})
        self.vocabulary_size = embedding.subwords.num_embeddings

    def encode(self, batch: GraphData) -> Encoding:
        return Encoding.of(self.encoder(batch))

    def loss(self, batch: GraphData) -> dict[str, Tensor]:
        encoding = self.encode(batch)
        return self._weighted({"text": self._text_loss(batch, encoding)[0], **encoding.losses})

    def _text_loss(self, batch: GraphData, encoding: Encoding) -> tuple[Tensor, Tensor]:
        """The loss, and the log-probabilities that it came from."""
        target, mask = pad(batch.target, batch.on_host().target_length, fill=PAD)
        log_probs, state = self._predict(fed(target), self._start(batch, encoding))
        subwords = log_probs.size(2) - state.membership.size(2)
        column = torch.where(target < self.vocabulary_size, target, target - self.vocabulary_size + subwords)
        loss = -log_probs.gather(2, column[..., None]).squeeze(2)
        if self.training and self.label_smoothing:
            loss = loss.lerp(-log_probs[..., :subwords].mean(2), self.label_smoothing)
        return (loss * mask).sum() / mask.sum(), log_probs

    def _weighted(self, losses: Mapping[str, Tensor]) -> dict[str, Tensor]:
        return {name: self.loss_weights.get(name, 1.0) * value for name, value in losses.items()}

    def score(self, batch: GraphData, texts: Tensor) -> Tensor:
        rows = torch.arange(batch.num_graphs, device=texts.device).repeat_interleave(len(texts) // batch.num_graphs)
        state = self.start(batch).select(rows, slice(None))
        log_probs, _ = self._predict(fed(texts), state)
        return log_probs.gather(2, texts[..., None]).squeeze(2).masked_fill(texts == PAD, 0).sum(1)

    def plan(self, batch: GraphData) -> Tensor | None:
        planner = getattr(self.encoder, "plan", None)
        return planner(batch) if planner else None

    def start(self, batch: GraphData) -> State:
        return self._start(batch, self.encode(batch))

    def step(self, actions: Tensor, state: State) -> tuple[Tensor, State]:
        log_probs, state = self._predict(actions[:, None], state)
        return log_probs[:, 0], state

    def _start(self, batch: GraphData, encoding: Encoding) -> State:
        memory, host = Memory.join(encoding.memories), batch.on_host()
        membership = memory.membership(None if host is batch else host.count_phrases())
        pointer = None
        if self.pointer is not None:
            words, _ = pad(batch.precedent, host.precedent_length)
            pointer = self.pointer.start(PrototypeWords(*words.long().unbind(2)))
        embedding = self.embedding.start(memory, membership)
        return State(self.decoder.start(encoding.memories), embedding, pointer, memory, membership, encoding.guidance)

    def _predict(self, actions: Tensor, state: State) -> tuple[Tensor, State]:
        x, embedding = self.embedding(actions, state.embedding)
        features, decoder = self.decoder(self.dropout(x), state.decoder)
        features, graphs = self.dropout(features), len(state.membership)
        log_probs = self.head(by_graph(features, graphs), state.memory, state.membership, *state.guidance)
        log_probs, pointer = log_probs.reshape(*actions.shape, -1), state.pointer
        if self.pointer is not None:
            log_probs, pointer = self.pointer(log_probs, features, actions, pointer)
        return log_probs, replace(state, embedding=embedding, decoder=decoder, pointer=pointer)


def fed(texts: Tensor) -> Tensor:
    """What a decoder is given at each step of `texts`: the action before."""
    return nn.functional.pad(texts[:, :-1], (1, 0), value=START)
