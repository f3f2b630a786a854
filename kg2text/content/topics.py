"""What a graph is about: the thing, and not its page, record, proxy or scheme."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kg2text.content.addresses import is_anonymous, local_name
from kg2text.content.extraction import Extractor
from kg2text.content.facts import Unsayable
from kg2text.content.lookup import near_matches
from kg2text.content.paths import Hit, follow
from kg2text.content.values import Referent
from kg2text.errors import InputError
from kg2text.graphs.statements import OWL, RDF, RDFS, TYPE, text_of
from kg2text.graphs.words import folded_words

_CONTENDERS = 50
_SCHEMA_TERMS = frozenset({
    OWL + "Class", RDFS + "Class", RDF + "Property", OWL + "ObjectProperty", OWL + "DatatypeProperty",
    OWL + "AnnotationProperty",
})  # fmt: skip
_HUB_LINKS, _MANY_TERMS = 20, 10


class Ranking(NamedTuple):
    nodes: list[str]  # The likeliest topic first.
    is_stated: bool = False  # Whether the file says which it is, so that there is no need to guess.


class Topics:
    """The nodes of one graph that a paragraph could be about."""

    def __init__(self, extractor: Extractor) -> None:
        self.values, self.things, self.view = extractor.values, extractor.things, extractor.view
        self._useful = {each for each in self.view.predicates if not self.things.entry(each).skip}
        self._useful |= {each for rule, entry in self.view.lexicon.path_rules if not entry.skip for each in self.view.spellings(rule.path[0].predicates)}  # fmt: skip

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
        return filter(self.is_topic, self.view.subjects())

    def ranked(self, hint: str = "") -> Ranking:
        """The likeliest topics, best first. `hint` is the file's name, which often holds the topic's."""
        links = {node: self.view.count_pointing_at(node) for node in self.view.subjects()}
        total = sum(links.values())

        def merit(node: str) -> float:
            # In an entity's export, nearly every link starts or ends at that entity.
            is_hub = links[node] > max(_HUB_LINKS, 0.8 * total)
            return self.worth(node) + math.log2(1 + links[node]) / 2 + 1000 * is_hub

        best = list(islice(filter(self.is_topic, sorted(links, key=merit, reverse=True)), _CONTENDERS))
        declared = sorted(self._declared(), key=merit, reverse=True)
        data = [node for node in best if _SCHEMA_TERMS.isdisjoint(self.things.classes(node))]
        data = [node for node in data if not self._is_scheme(node)]
        passing = ([node for node in data if follow(self.view, node, test)] for test in self.view.lexicon.main)
        # A page may say the same thing in two kinds of markup.
        by_name = {self.things.referent(node).name or node: node for node in reversed(next(filter(None, passing), []))}
        main = [node for node in data if node in by_name.values()]
        # What another of them points at is a part, a source or a neighbour of that one.
        main.sort(key=lambda node: any(o in main for others in self.view.pointing_at(node).values() for o in others if o != node and self.worth(str(o)) >= self.worth(node)))  # fmt: skip
        hinted = f" {' '.join(folded_words(hint))} "
        names = {node: " ".join(folded_words(self.things.names.of_node(node).text)) for node in best}
        in_file_name = [node for node in best if len(names[node]) > 3 and f" {names[node]} " in hinted]
        roots = list(islice((node for node in links if not links[node] and self.is_topic(node)), 2))
        is_root = len(roots) == 1 and roots[0] in data and 3 * self.worth(roots[0]) >= self.worth(data[0])
        root = roots if is_root else []
        stated = [*declared, *self._vocabulary()]
        nameable = [node for node in data if names[node] or self.things.referent(node).noun]
        nodes = list(
            dict.fromkeys(
                [
                    *stated,
                    *(node for node in in_file_name if node in main or not main),
                    *main,
                    *root,
                    *nameable,
                    *data,
                    *best,
                ]
            )
        )
        return Ranking(nodes, len(stated) == 1 or (not stated and len(main) == 1))

    def has_rivals(self, topic: str, ranking: Ranking) -> bool:
        """Whether another node, which no statement joins to `topic`, has about as much to say."""
        if ranking.is_stated and ranking.nodes[0] == topic:
            return False
        near = {topic, *(text_of(value) for _, value in self.view.pairs(topic))}
        near |= {text_of(value) for node in list(near) for _, value in self.view.pairs(node)}
        return any(2 * self.worth(node) > self.worth(topic) for node in ranking.nodes if node not in near)

    def _declared(self) -> list[str]:
        """The things that the file's records say that they are about."""
        found: dict[str, None] = {}
        for path in self.view.lexicon.topic:
            steps = [step.predicates for step in path if step.predicates]
            starts = set(self.view.spellings(steps[0])) if steps else set()
            for node in self.view.subjects() if starts else ():
                if path[0].backward or not starts.isdisjoint(self.view.predicates_of(node)):
                    found |= dict.fromkeys(text_of(self.values.resolved(h.term)) for h in follow(self.view, node, path))
            topics = [node for node in found if node in self.view and self.worth(node)]
            if topics := [node for node in topics if not self.things.is_record(node)]:
                return topics if len(topics) < _CONTENDERS else []
        return []

    def _vocabulary(self) -> list[str]:
        """The ontology or concept scheme itself, in a file that mostly defines its terms."""
        sample = list(islice((node for node in self.view.subjects() if not is_anonymous(node)), 5000))
        wholes = [node for node in sample if self._is_scheme(node)]
        terms = sum(
            self.things.referent(node).kinds == {"concept"} and self.worth(node) > 1 for node in sample if wholes
        )
        # A thesaurus's record of one concept holds its neighbours too. An ontology is published whole.
        least = (
            1 if any(not _SCHEMA_TERMS.isdisjoint(self.things.classes(node)) for node in sample[:50]) else _MANY_TERMS
        )
        return wholes[:1] if terms > 0.7 * (len(sample) - 1) and terms > least else []

    def _is_scheme(self, node: str) -> bool:
        return any(follow(self.view, node, test) for test in self.view.lexicon.schemes)

    def of_class(self, name: str) -> list[str]:
        """The topics of a class, or of any that the graph puts below it."""
        used = dict.fromkeys(each for node in self.view.subjects() for each in self.things.classes(node))
        lines = {each: [each, *self.view.above(text_of(each), RDFS + "subClassOf")] for each in used}
        iri, words = self.view.node(self.view.lexicon.own.expand(name.strip("<> "))), "".join(folded_words(name))
        spellings = {
            each: (self.things.class_name(each).noun, local_name(text_of(each)), self.things.names.of_node(text_of(each)).text)
            for line in lines.values()
            for each in line
        }  # fmt: skip
        named = {each for each, own in spellings.items() if each == iri or words in ("".join(folded_words(s)) for s in own if s)}  # fmt: skip
        wanted = {each for each, line in lines.items() if named.intersection(line)}
        topics = [n for n in self.view.subjects() if wanted.intersection(self.things.classes(n)) and self.worth(n)]
        if not topics:
            nouns = sorted({own[0] for own in spellings.values() if own[0]})
            raise InputError(f"no topic has the class {name!r}{near_matches(name, nouns)}")
        return topics
