"""One encoder and one seed: trained, measured, and kept in a folder."""

import json
import random
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch

from kg2text.common.files import write_atomically
from kg2text.models.architectures import Build
from kg2text.models.config import Config
from kg2text.models.devices import on_device, peak_allocation
from kg2text.models.folder import Model, load
from kg2text.training import loop, setup
from kg2text.training.corpus import Corpus
from kg2text.training.material import Material

RESULT = "result.json"


@dataclass(frozen=True)
class Run:
    """What a run gave. One with a `failure` has nothing else."""

    seed: int
    failure: str = ""
    outputs: list[str] = field(default_factory=list)  # A text for each test example.
    dev_bleu: float = 0.0
    parameters: int = 0
    peak_bytes: int = 0
    log: list[dict[str, Any]] = field(default_factory=list)
    contrasts: list[list[float]] = field(default_factory=list)  # As `contrast` counts them.

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / "test.txt", "".join(text + "\n" for text in self.outputs))
        write_atomically(folder / RESULT, json.dumps(asdict(self), ensure_ascii=False))

    @classmethod
    def load(cls, folder: Path) -> "Run":
        return cls(**json.loads((folder / RESULT).read_bytes()))


def trained_run(
    config: Config, build: Build | None, material: Material, folder: Path, device: torch.device
) -> tuple[Run, Model]:
    """Do whatever is left of the training in `folder`. The run has its costs, and no scores yet."""
    if setup.is_finished(folder):
        model = load(folder, str(device), build=build, transform=material.transform)
    else:
        model = loop.train_on(material, config, folder, build, setup.can_resume(folder, True), device)
    run = Run(
        config.seed,
        parameters=sum(weight.numel() for weight in model.network.parameters() if weight.requires_grad),
        peak_bytes=peak_bytes(model, material.corpora(model)[0]),
        log=[json.loads(line) for line in (folder / loop.METRICS).read_text().splitlines()],
    )
    return run, model


def peak_bytes(model: Model, corpus: Corpus) -> int:
    """The most that tensors hold at once in a forward and backward pass of the batch with the most nodes.

    A process's own peak would be mostly libraries and data, and would never fall after a larger encoder's run.
    """
    batches = corpus.plan_epoch(model.config.batch_tokens, random.Random(0))
    batch = on_device(corpus.batch(max(batches, key=corpus.count_nodes)), model.device)
    network = model.network.train()

    def step() -> None:
        loss = torch.stack(list(network.loss(batch).values())).sum()
        if loss.requires_grad:  # A frozen language model that reads only text has nothing to train.
            loss.backward()

    extra = peak_allocation(step, model.device)
    network.eval().zero_grad()
    return extra + sum(each.nbytes for each in (*network.parameters(), *network.buffers()))
