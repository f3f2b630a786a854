"""A topic's statements as a relation-split graph, with cues that need no knowledge of its vocabulary."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import torch

from kg2text.common.english.dates import write_date
from kg2text.common.words import folded_words
from kg2text.graphs.data import GraphData, to_data
from kg2text.graphs.graph import Entity, KnowledgeGraph, Triple
from kg2text.graphs.names import predicate_words, split_camel_case
from kg2text.graphs.terms import LABEL, TYPE, Literal, Statement, Term, text_of
from kg2text.graphs.vocabulary import Vocabulary

CUES = 12


class Link(NamedTuple):
    """A statement, as seen from its topic."""

    predicate: str
    is_incoming: bool
    value: Term


class Neighbourhood(NamedTuple):
    topic: str
    statements: Sequence[Statement]  # Each has the topic at one end.

    def links(self) -> list[Link]:
        return [Link(p, s != self.topic, o if s == self.topic else s) for s, p, o in self.statements]

    def graph(self) -> KnowledgeGraph:
        """Each node under the words of its IRI or its text, and typed by its kind of value."""
        nodes = list(dict.fromkeys([self.topic, *(link.value for link in self.links())]))
        place = {node: number for number, node in enumerate(nodes)}
        entities = tuple(Entity(_name(node), self._kind(node)) for node in nodes)
        return KnowledgeGraph(
            entities, tuple(Triple(place[s], predicate_words(_last_step(p)), place[o]) for s, p, o in self.statements)
        )

    def _kind(self, node: Term) -> str:
        if isinstance(node, Literal):
            return "date" if write_date(node.text) else "text" if any(map(str.isalpha, node.text)) else "number"
        if node == self.topic:
            return "topic"
        return "thing" if urlsplit(node).netloc == urlsplit(self.topic).netloc else "elsewhere"


class Census:
    """How many topics of a collection have each predicate, and each with a given value. It needs no labels."""

    def __init__(self, neighbourhoods: Iterable[Neighbourhood]) -> None:
        self.topics, self.predicates, self.links = 0, Counter[tuple[str, bool]](), Counter[Link]()
        for each in neighbourhoods:
            self.topics += 1
            self.predicates.update({link[:2] for link in each.links()})
            self.links.update(set(each.links()))

    def cues(self, neighbourhood: Neighbourhood) -> list[list[float]]:
        """`CUES` numbers for each statement."""
        links = neighbourhood.links()
        siblings, repeats = Counter(link[:2] for link in links), Counter(_name(link.value).lower() for link in links)
        labels = (text_of(link.value) for link in links if link.predicate == LABEL)
        own_words = set(folded_words(" ".join([_name(neighbourhood.topic), *labels])))
        rows = []
        for link in links:
            words = folded_words(_name(link.value))
            with_predicate, with_value = self.predicates[link[:2]], self.links[link]
            rows.append(
                [
                    math.log(siblings[link[:2]]),
                    1 / siblings[link[:2]],
                    math.log(len(links) / 30),
                    math.log(len(siblings) / 12),
                    with_predicate / max(1, self.topics),
                    with_value / max(1, with_predicate),
                    float(with_value <= 1),
                    float(repeats[_name(link.value).lower()] > 1),
                    sum(word in own_words for word in words) / max(1, len(words)),
                    math.log1p(len(words)),
                    float(link.is_incoming),
                    float(link.predicate == TYPE),
                ]
            )
        return rows


def neighbourhood_data(neighbourhood: Neighbourhood, census: Census, vocabulary: Vocabulary) -> GraphData:
    """`to_data`, with `cues` `[triples, CUES]`."""
    data = to_data(neighbourhood.graph(), vocabulary)
    data.cues = torch.tensor(census.cues(neighbourhood)).view(-1, CUES)
    data.node_hideable = torch.ones(data.num_nodes, dtype=torch.bool)
    return data


def _last_step(iri: str) -> str:
    return unquote(iri.rstrip("/#").replace("#", "/").rpartition("/")[2])


def _name(node: Term) -> str:
    if isinstance(node, Literal):
        return node.text
    last = _last_step(node)
    if last.isdigit():  # Only the step before a number says what `actor/728` is.
        last = f"{_last_step(node.rstrip('/').removesuffix(last))} {last}"
    return split_camel_case(last).replace("_", " ")
