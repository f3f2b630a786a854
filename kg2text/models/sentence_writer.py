"""The bundled model, which joins both papers: GraphWriter's encoder, and Anchor-to-Prototype's anchor and decoder."""

from torch import nn

from kg2text.graphs.data import GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.flat_triples import triple_counts
from kg2text.models.graph_encoder import GraphEncoder
from kg2text.models.graph_to_text import Encoding, GraphToText
from kg2text.models.parts import graph_transformer, output_head, with_transformer_decoder
from kg2text.nn import PoolingPhraseEncoder, TripleAnchor


class PlanningEncoder(nn.Module):
    """A graph encoder, and an anchor over its triples.

    The decoder learns from one sentence's triples at a time, and the anchor from whole graphs. So a training
    batch carries those as a second batch, `whole`.
    """

    def __init__(self, graph: GraphEncoder, anchor: TripleAnchor) -> None:
        super().__init__()
        self.graph, self.anchor = graph, anchor

    def forward(self, batch: GraphData) -> Encoding:
        memory = self.graph(batch)
        whole, planned = (batch.whole, self.graph(batch.whole)) if "whole" in batch else (batch, memory)
        triples = planned.states[planned.mask][whole.triple_index].sum(0)
        plan = self.anchor(triples, triple_counts(whole), getattr(whole, "triple_group", None))
        return Encoding((memory,), losses={"anchor": plan.loss}, triple_group=plan.group)


def sentence_writer(config: Config, vocabulary: Vocabulary) -> GraphToText:
    graph = graph_transformer(config, vocabulary, PoolingPhraseEncoder(config.width))
    encoder = PlanningEncoder(graph, TripleAnchor(config.width))
    return with_transformer_decoder(config, vocabulary, encoder, output_head(config, vocabulary, config.width))
