"""DART's JSON. Its XML is WebNLG's format."""

from typing import Any

from kg2text.graphs.graph import Example, Reference
from kg2text.graphs.names import graph_from_keys, printable


def read_dart(record: dict[str, Any], key: str) -> Example:
    """The category is where the record comes from; the open-domain ones begin with `Wiki`."""
    annotations = record.get("annotations", [])
    if isinstance(annotations, dict):  # The `datasets` library turns a list of records into a record of lists.
        annotations = [dict(zip(annotations, row, strict=True)) for row in zip(*annotations.values(), strict=True)]
    references = tuple(Reference(printable(annotation["text"])) for annotation in annotations)
    graph = graph_from_keys([(s.strip(), p.strip(), o.strip()) for s, p, o in record["tripleset"]])
    return Example(key, graph, references, annotations[0].get("source", "") if annotations else "")
