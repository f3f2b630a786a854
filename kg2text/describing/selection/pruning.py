"""Leaving out what an English paragraph has no use for: another language, or the same thing twice."""

from collections.abc import Hashable, Iterator

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import is_english
from kg2text.common.words import fold
from kg2text.describing.facts.codes import name_of_code
from kg2text.describing.facts.facts import Fact, Order, Origin, without
from kg2text.describing.facts.values import Code, words_of
from kg2text.describing.reading.headings import in_natural_order
from kg2text.describing.selection.ledger import DUPLICATE
from kg2text.describing.selection.request import Selection


def prune(selection: Selection) -> None:
    if selection.ledger.things.verbatim:
        return
    foreign = [] if selection.is_whole else [fact for fact in selection.facts if not _can_be_said(fact)]
    foreign = foreign if len(foreign) < len(selection.facts) + len(selection.prose) else []
    for reason, facts in (("other language", foreign), (DUPLICATE, list(_repeats(selection.facts)))):
        selection.ledger.leave_out_facts(facts, reason, overrule=True)
        selection.facts = without(selection.facts, facts)


def _can_be_said(fact: Fact) -> bool:
    if fact.origin is Origin.BARE:
        return True
    if fact.relation.object == "class":
        return len(fact.subject.kinds) == 1 or is_english(nouns.head(words_of(fact.value)))
    return fact.relation.is_worded or fact.relation.is_induced or is_english(fact.label)


def _repeats(facts: list[Fact]) -> Iterator[Fact]:
    """A code beside its name, or a statement beside its inverse, gives the same verb and the same value."""
    seen = set()
    for fact in facts:
        if fact.origin.is_vouched and not (fact.roles or fact.details or fact.order is Order.SEQUENCE):
            key = (fact.subject, fact.relation.verb[:1] or fact.relation.key, fact.negated, _gist(fact))
            if key in seen:
                yield fact
            seen.add(key)


def _gist(fact: Fact) -> Hashable:
    """What two spellings of one value share: `fr` and `French`, or `Water mills` and `water mill`. mW is not MW."""
    value, relation = fact.value, fact.relation
    text = (isinstance(value, Code) and name_of_code(value)) or words_of(value)
    if not (text and (relation.object == "common" or (relation.general and not relation.object))):
        return text or value
    name = in_natural_order(text) if any(map(str.isdigit, text)) else text
    return tuple(nouns.singular(fold(word)) for word in name.split()) if len(name) > 3 else name
