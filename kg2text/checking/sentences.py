"""Cutting a text into sentences that each name their entities in full, as a model's sentences do."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kg2text.checking.wordings import KIND_WORDS
from kg2text.graphs.grammar import predicate_phrase
from kg2text.graphs.graph import KnowledgeGraph, Mention, Triple
from kg2text.graphs.mentions import sentence_bounds

_KIND = "|".join(sorted(KIND_WORDS))
_REFERRING = re.compile(rf"\b(?:he|she|it|they|his|her|its|their|him|th(?:e|is) (?:{_KIND})(?! of))\b", re.IGNORECASE)
_HE, _HIS = re.compile(r"(?<=and) s?he\b"), re.compile(r"\b(?:his|her)\b")
_POSSESSIVES = ("his", "her", "its", "their")


def as_said(graph: KnowledgeGraph) -> KnowledgeGraph:
    """`graph` with each predicate as a sentence would hold it: `owned by` as `is owned by`."""
    triples = (Triple(s, predicate_phrase(p, graph.entities[o].name), o) for s, p, o in graph.triples)
    return KnowledgeGraph(graph.entities, tuple(triples))


def split_text(
    text: str, mentions: Sequence[Mention], graph: KnowledgeGraph
) -> Iterator[tuple[str, KnowledgeGraph] | None]:
    """Each sentence with the triples that it states, or None for one whose mentions do not all align.

    Every mention is replaced by its entity's name, and so is a pronoun for the one entity that is missing.
    """
    phrases = list(graph.phrases())
    names = {entity.name for entity in graph.entities}
    mentions = [mention for mention in mentions if phrases[mention.phrase] in names]
    bounds = sentence_bounds(text, mentions)
    spans = [[m for m in mentions if start <= m.start < end] for start, end in pairwise(bounds)]
    named = [{phrases[mention.phrase] for mention in each} for each in spans]
    groups: list[list[int]] = [[] for _ in named]
    for number, (subject, _, value) in enumerate(graph.named_triples()):
        evidence = [2 * (value in each) + (subject in each) for each in named]
        groups[evidence.index(max(evidence))].append(number)

    for (start, end), own, found, group in zip(pairwise(bounds), spans, named, groups, strict=True):
        part = as_said(graph.subgraph(group))
        needed = {entity.name for entity in part.entities}
        edges = [start, *(edge for mention in own for edge in mention[:2]), end]
        gaps = [text[left:right] for left, right in zip(edges[::2], edges[1::2], strict=True)]
        missing = needed - found
        referent = min(missing) if len(missing) == 1 else phrases[own[0].phrase] if own else ""
        at = next((number for number, gap in enumerate(gaps) if _REFERRING.search(gap)), None)
        if len(missing) == 1 and at is not None:
            gaps[at], found = _name_first_pronoun(gaps[at], referent), found | missing
        # A model never knows a gender, so no later `he` or `his` may be in what it learns from.
        gaps = [f"{referent}'s".join(_HIS.split(_HE.sub("", gap))) for gap in gaps]
        filled = "".join(gap + (phrases[m.phrase] if m else "") for gap, m in zip(gaps, [*own, None], strict=True))
        yield (filled.strip(), part) if group and found == needed else None


def _name_first_pronoun(gap: str, name: str) -> str:
    return _REFERRING.sub(lambda match: name + "'s" * (match[0].lower() in _POSSESSIVES), gap, count=1)
