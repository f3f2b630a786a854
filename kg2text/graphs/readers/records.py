"""JSON and JSON Lines, as a list of records."""

import json
import re
from collections.abc import Callable
from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.readers import limits

# A page's script may end in a semicolon, and lines cut from a dump's array end in a comma.
_BETWEEN = re.compile(r"[\s;,]*")


def parse_records(text: str, skipped: list[str] | None = None) -> list[Any]:
    """The items of a JSON array, or each of the values that follow one another in `text`.

    With `skipped`, a line of JSON Lines that does not parse is noted there and passed over.
    """
    # Not strict, since pages and hand-written files put real line breaks inside strings.
    decoder = json.JSONDecoder(strict=False)
    try:
        values = _values(decoder, text)
    except limits.LimitError:
        raise
    except ValueError as error:
        if not re.match(r"\s*\{[^\n]*\n\s*?^\{", text, re.MULTILINE):
            raise InputError(f"not valid JSON: {_cause(error, 0)}") from None
        values = _values_by_line(decoder, text, skipped)
    records = [record for value in values for record in (value if _is_a_list_of_records(value) else [value])]
    _check_limits(records)
    return records


def _is_a_list_of_records(value: Any) -> bool:
    """A list of plain values, such as a triple, is one record."""
    return isinstance(value, list) and (not value or any(isinstance(each, list | dict) for each in value))


def _values(decoder: json.JSONDecoder, text: str) -> list[Any]:
    values, position = [], len(text) - len(text.lstrip())
    while position < len(text):
        try:
            value, end = decoder.raw_decode(text, position)
        except RecursionError:
            raise limits.too_deep() from None
        values.append(value)
        position = _BETWEEN.match(text, end).end()  # type: ignore[union-attr]
    return values


def _values_by_line(decoder: json.JSONDecoder, text: str, skipped: list[str] | None) -> list[Any]:
    values = []
    for before, line in enumerate(text.split("\n")):
        try:
            values += _values(decoder, line)
        except limits.LimitError:
            raise
        except ValueError as error:
            if skipped is None:
                raise InputError(f"not valid JSON: {_cause(error, before)}") from None
            skipped.append(_cause(error, before))
    return values


def _cause(error: ValueError, lines_before: int) -> str:
    return f"line {lines_before + getattr(error, 'lineno', 1)}: {getattr(error, 'msg', error)}"


def _check_limits(level: list[Any]) -> None:
    for _ in range(limits.NESTING):
        if any(isinstance(value, str) and len(value) > limits.LITERAL_CHARACTERS for value in level):
            raise limits.too_long()
        containers = (
            value.values() if isinstance(value, dict) else value for value in level if isinstance(value, dict | list)
        )
        if not (level := [item for container in containers for item in container]):
            return
    raise limits.too_deep()


def read_each(records: list[Any], read: Callable[[Any, str], Example]) -> list[Example]:
    """`read(record, key)` for each record, with an error that names the record that does not fit."""
    examples = []
    for number, record in enumerate(records, 1):
        key = str(record.get("doc_key", record.get("id", number)) if isinstance(record, dict) else number)
        try:
            examples.append(read(record, key))
        except KeyError as error:
            raise InputError(f"record {key} lacks the field {error}") from None
        except InputError as error:
            raise InputError(f"record {key}: {error}") from None
        except (AttributeError, IndexError, TypeError, ValueError) as error:
            raise InputError(f"record {key} has a field of the wrong shape ({error})") from None
    return examples
