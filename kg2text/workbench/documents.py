"""Changes to a lexicon's text that keep its comments and its layout."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

import tomlkit

from kg2text.common.errors import InputError
from kg2text.describing.lexicon.faults import listed
from kg2text.describing.lexicon.loading import parse_lexicon
from kg2text.describing.lexicon.parsing import FORMAT_VERSION
from kg2text.describing.outlines.drafting.answers import toml_string


def _parsed(text: str) -> Any:
    try:
        return tomlkit.parse(text)
    except tomlkit.exceptions.TOMLKitError as error:
        raise InputError(str(error)) from None


def _outline(document: Any, index: int) -> Any:
    tables = document.get("outlines")
    if not (isinstance(tables, list) and 0 <= index < len(tables) and isinstance(tables[index], dict)):
        raise InputError("that outline is no longer in the file")
    return tables[index]


def with_sentences(text: str, index: int, sentences: Sequence[str]) -> str:
    """Only the sentences that differ are written again, so a comment beside another stays."""
    document = _parsed(text)
    table = _outline(document, index)
    if not isinstance(table.get("sentences"), list):
        if listed(table.get("sentences")) == list(sentences):
            return text
        table["sentences"] = tomlkit.array().multiline(True)
    array = table["sentences"]
    differences = SequenceMatcher(None, list(map(str, array)), sentences, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in reversed(differences):
        if kind != "equal":
            _replace_run(array, start, end, sentences[new_start:new_end])
    return tomlkit.dumps(document)


def _replace_run(array: Any, start: int, end: int, sentences: Sequence[str]) -> None:
    for at in reversed(range(start + len(sentences), end)):
        del array[at]
    for at, sentence in enumerate(sentences, start):
        if at < end:
            array[at] = toml_string(sentence)
        else:
            array.insert(at, toml_string(sentence))


def with_outline(text: str, index: int | None, drafted: str) -> str:
    """With the first outline of the lexicon `drafted` in the place of the one at `index`, or after all others."""
    if not text.strip():
        return drafted
    document, new = _parsed(_in_todays_format(text)), _parsed(drafted)
    for prefix, iri in new.get("prefixes", {}).items():
        if document.setdefault("prefixes", tomlkit.table()).setdefault(prefix, iri) != iri:
            raise InputError(f"the prefix {prefix} means something else in the lexicon already")
    table = _outline(new, 0)
    if index is None:
        return f"{tomlkit.dumps(document).rstrip()}\n\n[[outlines]]\n{table.as_string().strip()}\n"
    old = _outline(document, index)
    confirmed = old.get("units", {})
    for key in old.keys() - table.keys() - {"units", "class"}:
        del old[key]
    for key, value in table.items():
        if key == "units":
            value = _inline({**confirmed, **value})
        elif key == "guessed_units":
            value = _inline({path: unit for path, unit in value.items() if path not in confirmed})
        old[key] = value
    return tomlkit.dumps(document)


def _inline(values: dict[str, Any]) -> Any:
    table = tomlkit.inline_table()
    table.update({key: str(value) for key, value in values.items()})
    return table


def _in_todays_format(text: str) -> str:
    """Outlines need format 3. In format 1, a key with a `/` in it was no path."""
    document = _parsed(text)
    if document.get("format_version") == FORMAT_VERSION:
        return text
    if "format_version" in document:
        document["format_version"] = FORMAT_VERSION
        upgraded = tomlkit.dumps(document)
    else:
        upgraded = f"format_version = {FORMAT_VERSION}\n{text}"
    if parse_lexicon(upgraded, "").paths != parse_lexicon(text, "").paths:
        raise InputError("in today's format some of its keys would be paths; put each key that holds a / in < and >")
    return upgraded
