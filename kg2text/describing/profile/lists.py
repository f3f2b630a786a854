"""Whether the commas in a path's values part the items of lists."""

from collections.abc import Sequence

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS
from kg2text.describing.profile.evidence import SURE, Sign
from kg2text.describing.profile.profile import Kind

_ITEMS_TO_A_MOVER = 6  # At least one in so many must change its place.


def holds_lists(sign: Sign, takes: str) -> bool:
    """Left whole, a list is clumsy. Cut, what is no list is false."""
    is_text = sign.path.kind is Kind.TEXT and not sign.shapes.digits
    if not (is_text and sign.shapes.lists):
        return False
    # `UK, Nepal` is a list where each of them is also a whole value, and `Tarn, Westmark` is not.
    lists = [text.split(", ") for text in sign.texts if ", " in text]
    are_values = sum(sign.texts.issuperset(items) for items in lists) > len(lists) / 2
    items = [item for text, _ in sign.path.values if ", " in text for item in text.split(", ")]
    if any(item.lower().strip(".") in LISTS["legal_forms"] for item in items):
        return False
    are_whole = not any(item.istitle() and " " not in item for item in items)  # Not: Little, Brown.
    may_be_several = nouns.is_plural(sign.heading.words) or sign.entry.relations[0].object in ("agent", "person")
    is_likely = takes == "common" or (may_be_several and are_whole)
    return are_values or _change_places(lists) or (sign.shapes.lists > 1 - SURE and is_likely)


def _change_places(lists: Sequence[Sequence[str]]) -> bool:
    """A list's items stand now here and now there. The parts of an address or a name keep their places from its end."""
    places: dict[str, set[int]] = {}
    for items in lists:
        for place, item in enumerate(reversed(items)):
            places.setdefault(item, set()).add(place)
    return sum(len(own) > 1 for own in places.values()) > max(1, len(places) / _ITEMS_TO_A_MOVER)
