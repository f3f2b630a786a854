"""JSON and JSON Lines, as a list of records."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from kg2text.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.readers import limits

_SPACE = re.compile(r"\s*")


def parse_records(text: str, skipped: list[str] | None = None) -> list[Any]:
    """The items of a JSON array, or each of the values that follow one another in `text`.

    With `skipped`, a line of JSON Lines that does not parse is noted there and passed over.
    """
    # Not strict, since pages and hand-written files put real line breaks inside strings.
    decoder = json.JSONDecoder(strict=False)
    is_lines = bool(re.match(r"\s*\{[^\n]*\n\s*\{", text))
    values: list[Any] = []
    for number, part in enumerate(text.split("\n") if is_lines else [text]):
        try:
            values += list(_values(decoder, part))
        except RecursionError:
            raise limits.too_deep() from None
        except ValueError as error:
            cause = f"line {number + getattr(error, 'lineno', 1)}: {getattr(error, 'msg', error)}"
            if skipped is None or not is_lines:
                raise InputError(f"not valid JSON: {cause}") from None
            skipped.append(cause)
    records = [record for value in values for record in (value if isinstance(value, list) else [value])]
    _check_limits(records)
    return records


def _values(decoder: json.JSONDecoder, text: str) -> Iterator[Any]:
    position = len(text) - len(text.lstrip())
    while position < len(text):
        value, end = decoder.raw_decode(text, position)
        yield value
        position = _SPACE.match(text, end).end()  # type: ignore[union-attr]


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
