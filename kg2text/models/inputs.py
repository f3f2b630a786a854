"""What a model is given of a graph, in training and in use alike."""

from copy import copy

from torch import Tensor

from kg2text.graphs.data import GraphData, integers
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.models.folder import Model
from kg2text.models.prototypes import Prototype, with_prototype, with_prototype_words


def prototype_for(model: Model, graph: KnowledgeGraph) -> Prototype | None:
    """The training text that guides `model` for `graph` in use, if any does."""
    if model.prototypes is None or _goes_unguided(model, graph):
        return None
    return model.prototypes.by_triples(graph)


def _goes_unguided(model: Model, graph: KnowledgeGraph) -> bool:
    """A text about other predicates can only lend them its own words."""
    if not model.config.guide_known_only or model.prototypes is None:
        return False
    return any(triple.predicate not in model.prototypes.predicates for triple in graph.triples)


def precedent_words(model: Model, graph: KnowledgeGraph, strangers: bool = False) -> Tensor | None:
    """The words of the training sentences that `model` follows for `graph`, if it follows any."""
    if model.precedents is None:
        return None
    count = 0 if _goes_unguided(model, graph) else model.config.prototype_sentences
    return model.precedents.words_for(graph, model.vocabulary, count, strangers)


def with_guidance(
    model: Model, data: GraphData, graph: KnowledgeGraph, prototype: Prototype | None, precedents: Tensor | None
) -> GraphData:
    """A copy of `data`, with whichever of the two `model` reads."""
    if model.prototypes and model.config.word_sets == "words":
        data = with_prototype_words(data, graph, prototype, model.vocabulary)
    else:
        data = with_prototype(data, prototype) if model.prototypes else copy(data)
    if precedents is not None:
        data.precedent, data.precedent_length = precedents, integers([len(precedents)])
    return data
