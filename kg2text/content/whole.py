"""A small graph, described whole: every thing's facts, each thing after one that mentions it."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from kg2text.content.addresses import is_anonymous
from kg2text.content.editing import shortened
from kg2text.content.extraction import Extractor
from kg2text.content.facts import Fact, Statement, by_relation, without
from kg2text.content.ledger import Ledger
from kg2text.content.literals import PROSE
from kg2text.content.senses import OTHER_TYPE
from kg2text.content.things import NAME, Things
from kg2text.content.values import Referent

_MOST_RECORD_KEEPING, _LONGEST_OWN_LIST = 5, 50


def is_export(things: Things) -> bool:
    """Whether a graph has much record-keeping, as what is published about one thing has, and a sketch has not."""
    nodes = (node for node in things.view.subjects() if not is_anonymous(node))
    reasons = (things.entry(each).skip for node in nodes for each in things.view.predicates_of(node))
    kept = islice((reason for reason in reasons if reason not in ("", NAME, "lexicon")), _MOST_RECORD_KEEPING + 1)
    return len(list(kept)) > _MOST_RECORD_KEEPING


def facts_of_all(extractor: Extractor, nodes: Iterable[str], ledger: Ledger) -> Iterator[tuple[Referent, list[Fact]]]:
    """Each of `nodes`, and each thing that they mention, with those of its facts that are not yet said."""
    things, waiting = extractor.things, map(extractor.things.referent, nodes)
    mentioned, done, said, links = deque[Referent](), set[str](), set[Statement](), set[tuple[str, str]]()
    while subject := mentioned.popleft() if mentioned else next(waiting, None):
        is_first = not said
        if subject.node in done or not (subject.name or (is_first and subject.noun) or is_anonymous(subject.node)):
            continue
        subject, facts = extractor.facts(subject, ledger, incoming=is_first and not things.verbatim)
        facts = [fact for fact in facts if not said.issuperset(fact.sources)]
        if not things.verbatim:
            # Where a pack has both directions of a link, such as `follows` and `is followed by`, one is enough.
            mirrored = [f for f in facts if f.is_listed and (getattr(f.value, "node", ""), subject.node) in links]
            ledger.leave_out_facts(mirrored, "duplicate")
            facts = without(facts, mirrored)
            facts = facts if is_first else beside_the_topic(facts, ledger)
        facts = _without_long_lists(facts, ledger)
        yield subject, facts
        said.update(statement for fact in facts for statement in fact.sources)
        # A node that a path or a value went through has been said. One that points at the topic has not.
        done |= {subject.node} | {s for f in facts for s, _, _ in f.sources if s != getattr(f.value, "node", "")}
        named = [f for f in facts if isinstance(f.value, Referent) and f.value.name and f.relation.object != "class"]
        links.update((subject.node, fact.value.node) for fact in named if fact.is_listed)  # type: ignore[union-attr]
        others = (fact.value for fact in named if isinstance(fact.value, Referent))
        mentioned += [each for each in others if each.node in things.view and not things.is_record(each.node)]


def _without_long_lists(facts: list[Fact], ledger: Ledger) -> list[Fact]:
    """In someone's own graph every value is meant, so a list there is cut only when nobody would read it."""
    kept = []
    for group in by_relation(facts):
        is_exported = group[0].is_listed and not ledger.things.verbatim
        if is_exported or len(group) > _LONGEST_OWN_LIST:
            group = shortened(group, max(len(group), group[0].among), 0, ledger)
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
