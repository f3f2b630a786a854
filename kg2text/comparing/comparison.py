"""Running a comparison, or what is left of one."""

import hashlib
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from kg2text.comparing import plots
from kg2text.comparing.encoders import Encoder, described, find_encoders
from kg2text.comparing.runs import RESULT, Run, finish_run
from kg2text.comparing.table import Comparison, tabulate
from kg2text.devices import choose_device
from kg2text.errors import InputError
from kg2text.examples import Source, examples_of
from kg2text.files import holds_files, sole_writer, write_atomically
from kg2text.graphs.graph import Example
from kg2text.metrics.bootstrap import count_matches
from kg2text.metrics.protocols import PROTOCOLS, Protocol, protocol_for
from kg2text.models.architectures import require_graph_layers
from kg2text.models.config import Config, load_config
from kg2text.models.graph_layers import LayerFactory
from kg2text.training.loop import is_distributed
from kg2text.training.material import Material

_TERMS = "comparison.json"
_POINTS_ON_A_CURVE = 8


def compare(
    encoders: Iterable[str | LayerFactory],
    train: Source,
    dev: Source,
    test: Source,
    out: str | Path,
    *,
    config: Config | str | Path = "graphwriter",
    settings: Mapping[str, Any] | None = None,
    protocol: str | None = None,
    seeds: int = 3,
    steps: int | None = None,
    device: str | None = None,
) -> Comparison:
    """Train one model with each of `encoders` and with GAT, and write the table and the plots into `out`.

    A second call skips the runs that `out` holds, and resumes a broken one.

    Args:
        encoders: Built-in names, `module:Class` strings, or the layers' classes or factories themselves.
        train, dev, test: A file or a folder, or a list of `Example`s.
        config: The rest of the model: a built-in name, a TOML file or a `Config`.
        settings: Keys of the config to change.
        protocol: How BLEU is counted. By default the config's `dev_metric`, or else `webnlg2020`.
        steps: The length of each run, in place of the config's.
    """
    config = load_config(config).updated({**(settings or {}), **({} if steps is None else {"steps": steps})})
    protocol = protocol or (config.dev_metric if config.dev_metric in PROTOCOLS else "webnlg2020")
    if is_distributed():
        raise InputError("compare runs in one process, so that times compare; start it without a launcher")
    if seeds < 1:
        raise InputError(f"--seeds must be 1 or more, not {seeds}")
    found = find_encoders([encoders] if isinstance(encoders, str) or callable(encoders) else encoders, config.width)
    out, chosen, test = Path(out), choose_device(device), examples_of(test)
    rules, config = protocol_for(protocol, [""] * len(test), test), _on_equal_terms(config, protocol)
    material = Material(config, examples_of(train), examples_of(dev))
    with sole_writer(out):
        _hold_to_terms(out, config, protocol, found, material.fingerprint + repr(test))
        return _report(_run_all(found, config, material, test, protocol, seeds, out, chosen), test, rules, out)


def _report(runs: Mapping[str, Sequence[Run]], test: Sequence[Example], rules: Protocol, out: Path) -> Comparison:
    """Write the table and the plots."""
    outputs = {name: [run.outputs for run in own if not run.failure] for name, own in runs.items()}
    counts = {name: count_matches(own, test, rules) for name, own in outputs.items()}
    table = tabulate(runs, counts, test, rules)
    for name, text in (
        ("results.md", f"{table}\n"),
        ("results.csv", table.to_csv()),
        ("results.tex", table.to_latex()),
    ):
        write_atomically(out / name, text)
    if not any(outputs.values()):
        raise InputError(f"no run finished: {table.notes[0]}")
    write_atomically(out / "learning-curves.png", plots.learning_curves(runs))
    write_atomically(out / "bleu-by-size.png", plots.bleu_by_size(counts, test))
    return table


def _run_all(
    encoders: Sequence[Encoder],
    config: Config,
    material: Material,
    test: Sequence[Example],
    protocol: str,
    seeds: int,
    out: Path,
    device: torch.device,
) -> dict[str, list[Run]]:
    """Each encoder's runs. Those that `out` holds are read, and the others are trained."""
    runs: dict[str, list[Run]] = {encoder.name: [] for encoder in encoders}
    # Seed by seed, so that a comparison that is cut short has runs of every encoder.
    for seed in range(config.seed, config.seed + seeds):
        for encoder in encoders:
            folder, label = out / encoder.folder / f"seed-{seed}", f"{encoder.name}, seed {seed}"
            if (folder / RESULT).exists():
                print(f"{label}: already done", file=sys.stderr)
                run = Run.load(folder)
            else:
                print(f"{label}: training", file=sys.stderr)
                try:
                    run = finish_run(
                        encoder, encoder.configured(config, seed), material, test, protocol, folder, device
                    )
                    run.save(folder)
                except Exception as error:
                    if not encoder.layer or isinstance(error, InputError | OSError):
                        raise
                    run = Run(seed, failure=described(error))  # Not saved, so the next start tries it again.
            if run.failure:
                print(f"{label}: {run.failure}", file=sys.stderr)
            runs[encoder.name].append(run)
    return runs


def _on_equal_terms(config: Config, protocol: str) -> Config:
    """No run stops early, and all are scored at the same steps."""
    require_graph_layers(config)
    if config.init:
        raise InputError("compare trains every encoder from the start, so its config cannot have an init")
    dev_metric = config.dev_metric if config.dev_metric == "loss" else protocol
    evaluations = config.evaluations or _POINTS_ON_A_CURVE
    return config.updated({"patience": 0, "evaluations": evaluations, "dev_metric": dev_metric})


def _hold_to_terms(out: Path, config: Config, protocol: str, encoders: Sequence[Encoder], data: str) -> None:
    """Record what the runs in `out` share, and refuse to mix them with runs on other terms."""
    path = out / _TERMS
    terms = {**asdict(config), "protocol": protocol}
    layers = {encoder.folder: encoder.fingerprint() for encoder in encoders}
    now: dict[str, Any] = {"terms": terms, "data": hashlib.sha256(data.encode()).hexdigest(), "layers": layers}
    if not path.exists() and holds_files(out):
        raise InputError(f"{out} is not an empty folder; choose another --out")
    before = json.loads(path.read_bytes()) if path.exists() else now
    for key, value in before["terms"].items():
        if terms.get(key, value) != value:
            raise InputError(f"{out} was started with {key}={value}, not {terms[key]}; choose another --out")
    if before["data"] != now["data"]:
        raise InputError(f"{out} was started on other data; choose another --out")
    for name, fingerprint in layers.items():
        if before["layers"].get(name, fingerprint) != fingerprint and (out / name).exists():
            raise InputError(f"{out / name} holds runs of an earlier version of that layer; move or delete that folder")
    write_atomically(path, json.dumps(now | {"layers": before["layers"] | layers}, indent=2) + "\n")
