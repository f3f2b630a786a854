"""The files that a store was made from, so that it can tell when they have changed."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from kg2text.graphs.readers import files_in

Origin = dict[str, Any]  # A file's path, size, time and digest; or a folder's path and how many files it has.


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "blake2b").hexdigest()[:32]


def origins_of(paths: Iterable[str], store: Path) -> Iterator[Origin]:
    """Paths are taken from the store's folder, so that they hold when a whole project moves."""
    for given in paths:
        files = [Path(name) for name in files_in(given) if Path(name).is_file()]
        if Path(given).is_dir() and not store.resolve().is_relative_to(Path(given).resolve()):
            yield {"path": os.path.relpath(Path(given).resolve(), store.resolve()), "files": len(files)}
        for file in files:
            status, path = file.stat(), os.path.relpath(file.resolve(), store.resolve())
            yield {"path": path, "size": status.st_size, "time": status.st_mtime_ns, "digest": _digest(file)}


def changed_among(origins: Sequence[Origin], store: Path) -> list[str]:
    """The names of those that have changed. One that is gone has not: a dump is often deleted once it is indexed."""
    paths = [(store.resolve() / origin["path"]).resolve() for origin in origins]
    return [path.name for path, origin in zip(paths, origins, strict=True) if _has_changed(path, origin)]


def _has_changed(path: Path, origin: Origin) -> bool:
    try:
        status = path.stat()
        if "files" in origin:
            return len(files_in(path)) not in (0, origin["files"])
        if status.st_size != origin["size"]:
            return True
        return status.st_mtime_ns != origin["time"] and _digest(path) != origin["digest"]
    except OSError:
        return False
