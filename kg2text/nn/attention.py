"""Dense multi-head attention whose keys and values are projected once and kept."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from kg2text.nn.reset import Layer
from kg2text.nn.rows import Rows


@dataclass(frozen=True)
class KeysValues(Rows):
    """Projected keys and values, each `[batch, heads, rows, channels / heads]`."""

    keys: Tensor
    values: Tensor

    def append(self, other: "KeysValues") -> "KeysValues":
        return KeysValues(torch.cat([self.keys, other.keys], 2), torch.cat([self.values, other.values], 2))


class Attention(Layer):
    """Scaled dot-product attention with `heads` heads, concatenated and with no output projection.

    Shapes:
        - `project`: `[batch, rows, channels]` → `KeysValues`
        - input: `x` `[batch, steps, channels]`, `KeysValues`, and a mask that broadcasts to
          `[batch, heads, steps, rows]`: true where a step may attend, or a float to add to the score
        - output: `[batch, steps, channels]`
    """

    def __init__(self, channels: int, heads: int) -> None:
        super().__init__()
        if channels % heads:
            raise ValueError(f"{heads} heads do not divide {channels} channels")
        self.heads = heads
        self.query = nn.Linear(channels, channels, bias=False)
        self.key_value = nn.Linear(channels, 2 * channels, bias=False)

    def project(self, states: Tensor) -> KeysValues:
        keys, values = self.key_value(states).chunk(2, dim=-1)
        return KeysValues(self._split(keys), self._split(values))

    def forward(self, x: Tensor, source: KeysValues, mask: Tensor) -> Tensor:
        queries = self._split(self.query(x))
        attended = nn.functional.scaled_dot_product_attention(queries, source.keys, source.values, mask)
        return attended.transpose(1, 2).flatten(2)

    def _split(self, x: Tensor) -> Tensor:
        return x.unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def extra_repr(self) -> str:
        return f"heads={self.heads}"
