"""The one training loop."""

import json
import math
import os
import random
import time
import warnings
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.utils import gather_object
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from kg2text.common.errors import InputError
from kg2text.common.files import sole_writer, write_atomically
from kg2text.common.shards import Shard
from kg2text.graphs.data import Transform
from kg2text.graphs.examples import Source, examples_of
from kg2text.graphs.graph import Example
from kg2text.metrics.protocols import PROTOCOLS
from kg2text.models.architectures import Build, architecture_of
from kg2text.models.config import Config, load_config
from kg2text.models.decoding.generation import texts_of
from kg2text.models.devices import autocast, choose_device, on_device, repeatable, when_out_of_memory
from kg2text.models.folder import Model, load, save_description, save_weights, stored_keys
from kg2text.models.weights import weights_of
from kg2text.training import setup
from kg2text.training.checkpoint import CHECKPOINT, Standing, load_checkpoint, save_checkpoint
from kg2text.training.corpus import Corpus
from kg2text.training.material import SENTENCES_MARK, Material
from kg2text.training.optimizers import learning_rate, make_optimizer
from kg2text.training.schedule import schedule
from kg2text.training.tracking import LOGS, trackers_of, tracking

METRICS = "metrics.jsonl"
_SECONDS_BETWEEN_CHECKPOINTS = 120
_LOSSES_AVERAGED = 50
_UNSHOWN = ("score", "seconds_a_step")


class DivergenceError(InputError):
    """The gradient is no longer finite."""


def train(
    config: Config | str | Path,
    train: Source,
    dev: Source,
    out: str | Path,
    *,
    settings: Mapping[str, Any] | None = None,
    build: Build | None = None,
    minutes: float | None = None,
    resume: bool = False,
    device: str | None = None,
    transform: Transform | None = None,
) -> Model:
    """Train a model into the folder `out`, and return it with the weights that scored best on `dev`.

    Args:
        config: A built-in name, a TOML file or a `Config`.
        train, dev: A file or a folder, a list of `Example`s, or a `GraphTextDataset`.
        settings: Keys of the config to change.
        build: `(config, vocabulary) → GraphToText`, for a model of your own. `load` needs it again.
        minutes: Stop after this long, with a usable model and a checkpoint.
        resume: Go on from the checkpoint, to the same weights as an unbroken run on the same hardware.
        device: By default a GPU if there is one.
        transform: Run once on each graph; by default the dataset's. The encoder reads any `x` that it gives.
    """
    deadline = time.monotonic() + (math.inf if minutes is None else 60 * minutes)
    config = setup.with_initial_shape(load_config(config).updated(settings or {}), build, settings or ())
    kept = {key: getattr(config, key) for key in settings or {}}
    chosen = choose_device(device)
    trackers_of(config)  # A slip is refused before the data is read.
    # Of a launcher's processes, only the first writes.
    with sole_writer(Path(out)) if not is_distributed() or os.environ.get("RANK", "0") == "0" else nullcontext():
        resuming = setup.can_resume(Path(out), resume)
        if resuming:
            config = setup.as_when_started(config, stored_keys(Path(out))).updated(kept)
        material = Material(
            config, examples_of(train), examples_of(dev), transform or getattr(train, "transform", None)
        )
        return train_on(material, material.fitted(config, bool(build)), Path(out), build, resuming, chosen, deadline)


def train_on(
    material: Material,
    config: Config,
    out: Path,
    build: Build | None,
    resuming: bool,
    device: torch.device,
    deadline: float = math.inf,
) -> Model:
    """`train`, on data that several runs may share."""
    if resuming:
        model = replace(setup.unfinished_model(config, out, build), wordings=material.wordings)
    else:
        model = setup.new_model(config, material.train, material.wordings, build)
    model = replace(model, transform=material.transform)
    with when_out_of_memory(f"lower batch_tokens (now {config.batch_tokens}), and --resume from the last checkpoint"):
        run = _Run(model, out, device, material.fingerprint, resuming, setup.borrowed_by(model, build))
        corpus, dev_corpus = material.corpora(model)
        setup.require_room(model, corpus, material.train, run.device)
        setup.require_room(model, dev_corpus, material.dev, run.device)
        with repeatable(run.device, config.deterministic), tracking(run.accelerator, model.config):
            run.begin(resuming)
            run.fit(corpus, dev_corpus, material.dev_examples, deadline)
    return load(out, str(run.device), build=build, transform=material.transform)


