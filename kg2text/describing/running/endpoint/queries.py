"""The text of SPARQL queries. Outside text enters only through `iri`, `string` and `exact_string`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import pyoxigraph

from kg2text.graphs.source import REIFYING
from kg2text.graphs.terms import RDF

REIFIES, REST = RDF + "reifies", RDF + "rest"
END, KEY = "end", "key"
NOTHING = "urn:kg2text:none"  # No graph has it.
_ANY_LINK = f"!(<{NOTHING}>|^<{NOTHING}>)"
VIRTUOSOS_GRAPH = "http://www.openlinksw.com/schemas/virtrdf#"

# Virtuoso's default graph is all graphs, with these of its own among them. No other server knows the syntax.
WITHOUT_VIRTUOSOS_GRAPHS = "".join(
    f"define input:default-graph-exclude <{graph}> "
    for graph in (
        VIRTUOSOS_GRAPH,
        "http://www.w3.org/ns/ldp#",
        "urn:activitystreams-owl:map",
        "urn:core:services:sparql",
        "http://www.w3.org/2002/07/owl#",
        "http://localhost:8890/DAV/",  # With its default host.
    )
)


def iri(text: str) -> str:
    """Empty for an invalid one, which no query can name."""
    with suppress(ValueError):
        return str(pyoxigraph.NamedNode(text))
    return ""


def string(text: str) -> str:
    """A server may undo `\\u` escapes before it parses, so no backslash is let through: a space takes its place."""
    return str(pyoxigraph.Literal("".join(c if c.isprintable() and c != "\\" else " " for c in text)))


def exact_string(text: str) -> str:
    """An expression for `text` as it is. It is cut after each backslash, so that none can begin a `\\u` escape."""
    parts = re.split(r"(?<=\\)", text.encode(errors="replace").decode())
    literals = [str(pyoxigraph.Literal(part)) for part in parts]
    if len(literals) == 1:
        return literals[0]
    return f"CONCAT({', '.join(literals)})"


def values(variable: str, nodes: Iterable[str]) -> str:
    return f"VALUES {variable} {{ {' '.join(map(iri, nodes))} }}"


def with_end(select: str, order: str) -> str:
    """`select`, and then one row that binds `?end`. An answer without that row was cut short."""
    return f"SELECT * {{ {{ {select} }} UNION {{ BIND(true AS ?{END}) }} }} ORDER BY ?{END} {order}"


def distinct(variables: str, pattern: str) -> str:
    return f"SELECT DISTINCT {variables} {{ {pattern} }}"


def text_key(variable: str) -> str:
    """A key that puts IRIs in order, after the row in which `variable` is unbound.

    Without CONCAT, Virtuoso compares an IRI's text wrongly with a string that is not ASCII.
    """
    return f'CONCAT(COALESCE(STR({variable}), ""), "")'


def row_key(variables: str) -> str:
    """A key for rows of any terms. It is a hash, since servers disagree on how long or non-ASCII text compares."""
    parts = (f'{text_key(each)}, " ", COALESCE(LANG({each}), "")' for each in variables.split())
    return f"MD5(CONCAT({', '.join(parts)}))"


def page_from(select: str, key: str, start: str, size: int) -> str:
    """The rows of `select` whose `key` is `start` or later. Virtuoso refuses to sort for a large OFFSET."""
    pattern = f"{{ {select} }} BIND({key} AS ?{KEY}) FILTER(?{KEY} >= {exact_string(start)})"
    return f"SELECT * {{ {pattern} }} ORDER BY ?{KEY} LIMIT {size}"


def blank_window(select: str, start: int, size: int) -> str:
    """A blank node has no key. Virtuoso allows any OFFSET if the sorting is done in a subquery."""
    return f"SELECT ?b0 {{ {{ {select} ORDER BY ?b0 }} }} OFFSET {start} LIMIT {size}"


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

    def touching_blank(self) -> str:
        """A pattern for the statements from and to `?blank`."""
        return f"{{ {{ {self.statement('?blank', '?p', '?o')} }} UNION {{ {self.statement('?s', '?p', '?blank')} }} }}"

    def blank_statements(self, seeds: str, depth: int) -> str:
        """The statements from and to those blank nodes, and a row for each `?seed`."""
        around = f"{{ {{ {self.blanks_around(seeds, depth)} }} {self.touching_blank()} }}"
        return distinct("?blank ?s ?p ?o ?seed", f"{around} UNION {{ SELECT (?b0 AS ?seed) {{ {{ {seeds} }} }} }}")
