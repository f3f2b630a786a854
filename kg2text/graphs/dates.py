"""Dates as a person writes them, and the ways that texts spell them."""

import datetime
import re
from collections.abc import Iterator

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip

_ZONE = r"(?:Z|[+-]\d\d:\d\d)?"
_ISO_DATE = re.compile(
    r"(?P<year>[+-]?\d{4,})-(?P<month>\d\d?)-(?P<day>\d\d?)"
    rf"(?:[T ](?P<time>\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?(?P<zone>{_ZONE})"
)
_PART = r"(\d{1,4}|[A-Za-z]{3,9})(?:st|nd|rd|th)?"
_TYPED_DATE = re.compile(
    rf"(?:[A-Za-z]+day,? )?{_PART}(?:[-/.]|\.? (?:of )?){_PART}(?:[-/.]|[.,]? ){_PART}(?: 0?0:00(?::00)?)?"
)
_WRITTEN_DATE = re.compile(rf"(\d\d?) ({'|'.join(MONTHS)}) (\d{{3,4}})")


def write_year(year: int) -> str:
    """A year of the Wikidata and XSD 1.0 count, in which -1 is 1 BC."""
    return f"{-year} BC" if year < 0 else str(year)


def write_date(text: str) -> str | None:
    """`1981-05-01` as `1 May 1981`, with its time unless that is midnight; None if it is no ISO date."""
    match = _ISO_DATE.fullmatch(text)
    if not match or len(match["year"]) > 12:
        return None
    year, month, day = int(match["year"]), int(match["month"]), int(match["day"])
    if month > 12 or day > 31 or (day and not month):
        return None
    # Wikibase writes an unknown month or day as 00.
    parts = [str(day) if day else "", MONTHS[month - 1] if month else "", write_year(year)]
    date = " ".join(filter(None, parts))
    if not re.search("[1-9]", match["time"] or ""):
        return date
    return f"{date} at {write_time(match['time'] + match['zone'])}"


def write_time(text: str) -> str:
    """`14:30:00Z` as `14:30 UTC`."""
    match = re.fullmatch(rf"(\d\d:\d\d)(?::00(?:\.0+)?|(:\d\d(?:\.\d+)?))?({_ZONE})", text)
    if not match:
        return text
    zone = {"": "", "Z": " UTC", "+00:00": " UTC"}.get(match[3], f" UTC{match[3]}")
    return match[1] + (match[2] or "") + zone


class AmbiguousDateError(ValueError):
    """A date such as 01/02/2024, whose day and month cannot be told apart."""


def is_day_first(text: str) -> bool | None:
    """Whether a date typed in numbers, such as 25/06/1851, has its day first; None if it does not show that."""
    match = _TYPED_DATE.fullmatch(text)
    if not match or len(match[1]) > 2 or not (match[1] + match[2]).isdigit():
        return None
    first, second = int(match[1]), int(match[2])
    return first > 12 if max(first, second) > 12 and iso_date(text) else None


def iso_date(text: str, day_first: bool | None = None) -> str | None:
    """A day typed in any usual way, as `1981-05-01`; None if `text` is no such day.

    `day_first` settles a date that could be read both ways.
    """
    match = _TYPED_DATE.fullmatch(text)
    if not match:
        return None
    parts = list(match.groups())
    year = parts.pop(0 if len(parts[0]) == 4 and parts[0].isdigit() else 2)
    words = [part.title() for part in parts if part.isalpha()]
    numbers = [int(part) for part in parts if part.isdigit()]
    if not re.fullmatch(r"[12]\d{3}", year) or not numbers:
        return None
    if words:
        month = next((number for number, name in enumerate(MONTHS, 1) if name.startswith(words[0])), 0)
        day = numbers[0]
    elif text.startswith(year):
        month, day = numbers
    elif max(numbers) > 12 or numbers[0] == numbers[1]:
        month, day = sorted(numbers)
    elif day_first is not None:
        month, day = reversed(numbers) if day_first else numbers
    else:
        raise AmbiguousDateError(text)
    try:
        return datetime.date(int(year), month, day).isoformat()
    except ValueError:
        return None


def gregorian_from_julian(year: int, month: int, day: int) -> tuple[int, int, int]:
    """The same day in the Gregorian calendar. 1 BC is the year 0 in both."""
    # From March, so that a leap day ends its year.
    march_year, months = (year - 1, month + 9) if month < 3 else (year, month - 3)
    ordinal = 365 * march_year + march_year // 4 + (153 * months + 2) // 5 + day - 308
    # `datetime` knows the years 1 to 9999 only, and the Gregorian calendar repeats every 400.
    cycles, days = divmod(ordinal - 1, 146_097)
    date = datetime.date.fromordinal(days + 1)
    return date.year + 400 * cycles, date.month, date.day


def is_date(name: str) -> bool:
    """Whether `name` is a day, as `write_date` writes it."""
    return bool(_WRITTEN_DATE.fullmatch(name))


def date_spellings(name: str) -> Iterator[str]:
    """The usual ways to spell a day that `write_date` wrote; nothing for any other name."""
    match = _WRITTEN_DATE.fullmatch(name)
    if not match:
        return
    day, month, year = match.groups()
    number = MONTHS.index(month) + 1
    for written_day in (day, day.zfill(2), *(day + suffix for suffix in ("st", "nd", "rd", "th"))):
        for written_month in (month, month[:3], month[:4]):
            yield f"{written_day} {written_month} {year}"
            yield f"{written_day} of {written_month} {year}"
            yield f"{written_month} {written_day} {year}"
            yield f"{written_month} the {written_day} {year}"
    for d, m in ((day, str(number)), (day.zfill(2), f"{number:02}")):
        yield from (f"{year}-{m}-{d}", f"{d}/{m}/{year}", f"{m}/{d}/{year}")
