"""The network: a few graph transformers over a class and its paths, whose answers are averaged."""

import torch
from torch import Tensor, nn

from kg2text.describing.profile.evidence import Role
from kg2text.describing.profile.general.features import COUNTS_WIDTH, THING_KINDS, WORDS_WIDTH
from kg2text.nn import GraphTransformerLayer

OUTPUTS = (len(Role), 1, 1, len(THING_KINDS))  # A path's role, rank and case; and the class's kind.


class ProfileNetwork(nn.Module):
    """`[nodes, sum(OUTPUTS)]`. Two layers bring the class what its paths are."""

    def __init__(self, width: int = 48, dropout: float = 0.2) -> None:
        super().__init__()
        self.words = nn.Sequential(nn.Dropout(1.5 * dropout), nn.Linear(WORDS_WIDTH, width))
        self.counts = nn.Sequential(
            nn.Linear(COUNTS_WIDTH, 2 * width), nn.GELU(), nn.Dropout(dropout), nn.Linear(2 * width, width)
        )
        self.layers = nn.ModuleList(GraphTransformerLayer(width, 4, 2 * width, dropout) for _ in range(2))
        self.head = nn.Sequential(nn.GELU(), nn.Dropout(dropout), nn.Linear(2 * width, sum(OUTPUTS)))

    def forward(self, words: Tensor, counts: Tensor, edge_index: Tensor) -> Tensor:
        x = own = self.words(words) + self.counts(counts)
        for layer in self.layers:
            x = layer(x, edge_index)
        return self.head(torch.cat([own, x], dim=1))


class Committee(nn.Module):
    """With so few labels, one network's answer hangs on its seed."""

    def __init__(self, size: int = 3) -> None:
        super().__init__()
        self.members = nn.ModuleList(ProfileNetwork() for _ in range(size))

    def forward(self, words: Tensor, counts: Tensor, edge_index: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Chances of `[nodes, roles]`; ranks, and chances of common nouns, `[nodes]`; chances of `[nodes, kinds]`."""
        answers = torch.stack([member(words, counts, edge_index) for member in self.members])
        roles, ranks, cases, kinds = answers.split(OUTPUTS, dim=2)
        return (
            roles.softmax(2).mean(0),
            3 + ranks[..., 0].mean(0),
            cases[..., 0].sigmoid().mean(0),
            kinds.softmax(2).mean(0),
        )
