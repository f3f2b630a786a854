"""A data set's training, development and test examples, by its name."""

import warnings
from pathlib import Path
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.downloads.catalogue import DataSet, data_set_named
from kg2text.downloads.installing import absent, complete, differences
from kg2text.graphs.examples import read_examples
from kg2text.graphs.graph import Example


class Splits(NamedTuple):
    train: list[Example]
    dev: list[Example]
    test: list[Example]
    protocol: str


def read_splits(name: str, root: str | Path | None = None) -> Splits:
    """Files under `root` are used as they are, and only what is absent is downloaded."""
    data_set = data_set_named(name)
    if not data_set.splits:
        raise InputError(
            f"{data_set.name} has no graphs with texts to train on: it is {data_set.purpose}. "
            f"Choose another data set, or get its files with `kg2text download {data_set.name}`"
        )
    train, dev, test = (_read_split(data_set, split, root) for split in ("train", "dev", "test"))
    return Splits(train, dev, test, data_set.protocol)


def _read_split(data_set: DataSet, split: str, root: str | Path | None) -> list[Example]:
    other, _, place = data_set.splits[split].rpartition(":")
    if other:
        data_set = data_set_named(other)
    folder = data_set.folder(root)
    if place in data_set.unpinned:
        if absent(folder, [place]):
            raise InputError(
                f"the {split} split of {data_set.name} is not downloaded, as its checksum is not known. "
                f"Save {data_set.unpinned[place]} as {folder / place}, and run the command again"
            )
        return read_examples(folder / place)

    # Only the listed files, so that a stray one in the folder cannot change a split.
    files = sorted((file for file in data_set.files if Path(file).is_relative_to(place)), key=Path)
    if absent(folder, files):
        complete(data_set, folder)
    if differing := differences(data_set, folder, files):
        warnings.warn(f"{differing}, so scores may not be comparable with published ones", stacklevel=3)
    return [example for file in files for example in read_examples(folder / file)]
