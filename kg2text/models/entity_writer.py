"""EntityWriter and InferEntityWriter, from section 5 of the GraphWriter paper."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from kg2text.common.errors import InputError
from kg2text.graphs.data import ENTITY, GraphData, integers
from kg2text.graphs.graph import Entity, KnowledgeGraph
from kg2text.graphs.pairs import Pair
from kg2text.graphs.vocabulary import FIRST_WORD, Vocabulary
from kg2text.models.config import Config
from kg2text.models.graph_encoder import GraphEncoder, WithTitle
from kg2text.models.graph_to_text import Encoding, GraphToText
from kg2text.models.parts import with_lstm_decoder
from kg2text.nn import LSTMPhraseEncoder, Memory, TitleEntityEmbedding
from kg2text.nn.rows import sent_to

NEAREST = 12
_TITLES_AT_ONCE = 256


class EntityEncoder(GraphEncoder):
    """With no graph layer the global node knows nothing, so the summary is the mean of the nodes."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        phrases = LSTMPhraseEncoder(config.width)
        super().__init__(
            vocabulary,
            config.width,
            phrases,
            [],
            config.phrase_positions,
            config.dropout_outside_attention,
            type_embeddings=config.type_embeddings,
        )

    def forward(self, batch: GraphData) -> Memory:
        memory = super().forward(batch)
        return replace(memory, summary=memory.states.sum(1) / memory.mask.sum(1, keepdim=True))


class InferringEncoder(WithTitle):
    """EntityWriter's encoder. Beside it, and with no weight in common, titles learn to find their entities."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(EntityEncoder(config, vocabulary))
        self.space = TitleEntityEmbedding(len(vocabulary.words), config.width, ignored=FIRST_WORD)

    def forward(self, batch: GraphData) -> Encoding:
        host = batch.on_host()
        is_entity = sent_to(batch.token.device, (host.node_kind == ENTITY).nonzero().squeeze(1))
        titles, entities = self.space(batch.title_token, host.title_length), self.space(batch.token, host.node_length)
        loss = self.space.loss(titles, entities[is_entity], batch.batch[is_entity])
        return replace(super().forward(batch), losses={"entities": loss})


class EntityVocabulary(Vocabulary):
    """A vocabulary with the training data's entities, among which a title's are looked for."""

    def __init__(self, vocabulary: Vocabulary, entities: Iterable[Entity]) -> None:
        vars(self).update(vars(vocabulary))
        self.entities = list(entities)

    @classmethod
    def of(cls, vocabulary: Vocabulary, pairs: Sequence[Pair], known: Iterable[Entity]) -> "EntityVocabulary":
        """Each name once, under its commonest type."""
        counts = Counter(Entity(entity.name, entity.type) for pair in pairs for entity in pair.graph.entities)
        by_name: dict[str, Entity] = {}
        for entity in [*known, *(entity for entity, _ in counts.most_common())]:
            by_name.setdefault(entity.name, entity)
        return cls(vocabulary, by_name.values())

    def to_json(self) -> str:
        return json.dumps(json.loads(super().to_json()) | {"entities": [entity[:2] for entity in self.entities]})

    @classmethod
    def from_json(cls, text: str) -> "EntityVocabulary":
        return cls(Vocabulary.from_json(text), (Entity(*entity) for entity in json.loads(text)["entities"]))


def entity_writer(config: Config, vocabulary: Vocabulary) -> GraphToText:
    return with_lstm_decoder(config, vocabulary, WithTitle(EntityEncoder(config, vocabulary)), memories=2)


def infer_entity_writer(config: Config, vocabulary: Vocabulary) -> GraphToText:
    return with_lstm_decoder(config, vocabulary, InferringEncoder(config, vocabulary), memories=2)


@torch.inference_mode()
def with_inferred_entities(
    graphs: Sequence[KnowledgeGraph], network: Any, vocabulary: EntityVocabulary
) -> list[KnowledgeGraph]:
    """Each graph's title alone, with the entities that are nearest to it."""
    if not all(graph.title for graph in graphs):
        raise InputError("infer-entity-writer writes from a title, and a graph here has none")
    space = network.encoder.space

    def embed(phrases: Sequence[Sequence[tuple[int, object]]]) -> Tensor:
        tokens, lengths = integers([token for each in phrases for token, _ in each]), integers(list(map(len, phrases)))
        return space(tokens.to(space.words.weight.device), lengths.to(space.words.weight.device))

    entities = embed([vocabulary.tokens(entity.name) for entity in vocabulary.entities])
    titles = embed([vocabulary.title_tokens(graph.title) for graph in graphs])
    nearest = (
        numbers
        for some in titles.split(_TITLES_AT_ONCE)
        for numbers in (some @ entities.t()).topk(min(NEAREST, len(entities))).indices.tolist()
    )
    return [
        KnowledgeGraph(tuple(vocabulary.entities[number] for number in numbers), title=graph.title)
        for graph, numbers in zip(graphs, nearest, strict=True)
    ]
