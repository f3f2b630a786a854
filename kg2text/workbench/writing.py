"""The page on which an outline is written: its class's paths, its preview, its findings, and a chat's help."""

import json
from collections.abc import Iterator, Sequence
from time import monotonic

import tomli

from kg2text.common.errors import InputError
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.outlines.drafting.answers import guesses_in, with_units_settled
from kg2text.describing.outlines.paragraphs import Compiled, Paragraph, varied
from kg2text.describing.output.outlined import outlined
from kg2text.describing.profile.profile import Kind, Profile
from kg2text.describing.profile.report import cut
from kg2text.describing.running.collection import Collection
from kg2text.describing.running.drafts import Drafter
from kg2text.describing.running.writer import GENERAL, Writer
from kg2text.graphs.terms import text_of
from kg2text.workbench import documents
from kg2text.workbench.session import Record, Session, shown

_SHOWN, _VALUES_SHOWN, _LONGEST_VALUE = 8, 4, 40
_PREVIEW_SECONDS = 0.04  # Then the things that have been filled by then must do.
_TELLING = 20  # Things, by which an outline is known to be a class's.


class Desk:
    """The page sends its whole unsaved lexicon as `text`. `index` is the place of the outline in it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._opened: tuple[str, Collection] | None = None
        self._telling: dict[str | None, list[str]] = {}  # By class, the things that a check has found to differ.

    def _collection(self, text: str) -> tuple[Collection, Pack]:
        """It is opened again only if more than the outlines has changed, so what it has read stays."""
        lexicon = self._session.parsed(text)
        rest = {key: value for key, value in tomli.loads(text).items() if key not in ("outlines", "format_version")}
        key = json.dumps(rest, default=str)
        if not self._opened or self._opened[0] != key:
            self._opened = key, self._session.collection.with_lexicon(lexicon)
        return self._opened[1], lexicon

    def _own_collection(self, text: str) -> Collection:
        """For long work, which goes on beside the previews."""
        own = self._session.collection.with_lexicon(self._session.parsed(text))
        return Collection.of(own.job, Writer(own.job.request, GENERAL, None).request)

    def open(self, text: str, name: str | None) -> Record:
        with self._session.progress.long("Studying the class"), self._session.progress.urgent():
            collection, lexicon = self._collection(text)
            profile = collection.profile(name)
            index = _outline_of(profile, collection, lexicon)
        return {"index": index, "things": profile.total, "paths": list(_paths(profile))}

    def preview(self, text: str, name: str | None, index: int | None, sentences: Sequence[str] | None) -> Record:
        """With `sentences`, they are first put in the text. A mistake is no failure, as the page keeps its text."""
        with self._session.progress.urgent():
            if sentences is not None and index is not None:
                text = documents.with_sentences(text, index, sentences)
            try:
                return {"text": text, **self._preview(text, name, index)}
            except InputError as error:
                return {"text": text, "mistake": self._mistake(error, sentences or ())}

    def _preview(self, text: str, name: str | None, index: int | None) -> Record:
        collection, lexicon = self._collection(text)
        if index is None or index >= len(lexicon.outlines):
            return {"sentences": None}
        compiled = collection.outliner(lexicon).compiled[index]
        paragraphs = _filled_in_time(compiled, [*self._telling.get(name, ()), *collection.profile(name).nodes])
        return {
            "sentences": [line.text for line in compiled.outline.sentences],
            "serves": compiled.outline.name,
            "guesses": guesses_in(text)[index],
            "paragraphs": [shown(outlined("", each, True)) for each in varied(paragraphs, _SHOWN)],
        }

    def _mistake(self, error: InputError, sentences: Sequence[str]) -> Record:
        fault = error.__context__
        sentence = getattr(fault, "sentence", None)
        if sentence in sentences:
            return {
                "message": str(fault),
                "sentence": sentences.index(sentence) + 1,
                "offset": getattr(fault, "offset", 0),
            }
        return {"message": str(error)}

    def check(self, text: str, name: str | None) -> Record:
        shapes: dict[frozenset[object], Paragraph] = {}
        with self._session.progress.long("Checking") as work:

            def watch(paragraph: Paragraph) -> None:
                work.step()
                shapes.setdefault(frozenset(paragraph.trace.taken), paragraph)

            findings = self._own_collection(text).check(name, watch)
        self._telling[name] = [text_of(each.topic.link.term) for each in varied(shapes.values(), 2 * _SHOWN)]
        return {"findings": [each.to_dict() for each in findings if each.kind != "guessed unit"]}

    def start(self, text: str, name: str | None) -> Record:
        with self._session.progress.long("Drafting"):
            drafted = Drafter(self._own_collection(text), name, "en").offline_text()
        return {"text": documents.with_outline(text, None, drafted)}

    def request(self, text: str, name: str | None, language: str) -> Record:
        with self._session.progress.long("Writing the request"):
            return {"request": Drafter(self._own_collection(text), name, language).request()}

    def answer(self, text: str, name: str | None, index: int | None, reply: str) -> Record:
        with self._session.progress.long("Checking the answer"):
            draft = Drafter(self._own_collection(text), name, "en").from_reply(reply)
        if draft.errors:
            return {"reply": draft.reply()}
        return {"reply": draft.reply(), "text": documents.with_outline(text, index, draft.lexicon)}

    def confirm(self, text: str, index: int, path: str, unit: str) -> Record:
        if not (unit.strip() and 0 <= index < len(self._session.parsed(text).outlines)):
            raise InputError("give a unit for one of the outline's paths")
        return {"text": with_units_settled(text, index, {path: unit.strip()})}


def _filled_in_time(compiled: Compiled, nodes: Sequence[str]) -> Iterator[Paragraph]:
    end = monotonic() + _PREVIEW_SECONDS
    for count, node in enumerate(dict.fromkeys(nodes)):
        if count >= 2 * _SHOWN and monotonic() > end:
            return
        yield compiled.fill(node)


def _outline_of(profile: Profile, collection: Collection, lexicon: Pack) -> int | None:
    """The narrowest that is for all of the class's things."""
    depths = {}
    for index, outline in enumerate(lexicon.outlines):
        found = [
            max(
                (depth for name in outline.classes if (depth := collection.classes.depth(node, name)) is not None),
                default=None,
            )
            for node in profile.nodes[:_TELLING]
        ]
        if not outline.classes or None not in found:
            depths[index] = min((each for each in found if each is not None), default=-1)
    return max(depths, key=depths.__getitem__, default=None)


def _paths(profile: Profile) -> Iterator[Record]:
    for path in profile.paths:
        if path.kind is not Kind.ADDRESS:
            values = [cut(text, _LONGEST_VALUE) for text, _ in path.values[:_VALUES_SHOWN] if text]
            yield {"path": path.text, "share": path.share, "kind": path.kind, "most": path.most, "values": values}
