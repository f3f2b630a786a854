"""One graph and the user's two files. Whatever the page shows of them is written as `describe` writes it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from kg2text.common.errors import InputError
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.lexicon.loading import parse_lexicon, read_lexicon
from kg2text.describing.output.printing import Form, line_of
from kg2text.describing.output.result import Description
from kg2text.describing.output.sentence import Sentence
from kg2text.describing.output.spreadsheet import BYTE_ORDER_MARK, HEADER
from kg2text.describing.profile.report import tree_records
from kg2text.describing.running.collection import Collection
from kg2text.describing.running.describer import Describer
from kg2text.describing.running.job import Failure
from kg2text.describing.running.publishing import Publishing, parse_release
from kg2text.graphs.names import printable
from kg2text.workbench.files import EditsFile, LexiconFile, version_of
from kg2text.workbench.progress import Progress, Work

Record = dict[str, Any]
_FIRST_PARAGRAPHS = 6


class Session:
    """`command` is how `describe` is given the same graph."""

    def __init__(self, collection: Collection, lexicon: LexiconFile, edits: EditsFile, command: list[str]) -> None:
        self.collection, self.lexicon, self.edits, self._command = collection, lexicon, edits, command
        self.progress = Progress()
        self.parsed = lru_cache(4)(self._parse)
        self._tree = lru_cache(1)(self._find_tree)

    def _parse(self, text: str) -> Pack:
        return parse_lexicon(text, str(self.lexicon.path)) if text.strip() else read_lexicon(None)

    def saved(self, text: str | None = None) -> Pack:
        try:
            return self.parsed(self.lexicon.text() if text is None else text)
        except InputError as error:
            raise InputError(printable(f"{self.lexicon.path}: {error}")) from None

    def overview(self) -> Record:
        text, edits = self.lexicon.text(), self.edits.path
        files = [("--lexicon", self.lexicon.path), ("--edits", edits)]
        return {
            "title": self.collection.title,
            "warnings": list(self.collection.job.remarks.warnings),
            "lexicon": {"name": self.lexicon.path.name, "text": text, "version": version_of(text)},
            "edits": edits.name if edits else None,
            "command": [
                *self._command,
                *(str(word) for pair in files if pair[1] and pair[1].exists() for word in pair),
            ],
        }

    def classes(self) -> Record:
        return {"classes": self._tree()}

    def _find_tree(self) -> list[Record]:
        with self.progress.long("Counting the classes"):
            return tree_records(self.collection.with_lexicon(self.saved()).tree)

    def results(self, lexicon: Pack, publishing: Publishing, name: str | None) -> Iterator[Description | Failure]:
        """What `--type name` gives, or with no name `--all`."""
        request = replace(self.collection.job.request, lexicon=lexicon, every_topic=name is None, of_type=name)
        return Describer(request, publishing=publishing).describe([self.collection.job])

    def first_paragraphs(self, name: str | None) -> Record:
        results = islice(self.results(self.saved(), Publishing(self.edits.read()), name), _FIRST_PARAGRAPHS)
        return {"paragraphs": [shown(_unless_failed(each)) for each in results]}

    def about(self, name: str) -> Record:
        request = replace(self.collection.job.request, lexicon=self.saved(), about=name)
        describer = Describer(request, publishing=Publishing(self.edits.read()))
        return _unless_failed(next(describer.describe([self.collection.job]))).to_dict()

    def export(self, name: str | None, form: Form, is_strict: bool, max_chars: int | None, earlier: str | None) -> str:
        publishing = Publishing(self.edits.read(), max_chars, None if earlier is None else parse_release(earlier))
        with self.progress.long("Exporting") as work:
            results = watched(self.results(self.saved(), publishing, name), work)
            lines = [line_of(each, form) for each in results if not (is_strict and each.doubts)]
        return "".join([BYTE_ORDER_MARK, HEADER, *lines] if form is Form.CSV else lines)


def watched(results: Iterator[Description | Failure], work: Work) -> Iterator[Description]:
    for result in results:
        work.step()
        yield _unless_failed(result)


def _unless_failed(result: Description | Failure) -> Description:
    if isinstance(result, Failure):
        raise InputError(result.message)
    return result


def shown(description: Description) -> Record:
    """A paragraph in pieces, each with the facts that pointing at it shows."""
    sentences = [list(_pieces(each)) for each in description.sentences]
    return {"id": description.id, "topic": description.topic, "sentences": sentences, "doubts": description.doubts}


def _pieces(sentence: Sentence) -> Iterator[Record]:
    """An outline's values have a fact each. A sentence of the grammar has its facts as a whole."""
    facts, done = [each.to_dict() for each in sentence.facts], 0
    for start, end, place in sentence._values:
        if done <= start < end:
            yield {"text": sentence.text[done:start], "facts": []}
            yield {"text": sentence.text[start:end], "facts": [facts[place]]}
            done = end
    yield {"text": sentence.text[done:], "facts": [] if sentence._values else facts}
