"""Dates and intervals, and the one parser of their spellings."""

import calendar
import datetime
import re
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import takewhile

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_EVIDENT_YEARS = range(1500, 2200)
_ISO_DATE = re.compile(
    r"(?P<year>[+-]?\d{1,12}|-)(?:-(?P<month>\d\d?)(?:-(?P<day>\d\d?))?)?"
    r"(?:[T ](?P<time>\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? ?(?P<zone>Z|[+-]\d\d:?\d\d)?"
)
_PART = r"(\d{1,4}|[A-Za-z]{3,9})(?:st|nd|rd|th)?"
_TYPED_DAY = re.compile(
    rf"(?:[A-Za-z]+day,? )?{_PART}(?:[-/.]|\.? (?:of )?){_PART}(?:[-/.]|[.,]? ){_PART}(?: 0?0:00(?::00)?)?"
)
# 1850s and 185X; 19XX and [19--]; 20th century.
_ROUGH_DATE = re.compile(
    r"(?P<decade>\d{3})(?:0'?s|[Xxu-])|(?P<hundreds>\d\d)[Xxu-]{2}|(?P<century>\d\d?)\w\w [Cc]entury"
)
# How catalogues and EDTF mark a date as approximate, inferred, or that of a copyright.
_APPROXIMATE_MARKS, _OTHER_MARKS = ("circa", "ca.", "ca ", "c.", "~", "?"), "[]c©p .,;:"


class Precision(IntEnum):
    """Numbered as in Wikibase."""

    ROUGH = 5
    MILLENNIUM = 6
    CENTURY = 7
    DECADE = 8
    YEAR = 9
    MONTH = 10
    DAY = 11


@dataclass(frozen=True)
class Date:
    """A point in time. The year -1 is 1 BC, and a day that comes round every year has no year."""

    year: int | None
    month: int = 0
    day: int = 0
    precision: Precision = Precision.YEAR
    time: str = ""  # With its offset, as ISO 8601 writes them.
    approximate: bool = False
    bound: int = 0  # -1 if it may be any time earlier too, and 1 if later.
    season: int = 0  # From 1 for spring.
    as_typed: str = field(default="", compare=False)  # A data set's spelling, which its texts keep.

    @property
    def sort_key(self) -> tuple[int, int, int]:
        return self.year or 0, self.month, self.day

    @property
    def is_future(self) -> bool:
        today = datetime.date.today()
        return self.sort_key > (today.year, today.month, today.day)

    @property
    def has_gone_by(self) -> bool:
        """Whether all of it is past. This year is neither past nor future."""
        if self.year is None:
            return False
        today = datetime.date.today()
        return (self.year, self.month or 12, self.day or 31) < (today.year, today.month, today.day)

    def holds(self, other: "Date") -> bool:
        """Whether `other` is this date, or a more exact one within it."""
        parts = (self.month, other.month), (self.day, other.day), (self.time, other.time)
        return self.year == other.year and all(not own or own == exact for own, exact in parts)


@dataclass(frozen=True)
class Interval:
    """A stretch of time, of which one end may be unknown or open."""

    start: Date | None
    end: Date | None


class AmbiguousDateError(ValueError):
    """A date such as 01/02/2024, whose day and month cannot be told apart."""


def read_iso_date(text: str) -> Date | None:
    """A date as XSD writes it, with any of its parts. Wikibase writes an unknown month or day as 00."""
    match = _ISO_DATE.fullmatch(text)
    if not match or text == "-":
        return None
    year, month, day, time, zone = match.groups("")
    if not time and zone[1:].isdigit():  # In 1937-1938 the second year is no offset.
        return None
    if not _is_in_calendar(int(month or 0), int(day or 0)):
        return None
    date = Date(None if year == "-" else int(year), int(month or 0), int(day or 0))
    # A day's first and last moments are how a day is written where a time is required.
    if time.strip("0:.") and not time.startswith("23:59:59"):
        date = replace(date, time=time + zone)
    if date.month:
        date = replace(date, precision=Precision.DAY if date.day else Precision.MONTH)
    return date


def _is_in_calendar(month: int, day: int) -> bool:
    return month <= 12 and day <= (calendar.monthrange(2000, month)[1] if month else 0)


def read_typed_day(text: str, day_first: bool | None = None) -> datetime.date | None:
    """A day typed in any usual way. `day_first` settles one that could be read both ways."""
    match = _TYPED_DAY.fullmatch(text)
    if not match:
        return None
    parts = list(match.groups())
    is_year_first = len(parts[0]) == 4 and parts[0].isdigit()
    year = parts.pop(0 if is_year_first else 2)
    if not re.fullmatch(r"[12]\d{3}", year) or all(map(str.isalpha, parts)):
        return None
    month, day = _month_and_day(parts, False if is_year_first else day_first, is_year_first)
    try:
        return datetime.date(int(year), month, day)
    except ValueError:
        return None


def _month_and_day(parts: list[str], day_first: bool | None, is_year_first: bool) -> tuple[int, int]:
    if not all(map(str.isdigit, parts)):
        name, day = sorted(parts, key=str.isdigit)
        return next((number for number, each in enumerate(MONTHS, 1) if each.startswith(name.title())), 0), int(day)
    first, second = map(int, parts)
    if not is_year_first and (max(first, second) > 12 or first == second):
        return min(first, second), max(first, second)
    if day_first is None:
        raise AmbiguousDateError(parts)
    return (second, first) if day_first else (first, second)


