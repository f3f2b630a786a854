"""`describe`: any graph in, paragraphs out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg2text.common.errors import InputError
from kg2text.common.shards import Shard
from kg2text.describing.lexicon.loading import read_lexicon
from kg2text.describing.output.result import Description
from kg2text.describing.reading.label_files import read_labels
from kg2text.describing.running.inputs import Together, name_of
from kg2text.describing.running.job import Failure, Job, Mark, Outcome, Selected, Task
from kg2text.describing.running.publishing import Publishing
from kg2text.describing.running.writer import GENERAL, Writer
from kg2text.describing.selection.editing import MAX_FACTS
from kg2text.describing.selection.quoting import MODES
from kg2text.describing.selection.request import MIN_CONFIDENCE, Request
from kg2text.graphs.readers.document import ReadOptions

if TYPE_CHECKING:
    from kg2text.models.folder import Model


def make_request(
    about: str | None = None,
    every_topic: bool = False,
    of_type: str | None = None,
    max_facts: int = MAX_FACTS,
    labels: str | Path | None = None,
    lexicon: str | Path | None = None,
    shard: str | None = None,
    prose: str = "auto",
    packs: bool = True,
    options: ReadOptions = ReadOptions(),
) -> Request:
    if max_facts < 1:
        raise InputError(f"--max-facts must be 1 or more, not {max_facts}")
    if about is not None and (every_topic or of_type is not None):
        raise InputError("--about names one topic, so it cannot go with --all or --type")
    if prose not in MODES:
        raise InputError(f"--prose must be auto, lead or never, not {prose!r}")
    part, own = Shard.parse(shard), read_lexicon(lexicon)
    further = read_labels(labels, own, options) if labels else None
    return Request(about, every_topic, of_type, max_facts, further, own, part, packs, prose, options.min_confidence)


class Describer:
    """One set of options and one model, for any number of sources."""

    def __init__(
        self,
        request: Request,
        model: "str | Path | Model" = GENERAL,
        device: str | None = None,
        options: ReadOptions = ReadOptions(),
        jobs: int = 1,
        scheduler: str | None = None,
        publishing: Publishing | None = None,
    ) -> None:
        if jobs < 1:
            raise InputError(f"--jobs must be 1 or more, not {jobs}")
        if jobs > 1 and scheduler is not None:
            raise InputError("--scheduler brings its own workers, so it cannot go with --jobs")
        self.publishing = publishing or Publishing()
        request = replace(request, is_traced=request.is_traced or self.publishing.needs_facts)
        self.writer, self.options, self.jobs, self.scheduler = Writer(request, model, device), options, jobs, scheduler

    def describe(self, sources: Sequence[Any]) -> Iterator[Description | Failure]:
        """Results in the order of `sources`, as they are written. A decoder writes for several files at once."""
        return self.publishing.published(self._written(sources), self.writer.request)

    def _written(self, sources: Sequence[Any]) -> Iterator[Description | Failure]:
        with ExitStack() as stack:
            stream: Iterator[Job | Outcome]
            if self.jobs == 1 and self.scheduler is None:
                stream = self.writer.write(each for item in self._tasks(sources) for each in _done(item))
            else:
                from kg2text.describing.running.cluster import connected

                stream = stack.enter_context(connected(self.jobs, self.scheduler)).write(
                    self.writer, self._tasks(sources)
                )
            for item in stream:
                if not isinstance(item, Job):
                    assert isinstance(item, Failure)
                    yield item
                    continue
                outcomes: Iterator[Any] = takewhile(lambda each: each is not Mark.END, stream)
                yield from item.with_remarks(outcomes)

    def _tasks(self, sources: Sequence[Any]) -> Iterator[Job | Task | Failure | Mark]:
        """For each source, its job, the tasks of that job, and an end."""
        request, idle = self.writer.request, None
        for place, source in enumerate(sources):
            if not (shard := request.shard.within(place, len(sources))):
                continue
            try:
                job = Job.of(source, replace(request, shard=shard), self.options)
                idle = _idle_in_both(idle, job)
            except InputError as error:
                yield Failure(name_of(source), error)
                continue
            if place == len(sources) - 1 and (request.shard.is_whole or len(sources) == 1):
                job.remarks = job.remarks._replace(warnings=(*job.remarks.warnings, *idle.values()))
            yield from chain([job], job.tasks(), [Mark.END])


def _idle_in_both(earlier: dict[str, str] | None, job: Job) -> dict[str, str]:
    """One lexicon may serve many files, so only what is idle in all of them is worth a warning."""
    if earlier == {}:
        return {}
    try:
        own = job.idle()
    except InputError:  # The job's first task will report it.
        return earlier or {}
    return {key: warning for key, warning in own.items() if earlier is None or key in earlier}


def _done(item: Job | Task | Failure | Mark) -> Iterable[Job | Selected | Outcome]:
    return item.job.select(item.batch) if isinstance(item, Task) else [item]


def describe(
    source: Any,
    *,
    about: str | None = None,
    max_facts: int = MAX_FACTS,
    model: "str | Path | Model" = GENERAL,
    lexicon: str | Path | None = None,
    labels: str | Path | None = None,
    skip_bad_lines: bool = False,
    min_confidence: float = MIN_CONFIDENCE,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
    prose: str = "auto",
    packs: bool = True,
    device: str | None = None,
    together: bool = False,
    edits: str | Path | None = None,
    max_chars: int | None = None,
) -> Description:
    """One paragraph that says only what the graph says.

    Args:
        source: A path, an rdflib `Graph` or `Dataset`, a networkx graph, a `DataFrame`, a `KnowledgeGraph`,
            an `Example`, a `Store`, an `Endpoint`, or `(subject, predicate, object)` tuples.
        about: The topic's name or IRI, or an example's id. By default it is found from the graph.
        max_facts: A graph with more facts than this is described about one topic, by its best ones.
        model: `"general"`, `"small"`, `"t5"`, `"template"`, a folder that `train` wrote, or a `Model` from `load`
            or `train`, which stays on its device.
        lexicon: A file of the user's own patterns, units and ranks.
        labels: A file of further labels.
        skip_bad_lines: Pass over the broken lines of a line-based file.
        min_confidence: The least confidence of a statement that is said.
        contexts: For the URL of a JSON-LD context, the file that holds it. None is ever fetched.
        encoding: The file's encoding, if it is not UTF-8.
        table: Whether a table has a fact in each row (`"triples"`) or a thing (`"wide"`).
        prose: Whether the graph's own description is quoted first (`"lead"`), `"never"`, or where it helps.
        packs: Whether to use what is built in about vocabularies and relations.
        device: Where the model runs; by default a GPU if there is one.
        together: Whether `source` is several paths, to be read as one graph.
        edits: A file of approvals and rewrites, which `kg2text serve` keeps.
        max_chars: Keep only the first sentences that have no more characters than this between them.

    Raises:
        InputError: The source cannot be read, has no facts, or is a data set of several examples.
    """
    options = ReadOptions(skip_bad_lines, min_confidence, contexts or {}, encoding, table, nodes=labels)
    request = make_request(about, False, None, max_facts, labels, lexicon, None, prose, packs, options)
    describer = Describer(request, model, device, options, publishing=Publishing.of(edits, max_chars))
    results = _raising(describer.describe([Together.of(source) if together else source]))
    first, second = next(results), next(results, None)
    if second:
        raise InputError(
            f"{first.source}: it holds several examples; use describe_all, or pick one by its id with about"
        )
    return first


def describe_all(
    source: Any,
    *,
    type: str | None = None,
    max_facts: int = MAX_FACTS,
    model: "str | Path | Model" = GENERAL,
    lexicon: str | Path | None = None,
    labels: str | Path | None = None,
    skip_bad_lines: bool = False,
    min_confidence: float = MIN_CONFIDENCE,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
    prose: str = "auto",
    packs: bool = True,
    device: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    together: bool = False,
    edits: str | Path | None = None,
    max_chars: int | None = None,
    changed_since: str | Path | None = None,
) -> Iterator[Description]:
    """A paragraph for each topic, or each of the class `type`, or each example of a data set, as `describe` would.

    They are written in order, by `jobs` processes or by the workers of the Dask `scheduler`. With `changed_since`, a
    file that `--json` wrote, only those that are new or have changed are given, and then those that are `gone`.
    """
    options = ReadOptions(skip_bad_lines, min_confidence, contexts or {}, encoding, table, nodes=labels)
    request = make_request(None, True, type, max_facts, labels, lexicon, None, prose, packs, options)
    publishing = Publishing.of(edits, max_chars, changed_since)
    describer = Describer(request, model, device, options, jobs, scheduler, publishing)
    return _raising(describer.describe([Together.of(source) if together else source]))


def _raising(results: Iterator[Description | Failure]) -> Iterator[Description]:
    for result in results:
        if isinstance(result, Failure):
            raise result.error
        yield result
