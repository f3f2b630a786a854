"""Dates as a person writes them, and the ways that texts spell them."""

import re
from collections.abc import Iterator

from kg2text.common.dates import MONTHS, Date, Precision, read_iso_date

_SEASONS = ("spring", "summer", "autumn", "winter")
_WRITTEN_DATE = re.compile(rf"(\d\d?) ({'|'.join(MONTHS)}) (\d{{3,4}})")


def date_in_words(date: Date) -> str:
    if date.as_typed:
        return date.as_typed
    year, era = abs(date.year or 0), " BC" if (date.year or 0) < 0 else ""
    if date.precision < Precision.YEAR:
        return f"the {_period(year, date.precision)}{era}"
    parts = ["about"] if date.approximate else []
    if date.season:
        parts.append(_SEASONS[date.season - 1])
    if date.day:
        parts.append(str(date.day))
    if date.month:
        parts.append(MONTHS[date.month - 1])
    if date.year is not None:
        parts.append(f"AD {year}" if year < 100 and not era else f"{year}{era}")
    if date.time:
        parts.append(f"at {clock(date.time)}")
    if date.bound:
        parts.append("or earlier" if date.bound < 0 else "or later")
    return " ".join(parts)


def _period(year: int, precision: Precision) -> str:
    if precision is Precision.DECADE:
        return f"{year // 10 * 10}s"
    size, word = (100, "century") if precision is Precision.CENTURY else (1000, "millennium")
    return f"{ordinal((year - 1) // size + 1)} {word}"


def ordinal(count: int) -> str:
    suffix = "th" if count % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{suffix}"


def clock(time: str) -> str:
    """`14:30:00Z` as `14:30 UTC`."""
    cut = next((at for at, mark in enumerate(time) if mark in "Z+-"), len(time))
    clock, offset = time[:cut], time[cut:].replace(":", "")
    clock = clock[:5] if not clock[5:].strip("0:.") else clock
    if not offset.strip("Z+-0"):
        return f"{clock} UTC" if offset else clock
    return f"{clock} UTC{offset[:3]}:{offset[3:]}"


def write_date(text: str) -> str | None:
    """`1981-05-01` as `1 May 1981`; None unless it is an ISO date with all three of its parts."""
    year, *others = text.lstrip("+-").split("-")
    date = read_iso_date(text) if len(year) >= 4 and len(others) > 1 else None
    return date_in_words(date) if date else None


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
