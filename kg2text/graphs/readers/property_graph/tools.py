"""The tools that export graphs, known by their keys. `tools.toml` says what each means by them."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kg2text.graphs.readers.words import key_of


@dataclass(frozen=True)
class Tool:
    signs: tuple[str, ...] = ()
    bookkeeping: tuple[str, ...] = ()
    separator: str = ""
    extracts: bool = False


@cache
def _tools() -> list[Tool]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Tool(**fields) for fields in table.values()]


def tool_with(names: Iterable[object]) -> Tool:
    keys = {key_of(str(name)) for name in names}
    return next((tool for tool in _tools() if keys.issuperset(tool.signs)), Tool())
