"""GTR-LSTM (Trisedya et al., 2018): an LSTM that walks the graph, under an attention decoder."""

from dataclasses import replace

import torch

from kg2text.graphs.data import NO_PHRASE, REVERSE, GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.graph_encoder import GraphEncoder, WithTitle
from kg2text.models.graph_to_text import GraphToText
from kg2text.models.parts import with_lstm_decoder
from kg2text.nn import GTRLSTM, Memory, PoolingPhraseEncoder
from kg2text.nn.rows import pad


class WalkingEncoder(GraphEncoder):
    """A memory row for each entity, and one for each triple, from which its predicate can be copied."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        phrases = PoolingPhraseEncoder(config.width)
        super().__init__(vocabulary, config.width, phrases, [], config.phrase_positions, config.dropout)
        self.walk = GTRLSTM(config.width)

    def forward(self, batch: GraphData) -> Memory:
        x, host, relation = self.embed(batch), batch.on_host(), batch.triple_index[1]
        vertices, edges = self.walk(x, host.triple_index[[0, 2]], x[relation])
        is_row = batch.node_kind != REVERSE
        phrase = torch.where(is_row, batch.node_phrase, NO_PHRASE)
        # A row keeps its own words, which a state that has passed a gate may have lost.
        memory = Memory.from_flat(x + vertices.index_copy(0, relation, edges), phrase, host.ptr.diff(), summary=x)
        mask, _ = pad(is_row, host.ptr.diff())
        return replace(memory, mask=mask, summary=(memory.states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))


def gtr_lstm(config: Config, vocabulary: Vocabulary) -> GraphToText:
    return with_lstm_decoder(config, vocabulary, WithTitle(WalkingEncoder(config, vocabulary)), memories=2)
