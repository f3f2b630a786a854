"""A graph's classes: those that it declares, and groups of the things that have none."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from kg2text.common.words import folded_words
from kg2text.describing.profile.tables import marks_of_rows
from kg2text.describing.reading.things import Things
from kg2text.graphs.addresses import key_words, local_name
from kg2text.graphs.source import Sample, Table, drawn
from kg2text.graphs.terms import Term, is_blank, text_of

GROUP = "things with "  # And then predicates, parted by `or`. The name is the test, so no source needs a list of them.
_CLASSES_KEPT, _MOST_GROUPS, _MOST_SIGNS = 1 << 14, 8, 3
_ALIKE = 0.6  # The share of a thing's predicates that its group must usually have.


class Branch(NamedTuple):
    """A class in the tree. Its `name` is what `--type` takes, and its `things` include those of its subclasses."""

    name: str
    things: int
    below: tuple["Branch", ...] = ()


class Classes:
    def __init__(self, things: Things, is_topic: Callable[[str], bool], tables: Sequence[Table]) -> None:
        self.things, self.view, self._is_topic = things, things.view, is_topic
        self._depth = lru_cache(_CLASSES_KEPT)(self._find_depth)
        self._tables, self._signs, self._marks = tables, cache(self._find_signs), cache(self._find_marks)

    def depth(self, node: str, name: str) -> int | None:
        """How many classes stand above the class `name`, if `node` is of it. The narrower has more."""
        classes = self.things.classes(node)
        if signs := self._signs(name):
            is_in = not self._has_a_class(classes) and not signs.isdisjoint(self.view.predicates_of(node))
            return 0 if is_in and self._is_topic(node) else None
        if self._tables and not self._marks(name).isdisjoint(self.view.predicates_of(node)):
            return 0
        depths = [depth for each in classes if (depth := self._depth(each, name)) is not None]
        return max(depths, default=None)

    def is_of(self, node: str, name: str) -> bool:
        """Whether `node` is of the class `name`, or of any that the graph puts below it."""
        return self.depth(node, name) is not None

    def stated(self, name: str) -> list[str]:
        """The graph's classes that are `name` or below it, if `rdf:type` alone says what is of them."""
        classes = self.view.source.vocabulary().classes if self.things.has_plain_classes else ()
        return sorted(each for each in classes if self._depth(self.view.node(each), name) is not None)

    def with_parents(self, term: Term) -> list[Term]:
        return [term, *self.view.superclasses(text_of(term))]

    def _find_depth(self, term: Term, name: str) -> int | None:
        things, iri = self.things, self.view.node(self.view.lexicon.own.expand(name.strip("<> ")))
        # Whoever writes `ex:Mill` and declares no prefix can mean only one thing.
        wanted = {_run_together(name), _run_together(local_name(name) if iri == name and "/" not in name else name)}
        for each in self.with_parents(term):
            own = text_of(each)
            spellings = (things.class_name(each).noun, local_name(own), things.names.of_node(own).text, own)
            if each == iri or not wanted.isdisjoint(map(_run_together, filter(None, spellings))):
                return len(self.with_parents(each))
        return None

    def _find_signs(self, name: str) -> frozenset[str]:
        """The predicates that a group's name holds."""
        if not name.lower().startswith(GROUP):
            return frozenset()
        wanted = f" or {key_words(name[len(GROUP) :])} or "
        return frozenset(each for each in self.view.predicates if f" or {self._words(each)} or " in wanted)

    def _find_marks(self, name: str) -> frozenset[str]:
        """The rows of `films.csv` are of the class `film`, unless a column or the graph itself gives classes."""
        marks = marks_of_rows(name, self._tables)
        is_declared = any(self._depth(self.view.node(each), name) is not None for each in self.view.classes)
        columns = (each for table in self._tables if marks.intersection(table.predicates) for each in table.predicates)
        has_classes = any(self.things.entry(each).relations[0].object == "class" for each in columns)
        return frozenset() if is_declared or has_classes else marks

    def _words(self, predicate: str) -> str:
        return key_words(self.things.entry(predicate).label)

    def _has_a_class(self, classes: Iterable[Term]) -> bool:
        return any(self.things.class_name(each).noun for each in classes)

    def members(self, name: str | None) -> Iterator[str]:
        """The things of a class or, with no name, all topics."""
        source = self.view.source
        batches = source.batches(classes=self.stated(name) if name else ())
        nodes = (node for batch in batches for subject in source.fetch(batch) for node in self.view.nodes_at(subject))
        return (node for node in nodes if (self.is_of(node, name) if name else self._is_topic(node)))

    def sample(self, name: str | None) -> Sample:
        stated = self.stated(name) if name else []
        total, nodes = self.view.source.sample(stated) if stated else drawn(list(self.members(name)))
        own = list(dict.fromkeys(map(self.view.node, self.view.source.fetch(nodes))))
        blanks = list(filter(is_blank, own))
        ordered = self.view.ordering.in_order(blanks, blanks[0]) if blanks else []
        return Sample(total - len(nodes) + len(own), [node for node in own if not is_blank(node)] + ordered)

    @cached_property
    def _census(self) -> tuple[Counter[str], list[str]]:
        """How many topics each class has, with those of its subclasses; and the topics that have none."""
        counts, classless = Counter[str](), []
        lineage = cache(lambda term: [text_of(each) for each in self.with_parents(term) if self._has_a_class([each])])
        for node in self.members(None):
            classes = self.things.classes(node)
            counts.update({each for own in classes for each in lineage(own)})
            if not self._has_a_class(classes):
                classless.append(node)
        return counts, classless

    def tree(self) -> list[Branch]:
        """The largest first, and each class under the nearest that is above it."""
        counts, below = self._census[0], dict[str, list[str]]()
        order = sorted(counts, key=lambda each: (-counts[each], len(self.with_parents(each)), each))
        places = {each: place for place, each in enumerate(order)}
        for each in order:
            above = [other for other in self.view.superclasses(each) if places.get(other, len(order)) < places[each]]
            below.setdefault(max(above, key=places.__getitem__, default=""), []).append(each)

        def branches(parent: str) -> tuple[Branch, ...]:
            return tuple(Branch(self._name(each), counts[each], branches(each)) for each in below.get(parent, ()))

        return sorted([*branches(""), *self._groups()], key=lambda branch: -branch.things)

    def _name(self, term: str) -> str:
        local = local_name(term)
        return local if local.replace("_", "").replace(" ", "").isalpha() else self.things.class_name(term).noun

    def _groups(self) -> Iterator[Branch]:
        """Things with about the same predicates. Each group is known by those that the most is said beside."""
        shapes = Counter(self._shape(node) for node in self._census[1])
        left = dict(shapes)
        for _ in range(_MOST_GROUPS):
            if not (signs := signs_of_a_group(left)):
                return
            size = sum(count for shape, count in shapes.items() if not shape.isdisjoint(signs))
            yield Branch(GROUP + " or ".join(signs), size)
            left = {shape: count for shape, count in left.items() if shape.isdisjoint(signs)}

    def _shape(self, node: str) -> frozenset[str]:
        useful = (each for each in self.view.predicates_of(node) if not self.things.entry(each).skip)
        return frozenset(map(self._words, useful))


def signs_of_a_group(shapes: Mapping[frozenset[str], int]) -> list[str]:
    """The predicate that the most statements stand beside, and others for the like things that lack it."""
    signs: list[str] = []
    usual: set[str] = set()
    while len(signs) < _MOST_SIGNS:
        weights = Counter[str]()
        for shape, count in shapes.items():
            if not signs or (
                shape.isdisjoint(signs) and len(shape & usual) >= _ALIKE * max(len(shape), len(usual) / 2)
            ):
                weights.update(dict.fromkeys(shape, count * len(shape)))
        if not weights:
            break
        signs.append(min(weights, key=lambda each: (-weights[each], len(each), each)))
        usual = usual or {each for shape in shapes if signs[0] in shape for each in shape}
    return signs


def _run_together(name: str) -> str:
    return "".join(folded_words(name))
