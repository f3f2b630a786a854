"""What stands for a remote JSON-LD context: the user's copy of it, or our own stand-in."""

import json
import tomllib
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pyoxigraph

from kg2text.common.errors import InputError
from kg2text.graphs.readers.rdf import cause
from kg2text.graphs.readers.records import parse_records
from kg2text.graphs.readers.source import read_text

# The namespace of the keys that no context defines. It is taken off again after parsing.
WORDS = "urn:kg2text:word:"


class StandIn(NamedTuple):
    context: dict[str, Any]
    links: frozenset[str] = frozenset()  # The keys whose strings may be references to nodes.


def url_key(url: str) -> str:
    """One key for the ways in which people type one URL."""
    address = url.strip().lower().removeprefix("https:").removeprefix("http:")
    return address.removeprefix("//").removeprefix("www.").rstrip("/#")


def stand_in(url: str) -> StandIn | None:
    key = url_key(url)
    for name, entry in _entries().items():
        if any(fnmatchcase(key, each) for each in entry["urls"]):
            return _build(name)
    return None


@cache
def _entries() -> dict[str, dict[str, Any]]:
    files = sorted(Path(__file__).with_name("stand_ins").glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


@cache
def _build(name: str) -> StandIn:
    """`stand_ins/schema.toml` explains the keys of an entry."""
    entry = _entries()[name]
    base = _build(entry["extends"]) if "extends" in entry else StandIn({})
    context = base.context | entry.get("terms", {}) | dict.fromkeys(entry.get("ignored", []))
    for group in entry.get("groups", []):
        for key in group["keys"]:
            definition = {"@id": context[key]} if key in context else {}
            context[key] = definition | group["with"]
    return StandIn(context, base.links | frozenset(entry.get("links", [])))


def load_context(path: str | Path) -> Any:
    """The context in a user's file, which is refused with its line if it is broken."""
    try:
        text = read_text(path)
        records = parse_records(text)
        if len(records) != 1 or not isinstance(records[0], dict):
            raise InputError("line 1: a context must be one JSON object")
        context = records[0].get("@context", records[0])
        for part in context if isinstance(context, list) else [context]:
            _check_terms(part, text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return context


def _check_terms(context: Any, text: str) -> None:
    """Each term is tried alone, since the parser does not say where in a context it failed."""
    if context is None or isinstance(context, str):
        return
    if not isinstance(context, dict):
        raise InputError(f"line {_line_of('@context', text)}: a context must be an object, a URL or a list of them")
    for key, definition in context.items():
        if key == "@import":
            continue
        if isinstance(definition, dict):  # A term's own context may name a remote one.
            definition = {name: value for name, value in definition.items() if name != "@context"}
        trial = json.dumps({"@context": {"@vocab": WORDS, key: definition}})
        try:
            list(pyoxigraph.parse(trial, pyoxigraph.RdfFormat.JSON_LD, base_iri="file:///", lenient=True))
        except SyntaxError as error:
            raise InputError(f"{cause(error, _line_of(key, text))}, in the definition of {key!r}") from None


def _line_of(key: str, text: str) -> int:
    quoted = json.dumps(key, ensure_ascii=False)
    lines = enumerate(text.split("\n"), 1)
    return next((number for number, line in lines if f"{quoted}:" in line or f"{quoted} :" in line), 1)
