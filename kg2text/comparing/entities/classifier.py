"""A learned vector for each node, a config's graph layers, and a linear map to the labels."""

from functools import cached_property

import torch
from torch import Tensor, nn
from torch_geometric.data import Data
from torch_geometric.nn import FastRGCNConv

from kg2text.common.errors import InputError
from kg2text.models.config import Config
from kg2text.models.graph_layers import graph_layers
from kg2text.models.layer_contract import LayerFactory, inputs_of

_MOST_NODES_FOR_ALL_PAIRS, _MOST_WEIGHTS = 4000, 1 << 28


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


class _NodeVectors(nn.Module):
    def __init__(self, config: Config, nodes: int) -> None:
        super().__init__()
        self.own = nn.Parameter(0.01 * torch.randn(nodes, config.width))  # Most are seen too seldom to unlearn noise.
        self.common = nn.Parameter(torch.randn(config.width))  # Without it, a relation alone could say nothing.

    def forward(self, graph: Data) -> Tensor:
        return self.own + self.common


class _FeaturelessRGCN(nn.Module):
    """The first layer of R-GCN as its paper has it: the input is one-hot, so a node has a vector a relation."""

    def __init__(self, config: Config, nodes: int) -> None:
        super().__init__()
        self.convolution = FastRGCNConv(nodes, config.width, config.num_relations)

    def forward(self, graph: Data) -> Tensor:
        return self.convolution(None, graph.edge_index, graph.edge_type).relu()


class EntityClassifier(nn.Module):
    def __init__(self, config: Config, graph: Data, labels: int, layer: LayerFactory | None = None) -> None:
        super().__init__()
        is_rgcn = layer is None and config.encoder == "rgcn" and config.layers > 0
        if is_rgcn and graph.num_nodes * config.num_relations * config.width > _MOST_WEIGHTS:
            raise InputError(
                "rgcn has weights for each node and relation, which are too many here; give RGCNConv itself"
            )
        self.layers = nn.ModuleList(graph_layers(config.updated({"layers": config.layers - is_rgcn}), layer))
        asked = {name for each in self.layers for name in inputs_of(each)}
        _check(asked, graph, is_built_in=layer is None)
        self.start = (_FeaturelessRGCN if is_rgcn else _NodeVectors)(config, graph.num_nodes)
        self.labels = nn.Sequential(nn.Dropout(config.dropout), nn.Linear(config.width, labels))
        self.features = nn.Linear(config.node_features, config.width) if config.node_features else None
        self.relations = nn.Embedding(config.num_relations, config.width) if "edge_attr" in asked else None

    def forward(self, graph: Data) -> Tensor:
        """`[nodes, labels]`"""
        x = self.start(graph)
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
