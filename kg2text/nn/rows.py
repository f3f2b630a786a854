"""Batches of rows: moving between flat and padded layouts, and picking rows for a beam."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

import torch
from torch import Tensor


@dataclass(frozen=True)
class Rows:
    """A record whose tensors all have one row for each sequence being written."""

    def select(self, rows: Tensor) -> Self:
        """The record with these rows, which may repeat, in this order."""
        return replace(self, **{f.name: _select(getattr(self, f.name), rows) for f in fields(self)})


def _select(value: Any, rows: Tensor) -> Any:
    if isinstance(value, Tensor):
        return value.index_select(0, rows)
    if isinstance(value, tuple):
        return tuple(_select(item, rows) for item in value)
    return value.select(rows)


def pad(flat: Tensor, lengths: Tensor, fill: float = 0) -> tuple[Tensor, Tensor]:
    """Sequences laid end to end, `[total, *]`, as `[sequences, longest, *]` with its mask."""
    longest = int(lengths.max()) if lengths.numel() else 0
    mask = torch.arange(longest, device=flat.device) < lengths[:, None]
    padded = flat.new_full((*mask.shape, *flat.shape[1:]), fill)
    return padded.index_put((mask,), flat), mask


def offsets(lengths: Tensor) -> Tensor:
    """Where each sequence starts, when they are laid end to end."""
    return lengths.cumsum(0) - lengths


def positions(lengths: Tensor) -> Tensor:
    """Each element's position in its own sequence: lengths 2 and 3 give 0 1 0 1 2."""
    starts = offsets(lengths).repeat_interleave(lengths)
    return torch.arange(len(starts), device=lengths.device) - starts
