"""A shallow parse of a sentence into links between the entities that it names.

A sentence is read as names with words between them. Each name after the first either opens a clause, or is
linked to an earlier name by the words before it. A parse gives every triple one link and leaves no word over.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kg2text.checking.gaps import BOUNDARIES, RELATIVES, Gap, read_gaps
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.words import PREPOSITIONS

_COORDINATORS = frozenset({"and", "but", "while", ".", ";"})
_PRONOUNS = frozenset({"it", "its", "they", "their"})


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


class _State(NamedTuple):
    links: tuple[Link, ...]
    subjects: tuple[int, ...]  # The names that a verb after `and` or a comma could belong to.
    owners: tuple[int, ...]  # Those that only `it` or `the capital is` can go back to.
    opener: tuple[int, str] | None  # A clause's first name and the words before it, until a link uses them.


def find_slots(text: str, graph: KnowledgeGraph) -> list[Slot]:
    """Where `text` holds an entity's whole name. Only a first letter may differ in case."""
    names = sorted({entity.name for entity in graph.entities if entity.name}, key=lambda n: (-len(n), n))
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


def between(text: str, slots: list[Slot]) -> list[str]:
    """The text before each slot, and after the last."""
    edges = [0, *(edge for slot in slots for edge in slot[:2]), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def parses(
    text: str, slots: list[Slot], graph: KnowledgeGraph, allows: Callable[[int, Frame], bool]
) -> Iterator[tuple[Link, ...]]:
    """Each way to read `text` as stating every triple once, by frames that `allows(triple, frame)`."""
    triples = graph.named_triples()
    gaps = read_gaps(between(text, slots), graph)

    def extend(at: int, state: _State) -> Iterator[tuple[Link, ...]]:
        if at == len(slots):
            if len(state.links) == len(triples) and state.opener is None:
                yield state.links
            return
        gap, tail, used = gaps[at], gaps[at + 1].tail, {link.triple for link in state.links}
        for first, core in _attachments(at, gap, state):
            names = slots[first].name, slots[at].name
            for number, (subject, _, value) in enumerate(triples):
                if number in used or names not in ((subject, value), (value, subject)):
                    continue
                for lead, after in _after_link(first, at, gap, state):
                    link = Link(number, Frame(names == (subject, value), lead, core, tail), first, at)
                    if allows(number, link.frame):
                        yield from extend(at + 1, after._replace(links=(*state.links, link)))
        if gap.connectors & BOUNDARIES and not gap.finite and state.opener is None and not tail:
            lead = gap.core.removeprefix("be ")
            yield from extend(at + 1, _State(state.links, (at,), state.owners + state.subjects, (at, lead)))

    if slots and not gaps[1].tail:
        yield from extend(1, _State((), (0,), (), (0, gaps[0].core)))


def _after_link(first: int, at: int, gap: Gap, state: _State) -> Iterator[tuple[str, _State]]:
    """The lead that a link from `first` to `at` may use, and the state that follows."""
    subjects = state.subjects if first in state.subjects else (*state.subjects, first)
    if gap.core.endswith(" be") and not gap.finite:  # After `S's capital is O`, a verb can no longer belong to S.
        subjects, state = (
            tuple(each for each in subjects if each != first),
            state._replace(owners=(*state.owners, first)),
        )
    if not state.opener or state.opener[0] != first:
        yield "", state._replace(subjects=subjects)
        return
    lead = state.opener[1]
    if not lead:
        yield "", state._replace(subjects=subjects, opener=None)
        return
    if not gap.connectors & RELATIVES:
        # Nor after `The capital of S is O`.
        yield lead, _State(state.links, (at,), (*state.owners, first), None)
    if gap.connectors or not gap.finite:  # `The capital of S, which is in A, is O`
        yield "", state._replace(subjects=subjects)


def _attachments(at: int, gap: Gap, state: _State) -> Iterator[tuple[int, str]]:
    """The earlier names that the name at `at` may be linked to, each with the words that would link them."""
    core, before = gap.core, at - 1
    last = state.links[-1] if state.links and state.links[-1].second == before else None
    in_apposition = last and last.frame.core in (",", "in")  # `Austin, Texas, which ...`
    if gap.connectors & RELATIVES and "and" not in gap.connectors:
        yield before, core
        if last and in_apposition:
            yield last.first, core
        return
    coordinated = bool(gap.connectors & (_COORDINATORS | _PRONOUNS))
    if not core:
        if last and gap.connectors and last.frame.forward and last.frame.core != ",":
            yield last.first, " ".join(filter(None, (last.frame.lead.rpartition(" ")[0], last.frame.core)))  # A list.
        if not coordinated:
            yield before, "," if gap.connectors & {",", "("} else "'s" * bool(gap.connectors)
            if last and in_apposition and gap.connectors == {","}:
                yield last.first, ","
        return
    if last and core in PREPOSITIONS and not gap.finite:
        *verb, preposition = last.frame.core.split() or [""]
        if verb and preposition in PREPOSITIONS:
            yield last.first, " ".join([*verb, core])  # `born in Oakby on 9 April`
        if not coordinated:
            yield before, core
        if core in ("in", "from"):
            yield last.first, core
        return
    if not coordinated and not gap.finite:
        yield before, core
    if gap.connectors != {"'s"}:
        yield from ((each, core) for each in reversed(state.subjects) if each != before or gap.finite or coordinated)
        if gap.connectors & _PRONOUNS or (coordinated and not gap.finite):
            yield from ((each, core) for each in reversed(state.owners))
