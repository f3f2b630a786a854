"""What a code stands for: a language, a country, or opening hours such as `Mo-Fr 09:00-17:00`."""

from functools import lru_cache
from itertools import groupby
from typing import Any

from kg2text.describing.facts.values import Code


@lru_cache(maxsize=1 << 12)
def name_of_code(code: Code, locale: str = "en") -> str:
    """The name of a language or a country, or hours in English, from the Unicode CLDR; empty for an unknown code."""
    if code.system == "code":
        return ""
    from babel import Locale  # Only here, since most paragraphs have no need of it.
    from babel.core import get_global

    if code.system == "hours":
        return _opening_hours(code.text, Locale("en").days["format"]) if locale == "en" else ""
    if code.system == "language":
        language = code.text.replace("_", "-").partition("-")[0].lower()
        aliases: Any = get_global("language_aliases")
        names = Locale.parse(locale).languages
        return names.get(language) or names.get(aliases.get(language, "").partition("_")[0], "")
    territories: Any = get_global("territory_aliases")
    return Locale.parse(locale).territories.get(territories.get(code.text.upper(), [code.text.upper()])[0], "")


def _opening_hours(code: str, names: Any) -> str:
    """`Monday to Friday from 09:00 to 17:00`; empty unless every part of `code` is days or times."""
    days = {names["short"][number].lower(): name for number, name in names["wide"].items()}
    spans = [part.split("-") for part in code.lower().replace(",", " ").replace(";", " ").split()]
    said = ""
    for are_days, run in groupby(spans, key=lambda span: all(each in days for each in span)):
        own = list(run)
        if are_days:
            *others, last = (" to ".join(days[each] for each in span) for span in own)
            said += f"{', ' if said else ''}{', '.join(others)}{' and ' if others else ''}{last}"
        elif said and all(len(span) == 2 and all(map(_is_time, span)) for span in own):
            said += " and".join(f" from {start} to {end}" for start, end in own)
        else:
            return ""
    return said


def _is_time(text: str) -> bool:
    hour, _, minute = text.partition(":")
    return hour.isdecimal() and minute.isdecimal()
