"""Reading a lexicon file, and refusing a wrong one with its line."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import tomli  # tomllib's parser, compiled: the packs load in a third of the time.

from kg2text.common.errors import InputError
from kg2text.describing.facts.facts import Relation
from kg2text.describing.facts.values import KINDS
from kg2text.describing.lexicon.faults import (
    FLAG,
    LIST,
    TABLE,
    TEXT,
    TEXTS,
    Fault,
    at,
    checked,
    line_of,
    listed,
    one_of,
    place_in_string,
)
from kg2text.describing.lexicon.format import ClassName, Pack, Paths, Rule, Shape, Template
from kg2text.describing.lexicon.outline_tables import SentenceFault, read_outline
from kg2text.describing.lexicon.paths import NAMESPACE, Path, Step, Test, parse_path
from kg2text.graphs.addresses import key_words
from kg2text.graphs.names import printable
from kg2text.graphs.terms import TYPE, is_iri

FORMAT_VERSION = 3
ROLES = (
    "time", "start", "end", "ended", "place", "agent", "part", "unit", "share", "percentage", "hedge", "negated",
    "restriction", "confidence",
)  # fmt: skip
OBJECTS = KINDS | {
    "agent", "common", "class", "date", "duration", "number", "language", "country", "hours", "code", "text",
    "boolean", "prose", "gender", "family name",
}  # fmt: skip
_CODE_SYSTEMS = ("language", "country", "unit", "title", "names", "words", "code", "identifier")
_SECRET_LISTS = ("predicates", "perhaps", "public", "names", "wrappers", "forms", "luhn", "mod97")
_SHAPE_PARTS = {
    "quantity": ("amount", "least", "most", "unit", "currency", "per"),
    "interval": ("start", "end"),
    "list": ("items", "position"),
}
_WORDING_FIELDS: dict[str, tuple[Any, str]] = {
    **dict.fromkeys(("noun", "modifier", "adjective", "inverse", "event", "say", "past", "counts", "object"), TEXT),
    **dict.fromkeys(("split", "earliest", "once", "ends", "lasting", "general", "ordered"), FLAG),
    **{"verb": TEXTS, "of": TEXTS, "rank": (int | float, "a number")},
}
_RELATION_FIELDS = _WORDING_FIELDS | {"labels": TEXTS, "spans": TEXTS, "otherwise": TEXT}
_ENTRY_FIELDS = _WORDING_FIELDS | {
    **dict.fromkeys(("relation", "name", "unit"), TEXT),
    **dict.fromkeys(("same", "class", "value", "label"), TEXTS),
    **{"skip": (bool | str, "true, false or a reason"), "roles": TABLE},
}
_SHAPE_FIELDS = {
    **dict.fromkeys(_SHAPE_PARTS, TABLE),
    **dict.fromkeys(("text", "same", "when"), TEXTS),
    **{"join": TEXT, "named": FLAG, "alone": FLAG},
}
_SECTIONS = {
    **dict.fromkeys(("prefixes", "aliases", "relations", "predicates", "classes", "nouns", "roles"), TABLE),
    **dict.fromkeys(("terms", "units", "codes", "skip_values", "secrets", "links"), TABLE),
    **dict.fromkeys(("skip", "only", "broad", "names", "fallback_names", "topic", "main", "record"), LIST),
    **{"merge": LIST, "schemes": LIST, "values": LIST, "outlines": LIST, "format_version": (int, "a whole number")},
}


def parse_pack(text: str, name: str, prefixes: Mapping[str, str], relations: Callable[[], Collection[str]]) -> Pack:
    """The lexicon in `text`, which may use these `prefixes` and `relations` beside its own."""
    try:
        return _Parser(tomli.loads(text), name, prefixes, relations).pack
    except tomli.TOMLDecodeError as error:
        raise InputError(str(error)) from None
    except SentenceFault as fault:
        line, column = place_in_string(text, fault.sentence, fault.offset) or (1, 1)
        raise InputError(f"line {line}, column {column}: {fault}") from None
    except Fault as fault:
        raise InputError(f"line {line_of(text, fault.keys)}: {fault.message}") from None


def _check_slots(name: str, pattern: str) -> None:
    is_sentence = name in ("say", "past")
    allowed = ("{subject}", "{object}", "{a object}", "{its}") if is_sentence else ("{object}", "{a object}", "{its}")
    rest = pattern
    for slot in allowed:
        rest = rest.replace(slot, "")
    if "{" in rest or "}" in rest:
        odd = rest[rest.find("{") : rest.find("}") + 1] or "a stray brace"
        raise Fault(f"{name} holds {odd}; only {' and '.join(allowed[:2])} can be filled", name)
    for slot in ("subject", "object") if is_sentence else ():
        if f"{slot}}}" not in pattern:
            raise Fault(f"{name} lacks {{{slot}}}, so its sentence would drop part of the fact", name)


def _link_pattern(start: str, pattern: str) -> str:
    rest = pattern.replace("{id}", "").replace("{slug}", "")
    if "{" in rest or "}" in rest:
        raise Fault("a link can hold only {id} and {slug}", start)
    has_other_scheme = ":" in pattern.partition("/")[0] and not pattern.lower().startswith(("http://", "https://"))
    if has_other_scheme or not pattern.isprintable() or " " in pattern:
        raise Fault("a link must be an http or https address, or a path on your site, with no space in it", start)
    return pattern


def _wording(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that a `Relation` has, in its types."""
    wording = {name: value for name, value in fields.items() if name in _RELATION_FIELDS}
    for name, value in wording.items():
        if name == "of":
            wording[name] = frozenset(one_of("kind", kind, KINDS) for kind in listed(value))
        elif name == "object":
            one_of("object", value, OBJECTS)
        elif isinstance(value, str | list):
            texts = tuple(text if text.isprintable() else printable(text) for text in listed(value))
            for text in texts:
                _check_slots(name, text)
            wording[name] = texts if name in ("verb", "labels", "spans") else texts[0]
    return wording


