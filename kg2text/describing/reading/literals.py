"""Literals as typed values. Only a datatype or the relation makes a number a year, or gives it a unit."""

import html
import re
from dataclasses import replace
from decimal import Decimal

from kg2text.common.dates import Date, read_evident_date, read_iso_date, read_season, read_time
from kg2text.common.english.dates import date_in_words
from kg2text.describing.facts.facts import Unsayable
from kg2text.describing.facts.values import Code, Money, Quantity, Text, Value
from kg2text.describing.lexicon.lookup import Lexicon
from kg2text.describing.reading.durations import read_duration
from kg2text.graphs.addresses import key_words, local_name
from kg2text.graphs.names import predicate_words, printable
from kg2text.graphs.terms import AS_TYPED, RDF, XSD, Literal

PROSE, UNKNOWN_VALUE = "prose", "unknown value"
_LONGEST_VALUE, _LONGEST_PROSE = 250, 3000  # Characters.
_NUMBER = re.compile(r"[+-]?(?:\d{1,60}(?:\.\d{0,60})?|\.\d{1,60})(?:[eE][+-]?0*[12]?\d)?")
_VERSION = re.compile(r"\d{1,3}\.[1-9]0")
_TAG = re.compile(r"</?([a-zA-Z]\w*)[^<>]*>")
_ESCAPED_BREAK = re.compile(r"(?<![:\\])(?:\\r)?\\n(?![a-z]+[\\.])")  # As an export leaves one, but not in a path.
_BLOCKS = frozenset({"p", "br", "li", "ul", "ol", "div", "tr", "h1", "h2", "h3", "h4", "h5", "h6"})
_SHORT_TRUTHS = {"1": True, "y": True, "t": True, "0": False, "n": False, "f": False}
_CODED = ("code", "country", "language", "hours")
_NUMERIC_TYPES = ("decimal", "double", "float", "integer", "int", "long", "short", "byte")
_DATE_TYPES = ("date", "dateTime", "dateTimeStamp", "gYear", "gYearMonth", "gMonthDay", "gMonth")


def read_number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def measured(amount: Decimal | None, unit: str, as_typed: str = "") -> Quantity:
    """An amount of a unit, which may be a currency's code."""
    is_currency = len(unit) == 3 and unit.isalpha() and unit.isupper()
    return (Money if is_currency else Quantity)(amount, unit, as_typed=as_typed if _may_be_thousands(as_typed) else "")


def _may_be_thousands(digits: str) -> bool:
    """`4.000` is four thousand in much of the world, so it must not be written as 4."""
    return len(digits.partition(".")[2]) == 3 and digits.endswith("0")


def unit_in_address(iri: str, lexicon: Lexicon) -> str | None:
    """The unit that an IRI stands for, if a lexicon lists it or its namespace. QUDT joins two with `-PER-`."""
    if iri in lexicon.units:
        return lexicon.units[iri]
    system, rest = lexicon.code(iri)
    if system != "unit":
        return None
    start, parts = iri.removesuffix(rest), rest.split("-PER-")
    known = [lexicon.units.get(start + part) for part in parts]
    if all(known):
        return " per ".join(map(str, known))
    if rest[:1].islower():  # Spelled out, as in squareKilometre. A word with a capital of its own is listed.
        return " ".join(lexicon.units.get(word, word) for word in predicate_words(local_name(iri)).split())
    return None


def read_literal(literal: Literal, takes: str, unit: str, lexicon: Lexicon, verbatim: bool = False) -> Value:
    """`literal` as the value of a relation that `takes` this kind of object. `unit` is for a bare number.

    A data set's values are read `verbatim`: none is left out or replaced.
    """
    text = _text(literal, takes)
    if not verbatim:
        if reason := literal.datatype and lexicon.unwanted_value(f"^^{local_name(literal.datatype)}"):
            raise Unsayable(reason)
        if takes == PROSE:
            return Text(text, literal.language)
        text = _meaning(text, literal, takes, lexicon)
    truth = lexicon.truth(literal)
    if truth is None and takes == "boolean":
        truth = _SHORT_TRUTHS.get(text.lower().removesuffix(".0"))
    if truth is not None and (takes in ("", "boolean") or literal.datatype == XSD + "boolean"):
        return truth
    if literal.datatype == AS_TYPED:
        return Text(text)
    if takes in _CODED:
        return _code(text, takes)
    is_measure = takes == "number" and not verbatim
    value = _time(text, literal.datatype, takes) or _number(text, literal.datatype, unit, lexicon, is_measure)
    return _as_typed(value, text) if verbatim else value or Text(text, literal.language)


