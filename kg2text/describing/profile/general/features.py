"""A class's evidence as a graph: one node for the class, and one for each of its paths."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from kg2text.common.words import FUNCTION_WORDS, folded_words
from kg2text.describing.facts.facts import DEFAULT_RANK
from kg2text.describing.facts.values import KINDS
from kg2text.describing.profile import rules
from kg2text.describing.profile.evidence import Evidence, Role, Shapes, Sign
from kg2text.describing.profile.general.folder import VECTORS, WORDS
from kg2text.describing.profile.profile import Kind

Floats = NDArray[np.float32]

THING_KINDS = sorted(KINDS)
WORD_WIDTH, _COUNTS = 96, 28
WORDS_WIDTH = 2 * WORD_WIDTH
COUNTS_WIDTH = _COUNTS + len(Shapes._fields) + len(Kind) + len(Role) + len(THING_KINDS)
_SHORTEST_STEM, _LONGEST_WORD = 4, 30


class Graph(NamedTuple):
    """The class is the first node."""

    words: Floats  # [nodes, WORDS_WIDTH]
    counts: Floats  # [nodes, COUNTS_WIDTH]
    edge_index: NDArray[np.int64]  # [2, edges]


class Features:
    """`vectors` `[words, WORD_WIDTH]` are fixed, so a word that training never met is near those that it did."""

    def __init__(self, words: Sequence[str], vectors: NDArray[np.float16]) -> None:
        self._places, self._vectors = {word: place for place, word in enumerate(words)}, vectors
        self._phrase = lru_cache(1 << 12)(self._read_phrase)

    @classmethod
    def read(cls, folder: Path) -> "Features":
        words = (folder / WORDS).read_text(encoding="utf-8").split()
        return cls(words, safetensors.numpy.load_file(folder / VECTORS)["vectors"])

    def _word(self, word: str) -> Floats:
        """An unknown word is read as the longest that it begins with."""
        stems = (word[:end] for end in range(min(len(word), _LONGEST_WORD), _SHORTEST_STEM - 1, -1))
        place = next((self._places[each] for each in (word, *stems) if each in self._places), None)
        return np.zeros(WORD_WIDTH, np.float32) if place is None else self._vectors[place].astype(np.float32)

    def _read_phrase(self, phrase: str) -> Floats:
        """The mean of its words, and its last."""
        if not (words := [word for word in folded_words(phrase) if word not in FUNCTION_WORDS]):
            return np.zeros(WORDS_WIDTH, np.float32)
        vectors = np.stack([self._word(word) for word in words])
        return np.concatenate([vectors.mean(0), vectors[-1]], dtype=np.float32)

    def graph(self, evidence: Evidence) -> Graph:
        phrases = [evidence.noun, *(sign.heading.words for sign in evidence.signs)]
        counts = [_of_the_class(evidence), *(_of_a_path(sign, evidence) for sign in evidence.signs)]
        # Only the class listens. On held-out collections, paths that heard from others were judged no better.
        edges = [(path, 0) for path in range(1, len(phrases))]
        return Graph(
            np.stack(list(map(self._phrase, phrases))), np.array(counts, np.float32), np.array(edges, np.int64).T
        )


def _one_hot(chosen: object, among: Sequence[object]) -> list[float]:
    return [float(chosen == each) for each in among]


def _scaled(count: float) -> float:
    return math.log1p(min(abs(count), 1e12)) / 5


def _of_the_class(evidence: Evidence) -> list[float]:
    names = evidence.profile.names
    lengths = [len(name.split()) for name in names if name] or [0]
    own = [
        1,
        _scaled(len(names)),
        _scaled(len(evidence.signs)),
        sum(map(bool, names)) / len(names),
        sum(lengths) / len(lengths) / 3,
    ]
    return [
        *own,
        *[0.0] * (_COUNTS - len(own)),
        *evidence.names,
        *[0.0] * (len(Kind) + len(Role)),
        *_one_hot(evidence.kind, THING_KINDS),
    ]


def _of_a_path(sign: Sign, evidence: Evidence) -> list[float]:
    path, relation = sign.path, sign.entry.relations[0]
    least, greatest = map(float, path.least_and_greatest or (0, 0))
    texts = [text for text, _ in path.values] or [""]
    counts = [
        0, _scaled(len(evidence.profile.names)), _scaled(len(evidence.signs)), all(evidence.profile.names),
        path.share, _scaled(path.most), _scaled(path.distinct), path.distinct / path.total,
        (path.values[0][1] if path.values else 0) / path.total, _scaled(sum(map(len, texts)) / len(texts)),
        _scaled(sum(text.count(" ") for text in texts) / len(texts)), _scaled(greatest), least < 0, path.are_whole,
        sign.path.has_years, sign.has_bits, not path.is_direct, 0.5 if sign.place is None else sign.place,
        _scaled(sign.family), bool(sign.heading.unit), sign.heading.can_be_said(evidence.is_in_english),
        len(sign.words) / 4, bool(path.same_as), relation.is_worded, (relation.rank - DEFAULT_RANK) / 20,
        relation.object == "common", relation.of <= {"person", "organism"}, "person" not in relation.of,
    ]  # fmt: skip
    role = rules.role_by_rules(sign, evidence)
    return [
        *counts,
        *sign.shapes,
        *_one_hot(path.kind, list(Kind)),
        *_one_hot(role, list(Role)),
        *_one_hot(evidence.kind, THING_KINDS),
    ]
