"""A graph as a network reads it: the words of its predicates and classes, and only the forms of its values.

No name or value is in a sketch, so a collection has few different ones, and a network's answer can be kept.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from kg2text.common.dates import Date, Interval, read_evident_date
from kg2text.describing.facts.facts import Fact, Origin
from kg2text.describing.facts.values import Quantity, Referent, Value, words_of
from kg2text.describing.reading.literals import read_number
from kg2text.describing.reading.things import NAME, Things
from kg2text.graphs.terms import Literal, Term, is_iri

_LONGEST_NUMBER, _LONGEST_PHRASE = 5, 12  # In digits, and in words.


class Form(IntEnum):
    """What a node looks like."""

    LABELLED = 0
    SPELLED = auto()  # It has no label, and its address reads like a name.
    SLUG = auto()  # The same, in lower case.
    NAMELESS = auto()
    DATE = auto()
    MOMENT = auto()
    NUMBER = auto()
    LONG_NUMBER = auto()
    MEASURE = auto()
    TRUTH = auto()
    ADDRESS = auto()
    CODE = auto()
    WORD = auto()
    TITLE = auto()  # A few words, the first with a capital.
    PHRASE = auto()
    PROSE = auto()


class Known(IntEnum):
    """What the lexicons make of a predicate."""

    NOTHING = 0
    WORDED = auto()  # Its label is that of a relation.
    LISTED = auto()
    SKIPPED = auto()
    NAME = auto()


class Point(NamedTuple):
    form: Form
    noun: str = ""


class Link(NamedTuple):
    """One predicate between two of a sketch's points."""

    subject: int
    words: str
    object: int
    size: int = 1  # How many binary digits the number of its values has.
    known: Known = Known.NOTHING


class Sketch(NamedTuple):
    points: tuple[Point, ...]  # The topic is the first.
    links: tuple[Link, ...]


def form_of_text(text: str) -> Form:
    count = len(text.split())
    if count > _LONGEST_PHRASE:
        return Form.PROSE
    if read_number(text) is not None:
        return Form.LONG_NUMBER if text.isdigit() and len(text) > _LONGEST_NUMBER else Form.NUMBER
    if date := read_evident_date(text):
        return Form.MOMENT if date.time else Form.DATE
    if is_iri(text):
        return Form.ADDRESS
    if count == 1 and (text.isupper() or not text.replace("-", "").isalpha()):
        return Form.CODE
    return Form.TITLE if text[:1].isupper() else Form.PHRASE if count > 1 else Form.WORD


def _point_of_thing(thing: Referent) -> Point:
    spelled = Form.SPELLED if thing.name[:1].isupper() else Form.SLUG
    return Point(Form.NAMELESS if not thing.name else Form.LABELLED if thing.is_labelled else spelled, thing.noun)


def _point_of_term(term: Term, things: Things) -> Point:
    if things.lexicon.truth(term) is not None:
        return Point(Form.TRUTH)
    if isinstance(term, Literal):
        return Point(form_of_text(term.text.strip()))
    return _point_of_thing(things.referent(term))


def point_of_value(value: Value | None) -> Point:
    if isinstance(value, Referent):
        return Point(Form.LABELLED if value.name else Form.NAMELESS)
    if isinstance(value, Date | Interval):
        return Point(Form.DATE)
    if isinstance(value, Quantity) and not value.unit:
        return Point(Form.NUMBER)
    if value is None or isinstance(value, bool):
        return Point(Form.TRUTH)
    return Point(form_of_text(words_of(value)) if words_of(value) else Form.MEASURE)


def known_of(predicate: str, things: Things, classes: frozenset[str] = frozenset()) -> Known:
    entry = things.entry(predicate, classes)
    if entry.skip:
        return Known.NAME if entry.skip == NAME and predicate in things.names.predicates else Known.SKIPPED
    if entry.origin is not Origin.UNKNOWN:
        return Known.LISTED
    return Known.WORDED if entry.relations[0].is_worded else Known.NOTHING


def sketch_of_node(node: str, things: Things) -> tuple[Sketch, list[str]]:
    """A node's neighbourhood, and the predicates that start from it, which are the first of the links."""
    view, thing = things.view, things.referent(node)
    points, links, classes = [_point_of_thing(thing)], [], things.limits(thing)
    sides: tuple[Mapping[str, Sequence[Term]], ...] = view.properties(node), view.pointing_at(node)
    for is_incoming, side in enumerate(sides):
        for predicate, terms in sorted(side.items()):
            ends = (len(points), 0) if is_incoming else (0, len(points))
            label, known = things.entry(predicate).label, known_of(predicate, things, classes)
            links.append(Link(ends[0], label, ends[1], len(terms).bit_length(), known))
            points.append(_point_of_term(terms[0], things))
    return Sketch(tuple(points), tuple(links)), sorted(sides[0])


def sketch_of_facts(facts: Sequence[Fact]) -> Sketch:
    """A link for each fact. A thing that several of them speak of is one point."""
    places: dict[object, int] = {}
    points: list[Point] = []

    def place(value: Value | None) -> int:
        key = value if isinstance(value, Referent) else object()
        if key not in places:
            places[key] = len(points)
            points.append(point_of_value(value))
        return places[key]

    links = tuple(Link(place(fact.subject), fact.label, place(fact.value)) for fact in facts)
    return Sketch(tuple(points), links)


class Opinion(NamedTuple):
    """Of one predicate at one node."""

    worth: float  # The probability that an editor would say it.
    name: float  # The probability that it gives the node's name.
    rank: float


class Verdict(NamedTuple):
    topic: float  # The probability that a graph with this node is about it.
    links: Sequence[Opinion]


class Token(NamedTuple):
    """A word of the grammar's, a comma, or the place of a name or a value."""

    word: str
    part: int = 1  # The value of its span's `Part`.
    form: Form | None = None
    is_labels: bool = False  # Whether the word is one of a predicate's own.


Sentence = tuple[Token, ...]
