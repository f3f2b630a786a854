"""The one training loop."""

import json
import math
import random
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import torch
from accelerate import Accelerator
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from kg2text.errors import InputError
from kg2text.files import write_atomically
from kg2text.generation import generate
from kg2text.graphs.graph import Example
from kg2text.metrics.protocols import PROTOCOLS
from kg2text.models.config import Config
from kg2text.models.folder import Model, choose_device, load, save_description, save_weights
from kg2text.training import setup
from kg2text.training.checkpoint import CHECKPOINT, Standing, load_checkpoint, save_checkpoint, weights_of
from kg2text.training.corpus import Corpus
from kg2text.training.optimizers import learning_rate, make_optimizer

METRICS = "metrics.jsonl"
_SECONDS_BETWEEN_CHECKPOINTS = 120
_FINE_TUNING_BATCHES = 8
_LOSSES_AVERAGED = 50


def train(
    config: Config,
    train: Sequence[Example],
    dev: Sequence[Example],
    out: str | Path,
    *,
    minutes: float | None = None,
    resume: bool = False,
    device: str | None = None,
) -> Model:
    """Train a model into the folder `out`, and return it with the weights that scored best on `dev`.

    After `minutes` the run stops with a usable model and a checkpoint. With `resume` it goes on from its
    checkpoint, to the same weights as an unbroken run on the same hardware.
    """
    deadline = time.monotonic() + (math.inf if minutes is None else 60 * minutes)
    out, config = Path(out), setup.with_initial_shape(config)
    resuming, chosen = setup.can_resume(out, resume), choose_device(device)
    dev = [example for example in dev if example.references]
    train_pairs, dev_pairs, wordings = setup.make_pairs(config, train, dev)
    model = setup.unfinished_model(config, out) if resuming else setup.new_model(config, train_pairs, wordings)
    run = _Run(model, out, chosen, setup.fingerprint(train_pairs, dev_pairs), resuming)
    run.fit(*setup.corpora(model, train_pairs, dev_pairs), dev, deadline)
    return load(out, device)


class _Step(NamedTuple):
    batches: list[list[int]]
    epochs_done: float
    evaluate: bool


