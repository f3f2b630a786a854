"""One subject's facts, less those that others make needless, and with rivals marked as such."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from operator import attrgetter

from kg2text.common.dates import Date, between
from kg2text.common.words import folded_words
from kg2text.describing.facts.facts import MINOR_RANK, Fact, Order, Origin, Relation, by_relation, without
from kg2text.describing.facts.values import Code, Position, Quantity, Referent, Text, Value, last_date, words_of
from kg2text.describing.reading import wikibase
from kg2text.describing.reading.senses import OTHER_TYPE
from kg2text.describing.selection.ledger import DUPLICATE, Ledger

_MOST_YEARS = 4  # Of someone's own figures for several years, up to so many are all said.
_MOST_COMPARED = 20  # Values, each with every other.


def without_repeats(facts: list[Fact], ledger: Ledger) -> list[Fact]:
    """Each thing that is said of one subject, once, however many vocabularies say it."""
    kept = [
        fact
        for group in by_relation(facts)
        for fact in (group if len(group) == 1 else _settled(list(_distinct(_best_sources(group)))))
    ]
    kept = _without_general(kept) if any(fact.relation.general for fact in kept) else kept
    if len(kept) < len(facts):
        ledger.leave_out_facts(facts, DUPLICATE, unless=kept)
    return kept


def _without_general(facts: list[Fact]) -> list[Fact]:
    """A film's director is no news as its contributor too."""
    specific = {_identity(fact.value) for fact in facts if _is_specific(fact)}
    specific |= {_identity(value) for fact in facts for values in fact.roles.values() for value in values}
    times = (
        value for fact in facts if not fact.relation.general for value in (fact.value, *fact.roles.get("time", ()))
    )
    dates = [each for each in times if isinstance(each, Date)][:_MOST_COMPARED]

    def is_said(value: Value | None) -> bool:
        return _identity(value) in specific or (isinstance(value, Date) and any(map(value.holds, dates)))

    return [fact for fact in facts if not (fact.relation.general and is_said(fact.value))]


def _is_specific(fact: Fact) -> bool:
    relation = fact.relation
    return relation.is_worded and relation.rank < MINOR_RANK and not (relation.general or fact.negated)


def _best_sources(group: list[Fact]) -> list[Fact]:
    """Where several predicates give one relation, a raw one adds only noise, and so does a second list or measure."""
    best = min(map(_demerit, group))
    group = [fact for fact in group if _demerit(fact) == best]
    if group[0].origin is Origin.USER:  # They were joined on purpose.
        return group
    ordered = [fact for fact in group if fact.order is Order.SEQUENCE]
    measured = [fact for fact in group if isinstance(fact.value, Quantity)]
    first = ordered or [fact for fact in measured if getattr(fact.value, "unit", "")] or measured
    return [fact for fact in group if fact.predicate == first[0].predicate] if first else group


def _demerit(fact: Fact) -> tuple[bool, ...]:
    return fact.origin is not Origin.USER, fact.relation.rank >= MINOR_RANK, fact.relation.general


def _distinct(group: list[Fact]) -> Iterator[Fact]:
    compared = [fact.value for fact in group[:_MOST_COMPARED]]
    with_roles = {_identity(fact.value) for fact in group if fact.roles}
    seen: set[Hashable] = set()
    for fact in group:
        value = _identity(fact.value)
        if fact.relation.is_induced and isinstance(fact.value, Referent) and fact.value.is_labelled and fact.value.node:
            value = fact.value  # Namesakes are two things.
        own = (value, fact.negated, *((role, *map(_identity, values)) for role, values in fact.roles.items()))
        is_new = own not in seen and (fact.roles or fact.negated or value not in with_roles)
        is_vaguer = not fact.roles and any(_is_vaguer(fact, other) for other in compared)
        if fact.order is Order.SEQUENCE or (is_new and not is_vaguer):
            seen.add(own)
            yield fact


def _is_vaguer(fact: Fact, other: Value | None) -> bool:
    """Whether `other` is the fact's value, said more fully: a day in its year, a name, or the range that it ends."""
    value = fact.value
    if isinstance(other, Date):
        return (
            value.holds(other) and not other.holds(value) if isinstance(value, Date) else fact.relation.object == "date"
        )
    if isinstance(value, Quantity):
        return _is_a_part_of(value, other)
    if isinstance(value, Referent) and isinstance(other, Referent) and fact.relation.object in ("agent", "person"):
        own, others = set(folded_words(value.name)), set(folded_words(other.name))
        return len(own) > 1 and own < others and not (value.node and other.node)
    return False


