"""An order for statements that does not hang on how they arrived, so that every source gives the same paragraph."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

from kg2text.describing.facts.facts import Hit
from kg2text.describing.reading.merging import Merged
from kg2text.graphs.source import Arrangement, Source
from kg2text.graphs.terms import Literal, Term, is_blank

_DIGITS = re.compile(r"\d+")
_DEPTH = 4  # How far into a blank node two of them are compared.
_BLANKS_KEPT = 1 << 14

SomeTerm = TypeVar("SomeTerm", bound=Term)


def _naturally(text: str) -> str:
    """So that `item 2` comes before `Item 10`."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), text.casefold())


class Ordering:
    def __init__(self, graph: Source | Merged) -> None:
        self._graph = graph
        self._content = lru_cache(_BLANKS_KEPT)(self._read_content)

    def _key(self, term: Term, depth: int = _DEPTH) -> tuple[Any, ...]:
        if isinstance(term, Literal):
            return 0, _naturally(term.text), term
        return (2, self._content(term, depth)) if is_blank(term) else (1, _naturally(term), term)

    def _read_content(self, blank: str, depth: int) -> tuple[Any, ...]:
        """A blank node's name is an accident, so it is placed by what is said of it."""
        return tuple(sorted((p, self._key(o, depth - 1)) for p, o in self._graph.pairs(blank))) if depth else ()

    def is_meant(self, node: str) -> bool:
        return self._graph.arrangement(node) is Arrangement.MEANT

    def in_order(self, terms: Sequence[SomeTerm], node: str) -> list[SomeTerm]:
        """`terms`, which are linked with `node`."""
        return list(terms) if len(terms) < 2 or self.is_meant(node) else sorted(terms, key=self._key)

    def properties(self, subject: str) -> dict[str, list[Term]]:
        """The objects of `subject`, by predicate."""
        grouped: dict[str, list[Term]] = {}
        for predicate, value in self._graph.pairs(subject):
            grouped.setdefault(predicate, []).append(value)
        if not grouped or self.is_meant(subject):
            return grouped
        return {each: sorted(own, key=self._key) if len(own) > 1 else own for each, own in sorted(grouped.items())}

    def as_written(self, hits: list[Hit]) -> list[Hit]:
        """`hits` in the order of their statements in the file, where the source still knows it."""

        @cache
        def places(subject: str) -> dict[tuple[str, Term], int]:
            is_known = self._graph.arrangement(subject) is not Arrangement.LOST
            return {pair: place for place, pair in enumerate(self._graph.pairs(subject))} if is_known else {}

        return sorted(hits, key=lambda hit: [places(s).get((p, o), 0) for s, p, o in hit.trail])
