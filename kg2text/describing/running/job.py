"""One input's paragraphs as batches of work, which any process can do."""

import gc
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from kg2text.common.errors import InputError, UnavailableError
from kg2text.common.urls import shown_name
from kg2text.describing.output.result import Description
from kg2text.describing.selection.examples import ExampleSelector
from kg2text.describing.selection.idle import idle_in_data_set, idle_in_graph
from kg2text.describing.selection.request import MIN_CONFIDENCE, Request, Selection
from kg2text.describing.selection.selector import Selector, finished, selector_for
from kg2text.graphs.bridges import document_from_object
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.graphs.readers import files_in, read_together
from kg2text.graphs.readers.document import Document, ReadOptions
from kg2text.graphs.source import Batch, Remarks, Source, StoredSource, halves

_BATCHES_REMEMBERED = 20


class Failure(NamedTuple):
    """An input, or with an `id` one topic of it, that could not be described."""

    source: str
    error: Exception
    id: str = ""

    @property
    def message(self) -> str:
        """Only an `InputError` is written for a user. Anything else is a fault of ours."""
        if isinstance(self.error, InputError):
            return str(self.error)
        return printable(f"{self.source}: {self.id} could not be described: {self.error!r:.200}")


class Mark(Enum):
    NAMELESS = auto()  # A topic was passed over for want of a name.
    END = auto()  # Of a job.


@dataclass(frozen=True)
class Together:
    """Files that are one graph."""

    paths: Sequence[str]

    @classmethod
    def of(cls, files: Any) -> "Together":
        """From paths of files or of folders."""
        paths = [files] if isinstance(files, str | os.PathLike) else list(files) if isinstance(files, Iterable) else []
        if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
            raise InputError("together reads several files as one graph, so it needs their paths")
        return cls([file for path in paths for file in files_in(os.fspath(path)) or [os.fspath(path)]])

    @property
    def name(self) -> str:
        return " + ".join(self.paths)

    def read(self, request: Request, options: ReadOptions) -> Document:
        document = read_together(self.paths, request.for_reading(options))
        if document.lacks_nodes and not request.labels:
            raise InputError(
                printable(f"{self.name}: it links bare ids, and nothing says what they stand for; ")
                + " give the file of its nodes too, with --together or --labels"
            )
        return document


class Selected(NamedTuple):
    source: str
    selection: Selection


class Task(NamedTuple):
    job: "Job"
    batch: Batch | None  # None stands for the one paragraph of a whole graph.


Outcome = Description | Failure | Mark


