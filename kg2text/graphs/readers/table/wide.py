"""A table with a row for each thing, whose header names the predicates."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from kg2text.graphs.readers.cells import as_id, is_bare_id, is_missing, items_in, node_name, predicate_name
from kg2text.graphs.readers.property_graph.columns import Holds
from kg2text.graphs.readers.property_graph.model import Node, Property, PropertyGraph
from kg2text.graphs.readers.roles import NO_ROLES, Roles, role_of
from kg2text.graphs.readers.table.evidence import Body, column, is_address, is_number, most, repeats
from kg2text.graphs.readers.table.headings import Heading, label_columns
from kg2text.graphs.readers.table.identity import NARROW, find_identity, time_column
from kg2text.graphs.readers.table.labelled import join_labels
from kg2text.graphs.readers.table.rows import Row, refuse_row
from kg2text.graphs.readers.words import key_of, words
from kg2text.graphs.source import Table
from kg2text.graphs.terms import is_blank, is_iri

_LONGEST_ITEM = 5  # Words, of an item of a list.


def read_wide(rows: Iterable[Row], headings: list[Heading], body: Body, graph: PropertyGraph) -> None:
    rows, units = iter(rows), _row_of_units(body)
    if units:
        body, _ = body[1:], next(rows)
    reader = _Reader(headings, body, units, graph)
    for line, row in rows:
        reader.read(line, row + [""] * (len(headings) - len(row)))
    reader.remark()


class _Reader:
    def __init__(self, headings: list[Heading], body: Body, units: dict[int, str], graph: PropertyGraph) -> None:
        self.headings, self.graph, self.reading, self.units = headings, graph, graph.reading, units
        self.labels = labels = label_columns(headings)
        self.identity = identity = find_identity(headings, body, labels, graph.reading)
        self.key = identity.name if identity.id is None else [identity.id]
        places = [at for at in range(len(headings)) if at not in (identity.id, *identity.name, *labels.values())]
        graph.has_only_names = (
            not places and identity.id is not None and not most(is_address, column(body, identity.id))
        )
        self.unit_columns = _unit_columns(headings, places, body)
        self.time = time_column(headings, body, self.key) if len(places) > 1 else None
        self.classes = _class_columns(headings, places)
        self.places = [at for at in places if at not in (self.time, *self.unit_columns.values(), *self.classes)]
        subject = headings[labels.get(self.key[0], self.key[0])]
        self.predicates = {at: _predicate(headings[at], subject, at in labels) for at in self.places}
        self.separators = {at: _separator(headings[at], column(body, at)) for at in places}
        is_gephi = [heading.text for heading in headings[:2]] == ["Id", "Label"]
        self.drawn = {at for at in places if is_gephi and headings[at].key in words("layout")}
        self.seen: dict[str, dict[int, int]] = {}  # The rows of each name, numbered.
        self.repeated, self.unheaded = 0, set[int]()
        self.keeps_rows_apart = identity.id is None and len(headings) > NARROW
        graph.values = Holds.PROPERTIES
        graph.id_heading = headings[self.key[0]].stored_as or headings[self.key[0]].name

    def read(self, line: int, row: list[str]) -> None:
        join_labels(row, self.labels, self.graph)
        name = " ".join(row[at] for at in self.identity.name if row[at])
        own = "" if self.identity.id is None else self.headings[self.identity.id].node(as_id(row[self.identity.id]))
        if not (own or name):
            refuse_row(line, f"has no {self.headings[self.key[0]].text or 'name'}", self.reading)
        elif (own or name).rstrip(":").lower() in words("total") and all(
            is_number(row[at]) for at in self.places if row[at]
        ):
            self.reading.dropped["rows of totals"] += 1
        else:
            node = self._node(own or name, is_by_name=not own, row=row)
            classes = [each for at in self.classes for each in self._values(row[at], at) if not is_missing(each)]
            self.graph.add_node(Node(node, name, classes, list(self._properties(row))), bool(own) and self._is_id(own))

    def _is_id(self, own: str) -> bool:
        """Under no heading, a first column may hold names, by which other cells can link to a row."""
        return bool(self.identity.name or self.graph.id_heading or is_bare_id(own))

    def _node(self, key: str, is_by_name: bool, row: list[str]) -> str:
        """Rows of a wide table that share only a name are namesakes: to merge them would mix their values."""
        subject, digest = self.graph.node(key), hash(tuple(row))
        if is_iri(subject) or is_blank(subject) or self.time is not None:
            return key
        earlier = self.seen.setdefault(subject, {})
        self.repeated += bool(earlier) and digest not in earlier
        number = earlier.setdefault(digest, len(earlier) + 1)
        return f"{subject} #{number}" if number > 1 and is_by_name and self.keeps_rows_apart else key

    def _properties(self, row: list[str]) -> Iterator[Property]:
        for at, predicate in self.predicates.items():
            if not row[at]:
                continue
            if at in self.drawn:
                self.reading.omitted["layout attribute"] += 1
            elif predicate:
                yield from (Property(predicate, value, self._roles(row, at)) for value in self._values(row[at], at))
            elif not self.headings[at].text:
                self.unheaded.add(at + 1)

    def _roles(self, row: list[str], at: int) -> Roles:
        if self.time is None and not (self.units or self.unit_columns):
            return NO_ROLES
        unit = row[self.unit_columns[at]] if at in self.unit_columns else self.units.get(at, "")
        given = {"time": "" if self.time is None else row[self.time], "unit": unit}
        return Roles({role: cell for role, cell in given.items() if not is_missing(cell)})

    def _values(self, cell: str, at: int) -> list[str]:
        separator = self.separators[at]
        if not separator or (cell.startswith("[") and cell.endswith("]")):
            return items_in(cell) if at in self.classes else [cell]
        # APOC writes a node's labels as `:Person:Actor`, and Neptune escapes a separator.
        parts = re.split(rf"(?<!\\)[{':' if cell.startswith(':') else separator}]", node_name(cell))
        return [part.strip().replace(f"\\{separator}", separator) for part in parts if part.strip()]

    def remark(self) -> None:
        file = self.reading.path.name.partition(".")[0] if self.reading.path else ""
        predicates = [predicate_name(each) for each in self.predicates.values() if each]
        heading = self.headings[(self.identity.name or self.key)[0]].text
        if key_of(heading) in words("node_name") and self.key:  # `Power Plant ID` says more of the rows.
            heading = f"{self.headings[self.key[0]].text} {heading}"
        self.reading.tables.append(Table(file, heading, predicates))
        if self.unheaded:
            numbers = ", ".join(map(str, sorted(self.unheaded)))
            self.reading.warnings.append(f"columns with no heading are not read: number {numbers}")
        if self.repeated and self.keeps_rows_apart:
            self.reading.warnings.append(
                f"{self.repeated} row(s) repeat a name, and are read as other things of that name"
            )
        elif self.repeated:
            self.reading.warnings.append(
                f"{self.repeated} row(s) repeat a name or an id, and are read as more about the same thing"
            )
            self.reading.doubts.append("rows that share a name")


def _row_of_units(body: Body) -> dict[int, str]:
    """The units of a first row that has nothing else, over columns of numbers."""
    first = {at: cell.strip("()[] ") for at, cell in enumerate(body[0] if body else ()) if not is_missing(cell)}
    first = {at: cell for at, cell in first.items() if role_of(key_of(cell)) != "unit"}
    are_units = all(not is_number(cell) and most(is_number, column(body[1:], at)) for at, cell in first.items())
    return first if are_units and any(cell in words("units") for cell in first.values()) else {}


def _class_columns(headings: list[Heading], places: list[int]) -> list[int]:
    """A plain `type` needs no mention here, since that predicate gives a class anyway."""
    return [
        at for at in places if headings[at].name == "rdf:type" or headings[at].key in words("node_class") - {"type"}
    ][:1]


def _separator(heading: Heading, cells: list[str]) -> str:
    """The mark between the items of a column's lists. Prose has semicolons too, but its parts are long, and differ."""
    if heading.is_list:
        return ";"
    for mark in "|;":
        items = [item.strip() for cell in cells if "://" not in cell for item in cell.split(mark)]
        are_short = len(items) > len(cells) and all(item.count(" ") < _LONGEST_ITEM for item in items)
        has_entities = any("&" in item and " " not in item for item in items)  # As in `&amp;`.
        is_shown = mark == "|" or heading.key.endswith("s") or (len(cells) > 1 and repeats(list(filter(None, items))))
        if are_short and is_shown and not has_entities:
            return mark
    return ""


