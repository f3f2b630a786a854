"""Which of a node's statements lead to a value, under which entry, and which node holds that value's roles."""

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse
from typing import NamedTuple

from kg2text.describing.facts.facts import Hit, Order, Trail
from kg2text.describing.facts.values import Referent
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.lexicon.format import Rule
from kg2text.describing.reading import wikibase
from kg2text.describing.reading.between import event_at, in_between
from kg2text.describing.reading.following import follow, follow_first
from kg2text.describing.reading.secrets import Properties
from kg2text.describing.reading.things import NAME
from kg2text.describing.reading.values import ValueReader, best_hits
from kg2text.graphs.source import REIFYING
from kg2text.graphs.terms import TYPE, Literal, Statement, Term, text_of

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


class Unread(NamedTuple):
    """Statements that lead to no value, and why."""

    statements: Trail
    reason: str


class Claims:
    """Finds claims by the lexicon's paths first, and then by each predicate on its own."""

    def __init__(self, values: ValueReader) -> None:
        self.values, self.things, self.view = values, values.things, values.view
        paths = (
            path for shape in values.shapes if shape.form == "quantity" for own in shape.parts.values() for path in own
        )
        self._in_shapes = {TYPE, *(each for path in paths if path for each in self.view.spellings(path[0].predicates))}
        self._rules: list[tuple[Rule, Entry, frozenset[str]]] = []
        for rule, entry in self.view.lexicon.path_rules:
            if self.view.can_follow(rule.path):
                first = rule.path[0]
                starts = frozenset(() if first.backward else self.view.spellings(first.predicates))
                self._rules.append((rule, entry, starts))

    def of(self, subject: Referent, incoming: bool) -> Iterator[Claim | Unread]:
        node, limits = subject.node, self.things.limits(subject)
        own: Properties = {}
        for predicate, value in self.view.pairs(node):
            own.setdefault(predicate, []).append(value)
        induced = self.things.induced(node)
        taken: set[Statement] = set()  # The first steps of paths, which their own predicates do not get again.
        yield from self._by_paths(node, limits, own, taken)
        for trail in self.things.names.naming(node):
            if len(trail) > 1:
                yield Unread(trail, NAME)
                taken.update(statement for statement in trail if statement[0] == node)
        for predicate, terms in own.items():
            hits = [Hit(term, ((node, predicate, term),)) for term in terms if (node, predicate, term) not in taken]
            entry = self.things.entry(predicate, limits)
            if not (entry.origin.is_vouched or entry.skip):
                entry = induced.entries.get(predicate, entry)
            yield from self.of_hits(entry, predicate, hits, own)
        if incoming:
            yield from (claim for claim in self._turned(node, own) if claim.hit.trail[-1] not in taken)

    def _by_paths(
        self, node: str, limits: frozenset[str], own: Properties, taken: set[Statement]
    ) -> Iterator[Claim | Unread]:
        claimed: set[Statement] = set()  # Their last steps.
        for rule, entry, starts in self._rules:
            is_for_it = "class" not in rule.fields or limits & rule.fields["class"]
            if is_for_it and (not starts or not starts.isdisjoint(own)):
                hits = [hit for hit in follow(self.view, node, rule.path) if claimed.isdisjoint(hit.trail[-1:])]
                for hit in hits:
                    claimed.update(hit.trail[-1:])
                    taken.update(hit.trail[:1])
                yield from self._claims(entry, hits)

    def of_hits(self, entry: Entry, predicate: str, hits: list[Hit], own: Properties) -> Iterator[Claim | Unread]:
        """The claims of one predicate, at a node that has the properties `own`."""
        parsed = wikibase.parse_predicate(predicate)
        if entry.skip or not parsed:
            return self._claims(entry, hits)
        if not parsed.kind:
            return self._best_statements(entry, parsed, hits)
        # The bare values serve only where the export has no statement nodes.
        has_nodes = any(node in self.view for node in own.get(parsed.spelled(""), ()))
        if has_nodes or parsed.kind != "direct/":
            return iter([Unread(_trails(hits), "duplicate")])
        return self._claims(entry, hits)

    def _turned(self, node: str, own: Properties) -> Iterator[Claim]:
        """The statements that point at `node`, where a lexicon has a verb for that side."""
        incoming = self.things.induced(node).incoming
        for predicate, others in self.view.pointing_at(node).items():
            entry = self.things.entry(predicate)
            if predicate in incoming:
                entry = incoming[predicate]
                events = [each for other in others[:_FEW_POINTING] if (each := self._event(other, predicate, node))]
                yield from events
                if events or not entry.relations[0].verb:
                    continue
            elif entry.skip or not (entry.origin.is_vouched and entry.relations[0].inverse):
                continue
            if len(others) > _FEW_POINTING:  # Of many things that point at a hub, those that it points back at matter.
                pointed_at = set(chain(*own.values()))
                others = [other for other in others if other in pointed_at] or others
            for other in filter(node.__ne__, others):
                hit = Hit(other, ((other, predicate, node),))
                yield from (each._replace(is_turned=True) for each in self.reified(entry, hit) or [Claim(entry, hit)])

    def _event(self, other: str, predicate: str, node: str) -> Claim | None:
        entry = event_at(other, predicate, self.things)
        return Claim(entry, Hit(other, ((other, predicate, node),)), other) if entry else None

    def reified(self, entry: Entry, hit: Hit) -> list[Claim]:
        """A claim for each node that says more of a hit's last statement."""
        claims = []
        for reifier in self.view.reifiers(hit.trail[-1]) if hit.trail else ():
            own = tuple((reifier, p, o) for p, o in self.view.pairs(reifier) if p in REIFYING)
            claims.append(Claim(entry, Hit(hit.term, own + hit.trail), reifier))
        return claims

    def _claims(self, entry: Entry, hits: list[Hit]) -> Iterator[Claim | Unread]:
        if entry.skip:
            yield Unread(_trails(hits), entry.skip)
            return
        kept = best_hits(hits, self.things.names.language) if len(hits) > 1 else hits
        if len(kept) < len(hits):
            yield Unread(_trails(filterfalse(set(kept).__contains__, hits)), "other language")
        for hit in self._in_order(entry, kept):
            yield from self.reified(entry, hit) or self._opened(entry, hit)

    def _in_order(self, entry: Entry, hits: list[Hit]) -> list[Hit]:
        is_ordered = len(hits) > 1 and any(relation.ordered for relation in entry.relations)
        return self.view.ordering.as_written(hits) if is_ordered else hits

    def _opened(self, entry: Entry, hit: Hit) -> Iterator[Claim | Unread]:
        """The claims behind one object, which may be a list, or a node that stands between the subject and a value."""
        items, order = self._items(hit.term) or ([Hit(hit.term)], Order.NONE)
        if not items:
            yield Unread(hit.trail, "empty")
        for item in items:
            term, trail = item.term, hit.trail + item.trail
            if isinstance(term, Literal) or term not in self.view:
                yield Claim(entry, Hit(term, trail), order=order)
                continue
            inner = best_hits(follow_first(self.view, term, entry.value))
            inner = inner or (self._behind_a_role(term, trail[-1][1]) if trail else [])
            is_open = trail and not inner and entry.relations[0].is_induced and not self._is_shaped(term)
            if is_open and (opened := in_between(entry, term, trail[-1][0], self.things)):
                yield Claim(opened[0], Hit(opened[1].term, trail + opened[1].trail), term, order)
                continue
            holder = term if inner or entry.roles or entry.name else ""
            for each in inner or [Hit(term)]:
                yield Claim(entry, Hit(each.term, trail + each.trail), holder, order)

    def _is_shaped(self, node: str) -> bool:
        """Whether a lexicon's shapes read all that it has as one quantity."""
        return self._in_shapes.issuperset(self.view.predicates_of(node))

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

    def _best_statements(
        self, entry: Entry, predicate: wikibase.Predicate, hits: list[Hit]
    ) -> Iterator[Claim | Unread]:
        best = set(wikibase.best_statements(self.view, [hit.term for hit in hits]))
        for hit in self._in_order(entry, hits):
            holder, simple = text_of(hit.term), predicate.spelled("statement/")
            values = self.view.objects(holder, simple) if holder in best else []
            if values:
                yield Claim(entry, Hit(values[0], (*hit.trail, (holder, simple, values[0]))), holder)
            else:
                has_none = any("/novalue/" in text_of(each) for each in self.view.objects(holder, TYPE))
                yield Unread(hit.trail, "empty" if has_none else "outranked")


def _trails(hits: Iterable[Hit]) -> Trail:
    return tuple(statement for hit in hits for statement in hit.trail)
