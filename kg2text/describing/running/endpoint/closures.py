"""A server's blank nodes, each with all those that are joined to it, since only then can it be named by its content."""

from collections.abc import Iterator
from typing import NamedTuple

from kg2text.describing.running.endpoint import queries
from kg2text.describing.running.endpoint.blanks import blanks_in, lasting_names
from kg2text.describing.running.endpoint.client import QueryError
from kg2text.describing.running.endpoint.reading import AT_ONCE, PAGE_SIZE, Reader
from kg2text.describing.running.endpoint.results import Row
from kg2text.graphs.terms import Statement, text_of

_FIRST_DEPTH, _MOST_DEPTH = 2, 32
_ROWS_A_SEED = 8
_VIRTUOSO_LABEL = "_:nodeID://"  # It lasts, and a query can use it as an IRI.


class Closure(NamedTuple):
    seeds: list[str]  # In the order that windows are cut from, so that shards join up.
    statements: list[Statement]


class Closures:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._depth, self._most_seeds = _FIRST_DEPTH, PAGE_SIZE
        self._can_name: bool | None = None  # Unknown until the server has shown a blank node.

    def of(self, pattern: str, places: range) -> Iterator[Closure]:
        """The blank `?b0` of `pattern` at `places`, and the statements of all blank nodes that are joined to them."""
        matching = queries.distinct("?b0", f"{pattern} FILTER isBlank(?b0)")
        if self._can_name is None:
            rows, _ = self._reader.page(f"{matching} LIMIT 1")
            if not rows:
                return
            self._can_name = text_of(rows[0]["b0"]).startswith(_VIRTUOSO_LABEL)
        read = self._step_by_step if self._can_name else self._in_one_answer
        start, size = places.start, self._most_seeds
        while size := min(size, places.stop - start):
            closure = read(queries.blank_window(matching, start, size))
            if closure is None:
                if size == 1:
                    raise QueryError("the server's row limit is too low for blank nodes that only one answer can hold")
                size = min(size // 2, self._most_seeds)
                continue
            yield _renamed(closure)
            if len(closure.seeds) < size:
                return
            start += size

    def _in_one_answer(self, window: str) -> Closure | None:
        """The standard way, in which a label means nothing outside its answer. None if that was cut short."""
        while True:
            rows, is_whole = self._reader.page(self._reader.dialect.blank_statements(window, self._depth), "?seed")
            if not is_whole:
                self._most_seeds = len(rows) // _ROWS_A_SEED + 1
                return None
            statements = [_statement(row) for row in rows if "blank" in row]
            if _blanks_of(statements) <= {row.get("blank") for row in rows}:
                return Closure([text_of(row["seed"]) for row in rows if "seed" in row], statements)
            if self._depth >= _MOST_DEPTH:
                self._depth = _FIRST_DEPTH
                raise QueryError(f"its blank nodes are joined more than {_MOST_DEPTH} deep")
            self._depth *= 2

    def _step_by_step(self, window: str) -> Closure | None:
        """Virtuoso's way. It finds nothing on the standard way's path, and runs out of memory on nested unions."""
        rows, is_whole = self._reader.page(window, "?b0")
        if not is_whole:
            self._most_seeds = max(1, len(rows) - 1)
            return None
        seeds = [text_of(row["b0"]) for row in rows]
        waiting, met, statements = list(seeds), set(seeds), []
        while waiting:
            nodes, waiting = waiting[:AT_ONCE], waiting[AT_ONCE:]
            # Virtuoso finds nothing for a blank node that is alone in VALUES.
            among = queries.values("?blank", [queries.NOTHING, *(node.removeprefix("_:") for node in nodes)])
            select = queries.distinct("?blank ?s ?p ?o", f"{among} {self._reader.dialect.touching_blank()}")
            found = [_statement(row) for row in self._reader.rows("?blank ?s ?p ?o", select)]
            new = _blanks_of(found) - met
            waiting += sorted(new)
            met |= new
            statements += found
        return Closure(seeds, statements)


def _statement(row: Row) -> Statement:
    return text_of(row.get("s", row["blank"])), text_of(row["p"]), row.get("o", row["blank"])


def _blanks_of(statements: list[Statement]) -> set[str]:
    return {node for statement in statements for node in blanks_in(statement)}


def _renamed(closure: Closure) -> Closure:
    statements = set(closure.statements)
    names: dict = lasting_names(statements)
    if not all(seed in names for seed in closure.seeds):
        raise QueryError("the server lists a blank node, but gives none of its statements")
    renamed = [(names.get(s, s), p, names.get(o, o)) for s, p, o in statements]
    return Closure([names[seed] for seed in closure.seeds], renamed)
