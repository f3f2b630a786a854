"""Anchor-to-Prototype (Li et al., 2020), as in its Figure 2, and the ablations of its Table 2."""

from dataclasses import replace

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from kg2text.graphs.data import GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.flat_triples import FlatTriples, TransformerTriples, flatten_triples
from kg2text.models.graph_to_text import Encoding, GraphToText
from kg2text.models.parts import output_head, with_pointer, with_transformer_decoder
from kg2text.models.shared_words import SharedWords
from kg2text.nn import GuidanceExtractor, GuidanceGate, Memory, Plan, TripleAnchor
from kg2text.nn.rows import owners, pad, unpad


class Anchor(nn.Module):
    """Groups the triples, and marks each row of the memory with its triple's group.

    It follows the batch's `triple_group` where there is one, as in training, and else its own choice. A decoder
    that has met only true groups trusts them too far, so a share of the training graphs is marked with its own.
    """

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.anchor = TripleAnchor(config.width)
        self.groups = nn.Embedding(config.group_positions, config.width)
        self.own_share = config.own_groups

    def plan(self, batch: GraphData, flat: FlatTriples, memory: Memory) -> Plan:
        host = batch.on_host()
        sums = scatter(unpad(memory.states, flat.lengths), flat.triple + 1, dim_size=batch.triple_index.size(1) + 1)
        counts = host.triple_counts()
        plan = self.anchor(sums[1:], counts, getattr(host, "triple_group", None))
        if not self.training or not self.own_share:
            return plan
        with torch.no_grad():
            own = self.anchor(sums[1:], counts).group
        takes_own = (torch.rand(len(counts), device=own.device) < self.own_share)[owners(counts, own.device)]
        return replace(plan, group=torch.where(takes_own, own, plan.group))

    def forward(self, batch: GraphData, flat: FlatTriples, memory: Memory) -> Encoding:
        plan = self.plan(batch, flat, memory)
        row_group, _ = pad(nn.functional.pad(plan.group + 1, (0, 1))[flat.triple], flat.lengths)
        marks = self.groups(row_group.clamp(max=self.groups.num_embeddings - 1))
        marked = replace(memory, states=memory.states + marks)
        return Encoding((marked,), (plan.states, plan.mask), {"anchor": plan.loss})


class NoAnchor(nn.Module):
    """In the anchor's place: one group whose state is zero, so that c drops out of Eq. 18."""

    def forward(self, batch: GraphData, flat: FlatTriples, memory: Memory) -> Encoding:
        return Encoding((memory,), (torch.zeros_like(memory.states[:, :1]), memory.mask[:, :1]))


class Guide(nn.Module):
    """The guidance vector of the batch's prototypes. `[DEFAULT]` has no words, which leaves b_G of Eq. 11."""

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.subwords: nn.Module = nn.Embedding(vocabulary.size, config.width)
        self.extractor = GuidanceExtractor(config.width)

    def forward(self, batch: GraphData, words: nn.Module, summary: Tensor) -> Tensor:
        host = batch.on_host()
        inserted = self.subwords(batch.inserted), owners(host.inserted_length, summary.device)
        deleted = words(batch.deleted), owners(host.deleted_length, summary.device)
        return self.extractor(*inserted, *deleted, summary)


class NoGuide(nn.Module):
    """In the guide's place: one learned vector, as if every prototype were `[DEFAULT]`."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.default = nn.Parameter(torch.zeros(config.width))

    def forward(self, batch: GraphData, words: nn.Module, summary: Tensor) -> Tensor:
        return self.default.tanh().expand_as(summary)


class GuidedEncoder(nn.Module):
    """The triple encoder, then an anchor and a guide."""

    def __init__(self, triples: TransformerTriples, anchor: nn.Module, guide: nn.Module) -> None:
        super().__init__()
        self.triples, self.anchor, self.guide = triples, anchor, guide

    def forward(self, batch: GraphData) -> Encoding:
        flat = flatten_triples(batch)
        memory = self.triples.encode(flat)
        planned = self.anchor(batch, flat, memory)
        return replace(planned, guidance=(self.guide(batch, self.triples.words, memory.summary), *planned.guidance))

    def plan(self, batch: GraphData) -> Tensor | None:
        if not isinstance(self.anchor, Anchor):
            return None
        flat = flatten_triples(batch)
        return self.anchor.plan(batch, flat, self.triples.encode(flat)).group


class GuidedHead(nn.Module):
    """The guidance gate, wrapped around an output head."""

    def __init__(self, gate: GuidanceGate, head: nn.Module) -> None:
        super().__init__()
        self.gate, self.head = gate, head

    def forward(self, features: Tensor, memory: Memory, membership: Tensor, *guidance: Tensor) -> Tensor:
        return self.head(self.gate(features, *guidance), memory, membership)


def _guided(config: Config, vocabulary: Vocabulary, anchor: nn.Module, guide: nn.Module) -> GraphToText:
    encoder = GuidedEncoder(TransformerTriples(config, vocabulary), anchor, guide)
    head = GuidedHead(GuidanceGate(config.width), output_head(config, vocabulary, config.width))
    model = with_transformer_decoder(config, vocabulary, encoder, head)
    _share_embeddings(config, vocabulary, model, encoder.triples, guide)
    return with_pointer(config, model) if isinstance(guide, Guide) else model


def _share_embeddings(
    config: Config, vocabulary: Vocabulary, model: GraphToText, triples: TransformerTriples, guide: nn.Module | None
) -> None:
    """The paper's one table e(·), for the encoder's words, the guide's and the decoder's."""
    if config.shared_embeddings:
        subwords, triples.words = SharedWords.of(vocabulary, config.width)
        model.embedding.subwords = subwords  # type: ignore[assignment]
        if isinstance(guide, Guide):
            guide.subwords = subwords


def anchor_to_prototype(config: Config, vocabulary: Vocabulary) -> GraphToText:
    return _guided(config, vocabulary, Anchor(config), Guide(config, vocabulary))


def without_anchor(config: Config, vocabulary: Vocabulary) -> GraphToText:
    return _guided(config, vocabulary, NoAnchor(), Guide(config, vocabulary))


def without_guide(config: Config, vocabulary: Vocabulary) -> GraphToText:
    return _guided(config, vocabulary, Anchor(config), NoGuide(config))


def transformer(config: Config, vocabulary: Vocabulary) -> GraphToText:
    """Without both, which is the paper's Transformer baseline."""
    head = output_head(config, vocabulary, config.width)
    triples = TransformerTriples(config, vocabulary)
    model = with_transformer_decoder(config, vocabulary, triples, head)
    _share_embeddings(config, vocabulary, model, triples, None)
    return model
