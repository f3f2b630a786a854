"""Optimizers and the learning-rate schedule."""

import math
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from kg2text.models.config import Config

# Embeddings start at unit scale, about ten times that of a weight matrix, and need steps to match.
_EMBEDDING_RATE = 10.0


def orthogonalise(matrix: Tensor) -> Tensor:
    """`matrix` with its singular values moved near 1, by five Newton–Schulz steps (Jordan et al., 2024)."""
    if matrix.size(0) > matrix.size(1):
        return orthogonalise(matrix.t()).t()
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.t()
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Muon(torch.optim.Optimizer):
    """Orthogonalised momentum for the groups marked `matrices`, and AdamW for the others.

    torch's own Muon iterates in bfloat16, which most CPUs run many times slower than float32.
    """

    def __init__(self, groups: Iterable[dict[str, Any]], lr: float, weight_decay: float) -> None:
        super().__init__(groups, {"lr": lr, "weight_decay": weight_decay, "matrices": False})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            direction = self._orthogonal_direction if group["matrices"] else self._adam_direction
            for weight in group["params"]:
                if weight.grad is not None:
                    weight.mul_(1 - group["lr"] * group["weight_decay"])
                    weight.sub_(direction(weight.grad, self.state[weight]), alpha=group["lr"])

    @staticmethod
    def _orthogonal_direction(gradient: Tensor, state: dict[str, Tensor]) -> Tensor:
        momentum = state.setdefault("momentum", torch.zeros_like(gradient)).lerp_(gradient, 0.05)
        # Scaled to the size of AdamW's steps, so that one learning rate serves both.
        return orthogonalise(gradient.lerp(momentum, 0.95)) * (0.2 * math.sqrt(max(gradient.shape)))

    @staticmethod
    def _adam_direction(gradient: Tensor, state: dict[str, Tensor]) -> Tensor:
        if not state:
            state.update(step=torch.zeros(()), mean=torch.zeros_like(gradient), square=torch.zeros_like(gradient))
        step = float(state["step"].add_(1))
        mean, square = state["mean"].lerp_(gradient, 0.1), state["square"].lerp_(gradient.square(), 0.02)
        return mean / (1 - 0.9**step) / ((square / (1 - 0.98**step)).sqrt() + 1e-8)


def make_optimizer(network: nn.Module, config: Config) -> torch.optim.Optimizer:
    """The config's optimizer. Each group's `scale` is its share of the scheduled learning rate."""
    rate, decay = config.learning_rate, config.weight_decay
    if config.optimizer == "sgd":
        return torch.optim.SGD([{"params": network.parameters(), "scale": 1.0}], rate, 0.9, weight_decay=decay)
    embeddings = [module.weight for module in network.modules() if isinstance(module, nn.Embedding)]
    others = [(name, w) for name, w in network.named_parameters() if not any(w is each for each in embeddings)]
    # The output layer's rows are as unevenly trained as an embedding's, so it is not orthogonalised.
    hidden = {name for name, w in others if w.dim() == 2 and min(w.shape) > 1 and not name.endswith("write.weight")}
    groups = [
        {"params": embeddings, "scale": _EMBEDDING_RATE, "weight_decay": decay / _EMBEDDING_RATE},
        {"params": [w for name, w in others if name in hidden], "scale": 1.0, "matrices": True},
        {"params": [w for name, w in others if name not in hidden], "scale": 1.0, "weight_decay": 0.0},
    ]
    if config.optimizer == "muon":
        return Muon(groups, rate, decay)
    return torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), weight_decay=decay)


def learning_rate(config: Config, step: int, steps: int, epochs_done: float) -> float:
    """A warm-up, then a fall to the final rate: in a line over the run, or by cosine with warm restarts."""
    if config.restart_epochs:
        height = (1 + math.cos(math.pi * (epochs_done / config.restart_epochs % 1))) / 2
    else:
        height = 1 - step / steps
    rate = config.final_learning_rate + height * (config.learning_rate - config.final_learning_rate)
    return rate * min(1.0, (step + 1) / max(1, min(config.warmup_steps, steps // 5)))
