"""A graph's distinct triples as numbers that do not hang on the order of its statements."""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg2text.graphs.addresses import local_name, name_from_address
from kg2text.graphs.names import predicate_words
from kg2text.graphs.terms import FOAF, LABEL, SCHEMA, SKOS, Literal, Statement, Term, is_blank, text_of
from kg2text.graphs.whole.blanks import in_canonical_order

Numbers = NDArray[np.signedinteger[Any]]
_NAMING = (SKOS + "prefLabel", LABEL, SCHEMA + "name", FOAF + "name")  # The best first.


class Numbered(NamedTuple):
    """Terms are IRIs and names, then blank nodes, then literals, each sorted. So are the triples."""

    terms: list[Term]
    relations: list[str]
    triples: Numbers  # [3, triples]: subjects, relations and objects.

    def count_things(self) -> int:
        return len(self.terms) - sum(isinstance(each, Literal) for each in self.terms)

    def relation_names(self) -> list[str]:
        return [predicate_words(local_name(each)) for each in self.relations]

    def names(self) -> "Names":
        labels, demerits = np.full(len(self.terms), -1), np.full(len(self.terms), np.inf, np.float32)
        for rank, predicate in enumerate(_NAMING):
            if predicate in self.relations:
                subjects, _, values = self.triples[:, self.triples[1] == self.relations.index(predicate)]
                for subject, value in zip(subjects, values, strict=True):
                    label = self.terms[value]
                    if isinstance(label, Literal) and (demerit := rank + _foreignness(label)) < demerits[subject]:
                        labels[subject], demerits[subject] = value, demerit
        return Names(self.terms, labels)


class Names(Sequence[str]):
    """A literal's text; a node's label, English if it has one; or else what its IRI spells. Each is made on demand."""

    def __init__(self, terms: Sequence[Term], labels: Numbers) -> None:
        self._terms, self._labels = terms, labels

    def __len__(self) -> int:
        return len(self._labels)

    def first(self, count: int) -> "Names":
        return Names(self._terms, self._labels[:count])

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        label, term = self._labels[int(place)], self._terms[range(len(self))[place]]
        if isinstance(term, Literal):
            return term.text
        return (
            (text_of(self._terms[label]) if label >= 0 else "") or name_from_address(term) or local_name(term) or term
        )


def _foreignness(label: Literal) -> int:
    return len(_NAMING) * (label.language.partition("-")[0].lower() not in ("", "en"))


def numbered(statements: Iterable[Statement]) -> Numbered:
    """Only the distinct terms are kept, so `statements` may be a stream of any length."""
    terms: dict[Term, int] = {}
    relations: dict[str, int] = {}
    flat = array("i")
    for subject, predicate, value in statements:
        flat.append(terms.setdefault(subject, len(terms)))
        flat.append(relations.setdefault(predicate, len(relations)))
        flat.append(terms.setdefault(value, len(terms)))
    triples, seen = np.frombuffer(flat, np.intc).reshape(-1, 3).T, list(terms)
    del terms
    order, blanks = _order(seen, list(relations), triples)
    node_numbers, relation_numbers = np.argsort(order), np.argsort([relations[each] for each in sorted(relations)])
    for row, numbers in zip(triples, (node_numbers, relation_numbers, node_numbers), strict=True):
        row[:] = numbers[row]
    ordered = [seen[each] for each in order]
    ordered[blanks.start : blanks.stop] = (f"_:b{number}" for number in range(len(blanks)))
    return Numbered(ordered, sorted(relations), _distinct(triples))


def _order(terms: list[Term], relations: list[str], triples: Numbers) -> tuple[Numbers, range]:
    """The places of `terms` in their sorted order, and which of that order are blank."""
    kinds = np.fromiter((2 if isinstance(each, Literal) else is_blank(each) for each in terms), np.int8, len(terms))
    named, literals = (
        np.array(sorted(np.flatnonzero(kinds == kind).tolist(), key=terms.__getitem__), np.int64) for kind in (0, 2)
    )
    touching = triples[:, (kinds[triples[0]] == 1) | (kinds[triples[2]] == 1)].T.tolist()
    blanks = in_canonical_order({(terms[s], relations[p], terms[o]) for s, p, o in touching})
    places = {terms[each]: each for each in np.flatnonzero(kinds == 1).tolist()}
    order = np.concatenate([named, np.array([places[each] for each in blanks], np.int64), literals])
    return order, range(len(named), len(named) + len(blanks))


def _distinct(triples: Numbers) -> Numbers:
    ordered = triples[:, np.lexsort(triples[::-1])]
    is_new = np.ones(ordered.shape[1], bool)
    is_new[1:] = (ordered[:, 1:] != ordered[:, :-1]).any(0)
    return np.ascontiguousarray(ordered if is_new.all() else ordered[:, is_new], np.int64)
