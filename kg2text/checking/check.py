"""The check that every sentence of a model must pass."""

from typing import NamedTuple

from kg2text.checking.parse import Link, Slot, find_slots, parses
from kg2text.checking.wordings import Wordings
from kg2text.graphs.graph import KnowledgeGraph


class Verdict(NamedTuple):
    """Why a sentence fails, or if `fault` is empty, how it states its triples."""

    fault: str
    slots: list[Slot]
    links: tuple[Link, ...] = ()


def check(text: str, graph: KnowledgeGraph, wordings: Wordings) -> Verdict:
    """Whether `text` names every entity, states each triple once in its direction, and holds no other word."""
    slots = find_slots(text, graph)
    if missing := {entity.name for entity in graph.entities} - {slot.name for slot in slots}:
        return Verdict(f"does not name {min(missing)}", slots)
    if len(slots) > 2 * len(graph.triples):
        return Verdict("repeats a name", slots)
    links = next(parses(text, slots, graph, lambda n, frame: wordings.allows(graph.triples[n].predicate, frame)), None)
    return Verdict("", slots, links) if links else Verdict("its wording is not known to state these facts", slots)
