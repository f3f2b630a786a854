"""`kg2text index`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kg2text.cli import options
from kg2text.cli.output import warn
from kg2text.graphs.names import printable


def index(
    files: options.Files,
    store: Annotated[Path, Option(metavar="DIR", help="A new folder, for describe --store.")],
    skip_bad_lines: options.SkipBadLines = False,
    min_confidence: options.MinConfidence = 0.0,
    contexts: options.Contexts = None,
    encoding: options.Encoding = None,
    table: options.Table = "auto",
) -> None:
    """Put a graph of any size on disk, to be described many times."""
    from kg2text.describing.running.store import indexing

    reading = options.read_options(skip_bad_lines, min_confidence, contexts, encoding, table)
    manifest = indexing.index(
        files, store, skip_bad_lines=skip_bad_lines, min_confidence=min_confidence, contexts=reading.contexts,
        encoding=encoding, table=table, progress=True,
    ).manifest  # fmt: skip
    for warning in manifest.warnings:
        warn(warning)
    print(printable(f"Indexed {manifest.statements:,} statements in {store}"))
