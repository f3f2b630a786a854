"""Running a comparison, or what is left of one."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from kg2text.common.errors import InputError
from kg2text.common.files import sole_writer, write_atomically
from kg2text.comparing import plots
from kg2text.comparing.encoders import Encoder, Wanted, find_encoders
from kg2text.comparing.figures import Task, tabulate
from kg2text.comparing.runs import RESULT, Run, trained_run
from kg2text.comparing.summaries.task import SelectionTask
from kg2text.comparing.table import Comparison
from kg2text.comparing.tasks import ProbeTask, TextTask
from kg2text.comparing.terms import hold_to_terms, on_equal_terms
from kg2text.comparing.trials import described, try_model
from kg2text.downloads.catalogue import data_set_named
from kg2text.downloads.splits import read_splits
from kg2text.graphs.examples import Source, examples_of
from kg2text.metrics.protocols import PROTOCOLS
from kg2text.models.architectures import Build
from kg2text.models.config import Config, load_config
from kg2text.models.devices import choose_device
from kg2text.models.folder import load
from kg2text.training.loop import DivergenceError, is_distributed
from kg2text.training.material import Material

PROBES, ESBM = "probes", "esbm"
_USUAL_CONFIGS = {PROBES: "probes", ESBM: "selector"}
_COUNTING = "predicate-counts"


def compare(
    encoders: Iterable[Wanted] = (),
    train: Source | None = None,
    dev: Source | None = None,
    test: Source | None = None,
    out: str | Path | None = None,
    *,
    data: str | None = None,
    root: str | Path | None = None,
    build: Build | None = None,
    config: Config | str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    protocol: str | None = None,
    seeds: int = 3,
    steps: int | None = None,
    device: str | None = None,
) -> Comparison:
    """Train one model with each of `encoders` and with GAT, and write the table and the plots into `out`.

    A second call skips the runs that `out` holds, and resumes a broken one.

    Args:
        encoders: Built-in names, `module:Class` strings, or the layers' classes or factories themselves. A function
            of `(config, vocabulary)` is taken for a `build`.
        train, dev, test: A file or a folder, or a list of `Example`s.
        data: In their place: `"probes"`, `"esbm"`, or a public data set's name, which is downloaded if `root` lacks it.
        build: `(config, vocabulary) → GraphToText`, a whole model of your own, which gets a row too.
        config: The rest of the model: a built-in name, a TOML file or a `Config`. By default `graphwriter`; for
            the probes `probes`, and for ESBM `selector`.
        settings: Keys of the config to change.
        protocol: How BLEU is counted. By default that of `data`, or the config's `dev_metric`, or `webnlg2020`.
        steps: The length of each run, in place of the config's.
    """
    if out is None:
        raise InputError("compare needs a folder to write into: give it as out")
    if is_distributed():
        raise InputError("compare runs in one process, so that times compare; start it without a launcher")
    if seeds < 1:
        raise InputError(f"--seeds must be 1 or more, not {seeds}")
    if any((split is None) != bool(data) for split in (train, dev, test)):
        raise InputError("give either --data, or all of --train, --dev and --test")
    out, data = Path(out), data and data.lower()
    settings = {**(settings or {}), **({} if steps is None else {"steps": steps})}
    config = load_config(config or _USUAL_CONFIGS.get(data or "", "graphwriter")).updated(settings)
    protocol = protocol or _usual_protocol(data, config)
    config, chosen = on_equal_terms(config, settings, protocol, out), choose_device(device)
    found = find_encoders([encoders] if isinstance(encoders, str) or callable(encoders) else encoders, config, build)
    if data == ESBM:
        return _compare_selectors(found, config, protocol, seeds, SelectionTask(root), out, chosen)
    task = _task(data, root, (train, dev, test), protocol)
    material = Material(config, task.train, task.dev)
    for encoder in found:
        if encoder.code and encoder.is_whole:
            try_model(encoder.name, encoder.code, config, material.train)
    with sole_writer(out):
        hold_to_terms(out, config, protocol, found, material.fingerprint + repr(task.test))
        runs: dict[str, list[Run]] = {encoder.name: [] for encoder in found}
        # Seed by seed, so that a comparison that is cut short has runs of every encoder.
        for seed in range(config.seed, config.seed + seeds):
            for encoder in found:
                runs[encoder.name].append(_finished_run(encoder, config, seed, material, task, out, chosen))
        return report(runs, task, out)


def _compare_selectors(
    encoders: Sequence[Encoder],
    config: Config,
    protocol: str,
    seeds: int,
    task: SelectionTask,
    out: Path,
    device: torch.device,
) -> Comparison:
    if whole := next((encoder for encoder in encoders if encoder.is_whole), None):
        raise InputError(f"{whole.name} builds a model that writes text; on esbm, compare takes graph layers")
    with sole_writer(out):
        hold_to_terms(out, config, protocol, encoders, repr(task.topics))
        runs: dict[str, list[Run]] = {encoder.name: [] for encoder in encoders} | {_COUNTING: []}
        for seed in range(config.seed, config.seed + seeds):
            runs[_COUNTING].append(task.baseline(seed))
            for encoder in encoders:
                train = partial(task.run, encoder.configured(config, seed), encoder.code, device)
                runs[encoder.name].append(_kept_or_made(encoder, seed, out, train))
        return report(runs, task, out)


def _usual_protocol(data: str | None, config: Config) -> str:
    if data and data not in _USUAL_CONFIGS:
        return data_set_named(data).protocol
    return config.dev_metric if config.dev_metric in PROTOCOLS else "webnlg2020"


def _task(data: str | None, root: str | Path | None, splits: Sequence[Any], protocol: str) -> TextTask:
    if data == PROBES:
        return ProbeTask(protocol)
    train, dev, test = read_splits(data, root)[:3] if data else map(examples_of, splits)
    return TextTask(train, dev, test, protocol)


def _finished_run(
    encoder: Encoder, config: Config, seed: int, material: Material, task: TextTask, out: Path, device: torch.device
) -> Run:
    folder = encoder.run_folder(out, seed)

    def train() -> Run:
        return task.measured(*trained_run(encoder.configured(config, seed), encoder.build, material, folder, device))

    run = _kept_or_made(encoder, seed, out, train)
    if not run.failure and not task.is_measured(run):  # An earlier kg2text made it.
        run = task.measured(run, load(folder, str(device), build=encoder.build))
        run.save(folder)
    return run


def _kept_or_made(encoder: Encoder, seed: int, out: Path, train: Callable[[], Run]) -> Run:
    folder, label = encoder.run_folder(out, seed), f"{encoder.name}, seed {seed}"
    if (folder / RESULT).exists():
        print(f"{label}: already done", file=sys.stderr)
        run = Run.load(folder)
    else:
        print(f"{label}: training", file=sys.stderr)
        try:
            run = train()
            run.save(folder)
        except DivergenceError as error:
            run = Run(seed, failure=str(error))
            run.save(folder)
        except Exception as error:
            if not encoder.code or isinstance(error, InputError | OSError):
                raise
            run = Run(seed, failure=described(error))  # Not saved, so the next start tries it again.
    if run.failure:
        print(f"{label}: {run.failure}", file=sys.stderr)
    return run


def report(runs: Mapping[str, Sequence[Run]], task: Task, out: Path) -> Comparison:
    """Write the table and the plots."""
    counts = {name: task.counts([run for run in own if not run.failure]) for name, own in runs.items()}
    table = tabulate(runs, counts, task)
    for name, text in (("md", f"{table}\n"), ("csv", table.to_csv()), ("tex", table.to_latex())):
        write_atomically(out / f"results.{name}", text)
    if not any(run.log for own in runs.values() for run in own):
        raise InputError(f"no run finished: {table.notes[0]}")
    for name, picture in {"learning-curves.png": plots.learning_curves(runs), **task.plots(counts)}.items():
        write_atomically(out / name, picture)
    return table
