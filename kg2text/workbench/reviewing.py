"""Every paragraph of a class, in groups that read alike, with what a person has made of each."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock, Thread
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.common.words import fold
from kg2text.describing.output.edits import Edit, State, fingerprint
from kg2text.describing.output.result import Description
from kg2text.describing.running.job import Failure
from kg2text.describing.running.publishing import Publishing
from kg2text.graphs.names import printable
from kg2text.workbench.files import Change, ConflictError, version_of, version_of_edit
from kg2text.workbench.progress import SupersededError
from kg2text.workbench.session import Record, Session

_PAGE, _MOST_GROUPS, _TELLING_PREDICATES = 25, 200, 4


@dataclass(slots=True)
class Row:
    """A paragraph as it was written, before any edit."""

    id: str
    topic: str
    text: str
    facts: str  # Its fingerprint.
    group: str
    doubts: tuple[str, ...]
    words: str  # What a search looks in.
    findings: tuple[str, ...] = ()

    def state(self, edits: Mapping[str, Edit]) -> State:
        edit = edits.get(self.id)
        return edit.state_for(self.facts, self.text) if edit else State.UNREAD

    def doubts_under(self, edits: Mapping[str, Edit]) -> tuple[str, ...]:
        state = self.state(edits)
        if state is State.LAPSED:
            return *self.doubts, edits[self.id].doubt
        return self.doubts if state is State.UNREAD else ()


@dataclass
class Listing:
    """It grows while a thread writes it."""

    key: str  # Of the lexicon and the class that it is for.
    rows: list[Row] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    is_whole: bool = False


class Query(NamedTuple):
    search: str = ""
    state: str = ""
    doubt: str = ""
    finding: str = ""
    group: str = ""


class Review:
    def __init__(self, session: Session) -> None:
        self._session, self._listing, self._lock = session, Listing(""), Lock()

    def _listing_of(self, name: str | None) -> Listing:
        text = self._session.lexicon.text()
        self._session.saved(text)  # A mistake in it is told now, and not by the thread.
        key = version_of(f"{name}\n{text}")
        with self._lock:
            if self._listing.key != key:
                self._listing = Listing(key)
                Thread(target=self._write, args=(self._listing, text, name), daemon=True).start()
            return self._listing

    def _write(self, listing: Listing, text: str, name: str | None) -> None:
        session, lexicon = self._session, self._session.saved(text)
        try:
            with suppress(SupersededError), session.progress.long("Writing the paragraphs") as work:
                for result in session.results(lexicon, Publishing(), name):
                    work.step()
                    if isinstance(result, Failure):
                        listing.errors.append(result.message)
                    else:
                        listing.rows.append(_row(result))
                by_id, work.label, work.done = {row.id: row for row in listing.rows}, "Checking the paragraphs", 0
                findings = session.collection.with_lexicon(lexicon).check(name, lambda _: work.step())
                for kind, node in {(each.kind, node) for each in findings for node in each.nodes if node in by_id}:
                    by_id[node].findings += (kind,)
        except InputError as error:
            listing.errors.append(str(error))
        finally:
            listing.is_whole = True

    def page(self, name: str | None, query: Query, start: int) -> Record:
        """With no group chosen, it has one paragraph of each, the commonest first."""
        listing, edits = self._listing_of(name), self._session.edits.read()
        is_whole, rows = listing.is_whole, listing.rows[:]
        found = list(_matching(rows, query._replace(group=""), edits))
        sizes, firsts = Counter(row.group for row in found), {row.group: row for row in reversed(found)}
        if query.group:
            listed = [row for row in found if row.group == query.group]
        else:
            listed = found if any(query) else [firsts[group] for group, _ in sizes.most_common()]
        return {
            "key": listing.key, "is_whole": is_whole, "errors": listing.errors[:_PAGE],
            "things": len(rows), "found": len(found), "listed": len(listed), "page": _PAGE,
            "groups": sizes.most_common(_MOST_GROUPS), "group_count": len(sizes),
            "states": Counter(row.state(edits) for row in rows),
            "doubts": Counter(doubt for row in rows for doubt in row.doubts_under(edits)).most_common(_MOST_GROUPS),
            "findings": Counter(finding for row in rows for finding in row.findings).most_common(),
            "rows": [_record(row, edits) | {"alike": sizes[row.group]} for row in listed[start : start + _PAGE]],
        }  # fmt: skip

    def edit(self, name: str | None, key: str, own_id: str, state: State, text: str, seen: str) -> Record:
        row = next((each for each in self._seen(name, key).rows if each.id == own_id), None)
        if row is None or state is State.LAPSED:
            raise InputError("only a paragraph of the collection can be approved or rewritten")
        if state is State.REWRITTEN and not printable(text):
            raise InputError("a rewritten paragraph needs some text")
        edit = Edit(row.id, row.topic, state, printable(text) if state is State.REWRITTEN else row.text, row.facts)
        self._session.edits.change([Change(row.id, None if state is State.UNREAD else edit, seen)])
        return _record(row, self._session.edits.read())

    def approve_all(self, name: str | None, key: str, query: Query, count: int) -> Record:
        """Those that match and are unread. The page has said that `count` match."""
        edits = self._session.edits.read()
        rows = list(_matching(self._seen(name, key).rows[:], query, edits))
        if len(rows) != count:
            raise ConflictError("the list has changed since this page showed it")
        unread = [row for row in rows if row.id not in edits]
        approvals = {row.id: Edit(row.id, row.topic, State.APPROVED, row.text, row.facts) for row in unread}
        self._session.edits.change(Change(own_id, edit, "") for own_id, edit in approvals.items())
        return {"approved": len(approvals)}

    def _seen(self, name: str | None, key: str) -> Listing:
        listing = self._listing_of(name)
        if listing.key != key:
            raise ConflictError("the lexicon has changed since this page showed the paragraph")
        return listing


def _row(result: Description) -> Row:
    words = fold(f"{result.id} {result.topic} {result.text}")
    return Row(result.id, result.topic, result.text, fingerprint(result), _group(result), result.doubts, words)


def _group(result: Description) -> str:
    """An outline's paragraphs read alike if they fill the same sentences, and the grammar's if they begin alike."""
    if result._filled:
        return f"Sentence{'s' * (len(result._filled) > 1)} {', '.join(result._filled)}"
    predicates = dict.fromkeys(fact.predicate for sentence in result.sentences for fact in sentence.facts)
    return f"No outline: {', '.join(list(predicates)[:_TELLING_PREDICATES])}"


def _matching(rows: list[Row], query: Query, edits: Mapping[str, Edit]) -> Iterator[Row]:
    words = fold(query.search).split()

    def has_words(row: Row) -> bool:
        own = f"{row.words} {fold(edits[row.id].text)}" if row.id in edits else row.words
        return all(word in own for word in words)

    return (
        row
        for row in rows
        if (not query.group or row.group == query.group)
        and (not query.finding or query.finding in row.findings)
        and (not query.state or row.state(edits) == query.state)
        and (not query.doubt or query.doubt in row.doubts_under(edits))
        and (not words or has_words(row))
    )


def _record(row: Row, edits: Mapping[str, Edit]) -> Record:
    edit, state = edits.get(row.id), row.state(edits)
    return {
        "id": row.id, "topic": row.topic, "group": row.group, "state": state, "seen": version_of_edit(edit),
        "text": edit.text if edit and state is State.REWRITTEN else row.text,
        "earlier": edit.text if edit and state is State.LAPSED else "",
        "doubts": row.doubts_under(edits), "findings": row.findings,
    }  # fmt: skip
