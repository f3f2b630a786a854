"""Triples of numbers, with the names of their entities and relations in two files beside them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from kg2text.common.errors import InputError
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.property_graph.columns import Holds
from kg2text.graphs.readers.property_graph.model import Edge, PropertyGraph
from kg2text.graphs.readers.source import read_text
from kg2text.graphs.readers.table.rows import Row, refuse_row, rows_of

# The number of triples, and then a head, a tail and a relation on each line.
OPENKE = re.compile(r"\d+\s*[\r\n]\d+[ \t]+\d+[ \t]+\d+[ \t]*(?:[\r\n]|$)")
_NAME_FILES = ("{}2id.txt", "{}_to_id.tsv.gz", "{}_to_id.tsv")  # OpenKE's, and PyKEEN's.


def read_openke(text: str, reading: Reading) -> PropertyGraph:
    (_, (promised,)), *rows = (
        (number, line.split()) for number, line in enumerate(text.splitlines(), 1) if line.strip()
    )
    if len(rows) != int(promised):
        reading.warnings.append(f"its first line promises {promised} triples, and it has {len(rows)}")
    graph = PropertyGraph("numbered triples", reading)
    read_numbered(rows, [0, 2, 1], graph)
    return graph


def read_numbered(rows: Iterable[Row], columns: list[int], graph: PropertyGraph) -> None:
    """`columns` are those of the head, the relation and the tail."""
    reading, graph.targets = graph.reading, Holds.NODES
    entities, relations = _names("entity", reading), _names("relation", reading)
    for line, row in rows:
        try:
            head, relation, tail = (row[at] for at in columns)
            graph.add_edge(Edge(entities[head], relations[relation], entities[tail]))
        except IndexError:
            refuse_row(line, "has fewer than 3 numbers", reading)
        except KeyError as error:
            refuse_row(line, f"has the id {error}, which the files of names lack", reading)


def _names(kind: str, reading: Reading) -> dict[str, str]:
    beside = [reading.path.with_name(name.format(kind)) for name in _NAME_FILES] if reading.path else []
    path = next(filter(Path.is_file, beside), None)
    if path is None:
        raise InputError(f"its triples are numbers, whose names must be beside it in {kind}2id.txt or {kind}_to_id.tsv")
    try:
        return dict(_ids_and_names(read_text(path, reading), has_header=".tsv" in path.suffixes))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _ids_and_names(text: str, has_header: bool) -> Iterator[tuple[str, str]]:
    if has_header:
        rows = (row for row in rows_of(text, "\t", Reading()) if row[1] != ["id", "label"])
    else:  # The name comes first, and may hold spaces. The first line is a count.
        lines = enumerate(text.replace("\r", "").split("\n"), 1)
        rows = (
            (number, line.rsplit(None, 1)[::-1])
            for number, line in lines
            if line.strip() and not (number == 1 and line.strip().isdigit())
        )
    for number, cells in rows:
        if len(cells) != 2 or not cells[0].isdigit():
            raise InputError(f"line {number} is not an id and its name")
        yield cells[0], cells[1]
