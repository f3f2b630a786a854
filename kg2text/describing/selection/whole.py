"""A small graph, described whole: every thing's facts, each thing after one that mentions it."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from kg2text.describing.facts.facts import Fact, by_relation, without
from kg2text.describing.facts.values import Referent
from kg2text.describing.reading.literals import PROSE
from kg2text.describing.reading.senses import OTHER_TYPE
from kg2text.describing.reading.things import NAME, Things
from kg2text.describing.selection.editing import shortened
from kg2text.describing.selection.gathering import Gatherer
from kg2text.describing.selection.ledger import DUPLICATE, Ledger
from kg2text.graphs.addresses import is_anonymous
from kg2text.graphs.terms import Statement

_MOST_RECORD_KEEPING, _LONGEST_OWN_LIST = 5, 50


def is_export(things: Things) -> bool:
    """Whether a graph has much record-keeping, as what is published about one thing has, and a sketch has not."""
    nodes = (node for node in things.view.subjects() if not is_anonymous(node))
    reasons = (things.entry(each).skip for node in nodes for each in things.view.predicates_of(node))
    kept = islice((reason for reason in reasons if reason not in ("", NAME, "lexicon")), _MOST_RECORD_KEEPING + 1)
    return len(list(kept)) > _MOST_RECORD_KEEPING


class Walk:
    """Through some nodes, and each thing that they mention."""

    def __init__(self, gatherer: Gatherer, ledger: Ledger) -> None:
        self._gatherer, self._things, self._ledger = gatherer, gatherer.things, ledger
        self._mentioned, self._done, self._said = deque[Referent](), set[str](), set[Statement]()
        self._links = set[tuple[str, str]]()  # Those that a pack words, from subject to object.

    def through(self, nodes: Iterable[str]) -> Iterator[tuple[Referent, list[Fact]]]:
        """Each thing, with those of its facts that are not yet said."""
        waiting = map(self._things.referent, nodes)
        while subject := self._mentioned.popleft() if self._mentioned else next(waiting, None):
            can_be_called = subject.name or is_anonymous(subject.node) or (subject.noun and not self._said)
            if can_be_called and subject.node not in self._done:
                subject, facts = self._new_facts(subject)
                yield subject, facts
                self._note(subject, facts)

    def _new_facts(self, subject: Referent) -> tuple[Referent, list[Fact]]:
        is_first, ledger = not self._said, self._ledger
        subject, facts = self._gatherer.facts(subject, ledger, incoming=is_first and not self._things.verbatim)
        facts = [fact for fact in facts if not (fact.sources and self._said.issuperset(fact.sources))]
        if not self._things.verbatim:
            mirrored = list(filter(self._is_mirrored, facts))
            ledger.leave_out_facts(mirrored, DUPLICATE)
            facts = without(facts, mirrored)
            facts = facts if is_first else beside_the_topic(facts, ledger)
        return subject, _without_long_lists(facts, ledger)

    def _is_mirrored(self, fact: Fact) -> bool:
        """Where a pack has both directions of a link, such as `follows` and `is followed by`, one is enough."""
        return fact.origin.is_vouched and (getattr(fact.value, "node", ""), fact.subject.node) in self._links

    def _note(self, subject: Referent, facts: list[Fact]) -> None:
        self._done.add(subject.node)
        for fact in facts:
            self._said.update(fact.sources)
            # A node that a path or a value went through has been said. One that points at the topic has not.
            self._done.update(node for node, _, _ in fact.sources if node != getattr(fact.value, "node", ""))
            if isinstance(thing := fact.value, Referent) and thing.name and fact.relation.object != "class":
                if fact.origin.is_vouched:
                    self._links.add((subject.node, thing.node))
                if thing.node in self._things.view and not self._things.is_record(thing.node):
                    self._mentioned.append(thing)


def _without_long_lists(facts: list[Fact], ledger: Ledger) -> list[Fact]:
    """In someone's own graph every value is meant, so a list there is cut only when nobody would read it."""
    kept = []
    for group in by_relation(facts):
        is_exported = group[0].origin.is_vouched and not ledger.things.verbatim
        if is_exported or len(group) > _LONGEST_OWN_LIST:
            group = shortened(group, group, 0, ledger)
        kept += group
    return kept if len(kept) < len(facts) or not ledger.things.verbatim else facts


def _is_packs_class(fact: Fact, things: Things) -> bool:
    """Markup gives every node a class, where someone's own graph gives one for the sake of saying it."""
    return isinstance(fact.value, Referent) and bool(things.lexicon.class_name(fact.value.node, ""))


def beside_the_topic(facts: list[Fact], ledger: Ledger) -> list[Fact]:
    """Of a thing that is only mentioned, it is not worth a clause that it is a person or a place."""
    things, has_more = ledger.things, any(fact.relation.object not in ("class", PROSE) for fact in facts)
    plain = [
        fact
        for fact in facts
        if fact.relation.object == "class"
        and (fact.subject.noun in things.lexicon.broad or (_is_packs_class(fact, things) and not has_more))
        and things.view.count_pointing_at(fact.subject.node)
    ]
    ledger.leave_out_facts(plain, OTHER_TYPE)
    return without(facts, plain)
