"""What `describe` needs of a graph, whether it is in memory, on disk or behind SPARQL."""

import heapq
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from hashlib import md5
from itertools import filterfalse, islice
from typing import NamedTuple, Protocol

from kg2text.common.shards import Shard
from kg2text.graphs.terms import OWL, RDF, RDFS, Term, is_blank

REIFYING = (RDF + "subject", RDF + "predicate", RDF + "object")
DECLARING = (RDFS + "subPropertyOf", RDFS + "subClassOf", RDFS + "domain", OWL + "equivalentProperty")
BATCH_SIZE, SAMPLE_SIZE = 250, 1000
CROWD = 1000  # Of more subjects than this with the same link to one node, only this many are looked at.

Batch = Sequence[str] | range  # Subjects, or their places in a source's own order.


class Arrangement(IntEnum):
    """How much the order of a subject's statements means."""

    LOST = 0
    WRITTEN = 1  # An RDF file's, which counts only for values such as a recipe's steps or a paper's authors.
    MEANT = 2  # A table's rows and columns.


class Vocabulary(NamedTuple):
    predicates: frozenset[str]  # With those that stand only in a reified statement, as a denied one does.
    classes: frozenset[str]
    declared: frozenset[str]  # The terms that the graph's own are declared to be special cases of.


class Sample(NamedTuple):
    """How many nodes there are, and up to `SAMPLE_SIZE` of them, as `drawn` chooses and orders them."""

    total: int
    nodes: Sequence[str]


class Table(NamedTuple):
    """What a table's file and header show of its rows, and no statement does."""

    name: str
    heading: str  # That of its names.
    predicates: Sequence[str]


class Remarks(NamedTuple):
    """A reader's, as `Document` has them."""

    warnings: Sequence[str] = ()
    doubts: Sequence[str] = ()
    omitted: Mapping[str, int] = {}
    tables: Sequence[Table] = ()


class Source(Protocol):
    """A graph's statements. Named graphs are merged."""

    def vocabulary(self) -> Vocabulary: ...

    def count_subjects(self) -> int: ...

    def batches(self, shard: Shard = ..., classes: Sequence[str] = ()) -> Iterator[Batch]:
        """Every subject once, in an order that never changes. It may leave out those that have none of `classes`."""

    def fetch(self, batch: Batch) -> Sequence[str]:
        """The nodes of a batch, whose neighbourhoods are about to be asked for."""

    def sample(self, classes: Sequence[str] = ()) -> Sample:
        """Of all subjects, or of those that `rdf:type` gives one of `classes`."""

    def labelled(self, name: str) -> Iterator[Iterable[str]]:
        """Groups of subjects that may be called `name`, the cheapest to find first."""

    def starting_with(self, prefix: str) -> Iterable[str]:
        """The subjects whose IRIs begin so."""

    def __contains__(self, node: object) -> bool:
        """Whether `node` is a subject."""

    def pairs(self, subject: str) -> Sequence[tuple[str, Term]]:
        """The distinct `(predicate, object)` pairs of `subject`."""

    def arrangement(self, subject: str) -> Arrangement: ...

    def count_links(self, node: str) -> Mapping[str, int]:
        """How many subjects point at `node` by each predicate, other than as their class."""

    def linking(self, predicate: str, node: str) -> Sequence[str]:
        """Those subjects, as `sample_of` leaves them."""

    def reopened(self) -> "Source":
        """The same graph, less all that was kept of earlier answers."""


class StoredSource(Source):
    """One that is not in memory. It pickles as its address, and so each process reads it for itself."""

    name: str  # For records and errors.
    hint = ""  # It may hold the name of the graph's topic.
    min_confidence = 0.0  # The least that it was made with.

    @property
    def remarks(self) -> Remarks:
        return Remarks()


def is_crowd(predicate: str, count: int) -> bool:
    """Reifiers never are one, since any of them may deny or limit a statement."""
    return count > CROWD and predicate != REIFYING[0]


def sample_of(predicate: str, subjects: Sequence[str]) -> Sequence[str]:
    """`subjects`, or of a crowd those that every source can agree on."""
    return (
        sorted(subjects, key=lambda each: (is_blank(each), each))[:CROWD]
        if is_crowd(predicate, len(subjects))
        else subjects
    )


def drawn(nodes: Collection[str]) -> Sample:
    """A fair sample that every source can agree on: the IRIs with the least MD5, which SPARQL can sort by too.

    A blank node has no lasting name, so those come last, and only if all fit or there is nothing else.
    """
    named = heapq.nsmallest(SAMPLE_SIZE, filterfalse(is_blank, nodes), key=_digest)
    blanks = islice(filter(is_blank, nodes), SAMPLE_SIZE) if len(nodes) <= SAMPLE_SIZE or not named else ()
    return Sample(len(nodes), [*named, *blanks])


def _digest(node: str) -> bytes:
    return md5(node.encode(errors="surrogatepass"), usedforsecurity=False).digest()


def in_batches(subjects: Batch, size: int = BATCH_SIZE) -> Iterator[Batch]:
    return (subjects[start : start + size] for start in range(0, len(subjects), size))


def halves(batch: Batch) -> tuple[Batch, Batch]:
    return batch[: len(batch) // 2], batch[len(batch) // 2 :]
