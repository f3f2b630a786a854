"""What a model is given of a graph, in training and in use alike."""

from copy import copy

from torch import Tensor

from kg2text.graphs.data import GraphData, integers
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.models.folder import Model
from kg2text.models.prototypes import Prototype, with_prototype, with_prototype_words


def precedent_words(model: Model, graph: KnowledgeGraph, strangers: bool = False) -> Tensor | None:
    """The words of the training sentences that `model` follows for `graph`, if it follows any."""
    if model.precedents is None:
        return None
    return model.precedents.words_for(graph, model.vocabulary, model.config.prototype_sentences, strangers)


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
