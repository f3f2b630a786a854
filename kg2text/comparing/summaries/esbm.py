"""ESBM: topics with six people's choices of five and of ten statements, and its published protocol."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyoxigraph

from kg2text.common.errors import InputError
from kg2text.comparing.summaries.neighbourhood import Neighbourhood
from kg2text.downloads.catalogue import data_set_named
from kg2text.downloads.installing import absent, complete
from kg2text.graphs.terms import TYPE, Literal, Statement

LENGTHS, HALVES = (5, 10), ("dbpedia", "lmdb")
_FILE, _SUBSETS = "esbm_v1.2.jsonl.gz", 5

Summaries = Sequence[Sequence[int]]  # For each of `LENGTHS`, positions among a topic's statements.


class Topic(NamedTuple):
    id: int
    half: str
    subset: int
    neighbourhood: Neighbourhood
    gold: Sequence[Summaries]  # Each person's.

    def f_measures(self, summaries: Summaries) -> list[float]:
        """For each length, the mean F1 against each person's summary."""
        return [
            sum(2 * len(set(ours) & set(person[n])) / (len(ours) + len(person[n])) for person in self.gold)
            / len(self.gold)
            for n, ours in enumerate(summaries)
        ]

    def chosen(self) -> list[list[float]]:
        """For each statement and length, the share of people who chose it."""
        return [
            [sum(place in person[n] for person in self.gold) / len(self.gold) for n in range(len(LENGTHS))]
            for place in range(len(self.neighbourhood.statements))
        ]


class Fold(NamedTuple):
    train: list[Topic]
    dev: list[Topic]
    test: list[Topic]


def read_esbm(root: str | Path | None = None) -> list[Topic]:
    data_set = data_set_named("esbm")
    if absent(folder := data_set.folder(root), [_FILE]):
        complete(data_set, folder)
    try:
        records = map(json.loads, gzip.decompress((folder / _FILE).read_bytes()).splitlines())
        return [
            Topic(
                each["eid"],
                each["dataset"],
                each["subset"],
                Neighbourhood(each["iri"], list(map(_statement, each["desc"]))),
                list(zip(each["top5"], each["top10"], strict=True)),
            )
            for each in records
        ]
    except (EOFError, KeyError, SyntaxError, ValueError, gzip.BadGzipFile):
        raise InputError(f"{folder / _FILE} is damaged; delete it, and it will be downloaded again") from None


def _statement(line: str) -> Statement:
    (quad,) = pyoxigraph.parse(line, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    subject, predicate, value = (getattr(term, "value", "") for term in quad.triple)
    return subject, predicate, Literal(value) if isinstance(quad.object, pyoxigraph.Literal) else value


def cross_validation(topics: Sequence[Topic]) -> Iterator[Fold]:
    """Fold i tests on subset i + 4 and validates on i + 3, both modulo 5."""
    for fold in range(_SUBSETS):
        place = [(topic.subset - fold) % _SUBSETS for topic in topics]
        yield Fold(*([t for t, p in zip(topics, place, strict=True) if p in part] for part in ((0, 1, 2), (3,), (4,))))


def transfer(topics: Sequence[Topic]) -> Iterator[Fold]:
    """Each half is the test set of a model that has met the other alone."""
    for half in HALVES:
        other = [topic for topic in topics if topic.half != half]
        train, dev = ([topic for topic in other if (topic.subset == 0) == is_dev] for is_dev in (False, True))
        yield Fold(train, dev, [topic for topic in topics if topic.half == half])


def best_summaries(scores: Sequence[Sequence[float]]) -> Summaries:
    """From each statement's score for each length."""
    return [
        sorted(range(len(scores)), key=lambda place: -scores[place][n])[:length] for n, length in enumerate(LENGTHS)
    ]


def by_predicate_counts(fold: Fold) -> list[Summaries]:
    """The baseline: how often a predicate was chosen, of the times that it could have been. Each class counts apart."""

    def keys(topic: Topic) -> list[Hashable]:
        return [link if link.predicate == TYPE else link[:2] for link in topic.neighbourhood.links()]

    offered, chosen = Counter[Hashable](), defaultdict[Hashable, Any](float)
    for topic in fold.train:
        for key, shares in zip(keys(topic), topic.chosen(), strict=True):
            offered[key] += 1
            chosen[key] += np.array(shares)
    # Each key gets one more offer at this rate, which is all that an unknown one has.
    usual = sum(chosen.values()) / offered.total()
    return [best_summaries([(chosen[key] + usual) / (offered[key] + 1) for key in keys(topic)]) for topic in fold.test]
