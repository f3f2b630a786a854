"""Which columns of a wide table say what a row is about."""

from itertools import chain
from typing import NamedTuple

from kg2text.common.errors import InputError
from kg2text.graphs.readers.cells import is_bare_id
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.roles import role_of
from kg2text.graphs.readers.table.evidence import Body, column, is_address, is_date, is_number, most, repeats
from kg2text.graphs.readers.table.headings import Heading
from kg2text.graphs.readers.words import words

NARROW = 5  # Columns.
_FEWEST_ROWS, _LONGEST_NAME, _EARLY = 5, 14, 4
_DISTINCT, _NEARLY_ALL = 0.7, 0.95  # Shares of the rows.


class Identity(NamedTuple):
    id: int | None
    name: list[int]  # Joined by spaces.


def find_identity(headings: list[Heading], body: Body, labels: dict[int, int], reading: Reading) -> Identity:
    columns = {at: column(body, at) for at, heading in enumerate(headings) if at not in labels.values()}
    places = [at for at, cells in columns.items() if _may_identify(headings[at], cells, reading)]
    if not places:
        raise InputError("no column can name a row's thing, since each holds secrets; add one headed name")
    first = _first(places, headings, columns, labels)
    identifier: int | None = first
    if not (_is_id(headings[first]) or most(is_address, columns[first]) or first in labels):
        identifier = next((at for at in places if headings[at].key == "id"), None)
    others = [at for at in dict.fromkeys([first, *places]) if at != identifier]
    if identifier in labels or not others:
        return Identity(identifier, [])
    if identifier is not None and _is_stored_as_a_name(headings[identifier]):
        return Identity(identifier, [identifier])
    filled = [at for at in others if 2 * len(columns[at]) >= len(body)]
    name = _headed_name(filled, headings) or _title(others, headings, columns)
    if not name and identifier is None and not _tells_rows_apart(others[0], headings, body):
        name = _most_telling(others, headings, columns, len(body))
        # `track_id` with its `track_name` comes before an `artist_name` that follows it.
        labelled = (at for at in others if at in labels and len(set(columns[at])) >= _NEARLY_ALL * len(body))
        if (own := next(labelled, None)) is not None and (not name or labels[own] < name[0]):
            return Identity(own, [])
    if name or identifier != first:
        return Identity(identifier, name or others[:1])
    return Identity(
        identifier, _after_the_id(headings[others[0]], others[0], columns[first], columns[others[0]], reading)
    )


def _may_identify(heading: Heading, cells: list[str], reading: Reading) -> bool:
    is_secret = reading.options.is_secret
    if not (heading.text or cells) or heading.name == "rdf:type":
        return False
    return not (is_secret and any(is_secret(heading.stored_as or heading.name, cell) for cell in cells))


def _is_id(heading: Heading) -> bool:
    return not heading.key or heading.key in words("id") or heading.key.endswith(" id")


def _is_stored_as_a_name(heading: Heading) -> bool:
    return heading.stored_as.lower() in words("name", "leading_name")


def _first(places: list[int], headings: list[Heading], columns: dict[int, list[str]], labels: dict[int, int]) -> int:
    """The column that leads. In `year, country, population`, that is the second."""
    first = next((at for at in places if headings[at].tool == "Neo4j" and headings[at].name == "id"), places[0])
    if _is_id(headings[first]) or first in labels or not most(is_number, columns[first]):
        return first
    addresses = (at for at in places if most(is_address, columns[at]))
    worded = (at for at in places if not most(is_number, columns[at]))
    return next(chain(addresses if headings[first].tool == "SPARQL" else (), worded), first)


def _headed_name(places: list[int], headings: list[Heading]) -> list[int]:
    given, family, name = (
        [at for at in places if headings[at].key in words(each)][:1] for each in ("given_name", "family_name", "name")
    )
    return given + family if given and family and name in ([], family) else name


def _title(places: list[int], headings: list[Heading], columns: dict[int, list[str]]) -> list[int]:
    """A person has a title. But a work is better known by it than by its number, or by its maker."""
    titles = [at for at in places if headings[at].key in words("leading_name") - {"label"}]
    leading, cells = headings[places[0]], columns[places[0]]
    is_a_code = leading.key.rpartition(" ")[2] in words("id", "numbering") or most(is_number, cells)
    is_a_maker = leading.is_in("maker") or (repeats(cells) and bool(titles) and not repeats(columns[titles[0]]))
    return titles[:1] if is_a_code or is_a_maker else []


def time_column(headings: list[Heading], body: Body, key: list[int]) -> int | None:
    """In a table with a row for each thing and year, the year belongs to each of the row's facts."""
    things = [" ".join(cells[at] for at in key if at < len(cells)) for cells in body]
    figures = sum(most(is_number, column(body, at)) for at in range(len(headings)))
    if len(headings) > NARROW and 2 * figures < len(headings):  # Such rows are events, and no series.
        return None
    for at in (at for at, heading in enumerate(headings) if role_of(heading.key) == "time" and at not in key):
        rows = [f"{thing} {''.join(cells[at : at + 1])}" for thing, cells in zip(things, body, strict=True)]
        if repeats(things) and len(set(rows)) >= _NEARLY_ALL * len(rows):
            return at
    return None


def _tells_rows_apart(at: int, headings: list[Heading], body: Body) -> bool:
    """A maker or a category often comes first. In a narrow table, a thing may well have several rows."""
    if len(headings) <= NARROW or len(body) < _FEWEST_ROWS or len(set(column(body, at))) >= _DISTINCT * len(body):
        return True
    return time_column(headings, body, [at]) is not None and not any(map(_is_a_name, headings[at + 1 :]))


def _is_a_name(heading: Heading) -> bool:
    return heading.key.rpartition(" ")[2] in words("name", "leading_name", "naming") - {"label"}


def _most_telling(places: list[int], headings: list[Heading], columns: dict[int, list[str]], rows: int) -> list[int]:
    """The first column of short words that mostly differ, and by choice one that is headed like a name."""

    def is_a_short_text(cell: str) -> bool:
        is_a_value = is_number(cell) or is_address(cell) or is_date(cell) or is_bare_id(cell)
        return not is_a_value and cell.count(" ") < _LONGEST_NAME and any(map(str.isalpha, cell))

    worded = [at for at in places if len(columns[at]) >= _NEARLY_ALL * rows and most(is_a_short_text, columns[at])]
    headed = [at for at in worded if _is_a_name(headings[at]) and len(set(columns[at])) >= _DISTINCT * rows / 2]
    return (headed or [at for at in worded[:_EARLY] if len(set(columns[at])) >= _DISTINCT * rows])[:1]


def _after_the_id(heading: Heading, at: int, ids: list[str], cells: list[str], reading: Reading) -> list[int]:
    """The column after the id, if that names the thing."""
    if heading.key in words("leading_name") or heading.key.endswith(" name"):
        return [at]
    # Running numbers name nothing, so the next column must, if it can.
    if not most(is_bare_id, ids) or most(is_number, cells) or heading.is_list:
        return []
    reading.warnings.append(f"no column is headed name, so the column {heading.text or at + 1} names each row's thing")
    return [at]
