"""A model, and the paragraphs that it writes for a stream of selections."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from kg2text.common.errors import InputError
from kg2text.describing.english.choosers.chooser import Chooser
from kg2text.describing.english.paragraphs import write_paragraphs
from kg2text.describing.output.account import described
from kg2text.describing.output.result import Description
from kg2text.describing.profile.evidence import Evidence, Verdict
from kg2text.describing.running.job import Failure, Selected
from kg2text.describing.selection.request import Request, nothing_to_say
from kg2text.graphs.names import printable
from kg2text.models.config import BUNDLED

if TYPE_CHECKING:
    from kg2text.models.folder import Model

TEMPLATE, GENERAL = "template", "general"
_FIRST_AT_ONCE, _MOST_AT_ONCE = 16, 512

Other = TypeVar("Other")


class Writer:
    def __init__(self, request: Request, model: "str | Path | Model", device: str | None) -> None:
        self.model, self.device = model, device
        self.request = replace(request, judge=_judge) if model == GENERAL else request

    @cached_property
    def chooser(self) -> Chooser | None:
        """Loaded only once there is something to write, since importing torch takes seconds."""
        if self.model in (TEMPLATE, GENERAL):
            if self.device not in (None, "cpu"):  # They run on the CPU all the same, but a slip should be told.
                from kg2text.models.devices import choose_device

                choose_device(self.device)
            return None
        # A user's folder may be trained further between two calls, so only the bundled models are kept.
        return (_decoder if self.model in BUNDLED else _decoder.__wrapped__)(self.model, self.device)

    def write(self, stream: Iterable[Selected | Other]) -> Iterator[Description | Failure | Other]:
        """`stream`, with a paragraph in the place of each selection.

        A decoder is fast only on large batches. The first are small, so that its first results come soon.
        """
        stream = iter(stream)
        size, most = (1, 1) if self.model in (TEMPLATE, GENERAL) else (_FIRST_AT_ONCE, _MOST_AT_ONCE)
        while items := list(islice(stream, size)):
            wanted = [each for each in items if isinstance(each, Selected)]
            written = iter(self._paragraphs(wanted, self.chooser) if wanted else ())
            yield from (next(written) if isinstance(each, Selected) else each for each in items)
            size = min(2 * size, most)

    def _paragraphs(self, wanted: Sequence[Selected], chooser: Chooser | None) -> list[Description | Failure]:
        try:
            written = write_paragraphs([each.selection for each in wanted], self.request.use_packs, chooser)
            paragraphs = [
                described(*each, sentences, self.request.is_traced)
                for each, sentences in zip(wanted, written, strict=True)
            ]
        except MemoryError:
            raise
        except Exception as error:  # It must cost only the topic that caused it.
            if len(wanted) > 1:
                return [result for each in wanted for result in self._paragraphs([each], chooser)]
            source, selection = wanted[0]
            if isinstance(error, InputError):
                error = type(error)(printable(f"{source}: {selection.id}: {error}"))
            return [Failure(source, error, selection.id)]
        return [
            # Such a topic had only a description that cannot be quoted.
            Failure(source, InputError(printable(f"{source}: {nothing_to_say(selection)}")))
            if selection.prose and not paragraph.sentences
            else paragraph
            for (source, selection), paragraph in zip(wanted, paragraphs, strict=True)
        ]


@cache
def _decoder(model: "str | Path | Model", device: str | None) -> Chooser:
    from kg2text.describing.english.choosers.decoding import DecodingChooser

    return DecodingChooser(model, device)


def _judge(evidence: Evidence) -> Verdict:
    """The network is loaded only once there is a class to ask it about."""
    from kg2text.describing.profile.general.answers import verdict_on

    return verdict_on(evidence)