class _Parser:
    def __init__(
        self, table: Any, name: str, prefixes: Mapping[str, str], known: Callable[[], Collection[str]]
    ) -> None:
        self.version = checked(table, _SECTIONS, "key").get("format_version", 3 if "outlines" in table else 1)
        if self.version > FORMAT_VERSION:
            raise Fault(f"its format is newer than this kg2text reads ({FORMAT_VERSION}); upgrade", "format_version")
        own_prefixes = {prefix: str(iri) for prefix, iri in table.get("prefixes", {}).items()}
        self.pack, self.known = Pack(name, {**prefixes, **own_prefixes}), known
        self.own_relations = table.get("relations", {})
        for section, content in table.items():
            with at(section):
                if section in ("relations", "predicates", "classes", "nouns"):
                    for key, value in content.items():
                        with at(key, "entry"):
                            getattr(self, f"_read_{section}")(key, value)
                elif section not in ("format_version", "prefixes"):
                    self._read_section(section, content)

    def _read_section(self, section: str, content: Any) -> None:
        pack, key = self.pack, self._key
        of_lists: dict[str, Callable[[str], Any]] = {
            "only": key, "merge": key, "broad": str, "topic": self._path, "main": self._test, "record": self._test,
            "schemes": self._test, "names": self._name, "fallback_names": self._name,
        }  # fmt: skip
        if section == "skip":
            for each in map(str, content):
                with at(each, "entry"):
                    self._read_predicates(each, {"skip": True})
        elif section == "values":
            pack.values = [self._shape(checked(each, _SHAPE_FIELDS)) for each in content]
        elif section == "outlines":
            pack.outlines = [read_outline(each, lambda path: parse_path(path, self._step_key)) for each in content]
        elif section == "links":
            patterns = checked(content, dict.fromkeys(content, TEXT))
            pack.links = {pack.expand(start): _link_pattern(start, each) for start, each in patterns.items()}
        elif section == "roles":
            pack.roles = self._parts(content, ROLES)
        elif section == "secrets":
            lists = checked(content, dict.fromkeys(_SECRET_LISTS, TEXTS))
            pack.secrets = {name: listed(patterns) for name, patterns in lists.items()}
        elif section in of_lists:
            for each in map(str, content):
                with at(each, "entry"):
                    getattr(pack, section).append(of_lists[section](each))
        else:
            for name, value in content.items():
                with at(name, "entry"):
                    if not isinstance(value, str | bool if section == "terms" else str):
                        raise Fault(f"it must be text, not {value!r}")
                    if section == "codes":
                        one_of("system", value, _CODE_SYSTEMS)
                    getattr(pack, section)[self._iri(name, strict=False) or name] = value

    def _read_relations(self, key: str, fields: Any) -> None:
        self.pack.relations[key] = Relation(key, **_wording(checked(fields, _RELATION_FIELDS)))

    def _read_predicates(self, key: str, entries: Any) -> None:
        for entry in listed(entries):
            given = {"say" if "{" in entry else "relation": entry} if isinstance(entry, str) else entry
            fields = self._entry(checked(given, _ENTRY_FIELDS))
            if given.get("same"):
                fields["joined"] = key
            for each in (key, *listed(given.get("same", []))):
                path = self._path(each)
                step = path[0]
                if len(path) > 1 or step.backward or step.tests or step.predicates == (NAMESPACE,):
                    self.pack.paths.append(Rule(each, path, fields))
                else:
                    for predicate in step.predicates:
                        self.pack.predicates.setdefault(predicate, []).append(Rule(each, path, fields))

    def _entry(self, given: dict[str, Any]) -> dict[str, Any]:
        fields = {name: value for name, value in given.items() if name != "same"} | _wording(given)
        if "relation" in given and given["relation"] not in self.own_relations:
            one_of("relation", given["relation"], self.known())
        for name in {"name", "unit"} & given.keys():
            fields[name] = printable(given[name])
        for name in {"value", "label"} & given.keys():
            fields[name] = self._paths(given[name])
        if "roles" in given:
            fields["roles"] = self._parts(given["roles"], ROLES)
        if "class" in given:
            fields["class"] = frozenset(map(self._key, listed(given["class"])))
        return fields

    def _read_classes(self, kind: str, classes: Any) -> None:
        one_of("kind", kind, KINDS)
        for key, noun in checked(classes, dict.fromkeys(classes, TEXT) if isinstance(classes, dict) else {}).items():
            with at(key):
                self.pack.classes[self._key(key)] = ClassName(printable(noun), kind)

    def _read_nouns(self, kind: str, nouns: Any) -> None:
        self.pack.nouns |= dict.fromkeys(map(str, listed(nouns)), one_of("kind", kind, KINDS))

    def _shape(self, fields: dict[str, Any]) -> Shape:
        forms = [form for form in (*_SHAPE_PARTS, "text", "same") if form in fields]
        if len(forms) != 1:
            raise Fault("each of [[values]] needs just one of quantity, interval, list, text and same")
        form, parts, text = forms[0], dict[str, Paths](), tuple[Template, ...]()
        with at(form):
            if form == "text":
                text = tuple(map(self._template, listed(fields[form])))
            else:
                parts = self._parts(fields[form], _SHAPE_PARTS[form]) if form != "same" else {}
                parts |= {"same": self._paths(fields[form])} if form == "same" else {}
        options = {name: fields[name] for name in ("join", "named", "alone") if name in fields}
        return Shape(form, parts, text, when=tuple(map(self._test, listed(fields.get("when", [])))), **options)

    def _parts(self, table: Any, names: Collection[str]) -> dict[str, Paths]:
        parts = checked(table, dict.fromkeys(names, TEXTS))
        return {name: self._paths(paths) for name, paths in parts.items()}

    def _name(self, text: str) -> Template:
        return self._template(text) if "{" in text else (self._path(text),)

    def _template(self, text: str) -> Template:
        first, *others = text.split("{")
        parts: list[str | Path] = [first]
        for piece in others:
            path, brace, words = piece.partition("}")
            if not brace:
                raise Fault("a brace is not closed", text)
            parts += [self._path(path), words]
        return tuple(filter(None, parts))

    def _test(self, text: str) -> Path:
        """A class, or tests in brackets, as a path that stays at a node which passes."""
        if text.startswith("["):
            return self._path(text)
        return (Step((), tests=(Test((Step((TYPE,)),), frozenset({self._key(text)}), wanted=True),)),)

    def _paths(self, texts: str | list[str]) -> Paths:
        return tuple(map(self._path, listed(texts)))

    def _path(self, text: str) -> Path:
        """Format 1 has no paths, and its keys may hold a slash. So may a whole IRI."""
        if self.version < 2 or is_iri(text) or not any(mark in text for mark in "/|^[#"):
            return (Step((TYPE if text == "a" and self.version > 1 else self._key(text),)),)
        with at(text):
            return parse_path(text, self._key)

    def _key(self, text: str) -> str:
        return self._iri(text) or key_words(text.strip("<> "))

    def _step_key(self, text: str) -> str:
        """An outline's step keeps its spelling, since two headings may differ in no more than a mark."""
        return self._iri(text, strict=False) or text.strip("<> ")

    def _iri(self, text: str, strict: bool = True) -> str:
        """The IRI that `text` gives in full or with a prefix; empty if it is words."""
        text = text.strip("<> ")
        prefix, colon, local = text.partition(":")
        if colon and prefix in self.pack.prefixes and not local.startswith("//"):
            return self.pack.prefixes[prefix] + local
        if strict and local and not is_iri(text) and " " not in text:
            raise Fault("its prefix is not in [prefixes]")
        return text if is_iri(text) else ""
