"""A comparison's figures, and the table of them in Markdown, CSV and LaTeX."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from sacrebleu.metrics import CHRF

from kg2text.comparing.encoders import BASELINE
from kg2text.comparing.runs import Run
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.metrics.bootstrap import Counts, bleu_of, difference_interval
from kg2text.metrics.protocols import Protocol

_SCORES = {"bleu": "BLEU", "bleu_seen": "Seen", "bleu_unseen": "Unseen", "chrf": "chrF", "dev_bleu": "Dev BLEU"}
_COSTS = {
    "parameters": ("Parameters", "{:,.0f}"),
    "ms_per_step": ("ms a step", "{:.0f}"),
    "peak_mb": ("Peak MB", "{:.1f}"),
}
_DIFFERENCE = ("vs_gat", "vs_gat_low", "vs_gat_high")
_LATEX = {"_": r"\_", "±": r"$\pm$", "−": "$-$", "%": r"\%"}


@dataclass(frozen=True)
class Comparison:
    """What `compare` found. Printed, it is the Markdown table.

    Attributes:
        rows: A dict for each encoder, with the columns of `results.csv`. A figure that has no runs is None.
        notes: A line for each run that failed.
    """

    rows: tuple[dict[str, Any], ...]
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        table = self._cells()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        header, *body = (f"| {' | '.join(map(str.ljust, row, widths))} |" for row in table)
        rule = f"|{'|'.join('-' * (width + 2) for width in widths)}|"
        notes = ["", *(f"- `{note.replace('`', '')}`" for note in self.notes)] if self.notes else []
        return "\n".join([header, rule, *body, *notes])

    def _repr_markdown_(self) -> str:
        return str(self)

    def to_csv(self) -> str:
        text = io.StringIO()
        writer = csv.DictWriter(text, list(self.rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows({key: _csv_cell(value) for key, value in row.items()} for row in self.rows)
        return text.getvalue()

    def to_latex(self) -> str:
        """A `tabular` that needs no package."""
        table = self._cells()
        header, *body = (re.sub("|".join(_LATEX), lambda m: _LATEX[m[0]], " & ".join(row)) + r" \\" for row in table)
        opening = rf"\begin{{tabular}}{{l{'r' * (len(table[0]) - 1)}}}"
        return "\n".join([opening, r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}", ""])

    def _cells(self) -> list[list[str]]:
        """The header, and then each encoder's row."""
        scores = [key for key in _SCORES if key == "bleu" or any(row[key] is not None for row in self.rows)]
        names = [_SCORES[key] for key in scores]
        table = [["Encoder", "Seeds", names[0], "vs GAT (95% CI)", *names[1:], *(name for name, _ in _COSTS.values())]]
        for row in self.rows:
            bleu, *others = (_mean_and_spread(row[key], row[f"{key}_sd"]) for key in scores)
            difference = ""
            if row["vs_gat"] is not None:
                difference = "{:+.1f} ({:+.1f} to {:+.1f})".format(*map(row.get, _DIFFERENCE)).replace("-", "−")
            costs = ("" if row[key] is None else form.format(row[key]) for key, (_, form) in _COSTS.items())
            seeds = f"{row['seeds']} ({row['failed']} failed)" if row["failed"] else str(row["seeds"])
            table.append([row["encoder"], seeds, bleu, difference, *others, *costs])
        return table


def _csv_cell(value: Any) -> Any:
    """A spreadsheet would run a text that begins with one of these signs as a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return round(value, 3) if isinstance(value, float) else value


def _mean_and_spread(mean: float | None, spread: float | None) -> str:
    return "" if mean is None else f"{mean:.1f}" if spread is None else f"{mean:.1f} ± {spread:.1f}"


def tabulate(
    runs: Mapping[str, Sequence[Run]], counts: Mapping[str, Counts], test: Sequence[Example], protocol: Protocol
) -> Comparison:
    """`counts` holds `count_matches` of each encoder's runs that did not fail."""
    chrf = CHRF(references=protocol.reference_streams(test))
    unseen = [example.category in protocol.unseen for example in test]
    splits = {"bleu": [True] * len(test), "bleu_seen": [not each for each in unseen], "bleu_unseen": unseen}
    finished = {name: [run for run in own if not run.failure] for name, own in runs.items()}
    seeds = {name: [run.seed for run in own] for name, own in finished.items()}
    rows = []
    for name, own in finished.items():
        scores: dict[str, list[float]] = {key: [] for key in _SCORES}
        for key in splits if 0 < sum(unseen) < len(test) else ["bleu"]:
            scores[key] = [float(bleu_of(each[splits[key]].sum(0))) for each in counts[name]]
        scores["chrf"] = [chrf.corpus_score(protocol.hypotheses(run.outputs), None).score for run in own]
        scores["dev_bleu"] = [run.dev_bleu for run in own]
        row: dict[str, Any] = {"encoder": name, "seeds": len(own), "failed": len(runs[name]) - len(own)}
        for key, values in scores.items():
            row |= {key: fmean(values) if values else None, f"{key}_sd": stdev(values) if values[1:] else None}
        row |= dict.fromkeys([*_DIFFERENCE, *_COSTS])
        if name != BASELINE and (both := [seed for seed in seeds[name] if seed in seeds[BASELINE]]):
            ours, theirs = (counts[each][[seeds[each].index(seed) for seed in both]] for each in (name, BASELINE))
            row |= dict(zip(_DIFFERENCE, difference_interval(ours, theirs), strict=True))
        if own:
            row["parameters"] = own[0].parameters
            row["ms_per_step"] = 1000 * fmean(run.log[-1]["seconds_a_step"] for run in own)
            row["peak_mb"] = max(run.peak_bytes for run in own) / 1e6
        rows.append(row)
    failures = (f"{name}, seed {run.seed}: {run.failure}" for name, own in runs.items() for run in own if run.failure)
    return Comparison(tuple(rows), tuple(map(printable, failures)))
