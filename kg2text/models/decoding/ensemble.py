"""Several networks as one, for the search."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from kg2text.graphs.data import GraphData
from kg2text.models.decoding.search import Searchable
from kg2text.nn import Rows


@dataclass(frozen=True)
class _States:
    members: tuple[Rows, ...]

    def select(self, rows: Tensor, graphs: Tensor | slice | None = None) -> "_States":
        return _States(tuple(state.select(rows, graphs) for state in self.members))


class Ensemble:
    """The mean of its networks' probabilities. Each reads a batch of its own, with what it has retrieved."""

    def __init__(self, networks: Sequence[Searchable], batches: Sequence[GraphData]) -> None:
        self.networks, self.batches, self.vocabulary_size = networks, batches, networks[0].vocabulary_size

    def start(self, batch: GraphData) -> _States:
        return _States(tuple(network.start(own) for network, own in zip(self.networks, self.batches, strict=True)))

    def step(self, actions: Tensor, state: _States) -> tuple[Tensor, _States]:
        steps = [network.step(actions, own) for network, own in zip(self.networks, state.members, strict=True)]
        width = min(log_probs.size(1) for log_probs, _ in steps)  # No action may be one that a member cannot read.
        stacked = torch.stack([log_probs[:, :width] for log_probs, _ in steps])
        return stacked.logsumexp(0) - math.log(len(steps)), _States(tuple(own for _, own in steps))
