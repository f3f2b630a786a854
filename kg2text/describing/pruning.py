"""Leaving out what is seen to be useless only once it is in words: another language, or the same thing twice."""

from collections.abc import Hashable, Iterator

from kg2text.content.facts import Fact, Order
from kg2text.content.headings import in_natural_order
from kg2text.content.request import Selection
from kg2text.content.values import words_of
from kg2text.english import nouns, values
from kg2text.english.words import is_english
from kg2text.graphs.words import fold


def prune(selection: Selection) -> None:
    if selection.ledger.things.verbatim:
        return
    foreign = [fact for fact in selection.facts if not (selection.is_whole or fact.is_bare or _can_be_said(fact))]
    foreign = foreign if len(foreign) < len(selection.facts) + len(selection.prose) else []
    for reason, facts in (("other language", foreign), ("duplicate", list(_repeats(selection.facts)))):
        if facts:
            selection.ledger.leave_out_facts(facts, reason, overrule=True)
            selection.facts = [fact for fact in selection.facts if fact not in facts]


def _can_be_said(fact: Fact) -> bool:
    if fact.relation.object == "class":
        return len(fact.subject.kinds) == 1 or is_english(nouns.head(values.write(fact.value)))
    return fact.relation.is_worded or is_english(fact.label)


def _repeats(facts: list[Fact]) -> Iterator[Fact]:
    """A code beside its name, or a statement beside its inverse, gives the same verb and the same words."""
    seen = set()
    for fact in facts:
        if fact.is_listed and not (fact.roles or fact.order is Order.SEQUENCE) and (text := values.write(fact.value)):
            is_heading = fact.relation.object == "common" or (fact.relation.general and not fact.relation.object)
            gist = _gist(text) if is_heading and words_of(fact.value) else text
            key = (fact.subject, fact.relation.verb[:1] or fact.relation.key, fact.negated, gist)
            if key in seen:
                yield fact
            seen.add(key)


def _gist(heading: str) -> Hashable:
    """What two catalogues' spellings of one heading share: `Water mills` and `water mill`. But mW is not MW."""
    name = in_natural_order(heading) if any(map(str.isdigit, heading)) else heading
    return tuple(nouns.singular(fold(word)) for word in name.split()) if len(name) > 3 else name
