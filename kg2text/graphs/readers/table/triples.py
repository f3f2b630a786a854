"""A table with a fact or an edge in each row."""

from collections.abc import Iterable

from kg2text.common.errors import InputError
from kg2text.graphs.readers.cells import as_id, is_bare_id, is_missing, node_name
from kg2text.graphs.readers.property_graph.columns import Holds
from kg2text.graphs.readers.property_graph.model import Edge, PropertyGraph
from kg2text.graphs.readers.roles import read_share, role_of
from kg2text.graphs.readers.table.evidence import Body, column, is_number
from kg2text.graphs.readers.table.headings import label_columns, read_headings
from kg2text.graphs.readers.table.labelled import join_labels
from kg2text.graphs.readers.table.layout import Layout, is_direction
from kg2text.graphs.readers.table.rows import Row, refuse_row
from kg2text.graphs.readers.words import key_of, words
from kg2text.graphs.terms import LINKED, TYPE

_MEANINGLESS = "it lists edges, but no column says what they mean; add one headed relation, or give --table wide"
_LARGEST_GRADE = 10  # A column of confidences that goes past this is in per cent.


def read_triples(rows: Iterable[Row], layout: Layout, body: Body, graph: PropertyGraph) -> None:
    reader = _Reader(layout, body, graph)
    for line, row in rows:
        try:
            reader.read(row)
        except InputError as error:
            refuse_row(line, str(error), graph.reading)
    if layout.predicate == LINKED:
        graph.untyped = _MEANINGLESS
    elif reader.undirected and not graph.sentences:
        graph.reading.warnings.append(f"{reader.undirected} edge(s) are undirected, and are read from source to target")
        graph.reading.doubts.append("an undirected graph")


class _Reader:
    def __init__(self, layout: Layout, body: Body, graph: PropertyGraph) -> None:
        self.layout, self.graph, self.undirected = layout, graph, 0
        self.ends = layout.triple[0], layout.triple[2]
        self.headings = read_headings(layout.header or [""] * (max(layout.triple) + 1))
        self.labels = label_columns(self.headings)
        further = [at for at in range(len(self.headings)) if at not in (*layout.triple, *self.labels.values())]
        self.directions = [at for at in further if is_direction(column(body, at))]
        self.classes = {end: at for end in self.ends for at in further if self._gives_class(at, end)}
        # A first column with no heading is a data frame's index.
        further = [at for at in further if at not in (*self.directions, *self.classes.values())]
        self.names = {at: self._name(at, column(body, at)) for at in further if at or self.headings[at].text}
        self.in_per_cent = [at for at, name in self.names.items() if _is_in_per_cent(name, column(body, at))]
        graph.source_heading, graph.target_heading = (self.headings[at].text for at in self.ends)
        # Benchmarks such as WN18RR know their entities by numbers alone.
        if layout.links_nodes or _are_padded_ids(column(body, self.ends[0]) + column(body, self.ends[1])):
            graph.targets = Holds.NODES
        self.links_nodes = graph.targets is Holds.NODES

    def _gives_class(self, at: int, end: int) -> bool:
        """As `head_type` does of `head`."""
        before, _, last = self.headings[at].key.rpartition(" ")
        return (
            bool(before) and before in (self.headings[end].key, self.headings[end].stem) and last in words("class_of")
        )

    def _name(self, at: int, cells: list[str]) -> str:
        """A column's property. Some headings mean a role only if the cells bear that out."""
        heading = self.headings[at]
        if role_of(heading.key) == "affirmed" and any(map(_is_a_degree, cells)):
            return "sentiment"
        if heading.key in words("perhaps_confidence") and _are_shares(cells):
            return "confidence"
        return heading.name if heading.text else f"number {at + 1}"

    def read(self, row: list[str]) -> None:
        """Raises `InputError` with what is wrong with it."""
        graph, is_whole = self.graph, len(row) > self.ends[1]
        row += [""] * (len(self.headings) - len(row))
        join_labels(row, self.labels, graph)
        subject, predicate, value = (row[at] for at in self.layout.triple)
        if not (subject and is_whole):
            raise InputError(f"has no {'object' if subject else 'subject'}")
        if is_missing(value) and value not in graph.nodes:
            graph.reading.dropped["rows with an empty object"] += 1
            return
        properties = self._properties(row)
        if self.layout.predicate or is_missing(predicate):
            predicate = self.layout.predicate
        elif self.headings[self.layout.triple[1]].key in words("sentence"):
            predicate, properties["sentence"] = "", predicate
        is_a_value = self.links_nodes and is_number(value) and not as_id(value).isdigit()
        graph.targets = Holds.NODES if self.links_nodes and not is_a_value else Holds.OBJECTS
        source, target = (self._end(row, at) for at in self.ends)
        graph.add_edge(Edge(source, predicate, target, properties))
        self.undirected += any(row[at].lower() in words("undirected") for at in self.directions)

    def _properties(self, row: list[str]) -> dict[str, object]:
        properties: dict[str, object] = {}
        for at, name in self.names.items():
            if row[at] and name:
                cell = node_name(row[at]) + ("%" if at in self.in_per_cent and row[at][-1].isdigit() else "")
                properties.setdefault(name, cell.split(";") if self.headings[at].is_list else cell)
        return properties

    def _end(self, row: list[str], at: int) -> str:
        cell = as_id(row[at]) if self.graph.targets is Holds.NODES else row[at]
        node = self.headings[at].node(cell)
        if node != cell and not is_bare_id(cell):  # A name serves as the id.
            self.graph.names.setdefault(node_name(node), row[at])
        if at in self.classes and not is_missing(row[self.classes[at]]):
            self.graph.add(self.graph.node(node), TYPE, row[self.classes[at]])
        elif at == self.ends[1] and self.graph.targets is Holds.NODES:
            self.graph.node(node)
        return node


def _is_a_degree(polarity: str) -> bool:
    """A fact holds or it does not, so anything between is a sentiment."""
    return polarity.lower() in words("neutral") or (
        is_number(polarity) and polarity not in words("yes", "no", "negative", "positive")
    )


def _are_shares(cells: list[str]) -> bool:
    return all(read_share(cell) is not None for cell in cells) and not all(map(str.isdigit, cells))


def _is_in_per_cent(name: str, cells: list[str]) -> bool:
    whole_parts = (cell.partition(".")[0] for cell in cells) if role_of(key_of(name)) == "confidence" else ()
    return any(each.isdecimal() and len(each) < 4 and int(each) > _LARGEST_GRADE for each in whole_parts)


def _are_padded_ids(cells: list[str]) -> bool:
    return (
        all(cell.isdigit() for cell in cells)
        and len(set(map(len, cells))) == 1
        and any(cell[0] == "0" for cell in cells)
    )
