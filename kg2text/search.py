"""The one beam search. It knows only the model contract."""

import math
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor

from kg2text.graphs.data import ENTITY, GraphData
from kg2text.graphs.vocabulary import END, PAD, START, UNKNOWN


class Searchable(Protocol):
    """What the search needs of a model. Its state has `select(rows)`."""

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
    """

    beam: int = 4
    length_penalty: float = 1.0
    no_repeat: int = 4
    coverage: bool = False
    naming_reward: float = 1.75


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
    beam, size = search.beam, model.vocabulary_size
    limit = length_limits(batch)
    device = limit.device
    finished: list[list[Hypothesis]] = [[] for _ in range(len(limit))]
    graphs = torch.arange(len(limit), device=device)  # Those still being written.
    # Each graph has one row at the first step, and `beam` rows from then on.
    scores = torch.zeros(len(limit), 1, device=device)
    history = torch.full((len(limit), 1), START, device=device)
    state = model.start(batch)
    for length in count(1):
        log_probs, state = model.step(history[:, -1], state)
        log_probs = log_probs.float()
        width, row_graph = scores.size(1), graphs.repeat_interleave(scores.size(1))
        if length == 1:
            unnamed = _entity_phrases(batch, log_probs[:, size:].isfinite()) & search.coverage
            copies_left = _copy_limits(batch, unnamed.size(1))
        if search.coverage:
            log_probs[:, size:].add_(search.naming_reward * unnamed).masked_fill_(copies_left <= 0, -math.inf)
        ending = log_probs[:, END].nan_to_num(nan=-1e9, neginf=-1e9)
        log_probs[:, [PAD, UNKNOWN, START]] = -math.inf
        log_probs[:, END].masked_fill_(unnamed.any(1) | (length == 1), -math.inf)
        _block_repeats(log_probs, history[:, 1:], search.no_repeat)
        must_end = (length >= limit[row_graph]) | ~log_probs.isfinite().any(1)
        log_probs.masked_fill_(must_end[:, None], -math.inf)
        log_probs[:, END] = torch.where(must_end, ending, log_probs[:, END])

        # Twice the beam, so that it stays full even if every row would end.
        totals = (scores.view(-1, 1) + log_probs).view(len(graphs), -1)
        totals, choices = totals.topk(min(2 * beam, totals.size(1)))
        rows = choices // log_probs.size(1) + width * torch.arange(len(graphs), device=device)[:, None]
        actions = choices % log_probs.size(1)
        ends = (actions == END)[:, :beam] & totals[:, :beam].isfinite()
        ended = rows[:, :beam][ends]
        results = row_graph[ended].tolist(), totals[:, :beam][ends].tolist(), history[ended, 1:].tolist()
        for graph, total, written in zip(*results, strict=True):
            finished[graph].append(Hypothesis(total / length**search.length_penalty, written))

        scores, kept = totals.masked_fill(actions == END, -math.inf).topk(min(beam, totals.size(1)))
        wanting = torch.tensor([len(finished[graph]) < beam for graph in graphs.tolist()], device=device)
        going = wanting & scores[:, 0].isfinite()
        if not going.any():
            break
        graphs, scores = graphs[going], scores[going]
        rows, actions = rows.gather(1, kept)[going].flatten(), actions.gather(1, kept)[going].flatten()
        history = torch.cat([history[rows], actions[:, None]], dim=1)
        copied = torch.arange(unnamed.size(1), device=device) == actions[:, None] - size
        unnamed, copies_left = unnamed[rows] & ~copied, copies_left[rows] - copied.long()
        state = state.select(rows)
    return [sorted(hypotheses, reverse=True) for hypotheses in finished]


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
