"""Filling a folder out of sight, so that half a data set is never taken for a whole one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A draft of `folder`, whose files are added to it if the block ends well. A new folder appears in one step."""
    folder = Path(os.path.realpath(folder))
    # A rename works only within one file system, and the folder may be on another than its parent.
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    with TemporaryDirectory(prefix=".download-", dir=nearest) as hidden:
        draft = hidden / folder.relative_to(nearest)
        draft.mkdir(parents=True, exist_ok=True)
        yield draft
        _add(Path(hidden), nearest)


def _add(source: Path, target: Path) -> None:
    """Move over what `target` lacks. A file that it has, perhaps from another run just now, stays."""
    if not os.path.lexists(target):
        source.rename(target)
    elif source.is_dir():
        for child in list(source.iterdir()):
            _add(child, target / child.name)
