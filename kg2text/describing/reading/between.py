"""A node that stands between a thing and its value, in a vocabulary that no pack knows: a value, a link or an event."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from kg2text.common.english.dictionary import LISTS, TABLES
from kg2text.common.english.frames import escaped
from kg2text.common.words import PREPOSITIONS
from kg2text.describing.facts.facts import Hit, Relation, Trail
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.lexicon.format import Paths
from kg2text.describing.lexicon.paths import Step
from kg2text.describing.reading.things import Things
from kg2text.graphs.addresses import key_words
from kg2text.graphs.terms import TYPE

_DEEPEST, _MOST_LEAVES, _EVENT_RANK = 3, 30, 16
_TIMES = frozenset({"start", "end", "time"})
_ROLES = {label: role for role, labels in TABLES["between"].items() for label in labels}


class _Leaf(NamedTuple):
    role: str  # Empty if its label is no role's.
    hit: Hit


def in_between(entry: Entry, node: str, subject: str, things: Things) -> tuple[Entry, Hit] | None:
    """The entry that says `node`, and the way from it to its value. An event is its own value."""
    if _is_a_thing(node, things):
        return None
    leaves = [leaf for leaf in islice(_leaves(node, (), things), _MOST_LEAVES) if leaf.hit.term != subject]
    words = {_bare(entry.label), things.referent(node).noun}
    if verb := next((TABLES["events"][each] for each in sorted(words) if each in TABLES["events"]), ""):
        return (event, Hit(node)) if (event := _event(entry, verb, leaves)) else None
    values, others = ([leaf for leaf in leaves if leaf.role == role] for role in ("value", ""))
    if len(values) == 1:
        return replace(entry, roles=_roles(leaves, _TIMES | {"unit"})), values[0].hit
    roles = _roles(leaves, _TIMES | {"part", "place"})
    if len(others) == 1 and isinstance(others[0].hit.term, str) and roles and any(map(_is_a_relationship, words)):
        inner = things.entry(others[0].hit.trail[-1][1])
        return replace(inner if inner.relations[0].verb else entry, key=entry.key, roles=roles), others[0].hit
    return None


def event_at(node: str, predicate: str, things: Things) -> Entry | None:
    """That of an event which points at what it befell, and not at its agent or its place."""
    verb, entry = TABLES["events"].get(things.referent(node).noun), things.entry(predicate)
    told = _told_by(things.names.of_node(node).text)
    if not (verb or told) or _bare(entry.label) in _ROLES:
        return None
    leaves = list(islice(_leaves(node, (), things), _MOST_LEAVES))
    if told:  # Its label has said where and by whom.
        return _event(entry, told, [leaf for leaf in leaves if leaf.role in _TIMES])
    return _event(entry, verb, leaves)


def _told_by(label: str) -> str:
    """`was refitted at Tarn`, for an event called `Refitted at Tarn`. In `Captured the Wren` the voice is another."""
    first, _, rest = label.rstrip(".").partition(" ")
    is_passive = not rest or rest.partition(" ")[0] in PREPOSITIONS | LISTS["particles"]
    is_plain = not any(mark.isdigit() or mark in ",;:?" for mark in rest)
    return (
        escaped(f"was {first.lower()} {rest}".strip())
        if first.lower() in LISTS["befallen"] and is_passive and is_plain
        else ""
    )


def _event(entry: Entry, verb: str, leaves: list[_Leaf]) -> Entry | None:
    relation = Relation(verb, event=verb, rank=_EVENT_RANK, once=True, origin=entry.origin)
    roles = _roles(leaves, _TIMES | {"agent", "place"})
    return replace(entry, relations=(relation,), roles=roles) if roles else None


def _is_a_thing(node: str, things: Things) -> bool:
    name = things.names.of_node(node)
    return bool(name.text) and (name.is_labelled or (name.text[0].isupper() and not name.text[-1].isdigit()))


def _leaves(node: str, trail: Trail, things: Things) -> Iterator[_Leaf]:
    for predicate, term in things.view.pairs(node):
        entry, longer = things.entry(predicate), (*trail, (node, predicate, term))
        if isinstance(term, str) and term in things.view and predicate != TYPE and not _is_a_thing(term, things):
            yield from _leaves(term, longer, things) if len(longer) < _DEEPEST else ()
        elif predicate != TYPE and not entry.skip:
            yield _Leaf(_ROLES.get(_bare(entry.label), ""), Hit(term, longer))


def _roles(leaves: list[_Leaf], wanted: frozenset[str]) -> dict[str, Paths]:
    paths = {leaf.role: tuple(Step((predicate,)) for _, predicate, _ in leaf.hit.trail) for leaf in reversed(leaves)}
    return {role: (path,) for role, path in paths.items() if role in wanted}


def _bare(label: str) -> str:
    return key_words(label).removeprefix("has ").removeprefix("had ")


def _is_a_relationship(noun: str) -> bool:
    """An employment is, and a father is not: his employer is not his child's."""
    endings = tuple(each[1:] for each in LISTS["relationships"] if each.startswith("-"))
    return noun.rpartition(" ")[2] in LISTS["relationships"] or noun.endswith(endings)
