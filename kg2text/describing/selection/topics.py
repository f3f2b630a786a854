"""What a graph is about: the thing, and not its page, record, proxy or scheme."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from kg2text.common.words import folded_words
from kg2text.describing.facts.facts import Hit, Unsayable
from kg2text.describing.facts.values import Referent
from kg2text.describing.lexicon.paths import Path
from kg2text.describing.reading.following import follow
from kg2text.describing.selection.gathering import Gatherer
from kg2text.graphs.addresses import is_anonymous
from kg2text.graphs.terms import OWL, RDF, RDFS, TYPE, text_of

_CONTENDERS, _SAMPLE = 50, 5000
_SCHEMA_TERMS = frozenset({
    OWL + "Class", RDFS + "Class", RDF + "Property", OWL + "ObjectProperty", OWL + "DatatypeProperty",
    OWL + "AnnotationProperty",
})  # fmt: skip
_DEFINING = frozenset(RDFS + name for name in ("subClassOf", "subPropertyOf", "domain", "range"))
_HUB_LINKS, _MANY_TERMS = 20, 10


class Ranking(NamedTuple):
    nodes: list[str]  # The likeliest topic first.
    is_stated: bool = False  # Whether the file says which it is, so that there is no need to guess.


class Topics:
    """The nodes of one graph that a paragraph could be about."""

    def __init__(self, gatherer: Gatherer) -> None:
        self.values, self.things, self.view = gatherer.values, gatherer.things, gatherer.view
        self._schemes = list(filter(self.view.can_follow, self.view.lexicon.schemes))
        self._useful = {each for each in self.view.predicates if not self.things.entry(each).skip}
        for rule, entry in self.view.lexicon.path_rules:
            self._useful.update(() if entry.skip else self.view.spellings(rule.path[0].predicates))

    def worth(self, node: str) -> int:
        """How many of a node's predicates a paragraph could use."""
        return len(self.view.predicates_of(node) & self._useful)

    def is_topic(self, node: str) -> bool:
        """Whether `node` has something to say, and is not said as a part of another node."""
        useful = self.view.predicates_of(node) & self._useful
        if not useful or (useful == {TYPE} and not self.things.referent(node).noun) or self.things.is_record(node):
            return False
        name = self.things.names.of_node(node)
        if name.text and name.is_labelled and not any(shape.named for shape in self.values.shapes):
            return True
        if not self.view.count_pointing_at(node):
            return True
        return bool(name.text or not is_anonymous(node)) and self._is_thing(node)

    def _is_thing(self, node: str) -> bool:
        try:
            return isinstance(self.values.read(Hit(node), "", []), Referent) and not self.view.members(node)
        except Unsayable:
            return True

    def __iter__(self) -> Iterator[str]:
        return filter(self.is_topic, self._subjects)

    @cached_property
    def _subjects(self) -> list[str]:
        """Of equally good topics the first is taken, and that must not hang on the source."""
        nodes = list(self.view.subjects())
        return self.view.ordering.in_order(nodes, nodes[0]) if nodes else []

    def ranked(self, hint: str = "") -> Ranking:
        """The likeliest topics, best first. `hint` is the file's name, which often holds the topic's."""
        links = {node: self.view.count_pointing_at(node) for node in self._subjects}
        total = sum(links.values())

        def merit(node: str) -> float:
            # In an entity's export, nearly every link starts or ends at that entity.
            is_hub = links[node] > max(_HUB_LINKS, 0.8 * total)
            return self.worth(node) + math.log2(1 + links[node]) / 2 + 1000 * is_hub

        best = list(islice(filter(self.is_topic, sorted(links, key=merit, reverse=True)), _CONTENDERS))
        stated = [*sorted(self._declared(), key=merit, reverse=True), *self._vocabulary()]
        data = [node for node in best if not (self.is_term(node) or self._is_scheme(node))]
        main = self._of_a_main_class(data)
        hinted = [node for node in main or best if self._is_named_in(node, hint)]
        nameable = [node for node in data if self.things.referent(node).name or self.things.referent(node).noun]
        nameable.sort(key=lambda node: self._is_nameless_part(node, data))
        nodes = [*stated, *hinted, *main, *self._sole_root(links, data), *nameable, *data, *best]
        return Ranking(list(dict.fromkeys(nodes)), is_stated=len(stated or main) == 1)

    def _sole_root(self, links: Mapping[str, int], data: list[str]) -> list[str]:
        """All else may hang from one node, as in nested JSON-LD."""
        roots = list(islice((node for node in links if not links[node] and self.is_topic(node)), 2))
        is_root = len(roots) == 1 and roots[0] in data and 3 * self.worth(roots[0]) >= self.worth(data[0])
        return roots if is_root else []

    def _of_a_main_class(self, nodes: list[str]) -> list[str]:
        """Those of `nodes` that are of the likeliest class for a topic that any of them has."""
        passing = ([node for node in nodes if follow(self.view, node, test)] for test in self.view.lexicon.main)
        by_name: dict[str, str] = {}
        for node in next(filter(None, passing), []):  # A page may say the same thing in two kinds of markup.
            by_name.setdefault(self.things.referent(node).name or node, node)
        main = list(by_name.values())

        def is_part(node: str) -> bool:
            pointing = set(chain(*self.view.pointing_at(node).values())) - {node}
            return any(other in pointing and self.worth(other) >= self.worth(node) for other in main)

        return sorted(main, key=is_part)

    def _is_nameless_part(self, node: str, topics: list[str]) -> bool:
        """However much is said of an annotation or a step, a file is about the named thing that has it."""
        if self.things.referent(node).name:
            return False
        owners = set(chain(*self.view.pointing_at(node).values())).intersection(topics)
        return any(self.things.referent(each).name and self.things.referent(each).is_labelled for each in owners)

    def _is_named_in(self, node: str, hint: str) -> bool:
        name = " ".join(folded_words(self.things.referent(node).name))
        return len(name) > 3 and f" {name} " in f" {' '.join(folded_words(hint))} "

    def has_rivals(self, topic: str, ranking: Ranking) -> bool:
        """Whether another node, which no statement joins to `topic`, has about as much to say."""
        if ranking.is_stated and ranking.nodes[0] == topic:
            return False
        near = {topic, *(text_of(value) for _, value in self.view.pairs(topic))}
        near |= {text_of(value) for node in list(near) for _, value in self.view.pairs(node)}
        return any(2 * self.worth(node) > self.worth(topic) for node in ranking.nodes if node not in near)

    def _declared(self) -> list[str]:
        """The things that the file's records say that they are about."""
        for path in filter(self.view.can_follow, self.view.lexicon.topic):
            hits = (hit for node in self._starts_of(path) for hit in follow(self.view, node, path))
            found = dict.fromkeys(text_of(self.values.resolved(hit.term)) for hit in hits)
            topics = [node for node in found if node in self.view and self.worth(node)]
            if topics := [node for node in topics if not self.things.is_record(node)]:
                return topics if len(topics) < _CONTENDERS else []
        return []

    def _starts_of(self, path: Path) -> list[str]:
        """The subjects from which `path` could lead anywhere."""
        first = next((step.predicates for step in path if step.predicates), None)
        if first is None:
            return self._subjects
        starts = set(self.view.spellings(first))
        if starts and path[0].backward:
            return self._subjects
        return [node for node in self._subjects if not starts.isdisjoint(self.view.predicates_of(node))]

    def _vocabulary(self) -> list[str]:
        """The ontology or concept scheme itself, in a file that mostly defines its terms."""
        sample = list(islice((node for node in self._subjects if not is_anonymous(node)), _SAMPLE))
        scheme = next(filter(self._is_scheme, sample), None)
        if not scheme:
            return []
        terms = [node for node in sample if self.things.referent(node).kinds == {"concept"} and self.worth(node) > 1]
        # A thesaurus's record of one concept holds its neighbours too. An ontology is published whole.
        least = 1 if any(map(self.is_term, terms)) else _MANY_TERMS
        return [scheme] if len(terms) > max(least, 0.7 * (len(sample) - 1)) else []

    def is_term(self, node: str) -> bool:
        """Whether `node` is a class or a property of the schema that the data uses."""
        return not _SCHEMA_TERMS.isdisjoint(self.things.classes(node))

    def gets_a_paragraph(self, node: str) -> bool:
        """Whether `--all` describes it."""
        return self.is_topic(node) and not self._is_beside_the_data(node)

    def _is_beside_the_data(self, node: str) -> bool:
        """Whether `node` is only a part of the ontology, in a graph that has individuals too."""
        if not self._has_individuals:
            return False
        classes = self.things.classes(node)
        is_defined = not classes and not _DEFINING.isdisjoint(self.view.properties(node))
        return is_defined or (bool(classes) and not any(map(_is_of_individuals, map(text_of, classes))))

    @cached_property
    def _has_individuals(self) -> bool:
        return any(map(_is_of_individuals, self.view.classes)) and not _SCHEMA_TERMS.isdisjoint(self.view.classes)

    def _is_scheme(self, node: str) -> bool:
        return any(follow(self.view, node, test) for test in self._schemes)


def _is_of_individuals(name: str) -> bool:
    return name in (OWL + "NamedIndividual", OWL + "Thing") or not name.startswith((OWL, RDF, RDFS))
