"""Checking a lexicon's tables, and finding where in its file a fault is."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import tomli

TEXT, FLAG = (str, "text"), (bool, "true or false")
TEXTS, TABLE, LIST = (str | list, "text or a list of texts"), (dict, "a table"), (list, "a list")
_COMMENT_OR_STRING = re.compile(
    r"""#.*|"{3}(?:[^\\]|\\[\s\S])*?"{3,5}|'{3}[\s\S]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
)
_LETTER = re.compile(r"\\u\w{4}|\\U\w{8}|\\\s+|\\.|[\s\S]")


class Fault(ValueError):
    """What is wrong, and the keys that lead to it, from the outermost."""

    def __init__(self, message: str, *keys: str) -> None:
        self.message, self.keys = message, keys


@contextmanager
def at(key: str, what: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        fault = error if isinstance(error, Fault) else Fault(str(error))
        raise Fault(f"{what} {key!r}: {fault.message}" if what else fault.message, key, *fault.keys) from None


def line_of(text: str, keys: tuple[str, ...]) -> int:
    """Where the last of `keys` stands, each at or after the one before. TOML parsers keep no positions."""
    lines, found = text.splitlines(), 0
    for key in keys:
        forms = (f'"{key}"', f"'{key}'", f"{key} =", f"{key}=", f"{key}]", f"{key}.")
        holding = (n for n in range(found, len(lines)) if any(form in lines[n] for form in forms))
        found = next((n for n in holding if not lines[n].lstrip().startswith("#")), found)
    return found + 1


def checked(table: Any, fields: Mapping[str, tuple[Any, str]], what: str = "field") -> dict[str, Any]:
    if not isinstance(table, dict):
        raise Fault(f"it must be a table, not {table!r}")
    for name, value in table.items():
        if name not in fields:
            raise Fault(_unknown(what, name, fields), name)
        kind, wanted = fields[name]
        has_odd_item = kind == TEXTS[0] and not all(isinstance(item, str) for item in listed(value))
        if not isinstance(value, kind) or has_odd_item or (isinstance(value, bool) and "number" in wanted):
            raise Fault(f"{name} must be {wanted}, not {value!r}", name)
    return table


def _unknown(what: str, name: str, known: Collection[str]) -> str:
    near = difflib.get_close_matches(name, known, n=1)
    advice = f"did you mean {near[0]!r}?" if near else f"use {', '.join(sorted(known)[:30])}"
    return f"unknown {what} {name!r}; {advice}"


def one_of(what: str, name: Any, known: Collection[str]) -> str:
    if not isinstance(name, str) or name not in known:
        raise Fault(_unknown(what, str(name), known), str(name))
    return name


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def place_in_string(text: str, string: str, offset: int) -> tuple[int, int] | None:
    """The line and the column, in the TOML `text`, of a character of one of its strings."""
    for token in _COMMENT_OR_STRING.finditer(text):
        with suppress(tomli.TOMLDecodeError):
            if tomli.loads(f"string = {token[0]}")["string"] == string:
                place = token.start() + _typed_before(token[0], offset)
                return text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place)
    return None


def _typed_before(token: str, offset: int) -> int:
    """How many characters of a TOML string, with its quotes and escapes, stand for its first `offset`."""
    quotes = 3 + token.startswith("\n", 3) if token.startswith(token[0] * 3) else 1
    if token[0] == "'":
        return quotes + offset
    letters = (each for each in _LETTER.finditer(token, quotes) if not each[0][1:].isspace())
    return next((each.start() for number, each in enumerate(letters) if number == offset), quotes)
