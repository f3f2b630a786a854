"""Batches of rows: moving between flat and padded layouts, and picking rows for a beam."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import torch
from torch import Tensor


def shared() -> Any:
    """Declares a field of `Rows` that has one row for each graph, which all of that graph's texts read."""
    return field(metadata={"shared": True})


@dataclass(frozen=True)
class Rows:
    """A record whose tensors have one row for each text being written, or if `shared`, for each graph.

    Every graph has as many texts as the others, and they are neighbours.
    """

    def select(self, rows: Tensor, graphs: Tensor | slice | None = None) -> Self:
        """The record with these rows, which may repeat, in this order.

        `graphs` picks the rows of shared fields, and `slice(None)` keeps them without a copy. It may be left
        out while each graph has one text.
        """
        graphs = rows if graphs is None else graphs
        picked = {
            each.name: _select(getattr(self, each.name), graphs if each.metadata.get("shared") else rows, graphs)
            for each in fields(self)
        }
        return replace(self, **picked)


def _select(value: Any, rows: Any, graphs: Tensor | slice) -> Any:
    if isinstance(rows, slice) or value is None:
        return value
    if isinstance(value, Tensor):
        return value.index_select(0, rows)
    if isinstance(value, tuple):
        return tuple(_select(item, rows, graphs) for item in value)
    return value.select(rows, graphs)


def by_graph(x: Tensor, graphs: int) -> Tensor:
    """`[texts, steps, *]` as `[graphs, texts of a graph × steps, *]`, to line up with what they share."""
    return x.unflatten(0, (graphs, -1)).flatten(1, 2)


def sent_to(device: torch.device, bookkeeping: Tensor) -> Tensor:
    """Row numbers or a mask, queued for `device`.

    Our layers take lengths on the CPU as well as on their own device. Then they work out where each row goes on
    the CPU and send the result, so Python never waits for a GPU to tell it a size.
    """
    return bookkeeping.to(device, non_blocking=bookkeeping.is_cpu)


def layout(lengths: Tensor, device: torch.device) -> tuple[Tensor, Tensor]:
    """The mask `[sequences, longest]` of padded sequences, and the places of its true entries when it is flat."""
    longest = int(lengths.max()) if lengths.numel() else 0
    mask = torch.arange(longest, device=lengths.device) < lengths[:, None]
    return sent_to(device, mask), sent_to(device, mask.flatten().nonzero().squeeze(1))


def pad(flat: Tensor, lengths: Tensor, fill: float = 0) -> tuple[Tensor, Tensor]:
    """Sequences laid end to end, `[total, *]`, as `[sequences, longest, *]` with its mask."""
    mask, places = layout(lengths, flat.device)
    padded = flat.new_full((mask.numel(), *flat.shape[1:]), fill).index_copy_(0, places, flat)
    return padded.view(*mask.shape, *flat.shape[1:]), mask


def unpad(padded: Tensor, lengths: Tensor) -> Tensor:
    """The reverse of `pad`."""
    return padded.flatten(0, 1).index_select(0, layout(lengths, padded.device)[1])


def owners(lengths: Tensor, device: torch.device) -> Tensor:
    """Each element's sequence: lengths 2 and 3 give 0 0 1 1 1."""
    return sent_to(device, torch.repeat_interleave(lengths))


def offsets(lengths: Tensor) -> Tensor:
    """Where each sequence starts, when they are laid end to end."""
    return lengths.cumsum(0) - lengths


def positions(lengths: Tensor) -> Tensor:
    """Each element's position in its own sequence: lengths 2 and 3 give 0 1 0 1 2."""
    starts = offsets(lengths).repeat_interleave(lengths)
    return torch.arange(len(starts), device=lengths.device) - starts
