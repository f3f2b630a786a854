"""A graph as its lexicon sees it: one spelling for each IRI, one node for each thing, and arrows both ways."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from kg2text.describing.facts.facts import Hit, Order
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.lexicon.loading import lexicon_for
from kg2text.describing.lexicon.paths import NAMESPACE, Path, Step
from kg2text.describing.reading.merging import Merged
from kg2text.describing.reading.ordering import Ordering
from kg2text.describing.reading.secrets import Secrets
from kg2text.graphs.addresses import key_words, local_name
from kg2text.graphs.readers.roles import read_share
from kg2text.graphs.source import REIFYING, Source, StoredSource
from kg2text.graphs.terms import OWL, RDF, RDFS, TYPE, Literal, Statement, Term, is_blank, is_iri, one_spelling, text_of

_NODES_KEPT, _MOST_ANCESTORS, _MOST_SUPERCLASSES = 4096, 50, 300
_INTERSECTION = OWL + "intersectionOf"
_VAST = 20_000  # Subjects.


class _Grouped(NamedTuple):
    """One node's objects, by predicate."""

    raw: dict[str, list[Term]]
    ready: dict[str, list[Term]]  # In order, and without secrets.


class View:
    """A source's statements, with the `lexicon` that is made for them of a user's `own` and the packs.

    It reads a node only when asked about it, so its cost does not grow with the graph. It holds no secret, and
    asserts no statement whose confidence is under `min_confidence`.
    """

    def __init__(self, source: Source, own: Pack, use_packs: bool = True, min_confidence: float = 0.0) -> None:
        self.source, self._use_packs, self._min_confidence = source, use_packs, min_confidence
        self._doubts = False
        predicates, classes, declared = source.vocabulary()
        self.lexicon = lexicon = lexicon_for(predicates | classes | declared, own, use_packs)
        self.predicates, self.classes = sorted({*map(lexicon.respell, predicates)}), {*map(lexicon.respell, classes)}
        self._spellings: dict[tuple[str, ...], list[str]] = {}
        self.has_reifiers = REIFYING[0] in predicates
        source.fetch(sorted(predicates))
        is_respelled = any(lexicon.respell(each) != each for each in predicates | classes)
        self._read_from(Merged(source, lexicon, (), is_respelled) if is_respelled else source)
        if joining := self.spellings(lexicon.merge):
            self._read_from(Merged(source, lexicon, joining, is_respelled))
        if min_confidence and self.predicates_of_role("confidence"):
            self._doubts, self.properties = True, lru_cache(_NODES_KEPT)(self._asserted)
            self.objects: Callable[[str, str], list[Term]] = self._asserted_objects

    def _read_from(self, graph: Source | Merged) -> None:
        self._graph, self.ordering, kept = graph, Ordering(graph), lru_cache(_NODES_KEPT)
        self._secrets = Secrets(self.lexicon, self.ordering.properties, graph.count_links)
        self._grouped, self._stated = kept(self._group), kept(self._without_secrets)
        self._reified = kept(self._find_reified)
        self._unasserted = kept(self._find_unasserted)
        self.properties = self._stated
        self.objects = self._stated_objects
        self.linking, self._count_links = kept(self._linking), kept(graph.count_links)

    def __reduce__(self) -> tuple[object, ...]:
        return View, (self.source, self.lexicon.own, self._use_packs, self._min_confidence)

    def _without_secrets(self, node: str) -> dict[str, list[Term]]:
        own = self._grouped(node).raw
        predicates = own if len(own) < 2 or self.ordering.is_meant(node) else sorted(own)
        return {predicate: self._stated_objects(node, predicate) for predicate in predicates}

    def _group(self, node: str) -> _Grouped:
        raw: dict[str, list[Term]] = {}
        for predicate, value in self._graph.pairs(node):
            if predicate in raw:
                raw[predicate].append(value)
            else:
                raw[predicate] = [value]
        return _Grouped(raw, {})

    def _stated_objects(self, node: str, predicate: str) -> list[Term]:
        """It orders, and looks for secrets among, only those that are asked for."""
        raw, ready = self._grouped(node)
        if predicate not in raw:
            return []
        if predicate not in ready:
            terms = self.ordering.in_order(raw[predicate], node) if len(raw[predicate]) > 1 else raw[predicate]
            ready[predicate] = self._secrets.withheld(node, predicate, terms, raw)
        return ready[predicate]

    def _asserted(self, node: str) -> dict[str, list[Term]]:
        doubted = {pair for pair, reifiers in self._reified(node).items() if all(map(self.is_doubted, reifiers))}
        asserted = ((p, [o for o in own if (p, o) not in doubted]) for p, own in self._stated(node).items())
        return {predicate: own for predicate, own in asserted if own}

    def predicates_of_role(self, role: str) -> list[str]:
        """The predicates by which a reifier gives a role in one step."""
        paths = self.lexicon.roles.get(role, ()) if self.has_reifiers else ()
        return [predicate for path in paths if len(path) == 1 for predicate in self.spellings(path[0].predicates)]

    def _role(self, reifier: str, role: str) -> Iterator[Term]:
        return (term for each in self.predicates_of_role(role) for term in self._stated(reifier).get(each, ()))

    def is_doubted(self, reifier: str) -> bool:
        """Whether a reifier gives its statement too little confidence."""
        if not self._doubts:
            return False
        shares = (read_share(text_of(term)) for term in self._role(reifier, "confidence"))
        return any(share is not None and share < self._min_confidence for share in shares)

    def node(self, given: str) -> str:
        """The node that stands for `given` here."""
        respelled = self.lexicon.respell(given)
        return self._graph.node(respelled) if isinstance(self._graph, Merged) else respelled

    def __contains__(self, node: object) -> bool:
        return node in self._graph or (self.has_reifiers and isinstance(node, str) and bool(self._unasserted(node)))

    @cached_property
    def is_vast(self) -> bool:
        """Whether it is not in memory, and too large to be read whole for one paragraph."""
        return isinstance(self.source, StoredSource) and self.source.count_subjects() > _VAST

    def subjects(self) -> Iterator[str]:
        subjects = (subject for batch in self.source.batches() for subject in self.source.fetch(batch))
        return (node for subject in subjects for node in self.nodes_at(subject))

    def nodes_at(self, subject: str) -> Iterator[str]:
        """The nodes that take the place of one of the source's subjects: as a rule, just itself.

        A node of which something is only denied comes after the first reifier that does so.
        """
        if isinstance(self._graph, Merged) and not self._graph.remains(subject):
            return
        if self._secrets.is_spelled_by(subject):
            return
        yield (node := self.node(subject))
        for other in map(text_of, self.objects(node, REIFYING[0])[:1]) if self.has_reifiers else ():
            denials = [] if other in self._graph else self._unasserted(other)
            if denials and self.reifiers((other, *denials[0]))[0] == node:
                yield other

    def pairs(self, node: str) -> list[tuple[str, Term]]:
        """What the graph says of `node`, denies, or doubts."""
        own = [(predicate, value) for predicate, values in self.properties(node).items() for value in values]
        return own + self._unasserted(node) if self.has_reifiers else own

    def predicates_of(self, node: str) -> set[str]:
        own = set(self._grouped(node).raw)
        return own.union(predicate for predicate, _ in self._unasserted(node)) if self.has_reifiers else own

    def _asserted_objects(self, node: str, predicate: str) -> list[Term]:
        return self.properties(node).get(predicate, [])

    def objects_of_any_standing(self, node: str, predicate: str) -> list[Term]:
        """With those that are denied or doubted."""
        own = self.objects(node, predicate)
        return own + [o for p, o in self._unasserted(node) if p == predicate] if self.has_reifiers else own

    def count_linking(self, predicate: str, node: str) -> int:
        """How many subjects point at `node` so, of which `linking` may give only a sample."""
        return self._count_links(node).get(predicate, 0) if node in self._graph else 0

    def predicates_to(self, node: str) -> list[str]:
        return sorted(self._count_links(node)) if node in self._graph else []

    def _linking(self, predicate: str, node: str) -> list[str]:
        """The subjects that point at `node` by `predicate`."""
        is_linked = node in self._graph and predicate in self._count_links(node)
        subjects = self.ordering.in_order(self._graph.linking(predicate, node), node) if is_linked else []
        if self._doubts:
            return [each for each in subjects if self._is_believed((each, predicate, node))]
        return subjects

    def _is_believed(self, statement: Statement) -> bool:
        reifiers = self.reifiers(statement)
        return not (reifiers and all(map(self.is_doubted, reifiers)))

    def pointing_at(self, node: str) -> dict[str, list[str]]:
        """The subjects that point at `node`, by predicate."""
        return {predicate: self.linking(predicate, node) for predicate in self.predicates_to(node)}

    def count_pointing_at(self, node: str) -> int:
        return sum(self._count_links(node).values()) if node in self._graph else 0

    def reifiers(self, statement: Statement) -> Sequence[str]:
        return self._reified(statement[0]).get(statement[1:], ()) if self.has_reifiers else ()

    def _find_reified(self, node: str) -> dict[tuple[str, Term], list[str]]:
        """The reifiers of each pair of `node` that has any."""
        reified: dict[tuple[str, Term], list[str]] = {}
        for reifier in self.ordering.in_order(self._graph.linking(REIFYING[0], node), node):
            subject, predicate, value = (self._stated(reifier).get(each, []) for each in REIFYING)
            if subject[:1] == [node] and predicate and value:
                reified.setdefault((text_of(predicate[0]), value[0]), []).append(reifier)
        return reified

    def _find_unasserted(self, node: str) -> list[tuple[str, Term]]:
        """The pairs that are doubted, and those of which the graph has only a reifier that denies them."""
        asserted = {(predicate, value) for predicate, values in self.properties(node).items() for value in values}
        return [
            pair
            for pair, reifiers in self._reified(node).items()
            if pair not in asserted and any(self.is_doubted(each) or self._denies(each) for each in reifiers)
        ]

    def spellings(self, keys: tuple[str, ...]) -> list[str]:
        """The graph's predicates that a lexicon's keys mean: by IRI, with its subproperties, or by their words."""
        if keys not in self._spellings:
            self._spellings[keys] = list(dict.fromkeys(each for key in keys for each in self._spelled(key)))
        return self._spellings[keys]

    def _spelled(self, key: str) -> list[str]:
        if key in self._by_key or is_iri(key):
            return self._by_key.get(key) or self._by_key.get(self.lexicon.respell(one_spelling(key)), [])
        return [key] if key in self.predicates else self._by_key.get(key_words(local_name(key)), [])

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        index = {predicate: [predicate] for predicate in self.predicates if is_iri(predicate)}
        for predicate in self.predicates:
            for key in (key_words(local_name(predicate)), *self.above(predicate, RDFS + "subPropertyOf")):
                index.setdefault(key, []).append(predicate)
        return index

    def can_follow(self, path: Path) -> bool:
        """Whether `path` could lead anywhere in this graph. Most of a pack's cannot, and are then never tried."""
        for step in path:
            if step.predicates not in ((), (NAMESPACE,)) and not self.spellings(step.predicates):
                return False
            for test in filter(lambda each: each.wanted, step.tests):
                is_of_class = test.path == (Step((TYPE,)),) and test.values and all(map(is_iri, test.values))
                if not self.can_follow(test.path) or (is_of_class and self.classes.isdisjoint(test.values)):
                    return False
        return True

    def above(self, node: str, predicate: str) -> list[str]:
        """The nodes that `predicate` leads to from `node` in any number of steps, the nearest first."""
        found = [node]
        for each in found:  # Grows by each node's parents.
            if len(found) < _MOST_ANCESTORS:
                found += [o for o in self.objects(each, predicate) if isinstance(o, str) and o not in found]
        return found[1:]

    def superclasses(self, node: str) -> list[str]:
        """The classes that the graph puts above one, or beside it, or that it defines as an intersection of."""
        found = [node]
        for each in found:  # Grows by each class's parents.
            if len(found) < _MOST_SUPERCLASSES:
                parts = (hit.term for own in self.objects(each, _INTERSECTION) for hit in self.members_or_self(own))
                above = (*self.objects(each, RDFS + "subClassOf"), *self.objects(each, OWL + "equivalentClass"), *parts)
                found += [other for other in dict.fromkeys(above) if isinstance(other, str) and other not in found]
        return [each for each in found[1:] if not is_blank(each)]

    def members(self, term: Term) -> tuple[list[Hit], Order] | None:
        """The items of an RDF list or container, and what their order means; None for anything else."""
        if term == RDF + "nil":
            return [], Order.SEQUENCE
        if isinstance(term, Literal) or not self._has_lists:
            return None
        properties = self.properties(term)
        if RDF + "first" in properties:
            return self._list_items(term), Order.SEQUENCE
        numbered = sorted((int(p[len(RDF) + 1 :]), p) for p in properties if _is_membership(p))
        if not numbered:
            return None
        classes = properties.get(TYPE, [])
        order = Order.NONE if RDF + "Bag" in classes else Order.SEQUENCE
        items = [Hit(item, ((term, p, item),)) for _, p in numbered for item in properties[p]]
        return items, Order.ALTERNATIVES if RDF + "Alt" in classes else order

    def members_or_self(self, term: Term) -> list[Hit]:
        members = self.members(term)
        return members[0] if members else [Hit(term)]

    @cached_property
    def _has_lists(self) -> bool:
        return any(each == RDF + "first" or _is_membership(each) for each in self.predicates)

    def _list_items(self, cell: Term) -> list[Hit]:
        items, seen = [], set()
        while isinstance(cell, str) and cell not in seen:
            seen.add(cell)
            rest = [(cell, RDF + "rest", each) for each in self.objects(cell, RDF + "rest")[:1]]
            items += [Hit(item, ((cell, RDF + "first", item), *rest)) for item in self.objects(cell, RDF + "first")]
            cell = rest[0][2] if rest else Literal("")
        return items

    def _denies(self, reifier: str) -> bool:
        return any(map(self.lexicon.truth, self._role(reifier, "negated")))


def _is_membership(predicate: str) -> bool:
    number = predicate.removeprefix(RDF + "_")
    return number != predicate and number.isdecimal() and len(number) < 10
