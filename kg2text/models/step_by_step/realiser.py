"""The neural half, which writes one sentence from its plan, and the vocabulary that carries the planner."""

import json
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import torch
from torch import nn

from kg2text.graphs.data import REVERSE, GraphData
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.pairs import Pair
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.flat_triples import LSTMTriples, flatten_triples
from kg2text.models.graph_to_text import GraphToText
from kg2text.models.parts import with_lstm_decoder
from kg2text.models.step_by_step.planner import Planner
from kg2text.nn import Memory


class PlanReader(LSTMTriples):
    """A BiLSTM over a walk's steps: where from, by which predicate in which direction, and where to."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.types = nn.Embedding(self.types.num_embeddings + 1, config.width)  # The last is a predicate's, backwards.

    def forward(self, batch: GraphData) -> Memory:
        walked = copy(batch.on_host())
        subject, relation, value = walked.triple_index
        walked.triple_index = torch.where(
            value < subject, torch.stack([value, relation + 1, subject]), walked.triple_index
        )
        flat = flatten_triples(walked).to(batch.token.device)
        is_back = batch.node_kind[flat.node] == REVERSE
        return self.encode(replace(flat, row_type=flat.row_type.masked_fill(is_back, self.types.num_embeddings - 1)))


def step_by_step(config: Config, vocabulary: Vocabulary) -> GraphToText:
    return with_lstm_decoder(config, vocabulary, PlanReader(config, vocabulary), memories=1)


class PlanningVocabulary(Vocabulary):
    """A vocabulary with the planner's counts, which like it are taken from the training data before the first step."""

    def __init__(self, vocabulary: Vocabulary, planner: Planner) -> None:
        vars(self).update(vars(vocabulary))
        self.planner = planner

    @classmethod
    def of(cls, vocabulary: Vocabulary, pairs: Sequence[Pair], known: Planner | None) -> "PlanningVocabulary":
        planner = Planner(known.counts if known else {})
        planner.learn(pair.plan for pair in pairs if pair.plan)
        return cls(vocabulary, planner)

    def to_json(self) -> str:
        return json.dumps(json.loads(super().to_json()) | {"planner": self.planner.counts})

    @classmethod
    def from_json(cls, text: str) -> "PlanningVocabulary":
        return cls(Vocabulary.from_json(text), Planner(json.loads(text)["planner"]))


def best_sentences(graph: KnowledgeGraph, vocabulary: PlanningVocabulary) -> list[tuple[list[int], KnowledgeGraph]]:
    """For each sentence of the best plan: its triples, and what the realiser reads."""
    return [(list(walk.triples), walk.subgraph(graph)) for walk in vocabulary.planner.best_plan(graph)] or [([], graph)]
