"""Readers: a path in, a `Document` out. A new format is one module here and one entry in `formats`."""

import gc
import os
from pathlib import Path

from kg2text.common.errors import InputError, refuse_url
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Document, Reading, ReadOptions
from kg2text.graphs.readers.formats import extension_of, parse_document
from kg2text.graphs.readers.source import read_text


def read_document(path: str | Path, options: ReadOptions = ReadOptions()) -> Document:
    """Read one file in any format, whatever its extension; `-` is standard input."""
    refuse_url(path)
    reading = Reading.of(path, options)
    # Parsing makes millions of objects and no cycles, and the collector would walk them again and again.
    collecting = gc.isenabled()
    gc.disable()
    try:
        document = parse_document(read_text(path, reading), extension_of(path), reading)
    except InputError as error:
        raise type(error)(printable(f"{path}: {error}")) from None
    finally:
        if collecting:
            gc.enable()
    if options.table != "auto" and not document.is_table:
        reading.warnings.append(f"--table does nothing here, since the file is no table ({document.format})")
    return reading.annotate(document)


def files_in(path: str | Path) -> list[str]:
    """`path` itself, or if it is a folder, the files under it that are not hidden, in order."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return [str(path)]
    files = (file for file in Path(path).rglob("*") if file.is_file())
    return [
        str(file) for file in sorted(files) if not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
