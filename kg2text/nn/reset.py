"""`reset_parameters` for layers that are made of other layers."""

from torch import nn


def reset_children(module: nn.Module) -> None:
    """Reset every layer inside `module`, looking through plain containers."""
    for child in module.children():
        reset = getattr(child, "reset_parameters", None)
        if reset:
            reset()
        else:
            reset_children(child)


class Layer(nn.Module):
    """A module whose parameters all belong to the layers inside it."""

    def reset_parameters(self) -> None:
        reset_children(self)
