"""Every fact that a graph holds about one node, once, and best first."""

from collections import Counter
from dataclasses import replace

from kg2text.describing.facts.facts import Fact, Unsayable, by_relation, without
from kg2text.describing.facts.values import UNSTATED, Quantity, Referent, Text, words_of
from kg2text.describing.lexicon.loading import core_relations
from kg2text.describing.reading.claims import Claim, Claims, Unread
from kg2text.describing.reading.findings import items_of, read_fact
from kg2text.describing.reading.literals import PROSE, UNKNOWN_VALUE
from kg2text.describing.reading.things import NAME, NO_LABEL, Things
from kg2text.describing.reading.values import TOO_DEEP, Used, ValueReader
from kg2text.describing.selection.ledger import DUPLICATE, OVER_THE_LIMIT, Ledger
from kg2text.describing.selection.places import with_narrowest_places
from kg2text.describing.selection.redundancy import with_best_class, with_spans, without_repeats
from kg2text.describing.selection.subjects import as_its_facts_show
from kg2text.graphs.terms import OWL, TYPE, Literal

_FIELD, _OCCUPATION = "field_of_work", "occupation"
_MOST_DETAILS = 4  # Of a thing that has no name.
_MOST_TURNED = 40  # Of the statements with one predicate that point at the subject.
_HIDDEN = (NO_LABEL, PROSE, OVER_THE_LIMIT)  # Left out for these reasons, a value still exists.


class Gatherer:
    """Gathers the facts of one graph."""

    def __init__(self, things: Things) -> None:
        self.things, self.view, self.verbatim = things, things.view, things.verbatim
        self.values = ValueReader(things)
        self.claims = Claims(self.values)

    def facts(self, subject: Referent, ledger: Ledger, incoming: bool = False) -> tuple[Referent, list[Fact]]:
        """`subject` with all that its facts show of it, and those facts. `incoming` adds what points at it."""
        ledger.describe(subject.node)
        declared, subject = subject, self.things.with_kinds_of_relations(self.things.as_induced(subject))
        if subject.is_person and self.things.induced(subject.node).entries:
            subject = replace(subject, gender=UNSTATED)
        facts, has_ended = self._facts(subject, ledger, incoming, is_nested=False)
        if (
            subject.noun
            and subject.noun != declared.noun
            and facts
            and not any(_says_what_it_is(each) for each in facts)
        ):
            relation = replace(self.things.entry(TYPE).relations[0], key="noun", is_induced=True)
            facts.insert(0, Fact(subject, relation, Referent("", subject.noun), TYPE, "type"))
        return as_its_facts_show(subject, facts, has_ended, ledger)

    def _facts(self, subject: Referent, ledger: Ledger, incoming: bool, is_nested: bool) -> tuple[list[Fact], bool]:
        """The facts, and whether the subject has ended on a date that the graph does not know."""
        facts: list[Fact] = []
        hidden, turned, has_ended = Counter[str](), Counter[str](), False
        for claim in self.claims.of(subject, incoming):
            if isinstance(claim, Unread):
                ledger.leave_out(claim.statements, claim.reason)
                continue
            used: Used = []
            turned[claim.key] += claim.is_turned
            try:
                if turned[claim.key] > _MOST_TURNED:
                    raise Unsayable(OVER_THE_LIMIT)
                facts += items_of(self._fact(subject, claim, used, ledger, is_nested))
            except Unsayable as refusal:
                ledger.leave_out((*claim.hit.trail, *used), refusal.reason)
                ledger.unknown_unit = ledger.unknown_unit or refusal.unit
                hidden[claim.key] += refusal.reason in _HIDDEN
                has_ended |= refusal.reason in (UNKNOWN_VALUE, NO_LABEL) and _is_an_end(claim)
        if not self.verbatim:
            spanning = [*self.things.induced(subject.node).spanning, *self.things.lexicon.spanning]
            facts = with_spans(without_repeats(with_best_class(facts, ledger), ledger), spanning)
            facts = with_narrowest_places(facts, ledger)
        if hidden.total():
            _mark_as_parts(facts, hidden)
        return sorted(facts, key=lambda fact: fact.relation.rank), has_ended

    def _fact(self, subject: Referent, claim: Claim, used: Used, ledger: Ledger, is_nested: bool) -> Fact:
        fact = read_fact(subject, claim, self.values, used)
        if isinstance(fact.value, Referent) and not fact.value.name:
            fact = self._with_details(fact, fact.value, ledger, is_nested)
        if self.verbatim:
            return fact
        if fact.relation.key == _FIELD and self.things.lexicon.nouns.get(words_of(fact.value).lower()) == "person":
            fact.relation = replace(core_relations()[_OCCUPATION], origin=fact.origin)  # No one works in musician.
        if isinstance(fact.value, Text) and fact.value.text.strip(" .").casefold() == subject.name.casefold():
            raise Unsayable(NAME)
        if (
            fact.relation.is_induced
            and not _says_what_it_is(fact)
            and subject.noun == words_of(fact.value).lower() != ""
        ):
            raise Unsayable(DUPLICATE)
        if fact.relation.is_induced and _is_named_for_its_place(fact):
            raise Unsayable(NO_LABEL)
        # In an export, such a loop is left by merging a record with its thing. In someone's own graph it is meant.
        if fact.origin.is_vouched and isinstance(fact.value, Referent) and fact.value.node == subject.node:
            raise Unsayable(DUPLICATE)
        return fact

    def _with_details(self, fact: Fact, thing: Referent, ledger: Ledger, is_nested: bool) -> Fact:
        """A fact whose value has no name, with that node's one main value, or with a few of its facts."""
        if any(predicate.startswith(OWL) for predicate in self.view.predicates_of(thing.node) - {OWL + "sameAs"}):
            raise Unsayable("axiom")
        if is_nested:
            raise Unsayable(TOO_DEEP)
        inner, _ = self._facts(thing, ledger, incoming=False, is_nested=True)
        pointing_back = [each for each in inner if each.value == fact.subject and each.origin.is_vouched]
        ledger.leave_out_facts(pointing_back, DUPLICATE)
        return _detailed(fact, thing, without(inner, pointing_back))


