"""`check`: what is wrong with a lexicon's outlines, found by filling them for the whole collection."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import NamedTuple

from kg2text.common.english.dictionary import LISTS
from kg2text.common.errors import InputError
from kg2text.common.words import folded_words
from kg2text.describing.facts.values import words_of
from kg2text.describing.lexicon.notation import Condition, Loop, Outline, Route, Slot, Words, walk
from kg2text.describing.outlines.flaws import REMEDIES, flaws
from kg2text.describing.outlines.items import Scope, Trace
from kg2text.describing.outlines.paragraphs import Compiled, Outliner, Paragraph
from kg2text.describing.outlines.units import claimed_units
from kg2text.describing.profile.profile import Kind, PathProfile, Profile
from kg2text.describing.profile.report import cut, quoted
from kg2text.describing.profile.studying import study
from kg2text.describing.reading.links import Standing
from kg2text.graphs.source import drawn

_LITERAL = re.compile(r"\d[\d,.]*\d|\d|(?<=[a-z,] )[A-Z][\w-]+")
_WELL_FILLED, _MOST_EXAMPLES, _MOST_LACKING = 0.5, 3, 40


class Finding(NamedTuple):
    kind: str
    outline: str
    things: int  # How many it affects.
    message: str
    is_error: bool = False
    sentence: int = 0  # Counted from 1; 0 for the whole outline.
    nodes: tuple[str, ...] = ()  # Some of those things.

    def __str__(self) -> str:
        place = f"{self.outline}, sentence {self.sentence}" if self.sentence else self.outline
        count = f" ({self.things:,} thing{'s' * (self.things > 1)})" if self.things else ""
        return f"{'error' if self.is_error else 'advice'}: {place}: {self.message}{count}"

    def to_dict(self) -> dict[str, object]:
        level = "error" if self.is_error else "advice"
        where = {"outline": self.outline, "sentence": self.sentence or None}
        return {"level": level, "kind": self.kind, **where, "things": self.things, "message": self.message}


class _Asked(NamedTuple):
    """A path that an outline reads, in the loops that it stands in."""

    loops: tuple[Loop, ...]
    route: Route
    sentence: int

    @property
    def whole(self) -> Route:
        """From the thing."""
        routes = [each for each in (*(loop.route for loop in self.loops), self.route) if each.steps]
        return Route(
            "/".join(each.text for each in routes) or ".", tuple(step for each in routes for step in each.steps)
        )


@dataclass
class _Tally:
    """What one outline made of its things."""

    compiled: Compiled
    unfound: list[_Asked]
    nodes: list[str] = field(default_factory=list)
    taken: set[object] = field(default_factory=set)
    lacking: Counter[tuple[str, str]] = field(default_factory=Counter)
    flawed: dict[tuple[str, str], list[str]] = field(default_factory=dict)  # Things, by a kind of finding and its text.
    examples: dict[tuple[str, str], str] = field(default_factory=dict)
    texts: dict[bytes, str] = field(default_factory=dict)

    def note(self, kind: str, what: str, node: str, example: str = "") -> None:
        self.flawed.setdefault((kind, what), []).append(node)
        self.examples.setdefault((kind, what), example)


def check(
    outliner: Outliner,
    nodes: Iterable[str],
    is_of_all: bool = True,
    watch: Callable[[Paragraph], None] = lambda _: None,
) -> list[Finding]:
    """Errors first, and then what affects the most things. Unless it `is_of_all` topics, an outline may fit none."""
    tallies = {each: _Tally(each, list(_asked(each.outline))) for each in outliner.compiled}
    for node in nodes:
        if compiled := outliner.for_node(node):
            _take(tallies[compiled], node, watch)
    used = [tally for tally in tallies.values() if tally.nodes or is_of_all] or list(tallies.values())
    findings = [finding for tally in used for finding in _findings(tally)]
    return sorted(findings, key=lambda each: (not each.is_error, -each.things))


def _asked(outline: Outline) -> Iterator[_Asked]:
    for number, line in enumerate(outline.sentences, 1):
        for alternative, loops in walk(line.choice):
            for element in alternative.elements:
                if isinstance(element, Condition):
                    routes = [element.route, *(each for each in element.operands if isinstance(each, Route))]
                    yield from (_Asked(loops, route, number) for route in routes)
                elif isinstance(element, Slot | Loop):
                    yield _Asked(loops, element.route, number)
                    inner = Loop(
                        element.route, (), element.at, (), isinstance(element, Loop) and element.is_of_statements
                    )
                    yield from (_Asked((*loops, inner), each.route, number) for each in element.filters if each.route)


def _take(tally: _Tally, node: str, watch: Callable[[Paragraph], None]) -> None:
    tally.nodes.append(node)
    try:
        paragraph = tally.compiled.fill(node)
        tally.unfound = [each for each in tally.unfound if not _is_found(tally.compiled, each, paragraph)]
    except InputError as error:
        tally.note("too costly", str(error), node)
        return
    watch(paragraph)
    tally.taken.update(paragraph.trace.taken)
    tally.lacking.update(set(paragraph.trace.lacking))
    if not paragraph.sentences:
        tally.note("no paragraph", "", node, words_of(paragraph.topic.value) or "a thing with no name")
    for kind, what, text in dict.fromkeys(flaws(paragraph)):
        tally.note(kind, what, node, text)
    text = " ".join(each.text for each in paragraph.sentences)
    if text and tally.texts.setdefault(blake2b(text.encode(errors="replace"), digest_size=8).digest(), node) != node:
        tally.note("duplicate", "", node, text)


def _is_found(compiled: Compiled, asked: _Asked, paragraph: Paragraph) -> bool:
    find, scopes = compiled.compiler.finder.find, [Scope(paragraph.topic, Trace())]
    for loop in asked.loops:
        items = [
            item for scope in scopes for item in find(loop.route, scope, Standing.LIMITED, loop.is_of_statements).items
        ]
        scopes = [Scope(item, Trace(), loop.is_of_statements) for item in items[:50]]
    return any(found.items or found.withheld for scope in scopes for found in [find(asked.route, scope)])


def _findings(tally: _Tally) -> Iterator[Finding]:
    outline, count, finder = tally.compiled.outline, len(tally.nodes), tally.compiled.compiler.finder
    if not count:
        message = "it fits nothing; kg2text inspect lists the classes, and an outline with no class fits every topic"
        yield Finding("fits nothing", outline.name, 0, message, is_error=True)
        return
    profile = study(outline.name, drawn(tally.nodes), finder.links)
    for path, asked in {each.whole.text: each for each in tally.unfound}.items():
        near = difflib.get_close_matches(path, [each.text for each in profile.paths], n=2, cutoff=0.5)
        message = f"nothing has the path {path}" + (f"; the nearest are {' and '.join(near)}" if near else "")
        yield Finding("no such path", outline.name, count, message, True, asked.sentence)
    yield from _never_filled(tally, {asked.sentence for asked in tally.unfound})
    yield from _of_paragraphs(tally)
    yield from _of_terms(tally)
    yield from _of_units(tally, profile)
    yield from _unsupported(outline, profile, count)
    yield from _unsaid(tally, profile)


def _never_filled(tally: _Tally, explained: set[int]) -> Iterator[Finding]:
    """A later alternative may be there for things that are yet to come, so only first ones count."""
    outline, guesses = tally.compiled.outline, tally.compiled.outline.guessed_units
    for number, line in enumerate(outline.sentences, 1):
        waits_for_a_unit = any(route.text in line.text for route in guesses)
        if number not in explained and not waits_for_a_unit and line.choice[0] not in tally.taken:
            what = "it is" if tally.taken.isdisjoint(line.choice) else "its first alternative is"
            message = f"{what} never filled: {cut(line.choice[0].text, 100)}"
            yield Finding("never filled", outline.name, len(tally.nodes), message, sentence=number)


def _of_paragraphs(tally: _Tally) -> Iterator[Finding]:
    for (kind, what), nodes in tally.flawed.items():
        example = quoted([tally.examples[kind, what]], 160)
        message = {
            "no paragraph": f"the first sentence cannot be filled, as for {example}; give it an alternative after ||",
            "duplicate": f"another thing has the same paragraph, as in {example}; say what tells them apart",
            "too costly": what,
            **{own: f"{what} {remedy.format(example=example)}".strip() for own, remedy in REMEDIES.items()},
        }.get(kind, f"a {kind}, {quoted([what])}, as in {example}")
        is_error = kind == "no paragraph" and len(nodes) == len(tally.nodes)
        yield Finding(kind, tally.compiled.outline.name, len(nodes), message, is_error, nodes=tuple(nodes))


def _of_terms(tally: _Tally) -> Iterator[Finding]:
    for table in dict.fromkeys(table for table, _ in tally.lacking):
        lacking = [(value, count) for (own, value), count in tally.lacking.most_common() if own == table]
        listed = ", ".join(f"{quoted([value], 200)} ({count})" for value, count in lacking[:_MOST_LACKING])
        more = f", and {len(lacking) - _MOST_LACKING} more" if len(lacking) > _MOST_LACKING else ""
        count = min(len(tally.nodes), sum(count for _, count in lacking))
        yield Finding(
            "missing term",
            tally.compiled.outline.name,
            count,
            f"the table {table} lacks {listed}{more}; add them, unless a fallback is meant",
        )


def _of_units(tally: _Tally, profile: Profile) -> Iterator[Finding]:
    outline, count = tally.compiled.outline, len(tally.nodes)
    for each in claimed_units(outline, profile, tally.compiled.compiler.finder):
        if not each.is_supported and each.sentence is not None:
            message = f"nothing in the data says that {each.path} is in {each.unit}; if it is, say so under units"
            yield Finding("unsupported unit", outline.name, count, message, sentence=each.sentence + 1)
    for route, unit in outline.guessed_units.items():
        message = f"{route.text} is not said until its unit, {unit}, is confirmed by moving it to units"
        yield Finding("guessed unit", outline.name, count, message)


def _unsupported(outline: Outline, profile: Profile, count: int) -> Iterator[Finding]:
    """Numbers and names in an outline's own words. German gives every noun a capital."""
    texts = [profile.name, profile.comment, *profile.names]
    texts += [
        text
        for path in profile.paths
        for text in (path.text, path.label, path.comment, path.leads_to, *dict(path.values))
    ]
    known = set(folded_words(" ".join(texts)))
    for number, line in enumerate(outline.sentences, 1):
        own = (
            each.text
            for alternative, _ in walk(line.choice)
            for each in alternative.elements
            if isinstance(each, Words)
        )
        literals = [each for text in own for each in _LITERAL.findall(text) if outline.is_english or each[0].isdigit()]
        if odd := [each for each in dict.fromkeys(literals) if not known.issuperset(folded_words(each))]:
            message = f"{quoted(odd)} is not in the profile; keep it only if it is true of every thing"
            yield Finding("unsupported words", outline.name, count, message, sentence=number)


