"""Sketches and sentences as arrays of numbers."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from kg2text.common.words import folded_words
from kg2text.describing.profile.general.folder import VECTORS, WORDS
from kg2text.describing.profile.sketches import Form, Known, Point, Sentence, Sketch

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

WORD_WIDTH, _PARTS = 96, 8
PHRASE_WIDTH = 3 * WORD_WIDTH + 2
TOPIC, POINT, FORWARD, REVERSE, GLOBAL = range(5)
NODE_WIDTH = PHRASE_WIDTH + GLOBAL + 1 + len(Form) + len(Known) + 1
TOKEN_WIDTH = WORD_WIDTH + _PARTS + len(Form) + 2
WORTH, NAME, RANK = range(3)  # What the selector says of a link.
MEAN_RANK, RANK_SCALE = 40, 20
_SHORTEST_STEM, _LONGEST_WORD = 4, 30


class Graphs(NamedTuple):
    """Sketches as one relation-split graph, as in GraphWriter: two nodes for each link, and one for the whole."""

    x: Floats  # [nodes, NODE_WIDTH]
    edge_index: Integers  # [2, edges]
    topics: Integers  # [sketches]
    wholes: Integers  # [sketches]
    links: Integers  # [links], the forward node of each


class Features:
    """`vectors` `[words, WORD_WIDTH]` are fixed, so a word that training never met is near those that it did."""

    def __init__(self, words: Sequence[str], vectors: NDArray[np.float16]) -> None:
        self._places, self._vectors = {word: place for place, word in enumerate(words)}, vectors
        self._phrase = lru_cache(1 << 14)(self._read_phrase)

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
        """The first word, the mean, the last word, how many there are, and the share that is unknown."""
        if not (words := folded_words(phrase)):
            return np.zeros(PHRASE_WIDTH, np.float32)
        vectors = np.stack([self._word(word) for word in words])
        counts = [np.log(len(words) + 1), np.mean([word not in self._places for word in words])]
        return np.concatenate([vectors[0], vectors.mean(0), vectors[-1], counts], dtype=np.float32)

    def _node(self, role: int, words: str, form: Form, known: Known | None = None, size: int = 0) -> Floats:
        row = np.zeros(NODE_WIDTH, np.float32)
        row[:PHRASE_WIDTH], row[-1] = self._phrase(words), min(size, 6) / 3
        roles, forms, knowns = PHRASE_WIDTH, PHRASE_WIDTH + GLOBAL + 1, PHRASE_WIDTH + GLOBAL + 1 + len(Form)
        row[[roles + role, forms + form, *([] if known is None else [knowns + known])]] = 1
        return row

    def graphs(self, sketches: Sequence[Sketch]) -> Graphs:
        rows: list[Floats] = []
        edges: list[tuple[int, int]] = []
        topics, wholes, forwards = [], [], []
        for points, links in sketches:
            first, whole = len(rows), len(rows) + len(points) + 2 * len(links)
            rows += [self._point(point, is_topic=not at) for at, point in enumerate(points)]
            edges += [edge for point in range(first, len(rows)) for edge in ((point, whole), (whole, point))]
            for link in links:
                subject, value, forward, reverse = first + link.subject, first + link.object, len(rows), len(rows) + 1
                for role, far_end in ((FORWARD, link.object), (REVERSE, link.subject)):
                    rows.append(self._node(role, link.words, points[far_end].form, link.known, link.size))
                edges += [(subject, forward), (forward, value), (value, reverse), (reverse, subject)]
                forwards.append(forward)
            rows.append(self._node(GLOBAL, "", points[0].form, size=len(links).bit_length()))
            topics.append(first)
            wholes.append(whole)
        edge_index = np.array(edges, np.int64).T
        return Graphs(np.stack(rows), edge_index, *(np.array(each, np.int64) for each in (topics, wholes, forwards)))

    def _point(self, point: Point, is_topic: bool) -> Floats:
        return self._node(TOPIC if is_topic else POINT, point.noun, point.form)

    def sentences(self, sentences: Sequence[Sentence]) -> Floats:
        """`[sentences, tokens, TOKEN_WIDTH]`. The last column is 1 for a token and 0 for padding."""
        rows = np.zeros((len(sentences), max(map(len, sentences)), TOKEN_WIDTH), np.float32)
        for own, sentence in zip(rows, sentences, strict=True):
            for row, (word, part, form, is_labels) in zip(own, sentence, strict=False):
                row[:WORD_WIDTH], row[-2:] = self._phrase(word)[:WORD_WIDTH], (is_labels, 1)
                row[WORD_WIDTH + part - 1] = 1
                if form is not None:
                    row[WORD_WIDTH + _PARTS + form] = 1
        return rows
