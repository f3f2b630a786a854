"""Tables of entities and their labels."""

import csv
import os
import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError
from kg2text.downloads.catalogue import data_set_named
from kg2text.downloads.installing import absent, complete
from kg2text.graphs.names import printable
from kg2text.graphs.readers.source import read_text

Labels = dict[str, str]  # By an entity's term.
ENTITY_SETS = ("aifb", "mutag")
_DEV_SHARE = 5  # One in so many of each label's entities.


def public_set(name: str, root: str | Path | None) -> tuple[Path, Path, Path]:
    """Its graph, and its training and test labels."""
    data_set = data_set_named(name)
    if absent(folder := data_set.folder(root), data_set.files):
        complete(data_set, folder)
    return folder / f"{name}_stripped.nt.gz", folder / "trainingSet.tsv", folder / "testSet.tsv"


def labels_of(source: Any) -> Labels:
    """From a mapping, pairs, a data frame, or a CSV or TSV with a header. A table's first column and its last count."""
    if isinstance(source, str | os.PathLike):
        lines = read_text(os.fspath(source)).strip().splitlines()
        separator = max("\t,;", key="".join(lines[:1]).count)
        source = [row for row in csv.reader(lines[1:], delimiter=separator) if any(row)]
    elif hasattr(source, "itertuples"):
        source = source.itertuples(index=False)
    labels: Labels = {}
    for row in source.items() if isinstance(source, Mapping) else source:
        if not isinstance(row, list | tuple) or len(row) < 2 or not str(row[-1]).strip():
            raise InputError(printable(f"labels need an entity first and its label last, not {row!r:.100}"))
        entity, label = str(row[0]).strip(), str(row[-1]).strip()
        if labels.setdefault(entity, label) != label:
            raise InputError(printable(f"{entity} has two labels"))
    if not labels:
        raise InputError("a table of labels is empty")
    return labels


def with_a_dev_part(labels: Labels) -> tuple[Labels, Labels]:
    """The same for every seed and encoder."""
    entities = sorted(labels)
    random.Random(0).shuffle(entities)
    dev = sorted(entities, key=labels.__getitem__)[_DEV_SHARE // 2 :: _DEV_SHARE]
    return {each: labels[each] for each in sorted(labels.keys() - set(dev))}, {each: labels[each] for each in dev}
