"""What was parsed of one or more files, as one document."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Document, Reading
from kg2text.graphs.readers.formats import Parsed
from kg2text.graphs.readers.property_graph.joining import has_only_ids, statements_of
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import LABEL, LINKED, is_blank


class Part(NamedTuple):
    parsed: Parsed
    reading: Reading


def joined(parts: Sequence[Part]) -> Document:
    graphs = [part.parsed for part in parts if isinstance(part.parsed, PropertyGraph)]
    if len(parts) == 1 and graphs and graphs[0].has_only_names:
        raise InputError(_about(parts[0], "it holds ids and their labels, and no facts; give it to --labels"))
    if parts[0].reading.options.table != "auto" and not graphs:
        parts[0].reading.warnings.append(
            f"--table does nothing here, since the file is no table ({parts[0].parsed.format})"
        )
    _check_untyped(parts, graphs)
    documents = [part.parsed for part in parts if isinstance(part.parsed, Document)]
    if len(parts) == 1 and documents:
        return parts[0].reading.annotate(documents[0])
    lacks_nodes = not documents and has_only_ids(graphs)
    contents = [_statements(part, place) for place, part in enumerate(parts) if isinstance(part.parsed, Document)]
    content = Statements.union([*contents, statements_of(graphs)] if graphs else contents)
    document = Document(
        ", ".join(dict.fromkeys(part.parsed.format for part in parts)), content, lacks_nodes=lacks_nodes
    )
    return _with_remarks(document, parts) if len(parts) > 1 else parts[0].reading.annotate(document)


def _check_untyped(parts: Sequence[Part], graphs: Sequence[PropertyGraph]) -> None:
    """That two things are linked is worth saying only beside something else."""
    for part in parts:
        if isinstance(part.parsed, PropertyGraph) and part.parsed.untyped:
            if all(fact[1].predicate in (LINKED, LABEL) for graph in graphs for fact in graph.facts):
                raise InputError(_about(part, part.parsed.untyped))
            part.reading.warnings.append("its edges have no type, so their ends are only said to be linked")


def _about(part: Part, message: str) -> str:
    return printable(f"{part.reading.path}: {message}" if part.reading.path else message)


def _statements(part: Part, place: int) -> Statements:
    assert isinstance(part.parsed, Document)
    if not isinstance(part.parsed.content, Statements):
        raise InputError(_about(part, f"it is a data set ({part.parsed.format}), which describe reads as it is"))
    return with_own_blanks(part.parsed.content, place)


def with_own_blanks(statements: Statements, place: int) -> Statements:
    """Blank nodes belong to one file, which is the one at `place` among several."""
    if not place:
        return statements
    return statements.renamed(lambda node: f"_:f{place}-{node[2:]}" if is_blank(node) else node)


def _with_remarks(document: Document, parts: Sequence[Part]) -> Document:
    warnings = (_about(part, warning) for part in parts for warning in part.reading.all_warnings())
    doubts = dict.fromkeys(chain.from_iterable(part.reading.doubts for part in parts))
    omitted = sum((part.reading.omitted for part in parts), Counter[str]())
    tables = tuple(table for part in parts for table in part.reading.tables)
    return replace(document, warnings=tuple(warnings), doubts=tuple(doubts), omitted=dict(omitted), tables=tables)
