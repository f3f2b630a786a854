"""What stands between a written paragraph and a published one: its edit, its length, and the last release."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from kg2text.common.errors import InputError
from kg2text.describing.output.edits import Edit, edited, read_edits, whole_sentences
from kg2text.describing.output.result import Description
from kg2text.describing.running.job import Failure
from kg2text.describing.selection.ledger import OVER_THE_LIMIT
from kg2text.describing.selection.request import Request
from kg2text.graphs.readers.source import read_parsed

TOO_LONG = "its first sentence is longer than --max-chars"

Release = Mapping[str, list[tuple[str, str | None]]]  # By id, each text and its fragment if it had one.


@dataclass(frozen=True)
class Publishing:
    edits: Mapping[str, Edit] = field(default_factory=dict)
    max_chars: int | None = None
    earlier: Release | None = None

    def __post_init__(self) -> None:
        if self.max_chars is not None and self.max_chars < 1:
            raise InputError(f"--max-chars must be 1 or more, not {self.max_chars}")

    @classmethod
    def of(cls, edits: str | Path | None, max_chars: int | None, earlier: str | Path | None = None) -> "Publishing":
        own = {} if edits is None else read_edits(edits)
        return cls(own, max_chars, None if earlier is None else read_parsed(earlier, parse_release))

    @property
    def needs_facts(self) -> bool:
        return bool(self.edits) or self.earlier is not None

    def published(self, results: Iterable[Description | Failure], request: Request) -> Iterator[Description | Failure]:
        if self.earlier is not None and not request.shard.is_whole:
            raise InputError(
                "--changed-since must see the whole collection to tell what has gone, so it cannot go with --shard"
            )
        finished = (self._finished(each) if isinstance(each, Description) else each for each in results)
        return finished if self.earlier is None else _changes(finished, self.earlier, request.about is None)

    def _finished(self, description: Description) -> Description:
        description = edited(description, self.edits)
        return description if self.max_chars is None else _shortened(description, self.max_chars)


def _shortened(description: Description, most: int) -> Description:
    if len(description.text) <= most:
        return description
    sentences, count = whole_sentences(description), 0
    while count < len(sentences) and len(replace(description, sentences=tuple(sentences[: count + 1])).text) <= most:
        count += 1
    cut = description.omitted.get(OVER_THE_LIMIT, 0) + sum(len(each.facts) for each in sentences[count:])
    doubts = description.doubts if count else (*description.doubts, TOO_LONG)
    return replace(
        description,
        sentences=tuple(sentences[:count]),
        omitted=description.omitted | {OVER_THE_LIMIT: cut},
        doubts=doubts,
    )


def _changes(
    results: Iterable[Description | Failure], earlier: Release, is_of_all: bool
) -> Iterator[Description | Failure]:
    """Nothing is said to have gone unless every input was read to its end."""
    unseen, warnings = dict.fromkeys(earlier), list[str]()
    for result in results:
        unseen.pop(result.id, None)
        if isinstance(result, Failure):
            is_of_all = False
            yield result
        elif _is_as_it_was(result, earlier):
            warnings += result.warnings  # They may be the reader's, and so must not go with it.
        else:
            yield replace(result, warnings=tuple(dict.fromkeys([*warnings, *result.warnings])))
            warnings = []
    for each in unseen if is_of_all else ():
        yield Description("", each, "", (), {}, (), gone=True)


def _is_as_it_was(result: Description, earlier: Release) -> bool:
    versions = earlier.get(result.id, ())
    return any(text == result.text and html in (None, result.to_html()) for text, html in versions)


def parse_release(text: str) -> Release:
    """What `describe --json` printed."""
    release: dict[str, list[tuple[str, str | None]]] = defaultdict(list)
    for number, line in enumerate(text.split("\n"), 1):
        try:
            record = json.loads(line) if line.strip() else {"error": ""}
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict) and ("error" in record or "gone" in record):
            continue
        if not (isinstance(record, dict) and all(isinstance(record.get(key), str) for key in ("id", "text"))):
            raise InputError(f"line {number} is no record with an id and a text; give what describe --json printed")
        release[record["id"]].append((record["text"], record.get("fragment")))
    return dict(release)
