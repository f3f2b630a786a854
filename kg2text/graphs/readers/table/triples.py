"""A table with a fact in each row."""

from collections.abc import Iterable

from kg2text.common.errors import InputError
from kg2text.graphs.readers.cells import Cells, is_missing, node_name
from kg2text.graphs.readers.roles import NO_ROLES, read_roles, role_of
from kg2text.graphs.readers.table.evidence import Body, column, is_number
from kg2text.graphs.readers.table.headings import Heading, label_columns, read_headings
from kg2text.graphs.readers.table.labelled import join_labels
from kg2text.graphs.readers.table.layout import Layout, is_direction
from kg2text.graphs.readers.table.rows import Row, refuse_row
from kg2text.graphs.readers.words import words


def read_triples(rows: Iterable[Row], layout: Layout, body: Body, cells: Cells) -> None:
    reading, (subject_at, predicate_at, object_at) = cells.reading, layout.triple
    headings = read_headings(layout.header) if layout.header else [Heading("", "")] * (max(layout.triple) + 1)
    labels = label_columns(headings)
    further = [at for at in range(len(headings)) if at not in layout.triple and at not in labels.values()]
    roles = _role_columns(headings, further)
    directions = [at for at in further if is_direction(column(body, at))]
    # A first column with no heading is a data frame's index.
    unread = {at for at in further if at not in (*roles.values(), *directions) and (at or headings[at].text)}
    # Benchmarks such as WN18RR know their entities by numbers alone.
    links_nodes = layout.links_nodes or _are_padded_ids(column(body, subject_at) + column(body, object_at))
    filled: set[int] = set()
    undirected = 0
    for line, row in rows:
        is_whole = len(row) > object_at
        row += [""] * (len(headings) - len(row))
        join_labels(row, labels, cells)
        subject, predicate, value = row[subject_at], row[predicate_at], row[object_at]
        if not (subject and predicate and is_whole):
            refuse_row(line, f"has no {'subject' if not subject else 'object' if predicate else 'predicate'}", reading)
            continue
        if is_missing(value) and value not in cells.nodes:
            reading.dropped["rows with an empty object"] += 1
            continue
        try:
            given = {role: node_name(row[at]) for role, at in roles.items() if not _is_unstated(role, row[at])}
            said = read_roles(given, reading) if given else NO_ROLES
        except InputError as error:
            refuse_row(line, str(error), reading)
            continue
        node = cells.node(headings[subject_at].node(subject))
        if links_nodes and (not is_number(value) or value.isdigit()):
            value = cells.node(headings[object_at].node(value))
        cells.add(node, predicate, value, said)
        if unread:
            filled.update(at for at in unread if row[at])
        if directions:
            undirected += any(row[at].lower() in words("undirected") for at in directions)
    if filled:
        names = ", ".join(headings[at].text or f"number {at + 1}" for at in sorted(filled))
        reading.warnings.append(f"these columns are not read, and may change what a row means: {names}")
    if undirected:
        reading.warnings.append(f"{undirected} edge(s) are undirected, and are read from source to target")
        reading.doubts.append("an undirected graph")


def _role_columns(headings: list[Heading], places: list[int]) -> dict[str, int]:
    roles: dict[str, int] = {}
    for at in places:
        if role := role_of(headings[at].key) or role_of(headings[at].key.removesuffix(" label")):
            roles.setdefault(role, at)
    return roles


def _is_unstated(role: str, cell: str) -> bool:
    # A minus is a polarity, and must not pass for an empty cell, which would assert the fact.
    return is_missing(cell) and not (role == "affirmed" and cell == "-")


def _are_padded_ids(cells: list[str]) -> bool:
    return (
        all(cell.isdigit() for cell in cells)
        and len(set(map(len, cells))) == 1
        and any(cell[0] == "0" for cell in cells)
    )
