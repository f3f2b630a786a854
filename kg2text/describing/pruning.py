"""Leaving out what a graph has only in words that are not English."""

from kg2text.content.facts import Fact
from kg2text.content.selection import Selection
from kg2text.english import nouns, values
from kg2text.english.words import is_english


def prune(selection: Selection) -> None:
    """Drop the facts whose predicate or class is no English, unless every fact is wanted or nothing else is left."""
    foreign = [fact for fact in selection.facts if not (fact.is_bare or _can_be_said(fact))]
    if not selection.is_whole and len(foreign) < len(selection.facts) + len(selection.prose):
        selection.ledger.leave_out_facts(foreign, "other language", overrule=True)
        selection.facts = [fact for fact in selection.facts if fact not in foreign]


def _can_be_said(fact: Fact) -> bool:
    if fact.relation.object == "class":
        return len(fact.subject.kinds) == 1 or is_english(nouns.head(values.write(fact.value)))
    return fact.relation.is_worded or is_english(fact.label)
