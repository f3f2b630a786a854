"""Where a table begins, and whether each of its rows is a fact or a thing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from kg2text.common.errors import InputError
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.roles import role_of
from kg2text.graphs.readers.table import evidence
from kg2text.graphs.readers.table.evidence import Body, column, most
from kg2text.graphs.readers.table.headings import Heading, label_columns, read_headings
from kg2text.graphs.readers.table.rows import Row, extent, filled
from kg2text.graphs.readers.words import word_lists, words
from kg2text.graphs.terms import LINKED

_MOST_TITLE_ROWS, _WIDEST_JUNCTION = 50, 4
_UNCERTAIN = "a table of uncertain kind"


@dataclass(frozen=True)
class Layout:
    start: int  # How many rows come before the first that holds data.
    header: list[str] | None = None
    triple: list[int] = field(default_factory=list)  # The subject's, predicate's and object's columns, if it has them.
    links_nodes: bool = False  # Whether it is a list of edges, whose objects are all nodes.
    predicate: str = ""  # That of every row, if no column has it.


def find_layout(sample: list[Row], reading: Reading) -> Layout:
    rows, wanted = [cells for _, cells in sample], reading.options.table
    start = _first_full_row(rows)
    if wanted != "wide":
        # A title can be as wide as the table, so a header is also looked for further down.
        for at, cells in enumerate(rows[:_MOST_TITLE_ROWS]):
            layout = named_layout(cells, rows[at + 1 :], at + 1)
            if layout and (at <= start or _is_beyond_doubt(layout)):
                if at > start:
                    reading.warnings.append(f"the rows above the header on line {sample[at][0]} were passed over")
                return layout
    if wanted != "wide" and _lacks_only_subject(rows[start]):
        raise InputError("it has predicates and their values, but no subject; add a column that says whose they are")
    if filled(rows[start]) < 2:
        raise InputError("no row has the 3 columns of a triple (subject, predicate, object), and there is no header")
    first, body = rows[start], [cells for cells in rows[start + 1 :] if cells != rows[start]]
    if len(body) > 1 and all(len(cells) == len(first) + 1 for cells in body) and evidence.is_header(["", *first], body):
        first = ["", *first]  # R gives its rows' names no heading, nor a place for one.
    if wanted == "wide":
        return Layout(start + 1, first)
    if evidence.is_header(first, body) or _ends_without_relation(read_headings(first)):
        return layout_under(first, body, start + 1, reading)
    return _without_evidence_of_header(rows, start, reading)


def headed_layout(sample: list[Row], reading: Reading) -> Layout:
    """For a table whose first row is known to be its header."""
    header, *body = (cells for _, cells in sample)
    if reading.options.table == "wide":
        return Layout(1, header)
    return named_layout(header, body, 1) or layout_under(header, body, 1, reading)


def layout_under(header: list[str], body: Body, start: int, reading: Reading) -> Layout:
    """For a header that does not name the parts of a triple."""
    places, wanted = [at for at, cell in enumerate(header) if cell], reading.options.table
    if wanted == "triples":
        if len(places) < 3:
            raise InputError("no row has the 3 columns of a triple (subject, predicate, object)")
        return Layout(start, header, places[:3])
    if junction := _junction(header, body, start):
        return junction
    if ends := _ends_without_relation(read_headings(header)):
        return Layout(start, header, [ends[0], ends[1], ends[1]], links_nodes=True, predicate=LINKED)
    if evidence.holds_triples(header, body):
        reading.warnings.append(f"read as triples under the header {_shown(header)}; --table wide overrules that")
        return Layout(start, header, places[:3])
    if len(places) == 3 and not any(heading.tool == "Neo4j" for heading in read_headings(header)):
        reading.warnings.append(
            f"read with a row for each thing under the header {_shown(header)}; --table triples overrules that"
        )
    return Layout(start, header)


def _without_evidence_of_header(rows: list[list[str]], start: int, reading: Reading) -> Layout:
    first, body = rows[start], rows[start + 1 :]
    places = [at for at, cell in enumerate(first) if cell]
    subjects, middle = column(rows[start:], places[0]), column(rows[start:], places[1])
    # Nothing shows that the first row is a header, but it could be one, over columns that hold no predicates.
    may_be_header = (
        not any(map(evidence.is_number, first))
        and not any(first[at] in column(body, at) for at in places)
        and not most(evidence.may_be_predicate, middle)
        and not evidence.repeats(subjects)
        and reading.options.table == "auto"
    )
    if len(places) > 3 and body and may_be_header:
        reading.warnings.append("read with a row for each thing, taking the first row for the header")
        return Layout(start + 1, first)
    if len(places) != 3:
        problem = "no row has the 3 columns of a triple" if len(places) < 3 else f"it has {len(places)} columns"
        raise InputError(f"{problem}, and its first row may be data; add a header, or give --table wide if it is one")
    if len(body) > 1 and may_be_header and all(first[at].isalpha() and first[at].istitle() for at in places):
        reading.doubts.append(_UNCERTAIN)
        return layout_under(first, body, start + 1, reading)
    # A short row above the first whole one may be a broken fact, which must not pass for a title.
    start = next(at for at, cells in enumerate(rows) if at == start or _may_be_broken_fact(cells, first))
    return Layout(start, None, _order_of_bare_triples([first, *body], places, reading))


def _order_of_bare_triples(rows: Body, places: list[int], reading: Reading) -> list[int]:
    subjects, middle, last = (column(rows, at) for at in places)
    if (
        len(rows) > 1
        and not most(evidence.may_be_predicate, last)
        and evidence.are_predicates_in(subjects, middle, last)
    ):
        reading.warnings.append("read as predicate, subject, object; a header would say which column is which")
        return [places[1], places[0], places[2]]
    if len(rows) > 1 and evidence.are_predicates_in(last, middle, subjects):
        reading.warnings.append("read as subject, object, predicate; a header would say which column is which")
        return [places[0], places[2], places[1]]
    if 3 * sum(map(evidence.is_number, middle)) > len(middle):
        raise InputError("the second column holds no predicates; add a header that names the columns")
    is_clear = evidence.repeats(subjects) or (
        most(evidence.may_be_predicate, middle)
        and (not evidence.are_bare_words(rows[0]) or rows[0][places[1]] in middle[1:])
    )
    if len(rows) > 1 and not is_clear and reading.options.table == "auto":
        reading.warnings.append("read as triples with no header; if the first row is one, give --table wide")
        reading.doubts.append(_UNCERTAIN)
    return places


def _may_be_broken_fact(cells: list[str], first: list[str]) -> bool:
    return filled(cells) > 1 and len(cells) >= extent(first) and not cells[0].startswith("#")


def _first_full_row(rows: list[list[str]]) -> int:
    """Titles above a table reach less far to the right than most of its rows."""
    extents = Counter(extent(cells) for cells in rows if filled(cells) > 1)
    if not extents:
        return 0
    usual, number = extents.most_common(1)[0]
    needed = usual if number > 1 and number > extents[3] else min(3, max(extents))
    return next(at for at, cells in enumerate(rows) if filled(cells) > 1 and extent(cells) >= needed)


def _lacks_only_subject(header: list[str]) -> bool:
    headings = [heading for heading in read_headings(header) if heading.text]
    return len(headings) == 2 and headings[0].is_in("predicate") and bool(_places(headings[1:], _all_ends("object")))


def _shown(cells: list[str]) -> str:
    return f"'{', '.join(filter(None, cells))[:80]}'"


def _is_beyond_doubt(layout: Layout) -> bool:
    """Whether a header could not be a fact such as `item, type, value`."""
    headings = read_headings(layout.header or [])
    subject, predicate, _ = (headings[at] for at in layout.triple)
    if len(subject.key) == 1 and filled(layout.header or []) > _WIDEST_JUNCTION:  # Such letters may be a row's codes.
        return False
    return any(_ends(headings)) and (predicate.is_in("predicate") or not evidence.is_usual(subject))


def named_layout(header: list[str], body: Body, start: int) -> Layout | None:
    """The layout of a table whose header names the subject, the predicate and the object."""
    headings = read_headings(header)
    ends = (each for each in _ends(headings) if not _is_period(headings, body, each[0]))
    subject, value, links_nodes = next(ends, (None, None, False))
    links_nodes = links_nodes or (subject is not None and headings[subject].tool == "Neo4j")
    predicate = next(_usable(_places(headings, word_lists()["predicate"]), body), None)
    if subject is not None and value is not None:
        if predicate is None:
            predicate = _unnamed_predicate(headings, body, subject, value, links_nodes)
        return None if predicate is None else Layout(start, header, [subject, predicate, value], links_nodes)
    if predicate is None or len(headings[predicate].key) == 1 or filled(header) != 3:
        return None
    # One unknown heading is taken for the part that is left over, as in `Mill, Property, Value`.
    one, other = (at for at, cell in enumerate(header) if cell and at != predicate)
    if body and not one < predicate < other and not most(evidence.may_be_predicate, column(body, predicate)):
        return None  # `Property, Owner, Value` lists houses.
    for first, second in ((one, other), (other, one)):
        if any(
            len(headings[at].key) > 1 and at in _places(headings, _all_ends(end))
            for at, end in ((first, "subject"), (second, "object"))
        ):
            return Layout(start, header, [first, predicate, second])
    return None


def _is_period(headings: list[Heading], body: Body, subject: int) -> bool:
    """Whether `start` or `from` heads times, and not the subjects of edges."""
    if not role_of(headings[subject].key):
        return False
    before = (heading for heading in headings[:subject] if heading.text and not role_of(heading.key))
    follows_a_thing = any(not heading.is_in("id", "predicate", "perhaps_predicate") for heading in before)
    return follows_a_thing or most(lambda cell: evidence.is_number(cell) and not cell.isdigit(), column(body, subject))


def _all_ends(end: str) -> list[str]:
    return [word for pair in word_lists()["ends"] for word in pair[end]]


def _ends(headings: list[Heading]) -> Iterator[tuple[int, int, bool]]:
    """The subject's and the object's columns, best first, and whether they are the ends of edges."""
    mixed = {"subject": _all_ends("subject"), "object": _all_ends("object")}
    for pair in (*word_lists()["ends"], mixed):
        subjects, objects = _places(headings, pair["subject"]), _places(headings, pair["object"])
        if subjects and objects:
            yield (
                subjects[0],
                objects[0],
                bool(pair.get("nodes")) or _are_ids(headings[subjects[0]], headings[objects[0]]),
            )
    yield from ((*pair, True) for pair in _twin_columns(headings))


def _are_ids(*headings: Heading) -> bool:
    return all("id" in heading.key.split() for heading in headings)


def _twin_columns(headings: list[Heading]) -> Iterator[tuple[int, int]]:
    """Columns of ids whose headings differ only in the word for their end, as `person_id_1` and `person_id_2` do."""
    if any(heading.key in words("name", "leading_name") - {"label"} for heading in headings):
        return
    places = {tuple(heading.key.split()): at for at, heading in enumerate(headings)}
    for (parts, at), (start, end) in product(places.items(), word_lists()["twins"]):
        twin = tuple(end if part == start else part for part in parts)
        if twin != parts and twin in places and not {"id", "node", "uuid", "entity"}.isdisjoint(parts):
            yield at, places[twin]


def _places(headings: list[Heading], names: list[str]) -> list[int]:
    """The columns with one of `names`, by the order of those. One of ids goes before the one of their labels."""
    found = [at for name in names for at, heading in enumerate(headings) if name in (heading.key, heading.stem)]
    return sorted(
        found, key=lambda at: headings[at].key not in names and headings[at].key.endswith((" label", " name"))
    )


def is_direction(cells: list[str]) -> bool:
    """Whether a column is Gephi's `Type`."""
    return bool(cells) and all(cell.lower() in words("directed", "undirected") for cell in cells)


