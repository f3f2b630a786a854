"""Every fact that a graph holds about one node, best first."""

from collections import Counter
from dataclasses import replace

from kg2text.content.claims import Claim, Claims
from kg2text.content.facts import Fact, Relation, Unsayable, by_relation
from kg2text.content.headings import count_in_extent, main_heading
from kg2text.content.ledger import OVER_THE_LIMIT, Ledger
from kg2text.content.lexicon import Entry
from kg2text.content.literals import PROSE, UNKNOWN_VALUE, measured, without_markup
from kg2text.content.paths import Hit, follow_first
from kg2text.content.reading import Used, ValueReader, best_hits
from kg2text.content.redundancy import with_spans, without_repeats
from kg2text.content.things import NAME, NO_LABEL, Things
from kg2text.content.values import (
    KINDS,
    Date,
    Duration,
    Interval,
    Phrase,
    Quantity,
    Referent,
    Text,
    Value,
    last_date,
)
from kg2text.graphs.statements import OWL, Literal, text_of

OTHER_TYPE = "other type"
_SAID_ROLES = {"agent": "agent", "place": "place", "part": "", "time": "date", "start": "date", "end": "date"}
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
        facts, has_ended = self._facts(subject, ledger, incoming, is_nested=False)
        as_found = subject
        subject = replace(subject, ended=True) if has_ended or any(map(_ends_subject, facts)) else subject
        kept = []
        for fact in facts:
            takes, name = fact.relation.object, getattr(fact.value, "name", getattr(fact.value, "text", ""))
            if takes == "family name" and name and name in subject.name and not self.verbatim:
                subject = replace(subject, family_name=name)
                ledger.leave_out_facts([fact], NAME)
            elif takes == "gender" and subject.is_person and name.lower() in ("male", "female") and not self.verbatim:
                subject = replace(subject, gender=name.lower())
                ledger.leave_out_facts([fact], "pronoun")
            elif (
                takes == "class"
                and name.casefold() in ("person", subject.name.casefold())
                and not self.verbatim
                and any(map(_is_telling, facts))
            ):
                ledger.leave_out_facts([fact], OTHER_TYPE)
            elif takes == "class" and not subject.name:  # It is called by its class.
                ledger.leave_out_facts([fact], NAME)
            else:
                kept.append(fact)
        return subject, kept if subject is as_found else [replace(fact, subject=subject) for fact in kept]

    def _facts(self, subject: Referent, ledger: Ledger, incoming: bool, is_nested: bool) -> tuple[list[Fact], bool]:
        """The facts, and whether the subject has ended on a date that the graph does not know."""
        facts, hidden, turned, has_ended = [], Counter[str](), Counter[str](), False
        for claim in self.claims.of(subject, ledger, incoming):
            used: Used = []
            first = claim.entry.relations[0]
            turned[first.key] += claim.is_turned
            try:
                if claim.is_turned and turned[first.key] > _MOST_TURNED:
                    raise Unsayable(OVER_THE_LIMIT)
                facts += _split(self._fact(subject, claim, used, ledger, is_nested))
            except Unsayable as refusal:
                ledger.leave_out((*claim.hit.trail, *used), refusal.reason)
                hidden[claim.entry.key + "^" * claim.is_turned] += refusal.reason in _HIDDEN
                is_unknown = refusal.reason in (UNKNOWN_VALUE, NO_LABEL) and not isinstance(claim.hit.term, Literal)
                has_ended |= is_unknown and first.ends and not claim.is_turned and first.of != {"event"}
        facts = self._with_best_class(facts, ledger)
        facts = facts if self.verbatim else with_spans(without_repeats(facts, ledger), self.lexicon.spanning)
        counted = [] if hidden.total() else facts
        for group in by_relation(facts) if hidden.total() else ():
            missing = sum(hidden[key] for key in {fact.predicate for fact in group})
            is_partial = missing and not (group[0].relation.once or group[0].relation.earliest)
            counted += [replace(fact, among=len(group) + missing) for fact in group] if is_partial else group
        return sorted(counted, key=lambda fact: fact.relation.rank), has_ended

    def _fact(self, subject: Referent, claim: Claim, used: Used, ledger: Ledger, is_nested: bool) -> Fact:
        entry = self._named_entry(claim, used)
        roles, unit, hedge, negated, ended = self._roles(claim, used)
        if claim.is_turned:
            relation, value = self._turned(subject, claim, used)
        elif entry.relations[0].event and claim.holder == claim.hit.term:
            relation, value = entry.relations[0], None
            used += claim.hit.trail
            if not roles:
                raise Unsayable(UNKNOWN_VALUE)
        else:
            relation, value = self._sense(subject, entry, claim.hit, used)
        if isinstance(value, Quantity) and unit and not value.unit:
            value = measured(value.amount, unit)
        elif isinstance(value, Text) and unit:
            value = Phrase((value, f" {unit}"))
        if isinstance(value, Referent) and not value.name:
            value = self._nameless(value, entry, used, ledger, is_nested)
        is_own_name = isinstance(value, Text) and value.text.strip(" .").casefold() == subject.name.casefold()
        if not self.verbatim and (is_own_name or (isinstance(value, Referent) and value.node == subject.node)):
            raise Unsayable(NAME if is_own_name else "duplicate")
        if isinstance(value, bool):
            value, negated = True, negated == value
        predicate = entry.key + "^" * claim.is_turned
        return Fact(
            subject, relation, value, predicate, entry.label, tuple(dict.fromkeys(used)), roles, negated, hedge, ended,
            claim.order, is_listed=entry.is_listed, is_bare=entry.is_bare,
            has_other_senses=bool(entry.relations[0].otherwise) and subject.kinds != KINDS and relation is not entry.relations[0],
        )  # fmt: skip

    def _named_entry(self, claim: Claim, used: Used) -> Entry:
        """The entry of a property that the graph names beside its value."""
        if not claim.entry.name:
            return claim.entry
        hits = best_hits(follow_first(self.view, claim.holder, claim.entry.name))
        name = self.values.read(hits[0], "text", used) if hits else None
        label = getattr(name, "name", getattr(name, "text", ""))
        entry = self.lexicon.entry((f"{claim.entry.key} {label}",), self.things.names.of_predicate(label))
        if not entry.label or entry.skip or (claim.hit.term == claim.holder and not self.view.pairs(claim.holder)):
            raise Unsayable(entry.skip or NO_LABEL)
        return replace(entry, is_bare=False)

    def _sense(self, subject: Referent, entry: Entry, hit: Hit, used: Used) -> tuple[Relation, Value]:
        """The first of an entry's relations that holds for this subject and this value."""
        for relation in entry.relations:
            is_last = relation is entry.relations[-1]
            # Where a word has several senses, one holds only for a subject that is known to be of its kind.
            kinds = frozenset({"person"}) if subject.is_person else subject.kinds
            if is_last or (kinds <= relation.of if relation.otherwise else subject.kinds & relation.of):
                own: Used = []
                value = self._class(hit, own) if relation.object == "class" else None
                value = value or self.values.read(
                    hit, "number" if relation.counts else relation.object, own, entry.unit
                )
                value = value if self.verbatim else self._refined(value, relation, entry)
                if is_last or _fits(relation, value, entry.is_listed):
                    used += own
                    return relation, value
                if (
                    entry.is_listed
                    and not (relation.otherwise or relation.by_user)
                    and relation.object in ("date", "duration")
                ):
                    raise Unsayable(UNKNOWN_VALUE)
        raise AssertionError("an entry's last relation fits any value")

    def _refined(self, value: Value, relation: Relation, entry: Entry) -> Value:
        """The part of a value that its relation is about."""
        if isinstance(value, Text) and entry.is_listed and "</" in value.text:  # Pages leave markup in their data.
            value = replace(value, text=without_markup(value.text))
        is_heading = relation.general or relation.object == "common"
        if isinstance(value, Text) and relation.counts:
            count = count_in_extent(value.text, relation.counts, self.lexicon.units)
            return value if count is None else Quantity(count)
        if isinstance(value, Text) and is_heading:
            return replace(value, text=main_heading(value.text))
        if isinstance(value, Referent) and is_heading:
            return replace(value, name=main_heading(value.name))
        if isinstance(value, Date) and entry.unit == "year" and (value.month, value.day) in ((1, 1), (12, 31)):
            return Date(value.year)
        is_timeless = isinstance(value, Date) and "event" not in relation.of and not relation.by_user
        return replace(value, time="") if is_timeless else value  # type: ignore[type-var]

    def _class(self, hit: Hit, used: Used) -> Referent:
        noun = self.things.class_name(hit.term).noun
        if not noun:
            raise Unsayable(OTHER_TYPE)
        used += hit.trail
        return Referent(text_of(hit.term), noun)

    def _with_best_class(self, facts: list[Fact], ledger: Ledger) -> list[Fact]:
        typing = {fact.sources[-1][2]: fact for fact in facts if fact.relation.object == "class" and not fact.negated}
        if len(typing) < 2 or self.verbatim:
            return facts
        best = typing.get(self.things.best_class(list(typing)) or "")
        others = [fact for fact in facts if fact.relation.object == "class" and not fact.negated and fact is not best]
        ledger.leave_out_facts(others, OTHER_TYPE)
        return [fact for fact in facts if fact not in others]

    def _turned(self, subject: Referent, claim: Claim, used: Used) -> tuple[Relation, Value]:
        other = self.things.referent(text_of(claim.hit.term))
        forward = claim.entry.relations[0]
        kinds = self.things.with_kinds_of_relations(other).kinds
        if self.things.is_record(other.node):
            raise Unsayable("provenance")
        shown = {"agent": {"person", "organisation"}}.get(forward.object, KINDS & {forward.object} or KINDS)
        if (
            not other.name
            or not subject.kinds & shown
            or not (kinds <= forward.of if forward.otherwise else kinds & forward.of)
        ):
            raise Unsayable(NO_LABEL if not other.name else "detail")
        value = self.values.read(claim.hit, "", used)
        return Relation(f"{forward.key} inverse", verb=(forward.inverse,), rank=forward.rank + _INVERSE_RANK), value

    def _roles(self, claim: Claim, used: Used) -> tuple[dict[str, tuple[Value, ...]], str, str, bool, bool]:
        """The roles that are said, the unit, the hedge, whether the fact is denied, and whether it has ended."""
        if not claim.holder:
            return {}, "", "", False, False
        paths = claim.entry.roles or self.lexicon.roles
        hits = {role: best_hits(follow_first(self.view, claim.holder, paths[role])) for role in paths}
        if hits.get("restriction"):
            raise Unsayable("qualified")
        roles = {}
        for role, takes in _SAID_ROLES.items():
            values = [value for hit in hits.get(role, ()) if (value := self._role_value(hit, takes, used))]
            if values:
                roles[role] = tuple(dict.fromkeys(values[:1] if takes == "date" else values))
        for role in ("unit", "hedge", "negated"):
            used += [statement for hit in hits.get(role, ())[:1] for statement in hit.trail]
        unit = "".join(self.values.unit(hit.term) for hit in hits.get("unit", ())[:1])
        hedges = [self._role_value(hit, "text", []) for hit in hits.get("hedge", ())[:1]]
        hedge = "".join(getattr(each, "name", getattr(each, "text", "?")) for each in hedges)
        negated = any(self.lexicon.truth(hit.term) for hit in hits.get("negated", ()))
        end = last_date(next(iter(roles.get("end") or roles.get("time") or ()), None))
        has_unknown_end = any(not isinstance(hit.term, Literal) for hit in hits.get("end", ())) and "end" not in roles
        return roles, unit, hedge, negated, has_unknown_end or bool(end and not end.is_future)

    def _role_value(self, hit: Hit, takes: str, used: Used) -> Value | None:
        own: Used = []
        try:
            value = self.values.read(hit, takes, own)
        except Unsayable:
            return None
        if isinstance(value, Referent) and not value.name:
            return None
        used += own
        return value

    def _nameless(self, thing: Referent, entry: Entry, used: Used, ledger: Ledger, is_nested: bool) -> Value:
        """A node with no name, as its one main value, or as its class and a few of its properties."""
        if any(predicate.startswith(OWL) for predicate in self.view.predicates_of(thing.node) - {OWL + "sameAs"}):
            raise Unsayable("axiom")
        if is_nested:
            raise Unsayable("nested too deep")
        facts, _ = self._facts(thing, ledger, incoming=False, is_nested=True)
        details = [fact for fact in facts if fact.relation.object not in ("class", PROSE)]
        if len(details) == 1 and details[0].label.split()[:1] == entry.label.split()[-1:] and details[0].value:
            used += details[0].sources
            return details[0].value
        if not details:
            raise Unsayable(UNKNOWN_VALUE if thing.node.startswith("_:") else NO_LABEL)
        details = [fact for group in by_relation(details)[:_MOST_DETAILS] for fact in group[:_MOST_DETAILS]]
        used += [each for fact in facts if fact in details or fact.relation.object == "class" for each in fact.sources]
        return replace(thing, details=tuple(details))


