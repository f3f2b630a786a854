"""Retrieving the training sentences that state a graph's triples, or triples like them, in that graph's own names."""

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from kg2text.common.files import write_atomically
from kg2text.graphs.graph import KnowledgeGraph, Mention
from kg2text.graphs.mentions import sentence_bounds, triples_by_sentence
from kg2text.graphs.pairs import Pair
from kg2text.graphs.vocabulary import PAD, START, Vocabulary
from kg2text.nn.prototype_pointer import NO_NAME, OTHER_NAME

KINDS = 4  # The graph's own triples, or only their predicates; each without or with triples that the graph lacks.
_FILE = "precedents.json"
_MOST_CANDIDATES = 40  # For one triple.
_MOST_ACTIONS = 40  # Of one sentence.

Named = tuple[str, str, str]


class Precedent(NamedTuple):
    """A training sentence."""

    graph: int  # Which graph it was written for.
    triples: list[Named]  # Those that it states.
    actions: list[int | str]  # The action before it, and then its subwords and the phrases that it copies.


class _Fit(NamedTuple):
    precedent: int
    kind: int
    lacking: int  # How many of its triples have no counterpart in the graph.
    covered: int  # How many have one.
    names: dict[str, str]  # The graph's name for each of its own.


class Precedents:
    """The training sentences, by their triples and by their predicates."""

    def __init__(self, graphs: Sequence[Sequence[Named]], sentences: Sequence[Precedent]) -> None:
        self.graphs, self.sentences = graphs, sentences
        self._numbers = {frozenset(triples): number for number, triples in enumerate(graphs)}
        self._by_triple: dict[Named, list[int]] = defaultdict(list)
        self._by_predicate: dict[str, list[int]] = defaultdict(list)
        order = random.Random(0).sample(range(len(sentences)), len(sentences))
        for number in sorted(order, key=lambda number: len(sentences[number].triples)):
            for triple in sentences[number].triples:
                self._by_triple[triple].append(number)
                self._by_predicate[triple[1]].append(number)

    @classmethod
    def of(cls, pairs: Iterable[Pair], vocabulary: Vocabulary) -> "Precedents":
        graphs: dict[frozenset[Named], int] = {}
        sentences = []
        for pair in pairs:
            number = graphs.setdefault(frozenset(pair.graph.named_triples()), len(graphs))
            sentences += [Precedent(number, *each) for each in _sentences(pair, vocabulary)]
        return cls([sorted(triples) for triples in graphs], sentences)

    def words_for(self, graph: KnowledgeGraph, vocabulary: Vocabulary, count: int, strangers: bool = False) -> Tensor:
        """`[words, 4]`: the columns of `PrototypeWords`, for up to `count` sentences, the best for each triple in turn.

        None is from a text of this very graph. With `strangers`, none is about any of its subjects either, as
        for a graph of a new domain.
        """
        triples = graph.named_triples()
        own = self._numbers.get(frozenset(triples))
        barred = {subject for subject, _, _ in triples} if strangers else set()
        fits = [self._best_fits(triple, triples, own, barred) for triple in triples]
        chosen = {fit.precedent: fit for rank in zip_longest(*fits) for fit in rank if fit}
        copies = {phrase: vocabulary.size + number for phrase, number in graph.phrases().items()}
        predicates = {predicate for _, predicate, _ in triples}
        rows = [row for fit in list(chosen.values())[:count] for row in self._rows(fit, copies, predicates)]
        return torch.tensor(rows, dtype=torch.int32).view(-1, 4)

    def _best_fits(self, triple: Named, triples: Sequence[Named], own: int | None, barred: set[str]) -> list[_Fit]:
        def allowed(numbers: Iterable[int], most: int) -> list[int]:
            found: list[int] = []
            for number in numbers:
                sentence = self.sentences[number]
                if sentence.graph != own and not any(subject in barred for subject, _, _ in sentence.triples):
                    found.append(number)
                if len(found) == most:
                    break
            return found

        # Of a triple's own sentences the long ones matter too, since they show how it joins the others.
        exact = [] if barred else allowed(self._by_triple.get(triple, ()), 5 * _MOST_CANDIDATES)
        alike = allowed(self._by_predicate.get(triple[1], ()), _MOST_CANDIDATES) if len(exact) < 5 else []
        fits = [self._fit(number, triples) for number in dict.fromkeys(exact + alike)]
        return sorted(fits, key=lambda fit: (fit.kind > 2, fit.lacking, -fit.covered))

    def _fit(self, number: int, triples: Sequence[Named]) -> _Fit:
        """Pair a sentence's triples with the graph's: first the same ones, then those with the same predicate."""
        stated = self.sentences[number].triples
        same = [triple for triple in stated if triple in triples]
        names = {name: name for subject, _, value in same for name in (subject, value)}
        free = [triple for triple in triples if triple not in same]
        for subject, predicate, value in (triple for triple in stated if triple not in same):
            for other in free:
                if other == (names.get(subject, other[0]), predicate, names.get(value, other[2])):
                    names |= {subject: other[0], value: other[2]}
                    free.remove(other)
                    break
        covered = len(triples) - len(free)
        lacking = len(stated) - covered
        return _Fit(number, (1 if same else 3) + bool(lacking), lacking, covered, names)

    def _rows(self, fit: _Fit, copies: dict[str, int], predicates: set[str]) -> Iterator[tuple[int, int, int, int]]:
        def renamed(phrase: str) -> int:
            return copies[fit.names.get(phrase, phrase)] if phrase in fit.names or phrase in predicates else OTHER_NAME

        source = self.sentences[fit.precedent].actions
        actions = [renamed(each) if isinstance(each, str) else each for each in source]
        names = [action if isinstance(each, str) else NO_NAME for action, each in zip(actions, source, strict=True)]
        before, ahead = [NO_NAME, *_carried(names)], _carried(names[::-1])[::-1]
        for place, action in enumerate(actions):
            is_writable = place > 0 and action != OTHER_NAME
            yield PAD if action == OTHER_NAME else action, fit.kind * is_writable, before[place], ahead[place]

    def save(self, folder: Path) -> None:
        write_atomically(folder / _FILE, json.dumps([self.graphs, self.sentences], ensure_ascii=False))

    @classmethod
    def load(cls, folder: Path) -> "Precedents":
        graphs, sentences = json.loads((folder / _FILE).read_bytes())
        return cls(
            [list(map(tuple, triples)) for triples in graphs],
            [Precedent(graph, list(map(tuple, triples)), actions) for graph, triples, actions in sentences],
        )


def _carried(names: Sequence[int]) -> list[int]:
    """At each place, the last name so far."""
    carried = [NO_NAME]
    for name in names:
        carried.append(carried[-1] if name == NO_NAME else name)
    return carried[1:]


def _sentences(pair: Pair, vocabulary: Vocabulary) -> Iterator[tuple[list[Named], list[int | str]]]:
    graph, text = pair.graph, pair.text
    phrases, triples = list(graph.phrases()), graph.named_triples()
    previous: int | str = START
    groups = triples_by_sentence(text, pair.copies, graph)
    for (start, end), group in zip(pairwise(sentence_bounds(text, pair.copies)), groups, strict=True):
        copies = [Mention(m.start - start, m.end - start, m.phrase) for m in pair.copies if start <= m.start < end]
        encoded = vocabulary.encode(text[start:end].rstrip(), graph, copies)
        actions: list[int | str] = [previous]
        actions += [action if action < vocabulary.size else phrases[action - vocabulary.size] for action in encoded]
        if group:
            yield [triples[number] for number in group], actions[:_MOST_ACTIONS]
        previous = actions[-1]