def _says_what_it_is(fact: Fact) -> bool:
    return fact.relation.object == "class"


def _is_named_for_its_place(fact: Fact) -> bool:
    """`Oakby Mill location`, as Oakby Mill's location, is only what someone had to call a node."""
    name, last = words_of(fact.value), fact.label.rpartition(" ")[2]
    is_a_node = isinstance(fact.value, Referent) and bool(fact.subject.name) and last.islower()
    return is_a_node and name.lower().startswith(f"{fact.subject.name.lower()} ") and name.endswith(f" {last}")


def _is_an_end(claim: Claim) -> bool:
    relation = claim.entry.relations[0]
    return relation.ends and relation.of != {"event"} and not (claim.is_turned or isinstance(claim.hit.term, Literal))


def _mark_as_parts(facts: list[Fact], hidden: Counter[str]) -> None:
    """A list is not whole if some of its values could not be named."""
    for group in by_relation(facts):
        missing = sum(hidden[key] for key in {fact.predicate for fact in group})
        if missing and not (group[0].relation.once or group[0].relation.earliest):
            for fact in group:
                fact.among = len(group) + missing


def _detailed(fact: Fact, thing: Referent, inner: list[Fact]) -> Fact:
    details = [each for each in inner if each.relation.object not in ("class", PROSE)]
    if not details:
        raise Unsayable(UNKNOWN_VALUE if thing.node.startswith("_:") else NO_LABEL)
    only = details[0] if len(details) == 1 else None
    if only and _is_just_a_number(only) and any(each.relation.object == PROSE for each in inner):
        raise Unsayable(PROSE)  # A step's or a note's number says nothing without its text.
    if only and _is_value_of(only, fact):
        return replace(fact, value=only.value, sources=tuple(dict.fromkeys(fact.sources + only.sources)))
    return _with_first(details, fact, classes=[each for each in inner if each.relation.object == "class"])


def _is_just_a_number(fact: Fact) -> bool:
    return isinstance(fact.value, Quantity) and not fact.value.unit


def _is_value_of(inner: Fact, outer: Fact) -> bool:
    """As in `has measurement` and `measurement value`, but not in a father's father."""
    is_a_chain = isinstance(inner.value, Referent) and inner.value.node and inner.relation.object != "common"
    return inner.label.split()[:1] == outer.label.split()[-1:] and not is_a_chain and inner.value not in (None, True)


def _with_first(details: list[Fact], fact: Fact, classes: list[Fact]) -> Fact:
    kept: list[Fact] = []
    for group in by_relation(details)[:_MOST_DETAILS]:
        is_cut = len(group) > _MOST_DETAILS
        kept += [replace(each, among=len(group)) for each in group[:_MOST_DETAILS]] if is_cut else group
    sources = (statement for each in (fact, *classes, *kept) for statement in each.sources)
    return replace(fact, details=tuple(kept), sources=tuple(dict.fromkeys(sources)))
