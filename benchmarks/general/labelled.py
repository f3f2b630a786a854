"""The collections of `labels.toml`: each one's evidence, beside its model-written labels."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kg2text.describing.profile.evidence import Evidence, Role
from kg2text.describing.running.collection import Collection
from kg2text.describing.running.inputs import Together
from kg2text.describing.selection.request import Request
from kg2text.graphs.readers.document import ReadOptions

# A network must also judge one record, or a few. Each pair is where a part of the sample starts, and its size.
_PARTS = ((0, 1), (1, 1), (2, 1), (3, 4), (7, 25))


class Label(NamedTuple):
    role: Role
    rank: int
    is_common: bool


class Labelled(NamedTuple):
    name: str
    is_held_out: bool
    is_whole: bool  # Whether it rests on the whole sample.
    evidence: Evidence
    kind: str
    labels: list[Label | None]  # For each of the evidence's paths.


def labelled_collections(folder: Path) -> Iterator[Labelled]:
    """`folder` has a folder of files for each."""
    for each in tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))["collection"]:
        yield from _read(each, folder / each["name"])


def _read(given: dict[str, Any], folder: Path) -> Iterator[Labelled]:
    collection = Collection.of(Together.of(folder), Request(), ReadOptions(skip_bad_lines=True))
    nodes = collection.classes.sample(given.get("type")).nodes or collection.classes.sample(None).nodes
    peers = collection.selector.peers
    labels = {
        path: Label(Role[role.upper()], rank, case == "common")
        for path, (role, rank, case, _) in given["labels"].items()
    }
    for start, size in ((0, len(nodes)), *_PARTS):
        if own := nodes[start : start + size]:
            evidence = peers.evidence(own, peers.class_of(own[0]))
            if any(found := [labels.get(sign.path.text) for sign in evidence.signs]):
                yield Labelled(
                    given["name"], given.get("held_out", False), size == len(nodes), evidence, given["kind"], found
                )
