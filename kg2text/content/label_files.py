"""The file that `--labels` names: RDF in any syntax, or a table of ids and labels."""

from pathlib import Path

from kg2text.content.names import Names
from kg2text.content.pack import Pack
from kg2text.content.view import View
from kg2text.errors import InputError
from kg2text.graphs.readers import read_document
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.source import read_text
from kg2text.graphs.readers.table import read_columns
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import LABEL, Literal

_HEADINGS = {"id": "id|iri|uri|qid|item|subject|entity|node|key", "label": "label|name|itemlabel|title"}


def read_labels(path: str | Path, lexicon: Pack) -> Names:
    may_be_a_table = Path(path).is_file() and bool({".csv", ".tsv", ".txt"} & set(Path(path).suffixes))
    try:
        document = read_document(path)
        content = [] if document.format == "wide table" else document.content
    except InputError:
        if not may_be_a_table:
            raise
        content = []
    if isinstance(content, Statements) and (names := Names(View(content, lexicon))).predicates:
        return names
    if not may_be_a_table:
        raise InputError(f"{path}: it holds no labels")
    try:
        rows = read_columns(read_text(path), _HEADINGS, Reading())
        labels = ((lexicon.expand(key.strip("<>")), LABEL, Literal(label, "", "en")) for _, (key, label) in rows)
        return Names(View(Statements(labels), lexicon))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
