"""A training text as sentences that each name their entities in full, as the grammar's proposals do."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kg2text.common.english.dates import is_date
from kg2text.common.english.dictionary import LISTS
from kg2text.common.english.labels import Filler, predicate_phrase
from kg2text.graphs.graph import KnowledgeGraph, Mention, Triple
from kg2text.graphs.mentions import sentence_bounds

_PRONOUNS = "|".join(sorted(LISTS["pronouns"] | LISTS["possessives"]))
_KINDS = "|".join(sorted(LISTS["kind_words"]))
_REFERRING = re.compile(rf"\b(?:{_PRONOUNS}|him|th(?:e|is) (?:{_KINDS})(?! of))\b", re.IGNORECASE)


class AlignedSentence(NamedTuple):
    """A sentence as its names, and the words before each and after the last."""

    gaps: tuple[str, ...]
    names: tuple[str, ...]
    graph: KnowledgeGraph  # The triples that it states, as a model reads them.


def said(label: str, value: str) -> str:
    """A predicate as a sentence would hold it before `value`: `owned by` as `is owned by`."""
    is_year = len(value) == 4 and value.isdigit()
    phrase = predicate_phrase(
        label, Filler.DATE if is_date(value) else Filler.YEAR_OR_NUMBER if is_year else Filler.NAME
    )
    return phrase[:-2] + "on" if is_date(value) and phrase.endswith(" in") else phrase


def as_said(graph: KnowledgeGraph) -> KnowledgeGraph:
    """`graph` as a model of single sentences reads it."""
    triples = (Triple(s, said(p, graph.entities[o].name), o) for s, p, o in graph.triples)
    return KnowledgeGraph(graph.entities, tuple(triples))


def aligned_sentences(text: str, mentions: Sequence[Mention], graph: KnowledgeGraph) -> Iterator[AlignedSentence]:
    """The sentences that name all the entities of their triples, and no others. One may be named by a pronoun."""
    phrases, entities = list(graph.phrases()), {entity.name for entity in graph.entities}
    mentions = [mention for mention in mentions if phrases[mention.phrase] in entities]
    bounds = list(pairwise(sentence_bounds(text, mentions)))
    spans = [[mention for mention in mentions if start <= mention.start < end] for start, end in bounds]
    named = [[phrases[mention.phrase] for mention in each] for each in spans]
    groups: list[list[int]] = [[] for _ in named]
    for number, (subject, _, value) in enumerate(graph.named_triples()):
        evidence = [2 * (value in each) + (subject in each) for each in named]
        groups[evidence.index(max(evidence))].append(number)

    for (start, end), own, names, group in zip(bounds, spans, named, groups, strict=True):
        part = as_said(graph.subgraph(group))
        needed = {entity.name for entity in part.entities}
        edges = [start, *(edge for mention in own for edge in mention[:2]), end]
        gaps = [text[left:right] for left, right in zip(edges[::2], edges[1::2], strict=True)]
        if len(missing := needed.difference(names)) == 1:
            _name_first_pronoun(gaps, names, missing.pop())
        if group and set(names) == needed:
            yield AlignedSentence(_tidied(gaps), tuple(names), part)


def _name_first_pronoun(gaps: list[str], names: list[str], name: str) -> None:
    for at, gap in enumerate(gaps):
        if match := _REFERRING.search(gap):
            ending = "'s" if match[0].lower() in LISTS["possessives"] else ""
            gaps[at : at + 1] = gap[: match.start()], ending + gap[match.end() :]
            names.insert(at, name)
            return


def _tidied(gaps: list[str]) -> tuple[str, ...]:
    """Without `the` before a name, which the grammar decides, unless a noun follows: `the Serie A league`."""
    tidied = [gaps[0].lstrip(), *gaps[1:-1], gaps[-1].rstrip()]
    for at, following in enumerate(gaps[1:]):
        before, _, last = tidied[at].rstrip().rpartition(" ")
        if last.lower() == "the" and LISTS["apposed"].isdisjoint(following.replace(".", " ").split()[:1]):
            tidied[at] = f"{before} " if tidied[at].rstrip() != last else ""
    return tuple(tidied)
