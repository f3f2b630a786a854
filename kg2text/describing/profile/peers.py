"""Which things a node is studied with, so that each class is studied once, and alike from any source."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from kg2text.common.english.dictionary import LISTS
from kg2text.common.errors import InputError, UnavailableError
from kg2text.describing.lexicon.induced import NOTHING_INDUCED, Induced
from kg2text.describing.profile.classes import signs_of_a_group
from kg2text.describing.profile.evidence import Evidence, Judge, evidence_of
from kg2text.describing.profile.inducing import induce
from kg2text.describing.profile.studying import study
from kg2text.describing.profile.tables import marks_of_each, nouns_in, tables_with
from kg2text.describing.reading.links import Links
from kg2text.describing.reading.things import Things
from kg2text.graphs.addresses import is_anonymous
from kg2text.graphs.source import Sample, Table
from kg2text.graphs.terms import OWL, RDFS, TYPE, Literal, is_blank

STUDIED = 200  # Things of one class. Its counts barely change with more, and one topic must not wait for them.
_ENOUGH_PEERS, _MOST_GROUPS, _NODES_KEPT, _CLASSES_KEPT = 12, 12, 4096, 256

Studied = dict[str | int, Induced]  # By a class, or by the number of a group of things with none.


class Peers:
    """`things` has only what the lexicons say. `tables` are those that the graph was read from.

    `studied` grows by each class that is studied, and may come from another process.
    """

    def __init__(self, things: Things, judge: Judge, tables: Sequence[Table], studied: Studied) -> None:
        self._things, self._view, self._judge, self._tables = things, things.view, judge, tables
        self._is_open = cache(
            lambda predicate: not ((entry := things.entry(predicate)).origin.is_vouched or entry.skip)
        )
        self._widened, self._studied = cache(self._widen), studied
        self.induced: Callable[[str], Induced] = lru_cache(_NODES_KEPT)(self._find_induced)

    @cached_property
    def _links(self) -> Links:
        return Links(self._things)

    def _find_induced(self, node: str) -> Induced:
        view, predicates = self._view, self._view.predicates_of(node)
        if not (any(map(self._is_open, predicates)) or any(map(self._is_open, view.predicates_to(node)))):
            return NOTHING_INDUCED
        if best := self.class_of(node):
            induced = self._of_class(self._widened(best))
        else:
            group = next((at for at, (signs, _) in enumerate(self._groups) if not signs.isdisjoint(predicates)), None)
            induced = NOTHING_INDUCED if group is None else self._of_group(group)
        if all(each in induced.entries for each in filter(self._is_open, predicates)):
            return induced
        # What none of the sample has is judged by this one thing.
        own = self._induce([node], best, induced)
        return replace(induced, entries={**own.entries, **induced.entries}) if induced.entries else own

    def class_of(self, node: str) -> str:
        """The narrowest that `rdf:type` gives it."""
        best = self._things.best_class(node, self._view.objects(node, TYPE))
        return best if isinstance(best, str) else ""

    def naming(self, node: str) -> str:
        """The predicate that names a node with no label; empty if none is likely to."""
        view = self._view
        if is_anonymous(node) and view.count_pointing_at(node):  # It is a part of something else.
            return ""
        has_text = any(isinstance(term, Literal) and self._is_open(each) for each, term in view.pairs(node))
        return self.induced(node).naming if has_text else ""

    def _sample(self, classes: Sequence[str] = ()) -> list[str]:
        try:
            nodes = self._view.source.sample(classes).nodes
        except UnavailableError:
            raise
        except InputError:  # A server may refuse to sort so many.
            return []
        own = list(dict.fromkeys(map(self._view.node, nodes)))
        blanks = list(filter(is_blank, own))
        return [node for node in own if not is_blank(node)] + (
            self._view.ordering.in_order(blanks, blanks[0]) if blanks else []
        )

    def _below(self, name: str) -> list[str]:
        view = self._view
        stated = view.source.vocabulary().classes
        return sorted(
            each
            for each in stated
            if name == view.node(each) or (self._has_subclasses and name in view.superclasses(each))
        )

    @cached_property
    def _has_subclasses(self) -> bool:
        return (
            not {RDFS + "subClassOf", OWL + "intersectionOf"}.isdisjoint(self._view.predicates)
            and len(self._view.classes) <= _CLASSES_KEPT
        )

    def _widen(self, name: str) -> str:
        """A class with few things is studied with its kin."""
        above = (
            (each for each in self._view.superclasses(name) if self._things.class_name(each).noun)
            if self._has_subclasses
            else ()
        )
        return next((each for each in (name, *above) if len(self._sample(self._below(each))) >= _ENOUGH_PEERS), name)

    def _of_class(self, name: str) -> Induced:
        if name not in self._studied:
            self._studied[name] = self._induce(self._sample(self._below(name)), name)
        return self._studied[name]

    def _of_group(self, number: int) -> Induced:
        if number not in self._studied:
            self._studied[number] = self._induce(self._groups[number][1], "")
        return self._studied[number]

    @cached_property
    def _groups(self) -> list[tuple[frozenset[str], list[str]]]:
        """Of the things with no class, those with about the same predicates, each group under those that mark it."""
        view, nodes = self._view, self._view.source.fetch(self._sample())
        classless = (node for node in nodes if not (self.class_of(node) or self._things.is_record(node)))
        shapes = {
            node: frozenset(each for each in view.predicates_of(node) if not self._things.entry(each).skip)
            for node in classless
        }
        groups: list[tuple[frozenset[str], list[str]]] = []
        by_table = iter(marks_of_each(self._tables))
        while len(groups) < _MOST_GROUPS and (
            signs := next(by_table, None) or frozenset(signs_of_a_group(Counter(shapes.values())))
        ):
            members = [node for node, shape in shapes.items() if not signs.isdisjoint(shape)]
            groups.append((signs, members))
            shapes = {node: shape for node, shape in shapes.items() if signs.isdisjoint(shape)}
        return groups

    def _induce(self, nodes: Sequence[str], name: str, of_class: Induced = NOTHING_INDUCED) -> Induced:
        if not nodes:
            return NOTHING_INDUCED
        evidence = self.evidence(nodes, name)
        return induce(evidence, self._judge(evidence), self._things, of_class) if evidence.signs else NOTHING_INDUCED

    def evidence(self, nodes: Sequence[str], name: str) -> Evidence:
        """`name` is their class's, if they have one."""
        studied = list(self._view.source.fetch(nodes[:STUDIED]))
        profile = study(name, Sample(len(nodes), studied), self._links, depth=1)
        if name:
            return evidence_of(profile, *self._things.class_name(name), self._things)
        tables = tables_with({path.predicate for path in profile.paths if path.is_direct}, self._tables)
        by_heading = self._noun_in([table.heading for table in tables])
        by_file = self._noun_in([table.name for table in tables])
        noun = by_file if not by_heading or by_file.endswith(f" {by_heading}") else by_heading
        kinds = self._things.lexicon.nouns
        evidence = evidence_of(profile, noun, kinds.get(noun, ""), self._things)
        evidence.are_titled = any(table.heading.lower().rpartition(" ")[2] in LISTS["titling"] for table in tables)
        return replace(evidence, other_noun=by_file) if by_file and kinds[by_file] != kinds[noun] else evidence

    def _noun_in(self, titles: Sequence[str]) -> str:
        """The noun for things that all of them give."""
        found = {next(filter(self._things.lexicon.nouns.__contains__, nouns_in(each)), "") for each in titles}
        return found.pop() if len(found) == 1 else ""
