"""Wikidata's statement nodes: ranks, date precision, units, and when a statement held."""

import datetime
import re
from collections.abc import Callable
from dataclasses import replace

from kg2text.graphs.dates import write_date
from kg2text.graphs.facts.fact import NO_LABEL, Kind, Unsayable, Value
from kg2text.graphs.facts.labels import Names
from kg2text.graphs.facts.values import ordinal, write_number, write_quantity
from kg2text.graphs.statements import TYPE, WIKIBASE, XSD, Literal, Statements, Term, is_blank, text_of

_PREDICATE = re.compile(r"(.*)/prop/(direct/|direct-normalized/|)(P\d+)")
_UNWANTED_TYPES = {
    "ExternalId": "identifier", "CommonsMedia": "media", "Url": "link", "GlobeCoordinate": "geometry",
    "GeoShape": "geometry", "TabularData": "link", "Math": "markup", "WikibaseProperty": "provenance",
}  # fmt: skip
_START, _END, _POINT_IN_TIME = "P580", "P582", "P585"
_NO_UNIT = ("/Q199", "1")
_DAY, _MONTH, _YEAR, _DECADE, _CENTURY, _MILLENNIUM = 11, 10, 9, 8, 7, 6


def direct_predicate(predicate: str) -> str | None:
    """The `wdt:` form of a `wdt:` or `p:` predicate; None for any other."""
    match = _PREDICATE.fullmatch(predicate)
    return f"{match[1]}/prop/direct/{match[3]}" if match else None


class Wikibase:
    """Reads the claims of one graph. `plain` turns any other term into a value."""

    def __init__(self, statements: Statements, names: Names, plain: Callable[[Term], Value]) -> None:
        self.statements, self.names, self.plain = statements, names, plain

    def unwanted(self, direct: str) -> str | None:
        kinds = self.statements.objects(direct.replace("/prop/direct/", "/entity/"), WIKIBASE + "propertyType")
        return next((_UNWANTED_TYPES.get(text_of(kind).removeprefix(WIKIBASE)) for kind in kinds), None)

    def claims(self, properties: dict[str, list[Term]], direct: str) -> tuple[list[Term], list[Term]]:
        """The best-rank claims and the others: statement nodes if the export has them, or else bare values."""
        nodes = [
            n
            for n in properties.get(direct.replace("/direct/", "/"), [])
            if isinstance(n, str) and n in self.statements
        ]
        if not nodes:
            return properties.get(direct, []), []
        marks = {n: {text_of(o) for p, o in self.statements.pairs(n) if p in (TYPE, WIKIBASE + "rank")} for n in nodes}
        current = [node for node in nodes if WIKIBASE + "DeprecatedRank" not in marks[node]]
        best = [
            node for node in current if marks[node] & {WIKIBASE + "BestRank", WIKIBASE + "PreferredRank"}
        ] or current
        chosen = set(best)
        return list(best), [node for node in nodes if node not in chosen]

    def value(self, claim: Term, direct: str) -> Value:
        """The value of one of `claims`, with its qualifier."""
        base, _, number = direct.partition("/prop/direct/")
        if isinstance(claim, Literal) or not (is_blank(claim) or "/statement/" in claim):
            return self._full_value([claim], [])
        properties = self.statements.properties(claim)

        def read(kind: str, number: str) -> Value | None:
            simple = properties.get(f"{base}/prop/{kind}/{number}", [])
            try:
                return self._full_value(simple, properties.get(f"{base}/prop/{kind}/value/{number}", []))
            except Unsayable:
                if kind == "statement":
                    raise
                return None

        value = read("statement", number)
        start, end, point = (read("qualifier", each) for each in (_START, _END, _POINT_IN_TIME))
        assert value
        if start and end:
            when = f"from {start.name} to {end.name}" if start.name != end.name else _at(start)
        else:
            when = f"from {start.name}" if start else f"until {end.name}" if end else _at(point) if point else ""
        ends = [text_of(each) for each in properties.get(f"{base}/prop/qualifier/{_END}", [])]
        # An end that is unknown, or before the common era, does not begin with a digit.
        ended = any(not text[:1].isdigit() or text[:10] <= datetime.date.today().isoformat() for text in ends)
        return replace(value, qualifier=when, ended=ended)

    def _full_value(self, simple: list[Term], full: list[Term]) -> Value:
        if not simple or (isinstance(simple[0], str) and (is_blank(simple[0]) or "/genid/" in simple[0])):
            raise Unsayable("unknown value")
        term = simple[0]
        fields = {
            p.removeprefix(WIKIBASE): text_of(o) for node in full[:1] for p, o in self.statements.pairs(text_of(node))
        }
        if isinstance(term, Literal) and term.datatype == XSD + "dateTime":
            precision = fields.get("timePrecision", "")
            # With no precision, the first of January is how a bare year is written.
            guess = _YEAR if "-01-01T" in term.text else _DAY
            return _write_time(term.text, int(precision) if precision.isdigit() else guess) or self.plain(term)
        if "quantityUnit" in fields and not fields["quantityUnit"].endswith(_NO_UNIT):
            if not (unit := self.names.of_node(fields["quantityUnit"])):
                raise Unsayable(NO_LABEL, fields["quantityUnit"])
            return Value(write_quantity(text_of(term), unit), Kind.NUMBER)
        return self.plain(term)


def _at(time: Value) -> str:
    return f"{'on' if time.kind is Kind.DAY else 'in'} {time.name}"


def _write_time(text: str, precision: int) -> Value | None:
    match = re.match(r"([+-]?\d{1,12})-(\d\d)-(\d\d)", text)
    if not match:
        return None
    year = int(match[1])
    if year <= 0 and precision >= _YEAR:
        year -= 1  # The export counts 1 BC as the year 0.
    era = " BC" * (year < 0)
    if precision >= _YEAR:
        month, day = match[2] if precision >= _MONTH else "00", match[3] if precision >= _DAY else "00"
        date = write_date(f"{year:+05}-{month}-{day}")
        return Value(date, Kind.DAY if precision >= _DAY else Kind.PERIOD) if date else None
    if precision == _DECADE:
        return Value(f"the {abs(year) // 10 * 10}s{era}", Kind.PERIOD)
    if precision in (_CENTURY, _MILLENNIUM):
        size, word = (100, "century") if precision == _CENTURY else (1000, "millennium")
        return Value(f"the {ordinal((abs(year) - 1) // size + 1)} {word}{era}", Kind.PERIOD)
    return Value(f"about {write_number(str(abs(year)))}{era}", Kind.PERIOD)
