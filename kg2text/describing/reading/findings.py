"""A claim as a fact."""

from dataclasses import replace

from kg2text.describing.facts.facts import Fact, Origin, Relation, Unsayable
from kg2text.describing.facts.values import Phrase, Quantity, Referent, Text, Value, words_of
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.reading.claims import Claim
from kg2text.describing.reading.following import follow_first
from kg2text.describing.reading.literals import UNKNOWN_VALUE, measured
from kg2text.describing.reading.roles import read_roles
from kg2text.describing.reading.senses import has_other_senses, holds_for, sense_of
from kg2text.describing.reading.things import NO_LABEL
from kg2text.describing.reading.values import Used, ValueReader, best_hits, kinds_shown_by
from kg2text.graphs.terms import text_of

_INVERSE_RANK = 15  # How much later than a relation its inverse comes.


def read_fact(subject: Referent, claim: Claim, reader: ValueReader, used: Used) -> Fact:
    """Raises `Unsayable` if the claim has no value that words could give."""
    entry, roles = _named_entry(claim, reader, used), read_roles(claim, reader, used)
    relation, value = entry.relations[0], None
    if claim.is_turned:
        relation, value = _turned(subject, claim, reader), reader.read(claim.hit, "", used)
    elif not (relation.event and claim.holder == claim.hit.term):
        relation, value = sense_of(subject, entry, claim.hit, reader, used)
    elif roles.said:
        used += claim.hit.trail
    else:
        raise Unsayable(UNKNOWN_VALUE)
    return Fact(
        subject,
        relation,
        True if value is False else in_unit(value, roles.unit),
        predicate=claim.key if claim.is_turned else entry.key,
        label=entry.label,
        sources=tuple(dict.fromkeys(used)),
        roles=roles.said,
        negated=roles.negated != (value is False),
        hedge=roles.hedge,
        ended=roles.ended,
        order=claim.order,
        has_other_senses=has_other_senses(entry, subject),
    )


def _named_entry(claim: Claim, reader: ValueReader, used: Used) -> Entry:
    """The entry of a property that the graph names beside its value."""
    if not claim.entry.name:
        return claim.entry
    hits = best_hits(follow_first(reader.view, claim.holder, claim.entry.name))
    label = words_of(reader.read(hits[0], "text", used)) if hits else ""
    entry = reader.lexicon.entry((f"{claim.entry.key} {label}",), reader.things.names.of_predicate(label))
    if not entry.label or entry.skip:
        raise Unsayable(entry.skip or NO_LABEL)
    if entry.origin is Origin.BARE:
        return replace(entry, relations=tuple(replace(each, origin=Origin.UNKNOWN) for each in entry.relations))
    return entry


def _turned(subject: Referent, claim: Claim, reader: ValueReader) -> Relation:
    things, forward = reader.things, claim.entry.relations[0]
    other = things.referent(text_of(claim.hit.term))
    if things.is_record(other.node):
        raise Unsayable("provenance")
    if not other.name:
        raise Unsayable(NO_LABEL)
    if forward.is_induced:
        return forward
    if not (
        holds_for(forward, things.with_kinds_of_relations(other)) and subject.kinds & kinds_shown_by(forward.object)
    ):
        raise Unsayable("detail")
    rank = forward.rank + _INVERSE_RANK
    return Relation(f"{forward.key} inverse", verb=(forward.inverse,), rank=rank, origin=Origin.PACK)


def in_unit(value: Value | None, unit: str) -> Value | None:
    if unit and isinstance(value, Quantity) and not value.unit:
        return measured(value.amount, unit, value.as_typed)
    return Phrase((value, f" {unit}")) if unit and isinstance(value, Text) else value


def items_of(fact: Fact) -> list[Fact]:
    """A fact for each item of a list that was typed as one string."""
    value, relation = fact.value, fact.relation
    if not (relation.split and (fact.origin.is_vouched or relation.is_induced)):
        return [fact]
    parts = filter(None, map(str.strip, words_of(value).replace(";", ",").split(",")))
    if isinstance(value, Text):
        return [replace(fact, value=Text(part, value.language)) for part in parts]
    if isinstance(value, Referent) and relation.is_induced and value.name and not value.node:
        return [replace(fact, value=replace(value, name=part)) for part in parts]
    return [fact]
