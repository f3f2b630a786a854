"""BLEU as sums of per-example counts, so that any subset or resample of a test set is scored at once."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU

from kg2text.graphs.graph import Example
from kg2text.metrics.protocols import Protocol

Counts = NDArray[np.int64]  # [..., 10]: the output's and the reference's length, then matches and totals of 1–4-grams.
Score = Callable[[Counts], NDArray[np.float64]]  # From each row of summed counts.
_RESAMPLES, _SEED_DRAWS = 1000, 100


def count_matches(systems: Sequence[Sequence[str]], examples: Sequence[Example], protocol: Protocol) -> Counts:
    """`[systems, examples, 10]`."""
    counts = np.zeros((len(systems), len(examples), 10), dtype=np.int64)
    for number, example in enumerate(examples):
        metric = protocol.metric(protocol.reference_streams([example]))
        for system, outputs in enumerate(systems):
            score = metric.corpus_score(protocol.hypotheses([outputs[number]]), None)
            counts[system, number] = [score.sys_len, score.ref_len, *score.counts, *score.totals]
    return counts


def bleu_of(counts: Counts) -> NDArray[np.float64]:
    """The BLEU of each row of summed counts."""

    def score(row: Counts) -> float:
        length, reference_length, *ngrams = row.tolist()
        return BLEU.compute_bleu(ngrams[:4], ngrams[4:], length, reference_length, smooth_method="exp").score

    return np.apply_along_axis(score, -1, counts)


def percentage_of(counts: Counts) -> NDArray[np.float64]:
    """For rows of how many were right, and out of how many."""
    return 100 * counts[..., 0] / np.maximum(counts[..., 1], 1)


def difference_interval(ours: Counts, theirs: Counts, score: Score = bleu_of) -> tuple[float, float, float]:
    """The mean difference between two systems, and its 95% interval. Both are `[seeds, examples, *]`, paired.

    Two kinds of chance add up: which examples the test set holds (a paired bootstrap), and which seeds were
    run (Student's t, since resampling three seeds would understate their spread). One seed shows only the first.
    """
    seeds, examples, _ = ours.shape
    by_seed = score(ours.sum(1)) - score(theirs.sum(1))
    rng = np.random.default_rng(0)
    weights = rng.multinomial(examples, [1 / examples] * examples, _RESAMPLES)
    draws = (score(weights @ ours) - score(weights @ theirs)).mean(0)
    if seeds > 1:
        draws = draws + by_seed.std(ddof=1) / seeds**0.5 * rng.standard_t(seeds - 1, (_SEED_DRAWS, _RESAMPLES))
    low, high = np.percentile(draws, [2.5, 97.5])
    return float(by_seed.mean()), float(low), float(high)
