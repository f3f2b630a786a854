"""The graph layers that an encoder can stack: the built-in ones by name, and any of a user's."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch_geometric.nn import MLP, GATConv, GATv2Conv, GCNConv, GINEConv, GPSConv, RGCNConv, TransformerConv

from kg2text.models.config import Config
from kg2text.models.layer_contract import Activated, LayerFactory, Residual, make_layer, makes_whole_stack
from kg2text.nn import CascadedEncoder, Graformer, GraphAttentionLayer, GraphTransformerLayer
from kg2text.nn.global_attention import GlobalAttentionLayer


def _repeated(factory: LayerFactory, config: Config) -> list[nn.Module]:
    return [make_layer(factory, config) for _ in range(config.layers)]


def _with_prelu_between(factory: LayerFactory, config: Config) -> list[nn.Module]:
    convolutions = _repeated(factory, config)
    return [*map(Activated, convolutions[:-1]), *convolutions[-1:]]


def _multi_head(convolution: LayerFactory, config: Config) -> LayerFactory:
    return lambda channels: convolution(channels, channels // config.heads, heads=config.heads, dropout=config.dropout)


def _graph_transformer(config: Config) -> list[nn.Module]:
    options: dict[str, Any] = {
        "scale_by_width": config.attention_scale == "width",
        "feedforward_dropout": config.dropout_outside_attention,
    }
    return _repeated(partial(GraphTransformerLayer, **_block_sizes(config), **options), config)


def _gat(config: Config) -> list[nn.Module]:
    if config.gat_variant == "pyg":
        return _BUILT_IN["gat-conv"](config)
    return _repeated(partial(GraphAttentionLayer, heads=config.heads, dropout=config.dropout), config)


def _gps(config: Config) -> list[nn.Module]:
    def layer(channels: int, edge_dim: int) -> nn.Module:
        local = GINEConv(MLP([channels] * 3, norm=None), edge_dim=edge_dim)
        return GPSConv(channels, local, config.heads, config.dropout)

    return _repeated(layer, config)


class _NodeTransformer(nn.Module):
    """`Graformer` without its relative positions."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.blocks = nn.ModuleList(_repeated(partial(GlobalAttentionLayer, **_block_sizes(config)), config))
        self.norm = nn.LayerNorm(config.width)

    def forward(self, x: Tensor, edge_index: Tensor, batch: Tensor) -> Tensor:
        for block in self.blocks:
            x = block(x, edge_index, batch)
        return self.norm(x)


def _block_sizes(config: Config) -> dict[str, Any]:
    return {"heads": config.heads, "feedforward_channels": config.feedforward, "dropout": config.dropout}


_BUILT_IN: dict[str, Callable[[Config], list[nn.Module]]] = {
    "graph-transformer": _graph_transformer,
    "gat": _gat,
    "gat-conv": lambda c: _with_prelu_between(_multi_head(GATConv, c), c),
    "gat-residual": lambda c: list(map(Residual, _repeated(_multi_head(GATConv, c), c))),
    "gatv2": lambda c: _with_prelu_between(_multi_head(GATv2Conv, c), c),
    "transformer-conv": lambda c: _with_prelu_between(_multi_head(TransformerConv, c), c),
    "gcn": lambda c: _with_prelu_between(GCNConv, c),
    "rgcn": lambda c: _with_prelu_between(RGCNConv, c),
    "gps": _gps,
    "graformer": lambda c: [Graformer(c.width, c.layers, **_block_sizes(c))],
    "cge-lw": lambda c: [CascadedEncoder(c.width, c.layers, c.num_relations, **_block_sizes(c))],
    "transformer": lambda c: [_NodeTransformer(c)],
    "none": lambda c: [],
}


def graph_layers(config: Config, factory: LayerFactory | None = None) -> list[nn.Module]:
    """The config's `encoder`; or `factory`'s whole stack, or `config.layers` of its layers with a PReLU between them.

    They draw from a generator of their own, so the rest of a model starts the same whichever they are.
    """
    seed = int(torch.randint(1 << 62, ()))
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        if not factory:
            return _BUILT_IN[config.encoder](config)
        if makes_whole_stack(factory, config):
            return [make_layer(factory, config)]
        return _with_prelu_between(factory, config)


def separate_layers(config: Config, count: int, factory: LayerFactory | None = None) -> list[nn.Module | None]:
    """`count` layers to run apart, each of which may be None. A whole stack is made again for each, one layer deep."""
    layers = graph_layers(config.updated({"layers": count}), factory)
    if len(layers) == count:
        return list(layers)
    return [graph_layers(config.updated({"layers": 1}), factory)[0] if layers else None for _ in range(count)]
