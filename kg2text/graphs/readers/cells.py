"""What one plain value is: a table's cell, an item of a tuple, or a graph's attribute."""

import ast
import datetime
import json
import numbers
import re
import unicodedata
import warnings
from functools import lru_cache
from typing import Any

import pyoxigraph

from kg2text.graphs.names import printable
from kg2text.graphs.readers.words import words
from kg2text.graphs.terms import LABEL, TYPE, XSD, Literal, is_iri, one_spelling

_WRITTEN_LITERAL = re.compile(r'("(?:[^"\\]|\\.)*")(?:@([A-Za-z0-9-]+)|\^\^<?([^<>]+)>?)?', re.DOTALL)
# `Oakby_Mill`, but no file's name or e-mail address; and Wikidata's and Freebase's ids.
_KEY = re.compile(r"[A-Z0-9][^\s_]*_\S+|[QP]\d+|/[mg]/\w+")
_ENDING = re.compile(r"[@.]\w+$")
_BARE_ID = re.compile(r"(?:\w+:)?(?:[a-z]{0,2}[-_]?\d+|[\da-f]{8}(?:-?[\da-f]{4,})+)", re.IGNORECASE)
_ITEM = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|-?\d++(?:\.\d++)?"""
# In a catalogue, one number in brackets is a date that was supplied.
_PRINTED_LIST = re.compile(rf"(?!\[\d+\])\[\s*+(?:(?:{_ITEM})\s*+,?\s*+)*+\]")
_PYTHON_TYPES = {
    numbers.Integral: "integer",
    numbers.Real: "double",
    datetime.datetime: "dateTime",
    datetime.date: "date",
}


def is_missing(cell: object) -> bool:
    """None, NaN and pandas' own marks are known by how they print, like the same words in a file."""
    text = str(cell).strip()
    return not text or text in words("missing")


def node_name(cell: object) -> str:
    text = str(cell)
    if text.startswith('"') and (written := written_literal(text)):
        text = written.text
    text = printable(text)  # Names that look the same are one node, however their spaces and accents are coded.
    text = text if text.isascii() or is_iri(text) else unicodedata.normalize("NFC", text)
    if text.startswith("<") and text.endswith(">") and is_iri(text[1:-1]):
        text = text[1:-1]
    return one_spelling(text) if "schema.org/" in text else text


def as_id(cell: str) -> str:
    """pandas writes the id 7 as `7.0` if its column has a gap."""
    return cell[:-2] if cell.endswith(".0") and cell[:-2].isdecimal() else cell


def written_literal(text: str) -> Literal | None:
    """The literal that `text` is, if it is written as in N-Triples."""
    written = _WRITTEN_LITERAL.fullmatch(text)
    if not written:
        return None
    datatype = (written[3] or "").replace("xsd:", XSD).removeprefix(XSD + "string")
    return Literal(_unquoted(written[1]), datatype, (written[2] or "").lower())


def _unquoted(quoted: str) -> str:
    if "\\" not in quoted:
        return quoted[1:-1]
    try:
        (quad,) = pyoxigraph.parse(f"_:s <a:p> {quoted} .", pyoxigraph.RdfFormat.N_TRIPLES)
    except (SyntaxError, ValueError):  # A backslash that escapes nothing, as in a Windows path.
        return quoted[1:-1]
    return quad.object.value


@lru_cache(maxsize=1 << 12)
def predicate_name(cell: str) -> str:
    name = node_name(cell)
    if name.startswith("/") and " " not in name:  # Freebase's /film/film/directed_by.
        return name.rstrip("/").rpartition("/")[2] or name
    if name.lower() in words("is_a"):
        return TYPE
    return LABEL if name.lower() in words("is_called") else name


def is_key(name: str) -> bool:
    return bool(_KEY.fullmatch(name)) and not _ENDING.search(name)


def is_bare_id(name: str) -> bool:
    """Whether a node's id tells a reader nothing."""
    return bool(_BARE_ID.fullmatch(name))


def python_literal(cell: object) -> Literal:
    if str(cell) in ("True", "False"):  # NumPy's are no subclass of Python's.
        return Literal(str(cell).lower(), XSD + "boolean")
    return Literal(str(cell), next((XSD + name for kind, name in _PYTHON_TYPES.items() if isinstance(cell, kind)), ""))


def items_in(cell: object) -> list[Any]:
    """The items of a collection, or of a list that JSON, Python or NumPy printed; else the cell alone."""
    if isinstance(cell, str):
        is_printed_list = cell[:1] == "[" and _PRINTED_LIST.fullmatch(cell)
        return list(map(_item, re.findall(_ITEM, cell))) if is_printed_list else [cell]
    if isinstance(cell, set | frozenset):
        return sorted(cell, key=str)
    if hasattr(cell, "tolist"):  # An array, a tensor, or one number of theirs.
        cell = cell.tolist()
    return list(cell) if isinstance(cell, list | tuple) and not isinstance(cell, Literal) else [cell]


def _item(printed: str) -> str:
    if printed[0] not in "'\"":
        return printed
    try:
        with warnings.catch_warnings(action="ignore"):  # Of a backslash that escapes nothing.
            return json.loads(printed) if printed[0] == '"' else ast.literal_eval(printed)
    except (SyntaxError, ValueError):
        return printed[1:-1]
