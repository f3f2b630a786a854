"""A curator's approvals and rewrites, each of which holds only while its paragraph's facts do."""

import json
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.describing.output.result import Description
from kg2text.describing.output.sentence import Sentence
from kg2text.describing.reading.prose import sentences_of
from kg2text.graphs.names import printable
from kg2text.graphs.readers.source import read_parsed

FORMAT_VERSION, EDITOR = 1, "editor"
_HEADER = {"kg2text": "edits", "format_version": FORMAT_VERSION}


class State(StrEnum):
    UNREAD = "unread"
    APPROVED = "approved"
    REWRITTEN = "rewritten"
    LAPSED = "lapsed"


class Edit(NamedTuple):
    id: str
    topic: str  # Only for whoever reads the file.
    state: State
    text: str  # That which was approved, or the new one.
    facts: str  # The `fingerprint` of the paragraph that it was made for.

    def state_for(self, facts: str, text: str) -> State:
        """A rewrite outlives a change of wording. An approval is of the very words."""
        holds = facts == self.facts and (self.state is State.REWRITTEN or text == self.text)
        return self.state if holds else State.LAPSED

    @property
    def doubt(self) -> str:
        """That of the new paragraph, once it has lapsed."""
        if self.state is State.REWRITTEN:
            return "its facts have changed since it was rewritten"
        return "it has changed since it was approved"


def fingerprint(description: Description) -> str:
    """Of a paragraph's topic and the facts that it states, in whatever order and words."""
    facts = (fact for sentence in description.sentences for fact in sentence.facts)
    rows = sorted({(each.subject, each.predicate, each.object, each.qualifier) for each in facts})
    return blake2b(json.dumps([description.topic, rows]).encode(), digest_size=10).hexdigest()


def edited(description: Description, edits: Mapping[str, Edit]) -> Description:
    """A person has looked at what they approved or rewrote, so it has no doubts."""
    if not (edit := edits.get(description.id)):
        return description
    state = edit.state_for(fingerprint(description), description.text)
    if state is State.LAPSED:
        return replace(description, doubts=(*description.doubts, edit.doubt))
    if state is State.APPROVED:
        return replace(description, doubts=())
    facts = tuple(fact for sentence in description.sentences for fact in sentence.facts)
    return replace(description, sentences=(Sentence(edit.text, EDITOR, facts),), doubts=())


def whole_sentences(description: Description) -> list[Sentence]:
    """A rewrite is traced as one sentence, but may be several."""
    parts = []
    for each in description.sentences:
        texts = sentences_of(each.text) if each.by == EDITOR else [each.text]
        parts += [each] if len(texts) < 2 else [Sentence(text, each.by, ()) for text in texts]
    return parts


def read_edits(path: str | Path) -> dict[str, Edit]:
    return read_parsed(path, parse_edits)


def parse_edits(text: str) -> dict[str, Edit]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    edits: dict[str, Edit] = {}
    if lines:
        _check_header(lines[0][1])
    for number, line in lines[1:]:
        edit = _parse_edit(line, number)
        if edits.setdefault(edit.id, edit) != edit:
            raise InputError(f"line {number} is a second edit of {edit.id}; keep one of them")
    return edits


def _check_header(line: str) -> None:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("kg2text") != "edits":
        raise InputError(f"it is no file of edits, whose first line is {json.dumps(_HEADER)}; kg2text serve makes one")
    if header != _HEADER:
        raise InputError(f"its format is not one that this kg2text reads ({FORMAT_VERSION}); upgrade")


def _parse_edit(line: str, number: int) -> Edit:
    try:
        edit = Edit(**json.loads(line))
        is_whole = all(isinstance(each, str) for each in edit) and edit.text.strip()
    except (ValueError, TypeError, RecursionError):
        is_whole = False
    if not is_whole or edit.state not in (State.APPROVED, State.REWRITTEN):
        fields = ", ".join(Edit._fields)
        raise InputError(f"line {number} must be a JSON object with {fields}, whose state is approved or rewritten")
    return edit._replace(state=State(edit.state), text=printable(edit.text))


def edits_text(edits: Mapping[str, Edit]) -> str:
    """A line for each thing, in the order of their ids, so that two people's changes merge."""
    records = [_HEADER, *(edits[each]._asdict() for each in sorted(edits))]
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)
