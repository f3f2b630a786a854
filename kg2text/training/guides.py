"""What is retrieved for each pair of a corpus."""

from collections.abc import Sequence
from functools import cache, partial

import torch

from kg2text.graphs.data import GraphData
from kg2text.graphs.pairs import Pair
from kg2text.models.folder import Model
from kg2text.models.inputs import precedent_words, prototype_for, with_guidance
from kg2text.models.prototypes import Prototype


class Guides:
    """`prototypes` lists, for each pair, those that may guide it."""

    def __init__(self, model: Model, pairs: Sequence[Pair], prototypes: Sequence[Sequence[Prototype]]) -> None:
        self.model, self.pairs, self.prototypes = model, pairs, prototypes
        self._precedents = cache(partial(precedent_words, model))

    @classmethod
    def for_training(cls, model: Model, pairs: Sequence[Pair]) -> "Guides":
        """The training pairs' prototypes are their descriptions' neighbours.

        A language model would learn to copy a text that was chosen for being like its target, and get none in use.
        """
        if model.config.prototype_text:
            return cls.as_in_use(model, pairs)
        if not (known := model.prototypes):
            return cls(model, pairs, [()] * len(pairs))
        return cls(model, pairs, [[known.entries[number] for number in numbers] for numbers in known.by_description()])

    @classmethod
    def as_in_use(cls, model: Model, pairs: Sequence[Pair]) -> "Guides":
        nearest = map(cache(partial(prototype_for, model)), (pair.graph for pair in pairs))
        return cls(model, pairs, [[each] if each else [] for each in nearest])

    def added(self, numbers: Sequence[int], items: Sequence[GraphData], hidden_share: float) -> list[GraphData]:
        """The items of these pairs, each with a prototype that torch's generator picks.

        A share gets `[DEFAULT]` instead. Half of those get no sentences, and half get only those about other things.
        """
        guided = []
        for number, item, (keep, pick) in zip(numbers, items, torch.rand(len(items), 2).tolist(), strict=True):
            graph, is_hidden = self.pairs[number].graph, keep < hidden_share
            choices = () if is_hidden else self.prototypes[number]
            words = self._precedents(graph, is_hidden)
            if words is not None and keep < hidden_share / 2:
                words = words[:0]
            prototype = choices[int(pick * len(choices))] if choices else None
            guided.append(with_guidance(self.model, item, graph, prototype, words))
        return guided
