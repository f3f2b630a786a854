"""Running a comparison, or what is left of one."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch

from kg2text.common.errors import InputError
from kg2text.common.files import sole_writer
from kg2text.comparing.encoders import BASELINE, Encoder, Wanted, find_encoders, with_text_only
from kg2text.comparing.entities.labels import ENTITY_SETS, public_set
from kg2text.comparing.entities.task import EntityTask
from kg2text.comparing.figures import Task
from kg2text.comparing.report import report
from kg2text.comparing.runs import RESULT, Run, trained_run
from kg2text.comparing.summaries.task import SelectionTask
from kg2text.comparing.table import Comparison
from kg2text.comparing.tasks import ProbeTask, TextTask
from kg2text.comparing.terms import hold_to_terms, on_equal_terms
from kg2text.comparing.trials import described, try_layer, try_model
from kg2text.downloads.catalogue import data_set_named
from kg2text.downloads.splits import read_splits
from kg2text.graphs.data import Transform
from kg2text.graphs.examples import examples_of
from kg2text.metrics.protocols import PROTOCOLS
from kg2text.models.architectures import Build
from kg2text.models.config import Config, load_config
from kg2text.models.devices import choose_device
from kg2text.models.folder import load
from kg2text.training.loop import DivergenceError, is_distributed
from kg2text.training.material import Material

PROBES, ESBM = "probes", "esbm"
_USUAL_CONFIGS = {PROBES: "probes", ESBM: "selector", **dict.fromkeys(ENTITY_SETS, "entities")}
_COUNTING = "predicate-counts"
_SEEDS, _SEEDS_FOR_ENTITIES = 3, 10


def compare(
    encoders: Iterable[Wanted] | Mapping[str, Wanted] = (),
    train: Any = None,
    dev: Any = None,
    test: Any = None,
    out: str | Path | None = None,
    *,
    data: str | None = None,
    root: str | Path | None = None,
    build: Build | None = None,
    config: Config | str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    protocol: str | None = None,
    seeds: int | None = None,
    steps: int | None = None,
    device: str | None = None,
    graph: Any = None,
    transform: Transform | None = None,
    baseline: Wanted = BASELINE,
    learning_rates: Sequence[float] = (),
) -> Comparison:
    """Train one model with each of `encoders` and with the baseline, and write the table and the plots into `out`.

    A second call skips the runs that `out` holds, and resumes a broken one.

    Args:
        encoders: Built-in names, `module:Class` strings, or the layers' classes, factories or partials; or a mapping
            from labels to those. A function of `(config, vocabulary)` is taken for a `build`.
        train, dev, test: A file or a folder, a list of `Example`s, or a `GraphTextDataset`. With `graph`, each is a
            table or a mapping of entities' labels, and `dev` is by default a fifth of `train`.
        data: In their place: `"probes"`, or a public data set's name, which is downloaded if `root` lacks it.
        build: `(config, vocabulary) → GraphToText`, a whole model of your own, which gets a row too.
        config: The rest of the model: a built-in name, a TOML file or a `Config`. By default the task's own.
        settings: Keys of the config to change.
        protocol: How BLEU is counted. By default that of `data`, or the config's `dev_metric`, or `webnlg2020`.
        seeds: By default 3, or for entities 10.
        steps: The length of each run, in place of the config's.
        graph: One whose entities are to be classified: what `load_graph` gave, or a source for it.
        transform: Run once on each graph; by default the dataset's. The model reads any `x` that it gives.
        baseline: The encoder, or the label, that the others are set against.
        learning_rates: Each encoder tries these with the first seed, and takes the best on dev for all seeds.
    """
    if out is None:
        raise InputError("compare needs a folder to write into: give it as out")
    if is_distributed():
        raise InputError("compare runs in one process, so that times compare; start it without a launcher")
    if seeds is not None and seeds < 1:
        raise InputError(f"--seeds must be 1 or more, not {seeds}")
    if not all(0 < rate < math.inf for rate in learning_rates):
        raise InputError("each learning rate must be above 0")
    needed = (train, dev, test) if graph is None or data else (train, test)
    if any((split is None) != bool(data) for split in needed) or (data and graph is not None):
        raise InputError("give either --data, or all of --train, --dev and --test")
    out, data = Path(out), data and data.lower()
    is_of_entities = graph is not None or data in ENTITY_SETS
    settings = {**(settings or {}), **({} if steps is None else {"steps": steps})}
    usual = "entities" if is_of_entities else _USUAL_CONFIGS.get(data or "", "graphwriter")
    config = load_config(config or usual).updated(settings)
    protocol = protocol or _usual_protocol(data, config)
    config, chosen = on_equal_terms(config, settings, protocol, out), choose_device(device)
    found, rival = find_encoders(encoders, build, baseline)
    found = with_text_only(found, config)
    seeds = seeds or (_SEEDS_FOR_ENTITIES if is_of_entities else _SEEDS)
    if is_of_entities:
        if data:
            graph, train, test = public_set(data, root)
        contest = _of_entities(EntityTask(graph, train, dev, test, transform), found, config, out, chosen)
    elif data == ESBM:
        if transform:
            raise InputError("esbm's graphs are made for each fold, so it takes no transform")
        contest = _of_selectors(SelectionTask(root), found, config, out, chosen)
    else:
        task = _task(data, root, (train, dev, test), protocol)
        contest = _of_writers(task, transform or getattr(train, "transform", None), found, config, out, chosen)
    with sole_writer(out):
        hold_to_terms(out, contest.config, protocol, found, contest.data)
        found = [_with_best_rate(each, learning_rates, contest) for each in found]
        runs: dict[str, list[Run]] = {encoder.name: [] for encoder in found}
        # Seed by seed, so that a comparison that is cut short has runs of every encoder.
        for seed in range(config.seed, config.seed + seeds):
            for encoder in found:
                runs[encoder.name].append(contest.run(encoder, seed))
            if isinstance(contest.task, SelectionTask):
                runs.setdefault(_COUNTING, []).append(contest.task.baseline(seed))
        rates = {each.name: each.rate for each in found if each.rate}
        return report(runs, contest.task, out, rival, rates, chosen)


class _Contest(NamedTuple):
    task: Task
    config: Config
    data: str  # It changes whenever the data does.
    run: Callable[[Encoder, int], Run]  # With a seed.


def _of_writers(
    task: TextTask,
    transform: Transform | None,
    encoders: Sequence[Encoder],
    config: Config,
    out: Path,
    device: torch.device,
) -> _Contest:
    _try_layers(encoders, config)
    material = Material(config, task.train, task.dev, transform)
    config = material.fitted(config)
    for encoder in encoders:
        if encoder.code and encoder.is_whole:
            try_model(encoder.name, encoder.code, config, material.train, transform)
    run = partial(_finished_run, config=config, material=material, task=task, out=out, device=device)
    return _Contest(task, config, material.fingerprint + repr(task.test), run)


def _of_selectors(
    task: SelectionTask, encoders: Sequence[Encoder], config: Config, out: Path, device: torch.device
) -> _Contest:
    _refuse_whole_models(encoders)
    _try_layers(encoders, config)
    return _Contest(task, config, repr(task.topics), partial(_layers_run, task, config, out, device))


def _of_entities(
    task: EntityTask, encoders: Sequence[Encoder], config: Config, out: Path, device: torch.device
) -> _Contest:
    _refuse_whole_models(encoders)
    config = task.fitted(config)
    return _Contest(task, config, task.fingerprint(), partial(_layers_run, task, config, out, device))


def _refuse_whole_models(encoders: Sequence[Encoder]) -> None:
    if whole := next((encoder for encoder in encoders if encoder.is_whole), None):
        raise InputError(f"{whole.name} builds a model that writes text; for this task, compare takes graph layers")


def _try_layers(encoders: Sequence[Encoder], config: Config) -> None:
    for encoder in encoders:
        if encoder.code and not encoder.is_whole:
            try_layer(encoder.name, encoder.code, config)


def _layers_run(
    task: SelectionTask | EntityTask, config: Config, out: Path, device: torch.device, encoder: Encoder, seed: int
) -> Run:
    return _kept_or_made(encoder, seed, out, partial(task.run, encoder.configured(config, seed), encoder.code, device))


def _with_best_rate(encoder: Encoder, rates: Sequence[float], contest: _Contest) -> Encoder:
    def merit(tried: Encoder) -> float:
        log = contest.run(tried, contest.config.seed).log
        return max((each.get("score", each.get("dev_bleu", -each["dev_loss"])) for each in log), default=-math.inf)

    return max((encoder._replace(rate=rate) for rate in rates), key=merit, default=encoder)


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
    encoder: Encoder, seed: int, config: Config, material: Material, task: TextTask, out: Path, device: torch.device
) -> Run:
    folder = encoder.run_folder(out, seed)

    def train() -> Run:
        return task.measured(*trained_run(encoder.configured(config, seed), encoder.build, material, folder, device))

    run = _kept_or_made(encoder, seed, out, train)
    if not run.failure and not task.is_measured(run):  # An earlier kg2text made it.
        run = task.measured(run, load(folder, str(device), build=encoder.build, transform=material.transform))
        run.save(folder)
    return run


def _kept_or_made(encoder: Encoder, seed: int, out: Path, train: Callable[[], Run]) -> Run:
    folder, label = encoder.run_folder(out, seed), f"{encoder.name}, seed {seed}"
    label += f", rate {encoder.rate:g}" if encoder.rate else ""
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
