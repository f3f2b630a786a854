"""Working out a class's profile from a sample of its things."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

from kg2text.common.dates import Date, Interval
from kg2text.common.english.dates import date_in_words
from kg2text.describing.facts.facts import Hit
from kg2text.describing.facts.values import (
    Duration,
    Phrase,
    Position,
    Quantity,
    Referent,
    Value,
    last_date,
    words_of,
)
from kg2text.describing.lexicon.paths import Step
from kg2text.describing.profile.profile import ALL_VALUES, Kind, PathProfile, Profile
from kg2text.describing.reading import wikibase
from kg2text.describing.reading.links import Link, Links, Read, Standing
from kg2text.describing.reading.values import best_hits
from kg2text.describing.reading.view import View
from kg2text.graphs.addresses import key_words, local_name
from kg2text.graphs.names import printable
from kg2text.graphs.source import REIFYING, Sample
from kg2text.graphs.terms import LABEL, RDF, RDFS, TYPE, Literal, is_iri, text_of

_MOST_VALUES, _MOST_NODES, _MOST_PATHS = 40, 6, 400  # The first two are of one thing.
FURTHER_THINGS, _DEEPEST, _SHORTEST_PROSE = 150, 4, 14  # The last is in words.
_RARE = 0.03


class _Frontier(NamedTuple):
    """The nodes that a path has reached, by the place of the thing that it started from."""

    before: PathProfile | None
    nodes: Mapping[int, Sequence[str]]
    looked_at: int  # How many things.
    depth_left: int


def study(name: str, sample: Sample, links: Links, depth: int = _DEEPEST) -> Profile:
    """Of the paths with up to `depth` steps."""
    things, study = links.things, _Study(links)
    waiting = deque([_Frontier(None, {at: [node] for at, node in enumerate(sample.nodes)}, len(sample.nodes), depth)])
    paths: list[PathProfile] = []
    while waiting and len(paths) < _MOST_PATHS:
        for path, further in study.paths_from(waiting.popleft()):
            paths.append(path)
            waiting += [further] if further else []
    _compare(paths)
    names = [things.referent(node).name for node in sample.nodes]
    classes = Counter(each for node in sample.nodes[:FURTHER_THINGS] for each in things.classes(node))
    comments = (
        study.comment(text_of(each)) for each, count in classes.items() if count == min(len(names), FURTHER_THINGS)
    )
    return Profile(name, sample.total, sample.nodes, names, paths, min(filter(None, comments), default=""))


class _Study:
    def __init__(self, links: Links) -> None:
        self._links, self._things, self._view = links, links.things, links.view
        self._from = cache(self._links_from)

    def _links_from(self, node: str, step: Step) -> list[Link]:
        links = self._links.follow(node, (step,))
        return [link for link in links if link.standing is not Standing.WITHHELD]

    def paths_from(self, frontier: _Frontier) -> Iterator[tuple[PathProfile, _Frontier | None]]:
        holders: dict[Step, dict[int, list[str]]] = {}
        for thing, nodes in frontier.nodes.items():
            for node in nodes:
                for step in self._steps_at(node, frontier.before):
                    holders.setdefault(step, {}).setdefault(thing, []).append(node)
        for step in self._in_order(holders, frontier):
            if frontier.before and len(holders[step]) < _RARE * frontier.looked_at:
                continue
            found = {
                thing: [each for node in own for each in self._from(node, step)] for thing, own in holders[step].items()
            }
            path = self._path(step, frontier, found)
            if path.kinds and not self._goes_without_saying(path):
                yield path, self._further(path, frontier, found)

    def _goes_without_saying(self, path: PathProfile) -> bool:
        """The names of the things that a path leads to are its values, and its line gives their class."""
        is_a_name = path.predicate in self._things.names.predicates and path.mean < 1.2 and not path.steps[-1].backward
        return (len(path.steps) > 1 and (is_a_name or (path.predicate == TYPE and path.distinct < 2))) or (
            is_a_name and path.predicate == LABEL
        )

    def _in_order(self, holders: Mapping[Step, Mapping[int, object]], frontier: _Frontier) -> list[Step]:
        """A table's columns keep their order."""
        first = next(iter(frontier.nodes.values()), [""])[0]
        if self._view.ordering.is_meant(first):
            return sorted(holders, key=lambda step: step.backward)
        return sorted(holders, key=lambda step: (step.backward, -len(holders[step]), step.predicates))

    def _steps_at(self, node: str, before: PathProfile | None) -> Iterator[Step]:
        view, last = self._view, before.steps[-1] if before else None
        predicates = [*view.properties(node), *sorted(view.predicates_of(node).difference(view.properties(node)))]
        steps = [Step((each,)) for each in dict.fromkeys(map(self._usual_form, predicates))]
        if before is None or before.is_private:
            steps += [Step((each,), backward=True) for each in view.pointing_at(node) if not each.startswith(RDF)]
        for step in steps:
            is_back = last and step.predicates == last.predicates and step.backward != last.backward
            if not is_back and step.predicates[0] not in REIFYING:
                yield step

    def _usual_form(self, predicate: str) -> str:
        direct = wikibase.direct_form(predicate)
        return direct if direct in self._view.predicates else predicate

    def _path(self, step: Step, frontier: _Frontier, found: Mapping[int, list[Link]]) -> PathProfile:
        predicate, before = step.predicates[0], frontier.before
        text = ("^" if step.backward else "") + self._spelling(predicate)
        path = PathProfile(
            f"{before.text}/{text}" if before else text,
            (*(before.steps if before else ()), step),
            predicate,
            self._things.entry(predicate).label,
            self.comment(predicate),
            " or ".join(
                local_name(text_of(each))
                for each in self._view.objects(predicate, RDFS + "range")
                if is_iri(text_of(each))
            ),
        )
        read = {thing: [(link, self._links.read(link)) for link in own[:_MOST_VALUES]] for thing, own in found.items()}
        read = {
            thing: kept for thing, own in read.items() if (kept := [each for each in own if not each[1].is_missing])
        }
        if read:
            counts = [len(found[thing]) for thing in read]
            path.share, path.most, path.mean = len(read) / frontier.looked_at, max(counts), sum(counts) / len(counts)
            self._count_values(path, read)
        return path

    def _count_values(self, path: PathProfile, read: Mapping[int, list[tuple[Link, Read]]]) -> None:
        path.by_thing = {thing: [_shown(link, each.value) for link, each in own] for thing, own in read.items()}
        pairs = [pair for own in read.values() for pair in own]
        path.kinds = dict(_commonest(Counter(_kind(each.value) for _, each in pairs)))
        values = Counter(text for own in path.by_thing.values() for text in own if text)
        path.distinct, path.total, path.values = len(values), len(pairs), _commonest(values)[:ALL_VALUES]
        if amounts := [amount for _, each in pairs if (amount := _amount(each.value)) is not None]:
            path.least_and_greatest, path.are_whole = (
                (min(amounts), max(amounts)),
                all(each == each.to_integral() for each in amounts),
            )
        nodes = [each.value for _, each in pairs if isinstance(each.value, Referent) and each.value.node in self._view]
        path.leads_to = next((noun for noun, _ in _commonest(Counter(each.noun for each in nodes))), "")
        path.is_private = bool(nodes) and len({each.node for each in nodes}) > 0.9 * len(nodes)
        path.limited = sum(link.standing is Standing.LIMITED for link, _ in pairs)
        path.roles = self._roles([link for link, _ in pairs if link.holder][:FURTHER_THINGS])

    def _roles(self, links: Sequence[Link]) -> dict[str, list[str]]:
        roles: dict[str, set[str]] = {}
        for link in links:
            for role, values in link.roles.said.items():
                roles.setdefault(role, set()).update(_shown(Link(""), value) for value in values)
            used = {predicate for subject, predicate, _ in link.trail if subject == link.holder}
            for predicate in self._view.predicates_of(link.holder) - used - {TYPE, *REIFYING}:
                own = self._from(link.holder, Step((predicate,)))
                shown = (_shown(each, self._links.read(each).value) for each in own)
                roles.setdefault(self._spelling(predicate), set()).update(shown)
        return {role: sorted(own - {""})[:3] for role, own in sorted(roles.items()) if own - {""}}

    def _further(self, path: PathProfile, frontier: _Frontier, found: Mapping[int, list[Link]]) -> _Frontier | None:
        """Past another thing a path takes one more step, and past a node in between several."""
        is_in_between = path.kind is Kind.NODE or (path.is_private and not self._are_labelled(found))
        depth = frontier.depth_left - 1 if is_in_between or not frontier.before else 0
        if path.kind not in (Kind.THING, Kind.NODE) or path.predicate == TYPE or frontier.depth_left < 2:
            return None
        if frontier.before and not is_in_between and (frontier.before.kind is Kind.NODE or frontier.before.is_private):
            depth = min(1, frontier.depth_left - 1)
        nodes = {
            thing: [text_of(link.term) for link in own[:_MOST_NODES] if link.term in self._view]
            for thing, own in found.items()
            if thing < FURTHER_THINGS
        }
        nodes = {thing: own for thing, own in nodes.items() if own}
        depth = depth if is_in_between or path.is_private else min(depth, 1)
        return _Frontier(path, nodes, min(frontier.looked_at, FURTHER_THINGS), depth) if nodes and depth > 0 else None

    def _are_labelled(self, found: Mapping[int, list[Link]]) -> bool:
        names = [self._things.names.of_node(text_of(own[0].term)) for own in found.values() if own]
        return 2 * sum(name.is_labelled and bool(name.text) for name in names) > len(names)

    def _spelling(self, predicate: str) -> str:
        return spelling(predicate, self._view)

    def comment(self, term: str) -> str:
        comments = best_hits([Hit(each) for each in self._view.objects(term, RDFS + "comment")])
        return printable(text_of(comments[0].term)) if comments else ""


