"""Property graphs as statements. An edge or a value with roles is also a reified statement."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from kg2text.common.dates import AmbiguousDateError, read_typed_day
from kg2text.graphs.readers.cells import as_id, is_bare_id, is_key, node_name, python_literal, written_literal
from kg2text.graphs.readers.property_graph.columns import Column, Holds
from kg2text.graphs.readers.property_graph.ids import Ids
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.source import REIFYING, Arrangement
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import LABEL, SENTENCE, TYPE, XSD, Literal, Statement, Term, is_blank, is_iri


def has_only_ids(graphs: Sequence[PropertyGraph]) -> bool:
    """Whether they are edges between ids, and nothing says what those are."""
    if any(graph.ids for graph in graphs) or not all(is_bare_id(node) for graph in graphs for node in graph.nodes):
        return False
    facts = [fact for graph in graphs for fact in graph.facts]
    are_ids = all(is_bare_id(str(fact[2])) and fact[1].holds is not Holds.PROPERTIES for fact in facts)
    return bool(facts) and are_ids and not any(node[:1] in "QP" for graph in graphs for node in graph.nodes)


def statements_of(graphs: Sequence[PropertyGraph]) -> Statements:
    """It empties the graphs, so that their facts are not held twice."""
    ids, statements, reifiers = Ids(graphs), Statements(arrangement=Arrangement.MEANT), count()
    named = {name: name for graph in graphs for name in graph.nodes if name not in graph.ids}
    writers = [_Writer(graph, ids, named, reifiers) for graph in graphs]
    for writer in sorted(writers, key=lambda each: not each.graph.ids):  # Nodes come in the order of their own files.
        statements.add(writer.statements())
        writer.remark()
    spelled = {node: name for graph in graphs for node, name in graph.names.items()}
    statements.add(
        [(node, LABEL, Literal(name)) for node, name in spelled.items() if not statements.objects(node, LABEL)]
    )
    return statements


class _Writer:
    def __init__(self, graph: PropertyGraph, ids: Ids, named: dict[str, str], reifiers: Iterator[int]) -> None:
        self.graph, self._named, self._reifiers = graph, named, reifiers
        self._subjects: dict[str, str] = {}
        self._targets: dict[str, str] = {}
        self._links: dict[Column, dict[str, str]] = {}
        self._undecided = ""
        self._value = lru_cache(1 << 16)(self._read_value)
        if ids.tables:
            self._find_nodes(ids)

    def _find_nodes(self, ids: Ids) -> None:
        graph, cells = self.graph, dict[Column, set[str]]()
        for _, column, cell, *_ in graph.facts:
            if column.holds is not Holds.VALUES:
                cells.setdefault(column, set()).add(as_id(node_name(cell)))
        subjects = {fact[0] for fact in graph.facts} | {source for _, source, _, _ in graph.sentences}
        if graph.ids or graph.edge_count:
            self._subjects = ids.ends(graph, graph.source_heading, subjects)
        targets = set[str]().union(*(own for column, own in cells.items() if column.holds in (Holds.ENDS, Holds.NODES)))
        self._targets = ids.ends(graph, graph.target_heading, targets)
        for column, own in cells.items():
            if column.holds in (Holds.ENDS, Holds.NODES):
                self._links[column] = self._targets
            elif column.holds is Holds.OBJECTS and not any(map(str.isdigit, own)):
                self._links[column] = ids.ends(graph, graph.target_heading, own)
            else:
                self._links[column] = ids.links(graph, column, own)

    def statements(self) -> Iterator[Statement]:
        graph = self.graph
        while graph.facts:
            subject, column, cell, *further = graph.facts.popleft()
            subject, value = self._subjects.get(subject, subject), self._term(column, cell)
            if len(further) % 2:
                value = _in_language(value, further.pop())
            roles = list(zip(further[::2], further[1::2], strict=True)) if further else ()
            if not any(role.predicate == "negated" for role, _ in roles):
                yield subject, column.predicate, value
            if roles:
                yield from self._reified((subject, column.predicate, value), roles)
        for _, source, target, text in sorted(graph.sentences, key=lambda each: -each[0]):
            yield self._subjects.get(source, source), SENTENCE, Literal(text)
            yield self._targets.get(target, target), SENTENCE, Literal(text)

    def _reified(self, statement: Statement, roles: Sequence[tuple[Column, Any]]) -> Iterator[Statement]:
        reifier = f"_:fact{next(self._reifiers)}"
        yield from ((reifier, *part) for part in zip(REIFYING, statement, strict=True))
        yield from ((reifier, role.predicate, self._term(role, cell)) for role, cell in roles)

    def _term(self, column: Column, cell: object) -> Term:
        if isinstance(cell, Literal):
            return cell
        if column.predicate == TYPE:
            return node_name(cell)
        if (links := self._links.get(column)) and (node := links.get(as_id(node_name(cell)))):
            return node
        if column.holds is Holds.NODES:
            return node_name(cell)
        return self._value(column, cell.strip()) if isinstance(cell, str) else python_literal(cell)

    def _read_value(self, column: Column, text: str) -> Term:
        # An age of 34 is not the thing that is called 34, nor a grade of A the one that is called A.
        may_link = column.holds is not Holds.VALUES and (column.holds is not Holds.PROPERTIES or _may_name(text))
        if text.startswith('"') and (written := written_literal(text)):
            # Neo4j's browser quotes every name in this way.
            is_plain = may_link and not (written.datatype or written.language)
            return self._named.get(written.text, written) if is_plain else written
        name = node_name(text)
        if may_link and name in self._named:
            return self._named[name]
        if is_iri(name) or is_blank(name) or (may_link and is_key(name)):
            return name
        return Literal(text) if column.predicate == LABEL else self._literal(column, text)

    def _literal(self, column: Column, text: str) -> Literal:
        if text.lower() in ("true", "false"):
            return Literal(text.lower(), XSD + "boolean")
        if settled := column.settled(text, self.graph.has_decimal_commas):
            return settled
        # Numbers alone could be a size or a code, so they are a date only where one is expected.
        if text.isdigit() or not (column.takes_dates or text.upper() != text.lower()):
            return Literal(text)
        orders = self.graph.day_first
        try:
            day = read_typed_day(text, day_first=next(iter(orders)) if len(orders) == 1 else None)
        except AmbiguousDateError:
            day, self._undecided = None, self._undecided or text
        return Literal(day.isoformat() if day else text)

    def remark(self) -> None:
        warnings = self.graph.reading.warnings
        if self.graph.unsaid:
            names = ", ".join(sorted(self.graph.unsaid))
            warnings.append(
                f"these properties of edges are said only by an outline, and may change what one means: {names}"
            )
        if self._undecided:
            warnings.append(
                f"a date such as {self._undecided} could be day first or month first, so it is left as typed; "
                "write it as 2024-02-01"
            )


def _may_name(cell: str) -> bool:
    return len(cell) > 1 and not cell.isdigit()


def _in_language(value: Term, language: str) -> Term:
    is_plain = isinstance(value, Literal) and not (value.datatype or value.language)
    return Literal(value[0], "", language) if is_plain else value
