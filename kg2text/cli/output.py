"""Results go to standard output; warnings and errors to standard error. Neither gets a control character."""

import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kg2text.errors import InputError
from kg2text.graphs.names import printable


def print_json(record: dict[str, Any]) -> None:
    text = json.dumps(record, ensure_ascii=False)
    # JSON escapes only the first 32 control characters, and a path may hold any.
    print(re.sub(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069]", lambda match: f"\\u{ord(match[0]):04x}", text), flush=True)


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


def complain(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)


def report_failure(source: str, error: InputError | str, as_json: bool, topic: str = "") -> None:
    """One file, or one `topic` of it, could not be described, and the others go on."""
    if as_json:
        cause = printable(str(error)).removeprefix(f"{printable(source)}: ")
        print_json({"source": source, **({"id": topic} if topic else {}), "error": cause})
    complain(str(error))


def check_destination(out: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse, before any work is done, a file that cannot be written or that is one of the inputs."""
    if out is None:
        return
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(
            f"{out}: cannot be written, as {'it is a folder' if out.is_dir() else 'its folder does not exist'}"
        )
    if any(out.resolve() == Path(each).resolve() for each in inputs if each):
        raise InputError(f"{out}: it is one of the inputs, and would be overwritten")
