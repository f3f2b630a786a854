"""What a graph is about."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from kg2text.errors import InputError
from kg2text.graphs.facts.gathering import Gatherer
from kg2text.graphs.facts.labels import local_name
from kg2text.graphs.facts.lexicon import canonical_iri
from kg2text.graphs.facts.lookup import near_matches
from kg2text.graphs.facts.relevance import is_machinery
from kg2text.graphs.facts.structures import compact_value
from kg2text.graphs.statements import FOAF, OWL, RDF, RDFS, SCHEMA, SKOS, TYPE, is_blank, text_of
from kg2text.graphs.words import folded_words

_INSTANCE_OF = (TYPE, "http://www.wikidata.org/prop/direct/P31", "type", "Type", "instance of")
_DECLARATIONS = (FOAF + "primaryTopic", SCHEMA + "mainEntity")
_VOCABULARIES = {OWL + "Ontology", SKOS + "ConceptScheme"}
_TERM_KINDS = {
    OWL + "Class": "class", RDFS + "Class": "class", RDF + "Property": "property",
    OWL + "ObjectProperty": "property", OWL + "DatatypeProperty": "property", SKOS + "Concept": "concept",
}  # fmt: skip
_CONTENDERS = 50


class Topics:
    """The nodes of one graph that a paragraph could be about."""

    def __init__(self, gatherer: Gatherer) -> None:
        self.gatherer, self.statements, self.names = gatherer, gatherer.statements, gatherer.names

    @cached_property
    def incoming(self) -> Counter[str]:
        """How many statements point at each node."""
        return Counter(link for subject in self.statements.subjects() for link in self.statements.links(subject))

    def is_topic(self, node: str) -> bool:
        """Whether `node` has something to say, and is not said as a part of another node."""
        if not self.gatherer.worth(node) or is_machinery(node, self.statements):
            return False
        if self.incoming[node] and compact_value(node, self.statements, text_of):
            return False
        if is_blank(node):
            return self.names.is_labelled(node) or not self.incoming[node]
        return not self._is_bare_wikibase_item(node)

    def _is_bare_wikibase_item(self, node: str) -> bool:
        """An export repeats the label and type of each item that it links to, and nothing more."""
        return (
            "/entity/" in node
            and self.gatherer.worth(node) == 1
            and any("wikiba.se" in each for each in self.classes(node))
        )

    def __iter__(self) -> Iterator[str]:
        return filter(self.is_topic, self.statements.subjects())

    def classes(self, node: str) -> list[str]:
        return [text_of(value) for predicate, value in self.statements.pairs(node) if predicate in _INSTANCE_OF]

    def ranked(self, hint: str = "") -> list[str]:
        """The likeliest topics, best first. `hint` is the file's name, which often holds the topic's."""
        subjects = self.statements.subjects()
        total_links = self.incoming.total()

        def merit(node: str) -> float:
            links = self.incoming[node]
            # In an entity's export, nearly every link starts or ends at that entity.
            is_hub = links > 20 and links > 0.8 * total_links
            return self.gatherer.worth(node) + math.log2(1 + links) / 2 + 1000 * is_hub

        best = list(islice(filter(self.is_topic, sorted(subjects, key=merit, reverse=True)), _CONTENDERS))
        hinted = f" {' '.join(folded_words(hint))} "
        named = [
            node
            for node in best
            if len(name := " ".join(folded_words(self.names.of_node(node) or ""))) > 3 and f" {name} " in hinted
        ]
        data = [node for node in best if not self._describes_data(node)]
        nameable = [node for node in data if self.gatherer.subject(node)]
        first = [*self._declared(), *self._vocabulary(), *named, *self._root(data), *nameable, *data]
        return list(dict.fromkeys(first + best))

    def has_rivals(self, topic: str, ranked: list[str]) -> bool:
        """Whether another node that `topic` does not point to has about as much to say."""
        if _VOCABULARIES.intersection(self.classes(topic)):
            return False
        linked = {topic, *self.statements.links(topic)}
        return any(2 * self.gatherer.worth(node) > self.gatherer.worth(topic) for node in ranked if node not in linked)

    def _describes_data(self, node: str) -> bool:
        """Whether `node` is a data set's own description, or a term of the schema that the data uses."""
        return any(
            each in _VOCABULARIES or "/void#" in each or _TERM_KINDS.get(each) in ("class", "property")
            for each in self.classes(node)
        )

    def _declared(self) -> list[str]:
        """The one thing that the file says it is about."""
        declaring = (
            s for s in self.statements.subjects() if not self.statements.predicates(s).isdisjoint(_DECLARATIONS)
        )
        declared = {o for subject in declaring for p, o in self.statements.pairs(subject) if p in _DECLARATIONS}
        return [node for node in declared if len(declared) == 1 and isinstance(node, str) and self.is_topic(node)]

    def _root(self, contenders: list[str]) -> list[str]:
        """The one node that nothing points at, if all the others hang from it as in nested JSON-LD."""
        roots = (node for node in self.statements.subjects() if not self.incoming[node] and self.is_topic(node))
        found = list(islice(roots, 2))
        return (
            found
            if len(found) == 1
            and (found[0] in contenders or len(contenders) == _CONTENDERS)
            and self.gatherer.worth(found[0]) > 1
            else []
        )

    def _vocabulary(self) -> list[str]:
        """The ontology or concept scheme itself, in a file that mostly defines its terms."""
        sample = list(islice((node for node in self.statements.subjects() if not is_blank(node)), 5000))
        terms = sum(any(each in _TERM_KINDS for each in self.classes(node)) for node in sample)
        found = [node for node in sample if _VOCABULARIES.intersection(self.classes(node))]
        return found[:1] if terms > 0.7 * len(sample) and terms > 10 else []

    def terms_of(self, node: str) -> dict[str, list[str]]:
        """The classes, properties and concepts that a vocabulary defines, the most used first."""
        terms: dict[str, list[str]] = {}
        if _VOCABULARIES.intersection(self.classes(node)):
            own = (term for term in self.statements.subjects() if term.startswith(node) and term != node)
            for term in sorted(own, key=self.incoming.__getitem__, reverse=True):
                if kind := next((_TERM_KINDS[each] for each in self.classes(term) if each in _TERM_KINDS), None):
                    terms.setdefault(kind, []).append(term)
        return terms

    def of_class(self, name: str) -> list[str]:
        """The topics of a class, or of any that the graph puts below it."""
        classes = {each for node in self.statements.subjects() for each in self.classes(node)}
        parents = {node: self.statements.objects(node, RDFS + "subClassOf") for node in self.statements.subjects()}
        classes |= {text_of(parent) for each in parents.values() for parent in each}
        iri, words = canonical_iri(self.gatherer.lexicon.expand(name.strip("<> "))), "".join(folded_words(name))
        spellings = {each: (self.names.of_class(each) or "", local_name(each)) for each in classes}
        wanted = {
            each
            for each in classes
            if canonical_iri(each) == iri or words in ("".join(folded_words(s)) for s in spellings[each] if s)
        }
        while below := {node for node, each in parents.items() if node not in wanted and wanted.intersection(each)}:
            wanted |= below
        topics = [
            node
            for node in self.statements.subjects()
            if wanted.intersection(self.classes(node)) and self.is_topic(node)
        ]
        if not topics:
            raise InputError(
                f"no topic has the class {name!r}{near_matches(name, sorted(s[0] for s in spellings.values() if s[0]))}"
            )
        return topics
