"""Nodes that are no thing of their own, but a list, a quantity, an address or a rating."""

import re
from collections.abc import Callable

from kg2text.graphs.facts.fact import Kind, Value
from kg2text.graphs.facts.labels import local_name
from kg2text.graphs.facts.lexicon import canonical_iri
from kg2text.graphs.facts.values import write_quantity
from kg2text.graphs.statements import OWL, RDF, SCHEMA, TYPE, Literal, Statements, Term, text_of

_MEMBER = re.compile(re.escape(RDF) + r"_(\d{1,9})")
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")
# The commonest of the UN/CEFACT codes that schema.org's unitCode takes.
_UNIT_CODES = {
    "CMT": "centimetre", "DAY": "day", "G21": "cup", "G24": "tablespoon", "G25": "teaspoon", "GRM": "gram",
    "HUR": "hour", "INH": "inch", "KGM": "kilogram", "KMT": "kilometre", "LBR": "pound", "LTR": "litre",
    "MIN": "minute", "MLT": "millilitre", "MMT": "millimetre", "MTK": "square metre", "MTR": "metre",
    "ONZ": "ounce", "SEC": "second", "ANN": "year", "MON": "month", "FOT": "foot", "C62": "", "H87": "",
}  # fmt: skip


def members(term: Term, statements: Statements) -> list[Term] | None:
    """The items of an RDF list, container or schema.org ItemList, in order; None for anything else."""
    if isinstance(term, Literal):
        return None
    predicates = statements.predicates(term)
    if term == RDF + "nil" or RDF + "first" in predicates:
        items: list[Term] = []
        seen = set()
        while isinstance(term, str) and term not in seen:
            seen.add(term)
            items += statements.objects(term, RDF + "first")
            term = next(iter(statements.objects(term, RDF + "rest")), Literal(""))
        return items
    if any(_MEMBER.fullmatch(predicate) for predicate in predicates):
        numbered = [(int(match[1]), item) for p, item in statements.pairs(term) if (match := _MEMBER.fullmatch(p))]
        return [item for _, item in sorted(numbered, key=lambda pair: pair[0])]
    if SCHEMA + "itemListElement" in predicates:
        elements = [(_fields(each, statements), each) for each in statements.objects(term, SCHEMA + "itemListElement")]
        elements.sort(key=lambda pair: text_of(pair[0].get("position", "")).zfill(9))
        return [fields.get("item", element) for fields, element in elements]
    return None


def _fields(term: Term, statements: Statements) -> dict[str, Term]:
    """A node's schema.org properties and `rdf:value`, by their local names."""
    pairs = [] if isinstance(term, Literal) else statements.pairs(term)
    return {local_name(p): o for p, o in reversed(pairs) if canonical_iri(p).startswith(SCHEMA) or p == RDF + "value"}


def compact_value(node: str, statements: Statements, name: Callable[[Term], str]) -> Value | None:
    """A node that people write as one phrase, as that phrase."""
    fields = _fields(node, statements)

    def field(*keys: str) -> str:
        return next((name(fields[key]) for key in keys if key in fields), "")

    if "ratingValue" in fields:
        best, count = field("bestRating"), field("ratingCount")
        return Value(
            field("ratingValue") + f" out of {best}" * bool(best) + f" in {count} ratings" * bool(count), Kind.TEXT
        )
    if any(part in fields for part in _ADDRESS_PARTS) and "name" not in fields:
        return Value(", ".join(filter(None, map(field, _ADDRESS_PARTS))), Kind.TEXT)
    if "latitude" in fields and "longitude" in fields and "name" not in fields:
        return Value(f"latitude {field('latitude')}, longitude {field('longitude')}", Kind.TEXT)
    if "text" in fields and any(
        text_of(each).endswith(("Step", "Direction")) for each in statements.objects(node, TYPE)
    ):
        return Value(field("text"), Kind.TEXT)
    amount = fields.get("value", fields.get("price"))
    if not isinstance(amount, Literal) or "itemOffered" in fields:
        return None
    others = [(p, o) for p, o in statements.pairs(node) if p != TYPE and local_name(p) not in fields]
    if any(local_name(predicate) not in ("unit", "units") for predicate, _ in others):
        return None
    code = field("unitCode")
    unit = (
        field("unitText", "currency", "priceCurrency")
        or _UNIT_CODES.get(code, code)
        or "".join(name(o) for _, o in others[:1])
    )
    quantity = write_quantity(amount.text, unit) if unit else name(amount)
    if label := field("name"):
        return Value(
            f"{quantity} {'of ' * bool(unit)}{label}" if quantity[:1].isdigit() else f"{label} ({quantity})", Kind.TEXT
        )
    return Value(quantity, Kind.NUMBER)


def restriction(term: Term, statements: Statements) -> tuple[str, Term] | None:
    """The predicate and value that an OWL restriction promises of each member of a class, if it does."""
    if isinstance(term, Literal):
        return None
    predicates = statements.objects(term, OWL + "onProperty")
    fillers = statements.objects(term, OWL + "someValuesFrom") + statements.objects(term, OWL + "hasValue")
    return (text_of(predicates[0]), fillers[0]) if predicates and fillers else None
