"""`index`: files of any size into a store, a chunk at a time."""

import os
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import pyoxigraph
from rich.console import Console
from rich.progress import Progress

from kg2text.common.errors import InputError
from kg2text.common.files import holds_files, sole_writer
from kg2text.describing.lexicon.loading import read_lexicon
from kg2text.describing.reading.names import Names
from kg2text.describing.reading.secrets import secret_cells
from kg2text.describing.reading.view import View
from kg2text.describing.running.store.origins import origins_of
from kg2text.describing.running.store.records import DATABASE, MANIFEST, PAGE_SIZE, Kind, Manifest, record
from kg2text.describing.running.store.store import Store, name_key
from kg2text.graphs.readers import files_in
from kg2text.graphs.readers.document import Document, ReadOptions
from kg2text.graphs.readers.streaming import read_chunks
from kg2text.graphs.readers.together import joined, with_own_blanks
from kg2text.graphs.source import Sample, drawn, sample_of
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import TYPE

PathLike = str | os.PathLike[str]


def index(
    files: PathLike | Iterable[PathLike],
    store: PathLike,
    *,
    skip_bad_lines: bool = False,
    min_confidence: float = 0.0,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
    progress: bool = False,
) -> Store:
    """Read files, or folders of them, as one graph into the new folder `store`. The options are `describe`'s.

    Raises:
        InputError: A file cannot be read, or the folder is in use. Nothing is then left of the store.
    """
    paths = [os.fspath(path) for path in ([files] if isinstance(files, str | os.PathLike) else files)]
    names, folder = [name for path in paths for name in files_in(path) or [path]], Path(store)
    options = ReadOptions(
        skip_bad_lines, min_confidence, contexts or {}, encoding, table, secret_cells(read_lexicon(None))
    )
    origins = list(origins_of(paths, folder))
    with sole_writer(folder, "--store"):
        if holds_files(folder) and not _is_interrupted(folder):
            raise InputError(f"{folder} is not an empty folder; remove it, or choose another --store")
        try:
            manifest = _write(names, folder, options, progress)
            replace(manifest, origins=origins, min_confidence=min_confidence).write(folder)
        except BaseException:
            shutil.rmtree(folder / DATABASE, ignore_errors=True)
            (folder / MANIFEST).unlink(missing_ok=True)
            raise
    return Store(store)


def _is_interrupted(folder: Path) -> bool:
    with suppress(InputError):
        return not Manifest.read(folder).is_whole
    return False


def _write(names: Sequence[str], folder: Path, options: ReadOptions, progress: bool) -> Manifest:
    Manifest().write(folder)
    shutil.rmtree(folder / DATABASE, ignore_errors=True)
    sizes = [os.path.getsize(name) if os.path.isfile(name) else 0 for name in names]  # noqa: PTH113, PTH202
    with closing(_Writer(folder)) as writer, Progress(console=Console(stderr=True), disable=not progress) as bar:
        task, starts = bar.add_task("Indexing", total=sum(sizes) or None), list(accumulate(sizes, initial=0))
        tables = []  # Their ids can be matched only once all are read.
        for number, name in enumerate(names):
            for part, bytes_read in read_chunks(name, options):
                if isinstance(part.parsed, Document):
                    writer.add(part.parsed, f"{name}: ", number)
                else:
                    tables.append(part)
                bar.update(task, completed=starts[number] + bytes_read)
        if tables:
            writer.add(joined(tables), f"{tables[0].reading.path}: " if len(tables) == 1 else "", 0)
        manifest = writer.finish()
    if not manifest.places:
        raise InputError(f"no statements were read: {'; '.join(manifest.warnings) or 'the input is empty'}")
    manifest.hint = Path(names[0]).stem if len(names) == 1 else ""
    return manifest


class _Writer:
    def __init__(self, folder: Path) -> None:
        self._database, self._manifest, self._omitted = pyoxigraph.Store(folder / DATABASE), Manifest(), Counter[str]()
        self._numbers: dict[str, int] = {}
        self._vocabulary: tuple[set[str], ...] = (set(), set(), set())
        self._page: list[str] = []
        self._samples: dict[str, Sample] = {}

    def add(self, document: Document, name: str, place: int) -> None:
        """`name` begins a message about it, and `place` is its file's among all."""
        if not isinstance(document.content, Statements):
            raise InputError(f"{name}it is a data set ({document.format}), which describe reads as it is")
        self._manifest.warnings += [name + warning for warning in document.warnings]
        self._manifest.doubts += document.doubts
        self._manifest.tables += document.tables
        self._omitted.update(document.omitted)
        statements = with_own_blanks(document.content, place)
        for known, new in zip(self._vocabulary, statements.vocabulary(), strict=True):
            known |= new
        for name, members in {"": statements.subjects(), **statements.members}.items():
            total, nodes = self._samples.get(name, Sample(0, []))
            distinct = dict.fromkeys(members)
            self._samples[name] = Sample(total + len(distinct), drawn(dict.fromkeys(nodes) | distinct).nodes)
        self._database.bulk_extend([*self._records(statements), *_names(statements)])

    def _records(self, statements: Statements) -> Iterator[pyoxigraph.Quad]:
        manifest, numbers = self._manifest, self._numbers
        first, links = manifest.statements, dict[str, dict[str, list[str]]]()
        for subject in statements.subjects():
            pairs = statements.pairs(subject)
            numbered = [(numbers.setdefault(predicate, len(numbers)), value) for predicate, value in pairs]
            yield record(Kind.SUBJECT, subject, [manifest.places, statements.arrangement(subject), numbered])
            for predicate, value in pairs:
                if type(value) is str and predicate != TYPE:
                    links.setdefault(value, {}).setdefault(predicate, []).append(subject)
            manifest.places, manifest.statements = manifest.places + 1, manifest.statements + len(pairs)
            self._page.append(subject)
            if len(self._page) == PAGE_SIZE:
                yield self._turn_page()
        for node, own in links.items():
            yield record(Kind.LINKS, node, [first, [(numbers[p], len(s), sample_of(p, s)) for p, s in own.items()]])

    def _turn_page(self) -> pyoxigraph.Quad:
        page, self._page = self._page, []
        return record(Kind.PAGE, str(self._manifest.places - len(page)), page)

    def close(self) -> None:
        """pyoxigraph goes on compacting its files until nothing refers to it."""
        del self._database

    def finish(self) -> Manifest:
        """The manifest of the whole store."""
        self._database.add(self._turn_page())
        self._database.bulk_extend(record(Kind.SAMPLE, name, each) for name, each in self._samples.items())
        self._database.flush()
        self._database.optimize()
        manifest = self._manifest
        manifest.numbered, manifest.vocabulary = list(self._numbers), list(map(sorted, self._vocabulary))
        manifest.doubts, manifest.omitted = list(dict.fromkeys(manifest.doubts)), dict(self._omitted)
        manifest.is_whole = manifest.has_samples = True
        return manifest


def _names(statements: Statements) -> Iterator[pyoxigraph.Quad]:
    """Where `--about` looks first. A name that needs a user's lexicon, or two chunks, is found by a scan."""
    view, named = View(statements, read_lexicon(None)), dict[str, list[str]]()
    names = Names(view)
    for node in view.subjects():
        named.setdefault(name_key(names.of_node(node).text), []).append(node)
    return (record(Kind.NAME, key, nodes) for key, nodes in named.items() if key)
