"""The text of SPARQL queries. Outside text enters only through `iri` and `string`."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import pyoxigraph

from kg2text.graphs.source import REIFYING
from kg2text.graphs.terms import RDF

REIFIES, REST = RDF + "reifies", RDF + "rest"
END = "end"
_ANY_LINK = "!(<urn:kg2text:none>|^<urn:kg2text:none>)"


def iri(text: str) -> str:
    """Empty for an invalid one, which no query can name."""
    with suppress(ValueError):
        return str(pyoxigraph.NamedNode(text))
    return ""


def string(text: str) -> str:
    """A server may undo `\\u` escapes before it parses, so no backslash is let through: a space takes its place."""
    return str(pyoxigraph.Literal("".join(c if c.isprintable() and c != "\\" else " " for c in text)))


def values(variable: str, nodes: Iterable[str]) -> str:
    return f"VALUES {variable} {{ {' '.join(map(iri, nodes))} }}"


def with_end(variables: str, select: str) -> str:
    """`select`, and then one row that binds `?end`. An answer without that row was cut short."""
    return f"SELECT * {{ {{ {select} }} UNION {{ BIND(true AS ?{END}) }} }} ORDER BY ?{END} {variables}"


def distinct(variables: str, pattern: str) -> str:
    return f"SELECT DISTINCT {variables} {{ {pattern} }}"


def window(variables: str, select: str, start: int, size: int) -> str:
    return f"{select} ORDER BY {variables} OFFSET {start} LIMIT {size}"


def unless_blank(variable: str, name: str) -> str:
    """A blank node has no label that lasts from one page to the next, so `name` is left unbound for it."""
    return f"BIND(IF(isBlank({variable}), ?unbound, {variable}) AS {name})"


class Dialect(NamedTuple):
    """What one server's graph holds. Its queries ask for no more than that, as not every server could answer."""

    has_graphs: bool = False
    has_reifiers: bool = False  # RDF 1.2's.
    has_lists: bool = False

    def _anywhere(self, pattern: str) -> str:
        return f"{{ {pattern} }} UNION {{ GRAPH ?graph {{ {pattern} }} }}" if self.has_graphs else f"{{ {pattern} }}"

    def statement(self, subject: str, predicate: str, value: str) -> str:
        """A pattern for statements as the readers give them: from all graphs, and reifiers in RDF 1.1's shape."""
        plain = self._anywhere(f"{subject} {predicate} {value}")
        if not self.has_reifiers:
            return plain
        unreified = f"{{ {plain} FILTER({predicate} != <{REIFIES}> || !isTRIPLE({value})) }}"
        return " UNION ".join([unreified, *self._reifying(subject, predicate, value)])

    def _reifying(self, subject: str, predicate: str, value: str) -> list[str]:
        reifier = self._anywhere(f"{subject} <{REIFIES}> ?triple FILTER isTRIPLE(?triple)")
        return [
            f"{{ {reifier} BIND(<{name}> AS {predicate}) BIND({function}(?triple) AS {value}) }}"
            for name, function in zip(REIFYING, ("SUBJECT", "PREDICATE", "OBJECT"), strict=True)
        ]

    def blanks_around(self, seeds: str, depth: int) -> str:
        """A subquery for `?blank`: those that `seeds` selects as `?b0`, and those up to `depth` links from them."""
        path = f"({_ANY_LINK})?" + (f"/(<{REST}>|^<{REST}>)*" if self.has_lists else "")
        for step in range(depth):
            here, further = f"?b{step}", f"?b{step + 1}"
            ways = [self._anywhere(f"{here} {path} {further}")]
            if self.has_reifiers:
                ways += [*self._reifying(here, "?link", further), *self._reifying(further, "?link", here)]
            seeds = distinct(further, f"{{ {seeds} }} {{ {' UNION '.join(ways)} }} FILTER isBlank({further})")
        return f"SELECT (?b{depth} AS ?blank) {{ {{ {seeds} }} }}"

    def blank_statements(self, seeds: str, depth: int) -> str:
        """The statements from and to those blank nodes, and a row for each `?seed`."""
        sides = f"{{ {self.statement('?blank', '?p', '?o')} }} UNION {{ {self.statement('?s', '?p', '?blank')} }}"
        around = f"{{ {{ {self.blanks_around(seeds, depth)} }} {{ {sides} }} }}"
        return distinct("?blank ?s ?p ?o ?seed", f"{around} UNION {{ SELECT (?b0 AS ?seed) {{ {{ {seeds} }} }} }}")
