"""Where a path leads, and how plainly the graph asserts each step. Outlines and the profile both read a graph so."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from kg2text.common.dates import Date
from kg2text.describing.facts.facts import Hit, Trail, Unsayable
from kg2text.describing.facts.values import KINDS, Referent, Value, last_date
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.lexicon.paths import NAMESPACE, Path, Step
from kg2text.describing.reading import wikibase
from kg2text.describing.reading.claims import Claim, Claims
from kg2text.describing.reading.findings import in_unit
from kg2text.describing.reading.following import follow, passes
from kg2text.describing.reading.literals import PROSE, UNKNOWN_VALUE, read_number
from kg2text.describing.reading.roles import Roles, read_roles
from kg2text.describing.reading.secrets import is_withheld
from kg2text.describing.reading.things import Things
from kg2text.describing.reading.values import Used, ValueReader
from kg2text.graphs.source import is_crowd
from kg2text.graphs.terms import RDF, Literal, Term, text_of

_TELLING = KINDS | {"agent", "date", "duration", "number", "language", "country", "hours"}
_VALUES_KEPT = 1 << 17
NO_ROLES = Roles()


class Standing(IntEnum):
    PLAIN = 0
    LIMITED = 1  # It has ended, or is of a share, so it is true only beside its roles.
    WITHHELD = 2  # It is denied, hedged, doubted or secret.


class Link(NamedTuple):
    term: Term
    trail: Trail = ()
    predicate: str = ""  # Of its last step.
    standing: Standing = Standing.PLAIN
    holder: str = ""  # The node that has its last step's roles.
    roles: Roles = NO_ROLES
    is_of_a_sample: bool = False  # Whether a step on the way had more subjects than are looked at.


class Read(NamedTuple):
    """A link's value; or None, and why there is none."""

    value: Value | None
    used: Trail = ()
    reason: str = ""

    @property
    def is_missing(self) -> bool:
        """Whether the graph itself says that it has no value here."""
        return self.reason in (UNKNOWN_VALUE, "empty")


