"""An RDF graph in file order, indexed by subject. Tables and Python objects are read into it too."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
FOAF = "http://xmlns.com/foaf/0.1/"
SCHEMA = "http://schema.org/"
WIKIBASE = "http://wikiba.se/ontology#"
TYPE, LABEL = RDF + "type", RDFS + "label"

_IRI = re.compile(r"[a-z][a-z0-9+.-]*:/|(?:urn|mailto|tel|tag|did|doi|geo|data|info):\S", re.IGNORECASE)


class Literal(NamedTuple):
    """A value, as the file wrote it."""

    text: str
    datatype: str = ""
    language: str = ""


# A node is an IRI, a blank node's `_:id`, or the plain name that a table gave it.
Term = str | Literal


def is_blank(node: str) -> bool:
    return node.startswith("_:")


def is_iri(node: str) -> bool:
    return bool(_IRI.match(node))


def one_spelling(iri: str) -> str:
    """schema.org publishes each term under `http` and `https`, and files mix them."""
    for other in ("https://schema.org/", "http://www.schema.org/", "https://www.schema.org/"):
        if iri.startswith(other):
            return SCHEMA + iri.removeprefix(other)
    scheme, found, term = iri.partition("://schema.org")
    if found and scheme in ("http", "https") and term.isalpha():  # A `@vocab` without its last slash.
        return SCHEMA + term
    return iri


class Statements:
    """Distinct `(subject, predicate, object)` statements. Named graphs are merged."""

    def __init__(self, triples: Iterable[tuple[str, str, Term]] = ()) -> None:
        # Predicate, object, predicate, object...: a tuple for each pair would double a large file's memory.
        self._by_subject: dict[str, list[Term]] = {}
        self.add(triples)

    def add(self, triples: Iterable[tuple[str, str, Term]]) -> None:
        by_subject = self._by_subject
        for subject, predicate, value in triples:
            if subject in by_subject:
                by_subject[subject] += predicate, value
            else:
                by_subject[subject] = [predicate, value]

    def subjects(self) -> Iterable[str]:
        return self._by_subject.keys()

    def __contains__(self, node: object) -> bool:
        return node in self._by_subject

    def pairs(self, subject: str) -> list[tuple[str, Term]]:
        """The distinct `(predicate, object)` pairs of `subject`."""
        flat = self._by_subject.get(subject, [])
        return list(dict.fromkeys(zip(flat[::2], flat[1::2], strict=True)))  # type: ignore[arg-type]

    def predicates(self, subject: str) -> set[str]:
        return set(self._by_subject.get(subject, [])[::2])  # type: ignore[arg-type]

    def properties(self, subject: str) -> dict[str, list[Term]]:
        """The objects of `subject`, by predicate."""
        grouped: dict[str, list[Term]] = {}
        for predicate, value in self.pairs(subject):
            grouped.setdefault(predicate, []).append(value)
        return grouped

    def objects(self, subject: str, predicate: str) -> list[Term]:
        flat = self._by_subject.get(subject, [])
        return list(dict.fromkeys(flat[at + 1] for at in range(0, len(flat), 2) if flat[at] == predicate))

    def count(self, subject: str) -> int:
        """How many statements `subject` has, with any repeats."""
        return len(self._by_subject.get(subject, ())) // 2

    def vocabulary(self) -> tuple[set[str], set[str]]:
        """The predicates and the classes that occur."""
        predicates: set[Term] = set()
        classes: set[Term] = set()
        for flat in self._by_subject.values():
            own = flat[::2]
            predicates.update(own)
            if TYPE in own:
                classes.update(value for p, value in zip(own, flat[1::2], strict=True) if p == TYPE)
        return set(map(text_of, predicates)), set(map(text_of, classes))

    def reversed(self) -> "Statements":
        """The links between subjects, other than to a class, each from its object to its subject."""
        subjects = self._by_subject
        return Statements(
            (value, predicate, subject)  # type: ignore[misc]
            for subject, flat in subjects.items()
            for predicate, value in zip(flat[::2], flat[1::2], strict=True)
            if type(value) is str and value in subjects and predicate != TYPE
        )

    def holding(self, parts: list[str]) -> Iterator[str]:
        """The subjects whose IRI and literals, in lower case, hold all of `parts` between them."""
        for subject, flat in self._by_subject.items():
            text = " ".join([subject, *[value.text for value in flat[1::2] if type(value) is Literal]]).lower()
            if all(part in text for part in parts):
                yield subject

    def __iter__(self) -> Iterator[tuple[str, str, Term]]:
        return ((subject, *pair) for subject in self._by_subject for pair in self.pairs(subject))

    def __len__(self) -> int:
        return sum(len(self.pairs(subject)) for subject in self._by_subject)


def text_of(term: Term) -> str:
    """A literal's text, or a node's IRI."""
    return term.text if isinstance(term, Literal) else term
