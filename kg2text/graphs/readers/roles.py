"""What a further column, or an edge's attribute, says of a fact."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.graphs.readers.cells import is_missing
from kg2text.graphs.readers.words import key_of, word_lists, words
from kg2text.graphs.terms import XSD, Literal

_TRUE = Literal("true", XSD + "boolean")
_COPIED = ("start", "end", "time", "unit", "hedge", "share", "percentage", "role")


class Roles(NamedTuple):
    said: Mapping[str, object]  # Cells, by the names of their roles or, if their meaning is unknown, their headings.
    language: str = ""

    @property
    def is_limited(self) -> bool:
        return not self.said.keys().isdisjoint(("negated", "confidence", "hedge", "end", "ended"))


NO_ROLES = Roles({})


@lru_cache(maxsize=1 << 10)
def role_of(key: str) -> str | None:
    return next((role for role, keys in word_lists()["roles"].items() if key in keys), None)


def is_unstated(role: str | None, cell: object) -> bool:
    # A minus is a polarity, and must not pass for an empty cell, which would assert the fact.
    return is_missing(cell) and not (role == "affirmed" and cell == "-")


def read_roles(cells: Mapping[str, object], further: Mapping[str, object], predicate: str) -> Roles:
    """`cells` are by their roles, and none is missing. The `further` ones have none, and are kept as they are."""
    said = {role: cell for role, cell in cells.items() if role in _COPIED} | dict(further)
    polarities = {role: cell for role, cell in cells.items() if role in ("negated", "affirmed")}
    if "affirmed" in polarities and _is_a_sentiment(polarities["affirmed"], predicate):
        said["sentiment"] = polarities.pop("affirmed")
    if any(_is_negated(role, cell) for role, cell in polarities.items()):
        said["negated"] = _TRUE
    if _has_ended(cells):
        said["ended"] = _TRUE
    if "confidence" in cells:
        share = read_share(str(cells["confidence"]))
        digits = str(cells["confidence"]) if share is None else f"{share:f}".rstrip("0").rstrip(".")
        said["confidence"] = Literal(digits, "" if share is None else XSD + "decimal")
    return Roles(said, str(cells.get("language", "")).lower().replace("_", "-"))


def _is_a_sentiment(polarity: object, predicate: str) -> bool:
    """A negative review is a review all the same."""
    is_opinion = any(word.startswith(tuple(words("opinion"))) for word in key_of(predicate).split())
    return is_opinion and str(polarity).lower() not in words("yes", "no") - words("negative", "positive")


def _is_negated(role: str, cell: object) -> bool:
    word = str(cell).lower()
    if word in words("negative", "positive"):
        return word in words("negative")
    if word in words("yes", "no"):
        return (word in words("yes")) == (role == "negated")
    raise InputError(f"has {cell!r} for whether it is {role}; write true or false")


def _has_ended(cells: Mapping[str, object]) -> bool:
    former, current = (str(cells.get(role, "")).lower() for role in ("former", "current"))
    return former in words("yes") or current in words("no") or "expired" in cells


def read_share(text: str) -> float | None:
    """`0.85`, `0,85`, `85%` or `low`."""
    if text.lower() in words("unsure"):
        return 0.0
    try:
        number = float(text.replace(",", ".").removesuffix("%"))
    except ValueError:
        return None
    share = number / 100 if text.endswith("%") else number
    return share if 0 <= share <= 1 else None
