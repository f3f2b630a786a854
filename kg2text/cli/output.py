"""Results go to standard output; warnings and errors to standard error. Neither gets a control character."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError, refuse_url
from kg2text.common.files import would_replace
from kg2text.common.urls import shown_name, without_credentials
from kg2text.graphs.names import printable

_BEGINNING = 1 << 20  # Characters.


def print_json(record: dict[str, Any]) -> None:
    from kg2text.describing.output.printing import json_line

    print(json_line(record), end="", flush=True)


def warn(message: str) -> None:
    print(f"warning: {printable(without_credentials(message))}", file=sys.stderr)


def complain(message: str) -> None:
    print(f"error: {printable(without_credentials(message))}", file=sys.stderr)


def report_failure(source: str, error: InputError | str, as_json: bool, topic: str = "") -> None:
    """One file, or one `topic` of it, could not be described, and the others go on."""
    source, topic = shown_name(source), without_credentials(topic)
    if as_json:
        cause = printable(without_credentials(str(error))).removeprefix(f"{printable(source)}: ")
        print_json({"source": source, **({"id": topic} if topic else {}), "error": cause})
    complain(str(error))


def check_destination(
    out: Path | None, inputs: Iterable[str | Path | None], is_own: Callable[[str], bool] | None = None
) -> None:
    """Refuse, before any work is done, a file that cannot be written or that must not be replaced.

    `is_own` knows the command's own earlier output by its beginning. Without it, nothing is ever replaced.
    """
    if out is None:
        return
    refuse_url(out)
    if out.is_dir():
        raise InputError(f"{out}: cannot be written, as it is a folder")
    if not out.parent.is_dir():
        raise InputError(f"{out}: cannot be written, as its folder does not exist")
    if any(is_same_file(out, Path(each)) for each in inputs if each):
        raise InputError(f"{out}: it is one of the inputs, and would be overwritten")
    if would_replace(out) and not _is_earlier_output(out, is_own):
        raise InputError(f"{out} exists and may hold your edits, so it is not overwritten; name a new file")


def _is_earlier_output(path: Path, is_own: Callable[[str], bool] | None) -> bool:
    if not (is_own and path.is_file()):
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        return is_own(file.read(_BEGINNING))


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.is_file() and one.samefile(other)
    except OSError:  # An input that cannot be read is reported in its turn.
        return False
