"""The two networks. Each reads sketches with a graph transformer of its own."""

import torch
from torch import Tensor, nn

from kg2text.describing.profile.general.features import NODE_WIDTH, TOKEN_WIDTH, Floats, Graphs
from kg2text.nn import GraphTransformerLayer


class SketchEncoder(nn.Module):
    """`[nodes, width]`. Two layers bring a link what its ends are, and through the topic what the other links are."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.read = nn.Sequential(
            nn.Dropout(dropout), nn.Linear(NODE_WIDTH, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )
        self.layers = nn.ModuleList(GraphTransformerLayer(width, 4, 2 * width, dropout / 2) for _ in range(2))

    def forward(self, graphs: Graphs) -> Tensor:
        x, edge_index = self.read(torch.as_tensor(graphs.x)), torch.as_tensor(graphs.edge_index)
        for layer in self.layers:
            x = layer(x, edge_index)
        return x


def _head(inputs: int, width: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Linear(width, outputs))


class SelectorNetwork(nn.Module):
    """Log-odds that each sketch's node is the topic, `[sketches]`; and `[links, 3]`: `WORTH`, `NAME` and `RANK`."""

    def __init__(self, width: int = 64, dropout: float = 0.2) -> None:
        super().__init__()
        self.encoder = SketchEncoder(width, dropout)
        self.topic, self.link = _head(2 * width, width, 1), _head(2 * width, width, 3)

    def forward(self, graphs: Graphs) -> tuple[Tensor, Tensor]:
        nodes = self.encoder(graphs)
        topics = self.topic(torch.cat([nodes[graphs.topics], nodes[graphs.wholes]], dim=1))
        return topics.squeeze(1), self.link(torch.cat([nodes[graphs.links], nodes[graphs.links + 1]], dim=1))


class ChooserNetwork(nn.Module):
    """How natural each sentence is for its sketch, `[sentences]`: a sum over tokens, each read with its neighbours."""

    def __init__(self, width: int = 48, dropout: float = 0.1) -> None:
        super().__init__()
        self.encoder = SketchEncoder(width, dropout)
        self.token, self.context = nn.Linear(TOKEN_WIDTH, width), nn.Linear(2 * width, width)
        self.convolutions = nn.ModuleList(nn.Conv1d(width, width, 3, padding=1) for _ in range(2))
        self.dropout, self.score = nn.Dropout(dropout), nn.Linear(width, 1)
        nn.init.zeros_(self.score.weight)  # Training starts from the grammar's own order.

    def forward(self, graphs: Graphs, sentences: Floats, owners: list[int]) -> Tensor:
        """`sentences` is `[sentences, tokens, TOKEN_WIDTH]`, and `owners` has each one's sketch."""
        nodes, tokens = self.encoder(graphs), torch.as_tensor(sentences)
        context = self.context(torch.cat([nodes[graphs.topics], nodes[graphs.wholes]], dim=1))[owners]
        mask = tokens[..., -1:]
        x = (self.token(self.dropout(tokens)) + context[:, None]) * mask
        for convolution in self.convolutions:
            x = (x + nn.functional.gelu(convolution(x.transpose(1, 2)).transpose(1, 2))) * mask
        return (self.score(x) * mask).sum((1, 2))


class Networks(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.selector, self.chooser = SelectorNetwork(), ChooserNetwork()
