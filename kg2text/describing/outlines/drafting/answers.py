"""A chat model's reply, as people paste it, made into a lexicon that prints no guessed unit."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import tomlkit

from kg2text.common.errors import InputError
from kg2text.describing.lexicon.parsing import FORMAT_VERSION
from kg2text.describing.outlines.units import Claimed

_FENCE = re.compile(r"^[ \t>]*(?:```|~~~).*$", re.MULTILINE)
_THINKING = re.compile(r"<think>.*?</think>", re.DOTALL)
_START = re.compile(r"^[ \t]*(?:format_version\b|\[\[outlines\]\]|\[prefixes\])", re.MULTILINE)
_TOML_LINE = re.compile(r"""\s*(?:$|[#\[\]{}"']|[^\s=]+(?: [^\s=]+){0,3}\s*=)""")
_VERSION = re.compile(r"^[ \t]*format_version\b.*\n?", re.MULTILINE)
_CURLY = re.compile(r"(?m)(?:^|(?<=[=\[{,]))(\s*)[“‘](.*?)[”’](?=\s*(?:[,\]}]\s*)?(?:$|\w+ =))")


def lexicon_in(reply: str) -> str:
    """The TOML in a reply. Of several whole answers, the last counts."""
    text = _THINKING.sub("", reply).replace("\r\n", "\n").replace("\n\u00a0", "\n ")
    blocks = [
        _without_chatter(block[start.start() :]) for block in _FENCE.split(text) if (start := _START.search(block))
    ]
    blocks = [block for block in blocks if "[[outlines]]" in block]
    if not blocks:
        raise InputError("the reply holds no [[outlines]] table")
    last = max((at for at, block in enumerate(blocks) if _VERSION.search(block)), default=0)
    body = _VERSION.sub("", "\n\n".join(blocks[last:])).strip()
    if '"' not in body:  # A word processor has curled the quotes.
        body = _CURLY.sub(lambda match: f"{match[1]}'''{_straightened(match[2])}'''", body)
    return f"format_version = {FORMAT_VERSION}\n\n{body}\n"


def _straightened(text: str) -> str:
    return text.replace("“", '"').replace("”", '"')


def _without_chatter(text: str) -> str:
    """Up to the first line of prose that follows an empty one."""
    lines = text.split("\n")
    ends = (at for at in range(1, len(lines)) if not lines[at - 1].strip() and not _TOML_LINE.match(lines[at]))
    return "\n".join(lines[: next(ends, len(lines))])


def with_guesses_set_aside(lexicon: str, claims: Sequence[Iterable[Claimed]]) -> str:
    """`lexicon`, with each unit that the data does not support under `guessed_units`. `claims` are by outline."""
    document = tomlkit.parse(lexicon)
    for table, own in zip(_outlines(document), claims, strict=True):
        guesses = sorted({each for each in own if not each.is_supported}, key=lambda each: (-each.at.start, each.path))
        for guess in guesses:
            key = guess.path if guess.path in table.get("units", {}) else guess.path.strip('"')
            if guess.sentence is not None:
                _cut_out(table, guess.sentence, *guess.at)
            elif key in table.get("units", {}):
                del table["units"][key]
            else:  # It is one of two spellings of a key that has been moved.
                continue
            _table(table, "guessed_units").setdefault(guess.path if guess.sentence is not None else key, guess.unit)
    return tomlkit.dumps(document)


def with_units_settled(lexicon: str, outline: int, units: Mapping[str, str]) -> str:
    """`lexicon`, in which the owner's `units`, by path, have taken the place of one outline's guesses."""
    document = tomlkit.parse(lexicon)
    table = _outlines(document)[outline]
    for path, unit in units.items():
        table.get("guessed_units", {}).pop(path, None)
        _table(table, "units")[path] = unit
    if "guessed_units" in table and not table["guessed_units"]:
        del table["guessed_units"]
    return tomlkit.dumps(document)


def guesses_in(lexicon: str) -> list[dict[str, str]]:
    """Each outline's `guessed_units`, as its file spells them."""
    return [dict(table.get("guessed_units", {})) for table in _outlines(tomlkit.parse(lexicon).unwrap())]


def _outlines(document: Any) -> Any:
    return document.get("outlines", [])


def _table(outline: Any, name: str) -> Any:
    if name not in outline:
        outline[name] = tomlkit.inline_table()
    return outline[name]


def _cut_out(outline: Any, sentence: int, start: int, end: int) -> None:
    is_alone = isinstance(outline["sentences"], str)
    holder, key = (outline, "sentences") if is_alone else (outline["sentences"], sentence)
    holder[key] = toml_string(holder[key][:start] + holder[key][end:])


def toml_string(text: str) -> Any:
    """In single quotes if it can be, so that an outline's own quotes and backslashes need no escape."""
    return tomlkit.string(text, literal="'" not in text and text.isprintable())
