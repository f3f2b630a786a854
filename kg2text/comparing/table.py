"""A comparison's table, in Markdown, CSV and LaTeX."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

COSTS = {
    "parameters": ("Parameters", "{:,.0f}"),
    "ms_per_step": ("ms a step", "{:.0f}"),
    "peak_mb": ("Peak MB", "{:.1f}"),
}
_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "_%&#${}"}
    | {mark: f"${mark}$" for mark in "<>|"}
    | {
        "±": r"$\pm$",
        "−": "$-$",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "[": "{[}",
    }
)


def versus(baseline: str) -> str:
    """The key of a row's difference from the baseline."""
    return "vs_gat" if baseline == "gat" else "vs_baseline"


@dataclass(frozen=True)
class Comparison:
    """What `compare` found. Printed, it is the Markdown table.

    Attributes:
        rows: A dict for each encoder, with the columns of `results.csv`. A figure that has no runs is None.
        notes: A line for each run that failed.
        scores: The key and the heading of each score that is printed. `vs_gat` compares the first.
    """

    rows: tuple[dict[str, Any], ...]
    notes: tuple[str, ...] = ()
    scores: tuple[tuple[str, str], ...] = (("bleu", "BLEU"),)
    baseline: str = "gat"

    def __str__(self) -> str:
        table = [[cell.replace("|", r"\|").replace("<", r"\<") for cell in row] for row in self._cells()]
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
        writer.writerows(
            {key: value if key == "learning_rate" else _csv_cell(value) for key, value in row.items()}
            for row in self.rows
        )
        return text.getvalue()

    def to_latex(self) -> str:
        """A `tabular` that shrinks to the line's width if it must. It needs the packages booktabs and graphicx."""
        table = self._cells()
        header, *body = (" & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in table)
        opening = [
            r"% \usepackage{booktabs,graphicx}",
            r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{l{'r' * (len(table[0]) - 1)}}}",
        ]
        return "\n".join([*opening, r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}}", ""])

    def _cells(self) -> list[list[str]]:
        """The header, and then each encoder's row."""
        rows = [self._cells_of(row) for row in self.rows]
        return [[title for title, _ in rows[0]], *([cell for _, cell in row] for row in rows)]

    def _cells_of(self, row: Mapping[str, Any]) -> list[tuple[str, str]]:
        """Each cell, with its heading."""
        (main, main_title), *others = self.scores
        seeds = f"{row['seeds']} ({row['failed']} failed)" if row["failed"] else str(row["seeds"])
        cells = [("Encoder", row["encoder"]), ("Seeds", seeds), (main_title, _mean_and_spread(row, main))]
        rival, difference = "GAT" if self.baseline == "gat" else self.baseline, versus(self.baseline)
        cells.append((f"vs {rival} (95% CI)", _interval(row, difference)))
        if "learning_rate" in row:
            cells.append(("Learning rate", f"{row['learning_rate']:g}" if row["learning_rate"] else ""))
        known = ((key, title) for key, title in others if any(each[key] is not None for each in self.rows))
        cells += [(title, _mean_and_spread(row, key)) for key, title in known]
        cells += [(title, "" if row[key] is None else form.format(row[key])) for key, (title, form) in COSTS.items()]
        if "contrastive" in row:
            cells.append(("Contrastive", _mean_and_spread(row, "contrastive")))
            cells.append((f"Contrastive vs {rival}", _interval(row, f"contrastive_{difference}")))
        return cells


def _csv_cell(value: Any) -> Any:
    """A spreadsheet would run a text that begins with one of these signs as a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return round(value, 3) if isinstance(value, float) else value


def _mean_and_spread(row: Mapping[str, Any], key: str) -> str:
    mean, spread = row[key], row[f"{key}_sd"]
    return "" if mean is None else f"{mean:.1f}" if spread is None else f"{mean:.1f} ± {spread:.1f}"


def _interval(row: Mapping[str, Any], key: str) -> str:
    if row[key] is None:
        return ""
    return f"{row[key]:+.1f} ({row[f'{key}_low']:+.1f} to {row[f'{key}_high']:+.1f})".replace("-", "−")
