"""A few known columns of a table that is no graph: ids and labels, or topics and texts."""

import re
from collections.abc import Iterator, Mapping

from kg2text.common.errors import InputError
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.table.headings import read_headings
from kg2text.graphs.readers.table.rows import SAMPLE_ROWS, Row, filled, find_separator, refuse_row, rows_of, within


def read_columns(text: str, headings: Mapping[str, str], reading: Reading) -> Iterator[Row]:
    """Each row's cells in the order of `headings`, which gives each column's usual names as a pattern.

    Columns are found by a header if there is one. Without, the table must have exactly that many.
    """
    names, rows = list(headings), list(rows_of(text, find_separator(text, len(headings)), reading))
    found = ((at, _find(cells, headings)) for at, (_, cells) in enumerate(rows[:SAMPLE_ROWS]))
    start, columns = next(((at, columns) for at, columns in found if columns), (None, None))
    if start is None or columns is None:
        start = next((at for at, (_, cells) in enumerate(rows) if filled(cells) >= len(names)), None)
        if start is None:
            raise InputError(f"no row has the {len(names)} columns of this format ({', '.join(names)})")
        columns = [at for at, cell in enumerate(rows[start][1]) if cell][: len(names)]
        body = within((row for at, row in enumerate(rows) if at >= start or filled(row[1]) > 1), None, columns, reading)
    else:
        header = rows[start][1]
        key, at = read_headings(header)[columns[0]], columns[0]
        keyed = (
            (line, [*cells[:at], *map(key.node, cells[at : at + 1]), *cells[at + 1 :]])
            for line, cells in rows[start + 1 :]
        )
        body = within(keyed, header, range(len(header)), reading)
    for line, cells in body:
        chosen = [cells[at] if at < len(cells) else "" for at in columns]
        if all(chosen):
            yield line, chosen
        elif all(chosen[:-1]) and len(cells) > columns[-1]:
            reading.dropped[f"rows with an empty {names[-1]}"] += 1
        else:
            refuse_row(line, f"has no {names[chosen.index('')]}", reading)


def _find(cells: list[str], patterns: Mapping[str, str]) -> list[int] | None:
    """Where each column is, if `cells` are a header."""
    spellings = [(heading.key.replace(" ", ""), heading.stem) for heading in read_headings(cells)]
    columns: list[int] = []
    for pattern in patterns.values():
        places = (
            at
            for word in pattern.split("|")
            for at, names in enumerate(spellings)
            if at not in columns and any(re.fullmatch(word, name) for name in names)
        )
        if (place := next(places, None)) is None:
            return None
        columns.append(place)
    return columns
