"""The E2E challenge's tables: a meaning representation such as `name[The Weir], food[Thai]`, and a text."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, pairwise

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Reference
from kg2text.graphs.names import predicate_words, printable

_SLOT = re.compile(r"\s*([^\[\],]+)\[([^\[\]]*)\]\s*(?:,|$)")
_SLOTS, _TEXT = ("mr", "meaning_representation"), ("ref", "human_reference", "target", "reference", "text")


def is_e2e(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a table's first rows hold E2E's header, and a record under it."""
    return any(_column(header, _SLOTS) is not None and any(map(_SLOT.match, row)) for header, row in pairwise(rows))


def read_e2e(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Example]:
    """From rows with their line numbers. Those of one meaning representation are one example."""
    (_, header), *body = dropwhile(lambda row: _column(row[1], _SLOTS) is None, rows)  # A title may stand above.
    slots, text = _column(header, _SLOTS) or 0, _column(header, _TEXT)
    texts: dict[KnowledgeGraph, list[Reference]] = {}
    for line, cells in body:
        try:
            if any(cell.strip() for cell in cells[len(header) :]) or len(cells) <= slots:
                raise InputError(f"it has {len(cells)} cells, and the header {len(header)}")
            own = texts.setdefault(graph_of_slots(cells[slots]), [])
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        if text is not None and text < len(cells) and (written := printable(cells[text])):
            own.append(Reference(written))
    return [Example(str(number), graph, tuple(own)) for number, (graph, own) in enumerate(texts.items(), 1)]


def graph_of_slots(written: str) -> KnowledgeGraph:
    """The slot `name` is the subject of all the others."""
    if len(written) > 1 << 12 or _SLOT.sub("", written).strip() or not written.strip():
        raise InputError(f"{printable(written)[:80]!r} is not an E2E list of slot[value]")
    slots = [(predicate_words(slot.strip()), printable(value)) for slot, value in _SLOT.findall(written)]
    name = next((value for slot, value in slots if slot == "name" and value), None)
    if name is None:
        raise InputError("this E2E record has no name[...], so its facts have no subject")
    graph = KnowledgeGraph.from_triples((name, slot, value) for slot, value in slots if slot != "name" and value)
    return graph if graph.triples else KnowledgeGraph((Entity(name),))


def _column(header: Sequence[str], names: Sequence[str]) -> int | None:
    return next((place for place, cell in enumerate(header) if cell.strip().lower() in names), None)