def is_day_first(text: str) -> bool | None:
    """Whether a date typed in numbers, such as 25/06/1851, has its day first; None if it does not show that."""
    match = _TYPED_DAY.fullmatch(text)
    if not match or len(match[1]) > 2 or not (match[1] + match[2]).isdigit():
        return None
    first, second = int(match[1]), int(match[2])
    return first > 12 if max(first, second) > 12 and read_typed_day(text) else None


def _certain_day(text: str) -> Date | None:
    try:
        day = read_typed_day(text, day_first=True if text.count(".") == 2 else None)
    except AmbiguousDateError:
        return None
    return Date(day.year, day.month, day.day, Precision.DAY) if day else None


def read_evident_date(text: str) -> Date | None:
    """A day that needs no datatype to be known for one, unlike the model number 1234-5-6."""
    words = text.split()
    if len(words) == 3 and words[1] in MONTHS:
        return _certain_day(text)
    date = read_iso_date(text) if text[4:5] == text[7:8] == "-" and text[8:10].isdigit() and text[9:10] else None
    return date if date and date.day and date.year in _EVIDENT_YEARS else None


def read_time(text: str) -> Date | Interval | None:
    """The value of a relation that is known to take a date, in any usual spelling."""
    if (inside := text.strip("[]")) != text and ".." in inside:
        return _one_among(inside)
    text = f"{text[:-1]}~" if text.endswith("%") else text  # In EDTF, both uncertain and approximate.
    is_approximate = any(mark in text for mark in _APPROXIMATE_MARKS)
    for mark in _APPROXIMATE_MARKS:
        text = text.replace(mark, "")
    if text.startswith("../") and (end := _one_date(text[3:])):
        return Interval(None, end)
    text = text.strip(_OTHER_MARKS).replace("-XX", "").replace(" UTC", "Z")
    if rough := _rough_date(text):
        return rough
    if date := _one_date(text):
        return replace(date, approximate=is_approximate)
    return _interval(text, is_approximate) or _day_of_a_timestamp(text)


def _one_among(text: str) -> Date | Interval | None:
    """EDTF's `[..1760]`, `[1760..]` and `[1670..1672]`."""
    first, _, last = text.partition("..")
    start, end = _one_date(first), _one_date(last)
    if start and end:
        return Interval(start, end)
    date = (start and not last and replace(start, bound=1)) or (end and not first and replace(end, bound=-1))
    return date or None


def read_season(text: str) -> Date | None:
    """EDTF's `2001-21`, which in any other notation is twenty years."""
    year, _, code = text.partition("-")
    return Date(int(year), season=int(code) - 20) if year.isdecimal() and code in ("21", "22", "23", "24") else None


def _rough_date(text: str) -> Date | None:
    match = _ROUGH_DATE.fullmatch(text)
    if not match:
        return None
    if match["decade"]:
        return Date(int(match["decade"]) * 10, precision=Precision.DECADE)
    century = int(match["hundreds"]) + 1 if match["hundreds"] else int(match["century"])
    return Date(100 * century, precision=Precision.CENTURY)


def _one_date(text: str) -> Date | None:
    month, _, year = text.title().partition(" ")
    if month in MONTHS and year.isdigit():
        text = f"{year}-{MONTHS.index(month) + 1:02}"
    if len(text) == 8 and text.isdigit():
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    may_be_a_day = text.find("-") in (1, 2) and text.count("-") == 1  # August 31, and 12-05.
    may_be_two_years = len(text) == 6 and text[4] == "-" and text[5] > text[3]  # 1826-7
    if may_be_a_day or may_be_two_years or (text.isdigit() and len(text) > 4):
        return None
    return _certain_day(text) or read_iso_date(text)


def _interval(text: str, is_approximate: bool) -> Date | Interval | None:
    for mark in filter(text.__contains__, ("/", "–", " - ", "-")):
        first, _, last = (part.strip(_OTHER_MARKS) for part in text.partition(mark))
        if len(first) == 4 and len(last) == 2 and last > first[2:]:  # 1957–58
            last = first[:2] + last
        start, end = (_certain_day(each) or read_iso_date(each) for each in (first, last))
        if len(first) > 3 and start and (not last or (end and len(last) > 3)):
            return between(replace(start, approximate=is_approximate), end)
    return None


def _day_of_a_timestamp(text: str) -> Date | None:
    """Pages write their times in ways of their own, but begin with the day, or with its weekday and then the day."""
    if ":" not in text:
        return None
    words = list(takewhile(lambda word: ":" not in word, text.split()))
    days = (text[:10], " ".join(words).rstrip(","), " ".join(words[1:]).rstrip(","))
    return next(filter(None, map(_certain_day, days)), None)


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


def gregorian_from_julian(year: int, month: int, day: int) -> tuple[int, int, int]:
    """The same day in the Gregorian calendar. 1 BC is the year 0 in both."""
    # From March, so that a leap day ends its year.
    march_year, months = (year - 1, month + 9) if month < 3 else (year, month - 3)
    ordinal = 365 * march_year + march_year // 4 + (153 * months + 2) // 5 + day - 308
    # `datetime` knows the years 1 to 9999 only, and the Gregorian calendar repeats every 400.
    cycles, days = divmod(ordinal - 1, 146_097)
    date = datetime.date.fromordinal(days + 1)
    return date.year + 400 * cycles, date.month, date.day
