"""A shallow parse of a sentence into links between the entities that it names.

A sentence is read as names with words between them. Each name after the first either opens a clause, or is
linked to an earlier name by the words before it. A parse gives every triple one link and leaves no word over.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from kg2text.graphs.grammar import is_finite_verb, is_participle
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.words import PREPOSITIONS

_TOKEN = re.compile(r"['’]s?(?!\w)|\w+|[^\s\w\"“”‘-]")
_BOUNDARIES = frozenset({",", ".", ";", "(", ")", "and", "but", "while", "which", "who", "that", "whose", "where", "with"})
_RELATIVES = frozenset({"which", "who", "that", "whose", "where"})
_CONNECTORS = _BOUNDARIES | {"it", "its", "they", "their", "'s"}
_IDLE = frozenset({"a", "an", "the", "also", "both", "there"})
_LEMMAS = {
    **dict.fromkeys(["is", "are", "was", "were", "being"], "be"),
    **dict.fromkeys(["has", "had", "having"], "have"),
    **dict.fromkeys(["'", "’", "’s"], "'s"),
    "an": "a",
}


class Frame(NamedTuple):
    """The words that state one triple: `lead FIRST core SECOND tail`, without tense, number or articles."""

    forward: bool  # Whether FIRST is the subject.
    lead: str
    core: str
    tail: str


class Link(NamedTuple):
    triple: int
    frame: Frame
    first: int  # Places in the sentence's list of names.
    second: int


class Slot(NamedTuple):
    """Where the sentence holds a name."""

    start: int
    end: int
    name: str


@dataclass(frozen=True)
class _Gap:
    """The words before a name, as the tail of the name before, connectors, and a core."""

    tail: tuple[str, ...]
    connectors: frozenset[str]
    core: tuple[str, ...]
    finite: bool  # Whether the core begins with a verb that needs a subject.


def find_slots(text: str, graph: KnowledgeGraph) -> list[Slot]:
    """Where `text` holds an entity's whole name. Only a first letter may differ in case."""
    names = sorted({entity.name for entity in graph.entities if entity.name}, key=len, reverse=True)
    slots: list[Slot] = []
    for name in names:
        for spelling in dict.fromkeys((name, name[0].upper() + name[1:])):
            start = text.find(spelling)
            while start >= 0:
                end = start + len(spelling)
                joined = (start and text[start - 1].isalnum()) or text[end : end + 1].isalnum()
                if not joined and all(end <= slot.start or slot.end <= start for slot in slots):
                    slots.append(Slot(start, end, name))
                start = text.find(spelling, start + 1)
    return sorted(slots)


def _tokens(text: str) -> list[str]:
    return [_LEMMAS.get(token, token) for token in _TOKEN.findall(text.lower())]


def _bare(tokens: list[str]) -> tuple[str, ...]:
    """Without articles and plural endings, and without a `be` that only helps a participle or preposition."""
    words = [re.sub(r"(?<=[a-z]{2}[^isu])s$", "", re.sub(r"(?<=\w\w)ies$", "y", word)) for word in tokens if word not in _IDLE]
    if words[:2] == ["have", "been"]:
        words[:2] = ["be"]
    helps = len(words) > 1 and words[0] == "be" and (words[1] in PREPOSITIONS or is_participle(words[1]))
    return tuple(words[helps:])


@lru_cache(maxsize=1 << 12)
def bare_words(text: str) -> str:
    """`text` as a frame would hold it."""
    return " ".join(_bare(_tokens(text)))


@lru_cache(maxsize=1 << 15)
def _read_gap(text: str, protected: tuple[str, ...]) -> _Gap:
    """`protected` are the predicates' words, in which `and` or `with` is no boundary."""
    tokens = _tokens(text)
    inside = {
        at + offset
        for words in map(_tokens, protected)
        for at in range(len(tokens))
        if tokens[at : at + len(words)] == words
        for offset in range(len(words))
    }

    def is_boundary(at: int) -> bool:
        before = tokens[at - 1] if at else ""
        governed = tokens[at] in ("with", "which") and before and before not in _BOUNDARIES and (before in PREPOSITIONS or is_participle(before) or before.endswith("s"))
        return tokens[at] in _BOUNDARIES and at not in inside and not governed

    start = end = next((at for at in range(len(tokens)) if is_boundary(at)), 0)
    while end < len(tokens) and (tokens[end] in _CONNECTORS or tokens[end] == "also") and end not in inside:
        end += 1
    connectors, rest = frozenset(tokens[start:end]), [token for token in tokens[end:] if token != "also"]
    while rest and rest[-1] in (",", "(", ":"):
        rest.pop()
    core = _bare(rest)
    if "with" in connectors and "be" not in core and "have" not in core:
        core = ("have", *core)
    elif rest[:1] in (["a"], ["the"]) and connectors <= {",", "(", "and"} and connectors and core and "be" not in core and core[-1] in PREPOSITIONS:
        # `Paris, the capital of France` says `is`. The same words may open a clause, which `_lead` undoes.
        core = ("be", *core)
    elif rest == ["be", "a"] or (rest == ["a"] and connectors):
        core = ("be", "a")
    if "of which" in " ".join(core):
        connectors |= {"which"}
    return _Gap(_bare(tokens[:start]), connectors, core, bool(rest) and (rest[0] in ("be", "have") or is_finite_verb(text.split()[0] if not connectors else rest[0])))


