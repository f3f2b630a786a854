"""The file that `--labels` names: RDF in any syntax, or a table of ids and labels."""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kg2text.common.errors import InputError, refuse_url
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.reading.names import Names
from kg2text.describing.reading.view import View
from kg2text.graphs.readers import read_document
from kg2text.graphs.readers.document import Reading, ReadOptions
from kg2text.graphs.readers.source import read_text
from kg2text.graphs.readers.table import read_columns
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import LABEL, Literal

_HEADINGS = {"id": "id|iri|uri|qid|item|subject|entity|node|key", "label": "label|name|itemlabel|title"}


def read_labels(path: str | Path, lexicon: Pack, options: ReadOptions) -> Names:
    """`--encoding` is the graph's, so it serves these only if they are not UTF-8."""
    refuse_url(path)
    options = replace(options, table="auto")
    if options.encoding:
        with suppress(InputError):
            return _read(path, lexicon, replace(options, encoding="utf-8"))
    return _read(path, lexicon, options)


def _read(path: str | Path, lexicon: Pack, options: ReadOptions) -> Names:
    may_be_a_table = Path(path).is_file() and bool({".csv", ".tsv", ".txt"} & set(Path(path).suffixes))
    try:
        document = read_document(path, options)
    except InputError:
        if not may_be_a_table:
            raise
    else:
        has_statements = isinstance(document.content, Statements) and document.format != "wide table"
        if has_statements and (names := Names(View(document.content, lexicon))).predicates:  # type: ignore[arg-type]
            _warn(path, document.warnings)
            return names
    if not may_be_a_table:
        raise InputError(f"{path}: it holds no labels")
    reading = Reading(options=options)
    try:
        rows = read_columns(read_text(path, reading), _HEADINGS, reading)
        labels = Statements(
            (lexicon.expand(key.strip("<>")), LABEL, Literal(text, "", "en")) for _, (key, text) in rows
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    _warn(path, reading.all_warnings())
    return Names(View(labels, lexicon))


def _warn(path: str | Path, messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(f"{path}: {message}", stacklevel=2)
