"""XML, checked by expat before another parser sees it.

pyoxigraph accepts a cut-off document in silence, aborts the process on a large entity expansion, and
refuses text that declares another encoding than UTF-8 even once it is decoded.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from xml.etree import ElementTree
from xml.parsers import expat

from kg2text.common.errors import InputError
from kg2text.graphs.readers import limits

_DECLARATION = re.compile(r"\A(\s*)<\?xml[^>]*>")
_REFERENCE = re.compile(r"&([^&;#\s]+);")

Change = Callable[[str, str], tuple[str, str]]  # Of an attribute's name and value.


class _Checker:
    """Follows a document's depth and its entities' sizes."""

    def __init__(self) -> None:
        self.depth = 0
        self.entity_sizes = dict.fromkeys(("amp", "apos", "gt", "lt", "quot"), 1)

    def parser(self, after_declarations: Callable[[], None]) -> expat.XMLParserType:
        parser = expat.ParserCreate()
        parser.EntityDeclHandler, parser.EndDoctypeDeclHandler = self.declare, after_declarations
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        return parser

    def declare(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None:
            raise InputError(f"the XML entity {name!r} is external, and reading never fetches anything")
        # A name that is not declared yet could be of any size.
        sizes = (self.entity_sizes.get(each, limits.ENTITY_CHARACTERS) for each in _REFERENCE.findall(value))
        self.entity_sizes[name] = len(value) + sum(sizes)
        if self.entity_sizes[name] > limits.ENTITY_CHARACTERS:
            raise limits.LimitError(
                f"the XML entity {name!r} is past the expansion limit of {limits.ENTITY_CHARACTERS:,} characters"
            )

    def check_growth(self, text: str) -> None:
        added = sum(self.entity_sizes.get(match[1], 0) for match in _REFERENCE.finditer(text))
        if added > min(limits.FILE_BYTES, limits.ENTITY_GROWTH * len(text) + limits.ENTITY_CHARACTERS):
            raise limits.LimitError(
                f"XML entities are past the expansion limit of {limits.ENTITY_GROWTH} times the file"
            )

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise limits.too_deep()

    def end(self, name: str) -> None:
        self.depth -= 1


@contextmanager
def _well_formed() -> Iterator[None]:
    try:
        yield
    except expat.ExpatError as error:
        ended_early = error.code == expat.errors.codes[expat.errors.XML_ERROR_NO_ELEMENTS]
        problem = (
            "it ends before its elements close, so it may be cut off" if ended_early else expat.ErrorString(error.code)
        )
        raise InputError(f"not well-formed XML: line {error.lineno}: {problem}") from None


def checked_xml(text: str) -> str:
    """`text`, known to be whole and within the limits, with no declaration and its entities expanded."""
    text = _DECLARATION.sub(r"\1", text)
    checker = _Checker()
    with _well_formed():
        checker.parser(lambda: checker.check_growth(text)).Parse(text, True)
    return rewritten(text) if "<!DOCTYPE" in text else text


def checked_pieces(pieces: Iterable[str], change: Change) -> Iterator[str]:
    """The same for a text that comes in `pieces`, which is `rewritten` too."""
    checker, written = _Checker(), list[str]()
    checking, rewriting = checker.parser(lambda: checker.check_growth(piece)), _rewriter(written, change)
    with _well_formed():
        for number, piece in enumerate(pieces):
            piece = piece if number else _DECLARATION.sub(r"\1", piece)
            checker.check_growth(piece)
            checking.Parse(piece, False)
            rewriting.Parse(piece, False)
            yield "".join(written)
            written.clear()
        checking.Parse("", True)
        rewriting.Parse("", True)
    yield "".join(written)


def rewritten(text: str, change: Change = lambda name, value: (name, value)) -> str:
    """The elements and text of a checked document, without its DTD, and with `change` made to each attribute."""
    pieces: list[str] = []
    _rewriter(pieces, change).Parse(text, True)
    return "".join(pieces)


def _rewriter(pieces: list[str], change: Change) -> expat.XMLParserType:
    def start(name: str, attributes: dict[str, str]) -> None:
        changed = (change(key, value) for key, value in attributes.items())
        written = "".join(f' {key}="{escape(value)}"' for key, value in changed)
        pieces.append(f"<{name}{written}>")

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: pieces.append(f"</{name}>")
    parser.CharacterDataHandler = lambda data: pieces.append(escape(data))
    return parser


def parse_xml(text: str) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(checked_xml(text))
    except ElementTree.ParseError as error:
        raise InputError(f"not well-formed XML: {error}") from None
