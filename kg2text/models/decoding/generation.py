"""From graphs to a model's own texts, its plans, and its scores for texts that it is given."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import partial
from itertools import groupby, islice

import torch
from torch_geometric.data import Batch

from kg2text.common.errors import InputError
from kg2text.graphs.data import GraphData, to_data
from kg2text.graphs.graph import Example, KnowledgeGraph
from kg2text.graphs.names import with_units_as_keyed
from kg2text.graphs.pairs import with_copies
from kg2text.graphs.vocabulary import END, PAD
from kg2text.models.architectures import architecture_of
from kg2text.models.decoding.ensemble import Ensemble
from kg2text.models.decoding.sampling import Sampler, Sampling
from kg2text.models.decoding.search import Hypothesis, Search, Searchable, beam_search
from kg2text.models.devices import on_device, when_out_of_memory
from kg2text.models.folder import Model
from kg2text.models.inputs import precedent_words, prototype_for, with_guidance
from kg2text.models.prototypes import Prototype
from kg2text.models.wordings.alignment import as_said

_BATCH_NODES, _BATCH_STEPS, _BATCH_SCORES = 1500, 3000, 1 << 24
_MORE_ON_A_GPU = 4  # There a step of the search takes as long for many graphs as for few.
_LONGEST_TEXT = 200  # Actions that are scored.

Groups = list[list[int]]  # The triples of each sentence.
Gapped = tuple[Sequence[str], Sequence[str]]  # The words before, between and after some names, and those names.


@dataclass(frozen=True)
class Generation:
    """What a model wrote for one graph."""

    candidates: tuple[str, ...]  # Best first.
    prototype: Prototype | None = None
    groups: Groups | None = None  # Of a text that was written sentence by sentence.
    scores: tuple[float, ...] = ()  # The search's, for each candidate. Samples have none.

    @property
    def text(self) -> str:
        return self.candidates[0]

    def best(self, count: int) -> dict[str, float]:
        """Up to `count` distinct texts, with their scores. Two rows of a beam may spell the same words."""
        distinct: dict[str, float] = {}
        for text, score in zip(self.candidates, self.scores or (0.0,), strict=True):
            distinct.setdefault(text, score)
        return dict(islice(distinct.items(), count))


def texts_of(
    model: Model, examples: Sequence[Example], beam: int | None = None, coverage: bool | None = None
) -> list[str]:
    graphs = [example.graph for example in examples]
    return [each.text for each in write_whole([model], graphs, beam=beam, coverage=coverage)]


def write_whole(
    models: Sequence[Model],
    graphs: Sequence[KnowledgeGraph],
    *,
    beam: int | None = None,
    coverage: bool | None = None,
    sampling: Sampling | None = None,
) -> list[Generation]:
    """A whole text for each graph. A model of single sentences writes one for each group that it plans."""
    _require_alike(models)
    model, *others = models
    write = partial(write_candidates, model, beam=beam, coverage=coverage, others=others, sampling=sampling)
    architecture = architecture_of(model.config)
    if architecture.plan:
        plans = [architecture.plan(graph, model.vocabulary) for graph in graphs]
    elif architecture.by_sentence:
        said = list(map(as_said, graphs))
        plans = [
            [(group, graph.subgraph(group)) for group in groups or [[n] for n in range(len(graph.triples))]]
            for graph, groups in zip(said, plan_groups(model, said), strict=True)
        ]
    else:
        return write(graphs)
    sentences = iter(write([part for plan in plans for _, part in plan]))
    return [_joined([next(sentences) for _ in plan], [group for group, _ in plan]) for plan in plans]


def _joined(sentences: Sequence[Generation], groups: Groups) -> Generation:
    """The best ways to take one candidate for each sentence, by the sum of their scores."""
    most = max((len(each.candidates) for each in sentences), default=1)
    ways: list[tuple[float, list[str]]] = [(0.0, [])]
    for sentence in sentences:
        longer = [
            (total + score, [*so_far, text]) for total, so_far in ways for text, score in sentence.best(most).items()
        ]
        ways = sorted(longer, key=lambda way: -way[0])[:most]
    return Generation(tuple(" ".join(way) for _, way in ways), groups=groups, scores=tuple(score for score, _ in ways))


def _require_alike(models: Sequence[Model]) -> None:
    """An action must mean the same to every member of an ensemble, and each must be given the same graph."""

    def reading(model: Model) -> Hashable:
        kind, config = architecture_of(model.config), model.config
        return kind.by_sentence, kind.plan, kind.reduce, kind.infer, config.copy, config.mend_units

    first, *others = models
    for number, other in enumerate(others, 2):
        if other.vocabulary.to_json() != first.vocabulary.to_json():
            raise InputError(
                f"models 1 and {number} have different vocabularies, so they cannot be an ensemble; "
                "train them on the same data, with the same settings for words"
            )
        if reading(other) != reading(first):
            raise InputError(f"models 1 and {number} read a graph in different ways, so they cannot be an ensemble")
        if other.device != first.device:
            raise InputError(f"models 1 and {number} are on different devices; load them onto one")


def write_candidates(
    model: Model,
    graphs: Sequence[KnowledgeGraph],
    *,
    beam: int | None = None,
    coverage: bool | None = None,
    batch_nodes: int = _BATCH_NODES,
    others: Sequence[Model] = (),
    sampling: Sampling | None = None,
) -> list[Generation]:
    """The beam's texts for each graph, with `others` as an ensemble. `beam` and `coverage` default to the config's."""
    changes = (
        {"beam": 1, "coverage": coverage, "naming_reward": 0.0} if sampling else {"beam": beam, "coverage": coverage}
    )
    config = model.config.updated({key: value for key, value in changes.items() if value is not None})
    search = Search(**{each.name: getattr(config, each.name) for each in fields(Search)})
    graphs, prototypes, inputs = _given(model, graphs)
    inputs = list(graphs) if others else inputs
    if sampling:  # Equal graphs get draws of their own.
        inputs, generator = list(range(len(graphs))), torch.Generator(model.device).manual_seed(sampling.seed)
    found: dict[Hashable, list[Hypothesis]] = {}
    new = list({key: number for number, key in enumerate(inputs)}.values())
    budget = batch_nodes * (1 if model.device.type == "cpu" else _MORE_ON_A_GPU)
    for places, batch in _batches(model, [graphs[n] for n in new], [prototypes[n] for n in new], budget):
        network: Searchable = model.network
        if others:
            some = [graphs[new[place]] for place in places]
            batches = [batch, *(_batch(other, some, _prototypes(other, some)) for other in others)]
            network = Ensemble([each.network for each in (model, *others)], batches)
        if sampling:
            network = Sampler(network, sampling, generator)
        advice = f"lower the beam (now {search.beam}), or choose another --device"
        with when_out_of_memory(advice), _evaluating([model, *others]):
            hypotheses = beam_search(network, batch, search)
        found.update(zip((inputs[new[place]] for place in places), hypotheses, strict=True))
    return [
        Generation(
            tuple(model.vocabulary.decode(each.actions, graph) for each in found[key]) or ("",),
            prototype,
            scores=() if sampling else tuple(each.score for each in found[key]),
        )
        for graph, key, prototype in zip(graphs, inputs, prototypes, strict=True)
    ]


@contextmanager
def _evaluating(models: Sequence[Model]) -> Iterator[None]:
    """A user's own loop may write between its steps, with dropout on."""
    training = [each.network for each in models if each.network.training]
    for network in training:
        network.eval()
    try:
        yield
    finally:
        for network in training:
            network.train()


