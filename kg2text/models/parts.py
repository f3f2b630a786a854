"""The parts that the built-in models share, each sized by a config."""

from torch import nn

from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.graph_encoder import GraphEncoder
from kg2text.models.graph_layers import graph_layers
from kg2text.models.graph_to_text import GraphToText
from kg2text.models.layer_contract import LayerFactory
from kg2text.models.precedents import KINDS
from kg2text.nn import (
    ActionEmbedding,
    ChecklistEmbedding,
    CopyHead,
    LSTMDecoder,
    PrototypePointer,
    TransformerDecoder,
    WritingHead,
)


def action_embedding(config: Config, vocabulary: Vocabulary) -> ActionEmbedding:
    return (ChecklistEmbedding if config.checklist else ActionEmbedding)(vocabulary.size, config.width)


def output_head(config: Config, vocabulary: Vocabulary, in_channels: int) -> nn.Module:
    if config.copy:
        return CopyHead(in_channels, config.width, vocabulary.size)
    return WritingHead(in_channels, vocabulary.size)


def graph_encoder(
    config: Config, vocabulary: Vocabulary, phrase_encoder: nn.Module, layer: LayerFactory | None = None
) -> GraphEncoder:
    return GraphEncoder(
        vocabulary,
        config.width,
        phrase_encoder,
        graph_layers(config, layer),
        config.phrase_positions,
        config.dropout_outside_attention,
        self_loops=config.self_loops,
        split_relations=config.split_relations,
        type_embeddings=config.type_embeddings,
        in_channels=config.node_features,
    )


def with_lstm_decoder(config: Config, vocabulary: Vocabulary, encoder: nn.Module, memories: int) -> GraphToText:
    decoder = LSTMDecoder(config.width, config.heads, memories)
    embedding, head = action_embedding(config, vocabulary), output_head(config, vocabulary, decoder.out_channels)
    return GraphToText(encoder, embedding, decoder, head, config.dropout_outside_attention, config.label_smoothing)


def with_transformer_decoder(
    config: Config, vocabulary: Vocabulary, encoder: nn.Module, head: nn.Module
) -> GraphToText:
    decoder = TransformerDecoder(config.width, config.heads, config.decoder_layers, config.feedforward, config.dropout)
    embedding = action_embedding(config, vocabulary)
    weights = {"text": config.gamma, "anchor": 1 - config.gamma}  # Eq. 20 of Anchor-to-Prototype
    return GraphToText(encoder, embedding, decoder, head, config.dropout, config.label_smoothing, weights)


def with_pointer(config: Config, model: GraphToText) -> GraphToText:
    """`model`, attending to the words of retrieved sentences if the config asks for any."""
    if config.prototype_sentences:
        model.pointer = PrototypePointer(model.decoder.out_channels, model.vocabulary_size, KINDS)
    return model
