"""Making and calling any PyG module as a graph layer, by the names in its signatures."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter

from torch import Tensor, nn
from torch_geometric.nn import Sequential

from kg2text.models.config import Config
from kg2text.models.structure import INPUTS, Structure

LayerFactory = Callable[..., nn.Module]


def factory_arguments(factory: LayerFactory, config: Config) -> tuple[list[int], dict[str, int]]:
    """The channel count, and each other size that `factory` names and has no default for."""
    parameters = list(inspect.signature(factory).parameters.values())
    twice = [each.name for each in parameters[1:2]] == ["out_channels"]
    sizes = {
        **dict.fromkeys(("hidden_channels", "out_channels", "edge_dim"), config.width),
        "num_relations": config.num_relations,
        "num_layers": config.layers,
        "heads": config.heads,
    }
    required = (each.name for each in parameters[1 + twice :] if each.default is Parameter.empty)
    return [config.width] * (1 + twice), {name: sizes[name] for name in required if name in sizes}


def makes_whole_stack(factory: LayerFactory, config: Config) -> bool:
    return "num_layers" in factory_arguments(factory, config)[1]


def make_layer(factory: LayerFactory, config: Config) -> nn.Module:
    channels, sizes = factory_arguments(factory, config)
    layer = factory(*channels, **sizes)
    # Asking for a size is asking for the input, even where `forward` only passes it on in `**kwargs`.
    asked = {name for size, name in (("edge_dim", "edge_attr"), ("num_relations", "edge_type")) if size in sizes}
    if not isinstance(layer, nn.Module):
        raise TypeError(f"it must make a torch.nn.Module, not {type(layer).__name__}")
    parameters = _parameters(layer)
    if asked:
        passes_on = any(each.kind is Parameter.VAR_KEYWORD for each in parameters.values())
        layer.graph_inputs = sorted({*inputs_of(layer), *(asked if passes_on else asked & set(parameters))})  # type: ignore[assignment]
    return _EdgesByName(layer) if "edge_index" in list(parameters)[2:] else layer


def _parameters(layer: nn.Module) -> Mapping[str, Parameter]:
    if isinstance(layer, Sequential):  # Its `forward` may take only `*args`.
        return {name: Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in layer.signature.param_dict}
    return inspect.signature(layer.forward).parameters


def inputs_of(layer: nn.Module) -> list[str]:
    """What `layer` is given beside `x` and `edge_index`: its `graph_inputs`, or else those that `forward` names.

    An optional `edge_attr` is given only to a layer with an `edge_dim`. Most of PyG's have no weights for it without.
    """
    if hasattr(layer, "graph_inputs"):
        return list(layer.graph_inputs)  # type: ignore[arg-type]
    parameters = _parameters(layer)
    names = [name for name in list(parameters)[1:] if name in INPUTS]
    is_spare = "edge_attr" in names and parameters["edge_attr"].default is not Parameter.empty
    return [name for name in names if name != "edge_attr" or not is_spare or getattr(layer, "edge_dim", None)]


def run_layers(layers: Iterable[nn.Module], x: Tensor, structure: Structure) -> Tensor:
    for layer in layers:
        x = layer(x, structure.edge_index, **structure.inputs(inputs_of(layer)))
    return x


class _EdgesByName(nn.Module):
    """For a layer whose second parameter is not `edge_index`, as in `GCN2Conv(x, x_0, edge_index)`."""

    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.layer, self.graph_inputs = layer, inputs_of(layer)

    def forward(self, x: Tensor, edge_index: Tensor, **inputs: Tensor) -> Tensor:
        return self.layer(x, edge_index=edge_index, **inputs)


class Activated(nn.Module):
    """A convolution, and then a PReLU."""

    def __init__(self, convolution: nn.Module) -> None:
        super().__init__()
        self.convolution, self.activation = convolution, nn.PReLU()
        self.graph_inputs = inputs_of(convolution)

    def forward(self, x: Tensor, edge_index: Tensor, **inputs: Tensor) -> Tensor:
        return self.activation(self.convolution(x, edge_index, **inputs))


class Residual(Activated):
    """`Activated`, added to its input. Bare attention layers average a small graph's nodes into one vector."""

    def forward(self, x: Tensor, edge_index: Tensor, **inputs: Tensor) -> Tensor:
        return x + super().forward(x, edge_index, **inputs)
