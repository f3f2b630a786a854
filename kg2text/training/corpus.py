"""Pairs as batches."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor
from torch_geometric.data import Batch
from torch_geometric.utils import scatter

from kg2text.graphs.data import ENTITY, FORWARD, REVERSE, GraphData, Transform, pair_to_data
from kg2text.graphs.pairs import Pair
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.training.guides import Guides

# Of a hidden predicate's words. The rest stay, since a new predicate often has some familiar words.
_HIDDEN_WORD_SHARE = 0.75
_WHOLES_IN_A_BATCH = 16


class Corpus:
    """Pairs as tensors, made once."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        vocabulary: Vocabulary,
        guides: Guides | None = None,
        transform: Transform | None = None,
    ) -> None:
        def as_data(pair: Pair) -> GraphData:
            data = pair_to_data(pair, vocabulary)
            return transform(data) if transform else data

        self.items = items = list(map(as_data, pairs))
        self.wholes = {number: as_data(pair.whole) for number, pair in enumerate(pairs) if pair.whole}
        self.guides, self.vocabulary_size = guides, vocabulary.size
        self.target_lengths = [len(item.target) for item in items]
        self.sizes = [len(item.target) + item.num_nodes for item in items]
        lengths = [
            (vocabulary.spelled_length(pair.graph) or len(item.token), len(item.target))
            for pair, item in zip(pairs, items, strict=True)
        ]
        # Where texts are far longer than their graphs, as abstracts are, it is their padding that costs most.
        texts_first = sum(text - 2 * graph for graph, text in lengths) > 0
        # Coarse enough that a batch has other members in each epoch.
        self.buckets = [(text // 8, graph // 2) if texts_first else (graph // 8, text // 2) for graph, text in lengths]

    def count_nodes(self, numbers: Sequence[int]) -> int:
        return sum(self.sizes[number] - self.target_lengths[number] for number in numbers)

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

    def batch(self, numbers: Sequence[int], hiding: Config | None = None) -> GraphData:
        """These pairs as one batch. With `hiding`, torch's generator picks what to hide, and shuffles."""
        items = [self.items[number] for number in numbers]
        if self.guides:
            items = self.guides.added(numbers, items, hiding.hide_prototypes if hiding else 0.0)

        def collate(graphs: list[GraphData]) -> GraphData:
            batch = Batch.from_data_list(graphs)
            if hiding and hiding.shuffle_phrases:
                shuffle_phrases(batch, self.vocabulary_size)
            return hide_words(batch, hiding.hide_names, hiding.hide_predicates) if hiding else batch

        batch = collate(items)
        if self.wholes:
            # A whole graph costs as much as several sentences, and the anchor learns from few.
            wholes = [self.wholes[number] for number in numbers if number in self.wholes]
            batch.whole = collate(wholes[:_WHOLES_IN_A_BATCH] or items[:1])
        return batch


def shuffle_phrases(batch: GraphData, vocabulary_size: int) -> None:
    """Number each graph's phrases in a random order, wherever the batch refers to them.

    Phrases are numbered as the triples first hold them, so in most of WebNLG triple i's object is entity i + 1.
    A model could tell the edges from that, with no encoder at all.
    """
    graphs = torch.arange(batch.num_graphs)
    title_owner = graphs.repeat_interleave(batch.title_length)
    owner, phrase = torch.cat([batch.batch, title_owner]), torch.cat([batch.node_phrase, batch.title_phrase])
    counts = scatter(phrase, owner, reduce="max") + 1
    places = torch.arange(int(counts.max()) + 1)
    numbers = torch.where(places < counts[:, None], torch.rand(len(graphs), len(places)), 1 + places).argsort(1)

    def renumbered(values: Tensor, owner: Tensor, first: int) -> Tensor:
        return torch.where(values < first, values, first + numbers[owner, (values - first).clamp(min=0)]).to(values)

    batch.node_phrase = renumbered(batch.node_phrase, batch.batch, 0)
    batch.title_phrase = renumbered(batch.title_phrase, title_owner, 0)
    batch.target = renumbered(batch.target, graphs.repeat_interleave(batch.target_length), vocabulary_size)
    if "precedent" in batch:
        owner = graphs.repeat_interleave(batch.precedent_length)[:, None]
        batch.precedent = renumbered(batch.precedent, owner, vocabulary_size)


def hide_words(batch: GraphData, names: float, predicates: float) -> GraphData:
    """Replace some phrases' words by their shapes, so that a model learns to copy what it does not know.

    Each graph draws its own rate, so that some have nothing that it knows.
    """
    rate = (2 * torch.rand(batch.num_graphs))[batch.batch]
    chance = rate * torch.where(batch.node_kind == ENTITY, names, predicates)
    node_hidden = batch.node_hideable & (torch.rand(batch.num_nodes) < chance)
    token_kind = batch.node_kind.repeat_interleave(batch.node_length)
    hidden = node_hidden.repeat_interleave(batch.node_length)
    hidden &= (token_kind == ENTITY) | (torch.rand(len(hidden)) < _HIDDEN_WORD_SHARE)
    hidden[token_kind == REVERSE] = hidden[token_kind == FORWARD]
    batch.token = torch.where(hidden, batch.hidden_token, batch.token)
    return batch
