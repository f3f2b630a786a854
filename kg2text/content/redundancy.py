"""Facts that others make needless."""

from collections.abc import Hashable, Iterator

from kg2text.content.facts import Fact, Order, by_relation
from kg2text.content.ledger import Ledger
from kg2text.content.values import Code, Date, Quantity, Referent, Text, Value, last_date

_MOST_COMPARED = 20  # Dates, each with every other.


def without_repeats(facts: list[Fact], ledger: Ledger) -> list[Fact]:
    """Each thing that is said of one subject, once, however many vocabularies say it."""
    specific = {_identity(fact.value) for fact in facts if not fact.relation.general and not fact.negated}
    specific |= {_identity(value) for fact in facts for values in fact.roles.values() for value in values}
    dates = [fact.value for fact in facts if isinstance(fact.value, Date) and not fact.relation.general]
    kept = []
    for group in by_relation(facts):
        for fact in _distinct(group):
            is_dated = isinstance(fact.value, Date) and any(map(fact.value.holds, dates[:_MOST_COMPARED]))
            if not (fact.relation.general and (is_dated or _identity(fact.value) in specific)):
                kept.append(fact)
    remaining = set(kept)
    ledger.leave_out_facts((fact for fact in facts if fact not in remaining), "duplicate")
    return kept


def _distinct(group: list[Fact]) -> Iterator[Fact]:
    if ordered := [fact for fact in group if fact.order is Order.SEQUENCE]:
        others = [fact for fact in group if fact.predicate == ordered[0].predicate and fact.order is not Order.SEQUENCE]
        yield from (fact for fact in group if fact.predicate == ordered[0].predicate and fact not in others)
        group = others
    if all(isinstance(fact.value, Quantity) for fact in group):
        group = _latest_measure(group)
    dates = [fact.value for fact in group[:_MOST_COMPARED] if isinstance(fact.value, Date)]
    with_roles = {_identity(fact.value) for fact in group if fact.roles}
    seen: set[Hashable] = set()
    for fact in group:
        value = _identity(fact.value)
        own = (value, fact.negated, *((role, *map(_identity, values)) for role, values in fact.roles.items()))
        is_vaguer = isinstance(fact.value, Date) and any(fact.value.holds(d) and not d.holds(fact.value) for d in dates)
        is_vaguer |= bool(dates) and isinstance(fact.value, Text) and fact.relation.object == "date"
        if own not in seen and not is_vaguer and (fact.roles or fact.negated or value not in with_roles):
            seen.add(own)
            yield fact


def _latest_measure(group: list[Fact]) -> list[Fact]:
    """Of a measure that is given for several dates, the latest; and of one given in several vocabularies, the first."""
    dated = [(date, fact) for fact in group if (date := last_date(next(iter(fact.roles.get("time", ())), None)))]
    if len(dated) > 1:
        return [max(dated, key=lambda pair: (pair[0].year or 0, pair[0].month, pair[0].day))[1]]
    has_unit = [fact for fact in group if getattr(fact.value, "unit", "")] or group
    return [fact for fact in group if fact.predicate == has_unit[0].predicate]


def _identity(value: Value | None) -> Hashable:
    """What a reader would take for the same value. Only the first letter may differ in case: mW is not MW."""
    if isinstance(value, Referent) and not value.name:
        return value.node
    if isinstance(value, Referent | Text | Code):
        text = value.name if isinstance(value, Referent) else value.text
        return (text.casefold() if len(text) > 4 else text).strip(" .")
    return value
