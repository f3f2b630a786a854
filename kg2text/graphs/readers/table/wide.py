"""A table with a row for each thing, whose header names the predicates."""

from collections.abc import Iterable
from itertools import chain, pairwise
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.graphs.readers.cells import Cells, is_missing, node_name
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.roles import NO_ROLES, Roles, role_of
from kg2text.graphs.readers.table.evidence import Body, column, is_number, most, repeats, shape
from kg2text.graphs.readers.table.headings import Heading, label_columns
from kg2text.graphs.readers.table.labelled import join_labels
from kg2text.graphs.readers.table.rows import Row, refuse_row
from kg2text.graphs.readers.words import words
from kg2text.graphs.terms import LABEL, TYPE, is_blank, is_iri


class _Identity(NamedTuple):
    """The columns that say which thing a row is about."""

    id: int | None
    name: list[int]  # Joined by spaces.


def read_wide(rows: Iterable[Row], headings: list[Heading], body: Body, cells: Cells) -> None:
    reading, labels = cells.reading, label_columns(headings)
    identity = _identity(headings, body, labels, reading)
    key = identity.name if identity.id is None else [identity.id]
    places = [at for at in range(len(headings)) if at not in (identity.id, *identity.name, *labels.values())]
    if not places and identity.id is not None and identity.name and not most(_is_address, column(body, identity.id)):
        raise InputError("it holds ids and their labels, and no facts; give it to --labels")
    units, time = _unit_columns(headings, places, body), _time_column(headings, places, body, key)
    places = [at for at in places if at != time and at not in units.values()]
    predicates = {at: _predicate(headings[at], headings[labels.get(key[0], key[0])], at in labels) for at in places}
    is_gephi = [heading.text for heading in headings[:2]] == ["Id", "Label"]
    drawn = {at for at in places if is_gephi and headings[at].key in words("layout")}
    seen: set[str] = set()
    repeated, unheaded = 0, set()
    for line, row in rows:
        row += [""] * (len(headings) - len(row))
        join_labels(row, labels, cells)
        name = " ".join(row[at] for at in identity.name if row[at])
        written = name if identity.id is None else headings[identity.id].node(row[identity.id]) or name
        if not written:
            refuse_row(line, f"has no {headings[key[0]].text or 'name'}", reading)
            continue
        if written.rstrip(":").lower() in words("total") and all(is_number(row[at]) for at in places if row[at]):
            reading.dropped["rows of totals"] += 1
            continue
        subject = cells.node(written)
        repeated += subject in seen and not is_iri(subject) and not is_blank(subject)
        seen.add(subject)
        if name and written != name:
            cells.add(subject, LABEL, name)
        for at, predicate in predicates.items():
            if not row[at]:
                continue
            if is_missing(row[at]):
                reading.omitted["missing value"] += 1
            elif at in drawn:
                reading.omitted["layout attribute"] += 1
            elif predicate:
                roles = _roles(row, {"time": time, "unit": units.get(at)}) if units or time is not None else NO_ROLES
                for value in _values(row[at], headings[at]):
                    # An age of 34 is not the thing whose id is 34, nor a grade of A the one whose id is A.
                    cells.add(subject, predicate, value, roles, may_link=len(value) > 1 and not value.isdigit())
            elif not headings[at].text:
                unheaded.add(at + 1)
    if unheaded:
        reading.warnings.append(f"columns with no heading are not read: number {', '.join(map(str, sorted(unheaded)))}")
    if repeated and time is None:
        reading.warnings.append(f"{repeated} row(s) repeat a name or an id, and are read as more about the same thing")
        reading.doubts.append("rows that share a name")


