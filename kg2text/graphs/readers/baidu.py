"""Baidu's SKE and DuIE: Chinese sentences with the triples that they state."""

from typing import Any

from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Reference
from kg2text.graphs.names import printable


def read_baidu(record: dict[str, Any], key: str) -> Example:
    """The category is the first subject's type, where the file has types."""
    rows = [(s, "", p, o, "") for s, p, o in record.get("triple_list", [])]
    for item in record["spo_list"] if "triple_list" not in record else []:
        subject, value, value_type = (
            (item["subject"], item.get("subject_type", "")),
            item["object"],
            item.get("object_type"),
        )
        if not isinstance(value, dict):
            rows.append((*subject, item["predicate"], value, value_type or ""))
            continue
        # DuIE's further slots, such as the work that a role is in, are predicates of their own.
        for slot, filler in sorted(value.items()):
            predicate = item["predicate"] if slot == "@value" else f"{item['predicate']} {slot}"
            rows.append((*subject, predicate, filler, (value_type or {}).get(slot, "")))
    entities: dict[str, Entity] = {}

    def entity(name: str, kind: str) -> Entity:
        return entities.setdefault(name, Entity(printable(name), kind))

    triples = dict.fromkeys((entity(s, s_type), printable(p), entity(o, o_type)) for s, s_type, p, o, o_type in rows)
    reference = Reference(printable(record["text"]))
    return Example(key, KnowledgeGraph.from_triples(triples), (reference,), rows[0][1] if rows else "")
