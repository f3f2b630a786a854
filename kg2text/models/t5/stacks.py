"""T5's encoder and decoder, run block by block with an adapter in between.

The blocks' weights are the base model's. Their loop is ours, so that the encoder skips padding and the decoder
keeps the state that every search here takes. States go in and out at about unit scale, as our other layers expect.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from kg2text.graphs.data import GLOBAL, GraphData
from kg2text.models.config import Config
from kg2text.models.flat_triples import ROLES, flatten_triples
from kg2text.models.layer_contract import inputs_of
from kg2text.models.structure import Structure
from kg2text.nn import BottleneckAdapter, GraphAdapter, Memory
from kg2text.nn.attention import KeysValues, attend, split_heads
from kg2text.nn.rows import layout, pad, sent_to
from kg2text.nn.transformer import TransformerState


def scale_of(weight: Tensor) -> float:
    return float(weight.abs().median())


class MarkedSubwords(nn.Module):
    """The frozen embedding of a token, plus a trained vector if it is marked (see `T5Vocabulary`)."""

    def __init__(self, subwords: nn.Embedding) -> None:
        super().__init__()
        self.subwords = subwords
        self.mark = nn.Embedding(2, subwords.embedding_dim)
        nn.init.normal_(self.mark.weight, std=0.1)

    def forward(self, token: Tensor) -> Tensor:
        size = self.subwords.num_embeddings
        return self.subwords(token % size) + self.mark(token // size)


class T5GraphEncoder(nn.Module):
    """T5's encoder over the flattened triples. After each block's attention, a `GraphAdapter` reads the graph."""

    def __init__(
        self, stack: Any, subwords: nn.Embedding, input_scale: float, adapters: Sequence[GraphAdapter], config: Config
    ) -> None:
        super().__init__()
        self.blocks, self.norm = stack.block, stack.final_layer_norm
        self.input_scale, self.output_scale = input_scale, scale_of(self.norm.weight)
        self.words, self.roles = MarkedSubwords(subwords), nn.Embedding(ROLES, subwords.embedding_dim)
        self.kinds = nn.Embedding(GLOBAL + 1, adapters[0].up.in_features)
        self.edges = config.self_loops, config.split_relations
        self.adapters = nn.ModuleList(adapters)
        nn.init.normal_(self.roles.weight, std=0.2)

    def forward(self, batch: GraphData) -> Memory:
        host = batch.on_host()
        flat, device = flatten_triples(host), batch.token.device
        # A predicate's tokens belong to its forward node and to the reverse node, which follows it.
        rows = torch.arange(len(flat.node), device=flat.node.device)
        twice = rows[torch.isin(flat.node, host.triple_index[1])]
        member_index = torch.stack([torch.cat([rows, twice]), torch.cat([flat.node, flat.node[twice] + 1])])
        member_index, flat = sent_to(device, member_index), flat.to(device)
        nodes = self.kinds(batch.node_kind)
        edge_index = Structure(batch, nodes, *self.edges).edge_index
        (place, _), (mask, unpadded) = pad(sent_to(device, rows), flat.lengths), layout(flat.lengths, device)
        bias = _position_bias(self.blocks, mask.size(1)).masked_fill(~mask[:, None, None], -torch.inf)

        x = self.input_scale * (self.words(flat.token) + self.roles(flat.row_type))
        for block, adapter in zip(self.blocks, self.adapters, strict=True):
            (over_tokens, feedforward), own = block.layer, block.layer[0].SelfAttention
            normed = over_tokens.layer_norm(x)
            query, keys, values = (nn.functional.embedding(place, each(normed)) for each in (own.q, own.k, own.v))
            source = KeysValues(split_heads(keys, own.n_heads), split_heads(values, own.n_heads))
            x = x + own.o(attend(query, source, bias, scale=1.0).flatten(0, 1).index_select(0, unpadded))
            x = feedforward(adapter(x, member_index, nodes, edge_index, partial(self._inputs, adapter.layer, batch)))
        states = self.norm(x) / self.output_scale
        return Memory.from_flat(states, flat.phrase, flat.lengths, summary=states[place[:, 0]])

    def _inputs(self, layer: Any, batch: GraphData, nodes: Tensor) -> dict[str, Tensor]:
        return Structure(batch, nodes, *self.edges).inputs(inputs_of(layer))


class T5Decoder(nn.Module):
    """T5's decoder, with a `BottleneckAdapter` after each attention. It is called as `TransformerDecoder` is."""

    def __init__(self, stack: Any, input_scale: float, memory_scale: float, inner: int, dropout: float) -> None:
        super().__init__()
        self.blocks, self.norm = stack.block, stack.final_layer_norm
        self.input_scale, self.memory_scale, self.output_scale = input_scale, memory_scale, scale_of(self.norm.weight)
        self.out_channels = len(self.norm.weight)
        self.after_text, self.after_memory = (
            nn.ModuleList(BottleneckAdapter(self.out_channels, inner, dropout) for _ in self.blocks) for _ in range(2)
        )

    def start(self, memories: Sequence[Memory]) -> TransformerState:
        memory = Memory.join(memories)
        states = self.memory_scale * memory.states
        return TransformerState(
            pasts=tuple(_project(block.layer[0].SelfAttention, states[:, :0]) for block in self.blocks),
            sources=tuple(_project(block.layer[1].EncDecAttention, states) for block in self.blocks),
            mask=memory.mask[:, None, None],
        )

    def forward(self, x: Tensor, state: TransformerState) -> tuple[Tensor, TransformerState]:
        written = state.pasts[0].keys.size(2)
        position = torch.arange(written + x.size(1), device=x.device)
        bias = _position_bias(self.blocks, len(position))[:, :, written:]
        bias = bias.masked_fill(position > position[written:, None], -torch.inf)
        x, pasts = self.input_scale * x, []
        for number, block in enumerate(self.blocks):
            over_text, over_memory, feedforward = block.layer
            own, cross, normed = over_text.SelfAttention, over_memory.EncDecAttention, over_text.layer_norm(x)
            pasts.append(state.pasts[number].append(_project(own, normed)))
            x = self.after_text[number](x + own.o(attend(own.q(normed), pasts[-1], bias, scale=1.0)))
            query = cross.q(over_memory.layer_norm(x))
            x = self.after_memory[number](x + cross.o(attend(query, state.sources[number], state.mask, scale=1.0)))
            x = feedforward(x)
        return self.norm(x) / self.output_scale, replace(state, pasts=tuple(pasts))


def _project(attention: Any, states: Tensor) -> KeysValues:
    return KeysValues(*(split_heads(each(states), attention.n_heads) for each in (attention.k, attention.v)))


def _position_bias(blocks: Any, length: int) -> Tensor:
    """`[1, heads, length, length]`. T5 learns it in the first block, and uses it in all."""
    return blocks[0].layer[0].SelfAttention.compute_bias(length, length)