def _is_a_part_of(quantity: Quantity, other: Value | None) -> bool:
    if isinstance(other, Quantity):
        is_alike = (quantity.unit, quantity.per) == (other.unit, other.per) and other.amount is None
        return is_alike and quantity.amount is not None and quantity.amount in (other.least, other.most)
    return isinstance(other, Text) and not quantity.unit and other.text.startswith(f"{quantity.amount} ")


def _settled(group: list[Fact]) -> list[Fact]:
    """What to say where a graph has several values for something that has one."""
    if len(group) < 2 or any(fact.negated for fact in group):
        return group
    if latest := _latest_measurement(group):
        return [latest]
    relation, are_dates = group[0].relation, all(isinstance(fact.value, Date) for fact in group)
    if are_dates:
        group = sorted(group, key=attrgetter("value.sort_key"))
        if relation.earliest:
            return group[:1]
    if not relation.once or relation.event:
        return group
    if are_dates or wikibase.parse_predicate(group[0].predicate):
        return [replace(fact, order=Order.ALTERNATIVES) for fact in group]
    # Several places of one event lie within each other. Several numbers are of different things.
    return [] if isinstance(group[0].value, Quantity) else group[:1]


def _latest_measurement(group: list[Fact]) -> Fact | None:
    times = {fact: date.sort_key for fact in group if (date := last_date(fact.role("time")))}
    is_a_series = len(times) > (1 if group[0].origin.is_vouched else _MOST_YEARS)
    are_measurements = is_a_series and all(isinstance(fact.value, Quantity) for fact in group)
    return max(times, key=times.__getitem__) if are_measurements else None


def with_best_class(facts: list[Fact], ledger: Ledger) -> list[Fact]:
    typing = [fact for fact in facts if fact.relation.object == "class" and not fact.negated]
    by_class = {fact.sources[-1][2]: fact for fact in typing}
    if len(by_class) < 2:
        return facts
    best = by_class.get(ledger.things.best_class(typing[0].subject.node, list(by_class)) or "")
    others = [fact for fact in typing if fact is not best]
    ledger.leave_out_facts(others, OTHER_TYPE)
    return without(facts, others)


def with_spans(facts: list[Fact], spanning: Sequence[Relation]) -> list[Fact]:
    """A start and an end as one fact, or a latitude and a longitude, where a relation `spans` the two."""
    keys = {fact.relation.key for fact in facts}
    for relation in (each for each in spanning if keys.issuperset(each.spans)):
        pair = [fact for key in relation.spans for fact in facts if fact.relation.key == key and not fact.roles]
        if len(pair) == 2 and (whole := _as_one(relation, *pair)):
            facts = [whole if fact is pair[0] else fact for fact in facts if fact is not pair[1]]
    return facts


def _as_one(relation: Relation, first: Fact, second: Fact) -> Fact | None:
    value = (_range if relation.is_induced and relation.object == "number" else _spanned)(first.value, second.value)
    if not value or not first.subject.kinds <= relation.of:
        return None
    label, relation = relation.noun or relation.key.replace("_", " "), replace(relation, origin=first.origin)
    return replace(first, relation=relation, value=value, label=label, sources=first.sources + second.sources)


def _range(least: Value | None, most: Value | None) -> Value | None:
    if not (isinstance(least, Quantity) and isinstance(most, Quantity)) or least.amount is None or most.amount is None:
        return None
    if least.as_typed.endswith(".000") or most.as_typed.endswith(".000"):  # They may be thousands.
        return None
    return (
        replace(most, amount=None, least=least.amount, most=most.amount, as_typed="")
        if least.amount <= most.amount
        else None
    )


def _spanned(first: Value | None, second: Value | None) -> Value | None:
    if isinstance(first, Quantity) and isinstance(second, Quantity) and None not in (first.amount, second.amount):
        return Position(first.amount or Decimal(), second.amount or Decimal())
    if isinstance(first, Code) and isinstance(second, Code):
        return Code(first.system, f"{first.text}–{second.text}") if first != second else None
    return between(first, second) if isinstance(first, Date) and isinstance(second, Date) else None


def _identity(value: Value | None) -> Hashable:
    """What a reader would take for the same value. A symbol's case matters: mW is not MW."""
    if text := words_of(value):
        return (text.casefold() if len(text) > 3 else text).strip(" .")
    return value
