"""SPARQL's results in JSON as rows of terms, with the literals that a server has garbled put right."""

import json
import re
from decimal import Decimal

import numpy

from kg2text.graphs.readers.rdf import PLAIN, QUOTED_TRIPLE
from kg2text.graphs.terms import XSD, Literal, Term

_VIRTUOSO_GEOMETRY = "http://www.openlinksw.com/schemas/virtrdf#Geometry"
_WKT = "http://www.opengis.net/ont/geosparql#wktLiteral"
_DATES = (XSD + "date", XSD + "dateTime", XSD + "gYear", XSD + "gYearMonth")
_DURATIONS = (XSD + "duration", XSD + "dayTimeDuration", XSD + "yearMonthDuration")
_NUMBER = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:e[+-]?[0-9]{1,3})?")
_AMOUNT = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,30})?")
_SHORT_YEAR = re.compile(r"^-(?=[0-9]{3}(?![0-9]))")
_LARGEST_FLOAT = float(numpy.finfo(numpy.float32).max)

Row = dict[str, Term]


def read_rows(body: bytes) -> list[Row] | None:
    """None if `body` is anything else. pyoxigraph's parser would refuse a whole answer for one invalid IRI."""
    try:
        rows = json.loads(body)["results"]["bindings"]
        return [{name: _term(value) for name, value in row.items()} for row in rows]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _term(value: dict) -> Term:
    kind, text = value["type"], value["value"]
    if kind == "triple":
        return Literal(json.dumps(text, sort_keys=True), QUOTED_TRIPLE)
    if not isinstance(text, str):
        raise TypeError(text)
    if kind == "uri":
        return text
    if kind == "bnode":
        return f"_:{text}"
    datatype = value.get("datatype", "")
    if not datatype or datatype in PLAIN:
        return Literal(text, "", value.get("xml:lang", "").lower())
    if datatype == _VIRTUOSO_GEOMETRY:
        return Literal(text, _WKT)
    return Literal(_restored(text, datatype), datatype)


def _restored(text: str, datatype: str) -> str:
    """Virtuoso keeps a value and not its spelling, and prints some in ways that no file has."""
    if datatype == XSD + "float" and _NUMBER.fullmatch(text):
        return _shortest_float(text)
    if datatype == XSD + "double" and _NUMBER.fullmatch(text):
        return _shortest_double(text)
    if datatype in _DATES:
        return _SHORT_YEAR.sub("-0", text)
    if datatype in _DURATIONS and _AMOUNT.fullmatch(text):
        return _duration(text)
    return text


def _shortest_float(text: str) -> str:
    """`37.374481201171875` is all the digits of the 32-bit number that `37.37448` stands for."""
    number = float(text)
    if abs(number) > _LARGEST_FLOAT or float(numpy.float32(number)) != number:
        return text
    return min(text, str(numpy.float32(number)), key=len)


def _shortest_double(text: str) -> str:
    number = float(text)
    if text != f"{number:.20g}":
        return text
    return min(text, repr(number), key=len)


def _duration(amount: str) -> str:
    """Virtuoso gives months as a whole number, and seconds with a point."""
    if "." not in amount:
        return f"P{amount}M"
    minutes, seconds = divmod(Decimal(repr(float(amount))), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = {"H": hours, "M": minutes, "S": seconds}
    time = "".join(f"{count.normalize():f}{unit}" for unit, count in parts.items() if count)
    if not days:
        return f"PT{time or '0S'}"
    return f"P{days}DT{time}".removesuffix("T")
