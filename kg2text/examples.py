"""Any file or folder as a list of examples."""

import warnings
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path

from kg2text.content.facts import Fact
from kg2text.content.request import Request
from kg2text.content.selection import Selector
from kg2text.content.values import Referent
from kg2text.english import values
from kg2text.english.filling import qualifier
from kg2text.errors import InputError
from kg2text.graphs.graph import Example, KnowledgeGraph
from kg2text.graphs.readers import files_in, read_document
from kg2text.graphs.readers.document import ReadOptions, UnknownFormatError
from kg2text.graphs.statements import Statements

Source = str | PathLike[str] | Iterable[Example | KnowledgeGraph]


def read(
    path: str | Path,
    *,
    skip_bad_lines: bool = False,
    min_confidence: float = 0.0,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
) -> list[Example]:
    """The examples of a file, or of all the files under a folder in the order of their paths.

    An RDF file or a table is one example, with the facts that `describe` would take and no text.
    """
    request = Request(min_confidence=min_confidence)
    options = request.for_reading(ReadOptions(skip_bad_lines, min_confidence, contexts or {}, encoding, table))
    examples: list[Example] = []
    for file in files_in(path):
        try:
            document = read_document(file, options)
        except UnknownFormatError as error:
            if file == str(path):
                raise
            warnings.warn(f"skipped {error}", stacklevel=2)  # A data set's folder may hold a licence or a schema.
            continue
        for warning in document.warnings:
            warnings.warn(f"{file}: {warning}", stacklevel=2)
        if not isinstance(document.content, Statements):
            examples += document.content
        elif document.content.subjects():
            try:
                selection = Selector(document.content, request).only(Path(file).stem)
            except InputError as error:
                raise InputError(f"{file}: {error}") from None
            examples.append(Example(selection.id, graph_of(selection.facts)))
    if not examples:
        raise InputError(f"{path}: it is empty, or holds no graph")
    return examples


def examples_of(source: Source) -> list[Example]:
    """The examples of a path, or those given. A bare graph is an example with no text."""
    if isinstance(source, str | PathLike):
        return read(fspath(source))
    given = [source] if isinstance(source, Example | KnowledgeGraph) else list(source)
    if not all(isinstance(each, Example | KnowledgeGraph) for each in given):
        raise InputError("the data must be a path, or a list of Examples or KnowledgeGraphs")
    return [each if isinstance(each, Example) else Example(str(n), each) for n, each in enumerate(given, 1)]


def graph_of(facts: Iterable[Fact]) -> KnowledgeGraph:
    """A triple for each of `facts`, and for each detail of a thing that has no name."""
    triples = []
    waiting = [(fact.subject.name or f"the {fact.subject.noun or 'unnamed item'}", fact) for fact in facts]
    for subject, fact in waiting:  # Grows by the facts of nameless nodes.
        value = values.write(not fact.negated if isinstance(fact.value, bool) else fact.value) or qualifier(fact)
        if isinstance(fact.value, Referent) and fact.value.details:
            value = f"the {fact.label.removeprefix('has ')} of {subject}"
            waiting += [(value, detail) for detail in fact.value.details]
        is_denied = fact.negated and not isinstance(fact.value, bool)
        triples.append((subject, f"not {fact.label}" if is_denied else fact.label, value))
    return KnowledgeGraph.from_triples(triples)
