"""A store's format: JSON records in a pyoxigraph `Store`, each under the hash of its kind and key.

Statements are not stored as quads, since pyoxigraph would rewrite `007` as `7` and forget their order. A dump is
indexed a chunk at a time, so a key has a record from each chunk that met it.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from hashlib import blake2b
from pathlib import Path
from typing import Any

import pyoxigraph

from kg2text.common.errors import InputError, refuse_url
from kg2text.common.files import write_atomically
from kg2text.describing.running.store.origins import Origin

FORMAT_VERSION = 2  # Its manifest only has more fields than that of format 1.
MANIFEST, DATABASE = "store.json", "records"
PAGE_SIZE = 250
_HOLDS = pyoxigraph.NamedNode("urn:kg2text:holds")
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Kind(StrEnum):
    SUBJECT = "subject"  # [place, arrangement, [[predicate number, node or [text, datatype, language]]...]]
    LINKS = "links"  # [first place of the chunk, [[predicate number, count, subjects or a sample of them]...]]
    NAME = "name"  # [subject...], under the folded words of their name
    SAMPLE = "sample"  # [how many, [subject...]], under a class or, for all subjects, under nothing.
    PAGE = "page"  # [subject...], under the place of the first. A subject has a place for each chunk that met it.


def _key(kind: Kind, key: str) -> pyoxigraph.BlankNode:
    """An id of 32 hex digits takes no room in the database's table of strings."""
    digest = blake2b(f"{kind} {key}".encode(errors="surrogatepass"), digest_size=16).hexdigest()
    return pyoxigraph.BlankNode(digest)


def record(kind: Kind, key: str, value: Any) -> pyoxigraph.Quad:
    return pyoxigraph.Quad(_key(kind, key), _HOLDS, pyoxigraph.Literal(_encode(value)))


def records_of(database: pyoxigraph.Store, kind: Kind, key: str) -> Iterator[Any]:
    quads = database.quads_for_pattern(_key(kind, key), None, None, pyoxigraph.DefaultGraph())
    return (json.loads(quad.object.value) for quad in quads)  # type: ignore[union-attr]


@dataclass
class Manifest:
    """It is written first to claim the folder, and last to say that the store `is_whole`."""

    format_version: int = FORMAT_VERSION
    is_whole: bool = False
    places: int = 0
    statements: int = 0
    hint: str = ""  # The name of its only file.
    numbered: list[str] = field(default_factory=list)  # The predicates, by their numbers in records.
    vocabulary: list[list[str]] = field(default_factory=lambda: [[], [], []])
    warnings: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    omitted: dict[str, int] = field(default_factory=dict)
    origins: list[Origin] = field(default_factory=list)
    min_confidence: float = 0.0
    has_samples: bool = False
    tables: list[Any] = field(default_factory=list)

    def write(self, folder: Path) -> None:
        write_atomically(folder / MANIFEST, json.dumps(asdict(self), indent=1) + "\n")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        refuse_url(folder)
        if not (folder / MANIFEST).is_file():
            raise InputError(f"{folder}: it is not a store; kg2text index makes one")
        try:
            fields = json.loads((folder / MANIFEST).read_bytes())
            version = fields["format_version"]
            if version in range(1, FORMAT_VERSION + 1):
                return cls(**fields)
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{folder}: its {MANIFEST} is damaged; index the files again") from None
        raise InputError(f"{folder}: the store has format version {version!r:.20}, which needs a newer kg2text")
