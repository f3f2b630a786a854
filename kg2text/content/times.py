"""Dates, intervals and durations from their spellings."""

import calendar
import re
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from kg2text.content.values import Date, Duration, Interval, Precision, Quantity
from kg2text.graphs.dates import MONTHS, AmbiguousDateError, iso_date

_ZONE = r"(?:Z|[+-]\d\d:?\d\d)"
_ISO_DATE = re.compile(
    r"(?P<year>[+-]?\d{1,12}|-)(?:-(?P<month>\d\d?)(?:-(?P<day>\d\d?))?)?"
    rf"(?:[T ](?P<time>\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? ?(?P<zone>{_ZONE})?"
)
_NUMBER = r"(\d{1,15}(?:[.,]\d{1,15})?)"
_DURATION = re.compile(
    rf"P(?=.*\d)(?:{_NUMBER}Y)?(?:{_NUMBER}M)?(?:{_NUMBER}W)?(?:{_NUMBER}D)?"
    rf"(?:T(?:{_NUMBER}H)?(?:{_NUMBER}M)?(?:{_NUMBER}S)?)?"
)
# 1850s and 185X; 19XX and [19--]; 20th century.
_ROUGH_DATE = re.compile(
    r"(?P<decade>\d{3})(?:0'?s|[Xxu-])|(?P<hundreds>\d\d)[Xxu-]{2}|(?P<century>\d\d?)\w\w [Cc]entury"
)
_DURATION_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")
# How catalogues and EDTF mark a date as approximate, inferred, or that of a copyright.
_APPROXIMATE_MARKS, _OTHER_MARKS = ("circa", "ca.", "ca ", "c.", "~", "?"), "[]c©p .,;:"


def read_iso_date(text: str) -> Date | None:
    """A date as XSD writes it, with any of its parts. Wikibase writes an unknown month or day as 00."""
    match = _ISO_DATE.fullmatch(text)
    # In 1937-1938 the second year is no offset.
    if not match or match[0] == "-" or (not match["time"] and (match["zone"] or "Z")[1:].isdigit()):
        return None
    year = None if match["year"] == "-" else int(match["year"])
    month, day = int(match["month"] or 0), int(match["day"] or 0)
    if month > 12 or (day and not month) or (month and day > calendar.monthrange(2000, month)[1]):
        return None
    precision = Precision.DAY if day else Precision.MONTH if month else Precision.YEAR
    # A day's first and last moments are how a day is written where a time is required.
    has_time = (match["time"] or "").strip("0:.") and not match["time"].startswith("23:59:59")
    return Date(year, month, day, precision, match["time"] + (match["zone"] or "") if has_time else "")


def read_evident_date(text: str) -> Date | None:
    """A day that needs no datatype to be known for one, unlike the model number 1234-5-6."""
    words = text.split()
    if len(words) == 3 and words[1] in MONTHS:
        return _typed_day(text)
    date = read_iso_date(text) if text[4:5] == text[7:8] == "-" and text[8:10].isdigit() and text[9:10] else None
    return date if date and date.day and 1500 <= (date.year or 0) < 2200 else None


def read_time(text: str) -> Date | Interval | None:
    """The value of a relation that is known to take a date, in any usual spelling."""
    is_approximate = any(mark in text for mark in _APPROXIMATE_MARKS)
    for mark in _APPROXIMATE_MARKS:
        text = text.replace(mark, "")
    text = text.strip(_OTHER_MARKS).replace("-XX", "").replace(" UTC", "Z")
    if rough := _ROUGH_DATE.fullmatch(text):
        if rough["decade"]:
            return Date(int(rough["decade"]) * 10, precision=Precision.DECADE)
        return Date(
            100 * (int(rough["hundreds"] or 0) + 1) if rough["hundreds"] else 100 * int(rough["century"]),
            precision=Precision.CENTURY,
        )
    if len(text) == 8 and text.isdigit():
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    words = text.title().split()
    if len(words) == 2 and words[0] in MONTHS and words[1].isdigit():
        text = f"{words[1]}-{MONTHS.index(words[0]) + 1}"
    date = _typed_day(text) or read_iso_date(text)
    may_be_a_day = text.find("-") in (1, 2) and text.count("-") == 1  # August 31, and 12-05.
    if date and not may_be_a_day and not (text.isdigit() and len(text) > 4):
        return replace(date, approximate=is_approximate)
    for mark in ("/", "–", " - ", "-"):
        first, _, last = (part.strip(_OTHER_MARKS) for part in text.partition(mark))
        last = first[:2] + last if len(first) == 4 and len(last) == 2 and last > first[2:] else last  # 1957–58
        start, end = (_typed_day(each) or read_iso_date(each) for each in (first, last))
        if mark in text and len(first) > 3 and start and (not last or (end and len(last) > 3)):
            return between(replace(start, approximate=is_approximate), end)
    return _day_of_a_timestamp(text) if ":" in text else None


def _day_of_a_timestamp(text: str) -> Date | None:
    """Pages write their times in ways of their own, but begin with the day, or with its weekday and then the day."""
    words = list(takewhile(lambda word: ":" not in word, text.split()))
    days = (text[:10], " ".join(words).rstrip(","), " ".join(words[1:]).rstrip(","))
    return next(filter(None, map(_typed_day, days)), None)


def between(start: Date | None, end: Date | None) -> Date | Interval:
    """An interval, or the one date that it fills: the first to the last day of 1934 is 1934."""
    if start and end:
        if (start.month, start.day, end.month, end.day) == (1, 1, 12, 31):
            start, end = Date(start.year), Date(end.year)
        elif (start.month, start.day, end.month, end.day) == (1, 1, 1, 1) and start.sort_key < end.sort_key:
            start, end = Date(start.year), Date((end.year or 0) - 1)  # It ends as that year begins.
        if replace(start, approximate=False) == end:
            return start
    return Interval(start, end)


def read_duration(text: str) -> Duration | None:
    match = _DURATION.fullmatch(text)
    if not match:
        return None
    amounts = zip(match.groups(), _DURATION_UNITS, strict=True)
    parts = [Quantity(Decimal(amount.replace(",", ".")), unit) for amount, unit in amounts if amount]
    return Duration(tuple([part for part in parts if part.amount] or parts[-1:]))


def _typed_day(text: str) -> Date | None:
    try:
        return read_iso_date(iso_date(text, day_first=True if text.count(".") == 2 else None) or "")
    except AmbiguousDateError:
        return None
