"""What a further column, or an edge's attribute, says of a fact."""

from collections.abc import Mapping
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.words import word_lists, words
from kg2text.graphs.terms import XSD, Literal


class Roles(NamedTuple):
    said: Mapping[str, object]  # Cells, by the predicates start, end, time, unit, negated and confidence.
    language: str = ""


NO_ROLES = Roles({})


def role_of(key: str) -> str | None:
    return next((role for role, keys in word_lists()["roles"].items() if key in keys), None)


def read_roles(cells: Mapping[str, object], reading: Reading) -> Roles:
    """`cells` are by their roles, and none is missing."""
    said = {role: cell for role, cell in cells.items() if role in ("start", "end", "time", "unit")}
    if any(_is_negated(role, cell) for role, cell in cells.items() if role in ("negated", "affirmed")):
        said["negated"] = Literal("true", XSD + "boolean")
    if "confidence" in cells:
        confidence = read_share(str(cells["confidence"]))
        if confidence is None:
            if reading.options.min_confidence:
                raise InputError(f"has the confidence {cells['confidence']!r}, which is no number from 0 to 1")
            said["confidence"] = Literal(str(cells["confidence"]))
        else:
            said["confidence"] = Literal(f"{confidence:f}".rstrip("0").rstrip("."), XSD + "decimal")
    return Roles(said, str(cells.get("language", "")).lower().replace("_", "-"))


def _is_negated(role: str, cell: object) -> bool:
    word = str(cell).lower()
    if word in words("negative", "positive"):
        return word in words("negative")
    if word in words("yes", "no"):
        return (word in words("yes")) == (role == "negated")
    raise InputError(f"has {cell!r} for whether it is {role}; write true or false")


def read_share(text: str) -> float | None:
    """`0.85`, `0,85` or `85%`."""
    try:
        number = float(text.replace(",", ".").removesuffix("%"))
    except ValueError:
        return None
    share = number / 100 if text.endswith("%") else number
    return share if 0 <= share <= 1 else None