def _schedule(corpus: Corpus, config: Config, processes: int) -> list[_Step]:
    """Every step of the run, which depends on nothing but the data and the config."""

    # A user's few texts would fit one batch, and a step an epoch would teach a trained model nothing.
    budget = min(config.batch_tokens, sum(corpus.sizes) // _FINE_TUNING_BATCHES) if config.init else config.batch_tokens

    def steps() -> Iterator[_Step]:
        together = config.accumulate * processes
        for epoch in count() if config.steps else range(config.epochs):
            batches = corpus.plan_epoch(budget, random.Random(f"{config.seed}/{epoch}"))
            for start in range(0, len(batches), together):
                due = start + together >= len(batches) and (epoch + 1) % config.evaluate_every == 0
                yield _Step(batches[start : start + together], epoch + start / len(batches), due)

    *earlier, last = islice(steps(), config.steps or None)
    return [*earlier, last._replace(evaluate=True)]


class _Run:
    """A model, its optimizer and its folder."""

    def __init__(self, model: Model, out: Path, device: torch.device, fingerprint: str, resuming: bool) -> None:
        self.model, self.config, self.out = model, model.config, out
        self.accelerator = Accelerator(cpu=device.type == "cpu", device_placement=False)
        self.device = self.accelerator.device if self.accelerator.num_processes > 1 else device
        optimizer = make_optimizer(model.network.to(self.device), self.config)
        self.standing = load_checkpoint(out, model.network, optimizer) if resuming else Standing(fingerprint)
        if self.standing.fingerprint != fingerprint:
            raise InputError(f"{out} was started on other data, so it cannot resume with this")
        self.network, self.optimizer = self.accelerator.prepare(model.network, optimizer)
        self.console = Console(stderr=True, highlight=False, quiet=not self.accelerator.is_main_process)
        if not resuming and self.accelerator.is_main_process:
            save_description(model, out)
            self._checkpoint()

    def fit(self, corpus: Corpus, dev_corpus: Corpus, dev: Sequence[Example], deadline: float) -> None:
        config, standing = self.config, self.standing
        steps = _schedule(corpus, config, self.accelerator.num_processes)
        columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        started, saved = time.monotonic() - standing.seconds, time.monotonic()
        losses: deque[float] = deque(maxlen=_LOSSES_AVERAGED)
        with Progress(*columns, console=self.console, refresh_per_second=1) as progress:
            bar = progress.add_task("training", total=len(steps), completed=standing.step)
            while standing.step < len(steps) and not 0 < config.patience <= standing.evaluations_since_best:
                step = steps[standing.step]
                rate = learning_rate(config, standing.step, len(steps), step.epochs_done)
                losses.append(self._update(corpus, step.batches, rate))
                recent = fmean(losses)
                standing.step, standing.seconds = standing.step + 1, time.monotonic() - started
                progress.update(bar, advance=1, description=f"epoch {int(step.epochs_done) + 1}, loss {recent:.3f}")
                if step.evaluate:
                    entry = {"step": standing.step, "epoch": int(step.epochs_done) + 1, "loss": recent}
                    self._record(entry | self._score(dev_corpus, dev) | {"seconds": round(standing.seconds)})
                    losses.clear()
                if standing.step < len(steps) and self._anyone(time.monotonic() > deadline):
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
        total = 0.0
        # A process with no batch of its own still joins the all-reduce, with a weight of zero.
        for place, weight in [(place, tokens[place] / sum(tokens)) for place in own] or [(0, 0.0)]:
            torch.manual_seed(random.Random(f"{config.seed}/{self.standing.step}/{place}").getrandbits(63))
            batch = corpus.batch(batches[place], hiding=config).to(self.device)
            with accelerator.no_sync(self.network) if place in own[:-1] else nullcontext():
                loss = weight * accelerator.num_processes * sum(self.network(batch).values())
                accelerator.backward(loss)
            total += loss.item()
        if not accelerator.clip_grad_norm_(self.network.parameters(), 1.0).isfinite():
            raise InputError(f"training diverged at step {self.standing.step + 1}; lower learning_rate")
        for group in self.optimizer.param_groups:
            group["lr"] = rate * group["scale"]
        self.optimizer.step()
        self.optimizer.zero_grad()
        return total

    @torch.no_grad()
    def _score(self, corpus: Corpus, examples: Sequence[Example]) -> dict[str, float]:
        """The dev loss, greedy BLEU if the config asks for it, and the `score` that picks the best weights."""
        network = self.model.network.eval()
        loss = 0.0
        for numbers in corpus.plan_epoch(self.config.batch_tokens, random.Random(0)):
            batch = corpus.batch(numbers).to(self.device)
            loss += network.loss(batch)["text"].item() * len(batch.target) / sum(corpus.target_lengths)
        if self.config.dev_metric == "loss":
            return {"dev_loss": loss, "score": -loss}
        outputs = generate(self.model, [example.graph for example in examples], beam=1)
        bleu = PROTOCOLS[self.config.dev_metric].bleu([output.text for output in outputs], examples)
        return {"dev_loss": loss, "dev_bleu": bleu, "score": bleu}

    def _record(self, entry: dict[str, Any]) -> None:
        standing = self.standing
        is_best = not standing.log or entry["score"] > standing.best_score
        standing.log.append(entry)
        if is_best:
            standing.best_weights = weights_of(self.model.network)
        shown = (f"{key.replace('_', ' ')} {round(value, 3)}" for key, value in entry.items() if key != "score")
        self.console.print(", ".join(shown) + (" (best)" if is_best else ""))
        if self.accelerator.is_main_process:
            save_weights(standing.best_weights, self.out)
            write_atomically(self.out / METRICS, "".join(json.dumps(each) + "\n" for each in standing.log))

    def _pause(self, score: float, steps: int) -> None:
        """Leave the best weights so far. The score is not recorded, since an unbroken run would not have it."""
        self._checkpoint()
        if self.accelerator.is_main_process and (not self.standing.log or score > self.standing.best_score):
            save_weights(weights_of(self.model.network), self.out)
        self.console.print(f"Time is up at step {self.standing.step} of {steps}; --resume goes on from here.")
        self.accelerator.wait_for_everyone()

    def _checkpoint(self) -> None:
        if self.accelerator.is_main_process:
            save_checkpoint(self.out, self.model.network, self.optimizer, self.standing)

    def _anyone(self, condition: bool) -> bool:
        """Whether `condition` holds in any process, so that all of them stop at the same step."""
        return bool(self.accelerator.reduce(torch.tensor(float(condition), device=self.device), "sum"))
