"""Examples as aligned graph–text pairs, and pairs as batches."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch_geometric.data import Batch

from kg2text.graphs.data import ENTITY, FORWARD, REVERSE, GraphData, integers, to_data
from kg2text.graphs.graph import Example, KnowledgeGraph, Mention
from kg2text.graphs.mentions import derive_groups, mentions_of
from kg2text.graphs.vocabulary import END, Vocabulary
from kg2text.models.config import Config
from kg2text.models.prototypes import Prototype, with_prototype

# Of a hidden predicate's words. The rest stay, since a new predicate often has some familiar words.
_HIDDEN_WORD_SHARE = 0.75


class Pair(NamedTuple):
    """A graph, one text for it, and how the two line up."""

    graph: KnowledgeGraph
    text: str
    copies: tuple[Mention, ...]
    groups: tuple[tuple[int, ...], ...]
    complete: bool  # Whether the text names every entity.


def align(examples: Iterable[Example], config: Config) -> list[Pair]:
    """A pair for each reference."""
    pairs = []
    for example in examples:
        graph = example.graph
        entities = set(range(len({entity.name for entity in graph.entities})))
        for reference in example.references:
            mentions = mentions_of(reference, graph)
            groups = reference.groups or derive_groups(reference.text, mentions, graph)
            complete = entities <= {mention.phrase for mention in mentions}
            pairs.append(Pair(graph, reference.text, mentions if config.copy else (), groups, complete))
    return pairs


def pair_to_data(pair: Pair, vocabulary: Vocabulary) -> GraphData:
    """`to_data`, with the pair's target and sentence groups."""
    data = to_data(pair.graph, vocabulary)
    actions = [*vocabulary.encode(pair.text, pair.graph, pair.copies), END]
    group_of = {triple: number for number, group in enumerate(pair.groups) for triple in group}
    data.target, data.target_length = integers(actions), integers([len(actions)])
    data.node_copied = torch.isin(data.node_phrase, integers([mention.phrase for mention in pair.copies]))
    data.triple_group = integers([group_of[triple] for triple in range(len(pair.graph.triples))])
    return data


class Corpus:
    """Pairs as tensors, made once. `prototypes` lists, for each pair, those that may guide it."""

    def __init__(self, items: Sequence[GraphData], prototypes: Sequence[Sequence[Prototype]] | None = None) -> None:
        self.items, self.prototypes = items, prototypes
        self.target_lengths = [len(item.target) for item in items]
        self.sizes = [len(item.target) + item.num_nodes for item in items]
        # Coarse enough that a batch has other members in each epoch.
        self.buckets = [(len(item.token) // 8, len(item.target) // 2) for item in items]

    def plan_epoch(self, budget: int, rng: random.Random) -> list[list[int]]:
        """Every pair once, in shuffled batches of like length that hold at most `budget` padded tokens.

        A pair's tokens are its actions and its nodes. One that is over the budget is a batch of its own.
        """
        order = list(range(len(self.items)))
        rng.shuffle(order)
        order.sort(key=self.buckets.__getitem__)
        batches: list[list[int]] = []
        largest = 0
        for number in order:
            largest = max(largest, self.sizes[number])
            if not batches or largest * (len(batches[-1]) + 1) > budget:
                batches.append([])
                largest = self.sizes[number]
            batches[-1].append(number)
        rng.shuffle(batches)
        return batches

    def batch(self, numbers: Sequence[int], hide_prototypes: float = 0.0) -> GraphData:
        """These pairs as one batch, each with a prototype drawn by torch's generator."""
        items = [self.items[number] for number in numbers]
        if self.prototypes is not None:
            for place, (keep, pick) in enumerate(torch.rand(len(items), 2).tolist()):
                choices = self.prototypes[numbers[place]] if keep >= hide_prototypes else ()
                items[place] = with_prototype(items[place], choices[int(pick * len(choices))] if choices else None)
        return Batch.from_data_list(items)


def hide_words(batch: GraphData, names: float, predicates: float) -> GraphData:
    """Replace some phrases' words by their shapes, so that a model learns to copy what it does not know.

    Only phrases that the target copies are hidden: guessing `was born in` from a hidden `birth place` would
    teach the model to invent. Each graph draws its own rate, so that some have nothing that it knows.
    """
    rate = (2 * torch.rand(batch.num_graphs))[batch.batch]
    chance = rate * torch.where(batch.node_kind == ENTITY, names, predicates)
    node_hidden = batch.node_copied & (torch.rand(batch.num_nodes) < chance)
    token_kind = batch.node_kind.repeat_interleave(batch.node_length)
    hidden = node_hidden.repeat_interleave(batch.node_length)
    hidden &= (token_kind == ENTITY) | (torch.rand(len(hidden)) < _HIDDEN_WORD_SHARE)
    hidden[token_kind == REVERSE] = hidden[token_kind == FORWARD]
    batch.token = torch.where(hidden, batch.hidden_token, batch.token)
    return batch
