"""All that a graph layer may ask to know of a batch, under the names that PyG gives it."""

from collections.abc import Iterable
from functools import cached_property

import torch
from torch import Tensor
from torch_geometric.utils import to_dense_adj

from kg2text.graphs.data import ENTITY, FORWARD, GLOBAL, REVERSE, GraphData
from kg2text.nn.rows import sent_to

INPUTS = ("batch", "edge_type", "edge_attr", "node_kind", "distance", "signed_distance", "x_0")
# An edge's type is the place of its two ends' kinds in this list. A self-loop's is the next number.
_ENDS = [(ENTITY, FORWARD), (FORWARD, ENTITY), (ENTITY, REVERSE), (REVERSE, ENTITY), (ENTITY, GLOBAL), (GLOBAL, ENTITY)]
SELF_LOOP = len(_ENDS)


class Structure:
    """A batch's edges, and whatever else is asked for, each worked out once.

    Args:
        x: The nodes' states before any graph layer, which a layer gets as `x_0`.
        self_loops: Whether every node also has an edge to itself.
        split_relations: Whether an entity hears from its triples' relation nodes. Otherwise it hears from the
            entities at their other ends, and the predicate reaches it only as `edge_attr`.
    """

    def __init__(self, data: GraphData, x: Tensor, self_loops: bool = False, split_relations: bool = True) -> None:
        self._data, self._split_relations = data, split_relations
        self.batch, self.node_kind, self.x_0 = data.batch, data.node_kind, x
        self._edges = data.edge_index
        if self_loops:
            self._edges = torch.cat([self._edges, torch.arange(len(x), device=x.device).expand(2, -1)], dim=1)

    def inputs(self, names: Iterable[str]) -> dict[str, Tensor]:
        return {name: getattr(self, name) for name in names}

    @cached_property
    def edge_index(self) -> Tensor:
        if self._split_relations:
            return self._edges
        (sender, receiver), kinds = self._edges, self.node_kind
        # A relation node hears from one entity, and stands for it. Each other edge writes to a spare place.
        is_heard = (kinds[sender] == ENTITY) & ((kinds[receiver] == FORWARD) | (kinds[receiver] == REVERSE))
        origin = torch.arange(len(kinds) + 1, device=sender.device)
        origin = origin.scatter(0, torch.where(is_heard, receiver, len(kinds)), sender)
        return torch.stack([torch.where(sender == receiver, sender, origin[sender]), receiver])

    @cached_property
    def edge_type(self) -> Tensor:
        """`[edges]`, up to `SELF_LOOP`."""
        types = torch.full((GLOBAL + 1, GLOBAL + 1), SELF_LOOP, device="cpu")
        for number, ends in enumerate(_ENDS):
            types[ends] = number
        return sent_to(self.x_0.device, types)[self.node_kind[self._edges].unbind()]

    @cached_property
    def edge_attr(self) -> Tensor:
        """`[edges, channels]`: the first state of the relation node or global node that the edge joins; or zero."""
        sender, receiver = self._edges
        return self.x_0[torch.where(self.node_kind[sender] == ENTITY, receiver, sender)] * (sender != receiver)[:, None]

    @cached_property
    def distance(self) -> Tensor:
        """`[graphs, most nodes, most nodes]`: hops along the triples, in either direction; ∞ where there is no path.

        A triple is two hops, from one entity over a relation node to the other. No path crosses the global node,
        which would put any two entities two hops apart.
        """
        return sent_to(self.x_0.device, _hops(self._downstream | self._downstream.mT))

    @cached_property
    def signed_distance(self) -> Tensor:
        """`distance` from subjects towards objects alone. It is negative where the path back is the shorter."""
        hops = _hops(self._downstream)
        return sent_to(self.x_0.device, torch.where(hops.mT < hops, -hops.mT, hops))

    @cached_property
    def _downstream(self) -> Tensor:
        """Subject → relation node → object, for both of a triple's relation nodes, as a matrix for each graph."""
        host = self._data.on_host()
        edges, kinds = host.edge_index, host.node_kind[host.edge_index]
        steps = torch.cat([edges[:, (kinds == FORWARD).any(0)], edges[:, (kinds == REVERSE).any(0)].flip(0)], dim=1)
        return to_dense_adj(steps[:, host.node_length[steps].all(0)], host.batch) > 0  # A virtual node has no words.


def _hops(adjacent: Tensor) -> Tensor:
    """A breadth-first search from every node at once."""
    frontier = torch.eye(adjacent.size(1), dtype=torch.bool, device=adjacent.device).expand_as(adjacent)
    hops, steps, length = torch.where(frontier, 0.0, torch.inf), adjacent.float(), 0
    while frontier.any():
        frontier, length = (frontier.float() @ steps > 0) & hops.isinf(), length + 1
        hops = hops.masked_fill(frontier, length)
    return hops
