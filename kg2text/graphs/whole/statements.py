"""Every statement of a file, a store or a Python graph."""

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from kg2text.graphs.bridges import document_from_object
from kg2text.graphs.readers import files_in, read_together
from kg2text.graphs.readers.document import Document, ReadOptions
from kg2text.graphs.readers.streaming import read_chunks
from kg2text.graphs.readers.together import joined
from kg2text.graphs.source import Source, StoredSource
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import Statement


def every_statement(source: Source) -> Iterator[Statement]:
    subjects = (subject for batch in source.batches() for subject in source.fetch(batch))
    return ((subject, *pair) for subject in subjects for pair in source.pairs(subject))


def statements_of(source: Any, options: ReadOptions) -> Iterator[Statement]:
    if isinstance(source, StoredSource):
        return every_statement(source)
    return (statement for document in _documents(source, options) for statement in _statements_in(document))


def _documents(source: Any, options: ReadOptions) -> Iterable[Document]:
    """One file is read a part at a time. Several are one graph."""
    paths = [source] if isinstance(source, str | os.PathLike) else source
    if not (isinstance(paths, list | tuple) and paths and all(isinstance(each, str | os.PathLike) for each in paths)):
        return [document_from_object(source, options)]
    files = [file for path in paths for file in files_in(os.fspath(path)) or [os.fspath(path)]]
    if len(files) > 1:
        return [read_together(files, options)]
    parts = (chunk.part for chunk in read_chunks(files[0], options))
    return (part.parsed if isinstance(part.parsed, Document) else joined([part]) for part in parts)


def _statements_in(document: Document) -> Iterable[Statement]:
    for warning in document.warnings:
        warnings.warn(warning, stacklevel=2)
    if isinstance(document.content, Statements):
        return document.content
    return (triple for example in document.content for triple in example.graph.named_triples())
