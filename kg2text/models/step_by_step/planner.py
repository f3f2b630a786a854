"""Scoring plans by a product of four experts, and finding the best."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise

from kg2text.graphs.graph import KnowledgeGraph
from kg2text.models.step_by_step.walks import Walk, walks

_MOST_IN_A_SENTENCE, _MOST_AT_ONCE = 4, 7  # Triples. A larger graph is planned in parts.
_END, _ANY = "", ""  # In place of a predicate.
_SUREST = 0.999

Counts = dict[str, dict[str, Counter[str]]]  # For each expert, and each thing that it is given: what followed.


class Planner:
    """Counts of how the training texts were planned.

    The experts judge each predicate's direction, how many of a plan's triples go forwards, how a graph of that
    size is split, and which predicate follows which in a sentence. The first and the last are geometric means.
    """

    def __init__(self, counts: Mapping[str, Mapping[str, Mapping[str, int]]]) -> None:
        self.counts: Counts = defaultdict(lambda: defaultdict(Counter))
        for expert, table in counts.items():
            self.counts[expert].update({given: Counter(outcomes) for given, outcomes in table.items()})

    def learn(self, plans: Iterable[Sequence[KnowledgeGraph]]) -> None:
        for sentences in plans:
            triples = [triple for sentence in sentences for triple in sentence.triples]
            for subject, predicate, value in triples:
                for given in (predicate, _ANY):
                    self.counts["direction"][given]["forward" if subject <= value else "back"] += 1
            size = str(len(triples))
            self.counts["forwards"][size][str(sum(subject <= value for subject, _, value in triples))] += 1
            self.counts["split"][size][str(tuple(len(sentence.triples) for sentence in sentences))] += 1
            for sentence in sentences:
                for predicate, following in _transitions(sentence):
                    self.counts["transition"][predicate][following] += 1

    def score(self, sentences: Sequence[KnowledgeGraph]) -> float:
        """The logarithm of the experts' product."""
        parts = [self._by_triple(sentence) for sentence in sentences]
        sizes = tuple(len(sentence.triples) for sentence in sentences)
        return self._total(sizes, sum(forwards for forwards, _ in parts), sum(score for _, score in parts))

    def best_plan(self, graph: KnowledgeGraph) -> list[Walk]:
        numbers = range(len(graph.triples))
        parts = (tuple(numbers[start : start + _MOST_AT_ONCE]) for start in numbers[::_MOST_AT_ONCE])
        return [walk for part in parts for walk in self._best_for(graph, part)]

    def _best_for(self, graph: KnowledgeGraph, triples: tuple[int, ...]) -> tuple[Walk, ...]:
        """Exact, without listing every plan: of those with the same split and as many forward triples, one is kept."""

        @cache
        def sentences(stated: tuple[int, ...]) -> dict[int, tuple[float, Walk]]:
            best: dict[int, tuple[float, Walk]] = {}
            for walk in walks(graph, stated):
                forwards, score = self._by_triple(walk.subgraph(graph))
                if forwards not in best or score > best[forwards][0]:
                    best[forwards] = score, walk
            return best

        @cache
        def plans(left: tuple[int, ...]) -> dict[tuple[tuple[int, ...], int], tuple[float, tuple[Walk, ...]]]:
            best: dict[tuple[tuple[int, ...], int], tuple[float, tuple[Walk, ...]]] = {} if left else {((), 0): (0, ())}
            for first in (each for size in range(1, _MOST_IN_A_SENTENCE + 1) for each in combinations(left, size)):
                for forwards, (score, walk) in sentences(first).items():
                    for (sizes, more), (later, rest) in plans(tuple(n for n in left if n not in first)).items():
                        key = (len(first), *sizes), forwards + more
                        # No expert judges the order of sentences, so rounding must not: the graph's order stands.
                        if key not in best or score + later > best[key][0] + 1e-9:
                            best[key] = score + later, (walk, *rest)
            return best

        found = plans(triples)
        return found[max(found, key=lambda key: self._total(key[0], key[1], found[key][0]))][1]

    def _total(self, sizes: tuple[int, ...], forwards: int, by_triple: float) -> float:
        size = str(sum(sizes))
        whole = self._log_share("split", size, str(sizes)) + self._log_share("forwards", size, str(forwards))
        return whole + by_triple / sum(sizes)

    def _by_triple(self, sentence: KnowledgeGraph) -> tuple[int, float]:
        """How many triples go forwards, and the sum of the scores of their directions and transitions."""
        score = sum(self._log_share("transition", *each) for each in _transitions(sentence))
        for subject, predicate, value in sentence.triples:
            directions = self.counts["direction"].get(predicate) or self.counts["direction"].get(_ANY, Counter())
            share = directions["forward" if subject <= value else "back"] / max(1, directions.total())
            score += math.log(min(max(share, 1 - _SUREST), _SUREST))
        return sum(subject <= value for subject, _, value in sentence.triples), score

    def _log_share(self, expert: str, given: str, outcome: str) -> float:
        """What was never seen counts as seen once. An expert that has never met `given` has no opinion."""
        outcomes = self.counts[expert].get(given, Counter())
        return math.log(max(1, outcomes[outcome]) / (outcomes.total() + 1))


def _transitions(sentence: KnowledgeGraph) -> Iterable[tuple[str, str]]:
    return pairwise([*(triple.predicate for triple in sentence.triples), _END])
