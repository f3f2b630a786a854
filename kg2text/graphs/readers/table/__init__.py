"""Tables: text is cut into rows, the first rows show the layout, and then each row is a fact or a thing."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from kg2text.common.errors import InputError
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.property_graph.tools import tool_with
from kg2text.graphs.readers.table import evidence
from kg2text.graphs.readers.table.columns import read_columns
from kg2text.graphs.readers.table.headings import read_headings
from kg2text.graphs.readers.table.layout import Layout, find_layout, headed_layout, named_layout
from kg2text.graphs.readers.table.numbered import read_numbered
from kg2text.graphs.readers.table.rows import SAMPLE_ROWS, Row, filled, find_separator, rows_of, sample_of, within
from kg2text.graphs.readers.table.triples import read_triples
from kg2text.graphs.readers.table.wide import read_wide

__all__ = ["is_table", "read_columns", "read_rows", "read_table"]

_DECIMAL_COMMA = re.compile(r'[;\t|][ "]?-?[\d.]+,(?:\d\d?|\d{4,})"?(?:[;\t|]|\r?$)', re.MULTILINE)
_THOUSANDS_OR_DECIMALS = re.compile(r';[ "]?(-?[1-9]\d{0,2}[.,]\d{3})"?(?:;|\r?$)', re.MULTILINE)


def read_table(text: str, reading: Reading) -> PropertyGraph:
    separator, graph = find_separator(text, 3), PropertyGraph("table", reading)
    # Spreadsheets save with semicolons where the decimal mark is a comma.
    graph.has_decimal_commas = separator != "," and bool(_DECIMAL_COMMA.search(text))
    if separator == ";" and not graph.has_decimal_commas and (number := _THOUSANDS_OR_DECIMALS.search(text)):
        reading.warnings.append(
            f"the mark in a number such as {number[1]} could part thousands or decimals, so it is left as typed; "
            "save numbers with a decimal point and no other mark"
        )
        reading.doubts.append("an ambiguous number")
    return read_rows(rows_of(text, separator, reading), graph)


def read_rows(rows: Iterable[Row], graph: PropertyGraph, has_header: bool = False) -> PropertyGraph:
    """Into `graph`. Unless the rows' source says that it `has_header`, the cells must show that."""
    remaining, reading = iter(rows), graph.reading
    sample = list(islice(remaining, SAMPLE_ROWS))
    if not sample:
        return graph
    layout = headed_layout(sample, reading) if has_header else find_layout(sample, reading)
    header, body = layout.header, [row for _, row in sample[layout.start :] if row != layout.header]
    if header and "gem_id" in header:
        raise InputError("these are GEM's records, whose lists a table has turned into text; save them as JSON Lines")
    data = within(
        chain(sample[layout.start :], remaining), header, range(len(header)) if header else layout.triple, reading
    )
    graph.tool = tool_with(header or ())
    if header and not layout.triple:
        graph.format = graph.format if has_header else "wide table"
        read_wide(data, read_headings(header), body, graph)
    elif not layout.predicate and evidence.most(str.isdigit, evidence.column(body, layout.triple[1])):
        graph.format = "numbered triples"
        read_numbered(data, layout.triple, graph)
    elif header and header[:2] == ["_id", "_labels"] and header[min(layout.triple)] == "_start":
        _read_nodes_and_edges(data, layout, header, graph)
    else:
        read_triples(data, layout, body, graph)
    return graph


def _read_nodes_and_edges(data: Iterator[Row], layout: Layout, header: list[str], graph: PropertyGraph) -> None:
    """APOC exports a whole graph as one table: the nodes' rows fill its left side, and the edges' its right."""
    rows, middle = list(data), min(layout.triple)
    nodes = [(line, row[:middle]) for line, row in rows if row[0]]
    read_wide(nodes, read_headings(header[:middle]), [row for _, row in nodes[:SAMPLE_ROWS]], graph)
    read_triples((row for row in rows if not row[1][0]), layout, [], graph)


def is_table(text: str) -> bool:
    """Whether text with no telling extension looks like a table."""
    separator = find_separator(text, 3)
    rows = [cells for _, cells in sample_of(text, separator)]
    if any(named_layout(cells, [], 0) for cells in rows):
        return True
    if sum(filled(cells) == 3 for cells in rows) > 0.6 * len(rows):
        return True
    # Prose has commas too, so a wide table must be even, and have tabs or a header that is known for one.
    full = [cells for cells in rows if filled(cells) > 1]
    is_even = len(full) > max(1, 0.6 * len(rows)) and len(set(map(len, full))) == 1
    if is_even and separator == "\t":
        return True
    return is_even and any(heading.tool or evidence.is_usual(heading) for heading in read_headings(full[0]))
