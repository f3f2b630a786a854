"""The data sets that can be downloaded: a TOML file each, in `sets/`."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import tomli

from kg2text.common.errors import InputError

HOST = "https://raw.githubusercontent.com"
SETS = Path(__file__).parent / "sets"


@dataclass(frozen=True)
class Remote:
    url: str
    sha256: str


@dataclass(frozen=True)
class DataSet:
    """Files go by their paths in the set's folder."""

    name: str
    by: str
    licence: str
    copied: dict[str, Remote]  # Kept as they are published.
    originals: dict[str, Remote]  # Only read, to make the converted files.
    converted: dict[str, str] = field(default_factory=dict)  # The SHA-256 of each, before it is compressed.
    unpinned: dict[str, str] = field(default_factory=dict)  # The addresses of files whose checksums are not known.
    splits: dict[str, str] = field(default_factory=dict)  # A file or folder each; `NAME:` before it is another set's.
    protocol: str = ""
    purpose: str = ""  # What a set without splits is for.

    @property
    def files(self) -> list[str]:
        return [*self.copied, *self.converted]

    def folder(self, root: str | Path | None) -> Path:
        return Path(root or os.environ.get("KG2TEXT_DATA") or "data") / self.name


def names() -> list[str]:
    return sorted(path.stem for path in SETS.glob("*.toml"))


def data_set_named(name: str) -> DataSet:
    key = name.lower()
    if key not in names():
        raise InputError(f"unknown data set {name!r}; choose one of {', '.join(names())}")
    entry = tomli.loads((SETS / f"{key}.toml").read_text(encoding="utf-8"))
    sources = entry.pop("sources")
    return DataSet(key, copied=_remotes(sources, "copied"), originals=_remotes(sources, "originals"), **entry)


def _remotes(sources: list[dict[str, Any]], table: str) -> dict[str, Remote]:
    """A file is given as `name = sha256`, or as `name = { path, sha256 }` if it is published under another name."""
    remotes = {}
    for source in sources:
        base = f"{HOST}/{source['repository']}/{source['commit']}/{source.get('folder', '')}"
        for name, pin in source.get(table, {}).items():
            path, sha256 = (name, pin) if isinstance(pin, str) else (pin["path"], pin["sha256"])
            remotes[name] = Remote(base + quote(path), sha256)
    return remotes
