"""What a table's cells show of it where its header is unknown or missing."""

from collections.abc import Callable, Sequence

from kg2text.common.dates import AmbiguousDateError, read_typed_day
from kg2text.graphs.readers.cells import is_missing, node_name
from kg2text.graphs.readers.roles import role_of
from kg2text.graphs.readers.table.headings import Heading, read_headings
from kg2text.graphs.readers.words import key_of, words
from kg2text.graphs.terms import is_blank, is_iri

Body = Sequence[list[str]]


def column(body: Body, at: int) -> list[str]:
    return [cells[at] for cells in body if at < len(cells) and not is_missing(cells[at])]


def most(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    return bool(cells) and 3 * sum(map(test, cells)) >= 2 * len(cells)


def repeats(cells: Sequence[str]) -> bool:
    return len(set(cells)) < len(cells)


def is_date(cell: str) -> bool:
    try:
        return bool(read_typed_day(node_name(cell).partition("T0")[0]))
    except AmbiguousDateError:
        return True


def is_number(cell: str) -> bool:
    """Also a date, a price or anything else that has digits and no letter."""
    return shape(cell) == "number"


def is_address(cell: str) -> bool:
    return shape(cell) == "address"


def shape(cell: str) -> str:
    text = node_name(cell)
    if is_iri(text) or is_blank(text):
        return "address"
    letter = next((each for each in text if each.isalpha()), "")
    if (not letter and any(map(str.isdigit, text))) or is_date(text):
        return "number"
    return "lower" if letter.islower() else "upper" if letter.isupper() else "caseless"


def is_surely_predicate(cell: str) -> bool:
    """`dbo:owner`, `P127`, `birthPlace` or `works for`."""
    text = node_name(cell)
    local = text.replace("#", "/").replace(":", "/").rpartition("/")[2]
    if local[:1] == "P" and local[1:].isdigit():
        return True
    if local != text and " " not in text:
        return local[:1].islower() and local.isidentifier()
    parts = key_of(text).split()
    is_camel_case = text[:2].islower() and text.isalpha() and len(parts) > 1
    return is_camel_case or (
        len(parts) > 1 and (parts[0] in words("relation_starts") or parts[-1] in words("relation_ends"))
    )


def is_known_predicate(cell: str) -> bool:
    text = node_name(cell)
    return is_surely_predicate(cell) or is_usual(Heading(text, text))


def may_be_predicate(cell: str) -> bool:
    text = node_name(cell)
    is_constant = text.isupper() and text.isidentifier() and len(text) > 3
    return is_known_predicate(cell) or shape(cell) == "lower" or is_constant


def are_predicates_in(cells: list[str], middle: list[str], other: list[str]) -> bool:
    """Whether the first or the last of three columns holds the predicates, as in some benchmarks."""
    if any(map(is_known_predicate, middle)):
        return False
    if most(is_surely_predicate, cells):
        return True
    is_alone = most(may_be_predicate, cells) and not any(map(may_be_predicate, other)) and repeats(cells)
    return (is_alone or most(is_known_predicate, cells)) and not any(map(may_be_predicate, middle))


def are_bare_words(cells: list[str]) -> bool:
    """Whether a row is single words in lower case, as a header often is and a fact seldom."""
    return all(cell.isalpha() and cell.islower() for cell in cells if cell)


def is_usual(heading: Heading) -> bool:
    return heading.is_in("usual", "id", "name", "leading_name", "given_name", "family_name", "measure")


def is_header(first: list[str], body: Body) -> bool:
    """Whether a table's first row names its columns, since it is unlike the rows under it."""
    headings = [heading for heading in read_headings(first) if heading.text]
    # A triple with the predicate `dc:date` has what looks like one mark of Neo4j's.
    if any(
        heading.tool and (at != 1 or len(headings) != 3 or heading.text[0] == ":")
        for at, heading in enumerate(headings)
    ):
        return True
    places = [at for at, cell in enumerate(first) if cell]
    names, columns = [first[at] for at in places], [column(body, at) for at in places]
    if len(names) < 2 or names[0] in columns[0] or names[1] in columns[1]:
        return False
    usual = [is_usual(heading) for heading in headings]
    if any(map(is_number, names)):
        return usual[0] and (len(names) > 3 or is_number(names[1]))  # country, 2019, 2020
    if shape(names[0]) == "address" or shape(names[1]) == "address":
        return usual[0]
    unlike = [bool(cells) and shape(name) not in map(shape, cells) for name, cells in zip(names, columns, strict=True)]
    if len(names) < 3 or not most(may_be_predicate, columns[1]):
        return usual[0] or sum(usual) > 1 or any(unlike)
    # These look like triples, whose objects are unlike each other in any case, and whose predicates are usual words.
    is_terse = not any(" " in name for name in names)
    if usual[0] and (any(usual[2:]) or unlike[0] or headings[1].is_in("predicate")):
        return True
    if len(names) > 3 and (usual[0] or any(usual[3:]) or any(unlike[3:])):
        return True
    if are_bare_words(names) and usual[1] and len(body) > 1 and not any(map(is_known_predicate, columns[1])):
        return not repeats(columns[0])  # fruit, colour, taste
    if may_be_predicate(names[1]):
        return is_terse and shape(names[0]) == "lower" and unlike[0] and all(unlike[2:])
    return unlike[1] or (is_terse and (repeats(columns[0]) or len(body) > 2))


def holds_triples(header: list[str], body: Body) -> bool:
    """Whether the second of a table's columns holds predicates, and not the values of one."""
    places = [at for at, cell in enumerate(header) if cell]
    if len(places) < 3:
        return False
    headings = [heading for heading in read_headings(header) if heading.text]
    subjects, middle, objects = (column(body, at) for at in places[:3])
    if headings[1].is_in("predicate"):
        is_narrow = all(role_of(heading.key) for heading in headings[3:])
        return most(may_be_predicate if is_narrow else is_surely_predicate, middle) and not most(is_number, objects)
    if is_usual(headings[1]):
        return False
    if most(is_surely_predicate, middle):
        return True
    is_foreign = not any(map(is_usual, headings))
    return len(places) == 3 and most(may_be_predicate, middle) and (is_foreign or repeats(subjects))
