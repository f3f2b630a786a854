"""One training loop for the three networks."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

_REPORTS = 4


def fit(network: nn.Module, next_loss: Callable[[], Tensor], measure: Callable[[], dict], steps: int) -> dict:
    """Train for `steps`, and return what `measure` then finds on held-out data."""
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.004, total_steps=steps, pct_start=0.1)
    for step in range(1, steps + 1):
        network.train()
        next_loss().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % (steps // _REPORTS) == 0 or step == steps:
            network.eval()
            with torch.no_grad():
                figures = measure()
            print(f"step {step}:", {name: round(value, 3) for name, value in figures.items()}, flush=True)
    return figures
