"""kg2text's own JSON Lines of graphs and their texts. Every name is used exactly as it is written."""

import json
from dataclasses import replace
from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Reference, Triple
from kg2text.graphs.names import printable
from kg2text.graphs.readers.cells import is_missing
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.roles import read_roles, read_share, role_of
from kg2text.graphs.readers.words import key_of

_FIELDS = ("subject", "predicate", "object")


def read_pair(record: dict[str, Any], key: str, reading: Reading) -> Example:
    listed = [{"name": item} if isinstance(item, str) else item for item in record.get("entities", [])]
    entities = {_name(item["name"]): Entity(_name(item["name"]), printable(item.get("type", ""))) for item in listed}
    asserted = _plainly_asserted(record["triples"], reading)
    rows = [[row[field] for field in _FIELDS] if isinstance(row, dict) else row for row in asserted]
    if any(not isinstance(row, list) or len(row) != 3 for row in rows):
        raise InputError("each triple must be [subject, predicate, object]")
    named = [tuple(map(_name, row)) for row in rows]
    for name in (name for subject, _, value in named for name in (subject, value)):
        entities.setdefault(name, Entity(name))
    number = {name: position for position, name in enumerate(entities)}
    triples = tuple(Triple(number[subject], predicate, number[value]) for subject, predicate, value in named)
    graph = KnowledgeGraph(tuple(entities.values()), triples, printable(record.get("title", "")))

    texts = record.get("texts", record.get("text", []))
    references = [Reference(printable(text)) for text in ([texts] if isinstance(texts, str) else texts)]
    if "groups" in record and len(asserted) == len(record["triples"]):
        if len(references) != 1 or sorted(n for group in record["groups"] for n in group) != list(range(len(triples))):
            raise InputError("groups needs one text, and must list each triple's number, from 0, exactly once")
        references = [replace(references[0], groups=tuple(tuple(group) for group in record["groups"] if group))]
    return Example(key, graph, tuple(r for r in references if r.text), printable(record.get("category", "")))


def are_pairs(records: list[Any]) -> bool:
    """A lone list of triples with no text, whose triples have other keys than ours, is an extractor's graph."""
    first = records[0]
    rows = first["triples"] if isinstance(first["triples"], list) else []
    keys = {key for row in rows if isinstance(row, dict) for key in row}
    if keys and not keys.issuperset(_FIELDS):
        return False
    return keys <= {*_FIELDS} or len(records) > 1 or "text" in first or "texts" in first


def _plainly_asserted(rows: list[Any], reading: Reading) -> list[Any]:
    """An example's triple has no room for a denial or an end, so one that has such a limit is left out."""
    kept = []
    for row in rows:
        given = row.items() if isinstance(row, dict) else ()
        cells = {role: value for name, value in given if (role := role_of(key_of(name))) and not is_missing(value)}
        said = read_roles(cells, {}, "").said
        share = read_share(str(cells.get("confidence", 1)))
        if share is not None and share < reading.options.min_confidence:
            reading.dropped["triples below --min-confidence"] += 1
        elif said.keys() & {"negated", "end", "ended", "hedge", "share", "percentage"}:
            reading.dropped["triples that are denied, ended or hedged"] += 1
        else:
            kept.append(row)
    return kept


def _name(value: Any) -> str:
    if not isinstance(value, str | int | float) or not printable(str(value)):
        raise InputError(f"{json.dumps(value)} cannot be a name")
    return printable(str(value))


def pair_to_json(example: Example) -> str:
    """The line that `read_pair` reads as `example`, less its entities' aliases and its texts' alignments."""
    graph = example.graph
    record = {
        "id": example.id,
        "title": graph.title,
        "category": example.category,
        "entities": [{"name": entity.name, "type": entity.type} for entity in graph.entities],
        "triples": graph.named_triples(),
        "texts": [reference.text for reference in example.references],
    }
    if KnowledgeGraph.from_triples(graph.named_triples()).entities == tuple(
        e._replace(aliases=()) for e in graph.entities
    ):
        del record["entities"]
    return json.dumps({key: value for key, value in record.items() if value != ""}, ensure_ascii=False)


def is_written_pairs(beginning: str) -> bool:
    """Whether a file that begins so is one that `pair_to_json` wrote."""
    first = beginning.partition("\n")[0]
    return first.startswith('{"id": "') and '"triples": [[' in first and ']], "texts": [' in first
