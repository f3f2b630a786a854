"""A comparison's figures, as a row for each encoder."""

from collections.abc import Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

import numpy as np

from kg2text.comparing.entities.task import EntityTask
from kg2text.comparing.runs import Run
from kg2text.comparing.summaries.task import SelectionTask
from kg2text.comparing.table import COSTS, Comparison, versus
from kg2text.comparing.tasks import TextTask
from kg2text.graphs.names import printable
from kg2text.metrics.bootstrap import Counts, Score, difference_interval, percentage_of

_NO_ENCODER = "none"

Task = TextTask | SelectionTask | EntityTask
BySeed = Mapping[int, Counts]


def tabulate(
    runs: Mapping[str, Sequence[Run]],
    counts: Mapping[str, Counts],
    task: Task,
    baseline: str,
    rates: Mapping[str, float],
) -> Comparison:
    """`counts` holds the task's counts of each encoder's runs that did not fail."""
    finished = {name: [run for run in own if not run.failure] for name, own in runs.items()}
    main = {name: dict(zip((run.seed for run in own), counts[name], strict=True)) for name, own in finished.items()}
    contrasts = {
        name: {run.seed: np.array(run.contrasts) for run in own if np.any(run.contrasts)}
        for name, own in finished.items()
    }
    rows = []
    for name, own in finished.items():
        figures = [task.figures(run, main[name][run.seed]) for run in own]
        row: dict[str, Any] = {"encoder": name, "seeds": len(own), "failed": len(runs[name]) - len(own)}
        for key in task.titles:
            row |= _mean_and_spread(key, [each[key] for each in figures if key in each])
        row |= _difference(versus(baseline), name, baseline, main, task.score)
        row |= _costs(own) if own and own[0].log else dict.fromkeys(COSTS)
        if any(contrasts.values()):
            row |= _mean_and_spread("contrastive", [float(percentage_of(c.sum(0))) for c in contrasts[name].values()])
            row |= _difference(f"contrastive_{versus(baseline)}", name, baseline, contrasts, percentage_of)
            row |= _difference("contrastive_vs_none", name, _NO_ENCODER, contrasts, percentage_of)
        rows.append(row | ({"learning_rate": rates.get(name)} if rates else {}))
    failures = (f"{name}, seed {run.seed}: {run.failure}" for name, own in runs.items() for run in own if run.failure)
    return Comparison(tuple(rows), tuple(map(printable, failures)), tuple(task.titles.items()), baseline)


def _mean_and_spread(key: str, values: Sequence[float]) -> dict[str, float | None]:
    return {key: fmean(values) if values else None, f"{key}_sd": stdev(values) if values[1:] else None}


def _difference(key: str, name: str, rival: str, counts: Mapping[str, BySeed], score: Score) -> dict[str, Any]:
    keys = key, f"{key}_low", f"{key}_high"
    seeds = [seed for seed in counts[name] if seed in counts.get(rival, {})]
    if name == rival or not seeds:
        return dict.fromkeys(keys)
    ours, theirs = (np.stack([counts[each][seed] for seed in seeds]) for each in (name, rival))
    return dict(zip(keys, difference_interval(ours, theirs, score), strict=True))


def _costs(runs: Sequence[Run]) -> dict[str, float]:
    return {
        "parameters": runs[0].parameters,
        "ms_per_step": 1000 * fmean(run.log[-1]["seconds_a_step"] for run in runs),
        "peak_mb": max(run.peak_bytes for run in runs) / 1e6,
    }
