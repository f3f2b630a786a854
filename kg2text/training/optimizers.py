"""Optimizers and the learning-rate schedule."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from kg2text.models.config import Config
from kg2text.models.contract import Network


def orthogonalise(matrices: Tensor) -> Tensor:
    """A matrix, or a stack, with its singular values moved near 1, by five Newton–Schulz steps (Jordan et al.)."""
    if matrices.dim() == 2:
        return orthogonalise(matrices[None])[0]
    if matrices.size(1) > matrices.size(2):
        return orthogonalise(matrices.mT).mT
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Muon(torch.optim.Optimizer):
    """Orthogonalised momentum for the groups marked `matrices`, and AdamW for the others.

    torch's own Muon iterates in bfloat16, which most CPUs run many times slower than float32. Each operation here
    covers a whole group, or all its matrices of one shape, since on a GPU a call costs more than its arithmetic.
    """

    def __init__(self, groups: Iterable[dict[str, Any]], lr: float, weight_decay: float) -> None:
        super().__init__(groups, {"lr": lr, "weight_decay": weight_decay, "matrices": False})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            if weights := [weight for weight in group["params"] if weight.grad is not None]:
                torch._foreach_mul_(weights, 1 - group["lr"] * group["weight_decay"])
                (self._orthogonal_step if group["matrices"] else self._adam_step)(weights, group["lr"])

    def _orthogonal_step(self, weights: list[Any], rate: float) -> None:
        gradients, momenta = [weight.grad for weight in weights], self._kept("momentum", weights)
        torch._foreach_lerp_(momenta, gradients, 0.05)
        by_shape = defaultdict(list)
        for weight, direction in zip(weights, torch._foreach_lerp(gradients, momenta, 0.95), strict=True):
            by_shape[weight.shape].append((weight, direction))
        for shape, pairs in by_shape.items():
            alike, directions = zip(*pairs, strict=True)
            steps = orthogonalise(torch.stack(directions)).contiguous().unbind()
            # Scaled to the size of AdamW's steps, so that one learning rate serves both.
            torch._foreach_sub_(alike, steps, alpha=rate * 0.2 * math.sqrt(max(shape)))

    def _adam_step(self, weights: list[Any], rate: float) -> None:
        gradients = [weight.grad for weight in weights]
        means, squares = self._kept("mean", weights), self._kept("square", weights)
        counts = [self.state[weight].setdefault("step", torch.zeros(())) for weight in weights]
        torch._foreach_add_(counts, 1)
        steps = torch.stack(counts).tolist()
        torch._foreach_lerp_(means, gradients, 0.1)
        torch._foreach_lerp_(squares, torch._foreach_mul(gradients, gradients), 0.02)
        spreads = torch._foreach_sqrt(torch._foreach_div(squares, [1 - 0.98**step for step in steps]))
        torch._foreach_add_(spreads, 1e-8)
        torch._foreach_addcdiv_(weights, means, spreads, [-rate / (1 - 0.9**step) for step in steps])

    def _kept(self, name: str, weights: list[Tensor]) -> list[Tensor]:
        for weight in weights:
            if name not in self.state[weight]:
                self.state[weight][name] = torch.zeros_like(weight)
        return [self.state[weight][name] for weight in weights]


def make_optimizer(network: nn.Module, config: Config) -> torch.optim.Optimizer:
    """The config's optimizer. Each group's `scale` is its share of the scheduled learning rate."""
    rate, decay = config.learning_rate, config.weight_decay
    pretrained = network.pretrained_weights() if isinstance(network, Network) else []
    base = [{"params": pretrained, "scale": config.base_rate, "weight_decay": 0.0}] if pretrained else []
    is_pretrained = set(pretrained).__contains__
    if config.optimizer == "sgd":
        own = {"params": [w for w in network.parameters() if not is_pretrained(w)], "scale": 1.0}
        return torch.optim.SGD([own, *base], rate, 0.9, weight_decay=decay)
    tables = dict.fromkeys(module.weight for module in network.modules() if isinstance(module, nn.Embedding))
    embeddings = [w for w in tables if not is_pretrained(w)]
    others = [(name, w) for name, w in network.named_parameters() if w not in tables and not is_pretrained(w)]
    # The output layer's rows are as unevenly trained as an embedding's, so it is not orthogonalised.
    hidden = {name for name, w in others if w.dim() == 2 and min(w.shape) > 1 and not name.endswith("write.weight")}
    groups = [
        # Embeddings start at unit scale, about ten times that of a weight matrix, and need steps to match.
        {"params": embeddings, "scale": config.embedding_rate, "weight_decay": decay / (config.embedding_rate or 1)},
        {"params": [w for name, w in others if name in hidden], "scale": 1.0, "matrices": True},
        {"params": [w for name, w in others if name not in hidden], "scale": 1.0, "weight_decay": 0.0},
        *base,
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
