"""Encoders that read a `GraphData` batch as one sequence of words for each graph."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from kg2text.graphs.data import ENTITY, GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.graph_encoder import PhrasePosition
from kg2text.nn import BiLSTM, Memory, TripleEncoder
from kg2text.nn.rows import offsets, pad, positions, sent_to

ROLES = 4
_OTHER, _SUBJECT, _PREDICATE, _OBJECT = range(ROLES)


@dataclass(frozen=True)
class FlatTriples:
    """A batch's words, graph after graph: the title, each triple, then the entities that are in no triple.

    The title's first entry is no word, and is the row for `[CLS]`. All fields but `lengths` are `[rows]`.
    """

    token: Tensor
    node: Tensor  # The word's node in the batch. The title's is the global node.
    phrase: Tensor
    row_type: Tensor  # The entity's type where the data has one, or else its role in the triple.
    local_position: Tensor
    global_position: Tensor  # The triple's number in its graph from 1, or 0 outside any triple.
    triple: Tensor  # The triple's number in the batch, or -1.
    lengths: Tensor  # On the CPU, if the batch has been there.

    def to(self, device: torch.device) -> "FlatTriples":
        return replace(self, **{name: sent_to(device, rows) for name, rows in vars(self).items() if name != "lengths"})


def flatten_triples(batch: GraphData) -> FlatTriples:
    device, batch = batch.token.device, batch.on_host()
    in_triples = batch.triple_index.t().flatten()
    loose = (batch.node_kind == ENTITY).index_fill(0, in_triples, False).nonzero().squeeze(1)
    nodes = torch.cat([in_triples, loose])
    slot = torch.arange(len(nodes), device=nodes.device)
    node_triple = torch.where(slot < len(in_triples), slot // 3, -1)
    role = torch.where(node_triple < 0, _OTHER, _SUBJECT + slot % 3)
    node_type = torch.where(batch.node_type[nodes] > 0, _OBJECT + batch.node_type[nodes], role)

    lengths = batch.node_length[nodes]
    owner = torch.repeat_interleave(lengths)  # For each word, its place in `nodes`.
    token = batch.token[offsets(batch.node_length)[nodes][owner] + positions(lengths)]
    triple_lengths = lengths[: len(in_triples)].view(-1, 3).sum(1)
    local = positions(torch.cat([triple_lengths, lengths[len(in_triples) :]]))
    triple_number = nn.functional.pad(positions(batch.triple_counts()) + 1, (0, 1))  # Row -1 holds 0.

    graph = torch.cat([torch.repeat_interleave(batch.title_length), batch.batch[nodes][owner]])
    order = graph.argsort(stable=True)
    blank = torch.zeros_like(batch.title_token)

    def rows(title: Tensor, words: Tensor) -> Tensor:
        return torch.cat([title, words])[order]

    return FlatTriples(
        token=rows(batch.title_token, token),
        node=rows((batch.ptr[1:] - 1).repeat_interleave(batch.title_length), nodes[owner]),
        phrase=rows(batch.title_phrase, batch.node_phrase[nodes][owner]),
        row_type=rows(blank + _OTHER, node_type[owner]),
        local_position=rows(positions(batch.title_length), local),
        global_position=rows(blank, triple_number[node_triple][owner]),
        triple=rows(blank - 1, node_triple[owner]),
        lengths=graph.bincount(),
    ).to(device)


class _WordEncoder(nn.Module):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.words: nn.Module = nn.Embedding(len(vocabulary.words), config.width)
        self.positions = PhrasePosition(config.phrase_positions, config.width)
        self.dropout = nn.Dropout(config.dropout)

    def embed(self, flat: FlatTriples) -> Tensor:
        return self.dropout(self.words(flat.token) + self.positions(flat.phrase))

    def encode(self, flat: FlatTriples) -> Memory:
        raise NotImplementedError

    def forward(self, batch: GraphData) -> Memory:
        return self.encode(flatten_triples(batch))


class TransformerTriples(_WordEncoder):
    """The triple encoder over a batch's words. The memory's summary is `[CLS]`."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        types = _OBJECT + len(vocabulary.types)
        self.encoder = TripleEncoder(
            config.width, types, config.heads, config.layers, config.feedforward, config.dropout
        )

    def encode(self, flat: FlatTriples) -> Memory:
        x, mask = pad(self.embed(flat), flat.lengths)
        labels = (pad(each, flat.lengths)[0] for each in (flat.local_position, flat.global_position, flat.row_type))
        states = self.encoder(x, *labels, mask)
        return Memory(states, mask, states[:, 0], pad(flat.phrase, flat.lengths, fill=-1)[0])


class LSTMTriples(_WordEncoder):
    """A BiLSTM over a batch's words, each marked with its type or role."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.types = nn.Embedding(_OBJECT + len(vocabulary.types), config.width)
        self.bilstm = BiLSTM(config.width)

    def encode(self, flat: FlatTriples) -> Memory:
        states, last = self.bilstm(self.embed(flat) + self.types(flat.row_type), flat.lengths)
        return Memory.from_flat(states, flat.phrase, flat.lengths, summary=last)