def _usable(places: list[int], body: Body) -> Iterator[int]:
    return (at for at in places if not body or column(body, at))


def _unnamed_predicate(headings: list[Heading], body: Body, subject: int, value: int, links_nodes: bool) -> int | None:
    """A column such as `type` or `label`, or the only other one, if the cells bear it out."""
    others = [at for at, heading in enumerate(headings) if heading.text and at not in (subject, value)]
    perhaps = word_lists()["perhaps_predicate"] + (word_lists()["sentence"] if links_nodes else [])
    named = [at for at in _places(headings, perhaps) if at in others]
    usable = list(_usable(named or (others if len(others) == 1 else []), body))
    for at in usable:
        cells = column(body, at)
        # Gephi's `Type` is a direction, but a film's director is linked by `directed` or `DIRECTED`.
        directions = [cell for cell in cells if is_direction([cell]) and (cell.istitle() or at != usable[-1])]
        if (headings[at].key == "type" and directions) or most(evidence.is_number, cells):
            continue
        if links_nodes:
            return at
        # `Title, Subject, Type, Value` lists books, and `Item, Type, Value` may list items.
        leading = next(
            (each for each, heading in enumerate(headings) if heading.text and not heading.is_in("id")), None
        )
        if leading not in (subject, at, value):
            return None
        if not body or most(evidence.is_known_predicate, cells):
            return at
        if named and (not evidence.is_usual(headings[subject]) or evidence.repeats(column(body, subject))):
            return at
    return None