def spelling(predicate: str, view: View) -> str:
    """The shortest step that means just this predicate."""
    if predicate == TYPE:
        return "a"
    local = local_name(predicate)
    is_plain = local.replace(" ", "").replace("_", "").replace("-", "").isalnum() and local not in ("a", "and", "or")
    namesakes = set(map(wikibase.direct_form, view.spellings((local,))))
    if is_plain and namesakes == {wikibase.direct_form(predicate)}:
        return local
    if not is_iri(predicate):
        return '"' + (key_words(predicate.replace('"', " ")) if '"' in predicate else predicate) + '"'
    for prefix, start in view.lexicon.own.prefixes.items():
        if predicate.startswith(start) and predicate[len(start) :].replace("_", "").isalnum():
            return f"{prefix}:{predicate[len(start) :]}"
    return f"<{predicate}>"


def _commonest(counts: Counter[Any]) -> list[tuple[Any, int]]:
    """Ties go by a hash, so that they are a fair sample, and the same from any source."""
    return sorted(counts.items(), key=lambda pair: (-pair[1], crc32(pair[0].encode(errors="replace")), pair[0]))


def _kind(value: Value | None) -> Kind:
    match value:
        case None:
            return Kind.ADDRESS
        case bool():
            return Kind.FLAG
        case Referent():
            return Kind.THING if value.name else Kind.NODE
        case Date() | Interval():
            return Kind.DATE
        case Quantity():
            return Kind.MEASURE if value.unit else Kind.NUMBER
        case Duration() | Position():
            return Kind.MEASURE
    return Kind.PROSE if words_of(value).count(" ") >= _SHORTEST_PROSE else Kind.TEXT


