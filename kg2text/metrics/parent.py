"""PARENT (Dhingra et al., 2019), with its word-overlap model: n-grams count if a reference or the graph has them."""

from collections import Counter
from collections.abc import Sequence
from math import prod, sqrt
from statistics import fmean
from typing import NamedTuple

from kg2text.common.words import folded_words
from kg2text.graphs.graph import Example

_ORDERS, _INSTEAD_OF_ZERO = range(1, 5), 1e-5

Words = Sequence[str]
Ngrams = Counter[tuple[str, ...]]


class Parent(NamedTuple):
    precision: float
    recall: float
    f: float


def parent(outputs: Sequence[str], examples: Sequence[Example], references: int | None = None) -> Parent:
    """The means over all examples, in percent. Each is scored against its first `references`."""
    scores = []
    for output, example in zip(outputs, examples, strict=True):
        graph = example.graph
        records = [f"{subject} {value}" for subject, _, value in graph.named_triples()]
        records = records or [entity.name for entity in graph.entities]
        texts = [folded_words(each.text) for each in example.references[:references]]
        scores.append(parent_of(folded_words(output), texts, list(map(folded_words, records))))
    return Parent(*(100 * fmean(column) for column in zip(*scores, strict=True)))


def parent_of(output: Words, references: Sequence[Words], records: Sequence[Words]) -> Parent:
    """For one text. A record is the words of a triple's two ends. The reference with the best F counts."""
    given = {word for record in records for word in record}
    mentioned = [_longest_in_common(record, output) / len(record) for record in records if record]
    record_recall = (fmean(mentioned) if mentioned else 1.0) or _INSTEAD_OF_ZERO  # Eq. 6
    written, scores = [_ngrams(output, order) for order in _ORDERS], []
    for reference in references:
        pairs = list(zip(written, (_ngrams(reference, order) for order in _ORDERS), strict=True))
        precision = _geometric_mean([_precision(ours, theirs, given) for ours, theirs in pairs])
        reference_recall = _geometric_mean([_recall(ours, theirs, given) for ours, theirs in pairs])
        recall = sqrt((reference_recall or _INSTEAD_OF_ZERO) * record_recall)  # Eq. 4, with λ = ½
        scores.append(Parent(precision, recall, 2 * precision * recall / (precision + recall)))
    return max(scores, key=lambda each: each.f)


def _ngrams(words: Words, order: int) -> Ngrams:
    return Counter(tuple(words[start : start + order]) for start in range(len(words) - order + 1))


def _entailed(ngram: tuple[str, ...], given: set[str]) -> float:
    return sum(word in given for word in ngram) / len(ngram)


def _precision(ours: Ngrams, theirs: Ngrams, given: set[str]) -> float:
    """Eq. 2"""
    unreferenced = sum(count * _entailed(ngram, given) for ngram, count in (ours - theirs).items())
    return ((ours & theirs).total() + unreferenced) / ours.total() if ours else 0.0


def _recall(ours: Ngrams, theirs: Ngrams, given: set[str]) -> float:
    """Eq. 5: what a reference adds to the graph need not be recalled."""
    found, wanted = (sum(n * _entailed(ngram, given) for ngram, n in each.items()) for each in (ours & theirs, theirs))
    return found / wanted if wanted else 1.0


def _geometric_mean(by_order: Sequence[float]) -> float:
    unigrams, *longer = by_order
    return float((unigrams * prod(each or _INSTEAD_OF_ZERO for each in longer)) ** (1 / len(by_order)))


def _longest_in_common(first: Words, second: Words) -> int:
    """The length of the longest common subsequence."""
    lengths = [0] * (len(second) + 1)
    for word in first:
        before, lengths = lengths, [0]
        for place, other in enumerate(second):
            lengths.append(before[place] + 1 if word == other else max(before[place + 1], lengths[place]))
    return lengths[-1]
