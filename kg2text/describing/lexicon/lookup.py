"""A user's lexicon over the packs that a graph needs, as one thing to ask."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase, translate
from functools import cached_property, lru_cache
from itertools import chain, product
from typing import Any, TypeVar

from kg2text.describing.facts.facts import Origin, Relation
from kg2text.describing.lexicon.entries import Entry, EntryMaker, Given
from kg2text.describing.lexicon.format import ClassName, Pack, Paths, Rule
from kg2text.graphs.addresses import key_words, local_name, namespace
from kg2text.graphs.terms import XSD, Literal, Term, is_iri

T = TypeVar("T")
_MARKS = frozenset(":./@^\\")  # Each unwanted value has one.
_HOST = 14  # So many characters of an IRI narrow down which namespaces it may be in.


class Lexicon:
    """`own` wins over `packs`, and an earlier pack over a later one. Entries may name any of `relations`."""

    def __init__(self, packs: Sequence[Pack], own: Pack, relations: Mapping[str, Relation]) -> None:
        self.packs, self.own, self._all = packs, own, [own, *packs]
        self._relations = {
            **relations,
            **{key: replace(each, origin=Origin.USER) for key, each in own.relations.items()},
        }
        self.spanning = [each for each in self._relations.values() if len(each.spans) == 2]
        self._aliases = self._table("aliases")
        self.names, self.fallback_names = self._list("names"), self._list("fallback_names")
        self.topic, self.main, self.record = self._list("topic"), self._list("main"), self._list("record")
        self.schemes = self._list("schemes")
        self.shapes, self.broad, self.merge = self._list("values"), self._list("broad"), tuple(self._list("merge"))
        self.units, self.nouns, self._codes = self._table("units"), self._table("nouns"), self._table("codes")
        self._terms = {_loosely(key): term for key, term in self._table("terms").items()}
        self._classes, self._skip_values = self._table("classes"), self._table("skip_values")
        starts = sorted(self._codes, key=len, reverse=True)
        self._short_code_starts = [each for each in starts if len(each) < _HOST]
        self._code_starts = {
            key: [each for each in starts if key.startswith(each[:_HOST])] for key in {each[:_HOST] for each in starts}
        }
        self._entries: dict[tuple[Any, ...], Entry] = {}
        self._wildcards = {id(pack): [key for key in pack.predicates if "*" in key] for pack in self._all}
        labelled = [self._relations[key] for pack in reversed(self._all) for key in pack.relations]
        self._maker = EntryMaker(self._relations, labelled, set(map(self.respell, own.only)))
        self._own_keys = {self.respell(key): key for key in own.predicates}

    def _list(self, section: str) -> list[Any]:
        return [item for pack in self._all for item in getattr(pack, section)]

    def _table(self, section: str) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for pack in self._all:
            table |= {key: value for key, value in getattr(pack, section).items() if key not in table}
        return table

    @cached_property
    def roles(self) -> dict[str, Paths]:
        names = dict.fromkeys(name for pack in self._all for name in pack.roles)
        return {name: tuple(path for pack in self._all for path in pack.roles.get(name, ())) for name in names}

    @cached_property
    def secrets(self) -> dict[str, list[str]]:
        names = dict.fromkeys(name for pack in self._all for name in pack.secrets)
        return {name: [each for pack in self._all for each in pack.secrets.get(name, ())] for name in names}

    def listed(self, predicate: str) -> dict[str, Any]:
        """What the packs say of this very IRI."""
        return self._fields(self.packs, [predicate], self.limiting_classes, False) if is_iri(predicate) else {}

    def own_fields(self, predicate: str, words: str) -> dict[str, Any]:
        """What the user's lexicon says of a predicate, for a subject of any class."""
        return self._fields([self.own], [predicate, words], self.limiting_classes)

    def has_relation_called(self, words: str) -> bool:
        return self._maker.relation_called(words) is not None

    def respell(self, iri: str) -> str:
        """`iri` under the one namespace that the packs use for its vocabulary."""
        if self._aliases and (usual := self._aliases.get(own := namespace(iri))):
            return usual + iri[len(own) :]
        return iri

    def misspellings(self, iri: str) -> list[str]:
        """The others that `respell` turns into `iri`."""
        own = namespace(iri)
        return [alias + iri[len(own) :] for alias, usual in self._aliases.items() if usual == own]

    def term(self, key: str) -> str | bool | None:
        """What an IRI or a fixed string means: words, a truth value, or with "" that the value is missing."""
        return self._terms.get(_loosely(key))

    def truth(self, term: Term) -> bool | None:
        if isinstance(term, Literal) and term.datatype == XSD + "boolean":
            return {"true": True, "1": True, "false": False, "0": False}.get(term.text.strip().lower())
        meaning = self.term(term.text if isinstance(term, Literal) else term)
        return meaning if isinstance(meaning, bool) else None

    def code(self, iri: str) -> tuple[str, str]:
        """The system of codes that an IRI's namespace is, and the rest of the IRI."""
        starts = self._code_starts.get(iri[:_HOST], ()) if len(iri) >= _HOST else ()
        start = next(filter(iri.startswith, starts or self._short_code_starts), "")
        return (self._codes[start], iri[len(start) :]) if start else ("", "")

    def unwanted_value(self, text: str) -> str:
        """Why a paragraph should not hold this string or address, if it should not."""
        match = None if _MARKS.isdisjoint(text) else self._unwanted.match(text.lower())
        return list(self._skip_values.values())[int(match.lastgroup[1:])] if match and match.lastgroup else ""

    @cached_property
    def _unwanted(self) -> re.Pattern[str]:
        return re.compile("|".join(f"(?P<n{number}>{translate(key)})" for number, key in enumerate(self._skip_values)))

    def class_name(self, iri: str, words: str) -> ClassName | None:
        return (
            self._classes.get(iri) or _matching(self._classes, self._class_wildcards, iri) or self._classes.get(words)
        )

    @cached_property
    def _class_wildcards(self) -> list[str]:
        return [key for key in self._classes if "*" in key]

    @cached_property
    def path_rules(self) -> list[tuple[Rule, Entry]]:
        """The rules whose keys are paths, each with its entry."""
        rules = []
        for pack in self._all:
            for rule in pack.paths:
                own, general = (rule.fields, {}) if pack is self.own else ({}, rule.fields)
                relation = self._relations.get(rule.fields.get("relation", ""), Relation(""))
                last_step = local_name(rule.path[-1].predicates[0]) if rule.path[-1].predicates else rule.key
                label = (
                    relation.noun or relation.key.replace("_", " ") or rule.fields.get("noun") or key_words(last_step)
                )
                rules.append((rule, self._maker.entry(rule.key, label, Given(general, own, is_listed=True))))
        return rules

    def entry(self, keys: tuple[str, ...], label: str, classes: frozenset[str] = frozenset()) -> Entry:
        """The entry of a predicate, for a subject of these classes and kinds.

        `keys` holds the predicate, and then those that its graph declares to be the same or broader.
        """
        if (keys, label, classes) not in self._entries:
            words, iris = key_words(label), [key for key in keys if is_iri(key)]
            own = self._fields([self.own], [words], classes) | self._fields([self.own], iris[:1], classes)
            listed = self._fields(self.packs, iris, classes, wildcards=False)
            # An entry for a whole namespace, or for some words, says less than one for the predicate itself.
            general = listed or self._fields(self.packs, [words], classes) | self._fields(self.packs, iris[:1], classes)
            self._entries[keys, label, classes] = self._maker.entry(keys[0], label, Given(general, own, bool(listed)))
        return self._entries[keys, label, classes]

    @cached_property
    def limiting_classes(self) -> frozenset[str]:
        """The classes and kinds that some entry is limited to."""
        rules = chain.from_iterable(chain(pack.paths, *pack.predicates.values()) for pack in self._all)
        return frozenset(each for rule in rules for each in rule.fields.get("class", ()))

    def _fields(
        self, packs: Iterable[Pack], keys: Sequence[str], classes: frozenset[str], wildcards: bool = True
    ) -> dict[str, Any]:
        for key, pack in product(keys, packs):
            rules = self._rules(pack, key, wildcards)
            limited = [rule.fields for rule in rules if classes & rule.fields.get("class", frozenset())]
            plain = [rule.fields for rule in rules if "class" not in rule.fields]
            if found := limited[:1] or plain:
                return {name: value for each in found for name, value in each.items()}
        return {}

    def _rules(self, pack: Pack, key: str, wildcards: bool) -> list[Rule]:
        rules = pack.predicates.get(self._own_keys.get(key, key) if pack is self.own else key)
        if rules is None and wildcards:
            patterns = [each for each in self._wildcards[id(pack)] if is_iri(each) == is_iri(key)]
            rules = _matching(pack.predicates, patterns, key)
        return rules or []


@lru_cache(maxsize=1 << 12)
def _loosely(key: str) -> str:
    """What the spellings of one address share: a licence is cited with any scheme, and by any of its pages."""
    if "://" not in key:
        return key.casefold().replace("_", " ")
    address = key.casefold().partition("://")[2].removeprefix("www.").rstrip("/")
    start, _, last = address.rpartition("/")
    if last.partition(".")[0] in ("legalcode", "deed"):
        return start
    return address.rpartition(".")[0] if last.endswith((".html", ".txt", ".php", ".json")) else address


def _matching(table: Mapping[str, T], patterns: Iterable[str], key: str) -> T | None:
    return next((table[pattern] for pattern in patterns if fnmatchcase(key, pattern)), None)
