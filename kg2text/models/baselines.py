"""The recurrent baselines of Anchor-to-Prototype's Table 1."""

import torch
from torch import nn

from kg2text.graphs.data import NO_PHRASE, GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.flat_triples import LSTMTriples
from kg2text.models.graph_to_text import Encoding, GraphToText
from kg2text.models.parts import with_lstm_decoder
from kg2text.nn import BiLSTM, GuidanceExtractor, Memory
from kg2text.nn.rows import owners


class EditEncoder(nn.Module):
    """Three memories: the triples, the prototype's text, and one row that holds the edit vector.

    The edit vector weighs the words that the input has and the prototype's triples lack, and the reverse.
    """

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.triples = LSTMTriples(config, vocabulary)
        self.subwords = nn.Embedding(vocabulary.size, config.width)
        self.prototype = BiLSTM(config.width)
        self.extractor = GuidanceExtractor(config.width)

    def forward(self, batch: GraphData) -> Encoding:
        host, device = batch.on_host(), batch.token.device
        states, last = self.prototype(self.subwords(batch.prototype), host.prototype_length)
        text = Memory.from_flat(states, torch.full_like(batch.prototype, NO_PHRASE), host.prototype_length, last)
        added = self.triples.words(batch.added), owners(host.added_length, device)
        deleted = self.triples.words(batch.deleted), owners(host.deleted_length, device)
        edit = self.extractor(*added, *deleted, last)
        return Encoding((self.triples(batch), text, Memory(edit[:, None], text.mask[:, :1], edit, text.phrase[:, :1])))


def nmt(config: Config, vocabulary: Vocabulary) -> GraphToText:
    """An attention LSTM over flattened triples (Bahdanau et al., 2015)."""
    return with_lstm_decoder(config, vocabulary, LSTMTriples(config, vocabulary), memories=1)


def editvec(config: Config, vocabulary: Vocabulary) -> GraphToText:
    """Prototype editing (Wu et al., 2019): NMT that also reads a prototype's text and an edit vector."""
    return with_lstm_decoder(config, vocabulary, EditEncoder(config, vocabulary), memories=3)
