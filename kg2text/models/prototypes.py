"""Retrieving a similar training example to guide a decoder (section 4.2 of Anchor-to-Prototype)."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple

import bm25s

from kg2text.common.files import write_atomically
from kg2text.common.words import WORD, fold, folded_words
from kg2text.graphs.data import GraphData, integers
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.vocabulary import START, UNKNOWN, Vocabulary

CANDIDATES = 20
LEAST_SIMILAR, MOST_SIMILAR = 0.25, 0.75
_TEXTS, _INDEX = "prototypes.json", "prototype-index"


class Prototype(NamedTuple):
    """A training example as the models need it."""

    text: str
    triples: list[tuple[str, str, str]]
    tokens: list[int]  # The words of its triples, x'.
    subwords: list[int]  # Its text y', with `UNKNOWN` for each phrase that it copies from x'.

    @classmethod
    def of(cls, text: str, graph: KnowledgeGraph, actions: Sequence[int], vocabulary: Vocabulary) -> "Prototype":
        phrases = [vocabulary.tokens(entity.name) for entity in graph.entities]
        phrases += [vocabulary.tokens(triple.predicate, predicate=True) for triple in graph.triples]
        tokens = sorted({token for phrase in phrases for token, _ in phrase})
        return cls(text, graph.named_triples(), tokens, [a if a < vocabulary.size else UNKNOWN for a in actions])


def jaccard(words: set[str], others: set[str]) -> float:
    return len(words & others) / max(1, len(words | others))


def _triple_words(triples: Iterable[Sequence[str]]) -> list[str]:
    return folded_words(" ".join(phrase for triple in triples for phrase in triple))


def _identity(triples: Iterable[Sequence[str]]) -> frozenset[tuple[str, ...]]:
    """What sibling references share, even when a data set lists their graph twice or in another order."""
    return frozenset(map(tuple, triples))


def _build_index(documents: Iterable[list[str]]) -> bm25s.BM25:
    index = bm25s.BM25(method="lucene")
    index.index([words or ["-"] for words in documents], show_progress=False)
    return index


class Prototypes:
    """The training examples, and a BM25 index of their triples."""

    def __init__(self, entries: Sequence[Prototype], index: bm25s.BM25 | None = None) -> None:
        self.entries = entries
        self.index = index or _build_index(_triple_words(entry.triples) for entry in entries)
        self.identities = [_identity(entry.triples) for entry in entries]
        self.predicates = {predicate for entry in entries for _, predicate, _ in entry.triples}
        self.sibling_counts = Counter(self.identities)

    def by_description(self) -> list[list[int]]:
        """For training: each entry's 20 nearest by text, less those that are too far or too close."""
        texts = [folded_words(entry.text) for entry in self.entries]
        index, sets = _build_index(texts), [set(words) for words in texts]
        return [
            [
                other
                for other in self._nearest(index, words, identity)
                if LEAST_SIMILAR <= jaccard(own, sets[other]) <= MOST_SIMILAR
            ]
            for words, own, identity in zip(texts, sets, self.identities, strict=True)
        ]

    def by_triples(self, graph: KnowledgeGraph) -> Prototype | None:
        """For use: the nearest entry by triples that is not too far, or None for `[DEFAULT]`."""
        words = _triple_words(graph.named_triples())
        nearest = (self.entries[n] for n in self._nearest(self.index, words, _identity(graph.named_triples())))
        near = (entry for entry in nearest if jaccard(set(words), set(_triple_words(entry.triples))) >= LEAST_SIMILAR)
        return next(near, None)

    def _nearest(self, index: bm25s.BM25, words: list[str], identity: frozenset[tuple[str, ...]]) -> list[int]:
        """The best-scoring entries, never one of the query's own graph."""
        if not words:
            return []
        scores = -index.get_scores(words)
        count = min(CANDIDATES + self.sibling_counts[identity], len(scores))
        # Ties go to the earlier entry, so that the result does not depend on numpy's build.
        (tied,) = (scores <= scores[scores.argpartition(count - 1)[count - 1]]).nonzero()
        best = tied[scores[tied].argsort(kind="stable")[:count]].tolist()
        return [entry for entry in best if self.identities[entry] != identity][:CANDIDATES]

    def save(self, folder: Path) -> None:
        self.index.save(folder / _INDEX, show_progress=False)
        write_atomically(folder / _TEXTS, json.dumps(self.entries, ensure_ascii=False))

    @classmethod
    def load(cls, folder: Path) -> "Prototypes":
        entries = [Prototype(*entry) for entry in json.loads((folder / _TEXTS).read_bytes())]
        return cls(entries, bm25s.BM25.load(folder / _INDEX, allow_pickle=False, show_progress=False))


def with_prototype(data: GraphData, prototype: Prototype | None) -> GraphData:
    """A copy of `data` with a prototype's text and word sets, which are empty for `[DEFAULT]`.

    The sets are of tokens, so I lacks only what y' copies from x', and two unknown words count as one.
    """
    own = set(data.token.tolist())
    subwords, tokens = (prototype.subwords, prototype.tokens) if prototype else ([], sorted(own))
    deleted = [token for token in tokens if token not in own]
    return _with_sets(data, subwords, sorted(set(subwords) - {UNKNOWN}), deleted, sorted(own.difference(tokens)))


def with_prototype_words(
    data: GraphData, graph: KnowledgeGraph, prototype: Prototype | None, vocabulary: Vocabulary
) -> GraphData:
    """`with_prototype`, with sets of words as in Eq. 6."""
    if prototype is None:
        return _with_sets(data, [], [], [], [])
    ours, theirs = _tokens_by_word(graph.named_triples(), vocabulary), _tokens_by_word(prototype.triples, vocabulary)
    inserted = [
        each for each in sorted(set(prototype.subwords) - {UNKNOWN}) if vocabulary.plain_word(each) not in theirs
    ]
    deleted = [token for word, token in theirs.items() if word not in ours]
    added = [token for word, token in ours.items() if word not in theirs]
    return _with_sets(data, prototype.subwords, inserted, deleted, added)


def _tokens_by_word(triples: Iterable[Sequence[str]], vocabulary: Vocabulary) -> dict[str, int]:
    return {
        fold(word): vocabulary.tokens(word, predicate=place == 1)[0][0]
        for triple in triples
        for place, phrase in enumerate(triple)
        for word in WORD.findall(phrase)
    }


def _with_sets(
    data: GraphData, text: list[int], inserted: list[int], deleted: list[int], added: list[int]
) -> GraphData:
    fields = {
        "prototype": [START, *text],
        "inserted": inserted,  # I: in y' and not in x'.
        "deleted": deleted,  # D: in x' and not in x.
        "added": added,  # EditVec's insertions: in x and not in x'.
    }
    data = copy(data)
    for name, values in fields.items():
        data[name], data[f"{name}_length"] = integers(values), integers([len(values)])
    return data
