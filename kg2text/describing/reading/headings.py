"""The conventions of catalogues, undone: their punctuation, inverted names, subdivisions and extents."""

import html
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise, takewhile

from kg2text.graphs.names import printable


def tidy_name(text: str) -> str:
    """`text` without the marks that a catalogue puts between the parts of a record, or round what it supplied."""
    text = html.unescape(text) if "&amp;" in text else text  # An export has escaped it twice.
    text = printable(unicodedata.normalize("NFC", text)).rstrip(" ,;:=").removesuffix(" /").removesuffix(" .")
    title, _, year = text.rpartition(". - ")
    if title and len(year) == 4 and year.isdecimal():  # ISBD's mark between a title and its date.
        return f"{title} ({year})"
    last = text.rpartition(" ")[2]
    ends_a_record = last.endswith(".") and last.count(".") == 1 and (len(last) > 5 or last[-2:-1] in "0123456789)]")
    text = text[:-1] if ends_a_record else text
    return text[1:-1] if text[:1] + text[-1:] == "[]" and text.count("[") == 1 else text


def main_heading(text: str) -> str:
    """`Monsters` for the subject heading `Monsters -- Fiction`."""
    return tidy_name(text.partition("--")[0]) or text


def without_qualifier(heading: str) -> str:
    """`canvas` for a thesaurus's `canvas (textile material)`. A bracket with a number in it says something."""
    name, bracket, qualifier = heading.rpartition(" (")
    return name if bracket and qualifier.endswith(")") and qualifier[:-1].replace(" ", "").isalpha() else heading


def in_natural_order(name: str) -> str:
    """`Vell, Ana, 1931-1999, miller` as `Ana Vell`. Any other name is left as it is."""
    all_parts = [part.strip() for part in name.replace(" (", ", (").split(",")]
    parts = list(takewhile(lambda part: not any(map(str.isdigit, part)) and part[:1] != "(", all_parts))
    has_dates = any(sum(map(str.isdigit, part)) > 2 for part in all_parts[len(parts) :])
    if len(parts) < 2 or (len(parts) > 2 and not has_dates) or "&" in name:
        return name
    family, given = parts[:2]
    is_turned = 0 < len(family.split()) < 4 and 0 < len(given.split()) < 5 and given[0].isupper()
    are_two_names = all(" " in part and part.istitle() and "." not in part for part in (family, given))
    if are_two_names and not has_dates:  # As in `Ana Vell, Tom Reed`.
        return name
    # What has no small letters or ends in a full stop is an abbreviation, as in `Acme, LLC` and `Acme, Inc.`
    is_suffix = " " not in given and given.count(".") < 2 and len(given) > 2 and not given[-1].islower()
    return f"{given} {family}" if is_turned and not is_suffix else name


def count_in_extent(text: str, noun: str, units: Mapping[str, str]) -> Decimal | None:
    """426 for `xiii, 426 pages : illustrations`, if `units` has the word after it for `noun`."""
    words = [word.strip(",;:()") for word in text.split() if not word.startswith("[")]
    counts = (count for count, unit in pairwise(words) if units.get(unit.lower().rstrip(".")) == noun)
    return next((Decimal(count) for count in counts if count.isdecimal()), None)
