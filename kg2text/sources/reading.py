"""Whole answers from a server that may cut them short, and whose blank nodes last for one answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from kg2text.content.facts import Statement
from kg2text.errors import UnavailableError
from kg2text.graphs.terms import Literal, Term, one_spelling, text_of
from kg2text.sources import queries
from kg2text.sources.blanks import blanks_in, lasting_names
from kg2text.sources.client import Client, QueryError, Row
from kg2text.sources.queries import END, Dialect

PAGE_SIZE = 50_000
_FIRST_DEPTH, _MOST_DEPTH = 2, 32
_ROWS_A_SEED = 8

Item = TypeVar("Item")


class Reader:
    """It holds no statements, only what it has learned of the server."""

    def __init__(self, client: Client) -> None:
        self._client, self._depth = client, _FIRST_DEPTH
        self._most_seeds = PAGE_SIZE
        self._predicates: dict[str, frozenset[str]] = {}
        self._spellings: dict[str, set[str]] = {}

    @cached_property
    def dialect(self) -> Dialect:
        self.check_server()
        try:
            has_graphs = bool(self._client.select("SELECT ?g { GRAPH ?g { ?s ?p ?o } } LIMIT 1"))
        except QueryError:  # A store of triples alone may refuse the very word.
            has_graphs = False
        predicates = self.predicates(Dialect(has_graphs))
        return Dialect(has_graphs, queries.REIFIES in predicates, queries.REST in predicates)

    def predicates(self, dialect: Dialect) -> frozenset[str]:
        """It takes a scan of the whole graph, so the same query is not sent twice."""
        select = queries.distinct("?p", dialect.statement("?s", "?p", "?o"))
        if select not in self._predicates:
            self._predicates[select] = frozenset(text_of(row["p"]) for row in self.rows("?p", select))
        return self._predicates[select]

    def check_server(self) -> None:
        """Tell a server that answers nothing from a query that is too much for it."""
        try:
            self._client.select("SELECT ?one { BIND(1 AS ?one) }")
        except QueryError as error:
            raise UnavailableError(str(error)) from None

    def spelled(self, nodes: Iterable[str]) -> list[str]:
        """`nodes` as the server has spelled them."""
        return [each for node in nodes for each in sorted({node, *self._spellings.get(node, ())})]

    def _respelled(self, term: Term) -> Term:
        if isinstance(term, Literal):
            return term._replace(datatype=one_spelling(term.datatype)) if "schema.org" in term.datatype else term
        if "schema.org/" not in term:
            return term
        self._spellings.setdefault(one_spelling(term), set()).add(term)
        return one_spelling(term)

    def page(self, variables: str, select: str) -> tuple[list[Row], bool]:
        """The rows that the server gives, in order, and whether they are all."""
        rows = self._client.select(queries.with_end(variables, select))
        if not rows:
            raise UnavailableError("the server gives no rows at all; is this the URL for SPARQL queries?")
        own = [{name: self._respelled(term) for name, term in row.items()} for row in rows if END not in row]
        return own, END in rows[-1]

    def rows(self, variables: str, select: str, most: float = float("inf")) -> list[Row]:
        """All rows, or the first `most`, over as many pages as it takes."""
        found: list[Row] = []
        last: list[Row] = []
        while size := int(min(PAGE_SIZE, most - len(found))):
            rows, is_whole = self.page(variables, queries.window(variables, select, len(found), size))
            if rows and rows == last:
                raise UnavailableError("the server cuts its answers short, and gives the same page for every OFFSET")
            found += (last := rows)
            if is_whole and len(rows) < size:
                break
        return found

    def in_halves(self, items: Sequence[Item], ask: Callable[[Sequence[Item]], None]) -> None:
        """`ask` about `items`. If that is too much, ask about the half with the first, which alone is needed now."""
        while True:
            try:
                return ask(items)
            except QueryError:
                self.check_server()
                if len(items) == 1:
                    raise
                items = items[: len(items) // 2]

    def blanks(self, pattern: str, places: range) -> Iterator[tuple[list[str], list[Statement]]]:
        """The blank `?b0` of `pattern` at `places`, and the statements of all blank nodes that are joined to them."""
        matching, start, size = (
            queries.distinct("?b0", f"{pattern} FILTER isBlank(?b0)"),
            places.start,
            self._most_seeds,
        )
        while size := min(size, places.stop - start):
            rows = self._closure(queries.window("?b0", matching, start, size))
            if rows is None:
                if size == 1:
                    raise QueryError("the server's row limit is too low for blank nodes that only one answer can hold")
                size = min(size // 2, self._most_seeds)
                continue
            statements = {_statement(row) for row in rows if "blank" in row}
            names: dict = lasting_names(statements)
            seeds = [names[row["seed"]] for row in rows if "seed" in row]
            yield seeds, [(names.get(s, s), p, names.get(o, o)) for s, p, o in statements]
            start = start + size if len(seeds) == size else places.stop

    def _closure(self, seeds: str) -> list[Row] | None:
        """None if the answer was cut short. Seeds keep the order that windows are cut from, so shards join up."""
        while True:
            rows, is_whole = self.page("?seed", self.dialect.blank_statements(seeds, self._depth))
            if not is_whole:
                self._most_seeds = len(rows) // _ROWS_A_SEED + 1
                return None
            met = {node for row in rows if "blank" in row for node in blanks_in(_statement(row))}
            if met <= {row.get("blank") for row in rows}:
                return rows
            if self._depth >= _MOST_DEPTH:
                self._depth = _FIRST_DEPTH
                raise QueryError(f"its blank nodes are joined more than {_MOST_DEPTH} deep")
            self._depth *= 2


def _statement(row: Row) -> Statement:
    return text_of(row.get("s", row["blank"])), text_of(row["p"]), row.get("o", row["blank"])
