"""Values as a person would write them. Nothing is rounded."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Context, Decimal
from functools import lru_cache
from typing import Any

from kg2text.content.values import (
    Code,
    Date,
    Duration,
    Interval,
    Money,
    Others,
    Phrase,
    Position,
    Precision,
    Quantity,
    Referent,
    Text,
    Value,
)
from kg2text.english import nouns
from kg2text.english.words import LISTS, TABLES, lemmas
from kg2text.graphs.dates import MONTHS

_EXACT = Context(prec=200)
_LARGE = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LIKE_A_YEAR = range(1000, 2200)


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
        case Interval(start=Date() as start, end=Date() as end):
            return f"{_date(start)} to {_date(end)}"
        case Interval():
            return when(value)
        case Money():
            return _range(value, lambda amount, _: _money(amount, value))
        case Quantity():
            return _range(
                value, lambda amount, is_last: _measure(amount, value, counts, is_count) if is_last else number(amount)
            )
        case Duration():
            return joined([write(part) for part in value.parts])
        case Position(latitude=north, longitude=east):
            return f"{number(abs(north))}° {'S' if north < 0 else 'N'}, {number(abs(east))}° {'W' if east < 0 else 'E'}"
        case Text():
            return f"{value.text} {nouns.plural(counts)}" if counts else value.text
        case Code():
            return name_of(value) or value.text
        case Others():
            return "others"
        case Phrase():
            return "".join(part if isinstance(part, str) else write(part) for part in value.parts)
    return "" if value is None else str(value).lower()


def joints(items: Sequence[str], conjunction: str = "and") -> list[str]:
    """What stands before each item of a list: commas, or semicolons if the items hold commas of their own."""
    has_commas = any(", " in item for item in items[:-1])
    mark = "; " if has_commas else ", "
    last = f"{mark if len(items) > 2 else ', '}{conjunction} " if has_commas else f" {conjunction} "
    return ["", *[mark] * (len(items) - 2), last][: len(items)]


def joined(items: Sequence[str], conjunction: str = "and") -> str:
    return "".join(joint + item for joint, item in zip(joints(items, conjunction), items, strict=True))


def when(value: Value, is_span: bool = True) -> str:
    """A time with its preposition. Something either lasts for an interval (`is_span`), or happens within it."""
    if isinstance(value, Interval):
        start, end = (_date(each) if each else "" for each in (value.start, value.end))
        if value.start and value.end and value.start.sort_key == value.end.sort_key and value.start.day:
            first, last = value.start.time[:5] or "00:00", _clock(value.end.time or "23:59")
            return f"on {_date(replace(value.start, time=''))} from {first} to {last}"
        if start and end:
            return f"from {start} to {end}" if is_span else f"between {start} and {end}"
        return f"{'from' if is_span else 'after'} {start}" if start else f"{'until' if is_span else 'before'} {end}"
    return f"{time_preposition(value)} {write(value)}".lstrip()


def in_brackets(time: Value) -> str:
    """`1959–1970` or `1983`, as a time stands beside one item of a list."""
    if isinstance(time, Interval) and time.start and time.end and not (time.start.month or time.end.month):
        return f"{_date(time.start)}–{_date(time.end)}"
    return when(time) if isinstance(time, Interval) else write(time)


def time_preposition(value: Value | None) -> str:
    if isinstance(value, Date):
        return "" if value.precision is Precision.ROUGH else "on" if value.day else "in"
    return "on" if isinstance(value, Text) and len(value.text.replace("/", " ").split()) == 3 else "in"


def ordinal(count: int) -> str:
    suffix = "th" if count % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{suffix}"


def _date(date: Date) -> str:
    if date.as_typed:
        return date.as_typed
    year, era = abs(date.year or 0), " BC" if (date.year or 0) < 0 else ""
    if date.precision is Precision.ROUGH:
        return f"about {_rounded(Decimal(year))} years {'ago' if era else 'from now'}"
    if date.precision is Precision.DECADE:
        return f"the {year // 10 * 10}s{era}"
    if date.precision < Precision.DECADE:
        size, word = (100, "century") if date.precision is Precision.CENTURY else (1000, "millennium")
        return f"the {ordinal((year - 1) // size + 1)} {word}{era}"
    parts = [
        "about" if date.approximate else "",
        str(date.day or ""),
        MONTHS[date.month - 1] if date.month else "",
        "" if date.year is None else f"{'AD ' if year < 100 and not era else ''}{year}{era}",
        f"at {_clock(date.time)}" if date.time else "",
    ]
    return " ".join(filter(None, parts))


def _clock(time: str) -> str:
    """`14:30:00Z` as `14:30 UTC`."""
    cut = next((at for at, mark in enumerate(time) if mark in "Z+-"), len(time))
    clock, offset = time[:cut], time[cut:].replace(":", "")
    clock = clock[:5] if not clock[5:].strip("0:.") else clock
    if not offset.strip("Z+-0"):
        return f"{clock} UTC" if offset else clock
    return f"{clock} UTC{offset[:3]}:{offset[3:]}"


def number(amount: Decimal, may_be_a_year: bool = False) -> str:
    """`2.1E6` as `2,100,000`."""
    exact = amount.normalize(_EXACT)
    if exact and not -7 < exact.adjusted() < 18:
        digits, _, power = f"{exact:E}".partition("E")
        return f"{digits} × 10{str(int(power)).translate(_SUPERSCRIPTS)}"
    return f"{exact:f}" if may_be_a_year and exact in _LIKE_A_YEAR else f"{exact:,f}"


def _rounded(amount: Decimal) -> str:
    """`2.1 million`, where that is exact."""
    for size, word in _LARGE:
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
    if quantity.amount is not None and not digits and unit == "second" and amount >= 120:
        return write(_in_larger_units(amount))
    if quantity.amount is not None and not digits and size and amount >= least:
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


@lru_cache(maxsize=1 << 12)
def name_of(code: Code) -> str:
    """The English name of a language, a country or hours, from the Unicode CLDR; empty for an unknown code."""
    if code.system == "code":
        return ""
    from babel import Locale  # Only here, since most paragraphs have no need of it.
    from babel.core import get_global

    from kg2text.english.hours import opening_hours

    if code.system == "hours":
        return opening_hours(code.text)
    if code.system == "language":
        language = code.text.replace("_", "-").partition("-")[0].lower()
        aliases: Any = get_global("language_aliases")
        names = Locale("en").languages
        return names.get(language) or names.get(aliases.get(language, "").partition("_")[0], "")
    territories: Any = get_global("territory_aliases")
    return Locale("en").territories.get(territories.get(code.text.upper(), [code.text.upper()])[0], "")