@dataclass(eq=False)
class Job:
    """`name` is what records and errors call the input, and `hint` may hold the topic's name."""

    name: str
    content: Source | list[Example]
    request: Request
    remarks: Remarks = field(default_factory=Remarks)
    hint: str = ""
    is_object: bool = False  # Whether it has no name that would help in an error.

    def __post_init__(self) -> None:
        self._batches_done, self._is_cut_off = 0, False

    @classmethod
    def of(cls, source: Any, request: Request, options: ReadOptions) -> "Job":
        """`source` is anything that `describe` takes."""
        if isinstance(source, str | os.PathLike):
            source = Together([os.fspath(source)])
        if isinstance(source, Together):
            document = source.read(request, options)
            return cls(source.name, document.content, request, document.remarks, Path(source.paths[0]).stem)
        if (flags := options.for_files_only()) and not request.labels:
            raise InputError(
                f"{flags[0]} is for reading a file, so it cannot go with a store, an endpoint or an object"
            )
        if isinstance(source, StoredSource):
            return cls(source.name, source, request, source.remarks, source.hint)
        document = document_from_object(source, options)
        return cls(name_of(source), document.content, request, document.remarks, is_object=True)

    def __reduce__(self) -> tuple[object, ...]:
        return Job, (self.name, self.content, self.request, self.remarks, self.hint, self.is_object)

    @cached_property
    def _selector(self) -> Selector | ExampleSelector:
        content = self.content if isinstance(self.content, list) else self.content.reopened()
        return selector_for(content, self.request, self.remarks)

    def idle(self) -> dict[str, str]:
        """Warnings about what the request asks in vain here."""
        if isinstance(self.content, list):
            return idle_in_data_set(self.content, self.request)
        if not (self.request.lexicon.name or self.request.min_confidence not in (0, MIN_CONFIDENCE)):
            return {}
        assert isinstance(self._selector, Selector)
        return idle_in_graph(self._selector.things, self.request)

    def tasks(self) -> Iterator[Task | Failure]:
        try:
            is_for_many = self.request.is_for_many or isinstance(self.content, list)
            batches: Iterable[Batch | None] = (
                self._selector.batches() if is_for_many else self.request.shard.take([None])
            )
            yield from (Task(self, batch) for batch in takewhile(lambda _: not self._is_cut_off, batches))
        except InputError as error:
            yield self.failure(error)

    def select(self, batch: Batch | None) -> Iterator[Selected | Failure | Mark]:
        self._batches_done += 1
        if isinstance(self.content, StoredSource) and not self._batches_done % _BATCHES_REMEMBERED:
            vars(self).pop("_selector", None)  # With it goes all that was read, so memory does not grow.
            gc.collect()  # Its caches refer to their owners.
        try:
            selector = self._selector
            if isinstance(selector, ExampleSelector):
                yield from map(self._selected, selector.each(batch or ()))
            elif batch is None:
                yield self._selected(selector.only(self.hint))
            else:
                yield from self._topics(selector, batch)
        except InputError as error:
            yield self.failure(error)

    def _topics(self, selector: Selector, batch: Batch) -> Iterator[Selected | Failure | Mark]:
        try:
            subjects = selector.view.source.fetch(batch)
        except UnavailableError:
            raise
        except InputError as error:  # It must cost only the subject that caused it.
            if len(batch) == 1:
                yield self.failure(error)
            else:
                yield from (each for half in halves(batch) for each in self._topics(selector, half))
            return
        for subject in subjects:
            yield from self._topics_at(selector, subject)

    def _topics_at(self, selector: Selector, subject: str) -> list[Selected | Failure | Mark]:
        try:
            selections = list(map(selector.about, selector.wanted_at(subject)))
            selected = [self._selected(each) for each in selections if each.has_content]
        except (UnavailableError, MemoryError):
            raise
        except Exception as error:
            return [self.failure(error, printable(subject))]
        return [*selected, *(Mark.NAMELESS for each in selections if not each.has_name)]

    def _selected(self, selection: Selection) -> Selected:
        return Selected(self.name, finished(selection, self.request.prose))

    def failure(self, error: Exception, topic: str = "") -> Failure:
        if isinstance(error, InputError):
            places = ["" if self.is_object else self.name, topic]
            error = type(error)(printable(": ".join([*filter(None, places), str(error)])))
        return Failure(self.name, error, topic)

    def with_remarks(self, outcomes: Iterable[Outcome]) -> Iterator[Description | Failure]:
        """The first paragraph gets the reader's remarks, and the last tells of the topics that had no name."""
        held: list[Description | Failure] = []  # The latest paragraph, and the failures since.
        nameless, has_failed = 0, False
        for outcome in outcomes:
            if self._is_cut_off:  # What was under way is dropped, so the output has no gap.
                continue
            if isinstance(outcome, Mark):
                nameless += 1
            elif isinstance(outcome, Description):
                yield from held
                held = [_remarked(outcome, self.remarks, is_first=not held)]
            else:
                has_failed, self._is_cut_off = True, isinstance(outcome.error, UnavailableError)
                if held:
                    held.append(outcome)
                else:
                    yield outcome
        if held and isinstance(last := held[0], Description):
            warning = f"left out {nameless} topic(s) with no label; --labels FILE can name them"
            yield replace(last, warnings=(*last.warnings, warning)) if nameless else last
            yield from held[1:]
        elif not has_failed and self.request.is_for_many and not isinstance(self.content, list):
            try:
                self._selector.check_for_topics(has_nameless=bool(nameless))  # type: ignore[union-attr]
            except InputError as error:
                yield self.failure(error)


def name_of(source: Any) -> str:
    if isinstance(source, Together):
        return " + ".join(map(shown_name, source.paths))
    return shown_name(os.fspath(source)) if isinstance(source, str | os.PathLike) else f"<{type(source).__name__}>"


def _remarked(description: Description, remarks: Remarks, is_first: bool = True) -> Description:
    """`description` with the reader's doubts, and if it `is_first`, the reader's warnings and omissions too."""
    if remarks.doubts:
        description = replace(description, doubts=tuple(dict.fromkeys([*remarks.doubts, *description.doubts])))
    if not is_first:
        return description
    omitted = description.omitted | {why: n + description.omitted.get(why, 0) for why, n in remarks.omitted.items()}
    return replace(description, warnings=(*remarks.warnings, *description.warnings), omitted=omitted)
