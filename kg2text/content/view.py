"""A graph as its lexicon sees it: one spelling for each IRI, one node for each thing, and arrows both ways."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain

from kg2text.content.addresses import key_words, local_name
from kg2text.content.facts import Order, Statement
from kg2text.content.pack import Pack
from kg2text.content.packs import lexicon_for
from kg2text.content.paths import NAMESPACE, Hit, Path, Step, follow_first
from kg2text.graphs.statements import OWL, RDF, RDFS, TYPE, Literal, Statements, Term, is_blank, is_iri, text_of

REIFYING = (RDF + "subject", RDF + "predicate", RDF + "object")
_DECLARING = {RDFS + "subPropertyOf", RDFS + "subClassOf", RDFS + "domain", OWL + "equivalentProperty"}
_NODES_KEPT, _MOST_ANCESTORS = 4096, 50


class View:
    """Statements, indexed, with the `lexicon` that is made for them of a user's `own` and the packs."""

    def __init__(self, statements: Statements, own: Pack, use_packs: bool = True) -> None:
        predicates, classes = statements.vocabulary()
        if REIFYING[1] in predicates:  # A denied statement's predicate may stand nowhere else.
            predicates = predicates | {text_of(o) for _, p, o in statements if p == REIFYING[1]}
        # A graph's own terms may be declared as special cases of a vocabulary's.
        declaring = predicates & _DECLARING
        declared = {text_of(o) for _, p, o in statements if p in declaring} if declaring else set()
        self.lexicon = lexicon = lexicon_for(predicates | classes | declared, own, use_packs)
        self.statements, self._merged, self._respell = statements, dict[str, str](), lexicon.respell
        self.predicates, self._classes = (
            sorted(set(map(lexicon.respell, predicates))),
            set(map(lexicon.respell, classes)),
        )
        if any(lexicon.respell(each) != each for each in predicates | classes):
            self._rewrite()
        self._spellings: dict[tuple[str, ...], list[str]] = {}
        if merging := set(self.spellings(lexicon.merge)).intersection(self.predicates):
            self._merge(merging)
        self.properties = lru_cache(_NODES_KEPT)(self.statements.properties)
        self.reifiers = self._find_reifiers()
        # A reifier that denies a statement is all that the graph has of it.
        self._denied = Statements(
            statement
            for statement, nodes in self.reifiers.items()
            if not self.asserts(statement) and any(self._denies(node) for node in nodes)
        )

    def node(self, given: str) -> str:
        """The node that stands for `given` here."""
        respelled = self._respell(given)
        return self._merged.get(respelled, respelled)

    def __contains__(self, node: object) -> bool:
        return node in self.statements or node in self._denied

    def subjects(self) -> Iterable[str]:
        denied = (node for node in self._denied.subjects() if node not in self.statements)
        return chain(self.statements.subjects(), denied)

    def pairs(self, node: str) -> list[tuple[str, Term]]:
        """What the graph says of `node`, or denies."""
        own = [(predicate, value) for predicate, values in self.properties(node).items() for value in values]
        return own + self._denied.pairs(node) if node in self._denied else own

    def predicates_of(self, node: str) -> set[str]:
        own = self.statements.predicates(node)
        return own | self._denied.predicates(node) if node in self._denied else own

    def objects(self, node: str, predicate: str) -> list[Term]:
        return self.properties(node).get(predicate, [])

    def asserts(self, statement: Statement) -> bool:
        return statement[2] in self.objects(*statement[:2])

    def pointing_at(self, node: str) -> dict[str, list[Term]]:
        """The subjects that point at `node`, by predicate."""
        return self._reversed.properties(node)

    def count_pointing_at(self, node: str) -> int:
        return self._reversed.count(node)

    @cached_property
    def _reversed(self) -> Statements:
        return self.statements.reversed()

    def spellings(self, keys: tuple[str, ...]) -> list[str]:
        """The graph's predicates that a lexicon's keys mean: by IRI, with its subproperties, or by their words."""
        if keys not in self._spellings:
            self._spellings[keys] = list(dict.fromkeys(each for key in keys for each in self._by_key.get(key, ())))
        return self._spellings[keys]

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
                if not self.can_follow(test.path) or (is_of_class and self._classes.isdisjoint(test.values)):
                    return False
        return True

    def above(self, node: str, predicate: str) -> list[str]:
        """The nodes that `predicate` leads to from `node` in any number of steps, the nearest first."""
        found = [node]
        for each in found:  # Grows by each node's parents.
            if len(found) < _MOST_ANCESTORS:
                found += [o for o in self.statements.objects(each, predicate) if isinstance(o, str) and o not in found]
        return found[1:]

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

    def _rewrite(self) -> None:
        self.statements = Statements(
            (self.node(s), self._respell(p), o if isinstance(o, Literal) else self.node(o))
            for s, p, o in self.statements
        )

    def _merge(self, predicates: set[str]) -> None:
        """Make one node of those that `predicates` join. The one with an IRI and the most statements remains."""
        joined: dict[str, list[str]] = {}
        for node in self.statements.subjects():
            for predicate in sorted(predicates & self.statements.predicates(node)):
                for other in self.statements.objects(node, predicate):
                    if isinstance(other, str) and other in self.statements:
                        joined.setdefault(node, []).append(other)
                        joined.setdefault(other, []).append(node)
        for start in joined:
            if start not in self._merged:
                cluster, seen = [start], {start}
                for node in cluster:  # Grows by each node's neighbours.
                    cluster += [other for other in dict.fromkeys(joined[node]) if other not in seen]
                    seen.update(joined[node])
                kept = max(cluster, key=lambda node: (not is_blank(node), self.statements.count(node)))
                self._merged |= dict.fromkeys(cluster, kept)
        if self._merged:
            self._rewrite()

    def _find_reifiers(self) -> dict[Statement, list[str]]:
        reifiers: dict[Statement, list[str]] = {}
        for node in self.statements.subjects() if REIFYING[0] in self.predicates else ():
            subject, predicate, value = (self.statements.objects(node, each) for each in REIFYING)
            if subject and predicate and value:
                reifiers.setdefault((text_of(subject[0]), text_of(predicate[0]), value[0]), []).append(node)
        return reifiers

    def _denies(self, reifier: str) -> bool:
        hits = follow_first(self, reifier, self.lexicon.roles.get("negated", ()))
        return any(self.lexicon.truth(hit.term) for hit in hits)


def _is_membership(predicate: str) -> bool:
    number = predicate.removeprefix(RDF + "_")
    return number != predicate and number.isdecimal() and len(number) < 10
