"""The GEM benchmark's records of WebNLG, DART and E2E, as the `datasets` library writes them."""

from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Example, Reference
from kg2text.graphs.names import graph_from_keys, printable
from kg2text.graphs.readers.e2e import graph_of_slots
from kg2text.graphs.readers.webnlg import split_triple

_WEBNLG_IDS = ("webnlg_id", "webnlg-id")
_TEXTS = ("references", "target", "texts", "text")


def gem_records(records: list[Any]) -> list[Any]:
    """Those of a GEM file, which may hold them under `values`; none for any other."""
    first = records[0] if isinstance(records[0], dict) else {}
    if len(records) == 1 and isinstance(first.get("values"), list) and first["values"]:
        return gem_records(first["values"])
    has_triples = isinstance(first.get("input"), list) and not first.keys().isdisjoint(_WEBNLG_IDS)
    is_of_dart = "tripleset" in first and not first.keys().isdisjoint(_TEXTS)
    return records if "gem_id" in first or has_triples or is_of_dart else []


def read_gem(record: dict[str, Any], key: str) -> Example:
    """A training record has one `target`, and any other has that among its `references`."""
    texts: Any = next(filter(None, map(record.get, _TEXTS)), [])
    references = tuple(Reference(printable(text)) for text in ([texts] if isinstance(texts, str) else texts))
    if "tripleset" in record:
        graph = graph_from_keys([(s.strip(), p.strip(), o.strip()) for s, p, o in record["tripleset"]])
    elif isinstance(record.get("input"), list):
        graph = graph_from_keys([split_triple(triple) for triple in record["input"]])
    elif "meaning_representation" in record:
        graph = graph_of_slots(record["meaning_representation"])
    else:
        raise InputError("it is of a GEM task that has no graph; those of WebNLG, DART and E2E are read")
    category = record.get("category") or next(iter(record.get("target_sources") or ()), "")
    return Example(
        printable(record.get("gem_id", key)), graph, tuple(r for r in references if r.text), printable(category)
    )
