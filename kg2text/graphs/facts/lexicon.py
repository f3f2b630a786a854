"""How to say, rank or skip a predicate: the built-in entries, and a user's own in the same format."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from kg2text.errors import InputError
from kg2text.graphs.names import predicate_words, printable
from kg2text.graphs.readers.source import read_text
from kg2text.graphs.statements import is_iri

FORMAT_VERSION = 1
DEFAULT_RANK = 50
_FIELDS: dict[str, tuple[Any, str]] = {
    "say": (str, "a sentence"),
    "past": (str, "a sentence"),
    "name": (str, "words"),
    "unit": (str, "words"),
    "rank": (int | float, "a number"),
    "skip": (bool, "true or false"),
    "same": (list, "a list of predicates"),
}


@dataclass(frozen=True)
class Entry:
    """What a lexicon says of one predicate. `docs/lexicon.md` explains each field."""

    name: str = ""
    say: str = ""
    past: str = ""
    unit: str = ""
    rank: float | None = None
    skip: bool | None = None
    by_user: bool = False  # Whether `say` is the user's, and so is used word for word.


@dataclass(frozen=True)
class Lexicon:
    """Entries' fields by full IRI, or by lower-case words. The built-in ones are all by IRI."""

    prefixes: Mapping[str, str] = field(default_factory=dict)
    built_in: Mapping[str, Entry] = field(default_factory=dict)
    own: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def entry(self, iri: str, words: str) -> Entry:
        iri = canonical_iri(iri)
        entry = self.built_in.get(iri, Entry())
        own = {**self.own.get(words.lower(), {}), **self.own.get(iri, {})}
        if "say" in own or "name" in own:
            entry = replace(entry, say="", past="", by_user="say" in own)
        return replace(entry, **own)

    def shorten(self, iri: str) -> str:
        """`iri` with a known prefix, if one fits."""
        fits = (f"{p}:{iri[len(ns) :]}" for p, ns in self.prefixes.items() if iri.startswith(ns))
        return next((short for short in fits if re.fullmatch(r"\w+:\w+", short)), iri)

    def expand(self, key: str) -> str:
        """A prefixed name as its IRI; anything else as it is."""
        prefix, colon, local = key.partition(":")
        return self.prefixes[prefix] + local if colon and prefix in self.prefixes else key


def canonical_iri(iri: str) -> str:
    """schema.org is written with either scheme."""
    return iri.replace("https://schema.org/", "http://schema.org/", 1)


@cache
def built_in_lexicon() -> Lexicon:
    table = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
    lexicon = Lexicon(table["prefixes"])
    return replace(lexicon, built_in={key: Entry(**fields) for key, fields in _entries(table, lexicon, "")})


def load_lexicon(path: str | Path | None) -> Lexicon:
    """The built-in lexicon, with the user's file laid over it."""
    if path is None:
        return built_in_lexicon()
    try:
        text = read_text(path)
        table = tomllib.loads(text)
        for key, kind in {"format_version": int, "prefixes": dict, "predicates": dict, "skip": list}.items():
            if not isinstance(table.get(key, kind()), kind):
                raise InputError(f"{_place(text, key)}{key} must be a {'table' if kind is dict else kind.__name__}")
        if unknown := sorted(set(table) - {"format_version", "prefixes", "predicates", "skip"}):
            raise InputError(
                f'{_place(text, unknown[0])}unknown key {unknown[0]!r}; an entry begins [predicates."NAME"]'
            )
        if table.get("format_version", 1) > FORMAT_VERSION:
            raise InputError(f"its format is newer than this kg2text reads ({FORMAT_VERSION}); upgrade kg2text")
        own_prefixes = {prefix: str(iri) for prefix, iri in table.get("prefixes", {}).items()}
        lexicon = replace(built_in_lexicon(), prefixes={**built_in_lexicon().prefixes, **own_prefixes})
        own: dict[str, dict[str, Any]] = {}
        for key, fields in _entries(table, lexicon, text):
            own.setdefault(key, {}).update(fields)
    except ValueError as error:
        raise InputError(printable(f"{path}: {error}")) from None
    return replace(lexicon, own=own)


def _entries(table: dict[str, Any], lexicon: Lexicon, text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    skipped: list[tuple[str, Any]] = [(str(key), {"skip": True}) for key in table.get("skip", [])]
    for key, fields in [*table.get("predicates", {}).items(), *skipped]:
        if not isinstance(fields, dict):
            fields = {"say": fields}
        for name, value in fields.items():
            if problem := _problem(name, value):
                raise InputError(f"{_place(text, key, name)}entry {key!r}: {problem}")
        kept = {name: printable(v) if isinstance(v, str) else v for name, v in fields.items() if name != "same"}
        for each in [key, *map(str, fields.get("same", []))]:
            full = lexicon.expand(each.strip("<> "))
            if not is_iri(full) and re.fullmatch(r"\w*:\S+", full):
                raise InputError(f"{_place(text, each)}entry {each!r}: its prefix is not in [prefixes]")
            yield canonical_iri(full) if is_iri(full) else predicate_words(full).lower(), kept


def _problem(name: str, value: Any) -> str | None:
    if name not in _FIELDS:
        near = difflib.get_close_matches(name, _FIELDS, n=1)
        return f"unknown field {name!r}; " + (f"did you mean {near[0]!r}?" if near else f"use {', '.join(_FIELDS)}")
    kind, wanted = _FIELDS[name]
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        return f"{name} must be {wanted}, not {value!r}"
    if name in ("say", "past"):
        slots = re.findall(r"\{[^{}]*\}|[{}]", value)
        if odd := [slot for slot in slots if slot not in ("{subject}", "{object}")]:
            return f"{name} holds {odd[0]}; only {{subject}} and {{object}} can be filled"
        if missing := [slot for slot in ("{subject}", "{object}") if slot not in slots]:
            return f"{name} lacks {missing[0]}, so its sentence would drop part of the fact"
    return None


def _place(text: str, key: str, name: str = "") -> str:
    """`line N: ` for where an entry, or a field in it, stands. tomllib keeps no positions."""
    entry = re.search(rf"^[^#\n]*?(?<![\w ]\w){re.escape(key)}[\"']?\s*[\]=,]", text, re.MULTILINE)
    if not entry:
        return ""
    inside = re.compile(rf"\b{re.escape(name)}[\"']?\s*=").search(text, entry.start()) if name else None
    return f"line {text.count(chr(10), 0, (inside or entry).start()) + 1}: "
