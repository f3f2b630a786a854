"""Bringing a data set's folder to what the catalogue lists."""

import gzip
import hashlib
import os
import sys
import zlib
from collections.abc import Iterable
from pathlib import Path

from kg2text.common.errors import InputError
from kg2text.downloads import esbm, rel2text
from kg2text.downloads.catalogue import DataSet, data_set_named
from kg2text.downloads.staging import staged
from kg2text.graphs.names import printable

CONVERTERS = {"esbm": esbm.convert, "rel2text": rel2text.convert}


def download(name: str, root: str | Path | None = None) -> Path:
    """Fetch what the folder of a data set lacks, and return the folder.

    It is under `root`, which is by default the environment variable KG2TEXT_DATA, or else `data`.
    """
    data_set = data_set_named(name)
    folder = data_set.folder(root)
    if differing := differences(data_set, folder, data_set.files):
        raise InputError(f"{differing}. Nothing was overwritten; move what differs away, or choose another --root")
    if absent(folder, data_set.files):
        complete(data_set, folder)
    else:
        _say(f"{data_set.name} is already in {folder}", *_credit(data_set))
    for file in absent(folder, data_set.unpinned):
        _say(f"{file} is not downloaded, as its checksum is not known. It is at {data_set.unpinned[file]}")
    return folder


def absent(folder: Path, files: Iterable[str]) -> list[str]:
    return [file for file in files if not os.path.lexists(folder / file)]


def differences(data_set: DataSet, folder: Path, files: Iterable[str]) -> str | None:
    """A sentence about those of `files` that are there and are not the published ones, if any."""
    present = [file for file in files if os.path.lexists(folder / file)]
    paths = [folder / file for file in present if not _is_intact(data_set, folder, file)]
    if len(paths) > 1:
        return f"{paths[0]} and {len(paths) - 1} more differ from the published files"
    return f"{paths[0]} differs from the published file" if paths else None


def complete(data_set: DataSet, folder: Path) -> None:
    """Add all the files that are absent, or none."""
    files = absent(folder, data_set.files)
    _say(f"Downloading {data_set.name} to {folder}", *_credit(data_set))
    try:
        with staged(folder) as draft:
            for file, content in _contents(data_set, files, draft).items():
                (draft / file).parent.mkdir(parents=True, exist_ok=True)
                (draft / file).write_bytes(content)
    except OSError as error:
        raise InputError(f"{data_set.name} cannot be written to {folder}: {error.strerror or error}") from None
    except KeyboardInterrupt:
        raise InputError(f"the download of {data_set.name} was interrupted; run the command again") from None


def _contents(data_set: DataSet, files: list[str], workspace: Path) -> dict[str, bytes]:
    from kg2text.downloads.fetching import fetch  # pooch is slow to import, and most runs have their data.

    copied = {file: data_set.copied[file] for file in files if file in data_set.copied}
    if len(copied) == len(files):
        return fetch(copied, workspace)
    contents = fetch(copied | data_set.originals, workspace)
    for file, text in CONVERTERS[data_set.name](contents).items():
        contents[file] = gzip.compress(text.encode(), mtime=0)
    return {file: contents[file] for file in files}


def _is_intact(data_set: DataSet, folder: Path, file: str) -> bool:
    if not (folder / file).is_file():
        return False
    content = (folder / file).read_bytes()
    if file in data_set.copied:
        return hashlib.sha256(content).hexdigest() == data_set.copied[file].sha256
    try:  # The compressed bytes depend on the build of zlib.
        return hashlib.sha256(gzip.decompress(content)).hexdigest() == data_set.converted[file]
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def _credit(data_set: DataSet) -> tuple[str, str]:
    return f"By {data_set.by}", f"Licence: {data_set.licence}"


def _say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", file=sys.stderr)
