"""What a comparison leaves for a paper: its table, its plots, and what it ran on."""

import io
import json
import os
import platform
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import torch
from matplotlib import rc_context

from kg2text.common.errors import InputError
from kg2text.common.files import write_atomically
from kg2text.comparing import plots
from kg2text.comparing.figures import Task, tabulate
from kg2text.comparing.runs import Run
from kg2text.comparing.table import Comparison

_PACKAGES = ("kg2text", "torch", "torch-geometric", "numpy", "sacrebleu")


def report(
    runs: Mapping[str, Sequence[Run]],
    task: Task,
    out: Path,
    baseline: str,
    rates: Mapping[str, float],
    device: torch.device,
) -> Comparison:
    counts = {name: task.counts([run for run in own if not run.failure]) for name, own in runs.items()}
    table = tabulate(runs, counts, task, baseline, rates)
    for name, text in (("md", f"{table}\n"), ("csv", table.to_csv()), ("tex", table.to_latex())):
        write_atomically(out / f"results.{name}", text)
    _note_environment(out / "environment.jsonl", device)
    if not any(run.log for own in runs.values() for run in own):
        raise InputError(f"no run finished: {table.notes[0]}")
    with rc_context({"pdf.fonttype": 42, "text.parse_math": False}):  # Publishers refuse the usual Type 3 fonts.
        for name, figure in {"learning-curves": plots.learning_curves(runs), **task.plots(counts)}.items():
            for form in ("png", "pdf"):
                figure.savefig(image := io.BytesIO(), format=form, dpi=150)
                write_atomically(out / f"{name}.{form}", image.getvalue())
    return table


def _note_environment(path: Path, device: torch.device) -> None:
    """A line for each that the comparison was started in, since it may be resumed on another machine."""
    record = {
        **{name: version(name) for name in _PACKAGES},
        "python": platform.python_version(), "system": platform.platform(), "cores": os.cpu_count(),
        "cpu": f"{platform.machine()} {torch.backends.cpu.get_cpu_capability()}", "threads": torch.get_num_threads(),
        "gpu": torch.cuda.get_device_name(device) if device.type == "cuda" else None, "cuda": torch.version.cuda,
    }  # fmt: skip
    earlier = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    write_atomically(path, "".join(f"{line}\n" for line in dict.fromkeys([*earlier, json.dumps(record)])))
