"""An outline's tests."""

import operator
from collections.abc import Callable
from typing import Any

from kg2text.common.dates import Date, read_time
from kg2text.describing.facts.values import Quantity, Text, Value, last_date, words_of
from kg2text.describing.lexicon.notation import Condition
from kg2text.describing.outlines.filters import Filters, names_for
from kg2text.describing.outlines.finding import Found
from kg2text.describing.outlines.items import Item
from kg2text.describing.outlines.spellings import as_number
from kg2text.describing.reading.links import Link
from kg2text.graphs.terms import Literal

_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def operand(text: str) -> Item:
    return Item(Text(text), Link(Literal(text)), "")


def passing(condition: Condition, found: Found, operands: list[Item], filters: Filters) -> list[Item] | None:
    """The items by which a test holds; None if it fails. It cannot be known that a withheld value is absent."""
    items = found.items
    if condition.comparison:
        holding = [item for item in items if _holds(condition.comparison, item, operands, filters)]
    else:
        holding = [item for item in items if not _is_false(item.value)]
    if condition.is_negated:
        return None if holding or found.withheld else items[:1] if not condition.comparison else []
    return holding[:1] or None


def _is_false(value: Value | None) -> bool:
    """Tables write a false flag as 0 or N too."""
    return value is False or (isinstance(value, Quantity) and value.amount == 0) or words_of(value) in ("N", "n")


def _holds(comparison: str, item: Item, operands: list[Item], filters: Filters) -> bool:
    if comparison in _ORDERS:
        value = Text(item.text) if item.text and not isinstance(item.value, Quantity) else item.value
        pairs = (_comparable(value, other.value) for other in operands)
        return any(pair and _ORDERS[comparison](*pair) for pair in pairs)
    own = set(names_for(item, filters.text(item)))
    if comparison == "~":
        return any(filters.text(other).casefold() in name for other in operands for name in own)
    is_equal = any(not own.isdisjoint(names_for(other, filters.text(other))) for other in operands)
    return bool(operands) and is_equal == (comparison == "=")


def _comparable(one: Value | None, other: Value | None) -> tuple[Any, Any] | None:
    """Two numbers, or two dates as far as both go."""
    if last_date(one) or last_date(other):
        dates = [last_date(each) or last_date(read_time(words_of(each))) or _as_year(each) for each in (one, other)]
        if not (dates[0] and dates[1]):
            return None
        length = min(3 if each.day else 2 if each.month else 1 for each in dates if each)
        return dates[0].sort_key[:length], dates[1].sort_key[:length]
    amounts = [quantity.amount for each in (one, other) if (quantity := as_number(each))]
    return (amounts[0], amounts[1]) if len(amounts) == 2 and None not in amounts else None


def _as_year(value: Value | None) -> Date | None:
    return Date(int(value.amount)) if isinstance(value, Quantity) and value.amount is not None else None