def _unsaid(tally: _Tally, profile: Profile) -> Iterator[Finding]:
    outline, finder = tally.compiled.outline, tally.compiled.compiler.finder
    said = {finder.resolved(asked.whole.steps[:1]) for asked in _asked(outline)}

    said |= {
        finder.resolved(each.steps)
        for each in profile.paths
        if any(other.same_as == each.text and finder.resolved(other.steps[:1]) in said for other in profile.paths)
    }

    def is_missed(path: PathProfile) -> bool:
        is_telling = path.kind is not Kind.ADDRESS and path.distinct != 1 and not path.same_as and path.text != "a"
        is_wanted = path.is_direct and not finder.links.things.entry(path.predicate).skip
        is_wanted &= (LISTS["record_keeping"] | LISTS["stamping"] | LISTS["identifying"]).isdisjoint(
            path.label.lower().split()
        )
        return is_telling and is_wanted and path.share >= _WELL_FILLED and finder.resolved(path.steps) not in said

    if missed := list(filter(is_missed, profile.paths)):
        message = "well-filled paths that are never said: " + ", ".join(
            f"{each.text} ({each.share:.0%})" for each in missed[:_MOST_LACKING]
        )
        yield Finding("never said", outline.name, round(max(each.share for each in missed) * len(tally.nodes)), message)
