"""Every fact that a graph holds about one node, best first."""

from collections import Counter
from dataclasses import replace

from kg2text.content.claims import Claim, Claims
from kg2text.content.facts import Fact, Relation, Unsayable, by_relation
from kg2text.content.ledger import OVER_THE_LIMIT, Ledger
from kg2text.content.lexicon import Entry
from kg2text.content.literals import PROSE, UNKNOWN_VALUE, measured
from kg2text.content.paths import follow_first
from kg2text.content.reading import TOO_DEEP, Used, ValueReader, best_hits, kinds_shown_by
from kg2text.content.redundancy import with_spans, without_repeats
from kg2text.content.roles import read_roles
from kg2text.content.senses import OTHER_TYPE, has_other_senses, holds_for, sense_of
from kg2text.content.subjects import profiled
from kg2text.content.things import NAME, NO_LABEL, Things
from kg2text.content.values import Phrase, Quantity, Referent, Text, Value, words_of
from kg2text.graphs.terms import OWL, Literal, text_of

_MOST_DETAILS = 4  # Of a thing that has no name.
_MOST_TURNED = 40  # Of the statements with one predicate that point at the subject.
_INVERSE_RANK = 15  # How much later than a relation its inverse comes.
_HIDDEN = (NO_LABEL, PROSE, OVER_THE_LIMIT)  # Left out for these reasons, a value still exists.


