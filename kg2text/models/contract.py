"""The model contract: `loss` for the one training loop, `start` and `step` for the one search."""

from abc import ABC, abstractmethod
from typing import Any

from torch import Tensor, nn

from kg2text.graphs.data import GraphData


class Network(nn.Module, ABC):
    """What `train`, `generate`, `compare` and `describe` ask of a model.

    Attributes:
        vocabulary_size: How many actions write a subword. Those after them copy a phrase of the graph.
    """

    vocabulary_size: int

    @abstractmethod
    def loss(self, batch: GraphData) -> dict[str, Tensor]:
        """The weighted terms of the objective. `text` is the mean negative log-likelihood of an action."""

    @abstractmethod
    def score(self, batch: GraphData, texts: Tensor) -> Tensor:
        """The log-probability of each of `texts` `[graphs × texts of a graph, steps]`, which `PAD` fills out."""

    @abstractmethod
    def start(self, batch: GraphData) -> Any:
        """The state before the first action, with a row for each graph. It has `select`, as `Rows` does."""

    @abstractmethod
    def step(self, actions: Tensor, state: Any) -> tuple[Tensor, Any]:
        """Given the last `actions` `[rows]`, the next one's log-probabilities `[rows, actions]`."""

    def plan(self, batch: GraphData) -> Tensor | None:
        """`[triples]`, the sentence that each triple should be in; None for a model that does not plan."""
        return None

    def pretrained_weights(self) -> list[nn.Parameter]:
        """Those that came trained and are trained further, at the config's `base_rate`."""
        return []

    def forward(self, batch: GraphData) -> dict[str, Tensor]:
        """`loss`, under the name that distributed training and autocast wrap."""
        return self.loss(batch)
