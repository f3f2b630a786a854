"""The Writing-editing Network (Wang et al., 2018): an abstract drafted from a title, and then revised twice."""

from dataclasses import replace

import torch
from torch import Tensor, nn

from kg2text.graphs.data import NO_PHRASE, GraphData
from kg2text.graphs.vocabulary import END, START, Vocabulary
from kg2text.models.config import Config
from kg2text.models.graph_to_text import Encoding, GraphToText
from kg2text.models.parts import output_head
from kg2text.nn import ActionEmbedding, BiLSTM, Memory, RevisingDecoder
from kg2text.nn.rows import unpad

_DRAFTS = 2
_LONGEST_DRAFT = 200


class TitleEncoder(nn.Module):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.words, self.bilstm = nn.Embedding(len(vocabulary.words), config.width), BiLSTM(config.width)

    def forward(self, batch: GraphData) -> Memory:
        lengths = batch.on_host().title_length
        states, last = self.bilstm(self.words(batch.title_token), lengths)
        return Memory.from_flat(states, batch.title_phrase, lengths, summary=last)


class Rewriter(GraphToText):
    """One decoder makes every pass, and each pass but the first also reads the text of the one before.

    In training a draft is the likeliest action at each step of the reference, and every pass has a loss. In use
    the drafts are written greedily, and only the last pass is searched.
    """

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        embedding, decoder = ActionEmbedding(vocabulary.size, config.width), RevisingDecoder(config.width)
        head = output_head(config, vocabulary, config.width)
        super().__init__(
            TitleEncoder(config, vocabulary), embedding, decoder, head, config.dropout, config.label_smoothing
        )
        self.min_length = config.min_length
        self.draft_reader = BiLSTM(config.width)

    def encode(self, batch: GraphData) -> Encoding:
        title = self.encoder(batch)
        encoding, losses = Encoding((title,)), {}
        for number in range(1, _DRAFTS + 1):
            if self.training and "target" in batch:
                losses[f"draft {number}"], log_probs = self._text_loss(batch, encoding)
                draft, lengths = log_probs.argmax(2), batch.on_host().target_length
            else:
                draft, lengths = self._greedy(batch, encoding)
            encoding = Encoding((title, self._read(draft, lengths, title, batch)))
        return replace(encoding, losses=losses)

    def _read(self, draft: Tensor, lengths: Tensor, title: Memory, batch: GraphData) -> Memory:
        x, _ = self.embedding(draft, self.embedding.start(title, title.membership(batch.on_host().count_phrases())))
        states, last = self.draft_reader(unpad(x[:, : int(lengths.max())], lengths), lengths)
        return Memory.from_flat(states, draft.new_full((len(states),), NO_PHRASE), lengths, summary=last)

    @torch.no_grad()
    def _greedy(self, batch: GraphData, encoding: Encoding) -> tuple[Tensor, Tensor]:
        """`[graphs, steps]`, and each text's length with its end."""
        state, actions = self._start(batch, encoding), torch.full_like(batch.title_length, START)
        lengths, is_writing = torch.zeros_like(actions), torch.ones_like(actions, dtype=torch.bool)
        written: list[Tensor] = []
        while len(written) < _LONGEST_DRAFT and is_writing.any():
            log_probs, state = self.step(actions, state)
            first = END + (len(written) < self.min_length)  # A draft is held to the least length too.
            actions = first + log_probs[:, first:].argmax(1)
            lengths, is_writing = lengths + is_writing, is_writing & (actions != END)
            written.append(actions)
        return torch.stack(written, dim=1), lengths.cpu()
