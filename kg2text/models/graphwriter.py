"""GraphWriter (Koncel-Kedziorski et al., 2019), as in its Figure 3."""

from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.graph_encoder import WithTitle
from kg2text.models.graph_to_text import GraphToText
from kg2text.models.layer_contract import LayerFactory
from kg2text.models.parts import graph_encoder, output_head, with_lstm_decoder, with_pointer, with_transformer_decoder
from kg2text.nn import LSTMPhraseEncoder, PoolingPhraseEncoder


def graphwriter(config: Config, vocabulary: Vocabulary, layer: LayerFactory | None = None) -> GraphToText:
    graph = graph_encoder(config, vocabulary, LSTMPhraseEncoder(config.width), layer)
    return with_pointer(config, with_lstm_decoder(config, vocabulary, WithTitle(graph), memories=2))


def graph_to_transformer(config: Config, vocabulary: Vocabulary, layer: LayerFactory | None = None) -> GraphToText:
    """GraphWriter's encoder under a Transformer decoder."""
    graph = graph_encoder(config, vocabulary, PoolingPhraseEncoder(config.width), layer)
    head = output_head(config, vocabulary, config.width)
    return with_pointer(config, with_transformer_decoder(config, vocabulary, WithTitle(graph), head))
