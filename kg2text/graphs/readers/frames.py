"""Tables that are not CSV: data frames, Parquet, and triples in brackets."""

import ast
import csv
import io
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from kg2text.common.errors import InputError, missing_extra
from kg2text.graphs.readers import limits
from kg2text.graphs.readers.cells import is_missing, items_in
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.table import read_rows
from kg2text.graphs.readers.table.layout import Layout, named_layout
from kg2text.graphs.readers.table.rows import SAMPLE_ROWS, Row, refuse_row
from kg2text.graphs.readers.table.triples import read_triples

PARQUET = b"PAR1"
_BRACKETED = re.compile(r"(?:[-*•]|\d+[.):])?\s*[(\[<（](.*[,;\t].*[,;\t].*)[)\]>）][,;.]?")
_LANGCHAIN_SEPARATOR = "<|>"


def _cell(value: Any) -> str:
    if not isinstance(value, str) and (items := items_in(value)) != [value]:
        return json.dumps(items, ensure_ascii=False, default=str) if items else ""
    return "" if not isinstance(value, str) and is_missing(value) else str(value).strip()


def as_rows(rows: Iterable[Sequence[Any]]) -> Iterator[Row]:
    return ((line, cells) for line, row in enumerate(rows, 1) if any(cells := list(map(_cell, row))))


def read_headed(name: str, header: Sequence[Any], rows: Iterable[Sequence[Any]], reading: Reading) -> PropertyGraph:
    return read_rows(as_rows([header, *rows]), PropertyGraph(name, reading), has_header=True)


def read_bare_triples(name: str, rows: Iterable[Row], reading: Reading) -> PropertyGraph:
    listed, graph = list(rows), PropertyGraph(name, reading)
    body = [cells for _, cells in listed[:SAMPLE_ROWS]]
    layout = (body and named_layout(body[0], body[1:], 1)) or Layout(0, None, [0, 1, 2])
    read_triples(listed[layout.start :], layout, body[layout.start :], graph)
    return graph


def read_data_frame(frame: Any, reading: Reading) -> PropertyGraph:
    """An index that only counts the rows is no column."""
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(names=[name or "" for name in frame.index.names], allow_duplicates=True)
    rows = frame.itertuples(index=False, name=None)
    if list(frame.columns) == list(range(frame.shape[1])):
        return read_rows(as_rows(rows), PropertyGraph("data frame table", reading))
    return read_headed("data frame table", list(map(str, frame.columns)), rows, reading)


def parquet_rows(data: bytes) -> tuple[list[str], Iterable[Sequence[Any]]]:
    """The columns' names, and the rows."""
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise InputError(missing_extra("reading Parquet", "parquet")) from None
    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
        size = sum(file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups))
        if max(size, limits.BYTES_A_CELL * file.metadata.num_rows * file.metadata.num_columns) > limits.FILE_BYTES:
            raise limits.LimitError(
                f"once unpacked, it is larger than the size limit of {limits.FILE_BYTES >> 20:,} MiB"
            )
        names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        columns = [column.to_pylist() for column in file.read(names).columns]
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"not valid Parquet: {error}") from None
    return names, zip(*columns, strict=True)


def is_bracketed(text: str) -> bool:
    """Words before and after the list count for nothing, unless they are most of the text."""
    lines = [line for line in _lines(text) if line.strip(",;\t-")]
    triples = sum(bool(_BRACKETED.fullmatch(line)) and "://" not in line and "</" not in line for line in lines)
    return 2 * triples > sum(sum(map(line.count, ",;\t")) > 1 for line in lines) and 4 * triples >= len(lines)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.replace(_LANGCHAIN_SEPARATOR, "\n").splitlines()]


def read_bracketed(text: str, reading: Reading) -> PropertyGraph:
    """`1. (Ana, owns, Oakby Mill)`, as a language model lists triples, perhaps with some words before and after."""
    rows = []
    for number, line in enumerate(_lines(text), 1):
        triples = _triples_on(line)
        if not triples and line.strip(",;\t-"):
            reading.dropped["lines that are no triple"] += 1
        for cells in triples:
            if len(cells) == 3:
                rows.append((number, cells))
            else:
                refuse_row(number, f"has {len(cells)} parts, not 3; quote any that holds a comma", reading)
    return read_bare_triples("bracketed table", rows, reading)


def _triples_on(line: str) -> list[list[str]]:
    """A line may be a whole list of them, as Python prints one."""
    with suppress(SyntaxError, ValueError, MemoryError, RecursionError), warnings.catch_warnings(action="ignore"):
        listed = ast.literal_eval(line) if line.startswith(("[[", "[(")) else None
        if isinstance(listed, list) and all(isinstance(each, list | tuple) for each in listed):
            return [list(map(_cell, each)) for each in listed]
    match = _BRACKETED.fullmatch(line)
    return [_items_of(match[1])] if match else []


def _items_of(inside: str) -> list[str]:
    if len(quoted := items_in(f"[{inside}]")) > 1:
        return quoted
    mark = next((each for each in "\t;" if inside.count(each) == 2), ",")
    return [cell.strip() for cell in next(csv.reader([inside], delimiter=mark, skipinitialspace=True))]
