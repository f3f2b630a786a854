"""Which of a node's statements lead to a value, under which entry, and which node holds that value's roles."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from kg2text.content import wikibase
from kg2text.content.facts import Order, Statement, Trail
from kg2text.content.ledger import Ledger
from kg2text.content.lexicon import Entry
from kg2text.content.pack import Rule
from kg2text.content.paths import Hit, follow, follow_first
from kg2text.content.reading import ValueReader, best_hits
from kg2text.content.things import NAME
from kg2text.content.values import Referent
from kg2text.graphs.source import REIFYING
from kg2text.graphs.terms import TYPE, Literal, Term, text_of

_FEW_POINTING = 3


class Claim(NamedTuple):
    entry: Entry
    hit: Hit
    holder: str = ""  # A statement's node, a reifier, or the node that the entry's paths start from.
    order: Order = Order.NONE
    is_turned: bool = False  # Whether the statement points at the subject.

    @property
    def key(self) -> str:
        return f"^{self.entry.key}" if self.is_turned else self.entry.key


class Claims:
    """Finds claims by the lexicon's paths first, and then by each predicate on its own."""

    def __init__(self, values: ValueReader) -> None:
        self.values, self.things, self.view = values, values.things, values.view
        self._rules: list[tuple[Rule, Entry, frozenset[str]]] = []
        for rule, entry in self.view.lexicon.path_rules:
            if self.view.can_follow(rule.path):
                first = rule.path[0]
                starts = frozenset(() if first.backward else self.view.spellings(first.predicates))
                self._rules.append((rule, entry, starts))

    def of(self, subject: Referent, ledger: Ledger, incoming: bool) -> Iterator[Claim]:
        node, limits = subject.node, self.things.limits(subject)
        grouped: dict[str, list[Term]] = {}
        for predicate, value in self.view.pairs(node):
            grouped.setdefault(predicate, []).append(value)
        taken: set[Statement] = set()
        claimed: set[Statement] = set()
        for rule, entry, starts in self._rules:
            is_for_it = "class" not in rule.fields or limits & rule.fields["class"]
            if is_for_it and (not starts or not starts.isdisjoint(grouped)):
                hits = [hit for hit in follow(self.view, node, rule.path) if claimed.isdisjoint(hit.trail[-1:])]
                claimed.update(statement for hit in hits for statement in hit.trail[-1:])
                taken.update(statement for hit in hits for statement in hit.trail[:1])
                yield from self._claims(entry, hits, ledger)
        for trail in self.things.names.naming(node):
            if len(trail) > 1:
                ledger.leave_out(trail, NAME)
                taken.update(statement for statement in trail if statement[0] == node)
        for predicate, terms in grouped.items():
            hits = [Hit(term, ((node, predicate, term),)) for term in terms if (node, predicate, term) not in taken]
            entry = self.things.entry(predicate, limits)
            if not entry.skip and (parsed := wikibase.parse_predicate(predicate)):
                yield from self._wikibase_claims(entry, parsed, hits, grouped, ledger)
            else:
                yield from self._claims(entry, hits, ledger)
        for predicate, others in self.view.pointing_at(node).items() if incoming else ():
            entry = self.things.entry(predicate)
            if entry.is_listed and not entry.skip and entry.relations[0].inverse:
                # Of many things that point at a hub, those that it points back at matter most.
                mutual = set(chain(*grouped.values())).intersection(others) if len(others) > _FEW_POINTING else set()
                others = [other for other in others if other in mutual] or others
                trails = [((text_of(other), predicate, node),) for other in others if other != node]
                yield from (Claim(entry, Hit(t[0][0], t), is_turned=True) for t in trails if t[0] not in taken)

    def _claims(self, entry: Entry, hits: list[Hit], ledger: Ledger) -> Iterator[Claim]:
        kept = [] if entry.skip else hits if len(hits) == 1 else best_hits(hits)
        if len(kept) < len(hits):
            ledger.leave_out(_trails(set(hits) - set(kept), hits), entry.skip or "other language")
        for hit in self._in_order(entry, kept):
            reifiers = self.view.reifiers(hit.trail[-1]) if hit.trail else []
            for reifier in reifiers:
                own = tuple((reifier, p, o) for p, o in self.view.pairs(reifier) if p in REIFYING)
                yield Claim(entry, Hit(hit.term, own + hit.trail), reifier)
            if not reifiers:
                yield from self._opened(entry, hit, ledger)

    def _in_order(self, entry: Entry, hits: list[Hit]) -> list[Hit]:
        is_ordered = len(hits) > 1 and any(relation.ordered for relation in entry.relations)
        return self.view.ordering.as_written(hits) if is_ordered else hits

    def _opened(self, entry: Entry, hit: Hit, ledger: Ledger) -> Iterator[Claim]:
        """The claims behind one object, which may be a list, or a node that stands between the subject and a value."""
        items, order = self._items(hit.term) or ([Hit(hit.term)], Order.NONE)
        if not items:
            ledger.leave_out(hit.trail, "empty")
        for item in items:
            term, trail = item.term, hit.trail + item.trail
            if isinstance(term, Literal) or term not in self.view:
                yield Claim(entry, Hit(term, trail), order=order)
                continue
            inner = best_hits(follow_first(self.view, term, entry.value))
            inner = inner or (self._behind_a_role(term, trail[-1][1]) if trail else [])
            holder = term if inner or entry.roles or entry.name else ""
            for each in inner or [Hit(term)]:
                yield Claim(entry, Hit(each.term, trail + each.trail), holder, order)

    def _behind_a_role(self, node: str, predicate: str) -> list[Hit]:
        """A role repeats the predicate that leads to it. So does a friend's friend, who has no role's marks."""
        values, name = self.view.objects(node, predicate), self.things.names.of_node(node)
        if not values or name.is_labelled or name.text[:1].isupper():
            return []
        is_role = (
            all(isinstance(each, Literal) for each in values)
            or any(text_of(each).endswith("Role") for each in self.view.objects(node, TYPE))
            or any(follow_first(self.view, node, paths) for paths in self.view.lexicon.roles.values())
        )
        return [Hit(each, ((node, predicate, each),)) for each in values] if is_role else []

    def _items(self, term: Term) -> tuple[list[Hit], Order] | None:
        if members := self.view.members(term):
            return members
        for shape in self.values.shapes if isinstance(term, str) and term in self.view else ():
            if shape.form == "list" and self.values.applies(shape, self.things.referent(text_of(term))):
                items = follow_first(self.view, term, shape.parts.get("items", ()))
                places = {item: follow_first(self.view, item.term, shape.parts.get("position", ())) for item in items}
                if items and all(places.values()):
                    items.sort(key=lambda item: text_of(places[item][0].term).zfill(12))
                    return [Hit(item.term, places[item][0].trail + item.trail) for item in items], Order.SEQUENCE
                if items:
                    return items, Order.NONE
        return None

    def _wikibase_claims(
        self, entry: Entry, predicate: wikibase.Predicate, hits: list[Hit], own: dict[str, list[Term]], ledger: Ledger
    ) -> Iterator[Claim]:
        """The best-rank statement nodes if the export has them, and otherwise the bare values."""
        if predicate.kind:
            has_nodes = any(node in self.view for node in own.get(predicate.spelled(""), ()))
            if has_nodes or predicate.kind != "direct/":
                ledger.leave_out(_trails(set(hits), hits), "duplicate")
            else:
                yield from self._claims(entry, hits, ledger)
            return
        best = wikibase.best_statements(self.view, [hit.term for hit in hits])
        for hit in self._in_order(entry, hits):
            holder, simple = text_of(hit.term), predicate.spelled("statement/")
            values = self.view.objects(holder, simple) if holder in best else []
            if values:
                yield Claim(entry, Hit(values[0], (*hit.trail, (holder, simple, values[0]))), holder)
            else:
                has_none = any("/novalue/" in text_of(each) for each in self.view.objects(holder, TYPE))
                ledger.leave_out(hit.trail, "empty" if has_none else "outranked")


def _trails(chosen: set[Hit], hits: list[Hit]) -> Trail:
    return tuple(statement for hit in hits if hit in chosen for statement in hit.trail)
