"""A comparison's pictures. A line is the mean over seeds, and its band their range."""

from collections.abc import Mapping, Sequence
from itertools import cycle, pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from kg2text.comparing.runs import Run
from kg2text.graphs.graph import Example
from kg2text.metrics.bootstrap import Counts, bleu_of, percentage_of

_MOST_SIZES = 8


def learning_curves(runs: Mapping[str, Sequence[Run]]) -> Figure:
    logs = {name: [run.log for run in own if run.log] for name, own in runs.items()}
    first = next(log for own in logs.values() for log in own)
    labels = {
        "loss": "Training loss",
        "dev_loss": "Dev loss",
        "dev_bleu": "Dev BLEU (greedy)",
        "dev_accuracy": "Dev accuracy (%)",
    }
    shown = [key for key in labels if key in first[0]]
    figure = Figure(figsize=(4.5 * len(shown), 4), layout="constrained")
    for axes, key in zip(figure.subplots(1, len(shown)), shown, strict=True):
        curves = {name: [[entry[key] for entry in log] for log in own] for name, own in logs.items()}
        _draw(axes, [entry["step"] for entry in first], curves)
        axes.set(xlabel="Step", ylabel=labels[key])
    return _with_legend(figure)


def bleu_by_size(counts: Mapping[str, Counts], test: Sequence[Example]) -> Figure:
    sizes = np.array([len(example.graph.triples) for example in test])
    starts = np.unique(sizes)
    if len(starts) > _MOST_SIZES:
        starts = np.unique(np.sort(sizes)[np.arange(_MOST_SIZES) * len(sizes) // _MOST_SIZES])
    groups = [(sizes >= start) & (sizes < end) for start, end in pairwise([*starts, np.inf])]
    curves = {name: [[bleu_of(run[each].sum(0)) for each in groups] for run in own] for name, own in counts.items()}
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    _draw(axes, range(len(groups)), curves)
    ranges = ("–".join(map(str, np.unique([sizes[each].min(), sizes[each].max()]))) for each in groups)
    axes.set_xticks(range(len(groups)), [f"{size}\n({each.sum()})" for size, each in zip(ranges, groups, strict=True)])
    axes.set(xlabel="Triples in the graph (test graphs of that size)", ylabel="BLEU")
    return _with_legend(figure)


def accuracy_by_distance(counts: Mapping[str, Counts], hops: NDArray[np.int64]) -> Figure:
    """`hops` has each probe's distance, or 0 to leave it out."""
    distances = np.unique(hops[hops > 0])
    curves = {
        name: [[percentage_of(run[hops == each].sum(0)) for each in distances] for run in own]
        for name, own in counts.items()
    }
    figure = Figure(figsize=(7, 5), layout="constrained")
    axes = figure.subplots()
    _draw(axes, distances, curves)
    axes.axhspan(0, 50, color="grey", alpha=0.1, lw=0)
    lowest = min(np.min(own) for own in curves.values() if own)
    axes.set(xticks=distances, ylim=(min(40, lowest - 2), 102))
    axes.set(xlabel="Triples between the start and the answer", ylabel="Accuracy (%); chance is 50")
    return _with_legend(figure)


def _draw(axes: Axes, x: ArrayLike, curves: Mapping[str, Sequence[ArrayLike]]) -> None:
    """Each name's curves, one for each seed. Markers differ too, for print without colour."""
    dashes = cycle(["-"] * 10 + ["--"] * 10)  # There are ten colours.
    for (name, own), marker, dash in zip(curves.items(), cycle("os^Dv<>P"), dashes):
        if len(values := np.array(own)):
            (line,) = axes.plot(x, values.mean(0), linestyle=dash, marker=marker, markersize=4, label=name)
            axes.fill_between(x, values.min(0), values.max(0), color=line.get_color(), alpha=0.15, lw=0)
    axes.grid(alpha=0.3)


def _with_legend(figure: Figure) -> Figure:
    lines = figure.axes[0].lines
    labels = [f" {line.get_label()}" for line in lines]  # A label that starts with `_` would be left out.
    figure.legend(lines, labels, loc="outside upper center", ncols=min(4, len(lines)), frameon=False)
    return figure
