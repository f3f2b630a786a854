"""One of a lexicon's `[[outlines]]`."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from kg2text.describing.lexicon.faults import TABLE, TEXT, TEXTS, Fault, at, checked, listed
from kg2text.describing.lexicon.notation import Line, Outline, Route
from kg2text.describing.lexicon.notation_parser import NotationError, parse_route, parse_sentence
from kg2text.describing.lexicon.paths import Path
from kg2text.graphs.names import printable

_MOST_SENTENCES = 100
_FIELDS = {
    "class": TEXTS, "language": TEXT, "sentences": TEXTS, "others": TEXT,
    "units": TABLE, "guessed_units": TABLE, "terms": TABLE,
}  # fmt: skip


class SentenceFault(Exception):
    def __init__(self, message: str, sentence: str, offset: int) -> None:
        super().__init__(message)
        self.sentence, self.offset = sentence, offset


def read_outline(table: Any, read_path: Callable[[str], Path]) -> Outline:
    fields = checked(table, _FIELDS)
    texts = listed(fields.get("sentences", []))
    if not 0 < len(texts) <= _MOST_SENTENCES:
        raise Fault(f"an outline needs its sentences, from 1 to {_MOST_SENTENCES} of them")
    terms = {name: _terms(name, own) for name, own in fields.get("terms", {}).items()}
    outline = Outline(
        tuple(_line(text, read_path, terms) for text in texts),
        classes=tuple(filter(None, listed(fields.get("class", [])))),
        language=fields.get("language", "en"),
        units=_units(fields, "units", read_path),
        guessed_units=_units(fields, "guessed_units", read_path),
        terms=terms,
        others=printable(fields.get("others", "")),
    )
    if not outline.is_english:
        check_language(outline.language)
    return outline


def check_language(code: str) -> None:
    from babel import Locale, UnknownLocaleError  # Only here, since English has no need of it.

    try:
        Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise Fault(f"unknown language {code!r}; give a code such as fr or pt-BR", "language") from None


def _line(text: str, read_path: Callable[[str], Path], tables: Collection[str]) -> Line:
    try:
        return Line(text, parse_sentence(text, read_path, tables))
    except NotationError as error:
        raise SentenceFault(f"{error}, at: {text[error.at : error.at + 40]}", text, error.at) from None


def _texts(table: Any) -> dict[str, str]:
    fields = checked(table, dict.fromkeys(table if isinstance(table, dict) else (), TEXT))
    return {key: printable(text) for key, text in fields.items()}


def _terms(name: str, table: Any) -> dict[str, str]:
    with at(name, "the table of terms"):
        return {printable(key).casefold(): text for key, text in _texts(table).items()}


def _units(fields: Mapping[str, Any], name: str, read_path: Callable[[str], Path]) -> dict[Route, str]:
    units = {}
    with at(name):
        for path, unit in _texts(fields.get(name, {})).items():
            with at(path, "the path"):
                # A heading with a mark in it may be given without its quotes, since TOML has quoted it once.
                for text in (path, f'"{path}"') if '"' not in path and not {*"/[|^=!"}.isdisjoint(path) else (path,):
                    try:
                        units[parse_route(text, read_path)] = unit
                    except ValueError:
                        if '"' in text or not path.strip():
                            raise
    return units