def _identity(headings: list[Heading], body: Body, labels: dict[int, int], reading: Reading) -> _Identity:
    places = [
        at for at, heading in enumerate(headings) if (heading.text or column(body, at)) and at not in labels.values()
    ]
    places = [at for at in places if not _holds_secrets(headings[at], column(body, at), reading)]
    if not places:
        raise InputError("every column holds secrets, so nothing names a row's thing; add a column headed name")

    def find(*lists: str) -> int | None:
        return next((at for at in places if headings[at].key in words(*lists)), None)

    first = places[0]
    is_id = not headings[first].key or headings[first].key in words("id") or headings[first].key.endswith(" id")
    if not is_id and first not in labels and most(is_number, column(body, first)):  # year, country, population
        addresses = (at for at in places if most(_is_address, column(body, at)))
        worded = (at for at in places if not most(is_number, column(body, at)))
        first = next(chain(addresses if headings[first].tool == "SPARQL" else (), worded), first)
        places = [first, *(at for at in places if at != first)]
    cells = column(body, first)
    is_address = most(_is_address, cells)
    identifier = (
        first
        if is_id or is_address or first in labels
        else next((at for at in places if headings[at].key == "id"), None)
    )
    others = [at for at in places if at != identifier]
    given, family, name = find("given_name"), find("family_name"), find("name")
    if identifier in labels or not others:
        return _Identity(identifier, [])
    if given is not None and family is not None and name in (None, family):
        return _Identity(identifier, [given, family])
    if name is not None:
        return _Identity(identifier, [name])
    leading = headings[others[0]]
    if identifier != first or leading.key in words("leading_name") or leading.key.endswith(" name"):
        return _Identity(identifier, others[:1])
    # Running numbers name nothing, so the next column must, if it can.
    if most(str.isdigit, cells) and not most(is_number, column(body, others[0])) and not leading.is_list:
        reading.warnings.append(f"no column is headed name, so the column {leading.text} names each row's thing")
        return _Identity(identifier, others[:1])
    return _Identity(identifier, [])


def _holds_secrets(heading: Heading, cells: list[str], reading: Reading) -> bool:
    is_secret = reading.options.is_secret
    return is_secret is not None and any(is_secret(heading.name, cell) for cell in cells)


def _is_address(cell: str) -> bool:
    return shape(cell) == "address"


def _predicate(heading: Heading, subject: Heading, is_labelled: bool) -> str:
    """`country` for `countryLabel` and a labelled `country_id`, and `price` for `Product Price` beside `Product`."""
    if heading.name == "rdf:type":
        return TYPE
    is_from_label_service = heading.name.endswith("Label") and subject.name.endswith("Label")
    if is_from_label_service or (is_labelled and heading.key.endswith(" id")):
        return heading.stem
    if subject.stem and heading.key.startswith(f"{subject.stem} ") and not subject.is_in("given_name"):
        return heading.key.removeprefix(f"{subject.stem} ")
    return heading.name


def _unit_columns(headings: list[Heading], places: list[int], body: Body) -> dict[int, int]:
    """For a column of numbers, the next one if that holds their units."""
    units = {}
    for at, unit_at in pairwise(places):
        measure, unit = headings[at], headings[unit_at].key
        is_its_own = role_of(unit.removeprefix(f"{measure.key} ")) == "unit" and unit.startswith(f"{measure.key} ")
        if (is_its_own or (role_of(unit) == "unit" and measure.is_in("measure"))) and most(is_number, column(body, at)):
            units[at] = unit_at
    return units


def _time_column(headings: list[Heading], places: list[int], body: Body, key: list[int]) -> int | None:
    """In a table with a row for each thing and year, the year belongs to each of the row's facts."""
    things = [" ".join(cells[at] for at in key if at < len(cells)) for cells in body]
    times = (at for at in places if role_of(headings[at].key) == "time")
    return next(times, None) if repeats(things) and len(places) > 1 else None


def _roles(row: list[str], columns: dict[str, int | None]) -> Roles:
    return Roles({role: row[at] for role, at in columns.items() if at is not None and not is_missing(row[at])})


def _values(cell: str, heading: Heading) -> list[str]:
    if not heading.is_list:
        return [cell]
    # APOC writes a node's labels as `:Person:Actor`.
    parts = node_name(cell).split(":" if cell.startswith(":") else ";")
    return [part.strip() for part in parts if part.strip()]
