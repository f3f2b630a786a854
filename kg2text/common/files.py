"""Writing files so that an interrupt never leaves half of one, and two runs never mix theirs."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kg2text.common.errors import InputError, refuse_url

_LOCK = ".lock"


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file at `path`, or the one that it links to, in one step, or leave it as it was.

    A pipe or a device cannot be replaced, and is written to.
    """
    data = content.encode() if isinstance(content, str) else content
    try:
        if (descriptor := _open_descriptor(path)) is not None:
            # Opening it again would start at its beginning, over what has been printed.
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def would_replace(path: Path) -> bool:
    """Whether writing to `path` would destroy something."""
    return path.is_file() and path.stat().st_size > 0 and _open_descriptor(path) is None


def _open_descriptor(path: Path) -> int | None:
    """The descriptor of this process that `path` is a name for, as `/dev/stdout` is for 1."""
    if path.parent == Path("/dev/fd") and path.name.isdigit():
        return int(path.name)
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def holds_files(folder: Path) -> bool:
    """Whether `folder` has anything in it but the lock of `sole_writer`."""
    return folder.is_dir() and any(each.name != _LOCK for each in folder.iterdir())


@contextmanager
def sole_writer(folder: Path, flag: str = "--out") -> Iterator[None]:
    """Keep other runs out of `folder`. The system frees the lock of a process that is killed."""
    from filelock import FileLock, Timeout

    refuse_url(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not an empty folder; choose another {flag}")
    made = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"{folder} is in use by another run; wait for it to end, or choose another {flag}") from None
    try:
        yield
    finally:
        # While it is still held, so that it cannot be the next run's.
        with suppress(OSError):
            (folder / _LOCK).unlink()
        lock.release()
        with suppress(OSError):  # A run that was refused leaves no folder behind; one with files in it stays.
            for each in made:
                each.rmdir()
