"""The user's own two files. Neither is ever overwritten unseen."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.common.files import write_atomically
from kg2text.describing.output.edits import Edit, edits_text, parse_edits
from kg2text.graphs.names import printable
from kg2text.graphs.readers.source import read_text


class ConflictError(InputError):
    """A file is not as the page last saw it."""


def version_of(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _text_of(path: Path) -> str:
    """A file is made at its first save."""
    try:
        return read_text(path) if path.exists() and path.stat().st_size else ""
    except InputError as error:
        raise InputError(printable(f"{path}: {error}")) from None


class LexiconFile:
    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, Lock()

    def text(self) -> str:
        return _text_of(self.path)

    def save(self, text: str, seen: str) -> None:
        """`seen` is the version that `text` was made from."""
        with self._lock:
            if version_of(self.text()) != seen:
                raise ConflictError(f"{self.path.name} has been changed elsewhere since this page read it")
            write_atomically(self.path, text)


class Change(NamedTuple):
    id: str
    edit: Edit | None  # None takes it back.
    seen: str  # The `version_of_edit` that the page showed.


def version_of_edit(edit: Edit | None) -> str:
    return version_of(repr(tuple(edit))) if edit else ""


class EditsFile:
    """It is changed a thing at a time, so that two tabs can work on one collection."""

    def __init__(self, path: Path | None) -> None:
        self.path, self._lock = path, Lock()
        self._parsed: tuple[str, Mapping[str, Edit]] = "", {}

    def read(self) -> Mapping[str, Edit]:
        text, (earlier, edits) = _text_of(self.path) if self.path else "", self._parsed
        if text != earlier:
            try:
                edits = parse_edits(text)
            except InputError as error:
                raise InputError(printable(f"{self.path}: {error}")) from None
            self._parsed = text, edits
        return edits

    def change(self, changes: Iterable[Change]) -> None:
        if self.path is None:
            raise InputError("there is no file to keep it in; start kg2text serve again with --edits FILE")
        with self._lock:
            edits = dict(self.read())
            for own_id, edit, seen in changes:
                if version_of_edit(edits.pop(own_id, None)) != seen:
                    raise ConflictError(f"{own_id} has been edited elsewhere since this page showed it")
                if edit:
                    edits[own_id] = edit
            write_atomically(self.path, edits_text(edits))
