"""From a path, or standard input, to text."""

import bz2
import gzip
import io
import logging
import sys
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from kg2text.common.errors import InputError, refuse_url
from kg2text.graphs.names import printable
from kg2text.graphs.readers import limits
from kg2text.graphs.readers.document import Reading, UnknownFormatError

DAMAGED = "the compressed file is damaged or cut off"
_LARGER = "kg2text index reads N-Triples, N-Quads, Turtle, TriG and RDF/XML of any size"

_Parsed = TypeVar("_Parsed")

# It would log the loss of characters, which is an error here.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_text(path: str | Path, reading: Reading | None = None) -> str:
    """The text of a file, which may be compressed; `-` is standard input.

    `reading` gives the encoding and takes the warnings. Without it, they are Python's.
    """
    own = reading or Reading()
    text = text_of_bytes(read_bytes(path), own)
    if reading is None:
        for warning in own.warnings:
            warnings.warn(f"{path}: {warning}", stacklevel=2)
    return text


def read_parsed(path: str | Path, parse: Callable[[str], _Parsed]) -> _Parsed:
    """What `parse` makes of a user's own file. An error names the file."""
    refuse_url(path)
    try:
        return parse(read_text(path))
    except InputError as error:
        raise InputError(printable(f"{path}: {error}")) from None


def text_of_bytes(data: bytes, reading: Reading) -> str:
    if data.startswith((b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise UnknownFormatError("the format is not recognised: this is not text (save a spreadsheet as CSV)")
    text = _decode(data, reading).removeprefix("\ufeff")
    if text[:400].count("\0") > len(text[:400]) / 20:
        raise UnknownFormatError("the format is not recognised: this is not text, or it needs --encoding utf-16-le")
    return text


def _decode(data: bytes, reading: Reading) -> str:
    encoding = reading.options.encoding
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    if encoding:
        raise InputError(f"line {line} is not in the encoding {encoding}; name another with --encoding")

    from bs4.dammit import EncodingDetector, UnicodeDammit

    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    decoded = UnicodeDammit(data, user_encodings=[declared, "cp1252"] if declared else ["cp1252"])
    stated = declared, decoded.detector.sniffed_encoding  # By the markup, or by a byte order mark.
    if decoded.original_encoding not in (*stated, "cp1252") or decoded.contains_replacement_characters:
        raise UnknownFormatError(f"line {line} is not UTF-8; save it as UTF-8, or name its encoding with --encoding")
    if decoded.original_encoding not in stated:
        reading.warnings.append(f"line {line} is not UTF-8, so Windows-1252 was assumed; --encoding names another")
    return decoded.unicode_markup or ""


def read_bytes(path: str | Path) -> bytes:
    try:
        if str(path) == "-":
            if sys.stdin is None:
                raise InputError("cannot be read: standard input is closed")
            data = within_limit(sys.stdin.buffer, "the input")
        elif Path(path).stat().st_size > limits.FILE_BYTES:
            raise _too_large("the file")
        else:
            with Path(path).open("rb") as file:
                data = within_limit(file, "the file")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if unpack := unpacker_of(data):
        try:
            with unpack(io.BytesIO(data)) as packed:
                data = within_limit(packed, "once decompressed, the file")
        except (EOFError, OSError, zlib.error) as error:
            raise InputError(f"{DAMAGED} ({error})") from None
    return data


def unpacker_of(beginning: bytes) -> Callable[[BinaryIO], Any] | None:
    if beginning[:2] == b"\x1f\x8b":
        return gzip.open
    return bz2.open if beginning[:3] == b"BZh" and beginning[3:4].isdigit() else None


def within_limit(stream: BinaryIO | io.BufferedIOBase, what: str) -> bytes:
    held = io.BytesIO()
    while chunk := stream.read(1 << 22):
        held.write(chunk)
        if held.tell() > limits.FILE_BYTES:
            raise _too_large(what)
    return held.getvalue()


def _too_large(what: str) -> limits.LimitError:
    return limits.LimitError(f"{what} is larger than the size limit of {limits.FILE_BYTES >> 20:,} MiB; {_LARGER}")
