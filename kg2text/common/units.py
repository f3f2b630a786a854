"""The names and symbols of units and currencies, from the Unicode CLDR and `units.toml`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import tomli

from kg2text.common.words import FUNCTION_WORDS

UNITS: dict[str, Any] = tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_LONGEST = 5  # Words of a unit's name.


@cache
def unit_spellings(language: str = "en") -> dict[str, str]:
    """For each way to write a unit, in lower case, its name in English; for a currency, its code."""
    from babel import Locale

    spellings: dict[str, str] = {}
    for locale in map(Locale.parse, dict.fromkeys(["en_GB", "en", language.replace("-", "_")])):
        # `ml` is millilitres, though `Ml` is megalitres.
        measures = sorted(_measures(locale), key=lambda pair: pair[0] != pair[0].lower())
        for spelling, unit in (*measures, *_currencies(locale)):
            spellings.setdefault(" ".join(spelling.lower().split()), unit)
    spellings |= {each.lower(): unit for unit, own in UNITS["further"].items() for each in (unit, *own)}
    return {each: unit for each, unit in spellings.items() if each and each not in (*FUNCTION_WORDS, *UNITS["never"])}


def _measures(locale: Any) -> Iterator[tuple[str, str]]:
    for key, lengths in locale._data["unit_patterns"].items():  # Babel has no public list of a unit's forms.
        kind, _, unit = key.partition("-")
        name = unit.replace("-", " ").replace("meter", "metre").replace("liter", "litre")
        for length in ("long", "short") if kind not in UNITS["other_kinds"] else ():
            yield from ((pattern.replace("{0}", ""), name) for pattern in _patterns(lengths.get(length, {})))


def _patterns(forms: Any) -> Iterator[str]:
    for each in forms.values():
        yield from [each] if isinstance(each, str) else _patterns(each)


def _currencies(locale: Any) -> Iterator[tuple[str, str]]:
    for code in UNITS["currencies"]:
        names = (
            code,
            locale.currency_symbols.get(code, ""),
            *locale._data["currency_names_plural"].get(code, {}).values(),
        )
        yield from ((name, code) for name in names)


def unit_at_start(text: str, language: str = "en") -> tuple[str, str]:
    """The longest beginning of `text` that is a unit, with the space before it, and that unit."""
    spellings, start = unit_spellings(language), len(text) - len(text.lstrip(" \u00a0\u202f-"))
    ends = [at for at in range(start + 1, min(len(text), start + 10 * _LONGEST) + 1) if not _goes_on(text, at)]
    end = next((at for at in reversed(ends) if text[start:at].lower() in spellings and text[at - 1] not in ". "), 0)
    return (text[:end], spellings[text[start:end].lower()]) if end else ("", "")


def _goes_on(text: str, at: int) -> bool:
    """Whether a word goes on past `at`. Chinese has no gaps between its words."""
    return at < len(text) and text[at - 1].isalnum() and text[at].isalnum() and text[at] < "\u3000"


def units_in(text: str, language: str = "en") -> set[str]:
    """Those that a label or a comment mentions."""
    starts = (at for at in range(len(text)) if not at or not _goes_on(text, at))
    return {unit for at in starts if (unit := unit_at_start(text[at : at + 10 * _LONGEST], language)[1])}
