"""One job's part of some work that several jobs share."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from kg2text.common.errors import InputError

Item = TypeVar("Item")


class Shard(NamedTuple):
    """`width` of `total` equal parts, from part `number`, counted from 1. In order, shards join into the whole."""

    number: int = 1
    total: int = 1
    width: int = 1

    @classmethod
    def parse(cls, text: str | None) -> "Shard":
        match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", "1/1" if text is None else text)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise InputError(f"--shard takes I/N with I from 1 to N, such as 1/4, not {text!r}")
        return cls(int(match[1]), int(match[2]))

    @property
    def is_whole(self) -> bool:
        return self.width == self.total

    def take(self, items: Sequence[Item]) -> Sequence[Item]:
        before = self.number - 1
        return items[before * len(items) // self.total : (before + self.width) * len(items) // self.total]

    def within(self, place: int, count: int) -> "Shard | None":
        """This shard's share of the file at `place` among `count`, which are laid end to end; None if it has none."""
        start = max(0, (self.number - 1) * count - place * self.total)
        stop = min(self.total, (self.number - 1 + self.width) * count - place * self.total)
        return Shard(start + 1, self.total, stop - start) if start < stop else None
