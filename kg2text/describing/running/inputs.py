"""What `describe` can be given."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from kg2text.common.errors import InputError
from kg2text.common.urls import shown_name
from kg2text.describing.selection.request import Request
from kg2text.graphs.names import printable
from kg2text.graphs.readers import files_in, read_together
from kg2text.graphs.readers.document import Document, ReadOptions


@dataclass(frozen=True)
class Together:
    """Files that are one graph."""

    paths: Sequence[str]

    @classmethod
    def of(cls, files: Any) -> "Together":
        """From paths of files or of folders."""
        paths = [files] if isinstance(files, str | os.PathLike) else list(files) if isinstance(files, Iterable) else []
        if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
            raise InputError("together reads several files as one graph, so it needs their paths")
        return cls([file for path in paths for file in files_in(os.fspath(path)) or [os.fspath(path)]])

    @property
    def name(self) -> str:
        return " + ".join(self.paths)

    def read(self, request: Request, options: ReadOptions) -> Document:
        document = read_together(self.paths, request.for_reading(options))
        if document.lacks_nodes and not request.labels:
            raise InputError(
                printable(f"{self.name}: it links bare ids, and nothing says what they stand for; ")
                + " give the file of its nodes too, with --together or --labels"
            )
        return document


def name_of(source: Any) -> str:
    if isinstance(source, Together):
        return " + ".join(map(shown_name, source.paths))
    return shown_name(os.fspath(source)) if isinstance(source, str | os.PathLike) else f"<{type(source).__name__}>"
