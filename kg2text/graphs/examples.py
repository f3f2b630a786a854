"""Any file or folder as a list of examples."""

import warnings
from collections.abc import Callable, Iterable
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Example, KnowledgeGraph
from kg2text.graphs.readers import files_in, read_document
from kg2text.graphs.readers.document import ReadOptions, UnknownFormatError
from kg2text.graphs.statements import Statements

Source = str | PathLike[str] | Iterable[Example | KnowledgeGraph]


def _refuse(statements: Statements, file: str) -> list[Example]:
    raise UnknownFormatError(f"{file}: it holds no graph with a text; kg2text pair joins a graph with your texts")


def read_examples(
    path: str | Path,
    options: ReadOptions = ReadOptions(),
    examples_in: Callable[[Statements, str], list[Example]] = _refuse,
) -> list[Example]:
    """The examples under `path`. `examples_in` makes those of an RDF file or a table, which is no data set."""
    examples: list[Example] = []
    for file in files_in(path):
        try:
            document = read_document(file, options)
            if not isinstance(document.content, Statements):
                examples += document.content
            elif document.content.subjects():
                examples += examples_in(document.content, file)
        except UnknownFormatError as error:
            if file == str(path):
                raise
            warnings.warn(f"skipped {error}", stacklevel=3)  # A data set's folder may hold a licence or a schema.
            continue
        for warning in document.warnings:
            warnings.warn(f"{file}: {warning}", stacklevel=3)
    if not examples:
        raise InputError(f"{path}: it is empty, or holds no graph")
    return examples


def examples_of(source: Source, read: Callable[[str], list[Example]] = read_examples) -> list[Example]:
    """The examples of a path, or those given. A bare graph is an example with no text."""
    if isinstance(source, str | PathLike):
        return read(fspath(source))
    source = getattr(source, "examples", source)  # Those of a `GraphTextDataset`.
    given: list[Any] = list(source) if isinstance(source, Iterable) else [source]
    if not all(isinstance(each, Example | KnowledgeGraph) for each in given):
        raise InputError("the data must be a path, a GraphTextDataset, or a list of Examples or KnowledgeGraphs")
    return [each if isinstance(each, Example) else Example(str(n), each) for n, each in enumerate(given, 1)]