class _State(NamedTuple):
    links: tuple[Link, ...]
    subjects: tuple[int, ...]  # The names that a verb after `and` or a comma could belong to.
    lead: tuple[int, str] | None  # A clause's opening words, while no link has used them.


def parses(
    text: str, slots: list[Slot], graph: KnowledgeGraph, allows: Callable[[int, Frame], bool]
) -> Iterator[tuple[Link, ...]]:
    """Each way to read `text` as stating every triple once, by frames that `allows(triple, frame)`."""
    triples = graph.named_triples()
    protected = tuple(sorted({predicate for _, predicate, _ in triples}))
    edges = [0, *(edge for slot in slots for edge in slot[:2]), len(text)]
    gaps = [_read_gap(text[start:end], protected) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    closing = _bare([token for token in _tokens(text[edges[-2] :]) if token not in (".", ")", ",")])
    tails = [" ".join(gap.tail) for gap in gaps[1:-1]] + [" ".join(closing)]

    def extend(at: int, state: _State) -> Iterator[tuple[Link, ...]]:
        if at == len(slots):
            if len(state.links) == len(triples) and state.lead is None:
                yield state.links
            return
        gap, used = gaps[at], {link.triple for link in state.links}
        for first, core in _attachments(at, gap, state):
            lead = state.lead[1] if state.lead and state.lead[0] == first else ""
            for number, (subject, _, value) in enumerate(triples):
                forward = (subject, value) == (slots[first].name, slots[at].name)
                if number in used or not (forward or (value, subject) == (slots[first].name, slots[at].name)):
                    continue
                subjects = state.subjects if first in state.subjects else (*state.subjects, first)
                # After `The capital of S`, a relative clause about S may come before the `is`.
                for own_lead in dict.fromkeys((lead, "")) if not gap.connectors & _RELATIVES else ("",):
                    frame = Frame(forward, own_lead, core, tails[at])
                    if allows(number, frame):
                        waiting = None if state.lead and state.lead == (first, own_lead) else state.lead
                        # The subject of `The capital of S is O and has ...` is no longer S.
                        after = tuple(each for each in subjects if each != first) + (at,) if own_lead else subjects
                        yield from extend(at + 1, _State((*state.links, Link(number, frame, first, at)), after, waiting))
        opens = gap.connectors & _BOUNDARIES and not gap.finite and state.lead is None
        if opens and not tails[at]:
            yield from extend(at + 1, _State(state.links, (at,), (at, _lead(gap.core))))

    if slots and not tails[0]:
        yield from extend(1, _State((), (0,), (0, " ".join(_bare(_tokens(text[: slots[0].start]))))))


def _lead(core: tuple[str, ...]) -> str:
    return " ".join(core[core[:1] == ("be",) :])


def _attachments(at: int, gap: _Gap, state: _State) -> Iterator[tuple[int, str]]:
    """The earlier names that the name at `at` may be linked to, each with the words that would link them."""
    core, before = " ".join(gap.core), at - 1
    last = state.links[-1] if state.links and state.links[-1].second == before else None
    if gap.connectors & _RELATIVES:
        yield before, core
        if last and last.frame.core == ",":  # `Austin, Texas, which ...`
            yield last.first, core
        return
    coordinated = bool(gap.connectors & {"and", "but", "while", ".", ";", "it", "its", "they", "their"})
    if not gap.core:
        if last and gap.connectors and last.frame.forward and last.frame.core != "," and not last.frame.lead:
            yield last.first, last.frame.core  # The next item of a list.
        if not coordinated:
            yield before, "," if gap.connectors & {",", "("} else "'s" * bool(gap.connectors)
        return
    if last and len(gap.core) == 1 and gap.core[0] in PREPOSITIONS and not gap.finite:
        verb = last.frame.core.split()[:-1]
        if verb and last.frame.core.split()[-1] in PREPOSITIONS:
            yield last.first, " ".join([*verb, core])  # `born in Oakby on 9 April`
        if not coordinated:
            yield before, core
        return
    if not coordinated and not gap.finite:
        yield before, core
    if gap.connectors != {"'s"}:
        yield from ((subject, core) for subject in reversed(state.subjects) if subject != before or gap.finite or coordinated)
