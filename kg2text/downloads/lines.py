"""The one form in which converted records are written."""

import json
from collections.abc import Iterable
from typing import Any


def json_lines(records: Iterable[dict[str, Any]]) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
