"""Readers: a path in, a `Document` out. A new format is one module here and one entry in `formats`."""

import gc
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kg2text.common.errors import InputError, refuse_url
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Document, Reading, ReadOptions
from kg2text.graphs.readers.formats import extension_of, parse_bytes
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.source import read_bytes
from kg2text.graphs.readers.together import Part, joined


def read_document(path: str | Path, options: ReadOptions = ReadOptions()) -> Document:
    """Read one file in any format, whatever its extension; `-` is standard input."""
    return read_together([path], options)


def read_together(paths: Sequence[str | Path], options: ReadOptions = ReadOptions()) -> Document:
    """Several files as one graph. They share IRIs, names and ids, but not blank nodes."""
    # Parsing makes millions of objects and no cycles, and the collector would walk them again and again.
    collecting = gc.isenabled()
    gc.disable()
    try:
        parts = [_parse(path, options) for path in paths]
        if options.nodes and any(isinstance(each, PropertyGraph) and each.edge_count for each, _ in parts):
            parts += _nodes_beside(options)
        return joined(parts)
    finally:
        if collecting:
            gc.enable()


def _parse(path: str | Path, options: ReadOptions) -> Part:
    refuse_url(path)
    reading = Reading.of(path, options)
    try:
        return Part(parse_bytes(read_bytes(path), extension_of(path), reading), reading)
    except InputError as error:
        raise type(error)(printable(f"{path}: {error}")) from None


def _nodes_beside(options: ReadOptions) -> list[Part]:
    """The file of `--labels`, if it is a table of nodes. Any other is only asked for names."""
    for encoding in dict.fromkeys(["utf-8", options.encoding]):
        with suppress(InputError):
            part = _parse(options.nodes or "", replace(options, table="auto", encoding=encoding))
            return [part] if isinstance(part.parsed, PropertyGraph) and part.parsed.ids else []
    return []


def files_in(path: str | Path) -> list[str]:
    """`path` itself, or if it is a folder, the files under it that are not hidden, in order."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return [str(path)]
    files = (file for file in Path(path).rglob("*") if file.is_file())
    return [
        str(file) for file in sorted(files) if not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
