"""`describe`: any graph in, paragraphs out."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kg2text.content.label_files import read_labels
from kg2text.content.packs import read_lexicon
from kg2text.content.selection import MAX_FACTS, Request, Selection, nothing_to_say, select
from kg2text.describing.choosing import Chooser
from kg2text.describing.general import General
from kg2text.describing.paragraphs import write_paragraphs
from kg2text.describing.quoting import MODES
from kg2text.describing.result import Description
from kg2text.errors import InputError
from kg2text.graphs.bridges import document_from_object
from kg2text.graphs.names import printable
from kg2text.graphs.readers import read_document
from kg2text.graphs.readers.document import ReadOptions
from kg2text.models.config import BUNDLED
from kg2text.shards import Shard

if TYPE_CHECKING:
    from kg2text.models.folder import Model

TEMPLATE, GENERAL = "template", "general"
_PARAGRAPHS_AT_ONCE = 500


class Failure(NamedTuple):
    """A source that could not be described."""

    source: str
    error: InputError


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
) -> Request:
    if max_facts < 1:
        raise InputError(f"--max-facts must be 1 or more, not {max_facts}")
    if about is not None and (every_topic or of_type is not None):
        raise InputError("--about names one topic, so it cannot go with --all or --type")
    if prose not in MODES:
        raise InputError(f"--prose must be auto, lead or never, not {prose!r}")
    part, own = Shard.parse(shard), read_lexicon(lexicon)
    further = read_labels(labels, own) if labels else None
    return Request(about, every_topic, of_type, max_facts, further, own, part, packs, prose)


class Describer:
    """One set of options and one model, for any number of sources."""

    def __init__(
        self,
        request: Request,
        model: "str | Path | Model" = "small",
        device: str | None = None,
        options: ReadOptions = ReadOptions(),
    ) -> None:
        self.model, self.device, self.options = model, device, options
        self.request = replace(request, judge=_general().judge) if model == GENERAL else request

    @cached_property
    def chooser(self) -> Chooser | None:
        """Loaded only once there is something to write, since importing torch takes seconds."""
        if self.model == TEMPLATE:
            return None
        if self.model == GENERAL:
            return _general()
        # A user's folder may be trained further between two calls, so only the bundled models are kept.
        return (_chooser if self.model in BUNDLED else _chooser.__wrapped__)(self.model, self.device)

    def describe(self, sources: Iterable[Any]) -> Iterator[Description | Failure]:
        """Results in the order of `sources`, as they are written. A model writes for several files at once."""
        selected = (item for number, source in enumerate(sources) for item in self._select(source, number))
        while items := list(islice(selected, 1 if self.model == TEMPLATE else _PARAGRAPHS_AT_ONCE)):
            wanted = [(source, each) for source, each in items if isinstance(each, Selection)]
            paragraphs = write_paragraphs(wanted, self.request, self.chooser if wanted else None)
            for source, each in items:
                if not isinstance(each, Selection):
                    yield Failure(source, each)
                elif (paragraph := next(paragraphs)).sentences or not each.prose:
                    yield paragraph
                else:  # All that it had was a description that cannot be quoted.
                    yield Failure(source, InputError(printable(f"{source}: {nothing_to_say(each)}")))

    def _select(self, source: Any, number: int) -> Iterator[tuple[str, Selection | InputError]]:
        is_path = isinstance(source, str | os.PathLike)
        name, prefix = os.fspath(source) if is_path else f"<{type(source).__name__}>", ""
        try:
            if is_path:
                document = read_document(name, self.options)
                prefix = f"{name}: "  # The reader's own errors have it already.
            else:
                document = document_from_object(source, self.options)
            request = replace(self.request, shard=self.request.shard.turned(number))
            yield from ((name, each) for each in select(document, request, Path(name).stem if is_path else ""))
        except InputError as error:
            yield name, type(error)(printable(f"{prefix}{error}"))


@cache
def _chooser(model: "str | Path | Model", device: str | None) -> Chooser:
    from kg2text.describing.decoding import DecodingChooser

    return DecodingChooser(model, device)


@cache
def _general() -> General:
    return General()


def describe(
    source: Any,
    *,
    about: str | None = None,
    max_facts: int = MAX_FACTS,
    model: "str | Path | Model" = "small",
    lexicon: str | Path | None = None,
    labels: str | Path | None = None,
    skip_bad_lines: bool = False,
    min_confidence: float = 0.0,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
    prose: str = "auto",
    packs: bool = True,
    device: str | None = None,
) -> Description:
    """One paragraph that says only what the graph says.

    Args:
        source: A path, an rdflib `Graph` or `Dataset`, a networkx graph, a `KnowledgeGraph`, an `Example`,
            or `(subject, predicate, object)` tuples.
        about: The topic's name or IRI, or an example's id. By default it is found from the graph.
        max_facts: A graph with more facts than this is described about one topic, by its best ones.
        model: `"small"`, `"t5"`, `"template"`, a folder that `train` wrote, or a `Model` from `load` or `train`,
            which stays on its device.
        lexicon: A file of the user's own patterns, units and ranks.
        labels: A file of further labels.
        skip_bad_lines: Pass over the broken lines of a line-based file.
        min_confidence: The least probability of an extractor's prediction that is kept.
        contexts: For the URL of a JSON-LD context, the file that holds it. None is ever fetched.
        encoding: The file's encoding, if it is not UTF-8.
        table: Whether a table has a fact in each row (`"triples"`) or a thing (`"wide"`).
        prose: Whether the graph's own description is quoted first (`"lead"`), `"never"`, or where it helps.
        packs: Whether to use what is built in about vocabularies and relations.
        device: Where the model runs; by default a GPU if there is one.

    Raises:
        InputError: The source cannot be read, has no facts, or is a data set of several examples.
    """
    request = make_request(about, max_facts=max_facts, labels=labels, lexicon=lexicon, prose=prose, packs=packs)
    options = ReadOptions(skip_bad_lines, min_confidence, contexts or {}, encoding, table)
    results = _raising(Describer(request, model, device, options).describe([source]))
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
    model: "str | Path | Model" = "small",
    lexicon: str | Path | None = None,
    labels: str | Path | None = None,
    skip_bad_lines: bool = False,
    min_confidence: float = 0.0,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
    prose: str = "auto",
    packs: bool = True,
    device: str | None = None,
) -> Iterator[Description]:
    """A paragraph for each topic, or each of the class `type`, or each example of a data set, as `describe` would."""
    request = make_request(None, True, type, max_facts, labels, lexicon, prose=prose, packs=packs)
    options = ReadOptions(skip_bad_lines, min_confidence, contexts or {}, encoding, table)
    return _raising(Describer(request, model, device, options).describe([source]))


def _raising(results: Iterator[Description | Failure]) -> Iterator[Description]:
    for result in results:
        if isinstance(result, Failure):
            raise result.error
        yield result