class Links:
    def __init__(self, things: Things) -> None:
        self.things, self.view, self._values = things, things.view, ValueReader(things)
        self._claims = Claims(self._values)
        self._predicates, self._entry = cache(self._find_predicates), cache(self._find_entry)
        self._taken_by = cache(self._find_what_is_taken)
        self._read = lru_cache(_VALUES_KEPT)(self._read_term)

    def follow(self, start: Term, path: Path, to_values: bool = False) -> list[Link]:
        """With `to_values`, it goes on through a last node that a lexicon knows to stand for a value."""
        if len(path) == 1:
            return self._step(start, path[0], to_values)
        links = [Link(start)]
        for number, step in enumerate(path, 1):
            reached: dict[tuple[Term, str, Standing], Link] = {}
            for link in links:
                for each in self._step(link.term, step, to_values and number == len(path)):
                    standing = max(link.standing, each.standing)
                    is_sample = link.is_of_a_sample or each.is_of_a_sample
                    whole = each._replace(trail=link.trail + each.trail, standing=standing, is_of_a_sample=is_sample)
                    reached.setdefault((each.term, each.holder, standing), whole)
            links = list(reached.values())
        return links

    def _find_predicates(self, keys: tuple[str, ...]) -> list[str]:
        """Wikibase's statement nodes go with its bare values, since only they show what has ended."""
        spelled = self.view.spellings(keys)
        parsed = filter(None, map(wikibase.parse_predicate, spelled))
        statements = (each.spelled("") for each in parsed if each.kind == "direct/")
        return list(dict.fromkeys([*spelled, *(each for each in statements if each in self.view.predicates)]))

    def _find_entry(self, predicate: str, to_values: bool) -> Entry:
        """Whoever names a path wants it, whatever the packs skip."""
        entry = replace(self.things.entry(predicate), skip="", name=())
        return entry if to_values and entry.value else replace(entry, value=(), roles={})

    def _step(self, node: Term, step: Step, to_values: bool) -> list[Link]:
        if step.predicates in ((), (NAMESPACE,)):
            return [Link(hit.term) for hit in follow(self.view, node, (step,))]
        links: list[Link] = []
        for predicate in self._predicates(step.predicates) if isinstance(node, str) else ():
            own = text_of(node)
            links += self._backward(own, predicate) if step.backward else self._forward(own, predicate, to_values)
        if step.tests:
            return [link for link in links if all(passes(self.view, link.term, test) for test in step.tests)]
        return links

    def _forward(self, node: str, predicate: str, to_values: bool) -> list[Link]:
        view = self.view
        terms = view.objects_of_any_standing(node, predicate)
        if not terms:
            return []
        if len(terms) == 1 and not view.has_reifiers and "/prop/" not in predicate and self.is_plain(terms[0]):
            return [Link(terms[0], ((node, predicate, terms[0]),), predicate)]
        hits = [Hit(term, ((node, predicate, term),)) for term in terms]
        own = view.properties(node) if "/prop/" in predicate else {}
        if (parsed := wikibase.parse_predicate(predicate)) and parsed.kind in ("statement/", "qualifier/"):
            return [Link(*hit, predicate) for hit in hits]
        claims = self._claims.of_hits(self._entry(predicate, to_values), predicate, hits, own)
        return [self._link(claim, predicate) for claim in claims if isinstance(claim, Claim)]

    def is_plain(self, term: Term) -> bool:
        """Whether it is surely no list, no node that holds a value, and no secret."""
        if isinstance(term, Literal):
            return not (term.datatype and is_withheld(term))
        if term not in self.view:
            return term != RDF + "nil"
        name = self.things.names.of_node(term)
        return bool(name.text) and name.is_labelled

    def _backward(self, node: str, predicate: str) -> Iterator[Link]:
        entry = self._entry(predicate, False)
        is_sample = is_crowd(predicate, self.view.count_linking(predicate, node))
        for other in self.view.linking(predicate, node):
            hit = Hit(other, ((other, predicate, node),))
            for claim in self._claims.reified(entry, hit) or [Claim(entry, hit)]:
                yield self._link(claim, "")._replace(is_of_a_sample=is_sample)

    def _link(self, claim: Claim, predicate: str) -> Link:
        used = list(claim.hit.trail)
        try:
            roles = read_roles(claim, self._values, used)
        except Unsayable:
            return Link(*claim.hit, predicate, Standing.WITHHELD)
        # What happened in a past year, such as a prize, has not ended.
        has_ended = roles.ended and ("end" in roles.said or "time" not in roles.said)
        standing = Standing.LIMITED if has_ended or "share" in roles.said else Standing.PLAIN
        if roles.negated or roles.hedge or is_withheld(claim.hit.term):
            standing = Standing.WITHHELD
        trail = (*used[len(claim.hit.trail) :], *claim.hit.trail)
        return Link(claim.hit.term, trail, predicate, standing, claim.holder, roles)

    def read(self, link: Link) -> Read:
        # Wikibase keeps a value's precision and unit beside its statement.
        last = link.trail[-1:] if link.holder or "/prop/" in link.predicate else ()
        read = self._read(link.term, self._taken_by(link.predicate), last)
        return read._replace(value=in_unit(read.value, link.roles.unit)) if link.roles.unit else read

    def _find_what_is_taken(self, predicate: str) -> tuple[str, str]:
        """The kind of a predicate's objects, as far as that changes how they are read, and their unit."""
        entry = self.things.entry(predicate) if predicate else None
        takes = entry.relations[0].object if entry else ""
        is_known = entry and ((takes in _TELLING and entry.origin.is_vouched) or takes in ("date", "class"))
        return takes if is_known else "", entry.unit if entry and takes != "date" else ""

    def _read_term(self, term: Term, taken: tuple[str, str], last: Trail) -> Read:
        takes, unit = taken
        if takes == "class":
            return self._class(term)
        for kind in (takes, PROSE):
            used: Used = []
            try:
                value = self._values.read(Hit(term, last), kind, used, unit)
                return Read(_without_time(value), tuple(used))
            except Unsayable as refusal:
                if refusal.reason != PROSE:
                    return Read(None, reason=refusal.reason)
        return Read(None, reason=PROSE)

    def _class(self, term: Term) -> Read:
        things, node = self.things, text_of(term)
        noun = things.class_name(term).noun if things.names.language == "en" else things.names.of_node(node).text
        if isinstance(term, Literal) or ":" not in node:  # A cell of a table, which is written as it was typed.
            noun = things.names.of_node(node).text
        return Read(Referent(node, noun)) if noun else Read(None, reason="empty")


def _without_time(value: Value) -> Value:
    if isinstance(value, Date) and value.time:
        return replace(value, time="")
    return value


def latest(links: Sequence[Link]) -> Sequence[Link]:
    """Of a number that was measured at several times, only the last is so now."""
    if len(links) < 2 or not all("time" in link.roles.said for link in links):
        return links
    if any(read_number(text_of(link.term)) is None for link in links):
        return links
    return [max(links, key=lambda link: (last_date(link.roles.said["time"][0]) or Date(0)).sort_key)]
