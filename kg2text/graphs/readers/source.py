"""From a path, or standard input, to text."""

import bz2
import gzip
import io
import logging
import sys
import zlib
from pathlib import Path
from typing import BinaryIO

from bs4.dammit import UnicodeDammit

from kg2text.errors import InputError
from kg2text.graphs.readers import limits
from kg2text.graphs.readers.document import UnknownFormatError

# It would log the loss of characters, which is an error here.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_text(path: str | Path) -> str:
    """The text of a file, which may be compressed; `-` is standard input."""
    try:
        if str(path) == "-":
            data = _within_limit(sys.stdin.buffer, "the input")
        elif Path(path).stat().st_size > limits.FILE_BYTES:
            raise _too_large("the file")
        else:
            with Path(path).open("rb") as file:
                data = _within_limit(file, "the file")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if data[:2] == b"\x1f\x8b" or (data[:3] == b"BZh" and data[3:4].isdigit()):
        try:
            with (bz2.open if data[:1] == b"B" else gzip.open)(io.BytesIO(data)) as packed:
                data = _within_limit(packed, "once decompressed, the file")
        except (EOFError, OSError, zlib.error) as error:
            raise InputError(f"the compressed file is damaged or cut off ({error})") from None
    if not data:
        return ""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if text.startswith(("PK\x03\x04", "%PDF")) or text[:400].count("\0") > 20:
        raise UnknownFormatError("the format is not recognised: this is not text (save a spreadsheet as CSV)")
    is_guess = not str(decoded.original_encoding).startswith(("utf-", "cp1252"))
    if text and (is_guess or decoded.contains_replacement_characters):
        raise UnknownFormatError("the encoding is not recognised, or the file is damaged; save it as UTF-8")
    return text


def _within_limit(stream: BinaryIO | io.BufferedIOBase, what: str) -> bytes:
    held = io.BytesIO()
    while chunk := stream.read(1 << 22):
        held.write(chunk)
        if held.tell() > limits.FILE_BYTES:
            raise _too_large(what)
    return held.getvalue()


def _too_large(what: str) -> limits.LimitError:
    return limits.LimitError(f"{what} is larger than the size limit of {limits.FILE_BYTES >> 20:,} MiB")
