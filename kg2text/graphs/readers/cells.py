"""Statements from plain values: a table's cells, Python tuples, or a graph's attributes."""

import datetime
import numbers
import re
from collections import deque
from functools import lru_cache
from itertools import chain, count
from typing import Any

import pyoxigraph

from kg2text.common.dates import AmbiguousDateError, is_day_first, read_typed_day
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.roles import NO_ROLES, Roles
from kg2text.graphs.readers.words import key_of, words
from kg2text.graphs.source import Arrangement
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import LABEL, RDF, TYPE, XSD, Literal, Term, is_blank, is_iri, one_spelling

_WRITTEN_LITERAL = re.compile(r'("(?:[^"\\]|\\.)*")(?:@([A-Za-z0-9-]+)|\^\^<?([^<>]+)>?)?', re.DOTALL)
# `Oakby_Mill`, but no file's name or e-mail address; and Wikidata's and Freebase's ids.
_KEY = re.compile(r"[A-Z0-9][^\s_]*_\S+|[QP]\d+|/[mg]/\w+")
_ENDING = re.compile(r"[@.]\w+$")
_PYTHON_TYPES = {
    numbers.Integral: "integer",
    numbers.Real: "double",
    datetime.datetime: "dateTime",
    datetime.date: "date",
}


def is_missing(cell: object) -> bool:
    """None, NaN and pandas' own marks are known by how they print, like the same words in a file."""
    text = str(cell).strip()
    return not text or text in words("missing")


def node_name(cell: object) -> str:
    text = str(cell)
    if text.startswith('"') and (written := written_literal(text)):
        text = written.text
    text = printable(text)  # Names that look the same are one node, whatever kind of space they hold.
    if text.startswith("<") and text.endswith(">") and is_iri(text[1:-1]):
        text = text[1:-1]
    return one_spelling(text) if "schema.org/" in text else text


def written_literal(text: str) -> Literal | None:
    """The literal that `text` is, if it is written as in N-Triples."""
    written = _WRITTEN_LITERAL.fullmatch(text)
    if not written:
        return None
    datatype = (written[3] or "").replace("xsd:", XSD).removeprefix(XSD + "string")
    return Literal(_unquoted(written[1]), datatype, (written[2] or "").lower())


def _unquoted(quoted: str) -> str:
    if "\\" not in quoted:
        return quoted[1:-1]
    try:
        (quad,) = pyoxigraph.parse(f"_:s <a:p> {quoted} .", pyoxigraph.RdfFormat.N_TRIPLES)
    except (SyntaxError, ValueError):  # A backslash that escapes nothing, as in a Windows path.
        return quoted[1:-1]
    return quad.object.value


@lru_cache(maxsize=1 << 12)
def _predicate(cell: str) -> str:
    name = node_name(cell)
    if name.lower() in words("is_a"):
        return TYPE
    return LABEL if name.lower() in words("is_called") else name


@lru_cache(maxsize=1 << 12)
def _takes_dates(predicate: str) -> bool:
    return not words("dated").isdisjoint(key_of(predicate.rpartition("/")[2]).split())


class Cells:
    """Collects facts. What a cell stands for is settled at the end, since a later row may make it a node."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.nodes: dict[str, str] = {}  # Each name is held once.
        # Flat, with each role and its cell at the end: a dict for each fact would double a large table's memory.
        self._facts: deque[tuple[Any, ...]] = deque()
        self._day_first: set[bool] = set()  # The orders that the dates so far have shown.
        self._undecided = ""
        self._values = lru_cache(maxsize=1 << 16)(self._value)

    def node(self, cell: object) -> str:
        name = node_name(cell)
        return self.nodes.setdefault(name, name)

    def add(self, subject: str, predicate: str, cell: object, roles: Roles = NO_ROLES, may_link: bool = True) -> None:
        """`subject` is from `node`. With `may_link`, a cell that is a node's name or a key is that node."""
        predicate = _predicate(predicate)
        if _takes_dates(predicate):
            self._note_order(cell)
        for role, each in roles.said.items():
            if _takes_dates(role):
                self._note_order(each)
        may_link = may_link and predicate != LABEL
        self._facts.append((subject, predicate, cell, may_link, roles.language, *chain(*roles.said.items())))

    def statements(self) -> Statements:
        statements, numbers = Statements(arrangement=Arrangement.MEANT), count()
        while self._facts:
            subject, predicate, cell, may_link, language, *further = self._facts.popleft()
            roles = (
                Roles(dict(zip(further[::2], further[1::2], strict=True)), language)
                if further or language
                else NO_ROLES
            )
            value = self._term(predicate, cell, may_link)
            if roles.language and isinstance(value, Literal) and not value.datatype and not value.language:
                value = value._replace(language=roles.language)
            if "negated" not in roles.said:
                statements.add([(subject, predicate, value)])
            if roles.said:
                fact = f"_:fact{next(numbers)}"
                parts = {RDF + "subject": subject, RDF + "predicate": predicate, RDF + "object": value}
                parts |= {role: self._term(role, each, False) for role, each in roles.said.items()}
                statements.add((fact, *part) for part in parts.items())
        if self._undecided:
            self.reading.warnings.append(
                f"a date such as {self._undecided} could be day first or month first, so it is left as typed; "
                "write it as 2024-02-01"
            )
        return statements

    def _note_order(self, cell: object) -> None:
        if isinstance(cell, str) and (order := is_day_first(cell)) is not None:
            self._day_first.add(order)

    def _term(self, predicate: str, cell: object, may_link: bool) -> Term:
        if isinstance(cell, Literal):
            return cell
        if predicate == TYPE:
            return node_name(cell)
        if isinstance(cell, str):
            return self._values(cell, may_link, _takes_dates(predicate))
        if str(cell) in ("True", "False"):  # NumPy's are no subclass of Python's.
            return Literal(str(cell).lower(), XSD + "boolean")
        return Literal(
            str(cell), next((XSD + name for kind, name in _PYTHON_TYPES.items() if isinstance(cell, kind)), "")
        )

    def _value(self, cell: str, may_link: bool, is_dated: bool) -> Term:
        text = cell.strip()
        if text.startswith('"') and (written := written_literal(text)):
            # Neo4j's browser quotes every name in this way.
            is_name = may_link and not written.datatype and not written.language and written.text in self.nodes
            return self.nodes[written.text] if is_name else written
        name = node_name(text)
        if may_link and name in self.nodes:
            return self.nodes[name]
        if is_iri(name) or is_blank(name) or (may_link and _KEY.fullmatch(name) and not _ENDING.search(name)):
            return name
        if text.lower() in ("true", "false"):
            return Literal(text.lower(), XSD + "boolean")
        return Literal(self._date(text, is_dated) or text)

    def _date(self, text: str, is_dated: bool) -> str | None:
        """Numbers alone could be a size or a code, so they are a date only where one is expected."""
        if text.isdigit() or (not is_dated and text.upper() == text.lower()):
            return None
        try:
            day = read_typed_day(text, day_first=next(iter(self._day_first)) if len(self._day_first) == 1 else None)
        except AmbiguousDateError:
            self._undecided = self._undecided or text
            return None
        return day.isoformat() if day else None