def _accelerator(model: Model, device: torch.device, out: Path) -> Accelerator:
    """Accelerate's precision and device are fixed once in a process, and one process may train in several ways."""
    # A user's model may leave weights unused, and so does an anchor in data with one triple to a text.
    may_skip = model.custom or architecture_of(model.config).by_sentence or bool(model.config.base_model)
    # A frozen model's weights are buffers, which must not be sent at every step.
    warnings.filterwarnings("ignore", "`broadcast_buffers` is deprecated")  # Accelerate knows only that name.
    options = DistributedDataParallelKwargs(broadcast_buffers=False, find_unused_parameters=may_skip)
    cpu = device.type == "cpu" and is_distributed()
    return Accelerator(
        cpu=cpu,
        device_placement=False,
        mixed_precision="no",
        kwargs_handlers=[options],
        log_with=trackers_of(model.config) or None,
        project_dir=str(out / LOGS),
    )


def is_distributed() -> bool:
    return int(os.environ.get("WORLD_SIZE", 1)) > 1


class _Run:
    """A model, its optimizer and its folder."""

    def __init__(
        self, model: Model, out: Path, device: torch.device, fingerprint: str, resuming: bool, borrowed: frozenset[str]
    ) -> None:
        self.model, self.config, self.out, self.borrowed = model, model.config, out, borrowed
        self.accelerator = _accelerator(model, device, out)
        self.device = self.accelerator.device if self.accelerator.num_processes > 1 else device
        optimizer = make_optimizer(model.network.to(self.device), self.config)
        self.standing = (
            load_checkpoint(out, model.network, optimizer)
            if resuming
            else Standing(fingerprint, dev_groups_hidden=True)
        )
        if fingerprint.startswith(SENTENCES_MARK) and not self.standing.fingerprint.startswith(SENTENCES_MARK):
            self.standing.fingerprint = fingerprint
        if self.standing.fingerprint != fingerprint:
            raise InputError(f"{out} was started on other data, so it cannot resume with this")
        self.network, self.optimizer = self.accelerator.prepare(model.network, optimizer)
        self.console = Console(stderr=True, highlight=False, quiet=not self.accelerator.is_main_process)

    def begin(self, resuming: bool) -> None:
        """Write the folder's first files, once nothing more can refuse the run."""
        # Preparing waits for every process, so all of them have looked at the folder before this one writes to it.
        if self.accelerator.is_main_process:
            # A key that the run began without stays out, so that it is left at its default again.
            save_description(self.model, self.out, stored_keys(self.out) if resuming else None)
            self._checkpoint()

    def fit(self, corpus: Corpus, dev_corpus: Corpus, dev: Sequence[Example], deadline: float) -> None:
        config, standing = self.config, self.standing
        steps = schedule(corpus, config, self.accelerator.num_processes)
        if not any(weight.requires_grad for weight in self.network.parameters()):
            steps = steps[-1:]  # A frozen model that reads only text is scored as it is.
        standing.rescale(len(steps))
        columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        started, saved = time.monotonic() - standing.seconds, time.monotonic()
        losses: deque[float] = deque(maxlen=_LOSSES_AVERAGED)
        with Progress(*columns, console=self.console, refresh_per_second=1) as progress:
            bar = progress.add_task("training", total=len(steps), completed=standing.step)
            while standing.step < len(steps) and not 0 < config.patience <= standing.evaluations_since_best:
                step = steps[standing.step]
                rate = learning_rate(config, standing.step, len(steps), step.epochs_done)
                before = time.monotonic()
                losses.append(self._update(corpus, step.batches, rate))
                standing.step_seconds += time.monotonic() - before
                recent = fmean(losses)
                self.accelerator.log({"step_loss": losses[-1], "learning_rate": rate}, standing.step + 1)
                standing.step, standing.seconds = standing.step + 1, time.monotonic() - started
                progress.update(bar, advance=1, description=f"epoch {int(step.epochs_done) + 1}, loss {recent:.3f}")
                if step.evaluate:
                    entry = {"step": standing.step, "epoch": int(step.epochs_done) + 1, "loss": recent}
                    times = {
                        "seconds": round(standing.seconds),
                        "seconds_a_step": standing.step_seconds / standing.step,
                    }
                    self._record(entry | self._score(dev_corpus, dev) | times)
                    losses.clear()
                if standing.step < len(steps) and self._sum(time.monotonic() > deadline):
                    self._pause(self._score(dev_corpus, dev)["score"], len(steps))
                    return
                if step.evaluate or time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                    self._checkpoint()
                    saved = time.monotonic()
        if self.accelerator.is_main_process:
            save_weights(standing.best_weights, self.out)
            (self.out / CHECKPOINT).unlink()
        self.accelerator.wait_for_everyone()

    def _update(self, corpus: Corpus, batches: list[list[int]], rate: float) -> float:
        """One optimizer step, in which every target token weighs the same whichever batch it is in."""
        config, accelerator = self.config, self.accelerator
        tokens = [sum(corpus.target_lengths[number] for number in batch) for batch in batches]
        own = list(range(accelerator.process_index, len(batches), accelerator.num_processes))
        self.network.train()
        total = torch.zeros((), device=self.device)
        # A process with no batch of its own still joins the all-reduce, with a weight of zero.
        for place, weight in [(place, tokens[place] / sum(tokens)) for place in own] or [(0, 0.0)]:
            torch.manual_seed(random.Random(f"{config.seed}/{self.standing.step}/{place}").getrandbits(63))
            batch = on_device(corpus.batch(batches[place], hiding=config), self.device)
            with accelerator.no_sync(self.network) if place in own[:-1] else nullcontext():
                with autocast(self.device, config.precision):
                    loss = weight * torch.stack(list(self.network(batch).values())).sum()
                if loss.requires_grad:
                    accelerator.backward(loss * accelerator.num_processes)  # Gradients are averaged over the processes.
            total += loss.detach()
        norm = accelerator.clip_grad_norm_(self.network.parameters(), 1.0)
        for group in self.optimizer.param_groups:
            group["lr"] = rate * group["scale"]
        self.optimizer.step()
        self.optimizer.zero_grad()
        # The step's one wait for a GPU. Broken weights have not been saved by then.
        mean_loss, norm = torch.stack([accelerator.reduce(total, "sum"), norm]).tolist()
        if not math.isfinite(norm):
            raise DivergenceError(f"training diverged at step {self.standing.step + 1}; lower learning_rate")
        return mean_loss

    @torch.no_grad()
    def _score(self, corpus: Corpus, examples: Sequence[Example]) -> dict[str, float]:
        """The dev loss, greedy BLEU if the config asks for it, and the `score` that picks the best weights."""
        network = self.model.network.eval()
        own = Shard(self.accelerator.process_index + 1, self.accelerator.num_processes)
        loss = 0.0
        for numbers in own.take(corpus.plan_epoch(self.config.batch_tokens, random.Random(0))):
            batch = corpus.batch(numbers)
            if self.standing.dev_groups_hidden:
                del batch.triple_group  # In use, a model has only its own.
            loss += (
                network.loss(on_device(batch, self.device))["text"].item()
                * len(batch.target)
                / sum(corpus.target_lengths)
            )
        loss = self._sum(loss)
        if self.config.dev_metric == "loss":
            return {"dev_loss": loss, "score": -loss}
        outputs = gather_object(texts_of(self.model, own.take(examples), beam=1))
        bleu = PROTOCOLS[self.config.dev_metric].bleu(outputs, examples)
        return {"dev_loss": loss, "dev_bleu": bleu, "score": bleu}

    def _record(self, entry: dict[str, Any]) -> None:
        standing = self.standing
        is_best = not standing.log or entry["score"] > standing.best_score
        standing.log.append(entry)
        self.accelerator.log(entry, standing.step)
        if is_best:
            standing.best_weights = self._weights()
        shown = (f"{key.replace('_', ' ')} {round(value, 3)}" for key, value in entry.items() if key not in _UNSHOWN)
        self.console.print(", ".join(shown) + (" (best)" if is_best else ""))
        if self.accelerator.is_main_process:
            save_weights(standing.best_weights, self.out)
            write_atomically(self.out / METRICS, "".join(json.dumps(each) + "\n" for each in standing.log))

    def _pause(self, score: float, steps: int) -> None:
        """Leave the best weights so far. The score is not recorded, since an unbroken run would not have it."""
        self._checkpoint()
        if self.accelerator.is_main_process and (not self.standing.log or score > self.standing.best_score):
            save_weights(self._weights(), self.out)
        self.console.print(f"Time is up at step {self.standing.step} of {steps}; --resume goes on from here.")
        self.accelerator.wait_for_everyone()

    def _weights(self) -> dict[str, torch.Tensor]:
        return weights_of(self.model.network, self.borrowed)

    def _checkpoint(self) -> None:
        if self.accelerator.is_main_process:
            save_checkpoint(self.out, self._weights(), self.optimizer, self.standing)

    def _sum(self, value: float) -> float:
        """Over all processes, so that they agree on when to stop and on which weights are best."""
        if self.accelerator.num_processes == 1:
            return float(value)
        return float(self.accelerator.reduce(torch.tensor(float(value), device=self.device), "sum"))
