"""JSON as a table: a list of triples, or of records that have names."""

from collections.abc import Iterator
from typing import Any

from kg2text.graphs.readers import limits
from kg2text.graphs.readers.cells import items_in
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.frames import as_rows, read_bare_triples, read_headed
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.table.layout import named_layout
from kg2text.graphs.readers.table.rows import SAMPLE_ROWS
from kg2text.graphs.readers.words import key_of, words

Record = dict[str, Any]
_FORMAT = "JSON table"


def read_records(values: list[Any], reading: Reading) -> PropertyGraph | None:
    """Triples as lists or as objects, or things that have names. None for any other JSON."""
    if values and all(isinstance(each, list) and len(each) == 3 for each in values):
        return read_bare_triples(_FORMAT, as_rows(values), reading)
    if not _are_records(values):
        return None
    records = list(map(_with_own_properties, values))
    header = _header(records)
    if not _fits(header, records):
        return None
    if named_layout(header, [cells for _, cells in as_rows(_cells(header, records[:SAMPLE_ROWS]))], 1):
        return read_headed(_FORMAT, header, _cells(header, records), reading)
    return _read_things(records if len(records) > 1 else _wrapped(records[0]), reading)


def _read_things(records: list[Record], reading: Reading) -> PropertyGraph | None:
    unread: list[str] = []
    flat = [dict(_columns(record, "", unread)) for record in records]
    header = _header(flat)
    if len(flat) < 2 or words("name", "leading_name").isdisjoint(map(key_of, header)) or not _fits(header, flat):
        return None
    if unread:
        reading.omitted["nested too deep"] += len(unread)
        reading.warnings.append(f"of the objects in a list only names are read, and not {min(unread)!r} or the like")
    return read_headed(_FORMAT, header, _cells(header, flat), reading)


def _are_records(values: Any) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(each, dict) for each in values)


def _header(records: list[Record]) -> list[str]:
    return list(dict.fromkeys(key for record in records for key in record))


def _fits(header: list[str], records: list[Record]) -> bool:
    return len(header) * len(records) <= limits.FILE_BYTES // limits.BYTES_A_CELL


def _cells(header: list[str], records: list[Record]) -> Iterator[list[Any]]:
    return ([record.get(key) for key in header] for record in records)


def _with_own_properties(record: Record) -> Record:
    inner = record.get("properties")
    if not isinstance(inner, dict):
        return record
    return {key: value for key, value in (inner | record).items() if key != "properties"}


def _wrapped(outer: Record) -> list[Record]:
    """The records of `{"count": 2, "mills": [...]}`. One that has a name is a thing itself, and no wrapper."""
    lists = [value for value in outer.values() if _are_records(value)]
    return list(map(_with_own_properties, lists[0])) if len(lists) == 1 and not _name_key(outer, "") else []


def _columns(record: Record, before: str, unread: list[str]) -> Iterator[tuple[str, Any]]:
    """`owner` for an object's name, and `owner town` for the rest. `unread` gets a heading for each value lost."""
    name = _name_key(record, "") if before else ""
    for key, value in record.items():
        heading = before if key == name else f"{before} {key}".strip()
        if isinstance(value, dict):
            yield from _columns(value, heading, unread)
        elif any(isinstance(item, dict) for item in items_in(value)):
            yield heading, list(_names(value, heading, unread))
        else:
            yield heading, value


def _names(items: list[Any], heading: str, unread: list[str]) -> Iterator[Any]:
    """A cell has no room for what else each item has. A list of which some have no name would pass for whole."""
    objects = [item for item in items if isinstance(item, dict)]
    names = [_name_key(each, heading) for each in objects]
    for each, name in zip(objects, names, strict=True):
        unread += [f"{heading} {key}" for key in each if key != name or not all(names)]
    if all(names):
        yield from (item[_name_key(item, heading)] if isinstance(item, dict) else item for item in items)


def _name_key(record: Record, heading: str) -> str:
    """`name`; or `ingredient`, in a list of `ingredients`; or `title`."""
    texts = {key_of(key): key for key, value in record.items() if isinstance(value, str) and value}
    wanted = (*sorted(words("name")), key_of(heading).removesuffix("s"), *sorted(words("leading_name")))
    return next((texts[each] for each in wanted if each in texts), "")