def _predicate(heading: Heading, subject: Heading, is_labelled: bool) -> str:
    """`country` for `countryLabel` and a labelled `country_id`, and `price` for `Product Price` beside `Product`."""
    is_from_label_service = heading.name.endswith("Label") and subject.name.endswith("Label")
    if is_from_label_service or (is_labelled and heading.key.endswith(" id")):
        return heading.stem
    if (
        subject.stem
        and subject.stem != "id"
        and heading.key.startswith(f"{subject.stem} ")
        and not subject.is_in("given_name")
    ):
        return heading.key.removeprefix(f"{subject.stem} ")
    return heading.name


def _unit_columns(headings: list[Heading], places: list[int], body: Body) -> dict[int, int]:
    """For a column of numbers, the one that holds their units: its own, or one that follows a run of measures."""
    units: dict[int, int] = {}
    measures: list[int] = []
    for at, following in pairwise(places):
        measure, unit, is_numeric = headings[at], headings[following].key, most(is_number, column(body, at))
        measures = [*measures, at] if is_numeric and measure.is_in("measure") else []
        if (
            is_numeric
            and unit.startswith(f"{measure.key} ")
            and role_of(unit.removeprefix(f"{measure.key} ")) == "unit"
        ):
            units[at] = following
        elif role_of(unit) == "unit" and measures:
            lengths = list(takewhile(lambda each: headings[each].is_in("length"), reversed(measures)))
            units |= dict.fromkeys(lengths or [at], following)
    return units
