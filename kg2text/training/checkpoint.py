"""An unfinished run's whole state, in one safetensors file that is replaced in one step."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor, nn

from kg2text.common.errors import InputError
from kg2text.common.files import write_atomically
from kg2text.models.weights import restore

CHECKPOINT = "checkpoint.safetensors"


@dataclass
class Standing:
    """How far a run has come. No generator state is needed, as every step is seeded by its number."""

    fingerprint: str  # Of the data, which must not change between the legs of a run.
    step: int = 0
    steps: int = 0
    seconds: float = 0.0
    step_seconds: float = 0.0  # The part of `seconds` spent in steps, and not in scoring or saving.
    dev_groups_hidden: bool = False  # A run keeps to one way of scoring, and the first runs gave the true groups.
    log: list[dict[str, Any]] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)

    def rescale(self, steps: int) -> None:
        """Keep the share that is done, when a run resumes with another batch size or number of processes."""
        self.step, self.steps = self.step * steps // (self.steps or steps), steps

    @property
    def best_score(self) -> float:
        return max((entry["score"] for entry in self.log), default=-torch.inf)

    @property
    def evaluations_since_best(self) -> int:
        scores = [entry["score"] for entry in self.log]
        return len(scores) - 1 - scores.index(max(scores)) if scores else 0


def save_checkpoint(
    folder: Path, weights: Mapping[str, Tensor], optimizer: torch.optim.Optimizer, standing: Standing
) -> None:
    tensors = {f"network/{name}": value for name, value in weights.items()}
    tensors |= {f"best/{name}": value for name, value in standing.best_weights.items()}
    for number, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{number}/{name}": value.cpu().contiguous() for name, value in state.items()}
    facts = {name: value for name, value in vars(standing).items() if name != "best_weights"}
    write_atomically(folder / CHECKPOINT, safetensors.torch.save(tensors, {"standing": json.dumps(facts)}))


def load_checkpoint(folder: Path, network: nn.Module, optimizer: torch.optim.Optimizer) -> Standing:
    """Restore `network` and `optimizer` in place."""
    parts: dict[str, dict[str, Tensor]] = {"network": {}, "best": {}, "optimizer": {}}
    try:
        with safetensors.safe_open(folder / CHECKPOINT, "pt") as saved:
            facts = json.loads(saved.metadata()["standing"])
            for key in saved.keys():  # noqa: SIM118 (it is no dict)
                part, name = key.split("/", 1)
                parts[part][name] = saved.get_tensor(key).clone()
        restore(network, parts["network"])
    except InputError as error:
        raise InputError(f"{folder}: {error}") from None
    except (safetensors.SafetensorError, KeyError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"{folder / CHECKPOINT} is damaged ({str(error).splitlines()[0]})") from None
    states: dict[int, dict[str, Tensor]] = {}
    for key, value in parts["optimizer"].items():
        number, name = key.split("/")
        states.setdefault(int(number), {})[name] = value
    optimizer.load_state_dict(optimizer.state_dict() | {"state": states})
    return Standing(**facts, best_weights=parts["best"])
