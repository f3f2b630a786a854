"""CSV and TSV as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from kg2text.errors import InputError
from kg2text.graphs.readers import limits
from kg2text.graphs.readers.cells import statements_from_cells
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.statements import Statements

Row = tuple[int, list[str]]  # A line number, and the cells.

TRIPLE_HEADINGS = {
    "subject": "subject|subj|s|head|h|source|src|from|entity|entity ?1|node ?1|item|start",
    "predicate": "predicate|pred|p|relation|relationship|rel|r|property|prop|attribute|edge|link|verb|type|label",
    "object": "object|obj|o|tail|t|target|dst|to|value|entity ?2|node ?2|end",
}
_SEPARATORS = "\t;,|"
_SAMPLE_ROWS = 50


def read_table(text: str, reading: Reading) -> Statements:
    """A table with a triple in each row."""
    rows = list(read_columns(text, TRIPLE_HEADINGS, reading))
    if rows and sum(not re.search(r"[^\W\d]", cells[1]) for _, cells in rows) > len(rows) / 3:
        raise InputError("the second column holds no predicates; a table needs subject, predicate and object columns")
    return statements_from_cells(((subject, predicate, value) for _, (subject, predicate, value) in rows), reading)


def read_columns(text: str, headings: Mapping[str, str], reading: Reading) -> Iterator[Row]:
    """Each row's cells in the order of `headings`, which gives each column's usual names as a pattern.

    Columns are found by a header if there is one. Without, the table must have exactly that many.
    """
    needed, wanted = len(headings), ", ".join(headings)
    separator = _separator(text, needed)
    rows = [row for row in _rows(text, separator, strict=True) if not re.match(r"# |sep=|```", row[1][0])]
    found = ((at, _header(cells, headings)) for at, (_, cells) in enumerate(rows[:_SAMPLE_ROWS]))
    start, columns = next(((at, columns) for at, columns in found if columns), (None, None))
    if start is None or columns is None:
        header = None
        start = next((at for at, (_, cells) in enumerate(rows) if _filled(cells) >= needed), None)
        if start is None:
            raise InputError(f"no row has the {needed} columns of this format ({wanted})")
        columns = [at for at, cell in enumerate(rows[start][1]) if cell][:needed]
        rows = [row for at, row in enumerate(rows) if at >= start or _filled(row[1]) > 1]
        allowed = set(columns)
    else:
        header, rows = rows[start][1], rows[start + 1 :]
        allowed = set(range(len(header)))
    for line, cells in rows:
        chosen = [cells[at] if at < len(cells) else "" for at in columns]
        if cells == header:
            continue
        if any(cell and at not in allowed for at, cell in enumerate(cells)):
            fix = f"quote any value that holds {separator!r}" + ("" if header else f", or add a header ({wanted})")
            problem = f"has {_filled(cells)} cells, not {len(allowed)}; {fix}"
        elif all(chosen):
            yield line, chosen
            continue
        elif all(chosen[:-1]) and len(cells) > columns[-1]:
            reading.dropped[f"rows with an empty {list(headings)[-1]}"] += 1
            continue
        else:
            problem = f"has no {list(headings)[chosen.index('')]}"
        if not reading.options.skip_bad_lines:
            raise InputError(f"line {line} {problem}; --skip-bad-lines skips such lines")
        reading.dropped["bad lines"] += 1


def is_table(text: str) -> bool:
    """Whether text with no telling extension looks like rows of triples."""
    rows = list(islice(_rows(text, _separator(text, 3)), _SAMPLE_ROWS))
    full = [cells for _, cells in rows if _filled(cells) == 3]
    return any(_header(cells, TRIPLE_HEADINGS) for _, cells in rows) or len(full) > 0.6 * len(rows)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[Row]:
    csv.field_size_limit(limits.LITERAL_CHARACTERS)
    # Tab-separated files are often written without quoting, and may hold a lone quote or a tagged literal.
    unquoted = separator == "\t" and re.search(r'(?:^|\t)"[^"\t\n]*"[^"\t\r\n]', text, re.MULTILINE)
    quoting: Any = csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL
    lines = io.StringIO(re.sub(r'(?<=[^\s"]") +(?=[,;|]|\r?$)', "", text, flags=re.MULTILINE), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quoting, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            raise limits.too_long() from None
        raise InputError(f"line {line}: a quoted value is not closed properly ({error})") from None


def _separator(text: str, needed: int) -> str:
    """The separator that gives the most rows of one sufficient width."""

    def merit(separator: str) -> int:
        widths = [len(cells) for _, cells in islice(_rows(text[: 1 << 16], separator), _SAMPLE_ROWS)]
        return max((widths.count(width) for width in widths if width >= needed), default=0)

    return max(_SEPARATORS, key=merit)


def _header(cells: list[str], headings: Mapping[str, str]) -> list[int] | None:
    """Where each heading is, if `cells` are a header. One unknown name is taken for the one left over."""
    names = [re.sub(r"[\W_]+", " ", cell).strip().lower() for cell in cells]
    names = [re.sub(r"(?<=\w{3})s$| (?:name|label|id|uri|iri)$", "", name) for name in names]
    columns: list[int | None] = []
    for pattern in headings.values():
        places = (at for word in pattern.split("|") for at, name in enumerate(names) if re.fullmatch(word, name))
        columns.append(next((at for at in places if at not in columns), None))
    others = [at for at, cell in enumerate(cells) if cell and at not in columns]
    # `a,p,o` and `Mill,type,Building` are facts; a header with an unknown name must show itself by whole words.
    known = [
        names[at] for at in columns if at is not None and len(names[at]) > 1 and names[at] not in ("type", "label")
    ]
    if columns.count(None) == 1 and len(others) == 1 and len(known) >= 2:
        columns[columns.index(None)] = others[0]
    return None if None in columns else [at for at in columns if at is not None]
