"""The triple encoder of GTR-LSTM."""

from collections import deque
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from kg2text.nn.layer import Layer
from kg2text.nn.rows import sent_to

_NONE = -1


class GTRLSTM(Layer):
    r"""One LSTM cell that walks a graph, after "GTR-LSTM: A Triple Encoder for Sentence Generation from RDF Data"
    (Trisedya et al., 2018).

    .. math::
        h_v, c_v = \mathrm{LSTM} \big( [x_v \Vert e_{uv}],\; (h_u, c_u) \big)

    A vertex v is visited once along each edge uv that leads to it, from the state in which its parent u was last
    left. Vertices go in topological order, and breadth first where a cycle allows none. One with no parent yet
    starts from zeros, with no edge.

    Shapes:
        - input: `x` `[vertices, channels]`, `edge_index` `[2, edges]`, `edge_attr` `[edges, channels]`
        - output: each vertex's last state `[vertices, channels]`, and the state after each edge `[edges, channels]`
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.cell = nn.LSTMCell(2 * channels, channels)

    def forward(self, x: Tensor, edge_index: Tensor, edge_attr: Tensor) -> tuple[Tensor, Tensor]:
        visits, last = _walk(len(x), edge_index.t().tolist())
        vertex, edge, parent, depth = torch.tensor(visits, device="cpu").view(-1, 4).unbind(1)
        edges = nn.functional.pad(edge_attr, (0, 0, 0, 1))  # The last row of this and of the states is `_NONE`'s.
        inputs = torch.cat([x[sent_to(x.device, vertex)], edges[sent_to(x.device, edge)]], dim=1)
        hidden = cell = x.new_zeros(len(visits) + 1, x.size(1))
        for level in depth.unique():  # Visits of one depth do not depend on each other.
            (rows,) = (depth == level).nonzero(as_tuple=True)
            rows, parents = sent_to(x.device, rows), sent_to(x.device, parent[rows])
            new_hidden, new_cell = self.cell(inputs[rows], (hidden[parents], cell[parents]))
            hidden = hidden.index_copy(0, rows, new_hidden.to(x.dtype))
            cell = cell.index_copy(0, rows, new_cell.to(x.dtype))
        by_edge = edge.argsort()[len(visits) - len(edge_attr) :]
        return hidden[sent_to(x.device, torch.tensor(last, device="cpu"))], hidden[sent_to(x.device, by_edge)]


def _walk(vertices: int, edges: Sequence[Sequence[int]]) -> tuple[list[tuple[int, int, int, int]], list[int]]:
    """Each visit's vertex, edge, parent visit and depth; and each vertex's last visit."""
    leaving: list[list[int]] = [[] for _ in range(vertices)]
    awaited = [0] * vertices  # Edges to a vertex that have not been followed.
    for edge, (source, target) in enumerate(edges):
        leaving[source].append(edge)
        awaited[target] += 1
    visits: list[tuple[int, int, int, int]] = []
    last, is_left = [_NONE] * vertices, [False] * vertices
    ready, reached = deque(vertex for vertex in range(vertices) if not awaited[vertex]), deque[int]()
    unreached = iter(range(vertices))
    while (vertex := ready.popleft() if ready else reached.popleft() if reached else next(unreached, None)) is not None:
        if is_left[vertex]:
            continue
        if last[vertex] == _NONE:
            last[vertex] = len(visits)
            visits.append((vertex, _NONE, _NONE, 0))
        parent, is_left[vertex] = last[vertex], True
        for edge in leaving[vertex]:
            target = edges[edge][1]
            last[target], awaited[target] = len(visits), awaited[target] - 1
            visits.append((target, edge, parent, visits[parent][3] + 1))
            (reached if awaited[target] else ready).append(target)
    return visits, last
