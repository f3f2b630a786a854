"""Literals as a person would write them. Nothing is rounded."""

import html
import re
from decimal import Context, Decimal

from kg2text.graphs.dates import MONTHS, is_date, write_date, write_time, write_year
from kg2text.graphs.facts.fact import Kind, Value
from kg2text.graphs.grammar import join_words, plural
from kg2text.graphs.names import predicate_words, printable
from kg2text.graphs.statements import RDF, XSD, Literal

_EXACT = Context(prec=200)
_NUMBER = re.compile(r"[+-]?(?:\d{1,60}(?:\.\d{0,60})?|\.\d{1,60})(?:[eE][+-]?0*[12]?\d)?")
_NUMERIC_TYPE = re.compile(r"decimal|double|float|.*(?:[iI]nteger|[iI]nt|[lL]ong|[sS]hort|[bB]yte)")
_ZONE = r"(?:Z|[+-]\d\d:\d\d)?"
_DURATION = re.compile(
    r"(-?)P(?=.*\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?"
)
_DURATION_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")
_CURRENCY_SIGNS = {
    "us dollar": "US$", "united states dollar": "US$", "usd": "US$", "euro": "€", "eur": "€",
    "pound sterling": "£", "gbp": "£",
}  # fmt: skip
_LARGER_UNITS = {"square metre": (10**6, "square kilometre"), "gram": (10**3, "kilogram")}
# Numbers that name something, and are neither grouped in thousands nor stripped of zeros.
_LABELLING = re.compile(r"\b(?:code|year|zip|postcode|phone|telephone|fax|version|no|serial|pin)\b|number$")


def write_literal(literal: Literal, predicate: str = "", unit: str = "") -> Value:
    """`literal` as the object of a predicate with these words. `unit` applies to a number that has none."""
    text, datatype = printable(literal.text), literal.datatype
    kind = datatype[len(XSD) :] if datatype.startswith(XSD) else ""
    if kind == "boolean" and text.lower() in ("true", "1", "false", "0"):
        return Value("true", Kind.TRUE) if text.lower() in ("true", "1") else Value("false", Kind.FALSE)
    if when := _write_point_in_time(text, kind, predicate):
        return when
    if (duration := _DURATION.fullmatch(text)) and ("uration" in kind or re.search("time|duration", predicate)):
        return Value(_write_duration(duration), Kind.NUMBER)
    if _NUMBER.fullmatch(text):
        if re.search(r"/datatype/|unit", datatype):
            unit = predicate_words(re.split("[/#]", datatype)[-1])
        if unit:
            return Value(write_quantity(text, unit), Kind.NUMBER)
        if _NUMERIC_TYPE.fullmatch(kind) and not (_LABELLING.search(predicate) and "e" not in text.lower()):
            text = write_number(text)
        return Value(text, Kind.PERIOD if re.fullmatch(r"1\d{3}|20\d\d", text) else Kind.NUMBER)
    if datatype in (RDF + "HTML", RDF + "XMLLiteral"):
        text = printable(html.unescape(re.sub(r"<[^<>]*>", " ", text)))
    return Value(text, Kind.TEXT)


def _write_point_in_time(text: str, kind: str, predicate: str) -> Value | None:
    if kind.startswith("g") and (year := re.fullmatch(rf"(-?\d{{1,12}})(?:-(0[1-9]|1[0-2]))?(?:-01T.*)?{_ZONE}", text)):
        month = f"{MONTHS[int(year[2]) - 1]} " if year[2] and kind == "gYearMonth" else ""
        return Value(month + write_year(int(year[1])), Kind.PERIOD)
    if not _LABELLING.search(predicate.replace("year", "")) and (date := write_date(text)):
        return Value(date, Kind.DAY if re.match(r"\d\d? [A-Z][a-z]", date) else Kind.PERIOD)
    if "date" in predicate and (month_of := re.fullmatch(r"\d{4}-(?:0[1-9]|1[0-2])", text)):
        return Value(write_date(month_of[0] + "-00") or text, Kind.PERIOD)
    if yearly := re.fullmatch(rf"--(0[1-9]|1[0-2])(?:-(\d\d))?{_ZONE}", text):
        month = MONTHS[int(yearly[1]) - 1]
        return Value(f"{int(yearly[2])} {month}", Kind.DAY) if yearly[2] else Value(month, Kind.PERIOD)
    if monthly := re.fullmatch(rf"---(\d\d){_ZONE}", text):
        return Value(f"the {ordinal(int(monthly[1]))} of the month", Kind.DAY)
    if kind == "time":
        return Value(write_time(text), Kind.TEXT)
    return Value(text, Kind.DAY) if is_date(text) else None


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def write_number(text: str | Decimal) -> str:
    """`2.1E6` as `2,100,000`. Leading zeros are kept, since they mean something to whoever wrote them."""
    if isinstance(text, str) and (re.match(r"[+-]?0\d", text) or not _NUMBER.fullmatch(text)):
        return text
    number = Decimal(text).normalize(_EXACT)
    return f"{number:,f}" if abs(number) >= 10_000 else f"{number:f}"


def write_quantity(text: str, unit: str) -> str:
    """An amount with its unit, in a larger unit where that is exact and easier to read."""
    if not _NUMBER.fullmatch(text):
        return f"{text} {unit}"
    amount, singular = Decimal(text), re.sub(r"(?<![su])s$", "", unit)
    if sign := _CURRENCY_SIGNS.get(singular.lower()):
        for size, word in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
            if amount >= size and amount * 100 == int(amount * 100) and int(amount * 100) % size == 0:
                return f"{sign}{write_number(amount / size)} {word}"
        cents = amount != int(amount) and amount * 100 == int(amount * 100)
        return f"{'-' * (amount < 0)}{sign}" + (f"{abs(amount):,.2f}" if cents else write_number(amount.copy_abs()))
    if singular == "second" and amount >= 60:
        minutes, seconds = _EXACT.divmod(amount, 60)
        return join_words([_counted(minutes, "minute"), *([_counted(seconds, "second")] if seconds else [])])
    size, larger = _LARGER_UNITS.get(singular, (0, ""))
    if size and amount >= size:
        return _counted(_EXACT.divide(amount, size), larger)
    return _counted(amount, unit)


def _counted(amount: Decimal, unit: str) -> str:
    # A symbol or a code, such as kg or CHF, takes no plural.
    is_word = re.match(r"[A-Za-z ]*[a-z]{3}", unit) and not re.search(r"(?:yen|hertz|kcal|percent|mph|rpm)$", unit)
    if abs(amount) != 1:
        unit = plural(unit) if is_word else unit
    elif is_word:
        unit = re.sub(r"(?<![su])s\b", "", unit, count=1)
    return f"{write_number(amount)}{'' if unit == '%' else ' '}{unit}"


def _write_duration(match: re.Match[str]) -> str:
    sign, *amounts = match.groups()
    pairs = [(Decimal(amount), unit) for amount, unit in zip(amounts, _DURATION_UNITS, strict=True) if amount]
    return "minus " * bool(sign) + join_words([_counted(*pair) for pair in pairs if pair[0]] or [_counted(*pairs[-1])])
