"""`generate`: a model's own text for each graph of any file."""

from collections.abc import Sequence
from typing import Any

from kg2text.api.examples import read_selected
from kg2text.common.errors import InputError
from kg2text.graphs.examples import Source, examples_of
from kg2text.models.decoding.generation import write_whole
from kg2text.models.folder import Model


def generate(
    model: Model | Sequence[Model], source: Source, *, beam: int | None = None, coverage: bool | None = None
) -> list[str]:
    """A model's text for each graph. Unlike `describe`'s, it is written freely, and may be untrue.

    Args:
        model: From `load` or `train`. Several are an ensemble, and the first one's config decides the search.
        source: A file or a folder, or a list of `Example`s or `KnowledgeGraph`s.
        beam: The beam's width, where 1 is greedy search. By default as in the model's config.
        coverage: Whether a text must name every entity before it ends. By default as in the model's config.
    """
    graphs = [example.graph for example in examples_of(source, read_selected)]
    models: list[Any] = list(model) if isinstance(model, list | tuple) else [model]
    if not all(isinstance(each, Model) for each in models):
        raise InputError("generate needs what load or train gave, since a bare network has no vocabulary")
    return [each.text for each in write_whole(models, graphs, beam=beam, coverage=coverage)]
