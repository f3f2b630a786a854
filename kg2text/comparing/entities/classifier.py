"""A learned vector for each node, a config's graph layers, and a linear map to the labels."""

from functools import cached_property

import torch
from torch import Tensor, nn
from torch_geometric.data import Data

from kg2text.common.errors import InputError
from kg2text.models.config import Config
from kg2text.models.graph_layers import graph_layers
from kg2text.models.layer_contract import LayerFactory, inputs_of

_MOST_NODES_FOR_ALL_PAIRS = 4000


class _Inputs:
    """What a layer may ask to know of a relational graph."""

    NAMES = frozenset({"batch", "edge_type", "edge_attr", "x_0"})

    def __init__(self, graph: Data, x: Tensor, relations: nn.Embedding | None) -> None:
        self.edge_type, self.x_0, self._relations = graph.edge_type, x, relations
        self.batch = x.new_zeros(len(x), dtype=torch.long)

    @cached_property
    def edge_attr(self) -> Tensor:
        assert self._relations
        return self._relations(self.edge_type)


class EntityClassifier(nn.Module):
    def __init__(self, config: Config, graph: Data, labels: int, layer: LayerFactory | None = None) -> None:
        super().__init__()
        self.layers = nn.ModuleList(graph_layers(config, layer))
        asked = {name for each in self.layers for name in inputs_of(each)}
        _check(asked, graph, is_built_in=layer is None)
        self.nodes = nn.Embedding(graph.num_nodes, config.width)
        nn.init.normal_(self.nodes.weight, std=0.01)  # Most nodes are seen too seldom to unlearn their noise.
        self.common = nn.Parameter(torch.randn(config.width))  # Without it, a relation alone could say nothing.
        self.labels = nn.Sequential(nn.Dropout(config.dropout), nn.Linear(config.width, labels))
        self.features = nn.Linear(config.node_features, config.width) if config.node_features else None
        self.relations = nn.Embedding(config.num_relations, config.width) if "edge_attr" in asked else None

    def forward(self, graph: Data) -> Tensor:
        """`[nodes, labels]`"""
        x = self.nodes.weight + self.common
        if self.features:
            x = x + self.features(graph.x.to(x.dtype))
        inputs = _Inputs(graph, x, self.relations)
        for layer in self.layers:
            x = layer(x, graph.edge_index, **{name: getattr(inputs, name) for name in inputs_of(layer)})
        return self.labels(x)


def _check(asked: set[str], graph: Data, is_built_in: bool) -> None:
    if lacking := sorted(asked - _Inputs.NAMES):
        raise InputError(f"a layer asks for {lacking[0]}, which only a data set's split graphs have")
    if is_built_in and "batch" in asked and graph.num_nodes > _MOST_NODES_FOR_ALL_PAIRS:
        raise InputError(
            f"attention over all pairs of nodes is for graphs of up to {_MOST_NODES_FOR_ALL_PAIRS:,} nodes"
        )
