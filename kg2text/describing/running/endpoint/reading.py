"""Whole answers from a server that may cut them short, or take too long."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TypeVar

from kg2text.common.errors import UnavailableError
from kg2text.describing.running.endpoint import queries
from kg2text.describing.running.endpoint.client import Client, QueryError, RefusedQueryError
from kg2text.describing.running.endpoint.queries import END, KEY, Dialect
from kg2text.describing.running.endpoint.results import Row
from kg2text.graphs.terms import Literal, Term, one_spelling, text_of

PAGE_SIZE = 10_000  # The most that Virtuoso will sort for a LIMIT.
AT_ONCE = 1000  # Nodes in one query.
_ANSWERS_BEFORE_GROWING = 16  # One slow node must not keep all later batches small.
_TRIVIAL = "SELECT ?one { BIND(1 AS ?one) }"
_ANY_GRAPH = "SELECT ?g { GRAPH ?g { ?s ?p ?o } } LIMIT 1"
_IN_VIRTUOSOS_GRAPH = f"SELECT ?s {{ GRAPH <{queries.VIRTUOSOS_GRAPH}> {{ ?s ?p ?o }} }} LIMIT 1"

Item = TypeVar("Item")


class Reader:
    """It holds no statements, only what it has learned of the server."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._prologue = ""
        self._most_items, self._answers_in_a_row = AT_ONCE, 0
        self._predicates: dict[str, frozenset[str]] = {}
        self._spellings: dict[str, set[str]] = {}

    @cached_property
    def dialect(self) -> Dialect:
        self.check_server()
        # Asked for a default graph, Virtuoso still shows every graph to GRAPH.
        has_graphs = not self._client.has_chosen_graphs and self._has_rows(_ANY_GRAPH)
        if has_graphs and self._is_virtuoso():
            has_graphs, self._prologue = False, queries.WITHOUT_VIRTUOSOS_GRAPHS
        predicates = self.predicates(Dialect(has_graphs))
        return Dialect(has_graphs, queries.REIFIES in predicates, queries.REST in predicates)

    def _is_virtuoso(self) -> bool:
        """Its graph alone is no proof, since another server may have loaded its dump."""
        return self._has_rows(_IN_VIRTUOSOS_GRAPH) and self._has_rows(queries.WITHOUT_VIRTUOSOS_GRAPHS + _TRIVIAL)

    def _has_rows(self, query: str) -> bool:
        """For a query that a server may not know: a store of triples alone may refuse the very word GRAPH."""
        try:
            return bool(self._client.select(query))
        except RefusedQueryError:
            return False

    def predicates(self, dialect: Dialect) -> frozenset[str]:
        """It takes a scan of the whole graph, so the same query is not sent twice."""
        select = queries.distinct("?p", dialect.statement("?s", "?p", "?o"))
        if select not in self._predicates:
            self._predicates[select] = frozenset(text_of(row["p"]) for row in self.rows("?p", select))
        return self._predicates[select]

    def check_server(self) -> None:
        """Tell a server that answers nothing from a query that is too much for it."""
        try:
            self._client.select(_TRIVIAL)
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

    def page(self, select: str, order: str = "") -> tuple[list[Row], bool]:
        """The rows that the server gives, and whether they are all."""
        rows = self._client.select(self._prologue + queries.with_end(select, order))
        if not rows:
            raise UnavailableError("the server gives no rows at all; is this the URL for SPARQL queries?")
        own = [{name: self._respelled(term) for name, term in row.items()} for row in rows if END not in row]
        return own, END in rows[-1]

    def rows(self, variables: str, select: str) -> list[Row]:
        """All rows, in no order. `variables` tell them apart."""
        rows, is_whole = self.page(f"{select} LIMIT {PAGE_SIZE}")
        if is_whole and len(rows) < PAGE_SIZE:  # As most are, which spares the server the keys and the sorting.
            return rows
        return list(self.in_order(select, queries.row_key(variables)))

    def in_order(self, select: str, key: str, page_size: int = PAGE_SIZE) -> Iterator[Row]:
        """All rows by their `key`. A page begins with the key that ended the last, since rows may share one."""
        start, seen = "", set[frozenset[tuple[str, Term]]]()
        while True:
            rows, is_whole = self.page(queries.page_from(select, key, start, page_size), f"?{KEY}")
            new = [row for row in rows if frozenset(row.items()) not in seen]
            if seen and len(new) == len(rows):
                raise UnavailableError("a page does not begin where the last ended; has the graph changed meanwhile?")
            yield from new
            if is_whole and len(rows) < page_size:
                return
            if not new:
                raise UnavailableError("the server cuts its answers short, and gives the same page each time")
            start, seen = text_of(rows[-1].get(KEY, "")), {frozenset(row.items()) for row in rows}

    @contextmanager
    def asking_about(self, count: int) -> Iterator[None]:
        """A `QueryError` leaves this block only if the server still answers, so that asking for less may help."""
        try:
            with self._client.asking_about(count):
                yield
        except QueryError:
            self.check_server()
            raise

    def in_halves(self, items: Sequence[Item], ask: Callable[[Sequence[Item]], None]) -> None:
        """`ask` about `items`. If that is too much, ask about the half with the first, which alone is needed now."""
        while True:
            items = items[: self._most_items]
            try:
                with self.asking_about(len(items)):
                    ask(items)
                break
            except QueryError:
                if len(items) == 1:
                    raise
                self._most_items, self._answers_in_a_row = len(items) // 2, 0
        self._answers_in_a_row += 1
        if self._answers_in_a_row == _ANSWERS_BEFORE_GROWING:
            self._most_items, self._answers_in_a_row = min(2 * self._most_items, AT_ONCE), 0
