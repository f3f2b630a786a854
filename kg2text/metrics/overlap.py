"""How much of its graph a text holds, by measures that the two papers define in words alone.

Coverage and Originality are from section 4.6 of Anchor-to-Prototype, and the entities left out from 5.2 of GraphWriter.
"""

from collections.abc import Sequence
from statistics import fmean

from kg2text.common.words import folded_words
from kg2text.graphs.graph import Example


def _input_words(example: Example) -> set[str]:
    return set(folded_words(" ".join(example.graph.phrases())))


def coverage(outputs: Sequence[str], examples: Sequence[Example]) -> float:
    """The percentage of a graph's distinct words that its output holds, averaged over graphs."""
    pairs = ((set(folded_words(o)), _input_words(e)) for o, e in zip(outputs, examples, strict=True))
    return 100 * fmean(len(written & given) / max(1, len(given)) for written, given in pairs)


def entities_left_out(outputs: Sequence[str], examples: Sequence[Example]) -> float:
    """The percentage of all graphs' entities whose name or alias is not in the output, as whole words."""

    def spelled(text: str) -> str:
        return f" {' '.join(folded_words(text) or text.split())} "

    missing = [
        not any(spelled(name) in written for name in (entity.name, *entity.aliases))
        for written, example in zip(map(spelled, outputs), examples, strict=True)
        for entity in example.graph.entities
    ]
    return 100 * sum(missing) / max(1, len(missing))


def originality(outputs: Sequence[str], examples: Sequence[Example]) -> float:
    """The percentage of an output's distinct words that are in a reference and not in the graph, averaged."""
    shares = []
    for output, example in zip(outputs, examples, strict=True):
        written = set(folded_words(output))
        referenced = {word for reference in example.references for word in folded_words(reference.text)}
        shares.append(len(written & referenced - _input_words(example)) / max(1, len(written)))
    return 100 * fmean(shares)
