"""Python objects as a field of PyG data, one for each node."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch_geometric.data import Data


@dataclass(frozen=True, eq=False)
class Column:
    """It reads as a list does. A real one would stop PyG's samplers, and `to` would visit each of its items."""

    items: Sequence[Any]

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __getitem__(self, place: Any) -> Any:
        """A tensor or an array of places, or a mask, gives a `Column`."""
        if not getattr(place, "ndim", 0):
            return self.items[place]
        return Column([self.items[each] for each in places_in(torch.as_tensor(place)).tolist()])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | Column) and list(self) == list(other)

    def index(self, value: Any) -> int:
        return self.items.index(value)


def places_in(subset: Tensor) -> Tensor:
    return subset.nonzero().flatten() if subset.dtype == torch.bool else subset


def cut_columns(store: Any, nodes: Tensor) -> None:
    store.update({key: value[nodes] for key, value in store.items() if isinstance(value, Column)})


class DataWithColumns(Data):
    """Its columns follow their nodes into a subgraph or a sample."""

    def subgraph(self, subset: Tensor) -> Any:
        part = super().subgraph(subset)
        part.keep_to(places_in(subset))
        return part

    def __setattr__(self, key: str, value: Any) -> None:
        """PyG's samplers cut a copy's tensors, and then say in `n_id` which nodes they took."""
        is_sampled = key == "n_id" and key not in self
        super().__setattr__(key, value)
        if is_sampled:
            self.keep_to(value)

    def keep_to(self, nodes: Tensor) -> None:
        """Cut whatever PyG has not."""
        cut_columns(self._store, nodes)