def _meaning(text: str, literal: Literal, takes: str, lexicon: Lexicon) -> str:
    """`text`, or the words that a lexicon has for it."""
    if len(literal.text) > _LONGEST_PROSE or len(text) > _LONGEST_VALUE:
        raise Unsayable(PROSE)
    if reason := lexicon.unwanted_value(text) if text else "empty":
        raise Unsayable(reason)
    meaning = None if takes in ("code", "country", "language") else lexicon.term(text)
    if meaning == "":
        raise Unsayable(UNKNOWN_VALUE)
    return meaning if isinstance(meaning, str) else text


def _code(text: str, system: str) -> Value:
    is_spelled_out = system in ("country", "language") and len(text.replace("_", "-").partition("-")[0]) > 3
    return Text(text) if is_spelled_out else Code(system, text)


def _as_typed(value: Value | None, text: str) -> Value:
    if isinstance(value, Date):
        return replace(value, as_typed=text)
    return value if isinstance(value, Quantity) else Text(text)


def _text(literal: Literal, takes: str) -> str:
    text = literal.text[: _LONGEST_PROSE + 1]
    text = _ESCAPED_BREAK.sub("\n", text) if "\\n" in text else text
    if takes == PROSE:  # Pages escape their markup once or twice over.
        blocks = _TAG.sub(lambda tag: "\n\n" if tag[1].lower() in _BLOCKS else "", html.unescape(text))
        return "\n".join(filter(None, map(printable, html.unescape(blocks).replace("\r", "").split("\n\n"))))
    if literal.datatype in (RDF + "HTML", RDF + "XMLLiteral"):
        return without_markup(text)
    return printable(text)


def without_markup(text: str) -> str:
    return printable(html.unescape(_TAG.sub(" ", text)))


def _time(text: str, datatype: str, takes: str) -> Value | None:
    kind = datatype.removeprefix(XSD)
    if kind in _DATE_TYPES and (date := read_iso_date(text)):
        return Date(date.year) if kind == "gYear" else date
    if "edtf" in datatype.lower():
        return read_season(text) or read_time(text) or _set_of_dates(text)
    if takes == "date":
        return read_time(text) or _set_of_dates(text)
    is_duration = takes == "duration" or "uration" in kind or text.startswith("PT")
    return read_evident_date(text) or (read_duration(text) if is_duration else None)


def _set_of_dates(text: str) -> Text | None:
    """EDTF's `[1667,1668]` is one of them, and `{1667,1668}` both."""
    joint, dates = {"[]": " or ", "{}": " and "}.get(text[:1] + text[-1:]), text[1:-1].replace(" ", "").split(",")
    read = [date_in_words(date) for date in map(read_iso_date, dates) if date]
    return Text(joint.join(read)) if joint and len(read) == len(dates) > 1 else None


def _unit_named_by(datatype: str, lexicon: Lexicon) -> str:
    """Someone's own datatype may be a unit's name, as in `"69"^^:kilograms`."""
    if not datatype or datatype.startswith(XSD):
        return ""
    name, known = key_words(local_name(datatype)), lexicon.units.values()
    return next((each for each in (name, name.removesuffix("s")) if each in known), "")


def _range(text: str, unit: str) -> Quantity | None:
    """`80-110`, `80 to 110` or `Up to 5`, of the unit that a heading or a lexicon gives."""
    words = text.lower().replace("–", " to ").replace("-", " to ").split()
    if len(words) != 3 or words[1] != "to" or any(map(_may_be_thousands, words)):
        return None
    least, most = read_number(words[0]), read_number(words[2])
    if most is None or not (words[0] == "up" if least is None else least < most):
        return None
    return replace(measured(None, unit), least=least, most=most)


def _number(text: str, datatype: str, unit: str, lexicon: Lexicon, is_measure: bool) -> Value | None:
    amount = read_number(text)
    if amount is None:
        return _range(text, unit) if unit and not datatype else None
    unit = unit_in_address(datatype, lexicon) or _unit_named_by(datatype, lexicon) or unit
    is_typed = datatype.startswith(XSD) and datatype.lower().endswith(_NUMERIC_TYPES)
    if unit:
        return measured(amount, unit, "" if datatype else text)
    digits = text.lstrip("+-")
    if digits[:1] == "0" and digits[1:2].isdigit():  # Leading zeros mean something to whoever wrote them.
        return Code("code", text)
    if datatype == XSD + "decimal" and not is_measure and _VERSION.fullmatch(text):  # 3.10 is not 3.1.
        return Quantity(amount, as_typed=text)
    return Quantity(amount, as_typed="" if is_typed or (is_measure and not _may_be_thousands(text)) else text)