def _ends_without_relation(headings: list[Heading]) -> tuple[int, int] | None:
    leading = next((at for at, heading in enumerate(headings) if heading.text and not heading.is_in("id")), None)
    for pair in word_lists()["ends"]:
        subjects, objects = _places(headings, pair["subject"]), _places(headings, pair["object"])
        if not (subjects and objects):
            continue
        leads = leading in (*subjects, *objects) and pair.get("needs_predicate")
        if leads or _are_ids(headings[subjects[0]], headings[objects[0]]):
            return subjects[0], objects[0]
    return next(_twin_columns(headings), None)


def _junction(header: list[str], body: Body, start: int) -> Layout | None:
    """A table that joins two others, as `person_id, film_id, role`. The second id's word is its predicate."""
    headings = read_headings(header)
    ids = [at for at, heading in enumerate(headings) if heading.key.endswith(" id")]
    leading = [at for at, heading in enumerate(headings) if heading.text and heading.key not in words("id")][:2]
    if len(ids) < 2 or ids[:2] != leading or any(_ends(headings)) or label_columns(headings):
        return None
    has_a_name = any(each.key.rpartition(" ")[2] in words("name", "leading_name") for each in headings)
    if has_a_name or not (len(headings) <= _WIDEST_JUNCTION or evidence.repeats(column(body, ids[0]))):
        return None
    return Layout(start, header, [ids[0], ids[1], ids[1]], links_nodes=True, predicate=headings[ids[1]].stem)