def _fits(relation: Relation, value: Value, is_listed: bool) -> bool:
    """Whether a value is of the type that a relation's patterns need."""
    takes, text = relation.object, value.text if isinstance(value, Text) else getattr(value, "name", "")
    if isinstance(value, bool) or takes == "boolean":
        return isinstance(value, bool) and takes == "boolean"
    if takes == "date":
        has_year = len(text) < 40 and any(word.strip("s.,()[]").isdigit() and len(word) > 3 for word in text.split())
        return isinstance(value, Date | Interval) or has_year
    if takes in ("number", "duration") or relation.counts:
        is_worded = text[:1].isdigit() and not (relation.counts and " " in text)
        return isinstance(value, Quantity | Duration | Phrase) or is_worded or (is_listed and text[:1] in "$€£")
    if takes in KINDS | {"agent", "common", "country", "language"}:
        is_name = takes == "work" and isinstance(value, Quantity) and not value.unit
        return is_name or not isinstance(value, Quantity | Date | Interval | Duration)
    return True


def _split(fact: Fact) -> list[Fact]:
    """A fact for each item of a list that was typed as one string."""
    text = fact.value.text if fact.relation.split and isinstance(fact.value, Text) else ""
    parts = [part.strip() for part in text.replace(";", ",").split(",") if part.strip()]
    return [replace(fact, value=replace(fact.value, text=part)) for part in parts] or [fact]  # type: ignore[type-var]


def _is_telling(fact: Fact) -> bool:
    """Whether a fact makes it needless to say that someone is a person, or the Universe a universe."""
    return fact.relation.object not in ("class", "gender", "family name", PROSE)


def _ends_subject(fact: Fact) -> bool:
    date = last_date(fact.value) or last_date(next(iter(fact.roles.get("time", ())), None))
    is_open = isinstance(fact.value, Interval) and not date
    return fact.relation.ends and not fact.negated and not is_open and not (date and date.is_future)
