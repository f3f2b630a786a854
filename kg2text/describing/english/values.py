"""Values as a person would write them. Nothing is rounded."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Context, Decimal
from functools import lru_cache
from typing import Any

from kg2text.common.dates import Date, Interval, Precision
from kg2text.common.english import nouns
from kg2text.common.english.dates import clock, date_in_words
from kg2text.common.english.dictionary import LISTS, TABLES, lemmas
from kg2text.describing.facts.codes import name_of_code
from kg2text.describing.facts.values import (
    Code,
    Duration,
    Money,
    Others,
    Phrase,
    Position,
    Quantity,
    Referent,
    Text,
    Value,
)

_EXACT = Context(prec=200)
LARGE = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LIKE_A_YEAR = range(1000, 2200)
_CONSTANTS: dict[object, str] = {None: "", True: "true", False: "false", Others(): "others"}


def write(value: Value | None, counts: str = "", is_count: bool = False) -> str:
    """`value` in words. A bare number is followed by what it `counts`, and may be a year unless it `is_count`."""
    if isinstance(value, Referent):
        return value.name
    if isinstance(value, Date | Quantity):
        return _remembered(value, value.as_typed, counts, is_count)
    return _written(value, counts, is_count)


@lru_cache(maxsize=1 << 12)
def _remembered(value: Date | Quantity, as_typed: str, counts: str, is_count: bool) -> str:
    """A value is written several times for one paragraph. Equal ones may have been typed differently."""
    return _written(value, counts, is_count)


def _written(value: Value | None, counts: str, is_count: bool) -> str:
    match value:
        case Date():
            return _date(value)
        case Interval():
            return f"{_date(value.start)} to {_date(value.end)}" if value.start and value.end else when(value)
        case Quantity():
            return _quantity(value, counts, is_count)
        case Duration():
            return joined([write(part) for part in value.parts])
        case Position():
            return f"{_degrees(value.latitude, 'NS')}, {_degrees(value.longitude, 'EW')}"
        case Text():
            return f"{value.text} {nouns.plural(counts)}" if counts else value.text
        case Code():
            return name_of_code(value) or value.text
        case Phrase():
            return "".join(part if isinstance(part, str) else write(part) for part in value.parts)
    return _CONSTANTS[value]


def _quantity(value: Quantity, counts: str, is_count: bool) -> str:
    if isinstance(value, Money):
        return _range(value, lambda amount, _: _money(amount, value))
    return _range(
        value, lambda amount, is_last: _measure(amount, value, counts, is_count) if is_last else number(amount)
    )


def _degrees(angle: Decimal, sides: str) -> str:
    return f"{number(abs(angle))}° {sides[angle < 0]}"


def joints(items: Sequence[str], conjunction: str = "and") -> list[str]:
    """What stands before each item of a list: commas, or semicolons if the items hold commas of their own."""
    has_commas = any(", " in item for item in items[:-1])
    mark = "; " if has_commas else ", "
    last = f"{mark if len(items) > 2 else ', '}{conjunction} " if has_commas else f" {conjunction} "
    if not has_commas and any(f" {conjunction} " in item for item in items[:-1]):
        last = f",{last}"
    return ["", *[mark] * (len(items) - 2), last][: len(items)]


def joined(items: Sequence[str], conjunction: str = "and") -> str:
    return "".join(joint + item for joint, item in zip(joints(items, conjunction), items, strict=True))


def when(value: Value, is_span: bool = True) -> str:
    """A time with its preposition. Something either lasts for an interval (`is_span`), or happens within it."""
    if not isinstance(value, Interval):
        return f"{time_preposition(value)} {write(value)}".lstrip()
    start, end = value.start, value.end
    if not (start and end):
        preposition = ("from" if is_span else "after") if start else ("until" if is_span else "before")
        return f"{preposition} {write(start or end)}"
    if start.sort_key == end.sort_key and start.day:
        return f"on {_date(replace(start, time=''))} from {start.time[:5] or '00:00'} to {clock(end.time or '23:59')}"
    return f"from {_date(start)} to {_date(end)}" if is_span else f"between {_date(start)} and {_date(end)}"


def in_brackets(time: Value) -> str:
    """`1959–1970` or `1983`, as a time stands beside one item of a list."""
    if isinstance(time, Interval) and time.start and time.end and not (time.start.month or time.end.month):
        return f"{_date(time.start)}–{_date(time.end)}"
    return when(time) if isinstance(time, Interval) else write(time)


def time_preposition(value: Value | None) -> str:
    if isinstance(value, Date):
        return "" if value.precision is Precision.ROUGH else "on" if value.day else "in"
    return "on" if isinstance(value, Text) and len(value.text.replace("/", " ").split()) == 3 else "in"


def _date(date: Date) -> str:
    if date.precision is Precision.ROUGH:
        years = date.year or 0
        return f"about {_rounded(Decimal(abs(years)))} years {'ago' if years < 0 else 'from now'}"
    return date_in_words(date)


def number(amount: Decimal, may_be_a_year: bool = False) -> str:
    """`2.1E6` as `2,100,000`."""
    exact = amount.normalize(_EXACT)
    if exact and not -7 < exact.adjusted() < 18:
        digits, _, power = f"{exact:E}".partition("E")
        return f"{digits} × 10{str(int(power)).translate(_SUPERSCRIPTS)}"
    return f"{exact:f}" if may_be_a_year and exact in _LIKE_A_YEAR else f"{exact:,f}"


def _rounded(amount: Decimal) -> str:
    """`2.1 million`, where that is exact."""
    for size, word in LARGE:
        if amount >= size and not _EXACT.remainder(_EXACT.multiply(amount, 1000 if size > 10**6 else 100), size):
            return f"{number(_EXACT.divide(amount, size))} {word}"
    return number(amount)


def _money(amount: Decimal, money: Money) -> str:
    size, currency = amount.copy_abs(), money.unit
    has_cents = size.normalize(_EXACT).as_tuple().exponent == -1
    digits = money.as_typed.lstrip("-") or (f"{size:,.2f}" if has_cents else _rounded(size))
    sign = TABLES["currency_signs"].get(currency)
    return f"{'-' if amount < 0 else ''}{f'{sign}{digits}' if sign else f'{digits} {currency}'}"


def _measure(amount: Decimal, quantity: Quantity, counts: str, is_count: bool) -> str:
    unit = nouns.singular(quantity.unit) if _is_word(quantity.unit) else quantity.unit
    if not unit:
        digits = quantity.as_typed or number(amount, may_be_a_year=not (counts or is_count))
        return f"{digits} {_counted(amount, counts)}" if counts else digits
    larger, size, least = TABLES["larger_units"].get(unit, ("", 0, 0))
    digits = quantity.as_typed
    if quantity.amount is not None and not digits:
        if unit == "second" and amount >= 120:
            return write(_in_larger_units(amount))
        if size and amount >= least:
            amount, unit = _EXACT.divide(amount, size), larger
    name = _counted(amount, unit) if _is_word(unit) else unit
    return f"{digits or number(amount)}{'' if unit in ('%', '°') else ' '}{name}"


def _in_larger_units(seconds: Decimal) -> Duration:
    """A film runs for 129 minutes, and hours are only for what is far longer."""
    parts = []
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60))[0 if seconds >= 6 * 3600 else 2 :]:
        count, seconds = _EXACT.divmod(seconds, size)
        parts.append(Quantity(count, unit))
    return Duration(tuple(part for part in (*parts, Quantity(seconds, "second")) if part.amount))


@lru_cache(maxsize=1 << 12)
def _is_word(unit: str) -> bool:
    """A symbol or a code, such as kg or CHF, takes no plural."""
    first = unit.partition(" per ")[0].split() or [""]
    is_known = any(lemmas(word, "noun") and len(word) > 2 for word in first)
    return (is_known or (first[-1].islower() and len(first[-1]) > 4)) and first[-1] not in LISTS["invariant_units"]


def _counted(amount: Decimal, noun: str) -> str:
    if abs(amount) == 1:
        return nouns.singular(noun)
    first, space, rest = noun.partition(" ")
    return f"{nouns.plural(first)}{space}{rest}" if rest[:1].isupper() else nouns.plural(noun)  # degrees Celsius


def _range(quantity: Quantity, measure: Any) -> str:
    """`measure(amount, is_last)` writes one end."""
    least, most = quantity.least, quantity.most
    if quantity.amount is not None or least == most:
        text = measure(least if quantity.amount is None else quantity.amount, True)
    elif least is not None and most is not None:
        text = f"{measure(least, False)} to {measure(most, True)}"
    else:
        text = f"up to {measure(most, True)}" if least is None else f"at least {measure(least, True)}"
    per = nouns.singular(quantity.per.lower()) if quantity.per.isupper() or _is_word(quantity.per) else quantity.per
    if not per:
        return text
    is_period = per in ("hour", "day", "week", "month", "year") and isinstance(quantity, Money)
    return f"{text} {nouns.article(per) if is_period else 'per'} {per}"
