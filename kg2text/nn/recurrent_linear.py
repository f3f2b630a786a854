"""One matrix that a loop applies at every step."""

from typing import Any

import torch
from torch import Tensor


class RecurrentLinear:
    """`offsets[t] + x @ weight.T` for step t's `x`, with the weight's gradient found in one product for all steps.

    Autograd would make a weight-sized gradient at each step, from a few rows, and add them up. That takes
    longer than all the rest of a wide LSTM's backward pass. Here the steps use the weight as a constant. The
    gradient that reaches `offsets` is that of every step's output, which is all that the weight needs.

    Shapes:
        - `weight` `[out_channels, in_channels]`, `offsets` `[steps, batch, out_channels]`
        - each call, of which there must be `steps`: `[batch, in_channels]` → `[batch, out_channels]`
    """

    def __init__(self, weight: Tensor, offsets: Tensor) -> None:
        self.inputs: list[Tensor] = []
        # Autocast keeps its copies of parameters only. It would cast this weight, and keep that, at every step.
        if weight.dtype == torch.float32 and not weight.is_meta and torch.is_autocast_enabled(weight.device.type):
            weight = weight.to(torch.get_autocast_dtype(weight.device.type))
        if torch.is_grad_enabled() and not torch.compiler.is_compiling():
            offsets, weight = _GradientAtOnce.apply(offsets, weight, self.inputs), weight.detach()
        self.transposed, self.offsets = weight.t(), offsets.unbind()

    def __call__(self, x: Tensor) -> Tensor:
        x = x.to(self.transposed.dtype)
        self.inputs.append(x.detach())
        return torch.addmm(self.offsets[len(self.inputs) - 1], x, self.transposed)


class _GradientAtOnce(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, offsets: Tensor, weight: Tensor, inputs: list[Tensor]) -> Tensor:
        ctx.inputs = inputs  # Still empty; the loop fills it before any backward pass.
        return offsets.view_as(offsets)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        return gradient, gradient.flatten(0, 1).t() @ torch.cat(ctx.inputs).to(gradient.dtype), None
