"""Durations, as ISO 8601 writes them."""

import re
from decimal import Decimal

from kg2text.describing.facts.values import Duration, Quantity

_NUMBER = r"(\d{1,15}(?:[.,]\d{1,15})?)"
_DURATION = re.compile(
    rf"P(?=.*\d)(?:{_NUMBER}Y)?(?:{_NUMBER}M)?(?:{_NUMBER}W)?(?:{_NUMBER}D)?"
    rf"(?:T(?:{_NUMBER}H)?(?:{_NUMBER}M)?(?:{_NUMBER}S)?)?"
)
_DURATION_UNITS = ("year", "month", "week", "day", "hour", "minute", "second")


def read_duration(text: str) -> Duration | None:
    match = _DURATION.fullmatch(text)
    if not match:
        return None
    amounts = zip(match.groups(), _DURATION_UNITS, strict=True)
    parts = [Quantity(Decimal(amount.replace(",", ".")), unit) for amount, unit in amounts if amount]
    return Duration(tuple([part for part in parts if part.amount] or parts[-1:]))
