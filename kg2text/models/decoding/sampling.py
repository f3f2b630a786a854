"""Drawing a text at random, with the search that finds the likeliest."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from kg2text.common.errors import InputError
from kg2text.graphs.data import GraphData
from kg2text.models.decoding.search import Searchable

_LAST_RESORT = 1e3  # Taken off the log-probability of an action outside the nucleus, which coverage may yet need.


@dataclass(frozen=True)
class Sampling:
    """Attributes:
    temperature: Log-probabilities are divided by it.
    top_p: Only the likeliest actions that together have this probability are drawn (Holtzman et al., 2020).
    """

    temperature: float = 1.0
    top_p: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.temperature < math.inf:
            raise InputError(f"--temperature must be above 0, not {self.temperature}")
        if not 0 < self.top_p <= 1:
            raise InputError(f"--top-p must be above 0 and at most 1, not {self.top_p}")
        if not 0 <= self.seed < 1 << 63:
            raise InputError(f"--seed must be from 0 to 2**63 - 1, not {self.seed}")


class Sampler:
    """A network with Gumbel noise on its log-probabilities, whose best action is therefore a draw from it.

    So a greedy search samples, and keeps to its rules of coverage and repeats.
    """

    def __init__(self, network: Searchable, sampling: Sampling, generator: torch.Generator) -> None:
        self.network, self.sampling, self.generator = network, sampling, generator
        self.vocabulary_size = network.vocabulary_size

    def start(self, batch: GraphData) -> Any:
        return self.network.start(batch)

    def step(self, actions: Tensor, state: Any) -> tuple[Tensor, Any]:
        log_probs, state = self.network.step(actions, state)
        log_probs = (log_probs.float() / self.sampling.temperature).log_softmax(1)
        if self.sampling.top_p < 1:
            ordered, order = log_probs.exp().sort(descending=True)
            is_outside = ordered.cumsum(1) - ordered >= self.sampling.top_p
            log_probs = log_probs - _LAST_RESORT * is_outside.scatter(1, order, is_outside)
        waits = torch.empty_like(log_probs).exponential_(generator=self.generator)
        return log_probs - waits.clamp(min=1e-20).log(), state