class Extractor:
    """Turns one graph's statements into facts."""

    def __init__(self, things: Things) -> None:
        self.things, self.view, self.lexicon, self.verbatim = things, things.view, things.lexicon, things.verbatim
        self.values = ValueReader(things)
        self.claims = Claims(self.values)

    def facts(self, subject: Referent, ledger: Ledger, incoming: bool = False) -> tuple[Referent, list[Fact]]:
        """`subject` with all that its facts show of it, and those facts. `incoming` adds what points at it."""
        ledger.describe(subject.node)
        subject = self.things.with_kinds_of_relations(subject)
        return profiled(subject, *self._facts(subject, ledger, incoming, is_nested=False), ledger)

    def _facts(self, subject: Referent, ledger: Ledger, incoming: bool, is_nested: bool) -> tuple[list[Fact], bool]:
        """The facts, and whether the subject has ended on a date that the graph does not know."""
        facts: list[Fact] = []
        hidden, turned, has_ended = Counter[str](), Counter[str](), False
        for claim in self.claims.of(subject, ledger, incoming):
            used: Used = []
            first = claim.entry.relations[0]
            turned[claim.key] += claim.is_turned
            try:
                if turned[claim.key] > _MOST_TURNED:
                    raise Unsayable(OVER_THE_LIMIT)
                facts += _split(self._fact(subject, claim, used, ledger, is_nested))
            except Unsayable as refusal:
                ledger.leave_out((*claim.hit.trail, *used), refusal.reason)
                ledger.unknown_unit = ledger.unknown_unit or refusal.unit
                hidden[claim.key] += refusal.reason in _HIDDEN
                is_unknown = refusal.reason in (UNKNOWN_VALUE, NO_LABEL) and not isinstance(claim.hit.term, Literal)
                has_ended |= is_unknown and first.ends and not claim.is_turned and first.of != {"event"}
        if not self.verbatim:
            facts = with_spans(without_repeats(self._with_best_class(facts, ledger), ledger), self.lexicon.spanning)
        for group in by_relation(facts) if hidden.total() else ():
            missing = sum(hidden[key] for key in {fact.predicate for fact in group})
            for fact in group if missing and not (group[0].relation.once or group[0].relation.earliest) else ():
                fact.among = len(group) + missing
        return sorted(facts, key=lambda fact: fact.relation.rank), has_ended

    def _fact(self, subject: Referent, claim: Claim, used: Used, ledger: Ledger, is_nested: bool) -> Fact:
        entry, roles = self._named_entry(claim, used), read_roles(claim, self.values, used)
        first, value = entry.relations[0], None
        if claim.is_turned:
            relation, value = self._turned(subject, claim, used)
        elif not (first.event and claim.holder == claim.hit.term):
            relation, value = sense_of(subject, entry, claim.hit, self.values, used)
        elif roles.said:
            relation = first
            used += claim.hit.trail
        else:
            raise Unsayable(UNKNOWN_VALUE)
        if isinstance(value, Referent) and not value.name:
            value = self._nameless(value, subject, entry, used, ledger, is_nested)
        if (
            not self.verbatim
            and isinstance(value, Text)
            and value.text.strip(" .").casefold() == subject.name.casefold()
        ):
            raise Unsayable(NAME)
        # In an export, such a loop is left by merging a record with its thing. In someone's own graph it is meant.
        if entry.is_listed and not self.verbatim and isinstance(value, Referent) and value.node == subject.node:
            raise Unsayable("duplicate")
        return Fact(
            subject,
            relation,
            True if value is False else _in_unit(value, roles.unit),
            predicate=claim.key if claim.is_turned else entry.key,
            label=entry.label,
            sources=tuple(dict.fromkeys(used)),
            roles=roles.said,
            negated=roles.negated != (value is False),
            hedge=roles.hedge,
            ended=roles.ended,
            order=claim.order,
            is_listed=entry.is_listed,
            is_bare=entry.is_bare,
            has_other_senses=has_other_senses(entry, subject),
        )

    def _named_entry(self, claim: Claim, used: Used) -> Entry:
        """The entry of a property that the graph names beside its value."""
        if not claim.entry.name:
            return claim.entry
        hits = best_hits(follow_first(self.view, claim.holder, claim.entry.name))
        label = words_of(self.values.read(hits[0], "text", used)) if hits else ""
        entry = self.lexicon.entry((f"{claim.entry.key} {label}",), self.things.names.of_predicate(label))
        if not entry.label or entry.skip:
            raise Unsayable(entry.skip or NO_LABEL)
        return replace(entry, is_bare=False)

    def _with_best_class(self, facts: list[Fact], ledger: Ledger) -> list[Fact]:
        typing = [fact for fact in facts if fact.relation.object == "class" and not fact.negated]
        by_class = {fact.sources[-1][2]: fact for fact in typing}
        if len(by_class) < 2:
            return facts
        best = by_class.get(self.things.best_class(list(by_class)) or "")
        others = {fact for fact in typing if fact is not best}
        ledger.leave_out_facts((fact for fact in typing if fact in others), OTHER_TYPE)
        return [fact for fact in facts if fact not in others]

    def _turned(self, subject: Referent, claim: Claim, used: Used) -> tuple[Relation, Value]:
        other, forward = self.things.referent(text_of(claim.hit.term)), claim.entry.relations[0]
        if self.things.is_record(other.node):
            raise Unsayable("provenance")
        if not other.name:
            raise Unsayable(NO_LABEL)
        if not holds_for(forward, self.things.with_kinds_of_relations(other)):
            raise Unsayable("detail")
        if not subject.kinds & kinds_shown_by(forward.object):
            raise Unsayable("detail")
        relation = Relation(f"{forward.key} inverse", verb=(forward.inverse,), rank=forward.rank + _INVERSE_RANK)
        return relation, self.values.read(claim.hit, "", used)

    def _nameless(
        self, thing: Referent, owner: Referent, entry: Entry, used: Used, ledger: Ledger, is_nested: bool
    ) -> Value:
        """A node of `owner`'s with no name, as its one main value, or as its class and a few of its properties."""
        if any(predicate.startswith(OWL) for predicate in self.view.predicates_of(thing.node) - {OWL + "sameAs"}):
            raise Unsayable("axiom")
        if is_nested:
            raise Unsayable(TOO_DEEP)
        facts, _ = self._facts(thing, ledger, incoming=False, is_nested=True)
        pointing_back = {fact for fact in facts if fact.value == owner and fact.is_listed}
        ledger.leave_out_facts((fact for fact in facts if fact in pointing_back), "duplicate")
        facts = [fact for fact in facts if fact not in pointing_back]
        details = [fact for fact in facts if fact.relation.object not in ("class", PROSE)]
        if not details:
            raise Unsayable(UNKNOWN_VALUE if thing.node.startswith("_:") else NO_LABEL)
        only = details[0]
        is_only_numbered = len(details) == 1 and isinstance(only.value, Quantity) and not only.value.unit
        if is_only_numbered and any(fact.relation.object == PROSE for fact in facts):
            raise Unsayable(PROSE)  # A step's or a note's number says nothing without its text.
        # As in `has measurement` and `measurement value`, but not in a father's father.
        is_its_value = len(details) == 1 and only.label.split()[:1] == entry.label.split()[-1:]
        is_a_chain = isinstance(only.value, Referent) and only.value.node and only.relation.object != "common"
        if is_its_value and not is_a_chain and only.value not in (None, True):
            used += only.sources
            return only.value
        groups = by_relation(details)[:_MOST_DETAILS]
        for group in groups:
            for fact in group if len(group) > _MOST_DETAILS else ():
                fact.among = len(group)
        details = [fact for group in groups for fact in group[:_MOST_DETAILS]]
        used += [each for fact in facts if fact in details or fact.relation.object == "class" for each in fact.sources]
        return replace(thing, details=tuple(details))


def _in_unit(value: Value | None, unit: str) -> Value | None:
    if unit and isinstance(value, Quantity) and not value.unit:
        return measured(value.amount, unit, value.as_typed)
    return Phrase((value, f" {unit}")) if unit and isinstance(value, Text) else value


def _split(fact: Fact) -> list[Fact]:
    """A fact for each item of a list that was typed as one string."""
    if not (fact.relation.split and isinstance(fact.value, Text) and fact.is_listed):
        return [fact]
    parts = filter(None, map(str.strip, fact.value.text.replace(";", ",").split(",")))
    return [replace(fact, value=Text(part, fact.value.language)) for part in parts]
