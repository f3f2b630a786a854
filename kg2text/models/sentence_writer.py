"""The bundled model, which joins both papers: GraphWriter's encoder, and Anchor-to-Prototype's anchor and decoder."""

from torch import Tensor, nn

from kg2text.graphs.data import GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.graph_encoder import GraphEncoder
from kg2text.models.graph_to_text import Encoding, GraphToText
from kg2text.models.layer_contract import LayerFactory
from kg2text.models.parts import graph_encoder, output_head, with_transformer_decoder
from kg2text.nn import Memory, Plan, PoolingPhraseEncoder, TripleAnchor
from kg2text.nn.rows import unpad


class PlanningEncoder(nn.Module):
    """A graph encoder, and an anchor over its triples.

    The decoder learns from one sentence's triples at a time, and the anchor from whole graphs. So a training
    batch carries those as a second batch, `whole`.
    """

    def __init__(self, graph: GraphEncoder, anchor: TripleAnchor) -> None:
        super().__init__()
        self.graph, self.anchor = graph, anchor

    def encode(self, batch: GraphData) -> Memory:
        return self.graph(batch)

    def forward(self, batch: GraphData) -> Encoding:
        return Encoding(
            (self.encode(batch),), losses={"anchor": self.planned(batch.whole).loss} if "whole" in batch else {}
        )

    def plan(self, batch: GraphData) -> Tensor:
        return self.planned(batch).group

    def planned(self, batch: GraphData) -> Plan:
        host = batch.on_host()
        triples = unpad(self.graph(batch).states, host.ptr.diff())[batch.triple_index].sum(0)
        return self.anchor(triples, host.triple_counts(), getattr(host, "triple_group", None))


def sentence_writer(config: Config, vocabulary: Vocabulary, layer: LayerFactory | None = None) -> GraphToText:
    graph = graph_encoder(config, vocabulary, PoolingPhraseEncoder(config.width), layer)
    encoder = PlanningEncoder(graph, TripleAnchor(config.width))
    return with_transformer_decoder(config, vocabulary, encoder, output_head(config, vocabulary, config.width))
