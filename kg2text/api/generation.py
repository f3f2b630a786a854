"""`generate`: a model's own text for each graph of any file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kg2text.api.examples import read_selected
from kg2text.common.errors import InputError
from kg2text.graphs.examples import Source, examples_of
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.models.decoding.generation import Generation, write_whole
from kg2text.models.decoding.sampling import Sampling
from kg2text.models.folder import Model

_MOST_TEXTS = 256


def generate(
    model: Model | Sequence[Model],
    source: Source,
    *,
    beam: int | None = None,
    coverage: bool | None = None,
    n_best: int | None = None,
    sample: bool = False,
    temperature: float | None = None,
    top_p: float | None = None,
    seed: int | None = None,
) -> list[Any]:
    """A model's text for each graph. Unlike `describe`'s, it is written freely, and may be untrue.

    Args:
        model: From `load` or `train`. Several are an ensemble, and the first one's config decides the search.
        source: A file or a folder, or a list of `Example`s or `KnowledgeGraph`s.
        beam: The beam's width, where 1 is greedy search. By default as in the model's config.
        coverage: Whether a text must name every entity before it ends. By default as in the model's config.
        n_best: Give a list for each graph: up to this many distinct texts, best first; or this many samples.
        sample: Draw texts at random. Any of the next three does so too.
        temperature, top_p, seed: How to draw; by default 1, 1 and 0.
    """
    graphs = [example.graph for example in examples_of(source, read_selected)]
    models: list[Any] = list(model) if isinstance(model, list | tuple) else [model]
    if not models:
        raise InputError("there is no model to write with")
    if not all(isinstance(each, Model) for each in models):
        raise InputError("generate needs what load or train gave, since a bare network has no vocabulary")
    sampling = sampling_of(sample, temperature, top_p, seed)
    written = write_texts(models, graphs, beam, coverage, 1 if n_best is None else n_best, sampling)
    return [each.text if n_best is None else list(each.candidates) for each in written]


def sampling_of(sample: bool, temperature: float | None, top_p: float | None, seed: int | None) -> Sampling | None:
    options: dict[str, Any] = {"temperature": temperature, "top_p": top_p, "seed": seed}
    given = {name: value for name, value in options.items() if value is not None}
    return Sampling(**given) if sample or given else None


def write_texts(
    models: Sequence[Model],
    graphs: Sequence[KnowledgeGraph],
    beam: int | None,
    coverage: bool | None,
    count: int,
    sampling: Sampling | None,
) -> list[Generation]:
    """Each has `count` samples as its candidates, or at most that many of the search's."""
    if not 1 <= count <= _MOST_TEXTS:
        raise InputError(f"--n-best must be from 1 to {_MOST_TEXTS}, not {count}")
    if coverage and models[0].config.architecture == "lm":
        raise InputError("--coverage counts the names that a model copies, and a language model spells them")
    if sampling:
        if beam not in (None, 1):
            raise InputError("a sample is drawn without a beam; leave out --beam")
        drawn = write_whole(
            models, [graph for graph in graphs for _ in range(count)], coverage=coverage, sampling=sampling
        )
        by_graph = (drawn[start : start + count] for start in range(0, len(drawn), count))
        return [replace(own[0], candidates=tuple(each.text for each in own), scores=()) for own in by_graph]
    if beam is not None and 0 < beam < count:
        raise InputError(f"a beam of {beam} cannot give {count} texts; raise --beam, or leave it out")
    found = write_whole(
        models, graphs, beam=max(models[0].config.beam, count) if beam is None else beam, coverage=coverage
    )
    best = [each.best(count) for each in found]
    return [
        replace(each, candidates=tuple(own), scores=tuple(own.values())) for each, own in zip(found, best, strict=True)
    ]
