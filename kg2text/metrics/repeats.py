"""Repeated sentences and clauses: GraphWriter's post-processing that removes them, and how many there are."""

import re
from collections.abc import Iterator, Sequence

from kg2text.common.words import folded_words, split_sentences


def prune(text: str) -> str:
    """`text` without repeated sentences and repeated coordinated clauses."""
    return "".join(kept for _, kept in _pruned_sentences(text)).strip()


def sentences_with_repeat(outputs: Sequence[str]) -> float:
    """The percentage of all sentences that `prune` would shorten or remove."""
    changed = [kept != sentence for output in outputs for sentence, kept in _pruned_sentences(output) if sentence]
    return 100 * sum(changed) / max(1, len(changed))


def _pruned_sentences(text: str) -> Iterator[tuple[str, str]]:
    """Each sentence, and what is kept of it."""
    seen = set()
    for sentence in split_sentences(text):
        kept = _without_repeated_clauses(sentence)
        words = tuple(folded_words(kept))
        yield sentence, "" if words in seen else kept
        seen.add(words)


def _without_repeated_clauses(sentence: str) -> str:
    body, ending = re.fullmatch(r"(.*?)([\s.!?]*)", sentence, re.DOTALL).groups()  # type: ignore[union-attr]
    first, *rest = re.split(r"(\s?[,;] (?:and |or |but )?| (?:and|or|but) )", body)
    kept, seen = first, [folded_words(first)]
    for joint, clause in zip(rest[::2], rest[1::2], strict=True):
        words = folded_words(clause)
        # `A is in B and is in B` repeats the end of a clause. One word after a comma may be an address.
        is_repeat = any(earlier[-len(words) :] == words for earlier in seen)
        if not is_repeat or (joint.strip() == "," and words not in seen[1:]):
            kept += joint + clause
            seen.append(words)
    return kept + ending