def _amount(value: Value | None) -> Decimal | None:
    if isinstance(value, Quantity):
        return value.amount
    date = last_date(value)
    return Decimal(date.year) if date and date.year is not None else None


def _shown(link: Link, value: Value | str | None) -> str:
    """A value as a test or a table of terms can name it."""
    match value:
        case str():
            return value
        case Date():
            return date_in_words(value)
        case Quantity():
            amounts = (f"{each:f}" for each in (value.amount, value.least, value.most) if each is not None)
            return f"{' to '.join(amounts)} {value.unit}".strip()
        case Phrase() | Duration():
            return ("" if isinstance(value, Phrase) else " ").join(_shown(link, each) for each in value.parts)
        case Interval():
            return f"{_shown(link, value.start)} to {_shown(link, value.end)}".strip()
        case bool():
            return printable(link.term.text) if isinstance(link.term, Literal) else str(value).lower()
    return printable(words_of(value))


def _compare(paths: Sequence[PathProfile]) -> None:
    """Which paths say the same, and which occur together."""
    by_values: dict[object, str] = {}
    by_things: dict[object, str] = {}
    for path in paths:
        early = {thing: own for thing, own in path.by_thing.items() if thing < FURTHER_THINGS}
        if path.distinct > 1 and len(early) > 2:
            values = frozenset((thing, frozenset(map(str.casefold, own))) for thing, own in early.items())
            path.same_as = "" if by_values.setdefault(values, path.text) == path.text else by_values[values]
        if len(path.steps) == 1 and path.share < 1 and len(path.by_thing) > 2:
            things = frozenset(path.by_thing)
            path.goes_with = "" if by_things.setdefault(things, path.text) == path.text else by_things[things]
