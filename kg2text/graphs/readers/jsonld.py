"""JSON-LD. Every remote context is replaced before the parser sees it, so none is ever fetched."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from pyoxigraph import RdfFormat

from kg2text.common.errors import InputError
from kg2text.graphs.readers.contexts import WORDS, load_context, stand_in, url_key
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.rdf import cause, parse
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import Term

_USUAL_ALIASES = frozenset({"id", "type"})


def is_json_ld(record: dict[str, Any]) -> bool:
    return any(key.startswith("@") or "://" in key for key in record)


def read_json_ld(records: list[Any], reading: Reading) -> Statements:
    rewriter = _Rewriter(reading)
    text = json.dumps([rewriter.record(record) for record in records], ensure_ascii=False)
    try:
        # JSON may escape half a character, which no parser takes.
        statements = parse(text.encode(errors="ignore").decode(), RdfFormat.JSON_LD, reading, lenient=True)
    except SyntaxError as error:
        error.lineno = None  # It would count lines of the rewritten text.
        raise InputError(f"not valid JSON-LD: {cause(error)}") from None
    return Statements(_with_bare_words(statements)) if WORDS in text else statements


def _with_bare_words(statements: Statements) -> Iterator[tuple[str, str, Term]]:
    for subject, predicate, value in statements:
        yield subject, predicate.removeprefix(WORDS), value.removeprefix(WORDS) if isinstance(value, str) else value


@dataclass(frozen=True)
class _Scope:
    """What the contexts around a node say of its keys."""

    has_vocabulary: bool = False
    aliases: frozenset[str] = frozenset()  # Those of `id` and `type` that stand for their keywords.
    links: frozenset[str] = frozenset()
    raw: frozenset[str] = frozenset({"@value"})  # Keys whose values are data, in which nothing is a keyword.

    def under(self, context: dict[str, Any]) -> "_Scope":
        raw = {key for key, term in context.items() if isinstance(term, dict) and term.get("@type") == "@json"}
        has_vocabulary = bool(context.get("@vocab", self.has_vocabulary))
        return _Scope(has_vocabulary, self.aliases.difference(context), self.links.difference(context), self.raw | raw)


class _Rewriter:
    """Writes records again with their contexts in them."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.files = {url_key(url): path for url, path in reading.options.contexts.items()}
        self.loaded: dict[str, Any] = {}
        self.open: list[str] = []  # The user's contexts that are being written out. They may name each other.

    def record(self, record: Any) -> Any:
        if isinstance(record, dict) and "@context" not in record:
            record = {"@context": {"@vocab": WORDS}} | record  # Or else all its plain keys would be lost in silence.
        return self._value(record, _Scope())

    def _value(self, value: Any, scope: _Scope) -> Any:
        if isinstance(value, list):
            return [self._value(item, scope) for item in value]
        if not isinstance(value, dict):
            return value
        node = {}
        if "@context" in value:
            node["@context"], scope = self._contexts(value["@context"], scope)
        for key, item in value.items():
            if key in scope.raw:
                node[key] = item
            elif key in scope.aliases and f"@{key}" not in value and _fits_keyword(key, item):
                node[f"@{key}"] = item
            elif key in ("@id", "@type") and not _fits_keyword(key[1:], item):
                # Pages hold numbers and nulls here, and one of them would cost the whole block.
                node |= {} if item is None else {key: str(item) if isinstance(item, int) else item}
            elif key != "@context":
                node[key] = self._value(_as_references(item) if key in scope.links else item, scope)
        return node

    def _contexts(self, context: Any, scope: _Scope) -> tuple[list[Any], _Scope]:
        """A list of contexts with nothing remote in it, and the scope under them."""
        written: list[Any] = []
        for part in context if isinstance(context, list) else [context]:
            if isinstance(part, str):
                parts, scope = self._remote(part, scope)
            elif isinstance(part, dict):
                parts, scope = self._local(part, scope)
            else:
                parts, scope = [part], _Scope()
            written += parts
        return written, scope

    def _local(self, context: dict[str, Any], scope: _Scope) -> tuple[list[Any], _Scope]:
        terms = dict(context)
        imported: list[Any] = []
        if isinstance(terms.get("@import"), str):
            imported, scope = self._remote(terms.pop("@import"), scope)
        scope = scope.under(terms)
        for key, term in terms.items():
            if isinstance(term, dict) and "@context" in term:
                terms[key] = term | {"@context": self._contexts(term["@context"], scope)[0]}
        return [*imported, terms], scope

    def _remote(self, url: str, scope: _Scope) -> tuple[list[Any], _Scope]:
        key = url_key(url)
        if key in self.open:
            return [], scope
        if key in self.files:
            if key not in self.loaded:
                self.loaded[key] = load_context(self.files[key])
            self.open.append(key)
            written = self._contexts(self.loaded[key], scope)
            self.open.pop()
            return written
        known = stand_in(url)
        if known is None:
            self.reading.warnings.append(
                f"the JSON-LD context {url} is not fetched, so its keys are read as words; --context URL=FILE gives it"
            )
        context, links = known or ({}, frozenset())
        if not scope.has_vocabulary:
            context = {"@vocab": WORDS} | context
        scope = scope.under(context)
        return [context], replace(scope, aliases=_USUAL_ALIASES, links=scope.links | links)


def _fits_keyword(name: str, value: Any) -> bool:
    values = value if name == "type" and isinstance(value, list) else [value]
    return all(isinstance(each, str) for each in values)


def _as_references(value: Any) -> Any:
    """A published context would make an address of any string here, also of `"license": "Free for all"`."""
    if isinstance(value, list):
        return [_as_references(item) for item in value]
    if not isinstance(value, str) or " " in value:
        return value
    is_file_name = "." in value and value.rpartition(".")[2].isalpha()
    return {"@id": value} if is_file_name or ":" in value or value.startswith(("#", "/", "./", "../")) else value
