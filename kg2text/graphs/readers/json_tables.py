"""JSON as a table: a list of triples, or of records that have names."""

from collections.abc import Iterable, Iterator
from typing import Any

from kg2text.graphs.readers import limits
from kg2text.graphs.readers.cells import items_in
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.frames import as_rows, read_bare_triples, read_headed
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.roles import role_of
from kg2text.graphs.readers.table.identity import NARROW
from kg2text.graphs.readers.table.layout import named_layout
from kg2text.graphs.readers.table.rows import SAMPLE_ROWS
from kg2text.graphs.readers.words import key_of, words

Record = dict[str, Any]
_FORMAT = "JSON table"
_SHOWN, _LONGEST_HEADING = 8, 200
_LIMITS = ("end", "negated", "affirmed", "hedge", "share", "percentage", "current", "former", "expired")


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
    naming = words("name", "leading_name", "family_name") | (words("id", "naming") if len(header) > NARROW else set())
    has_names = any(key_of(key) in naming or key_of(key).rpartition(" ")[2] in naming for key in header)
    if len(flat) < 2 or not has_names or not _fits(header, flat):
        return None
    if unread:
        shown = ", ".join(sorted(set(unread))[:_SHOWN])
        reading.warnings.append(f"of inner objects that have names, only those are read, and not {shown}")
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
    return list(map(_with_own_properties, lists[0])) if len(lists) == 1 and not _name_of(outer, "") else []


def _columns(record: Record, before: str, unread: list[str]) -> Iterator[tuple[str, Any]]:
    """`size height` for a key of an inner object. `unread` gets a heading for each value that has no column."""
    for key, value in record.items():
        heading = f"{before} {key}".strip()
        if not any(isinstance(item, dict) for item in items_in(value)):
            yield heading, value
        elif len(heading) > _LONGEST_HEADING:  # It would be copied for each inner key.
            unread.append(heading[:_LONGEST_HEADING])
        elif isinstance(value, list):
            yield heading, _names(value, heading, unread)
        elif name := _name_of(value, ""):
            unread += _unread_keys(value, heading)  # They are about another thing.
            yield heading, name
        else:
            yield from _columns(value, heading, unread)


def _names(items: list[Any], heading: str, unread: list[str]) -> list[Any]:
    """A cell has no room for what else each item has. A list of which some have no name would pass for whole."""
    objects = [item for item in items if isinstance(item, dict)]
    is_an_opinion = key_of(heading).startswith(tuple(words("opinion")))  # Its `name` is its writer's.
    if is_an_opinion or not all(_name_of(each, heading) and not _is_limited(each) for each in objects):
        unread.append(heading)
        return []
    unread += [key for each in objects for key in _unread_keys(each, heading)]
    return [_name_of(item, heading) if isinstance(item, dict) else item for item in items]


def _is_limited(item: Record) -> bool:
    """Whether its name alone might say what is no longer so, or never was."""
    return any(isinstance(value, bool) or role_of(key_of(key)) in _LIMITS for key, value in item.items())


def _naming_keys(record: Record, heading: str) -> list[str]:
    """`name`; or a first and a last name; or `ingredient`, in a list of `ingredients`; or `title`."""
    texts = {key_of(key): key for key, value in record.items() if isinstance(value, str) and value}

    def first(wanted: Iterable[str]) -> list[str]:
        return [texts[each] for each in sorted(wanted) if each in texts][:1]

    parts = first(words("given_name")) + first(words("family_name"))
    own = first([key_of(heading).removesuffix("s")]) or first(words("leading_name"))
    return first(words("name")) or (parts if len(parts) == 2 else own)


def _name_of(record: Record, heading: str) -> str:
    return " ".join(record[key] for key in _naming_keys(record, heading))


def _unread_keys(record: Record, heading: str) -> list[str]:
    return [f"{heading} {key}" for key in record.keys() - _naming_keys(record, heading)]
