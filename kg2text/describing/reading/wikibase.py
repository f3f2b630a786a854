"""The mechanics of Wikibase's RDF: statement nodes, ranks, the precision of dates, and units."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg2text.common.dates import Date, Precision
from kg2text.describing.reading.view import View
from kg2text.graphs.terms import TYPE, WIKIBASE, Term, text_of

_PREDICATE = re.compile(r"(.*)/prop/(direct/|direct-normalized/|statement/|qualifier/|)(P\d+)")
_UNWANTED_TYPES = {
    "ExternalId": "identifier", "CommonsMedia": "media", "Url": "link", "GlobeCoordinate": "geometry",
    "GeoShape": "geometry", "TabularData": "link", "Math": "markup", "WikibaseProperty": "provenance",
}  # fmt: skip


class Predicate(NamedTuple):
    """One of the several IRIs that a property has."""

    base: str
    kind: str
    number: str

    def spelled(self, kind: str) -> str:
        return f"{self.base}/prop/{kind}{self.number}"


@lru_cache(maxsize=1 << 14)
def parse_predicate(iri: str) -> Predicate | None:
    match = _PREDICATE.fullmatch(iri)
    return Predicate(*match.groups()) if match else None


def property_of(iri: str) -> str:
    """The entity that holds the label and the type of a Wikibase predicate; empty for any other."""
    predicate = parse_predicate(iri)
    return f"{predicate.base}/entity/{predicate.number}" if predicate else ""


def direct_form(iri: str) -> str:
    """The `wdt:` form of a Wikibase predicate; any other as it is."""
    predicate = parse_predicate(iri)
    return predicate.spelled("direct/") if predicate else iri


def unwanted_type(view: View, iri: str) -> str:
    """Why a paragraph has no use for a property's values, if its declared type shows that."""
    kinds = view.objects(property_of(iri), WIKIBASE + "propertyType")
    return _UNWANTED_TYPES.get(text_of(kinds[0]).removeprefix(WIKIBASE), "") if kinds else ""


def best_statements(view: View, nodes: list[Term]) -> list[str]:
    """Those of one property's statement nodes that have the best rank."""
    marks = {
        node: {*view.objects(node, TYPE), *view.objects(node, WIKIBASE + "rank")}
        for node in nodes
        if isinstance(node, str) and node in view
    }
    current = [node for node in marks if WIKIBASE + "DeprecatedRank" not in marks[node]]
    return [node for node in current if marks[node] & {WIKIBASE + "BestRank", WIKIBASE + "PreferredRank"}] or current


def full_value(view: View, holder: str, iri: str) -> dict[str, Term]:
    """The precision or the unit that stands beside a statement's or a qualifier's simple value."""
    predicate = parse_predicate(iri)
    nodes = view.objects(holder, predicate.spelled(f"{predicate.kind}value/")) if predicate else []
    return {p.removeprefix(WIKIBASE): value for node in nodes[:1] for p, value in view.pairs(text_of(node))}


def at_precision(date: Date, precision: str) -> Date:
    """`date` cut to a precision. With none given, the first of January is how a bare year is written."""
    guess = Precision.YEAR if (date.month, date.day) in ((1, 1), (0, 0)) else date.precision
    kept = Precision(min(max(int(precision), Precision.ROUGH), Precision.DAY)) if precision.isdecimal() else guess
    year = date.year or 0
    if year <= 0 and kept >= Precision.YEAR:
        year -= 1  # The export counts 1 BC as the year 0.
    return Date(year, date.month if kept >= Precision.MONTH else 0, date.day if kept >= Precision.DAY else 0, kept)
