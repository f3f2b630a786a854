"""The one beam search. It knows only the model contract."""

import math
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor

from kg2text.graphs.data import ENTITY, GraphData
from kg2text.graphs.vocabulary import END, PAD, START


class Searchable(Protocol):
    """What the search needs of a model. Its state has `select(rows, graphs)`, as `Rows` does."""

    vocabulary_size: int

    def start(self, batch: GraphData) -> Any: ...
    def step(self, actions: Tensor, state: Any) -> tuple[Tensor, Any]: ...


@dataclass(frozen=True)
class Search:
    """How to search.

    Attributes:
        beam: How many texts of each graph are kept at a step. 1 is greedy search.
        length_penalty: A finished text scores its log-probability over its length to this power.
        no_repeat: No run of this many actions may occur twice; 0 allows any.
        coverage: Forbid the end of text until each entity has been copied, and copy no phrase more often
            than the graph has triples that hold it.
        naming_reward: With `coverage`, this is added to the log-probability of an entity's first copy. Without
            it the likeliest beams are those that put off a hard entity, and they ramble until the length limit.
        min_length: The fewest actions of a text. A weak model's likeliest text is often its shortest.
        max_length: The most actions of a text, in place of a limit that grows with the graph.
    """

    beam: int = 4
    length_penalty: float = 1.0
    no_repeat: int = 4
    coverage: bool = False
    naming_reward: float = 1.75
    min_length: int = 0
    max_length: int = 0


class Hypothesis(NamedTuple):
    score: float
    actions: list[int]


def length_limits(batch: GraphData) -> Tensor:
    """`[graphs]`: the most actions that a graph's text may have, whatever else is in its batch."""
    words = torch.zeros_like(batch.title_length).index_add(0, batch.batch, batch.node_length)
    return (24 + 4 * batch.ptr.diff() + words + 8 * (batch.title_length - 1)).clamp(max=512)


@torch.inference_mode()
def beam_search(model: Searchable, batch: GraphData, search: Search) -> list[list[Hypothesis]]:
    """For each graph, its finished texts from best to worst."""
    limits = length_limits(batch)
    log_probs, state = model.step(torch.full_like(limits, START), model.start(batch))
    beams = Beams(batch, search, model.vocabulary_size, log_probs)
    for length in count(1):
        rows, graphs = beams.advance(log_probs.float()), slice(None)
        if length % _steps_between_looks(limits.device) == 0:
            going = beams.going.nonzero().squeeze(1)
            if not len(going):
                break
            if len(going) < len(beams.going):
                rows, graphs = beams.keep(going, rows), going  # type: ignore[assignment]
        log_probs, state = model.step(beams.history[:, -1], state.select(rows, graphs))
    return beams.hypotheses(len(limits))


def _steps_between_looks(device: torch.device) -> int:
    """On a GPU, a few steps of finished graphs cost less than stopping after each to see which they are."""
    return 1 if device.type == "cpu" else 8


