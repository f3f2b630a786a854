"""A graph on disk, as `index` wrote it."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pyoxigraph

from kg2text.common.errors import InputError, UnavailableError
from kg2text.common.shards import Shard
from kg2text.common.words import folded_words, mentions_all, search_words
from kg2text.describing.running.store.origins import changed_among
from kg2text.describing.running.store.records import DATABASE, PAGE_SIZE, Kind, Manifest, records_of
from kg2text.graphs.names import printable
from kg2text.graphs.source import (
    Arrangement,
    Batch,
    Remarks,
    Sample,
    StoredSource,
    Table,
    Vocabulary,
    drawn,
    in_batches,
    sample_of,
)
from kg2text.graphs.terms import TYPE, Literal, Term, is_blank, text_of

_NODES_KEPT, _LINKS_KEPT = 1 << 13, 1 << 11


class _Subject(NamedTuple):
    place: int  # Its first.
    arrangement: Arrangement
    pairs: list[tuple[str, Term]]


class Store(StoredSource):
    """The graph in a folder that `index` wrote, for `describe` and `describe_all`. Any number may be open at once."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.name, self._folder = os.fspath(folder), Path(folder).absolute()
        self.manifest = Manifest.read(Path(folder))
        if not self.manifest.is_whole:
            raise InputError(f"{folder}: the store is incomplete, as its index was interrupted or is still running")
        try:
            self._database = pyoxigraph.Store.read_only(str(self._folder / DATABASE))
        except (OSError, RuntimeError) as error:
            raise InputError(f"{folder}: the store is damaged ({error}); index the files again") from None
        self.hint, self.min_confidence = self.manifest.hint, self.manifest.min_confidence
        self._subject = lru_cache(_NODES_KEPT)(self._read_subject)
        self._links = lru_cache(_LINKS_KEPT)(self._read_links)

    def __reduce__(self) -> tuple[object, ...]:
        return Store, (self._folder,)

    def __repr__(self) -> str:
        return f"Store({self.name!r})"

    @property
    def remarks(self) -> Remarks:
        changed = changed_among(self.manifest.origins, self._folder)
        more = f" and {len(changed) - 1} more" if len(changed) > 1 else ""
        warning = f"the store is out of date: {', '.join(changed[:1])}{more} changed since it was made; index again"
        tables = [Table(*each) for each in self.manifest.tables]
        return Remarks([printable(warning)] if changed else [], self.manifest.doubts, self.manifest.omitted, tables)

    def _records(self, kind: Kind, key: str) -> Iterator[Any]:
        try:
            yield from records_of(self._database, kind, key)
        except (OSError, RuntimeError) as error:
            raise UnavailableError(f"the store is damaged ({error}); index the files again") from None

    def _read_subject(self, node: str) -> _Subject | None:
        if not (records := sorted(self._records(Kind.SUBJECT, node))):
            return None
        predicates = self.manifest.numbered
        pairs = [(predicates[p], o if type(o) is str else Literal(*o)) for _, _, own in records for p, o in own]
        arrangement = Arrangement(min(own for _, own, _ in records))
        return _Subject(records[0][0], arrangement, list(dict.fromkeys(pairs)) if len(records) > 1 else pairs)

    def _read_links(self, node: str) -> tuple[Mapping[str, int], Mapping[str, Sequence[str]]]:
        """A link that two chunks both have is counted once, unless it was left out of a crowd's sample."""
        counts, places = Counter[str](), dict[str, dict[str, int]]()
        for place, links in self._records(Kind.LINKS, node):
            for number, count, subjects in links:
                predicate = self.manifest.numbered[number]
                known = places.setdefault(predicate, {})
                counts[predicate] += count - len(known.keys() & subjects)
                for at, subject in enumerate(subjects, place):
                    known[subject] = min(at, known.get(subject, at))
                if len(kept := sample_of(predicate, list(known))) < len(known):
                    places[predicate] = {subject: known[subject] for subject in kept}
        return counts, {predicate: sorted(own, key=own.__getitem__) for predicate, own in places.items()}

    def _listed(self, places: range) -> Iterator[tuple[int, str]]:
        for start in range(places.start - places.start % PAGE_SIZE, places.stop, PAGE_SIZE):
            for page in self._records(Kind.PAGE, str(start)):
                yield from ((place, node) for place, node in enumerate(page, start) if place in places)

    def _subjects(self) -> Iterator[str]:
        return (node for batch in self.batches() for node in self.fetch(batch))

    def vocabulary(self) -> Vocabulary:
        return Vocabulary(*map(frozenset, self.manifest.vocabulary))

    def count_subjects(self) -> int:
        return self.manifest.places

    def batches(self, shard: Shard = Shard(), classes: Sequence[str] = ()) -> Iterator[Batch]:
        return in_batches(shard.take(range(self.manifest.places)))  # type: ignore[arg-type]

    def fetch(self, batch: Batch) -> Sequence[str]:
        if not isinstance(batch, range):
            return batch
        return [node for place, node in self._listed(batch) if (own := self._subject(node)) and own.place == place]

    def sample(self, classes: Sequence[str] = ()) -> Sample:
        """A subject that several chunks met, or that has several of `classes`, may be counted for each."""
        if not self.manifest.has_samples:  # An older store is read through.
            wanted = set(classes)
            typed = (s for s in self._subjects() if any(p == TYPE and text_of(o) in wanted for p, o in self.pairs(s)))
            return drawn(list(typed if classes else self._subjects()))
        parts = [Sample(*each) for name in classes or [""] for each in self._records(Kind.SAMPLE, name)]
        merged = drawn(dict.fromkeys(node for part in parts for node in part.nodes))
        if all(len(part.nodes) == part.total for part in parts):
            return merged
        named = [node for node in merged.nodes if not is_blank(node)]
        return Sample(sum(part.total for part in parts), named or merged.nodes)

    def labelled(self, name: str) -> Iterator[Iterable[str]]:
        yield (node for nodes in sorted(self._records(Kind.NAME, name_key(name))) for node in nodes)
        words = search_words(name)
        yield (s for s in self._subjects() if mentions_all([s, *(text_of(o) for _, o in self.pairs(s))], words))

    def starting_with(self, prefix: str) -> Iterable[str]:
        return {node for _, node in self._listed(range(self.manifest.places)) if node.startswith(prefix)}

    def __contains__(self, node: object) -> bool:
        return isinstance(node, str) and self._subject(node) is not None

    def pairs(self, subject: str) -> Sequence[tuple[str, Term]]:
        return own.pairs if (own := self._subject(subject)) else ()

    def arrangement(self, subject: str) -> Arrangement:
        return own.arrangement if (own := self._subject(subject)) else Arrangement.WRITTEN

    def count_links(self, node: str) -> Mapping[str, int]:
        return self._links(node)[0]

    def linking(self, predicate: str, node: str) -> Sequence[str]:
        return self._links(node)[1].get(predicate, ())

    def reopened(self) -> "Store":
        return self


def name_key(name: str) -> str:
    return " ".join(folded_words(name))
