"""Which node an id stands for, where several files each number their own."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import combinations

from kg2text.common.errors import InputError
from kg2text.graphs.readers.property_graph.columns import Column, Holds
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.words import key_of, words
from kg2text.graphs.terms import is_iri

_SHORTEST_TELLING_ID = 4


class Ids:
    """Files whose ids clash keep them apart, each under its own name: `films:1` and `people:1`."""

    def __init__(self, graphs: Sequence[PropertyGraph]) -> None:
        self.tables = [graph for graph in graphs if graph.ids]
        clashing = {graph for pair in combinations(self.tables, 2) if _clash(*pair) for graph in pair}
        stems = [_stem_of(table) for table in self.tables]
        self._prefixes = {
            table: f"{stem}{place if stems.count(stem) > 1 else ''}:"
            for place, (table, stem) in enumerate(zip(self.tables, stems, strict=True), 1)
            if table in clashing
        }

    def node(self, table: PropertyGraph, own: str) -> str:
        return own if is_iri(own) else self._prefixes.get(table, "") + own

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """Edges may give their ends by name, though the nodes have ids. A name that two nodes share finds neither."""
        found: dict[str, str] = {}
        for table in self.tables:
            for own, name in table.ids.items():
                node, key = self.node(table, own), name.casefold()
                found[key] = node if found.get(key, node) == node else ""
        return found

    def ends(self, graph: PropertyGraph, heading: str, cells: Collection[str]) -> dict[str, str]:
        """The declared nodes among those at one end of a graph's edges."""
        if graph.ids and (self._prefixes or graph.targets is Holds.ENDS):
            return {cell: self.node(graph, cell) for cell in cells if cell in graph.ids}
        likeliest = [table for table in self.tables if _is_called(table, key_of(heading))]
        likeliest = likeliest or [table for table in self.tables if all(cell in table.ids for cell in cells)]
        ends = {cell: self._end(cell, likeliest, heading) for cell in cells}
        return {cell: node for cell, node in ends.items() if node}

    def _end(self, cell: str, likeliest: list[PropertyGraph], heading: str) -> str:
        holders = [table for table in likeliest if cell in table.ids] or [
            each for each in self.tables if cell in each.ids
        ]
        if len({self.node(table, cell) for table in holders}) > 1:
            names = " and ".join(_stem_of(table) for table in holders)
            raise InputError(
                f"{cell!r} under {heading!r} is an id in {names} alike; head that column after its table, "
                f"as in {_stem_of(holders[0])}_id, or give the ids spaces, as in :START_ID(Person)"
            )
        return self.node(holders[0], cell) if holders else self._by_name.get(cell.casefold(), "")

    def links(self, graph: PropertyGraph, column: Column, cells: Collection[str]) -> dict[str, str]:
        """The nodes of a column that may hold values. Many a capacity equals some id, so all of it must be ids."""
        whole = [table for table in self.tables if all(cell in table.ids for cell in cells)]
        meant = [table for table in whole if _is_called(table, column.key) and column.key != key_of(graph.id_heading)]
        if not meant and (column.holds is Holds.OBJECTS or _is_linking(column.key) or all(map(_is_telling, cells))):
            meant = [graph] if graph in whole else whole
        return {cell: self.node(meant[0], cell) for cell in cells} if len(meant) == 1 else {}


def _clash(one: PropertyGraph, other: PropertyGraph) -> bool:
    """Whether two files use one id for two things. A second file may also just say more of the same."""
    heading = key_of(one.id_heading)
    has_same_key = heading == key_of(other.id_heading) and heading not in words("id")
    for shared in one.ids.keys() & other.ids.keys():
        name, others = one.ids[shared], other.ids[shared]
        if name != others if name and others else shared.isdigit() and not has_same_key:
            return not is_iri(shared)
    return False


def _stem_of(table: PropertyGraph) -> str:
    return table.reading.path.name.partition(".")[0] if table.reading.path else "input"


def _noun(key: str) -> str:
    """`film` for `film id`, `films` and `from film id 2`."""
    parts = [part for part in key.split() if not (part in words("id", "end_marks") or part.isdigit())]
    return " ".join(parts).removesuffix("s").removesuffix("ie").removesuffix("y")


def _is_called(table: PropertyGraph, key: str) -> bool:
    names = {_noun(key_of(table.id_heading)), _noun(key_of(_stem_of(table)))}
    return bool(_noun(key)) and _noun(key) in names


def _is_linking(key: str) -> bool:
    return not words("linking").isdisjoint(part.removesuffix("s") for part in key.split())


def _is_telling(cell: str) -> bool:
    """Whether a cell could hardly equal an id by chance."""
    return len(cell) >= _SHORTEST_TELLING_ID and any(map(str.isalpha, cell)) and any(map(str.isdigit, cell))