class Beams:
    """The texts being written. `advance` reads nothing back from the device, so a GPU never waits for Python.

    Each graph has one row at the first step, and `beam` neighbouring rows from then on.
    """

    def __init__(self, batch: GraphData, search: Search, vocabulary_size: int, first_log_probs: Tensor) -> None:
        self.search, self.size = search, vocabulary_size
        self.limit = length_limits(batch)  # This and the next four have a row for each graph.
        if search.max_length:
            self.limit = torch.full_like(self.limit, search.max_length)
        self.graphs = torch.arange(len(self.limit), device=self.limit.device)
        self.scores = torch.zeros_like(self.limit, dtype=torch.float32)[:, None]
        self.finished = torch.zeros_like(self.limit)
        self.going = torch.ones_like(self.limit, dtype=torch.bool)
        self.history = torch.full_like(self.limit, START)[:, None]  # This and the next two have one for each text.
        self.unnamed = _entity_phrases(batch, first_log_probs[:, vocabulary_size:].isfinite()) & search.coverage
        self.copies_left = _copy_limits(batch, self.unnamed.size(1))
        self.endings: list[tuple[Tensor, Tensor, Tensor]] = []

    def advance(self, log_probs: Tensor) -> Tensor:
        """Extend the texts by one action, and return the earlier row that each new row continues."""
        search, (graphs, width), length = self.search, self.scores.shape, self.history.size(1)
        ending = log_probs[:, END].nan_to_num(nan=-1e9, neginf=-1e9)
        log_probs[:, : END + 1] = -math.inf  # The special actions.
        if search.coverage:
            copies = log_probs[:, self.size :]
            copies.add_(search.naming_reward * self.unnamed).masked_fill_(self.copies_left <= 0, -math.inf)
        _block_repeats(log_probs, self.history[:, 1:], search.no_repeat)
        best, actions = log_probs.topk(min(search.beam, log_probs.size(1)))
        best = best.nan_to_num(nan=-math.inf, neginf=-math.inf).view(graphs, width, -1)

        must_end = (length >= self.limit[:, None]) | ~best[..., 0].isfinite()
        may_end = must_end | (~self.unnamed.any(1).view(graphs, width) & (length > max(1, search.min_length)))
        ended = (self.scores + ending.view(graphs, width)).masked_fill(~may_end, -math.inf)
        totals = (self.scores.masked_fill(must_end, -math.inf)[..., None] + best).flatten(1)
        self.scores, choices = totals.topk(min(search.beam, totals.size(1)))
        self._finish(ended)

        rows = choices // best.size(2) + width * torch.arange(graphs, device=choices.device)[:, None]
        rows, actions = rows.flatten(), actions.view(graphs, -1).gather(1, choices).view(-1, 1)
        copied = torch.arange(self.unnamed.size(1), device=rows.device) == actions - self.size
        self.history = torch.cat([self.history[rows], actions], dim=1)
        self.unnamed, self.copies_left = self.unnamed[rows] & ~copied, self.copies_left[rows] - copied.long()
        return rows

    def _finish(self, ended: Tensor) -> None:
        """A text ends only if that is among its graph's best `beam` choices. A graph is done with `beam` texts."""
        choices = torch.cat([ended, self.scores], dim=1)
        least = choices.topk(min(self.search.beam, choices.size(1))).values[:, -1:]
        ended = ended.masked_fill((ended < least) | ~self.going[:, None], -math.inf)
        self.endings.append((self.graphs, ended, self.history))
        self.finished = self.finished + ended.isfinite().sum(1)
        self.going = self.going & (self.finished < self.search.beam) & self.scores[:, 0].isfinite()

    def keep(self, graphs: Tensor, rows: Tensor) -> Tensor:
        """Drop all but these graphs, here and from `rows`."""

        def of_texts(tensor: Tensor) -> Tensor:
            return tensor.unflatten(0, self.scores.shape)[graphs].flatten(0, 1)

        rows, self.history, self.unnamed, self.copies_left = map(
            of_texts, (rows, self.history, self.unnamed, self.copies_left)
        )
        self.limit, self.graphs, self.scores, self.finished, self.going = (
            each[graphs] for each in (self.limit, self.graphs, self.scores, self.finished, self.going)
        )
        return rows

    def hypotheses(self, graphs: int) -> list[list[Hypothesis]]:
        found: list[list[Hypothesis]] = [[] for _ in range(graphs)]
        for length, (numbers, ended, history) in enumerate(self.endings, 1):
            place, row = ended.isfinite().nonzero().unbind(1)
            texts = history[place * ended.size(1) + row, 1:]
            for graph, total, text in zip(
                numbers[place].tolist(), ended[place, row].tolist(), texts.tolist(), strict=True
            ):
                found[graph].append(Hypothesis(total / length**self.search.length_penalty, text))
        return [sorted(hypotheses, reverse=True) for hypotheses in found]


def _entity_phrases(batch: GraphData, copyable: Tensor) -> Tensor:
    """`[graphs, phrases]`: which of the phrases that the model can copy are entities."""
    entities = (batch.node_kind == ENTITY) & (batch.node_phrase < copyable.size(1))
    marked = torch.zeros_like(copyable)
    marked[batch.batch[entities], batch.node_phrase[entities]] = True
    return marked & copyable


def _copy_limits(batch: GraphData, phrases: int) -> Tensor:
    """`[graphs, phrases]`: how often each phrase may be copied, which is once for each triple that holds it."""
    nodes = batch.triple_index.flatten()
    nodes = nodes[batch.node_phrase[nodes] < phrases]
    limits = nodes.new_zeros(batch.num_graphs, phrases)
    limits.index_put_((batch.batch[nodes], batch.node_phrase[nodes]), torch.ones_like(nodes), accumulate=True)
    return limits.clamp(min=1)


def _block_repeats(log_probs: Tensor, written: Tensor, order: int) -> None:
    """Forbid each action that would complete a run of `order` actions for the second time."""
    if not order or written.size(1) < order:
        return
    runs = written.unfold(1, order, 1)
    same_start = (runs[..., :-1] == written[:, None, written.size(1) - order + 1 :]).all(2)
    log_probs.scatter_(1, runs[..., -1].masked_fill(~same_start, PAD), -math.inf)
