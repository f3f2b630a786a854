"""A predicate's entry, from the fields that the packs and the user give it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from kg2text.describing.facts.facts import Origin, Relation
from kg2text.describing.lexicon.format import Paths
from kg2text.graphs.addresses import key_words
from kg2text.graphs.terms import is_iri

_PATTERNS = frozenset({"noun", "verb", "modifier", "adjective", "inverse", "event", "say", "past", "counts"})
_REWORDING = frozenset({"noun", "verb", "event", "say", "name"})
_OF_RELATIONS = frozenset(each.name for each in fields(Relation))
_OF_VALUES = frozenset({"unit", "object"})  # These say how to read a value, and nothing of what it means.

Fields = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Entry:
    """All that the lexicons say of one predicate or path."""

    key: str
    label: str
    relations: tuple[Relation, ...]  # The first that fits the subject and the value holds. The last fits any.
    skip: str = ""
    unit: str = ""
    value: Paths = ()
    name: Paths = ()  # Leads to the property's name, for a node that holds a name and a value.
    roles: Mapping[str, Paths] = field(default_factory=dict)

    @property
    def origin(self) -> Origin:
        return self.relations[0].origin


class Given(NamedTuple):
    general: Fields  # By the packs.
    own: Fields
    is_listed: bool  # Whether a pack names this very predicate, and not just its words or its namespace.

    @property
    def both(self) -> Fields:
        return {**self.general, **self.own}


class EntryMaker:
    """An entry may name any of `relations`, or have the words of one that is `labelled`."""

    def __init__(self, relations: Mapping[str, Relation], labelled: Iterable[Relation], only: set[str]) -> None:
        self._relations, self._only = relations, only
        self._by_label = {_stem(label): relation for relation in labelled for label in relation.labels}

    def relation_called(self, label: str) -> Relation | None:
        return self._by_label.get(_stem(label))

    def entry(self, key: str, label: str, given: Given) -> Entry:
        both = given.both
        label = both.get("name") or label
        relations = self._senses(self._relations.get(both.get("relation", "")) or self.relation_called(label))
        is_a_class_renamed = relations and relations[0].object == "class" and "name" in both
        if _REWORDING & both.keys() and not is_a_class_renamed:
            relations = _reworded(relations[0] if relations else Relation(key), key_words(label) or key, given)
        else:
            relations = [replace(each, **_among(both, _OF_RELATIONS)) for each in relations]
        if not relations or relations[-1].origin is not Origin.USER:
            relations.append(_plainest(_stem(label) or key, relations, given))
        origin = _origin(key, given)
        return Entry(
            key,
            label,
            tuple(each if each.origin is Origin.USER else replace(each, origin=origin) for each in relations),
            skip=self._skip(key, label, given, relations[0]),
            unit=both.get("unit", ""),
            value=both.get("value", ()),
            name=both.get("label", ()),
            roles=both.get("roles", {}),
        )

    def _senses(self, relation: Relation | None) -> list[Relation]:
        senses: list[Relation] = []
        while relation and relation not in senses:
            senses.append(relation)
            relation = self._relations.get(relation.otherwise)
        return senses

    def _skip(self, key: str, label: str, given: Given, first: Relation) -> str:
        if self._only:
            is_wanted = self._only & {key, key_words(key), key_words(label), key_words(first.key)}
            return "" if is_wanted and not given.own.get("skip") else "lexicon"
        is_brought_back = first.origin is Origin.USER or "relation" in given.own
        skip = (given.own if is_brought_back else given.both).get("skip")
        return "lexicon" if skip is True else skip or ""


def _among(given: Fields, names: frozenset[str]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name in names}


def _origin(key: str, given: Given) -> Origin:
    if given.is_listed or given.own.keys() - _OF_VALUES:
        return Origin.PACK
    if not is_iri(key):
        return Origin.BARE
    return Origin.PACK if given.own else Origin.UNKNOWN


def _reworded(known: Relation, key: str, given: Given) -> list[Relation]:
    """New words replace every pattern, and keep what else is known: the rank, or that the value is a date."""
    is_users = bool(given.own.keys() & _PATTERNS - {"past"})
    patterns = _among(given.own if is_users or "name" in given.own else given.both, _PATTERNS)
    unworded = replace(known, otherwise="", **{name: getattr(Relation, name) for name in _PATTERNS})
    if known.otherwise:  # Its kinds only chose between senses.
        unworded = replace(unworded, of=Relation.of)
    worded = replace(unworded, **_among(given.both, _OF_RELATIONS - _PATTERNS), **patterns)
    # Facts with one key share a clause. Labels may be missing or alike, so a pack's words tell them apart.
    if not is_users:
        words = next(filter(None, (*worded.verb, worded.say, worded.event, worded.noun)), key)
        return [replace(worded, key=words, origin=Origin.PACK)]
    worded = replace(worded, key=f"same as {given.own['joined']}" if "joined" in given.own else key, origin=Origin.USER)
    may_be_a_flag = worded.verb and "object}" not in worded.verb[0]
    return [worded, *([replace(worded, object="boolean")] if may_be_a_flag else []), replace(worded, object="")]


def _plainest(key: str, senses: Sequence[Relation], given: Given) -> Relation:
    """What is left for a subject or a value that fits none of the `senses`."""
    plain = Relation(key, past=given.own.get("past", ""))
    if not senses:
        plain = replace(plain, object=given.both.get("object", ""))
    elif given.is_listed:
        plain = replace(plain, noun=senses[0].noun, rank=senses[0].rank)
    return replace(plain, rank=given.both.get("rank", plain.rank))


def _stem(label: str) -> str:
    """What `has birth date` and `birthDate` share."""
    return key_words(label).removeprefix("has ")
