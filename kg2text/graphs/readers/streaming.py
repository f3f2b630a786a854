"""A file of any size, as chunks of statements. A small one is read whole, exactly as `describe` reads it."""

import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import pyoxigraph
from pyoxigraph import RdfFormat

from kg2text.common.errors import InputError, refuse_url
from kg2text.graphs.names import printable
from kg2text.graphs.readers import limits, rdf, xml
from kg2text.graphs.readers.document import Document, Reading, ReadOptions
from kg2text.graphs.readers.formats import Parsed, extension_of, parse_bytes, streamed_syntax
from kg2text.graphs.readers.source import DAMAGED, unpacker_of, within_limit
from kg2text.graphs.readers.together import Part
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import Term

WHOLE_BYTES = 1 << 25
CHUNK_STATEMENTS = 200_000
_BLOCK_CHARACTERS = 1 << 17

Triples = Iterable[tuple[str, str, Term]]


class Chunk(NamedTuple):
    part: Part  # A file's last document has the reader's remarks.
    bytes_read: int


class _Joined(io.RawIOBase):
    """Pieces of bytes as one stream."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces, self._current = iter(pieces), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._current.readinto(buffer)) and (piece := next(self._pieces, None)) is not None:
            self._current = io.BytesIO(piece)
        return size


def read_chunks(path: str, options: ReadOptions) -> Iterator[Chunk]:
    refuse_url(path)
    try:
        with ExitStack() as stack:
            file: Any = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
            unpack = unpacker_of(file.peek(4))
            stream = stack.enter_context(unpack(file)) if unpack else file
            reading = Reading.of(path, options)
            for parsed in _documents(stream, extension_of(path), reading):
                yield Chunk(Part(parsed, reading), file.tell() if file.seekable() else 0)
    except InputError as error:
        raise type(error)(printable(f"{path}: {error}")) from None
    except (OSError, EOFError, zlib.error) as error:
        of_system = getattr(error, "strerror", None)
        cause = f"cannot be read: {of_system}" if of_system else f"{DAMAGED} ({error})"
        raise InputError(printable(f"{path}: {cause}")) from None


def _documents(stream: BinaryIO, extension: str, reading: Reading) -> Iterator[Parsed]:
    head = stream.read(WHOLE_BYTES)
    encoding = reading.options.encoding or "utf-8-sig"
    is_large = len(head) == WHOLE_BYTES
    syntax = streamed_syntax(head[: 1 << 20].decode(encoding, "replace"), extension) if is_large else None
    whole = io.BufferedReader(_Joined(chain([head], iter(lambda: stream.read(1 << 20), b""))))
    if syntax is None:
        data = within_limit(whole, "the file")
        parsed = parse_bytes(data, extension, reading)
        yield reading.annotate(parsed) if isinstance(parsed, Document) else parsed
        return
    triples = iter(_triples(_blocks(io.TextIOWrapper(whole, encoding, newline="")), syntax, reading))
    while (statements := Statements(islice(triples, CHUNK_STATEMENTS))).subjects():
        yield Document(syntax.name, statements)
    yield reading.annotate(Document(syntax.name, Statements()))


def _blocks(text: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    """Runs of lines, each with the number of its first. Only a line longer than any literal is cut."""
    line = 1
    try:
        while block := text.read(_BLOCK_CHARACTERS) + text.readline(8 * limits.LITERAL_CHARACTERS):
            yield line, block
            line += block.count("\n") or block.count("\r")
    except UnicodeError:
        raise InputError(f"the text after line {line} is not in {text.encoding}; --encoding names another") from None


def _triples(blocks: Iterator[tuple[int, str]], syntax: RdfFormat, reading: Reading) -> Triples:
    terms = rdf.Terms(is_endless=True)
    if syntax == RdfFormat.N_QUADS:
        yield from terms.triples(chain.from_iterable(rdf.quads_of_lines(blocks, reading)))
        return
    texts = (block for _, block in blocks)
    checked = xml.checked_pieces(texts, rdf.valid_id) if syntax == RdfFormat.RDF_XML else rdf.checked_turtle(texts)
    stream = io.BufferedReader(_Joined(piece.encode() for piece in checked))
    try:
        quads = pyoxigraph.parse(stream, syntax, base_iri=reading.base_iri, lenient=syntax == RdfFormat.RDF_XML)
        yield from terms.triples(quads)
    except MemoryError as error:
        raise rdf.overflow(error) from None
    except SyntaxError as error:
        raise InputError(f"not valid {syntax.name}: {rdf.cause(error)}") from None
