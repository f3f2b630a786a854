"""The `t5-graph` model: T5's stacks between our action embedding and our copy head, and a small planner."""

from typing import Any

import torch
from torch import Tensor, nn

from kg2text.graphs.data import GraphData
from kg2text.graphs.vocabulary import END
from kg2text.models.config import Config
from kg2text.models.graph_encoder import GraphEncoder
from kg2text.models.graph_layers import separate_layers
from kg2text.models.graph_to_text import GraphToText
from kg2text.models.layer_contract import LayerFactory
from kg2text.models.sentence_writer import PlanningEncoder
from kg2text.models.t5.base import freeze, load_frozen
from kg2text.models.t5.stacks import MarkedSubwords, T5Decoder, T5GraphEncoder, scale_of
from kg2text.models.t5.vocabulary import T5Vocabulary
from kg2text.nn import (
    ActionEmbedding,
    CopyHead,
    GraphAdapter,
    GraphTransformerLayer,
    Memory,
    PoolingPhraseEncoder,
    TripleAnchor,
)


class FrozenLogits(nn.Module):
    """T5's output layer. Training scores only the first `trained` subwords, which spares a fifth of its time."""

    weight: Tensor
    bias: Tensor

    def __init__(self, weight: Tensor, trained: int) -> None:
        super().__init__()
        self.trained = trained
        self.register_buffer("weight", weight, persistent=False)
        # Of the special actions only END is ever written, and PAD has the same row.
        self.register_buffer("bias", torch.where(torch.arange(len(weight)) < END, -30.0, 0.0), persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        kept = self.trained if self.training else None
        return nn.functional.linear(features, self.weight[:kept], self.bias[:kept])


class PlanningT5Encoder(PlanningEncoder):
    """T5 reads a sentence's triples for the decoder. The anchor has a graph encoder of its own, which is cheap."""

    def __init__(self, t5: T5GraphEncoder, graph: GraphEncoder, anchor: TripleAnchor) -> None:
        super().__init__(graph, anchor)
        self.t5 = t5

    def encode(self, batch: GraphData) -> Memory:
        return self.t5(batch)


def t5_graph(config: Config, vocabulary: T5Vocabulary, layer: LayerFactory | None = None) -> GraphToText:
    """`config.width` is the adapters' inner width; all other sizes are the base model's."""
    base = load_frozen(config.base_model)
    channels, scale = base.config.d_model, scale_of(base.shared.weight)
    subwords: Any = freeze(nn.Embedding.from_pretrained(base.shared.weight[vocabulary.ids] / scale))

    layers = separate_layers(config, len(base.encoder.block), layer)
    adapters = [GraphAdapter(channels, config.width, each, config.dropout) for each in layers]
    t5 = T5GraphEncoder(base.encoder, subwords, scale, adapters, config)
    encoder = PlanningT5Encoder(t5, _planner(config, vocabulary, subwords), TripleAnchor(config.width))
    decoder = T5Decoder(base.decoder, scale, t5.output_scale, config.width, config.dropout)

    embedding, head = ActionEmbedding(1, channels), CopyHead(channels, channels, 1)
    embedding.subwords = subwords
    # The first T5s share their embedding with the output layer, and scale the states down before it.
    is_shared = torch.equal(base.lm_head.weight, base.shared.weight)
    output_scale = decoder.output_scale * (channels**-0.5 if is_shared else 1)
    head.write = FrozenLogits(output_scale * base.lm_head.weight[vocabulary.ids], vocabulary.trained)  # type: ignore[assignment]
    return GraphToText(encoder, embedding, decoder, head, 0.0, config.label_smoothing, {"anchor": 1 - config.gamma})


def _planner(config: Config, vocabulary: T5Vocabulary, subwords: nn.Embedding) -> GraphEncoder:
    width = config.width
    words = nn.Sequential(MarkedSubwords(subwords), nn.Linear(subwords.embedding_dim, width))
    layers = [GraphTransformerLayer(width, config.heads, config.feedforward) for _ in range(config.layers)]
    return GraphEncoder(vocabulary, width, PoolingPhraseEncoder(width), layers, config.phrase_positions, words=words)
