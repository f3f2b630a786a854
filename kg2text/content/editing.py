"""An editor's choice among the facts about one topic."""

from dataclasses import replace

from kg2text.content.facts import DEFAULT_RANK, MINOR_RANK, Fact, Order, by_relation
from kg2text.content.ledger import OVER_THE_LIMIT, Ledger
from kg2text.content.names import FOREIGN, language_rank
from kg2text.content.values import Referent, Text

_MOST_VALUES, _SOME_VALUES = 8, 5  # A longer list than the first is cut to the second.
_MOST_STEPS = 12


def is_minor(fact: Fact) -> bool:
    """Whether a fact is of little interest, or could only be said in guessed words or by a mere address."""
    value, relation = fact.value, fact.relation
    if relation.by_user:
        return False
    is_foreign = (
        language_rank(value.language) == FOREIGN if isinstance(value, Text) else getattr(value, "is_foreign", False)
    )
    if is_foreign and relation.object in ("", "common", "text"):  # A name is a name in any language.
        return True
    if isinstance(value, Referent):
        is_slug = not value.is_labelled and not value.name[:1].isupper() and fact.subject.is_labelled
        if (is_slug and value.name) or any(map(is_minor, value.details)):
            return True
    return relation.rank >= MINOR_RANK or not (relation.is_worded or relation.rank != DEFAULT_RANK)


def best_facts(facts: list[Fact], max_facts: int, ledger: Ledger) -> list[Fact]:
    """At most `max_facts` relations, the best first. Minor ones only fill a paragraph to half of that."""
    groups = by_relation(facts)
    major = [kept for group in groups if (kept := [fact for fact in group if not is_minor(fact)])]
    minor = [group for group in groups if all(map(is_minor, group))]
    chosen = major[:max_facts] + minor[: max(0, (max_facts + 1) // 2 - len(major))]
    sizes = {(group[0].subject, group[0].relation.key): max(len(group), group[0].among) for group in groups}
    kept = []
    for group in chosen:
        total = sizes[group[0].subject, group[0].relation.key]
        most = _MOST_STEPS if group[0].order is Order.SEQUENCE else _MOST_VALUES
        said = group if len(group) <= max(most, max_facts // 2) else group[: max(_SOME_VALUES, max_facts // 3)]
        ledger.leave_out_facts(group[len(said) :], OVER_THE_LIMIT)
        kept += [replace(fact, among=total) for fact in said] if len(said) < total else said
    ledger.leave_out_facts((fact for group in major[max_facts:] for fact in group), OVER_THE_LIMIT)
    ledger.leave_out_facts(facts, "minor")
    return kept