def score_texts(
    model: Model, graphs: Sequence[KnowledgeGraph], texts: Sequence[Sequence[Gapped]], remembered: dict[Hashable, float]
) -> list[list[float]]:
    """The log-probability of each of each graph's texts. `remembered` is read, and added to."""
    given = architecture_of(model.config).given(graphs, model.network, model.vocabulary)
    targets = [[_actions(model, graph, text) for text in own] for graph, own in zip(given, texts, strict=True)]
    return score_actions(model, graphs, targets, remembered)


@torch.inference_mode()
def score_actions(
    model: Model,
    graphs: Sequence[KnowledgeGraph],
    targets: Sequence[Sequence[tuple[int, ...]]],
    remembered: dict[Hashable, float],
) -> list[list[float]]:
    """`score_texts`, for texts as the actions that write them."""
    graphs, prototypes, inputs = _given(model, graphs)
    wanted: dict[Hashable, tuple[int, dict[tuple[int, ...], None]]] = {}
    for number, (key, own) in enumerate(zip(inputs, targets, strict=True)):
        if new := [target for target in own if (key, target) not in remembered]:
            wanted.setdefault(key, (number, {}))[1].update(dict.fromkeys(new))
    # Every graph of a batch has as many texts as the others, and each text as many steps.
    waiting = sorted(wanted.values(), key=lambda each: (len(each[1]), max(map(len, each[1]))), reverse=True)
    most_steps = min(_BATCH_STEPS, _BATCH_SCORES // model.vocabulary.size)
    while waiting:
        count, steps = len(waiting[0][1]), max(map(len, waiting[0][1]))
        size = max(1, most_steps // (count * steps))
        taken = [each for each in waiting[:size] if len(each[1]) == count]
        waiting = waiting[len(taken) :]
        batch = _batch(model, [graphs[number] for number, _ in taken], [prototypes[number] for number, _ in taken])
        rows = [(inputs[number], target) for number, own in taken for target in own]
        padded = torch.tensor([[*target, *[PAD] * (steps - len(target))] for _, target in rows], device=model.device)
        with when_out_of_memory("choose another --device, or a lower --max-facts"), _evaluating([model]):
            remembered.update(zip(rows, model.network.score(batch, padded).tolist(), strict=True))
    return [[remembered[key, target] for target in own] for key, own in zip(inputs, targets, strict=True)]


def _actions(model: Model, graph: KnowledgeGraph, gapped: Gapped) -> tuple[int, ...]:
    text, copies = with_copies(*gapped, graph)
    return (*model.vocabulary.encode(text, graph, copies if model.config.copy else ())[:_LONGEST_TEXT], END)


def _given(
    model: Model, graphs: Sequence[KnowledgeGraph]
) -> tuple[Sequence[KnowledgeGraph], list[Prototype | None], list[Hashable]]:
    """The graphs as this architecture takes them, their prototypes, and a key for all that the model sees of each."""
    if not model.config.mend_units:
        graphs = list(map(with_units_as_keyed, graphs))
    graphs = architecture_of(model.config).given(graphs, model.network, model.vocabulary)
    prototypes = _prototypes(model, graphs)
    pairs = zip(graphs, prototypes, strict=True)
    return (
        graphs,
        prototypes,
        [(graph, each and each.text) if each or model.precedents else _as_read(graph, model) for graph, each in pairs],
    )


def _prototypes(model: Model, graphs: Sequence[KnowledgeGraph]) -> list[Prototype | None]:
    return [prototype_for(model, graph) for graph in graphs]


def _as_read(graph: KnowledgeGraph, model: Model) -> Hashable:
    """All that a model can tell of a graph. Those that differ only in names that it does not know need one search."""
    if architecture_of(model.config).spells_names:
        return graph
    phrases = graph.phrases()
    entities = tuple(
        (tuple(model.vocabulary.tokens(each.name)), each.type, phrases[each.name]) for each in graph.entities
    )
    others = (*(triple.predicate for triple in graph.triples), *graph.title.split())
    return entities, graph.triples, graph.title, tuple(map(phrases.get, others))


@torch.inference_mode()
def plan_groups(model: Model, graphs: Sequence[KnowledgeGraph]) -> list[Groups | None]:
    """For each graph, the triples that the model's anchor puts in each sentence; None if it has no anchor."""
    plans: list[Groups | None] = [None] * len(graphs)
    for numbers, batch in _batches(model, graphs, [None] * len(graphs), _BATCH_NODES):
        with _evaluating([model]):
            triple_group = model.network.plan(batch)
        if triple_group is None:
            break
        parts = triple_group.split([len(graphs[number].triples) for number in numbers])
        for number, part in zip(numbers, parts, strict=True):
            group_of = part.tolist().__getitem__
            plans[number] = [list(group) for _, group in groupby(sorted(range(len(part)), key=group_of), group_of)]
    return plans


def _batches(
    model: Model, graphs: Sequence[KnowledgeGraph], prototypes: Sequence[Prototype | None], budget: int
) -> Iterator[tuple[list[int], GraphData]]:
    """Graphs of like size, batched, with their places in `graphs`."""
    sizes = [len(graph.entities) + 2 * len(graph.triples) + 1 for graph in graphs]
    waiting = sorted(range(len(graphs)), key=sizes.__getitem__, reverse=True)
    start = 0
    while start < len(waiting):
        numbers = waiting[start : start + max(1, budget // sizes[waiting[start]])]
        start += len(numbers)
        yield numbers, _batch(model, [graphs[n] for n in numbers], [prototypes[n] for n in numbers])


def _batch(model: Model, graphs: Sequence[KnowledgeGraph], prototypes: Sequence[Prototype | None]) -> GraphData:
    transform = model.transform or (lambda data: data)
    items = [
        with_guidance(
            model, transform(to_data(graph, model.vocabulary)), graph, prototype, precedent_words(model, graph)
        )
        for graph, prototype in zip(graphs, prototypes, strict=True)
    ]
    return on_device(Batch.from_data_list(items), model.device)
