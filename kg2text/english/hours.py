"""Opening hours in the notation of schema.org and OpenStreetMap, such as `Mo-Fr 09:00-17:00`, in words."""

from itertools import groupby

from babel import Locale


def opening_hours(code: str) -> str:
    """`Monday to Friday from 09:00 to 17:00`; empty unless every part of `code` is days or times."""
    names = Locale("en").days["format"]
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
