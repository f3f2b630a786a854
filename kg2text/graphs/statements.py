"""A graph in memory, indexed by subject. Tables and Python objects are read into it too."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from kg2text.common.shards import Shard
from kg2text.common.words import mentions_all, search_words
from kg2text.graphs.source import (
    DECLARING,
    REIFYING,
    Arrangement,
    Batch,
    Sample,
    Vocabulary,
    drawn,
    in_batches,
    sample_of,
)
from kg2text.graphs.terms import TYPE, Literal, Term, text_of


class Statements:
    """Distinct `(subject, predicate, object)` statements in file order, and a `Source` once all are added."""

    def __init__(
        self, triples: Iterable[tuple[str, str, Term]] = (), arrangement: Arrangement = Arrangement.WRITTEN
    ) -> None:
        # Predicate, object, predicate, object...: a tuple for each pair would double a large file's memory.
        self._by_subject: dict[str, list[Term]] = {}
        self._arrangement = arrangement
        self.add(triples)

    @classmethod
    def union(cls, parts: Sequence["Statements"]) -> "Statements":
        """It grows the first of `parts`."""
        whole, *others = parts
        for part in others:
            whole.add(part)
        whole._arrangement = min(part._arrangement for part in parts)
        return whole

    def add(self, triples: Iterable[tuple[str, str, Term]]) -> None:
        by_subject = self._by_subject
        for subject, predicate, value in triples:
            if subject in by_subject:
                by_subject[subject] += predicate, value
            else:
                by_subject[subject] = [predicate, value]

    def subjects(self) -> Iterable[str]:
        return self._by_subject.keys()

    def objects(self, subject: str, predicate: str) -> list[Term]:
        return [value for own, value in self.pairs(subject) if own == predicate]

    def renamed(self, name: Callable[[str], str]) -> "Statements":
        return Statements(((name(s), p, name(o) if isinstance(o, str) else o) for s, p, o in self), self._arrangement)

    def __iter__(self) -> Iterator[tuple[str, str, Term]]:
        return ((subject, *pair) for subject in self._by_subject for pair in self.pairs(subject))

    def __len__(self) -> int:
        return sum(len(self.pairs(subject)) for subject in self._by_subject)

    def vocabulary(self) -> Vocabulary:
        return self._vocabulary

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        predicates: set[Term] = set()
        objects: dict[Term, set[str]] = {each: set() for each in (TYPE, REIFYING[1], *DECLARING)}
        for flat in self._by_subject.values():
            predicates.update(flat[::2])
            for predicate, value in zip(flat[::2], flat[1::2], strict=True):
                if predicate in objects:
                    objects[predicate].add(text_of(value))
        declared = frozenset(term for each in DECLARING for term in objects[each])
        return Vocabulary(
            frozenset([*map(text_of, predicates), *objects[REIFYING[1]]]), frozenset(objects[TYPE]), declared
        )

    def count_subjects(self) -> int:
        return len(self._by_subject)

    def batches(self, shard: Shard = Shard(), classes: Sequence[str] = ()) -> Iterator[Batch]:
        return in_batches(shard.take(list(self._by_subject)))

    def fetch(self, batch: Batch) -> Sequence[str]:
        assert not isinstance(batch, range)
        return batch

    def sample(self, classes: Sequence[str] = ()) -> Sample:
        if not classes:
            return drawn(self._by_subject)
        return drawn(dict.fromkeys(subject for each in classes for subject in self.members.get(each, ())))

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The subjects of each class."""
        members: dict[str, list[str]] = {}
        for subject, flat in self._by_subject.items():
            for at in range(0, len(flat), 2):
                if flat[at] == TYPE:
                    members.setdefault(text_of(flat[at + 1]), []).append(subject)
        return members

    def labelled(self, name: str) -> Iterator[Iterable[str]]:
        words = search_words(name)
        yield (
            subject
            for subject, flat in self._by_subject.items()
            if mentions_all([subject, *[value.text for value in flat[1::2] if type(value) is Literal]], words)
        )

    def starting_with(self, prefix: str) -> Iterable[str]:
        return (subject for subject in self._by_subject if subject.startswith(prefix))

    def __contains__(self, node: object) -> bool:
        return node in self._by_subject

    def pairs(self, subject: str) -> list[tuple[str, Term]]:
        flat = self._by_subject.get(subject, [])
        return list(dict.fromkeys(zip(flat[::2], flat[1::2], strict=True)))  # type: ignore[arg-type]

    def arrangement(self, subject: str) -> Arrangement:
        return self._arrangement

    def count_links(self, node: str) -> dict[str, int]:
        return Counter([predicate for predicate, _ in self._reversed.pairs(node)]) if node in self._reversed else {}

    def linking(self, predicate: str, node: str) -> Sequence[str]:
        return sample_of(predicate, self._reversed.objects(node, predicate))  # type: ignore[arg-type]

    @cached_property
    def _reversed(self) -> "Statements":
        """Each link from its object to its subject. Nobody asks about an object of which nothing is said or denied."""
        subjects = self._by_subject
        return Statements(
            (value, predicate, subject)  # type: ignore[misc]
            for subject, flat in subjects.items()
            for predicate, value in zip(flat[::2], flat[1::2], strict=True)
            if type(value) is str and predicate != TYPE and (value in subjects or predicate == REIFYING[0])
        )

    def reopened(self) -> "Statements":
        return self
