"""Coverage and Originality, from section 4.6 of Anchor-to-Prototype, which defines them in words alone."""

from collections.abc import Sequence
from statistics import fmean

from kg2text.graphs.graph import Example
from kg2text.graphs.words import folded_words


def _input_words(example: Example) -> set[str]:
    return set(folded_words(" ".join(example.graph.phrases())))


def coverage(outputs: Sequence[str], examples: Sequence[Example]) -> float:
    """The percentage of a graph's distinct words that its output holds, averaged over graphs."""
    pairs = ((set(folded_words(o)), _input_words(e)) for o, e in zip(outputs, examples, strict=True))
    return 100 * fmean(len(written & given) / max(1, len(given)) for written, given in pairs)


def originality(outputs: Sequence[str], examples: Sequence[Example]) -> float:
    """The percentage of an output's distinct words that are in a reference and not in the graph, averaged."""
    shares = []
    for output, example in zip(outputs, examples, strict=True):
        written = set(folded_words(output))
        referenced = {word for reference in example.references for word in folded_words(reference.text)}
        shares.append(len(written & referenced - _input_words(example)) / max(1, len(written)))
    return 100 * fmean(shares)
