"""A result as one line of a command's output, or of an exported file."""

import json
import re
from enum import StrEnum
from typing import Any

from kg2text.describing.output.result import Description
from kg2text.describing.output.spreadsheet import csv_row

# JSON escapes only the first 32 control characters, and a path may hold any.
_CONTROL = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Form(StrEnum):
    TEXT = "text"
    FRAGMENT = "fragment"
    CSV = "csv"
    JSON = "json"
    JSON_WITH_FRAGMENT = "json with fragment"


def json_line(record: dict[str, Any]) -> str:
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(record, ensure_ascii=False)) + "\n"


def line_of(result: Description, form: Form) -> str:
    if form is Form.CSV:
        return csv_row(result)
    if form is Form.JSON or result.gone:
        return json_line(result.to_dict())
    if form is Form.JSON_WITH_FRAGMENT:
        return json_line(result.to_dict() | {"fragment": result.to_html()})
    return (result.to_html() if form is Form.FRAGMENT else result.text) + "\n"
