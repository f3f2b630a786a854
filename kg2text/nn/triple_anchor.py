"""The triple anchor of Anchor-to-Prototype: a memory network that groups triples into sentences."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from kg2text.nn.layer import MessageLayer
from kg2text.nn.phrase_encoder import BiLSTM
from kg2text.nn.rows import owners, positions, sent_to


@dataclass(frozen=True)
class Plan:
    """How the anchor grouped a batch's triples.

    Attributes:
        group: `[triples]`, each triple's sentence, counted from 0 in its graph.
        states: `[graphs, steps, channels]`, the controller after `[START]` and after each group.
        mask: `[graphs, steps]`, true for the steps that a graph took.
        loss: The mean binary cross-entropy of Eq. 14 against these groups, followed by `[END]`.
    """

    group: Tensor
    states: Tensor
    mask: Tensor
    loss: Tensor


class TripleAnchor(MessageLayer):
    r"""Selects the triples of one sentence after another (Eq. 12–15).

    .. math::
        s_t = \sum_i sel_{t,i}\, h^e_i, \qquad h^d_t = \mathrm{LSTM}(h^d_{t-1}, s_t), \qquad
        p_t = \sum_{\tau \le t} s_\tau

        P(sel_{t+1,i} = 1) = \sigma \big( v_A^\top \tanh(W_A [h^d_t \Vert h^e_i \Vert p_t]) \big)

    Each entry (`[START]`, the triples, `[END]`) has an edge to its graph's controller node: `propagate` is
    Eq. 13 and `edge_updater` Eq. 14. Given `group`, the anchor follows it. Without, each step takes the
    unused triples with a probability over a half, and always the likeliest, so it ends and gives each triple
    exactly one group; `[END]` follows when none is left.

    Shapes:
        - input: `x` `[triples, channels]`, `lengths` `[graphs]`, and optionally `group` `[triples]`
        - output: a `Plan`
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.channels = channels
        self.markers = nn.Embedding(2, channels)  # [START] and [END]
        self.bilstm = BiLSTM(channels)
        self.controller = nn.LSTMCell(channels, channels)
        # W_A in two parts, since the entries' part is the same at every step.
        self.from_entry = nn.Linear(channels, channels, bias=False)
        self.from_controller = nn.Linear(2 * channels, channels, bias=False)
        self.score = nn.Linear(channels, 1, bias=False)

    def forward(self, x: Tensor, lengths: Tensor, group: Tensor | None = None) -> Plan:
        graphs, device = len(lengths), x.device
        position = positions(lengths + 2)
        closes = position == (lengths + 1).repeat_interleave(lengths + 2)
        triples = sent_to(device, ((position > 0) & ~closes).nonzero().squeeze(1))
        graph, is_start, is_end = owners(lengths + 2, device), sent_to(device, position == 0), sent_to(device, closes)
        entries, _ = self.bilstm(self.markers(is_end.long()).to(x.dtype).index_copy(0, triples, x), lengths + 2)
        keys = self.from_entry(entries)
        edge_index = torch.stack([torch.arange(len(graph), device=device), graph])
        size = (len(graph), graphs)

        taken = torch.full_like(graph, -1)
        given = None if group is None else taken.index_copy(0, triples, sent_to(device, group))
        most_groups = int(lengths.max()) if group is None or not len(group) else int(group.max()) + 1
        selected, active = is_start, torch.ones(graphs, dtype=torch.bool, device=device)
        hidden = cell = history = entries.new_zeros(graphs, self.channels)
        states, masks, losses = [], [], []
        for step in range(most_groups + 1):
            chosen = self.propagate(edge_index, entry=entries, selected=selected, size=size)  # Eq. 13
            hidden, cell = self.controller(chosen, (hidden, cell))  # Eq. 12
            history = history + chosen  # Eq. 15
            query = self.from_controller(torch.cat([hidden, history], dim=1))
            logits = self.edge_updater(edge_index, key=(keys, None), query=(None, query), size=size)  # Eq. 14
            states.append(hidden)
            masks.append(active)

            unused = ~(is_start | is_end) & (taken < 0)
            goes_on = scatter(unused.long(), graph, dim_size=graphs) > 0
            selected = _likely(logits, unused, graph, graphs) if given is None else given == step
            wanted = (selected | (is_end & ~goes_on[graph])).to(logits.dtype)
            losses.append(nn.functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none"))
            taken, active = taken.masked_fill(selected, step), goes_on
            if x.is_cpu and not active.any():  # On a GPU, a few idle steps cost less than looking.
                break
        mask = torch.stack(masks, 1)
        loss = (torch.stack(losses, 1) * mask[graph]).sum() / mask[graph].sum()
        return Plan(taken[triples], torch.stack(states, 1), mask, loss)

    def message(self, entry_j: Tensor, selected: Tensor) -> Tensor:
        return selected[:, None] * entry_j

    def edge_update(self, key_j: Tensor, query_i: Tensor) -> Tensor:
        return self.score((key_j + query_i).tanh()).squeeze(-1)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.channels})"


def _likely(logits: Tensor, unused: Tensor, graph: Tensor, graphs: int) -> Tensor:
    """The unused entries with a probability over a half, and each graph's likeliest in any case."""
    scores = logits.detach().nan_to_num().masked_fill(~unused, -torch.inf)
    best = scatter(scores, graph, dim_size=graphs, reduce="max")
    return unused & ((scores > 0) | (scores == best[graph]))
