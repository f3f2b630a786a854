"""From graphs to a model's unchecked texts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import torch
from torch_geometric.data import Batch

from kg2text.checking.sentences import as_said
from kg2text.graphs.data import GraphData, to_data
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.words import folded_words, split_sentences
from kg2text.models.architectures import architecture_of
from kg2text.models.folder import Model
from kg2text.models.prototypes import Prototype, with_prototype
from kg2text.search import Search, beam_search

_BATCH_NODES = 1500

Groups = list[list[int]]  # The triples of each sentence.


@dataclass(frozen=True)
class Generation:
    """What a model wrote for one graph."""

    candidates: tuple[str, ...]  # Best first.
    prototype: Prototype | None = None

    @property
    def text(self) -> str:
        return self.candidates[0]


def generate(
    model: Model,
    graphs: Sequence[KnowledgeGraph],
    *,
    beam: int | None = None,
    coverage: bool | None = None,
    batch_nodes: int = _BATCH_NODES,
) -> list[Generation]:
    """Write a text for each graph. `beam` and `coverage` default to the model's config."""
    config = model.config
    coverage = config.coverage if coverage is None else coverage
    search = Search(beam or config.beam, config.length_penalty, config.no_repeat, coverage, config.naming_reward)
    prototypes = [model.prototypes.by_triples(graph) if model.prototypes else None for graph in graphs]
    results: dict[int, Generation] = {}
    for numbers, batch in _batches(model, graphs, prototypes, batch_nodes):
        for number, hypotheses in zip(numbers, beam_search(model.network, batch, search), strict=True):
            texts = (model.vocabulary.decode(hypothesis.actions, graphs[number]) for hypothesis in hypotheses)
            results[number] = Generation(tuple(texts) or ("",), prototypes[number])
    return [results[number] for number in range(len(graphs))]


def generate_whole(
    model: Model, graphs: Sequence[KnowledgeGraph], *, beam: int | None = None, coverage: bool | None = None
) -> list[tuple[Generation, Groups | None]]:
    """A whole text for each graph, with its plan. A model of single sentences writes one for each planned group."""
    if not architecture_of(model.config).by_sentence:
        return list(zip(generate(model, graphs, beam=beam, coverage=coverage), plan_groups(model, graphs), strict=True))
    said = list(map(as_said, graphs))
    plans = [groups or [] for groups in plan_groups(model, said)]
    parts = [graph.subgraph(group) for graph, groups in zip(said, plans, strict=True) for group in groups]
    sentences = iter(generate(model, parts, beam=beam, coverage=coverage))
    return [(Generation((" ".join(next(sentences).text for _ in groups),)), groups) for groups in plans]


@torch.inference_mode()
def plan_groups(model: Model, graphs: Sequence[KnowledgeGraph]) -> list[Groups | None]:
    """For each graph, the triples that the model's anchor puts in each sentence; None if it has no anchor."""
    plans: list[Groups | None] = [None] * len(graphs)
    for numbers, batch in _batches(model, graphs, [None] * len(graphs), _BATCH_NODES):
        triple_group = model.network.encode(batch).triple_group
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
        items = [to_data(graphs[number], model.vocabulary) for number in numbers]
        if model.prototypes:
            items = [with_prototype(item, prototypes[number]) for item, number in zip(items, numbers, strict=True)]
        yield numbers, Batch.from_data_list(items).to(model.device)


def prune(text: str) -> str:
    """GraphWriter's post-processing: `text` without repeated sentences and repeated coordinated clauses."""
    sentences: dict[tuple[str, ...], str] = {}
    for sentence in map(_without_repeated_clauses, split_sentences(text)):
        sentences.setdefault(tuple(folded_words(sentence)), sentence)
    return "".join(sentences.values()).strip()


def _without_repeated_clauses(sentence: str) -> str:
    body, ending = re.fullmatch(r"(.*?)([\s.!?]*)", sentence, re.DOTALL).groups()  # type: ignore[union-attr]
    first, *rest = re.split(r"(\s?[,;] (?:and |or |but )?| (?:and|or|but) )", body)
    kept, seen = first, [folded_words(first)]
    for joint, clause in zip(rest[::2], rest[1::2], strict=True):
        words = folded_words(clause)
        # `A is in B and is in B` repeats the end of a clause. One word after a comma may be an address.
        is_repeat = any(earlier[-len(words) :] == words for earlier in seen)
        if not is_repeat or (joint.strip() == "," and words not in seen[1:]):
            kept += joint + clause
            seen.append(words)
    return kept + ending
