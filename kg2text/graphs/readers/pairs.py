"""kg2text's own JSON Lines of graphs and their texts. Every name is used exactly as it is written."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from string import digits
from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Reference, Triple
from kg2text.graphs.names import printable
from kg2text.graphs.readers.cells import is_missing
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.roles import read_roles, read_share, role_of
from kg2text.graphs.readers.words import key_of

Key = str | int
_FIELDS = ("subject", "predicate", "object")


def read_pair(record: dict[str, Any], key: str, reading: Reading) -> Example:
    asserted = _plainly_asserted(record["triples"], reading)
    rows = [[row[field] for field in _FIELDS] if isinstance(row, dict) else row for row in asserted]
    if any(not isinstance(row, list) or len(row) != 3 for row in rows):
        raise InputError("each triple must be [subject, predicate, object]")
    key_for = _typed if any(type(subject) is int for subject, _, _ in rows) else _name
    entities = _listed(record.get("entities", []), key_for)
    named = [(key_for(subject), _name(predicate), key_for(value)) for subject, predicate, value in rows]
    number = _numbered(entities, [end for subject, _, value in named for end in (subject, value)])
    triples = tuple(Triple(number[subject], predicate, number[value]) for subject, predicate, value in named)
    graph = KnowledgeGraph(tuple(entities.values()), triples, printable(record.get("title", "")))

    texts = record.get("texts", record.get("text"))
    texts = [] if texts is None else texts  # As a data frame exports a missing one.
    references = [Reference(printable(text)) for text in ([texts] if isinstance(texts, str) else texts)]
    if "groups" in record and len(asserted) == len(record["triples"]):
        if len(references) != 1 or sorted(n for group in record["groups"] for n in group) != list(range(len(triples))):
            raise InputError("groups needs one text, and must list each triple's number, from 0, exactly once")
        references = [replace(references[0], groups=tuple(tuple(group) for group in record["groups"] if group))]
    return Example(key, graph, tuple(r for r in references if r.text), printable(record.get("category", "")))


def _listed(items: list[Any], key_for: Callable[[Any], Key]) -> dict[Key, Entity]:
    """The entities by their ids. One without an id has its name for one."""
    entities: dict[Key, Entity] = {}
    for item in ({"name": each} if isinstance(each, str) else each for each in items):
        entity = Entity(_name(item["name"]), printable(item.get("type", "")))
        key = key_for(item.get("id", entity.name))
        if "id" in item and entities.get(key, entity) != entity:
            raise InputError(f"two entities have the id {key!r}; give each one of its own")
        entities[key] = entity
    return entities


def _numbered(entities: dict[Key, Entity], ends: list[Key]) -> dict[Key, int]:
    """The position of each of the triples' ends: an id, a listed entity's name, or else a new one, which is added."""
    number = {key: position for position, key in enumerate(entities)}
    ids = (str(key) for key, entity in entities.items() if key != entity.name)
    id_starts = {each.rstrip(digits) for each in ids if each[-1] in digits} - {""}  # Beside p1 and p2, p3 is a slip.
    by_name = defaultdict(list)
    for position, entity in enumerate(entities.values()):
        by_name[entity.name].append(position)
    for end in (each for each in ends if each not in number):
        name = str(end)
        if len(by_name[name]) > 1:
            raise InputError(f"several entities are called {name!r}, so a triple must give the id of one")
        if not by_name[name]:
            if name.rstrip(digits) in id_starts and name[-1] in digits:
                raise InputError(f"no entity has the id {name!r}; list it, also if that is its name")
            by_name[name].append(len(entities))
            entities[end] = Entity(name)
        number[end] = by_name[name][0]
    return number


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


def _typed(value: Any) -> Key:
    """Where the ids are numbers, the string "2" is a value."""
    return value if type(value) is int else _name(value)


def _name(value: Any) -> str:
    if not isinstance(value, str | int | float) or not printable(str(value)):
        raise InputError(f"{json.dumps(value)} cannot be a name")
    return printable(str(value))


def pair_to_json(example: Example) -> str:
    """The line that `read_pair` reads as `example`, less its entities' aliases and its texts' alignments."""
    graph = example.graph
    record: dict[str, Any] = {
        "id": example.id,
        "title": graph.title,
        "category": example.category,
        "entities": [{"name": entity.name, "type": entity.type} for entity in graph.entities],
        "triples": graph.named_triples(),
        "texts": [reference.text for reference in example.references],
    }
    implied = KnowledgeGraph.from_triples(graph.named_triples()).entities
    if implied == tuple(entity._replace(aliases=()) for entity in graph.entities):
        del record["entities"]
    elif len({entity.name for entity in graph.entities}) < len(graph.entities):  # Namesakes would merge.
        record["entities"] = [{"id": n, "name": each.name, "type": each.type} for n, each in enumerate(graph.entities)]
        record["triples"] = graph.triples
    return json.dumps({key: value for key, value in record.items() if value != ""}, ensure_ascii=False)


def is_written_pairs(beginning: str) -> bool:
    """Whether a file that begins so is one that `pair_to_json` wrote."""
    first = beginning.partition("\n")[0]
    return first.startswith('{"id": "') and '"triples": [[' in first and ']], "texts": [' in first
