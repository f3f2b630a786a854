"""One input's paragraphs as batches of work, which any process can do."""

import gc
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from kg2text.common.errors import InputError, UnavailableError
from kg2text.describing.facts.guesses import UNWORDED
from kg2text.describing.outlines.paragraphs import Outliner
from kg2text.describing.output.outlined import outlined
from kg2text.describing.output.result import Description
from kg2text.describing.profile.peers import Studied
from kg2text.describing.running.inputs import Together, name_of
from kg2text.describing.selection.examples import ExampleSelector
from kg2text.describing.selection.idle import idle_in_data_set, idle_in_graph
from kg2text.describing.selection.request import MIN_CONFIDENCE, Request, Selection
from kg2text.describing.selection.selector import Selector, finished, selector_for
from kg2text.graphs.bridges import document_from_object
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import ReadOptions
from kg2text.graphs.source import Batch, Remarks, Source, StoredSource, halves

_BATCHES_REMEMBERED, _MOST_NAMED = 20, 10
_UNFILLED = "no outline's first sentence could be filled"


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
    UNFILLED = auto()  # One that the grammar cannot help, since its outline is in another language.
    END = auto()  # Of a job.


_WHY = {
    Mark.NAMELESS: "with no label; --labels FILE can name them",
    Mark.UNFILLED: f"for which {_UNFILLED}; kg2text check says why",
}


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
        self._studied: Studied = {}

    @classmethod
    def of(cls, source: Any, request: Request, options: ReadOptions) -> "Job":
        """`source` is anything that `describe` takes."""
        if isinstance(source, Job):  # It has been read already.
            return replace(source, request=request)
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
        fields = self.name, self.content, self.request, self.remarks, self.hint, self.is_object
        return Job, fields, {"_studied": self._studied}

    def study(self, batch: Batch | None) -> None:
        """Study the classes of a batch now, so that the workers which get this job need not each do so."""
        if batch is None:
            return
        with suppress(Exception):  # The batch's own task reports any failure, at the cost of one topic.
            selector = self._selector
            if not isinstance(selector, Selector):
                return
            for subject in selector.view.source.fetch(batch):
                for node in self._wanted_at(selector, subject):
                    if not (self._outliner and self._outliner.for_node(node)):
                        selector.peers.induced(node)

    @cached_property
    def _selector(self) -> Selector | ExampleSelector:
        content = self.content if isinstance(self.content, list) else self.content.reopened()
        return selector_for(content, self.request, self.remarks, self._studied)

    @cached_property
    def _outliner(self) -> Outliner | None:
        selector, outlines = self._selector, self.request.lexicon.outlines
        if not (outlines and isinstance(selector, Selector)):
            return None
        return Outliner(outlines, selector.labelled, selector.classes)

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

    def select(self, batch: Batch | None) -> Iterator[Selected | Outcome]:
        self._batches_done += 1
        if isinstance(self.content, StoredSource) and not self._batches_done % _BATCHES_REMEMBERED:
            for name in ("_selector", "_outliner"):  # With them goes all that was read, so memory does not grow.
                vars(self).pop(name, None)
            gc.collect()  # Its caches refer to their owners.
        try:
            selector = self._selector
            if isinstance(selector, ExampleSelector):
                yield from map(self._selected, selector.each(batch or ()))
            elif batch is None:
                yield self._only(selector)
            else:
                yield from self._topics(selector, batch)
        except InputError as error:
            yield self.failure(error)

    def _topics(self, selector: Selector, batch: Batch) -> Iterator[Selected | Outcome]:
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

    def _only(self, selector: Selector) -> Selected | Description:
        outcome = self._outlined(selector.only_topic(self.hint)) if self._outliner else None
        if outcome is Mark.UNFILLED:
            raise InputError(f"{_UNFILLED}, and the grammar writes only English")
        if isinstance(outcome, Description):
            return outcome
        return self._selected(selector.only(self.hint), outcome)

    def _topics_at(self, selector: Selector, subject: str) -> list[Selected | Outcome]:
        try:
            return [each for node in self._wanted_at(selector, subject) if (each := self._topic(selector, node))]
        except (UnavailableError, MemoryError):
            raise
        except Exception as error:
            return [self.failure(error, printable(subject))]

    def _wanted_at(self, selector: Selector, subject: str) -> list[str]:
        """A thing of an outline's class is a topic, whatever the grammar would make of it."""
        if self._outliner and self.request.of_type is None:
            nodes = list(selector.view.nodes_at(subject))
            if all(map(self._outliner.of_its_class, nodes)):
                return nodes
        return selector.wanted_at(subject)

    def _topic(self, selector: Selector, node: str) -> Selected | Outcome | None:
        outcome = self._outlined(node)
        if isinstance(outcome, Description | Mark):
            return outcome
        selection = selector.about(node)
        if selection.has_content:
            return self._selected(selection, outcome)
        return None if selection.has_name else Mark.NAMELESS

    def _outlined(self, node: str) -> Description | Mark | str | None:
        """Its outline's paragraph. Otherwise the grammar may write one, perhaps with a doubt."""
        if not self._outliner:
            return None
        paragraph = self._outliner.fill(node)
        if paragraph is None:
            return None if self._outliner.has_english else Mark.UNFILLED
        if paragraph.sentences:
            return outlined(self.name, paragraph, self.request.is_traced)
        return _UNFILLED if paragraph.outline.is_english else Mark.UNFILLED

    def _selected(self, selection: Selection, doubt: object = None) -> Selected:
        selection.doubts += [doubt] if isinstance(doubt, str) else []
        return Selected(self.name, finished(selection, self.request.prose))

    def failure(self, error: Exception, topic: str = "") -> Failure:
        if isinstance(error, InputError):
            places = ["" if self.is_object else self.name, topic]
            error = type(error)(printable(": ".join([*filter(None, places), str(error)])))
        return Failure(self.name, error, topic)

    def with_remarks(self, outcomes: Iterable[Outcome]) -> Iterator[Description | Failure]:
        """The first paragraph gets the reader's remarks, and the last tells of the topics that had no name."""
        held: list[Description | Failure] = []  # The latest paragraph, and the failures since.
        passed_over, has_failed, unworded = Counter[Mark](), False, Counter[str]()
        for outcome in outcomes:
            if self._is_cut_off:  # What was under way is dropped, so the output has no gap.
                continue
            if isinstance(outcome, Mark):
                passed_over[outcome] += 1
            elif isinstance(outcome, Description):
                if outcome._left_out:
                    unworded.update({label for reason, label in outcome._left_out if reason == UNWORDED})
                yield from held
                held = [_remarked(outcome, self.remarks, is_first=not held)]
            else:
                has_failed, self._is_cut_off = True, isinstance(outcome.error, UnavailableError)
                if held:
                    held.append(outcome)
                else:
                    yield outcome
        if held and isinstance(last := held[0], Description):
            warnings = [f"left out {count} topic(s) {_WHY[mark]}" for mark, count in passed_over.items()]
            yield replace(last, warnings=(*last.warnings, *warnings, *_about_unworded(unworded)))
            yield from held[1:]
        elif passed_over[Mark.UNFILLED]:
            yield self.failure(InputError(f"{_UNFILLED}; kg2text check says why"))
        elif not has_failed and self.request.is_for_many and not isinstance(self.content, list):
            try:
                self._selector.check_for_topics(has_nameless=bool(passed_over))  # type: ignore[union-attr]
            except InputError as error:
                yield self.failure(error)


def _about_unworded(labels: Counter[str]) -> list[str]:
    named = [label for label, _ in labels.most_common(_MOST_NAMED)]
    more = f" and {len(labels) - len(named)} more" if len(labels) > len(named) else ""
    return (
        [f"left out what could not be worded: {', '.join(named)}{more}; kg2text draft can give it words"]
        if labels
        else []
    )


def _remarked(description: Description, remarks: Remarks, is_first: bool = True) -> Description:
    """`description` with the reader's doubts, and if it `is_first`, the reader's warnings and omissions too."""
    if remarks.doubts:
        description = replace(description, doubts=tuple(dict.fromkeys([*remarks.doubts, *description.doubts])))
    if not is_first:
        return description
    omitted = description.omitted | {why: n + description.omitted.get(why, 0) for why, n in remarks.omitted.items()}
    return replace(description, warnings=(*remarks.warnings, *description.warnings), omitted=omitted)
