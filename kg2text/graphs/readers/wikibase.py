"""Wikidata's entity JSON, as the statements of its RDF export.

The mapping is that of the Wikibase manual's "RDF Dump Format". What the JSON lacks is left out: normalised values,
and the labels of the entities that are only pointed to.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any
from urllib.parse import quote

from kg2text.common.dates import gregorian_from_julian
from kg2text.common.errors import InputError
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import LABEL, OWL, SCHEMA, SKOS, TYPE, WIKIBASE, XSD, Literal, Term

_SITE = "http://www.wikidata.org/"
_ENTITY, _PROP = _SITE + "entity/", _SITE + "prop/"
_JULIAN, _EARTH, _NO_UNIT = _ENTITY + "Q1985786", _ENTITY + "Q2", _ENTITY + "Q199"
_YEAR, _MONTH, _DAY = 9, 10, 11
_TERMS = {
    "labels": (LABEL, SKOS + "prefLabel", SCHEMA + "name"),
    "descriptions": (SCHEMA + "description",),
    "aliases": (SKOS + "altLabel",),
}
_FORMS = {
    "directClaim": "direct/", "claim": "", "statementProperty": "statement/", "statementValue": "statement/value/",
    "qualifier": "qualifier/", "qualifierValue": "qualifier/value/", "reference": "reference/",
    "referenceValue": "reference/value/", "novalue": "novalue/",
}  # fmt: skip
_FILES = {
    "commonsMedia": "http://commons.wikimedia.org/wiki/Special:FilePath/",
    "geo-shape": "http://commons.wikimedia.org/data/main/",
    "tabular-data": "http://commons.wikimedia.org/data/main/",
}
_Fields = dict[str, Term]  # A full value's predicates and objects.


def is_wikibase(record: dict[str, Any]) -> bool:
    """An API's answer, or a bare entity as the dumps and the REST API hold it."""
    if isinstance(record.get("entities"), dict):
        return True
    return "id" in record and record.get("type") in ("item", "property") and bool(record.keys() & {*_TERMS, "claims"})


def read_wikibase(records: list[Any], reading: Reading) -> Statements:
    export = _Export(reading)
    for number, record in enumerate(records, 1):
        try:
            for entity in record["entities"].values() if "entities" in record else [record]:
                export.entity(entity)
        except KeyError as error:
            raise InputError(f"Wikidata record {number} lacks the field {error}") from None
        except (AttributeError, TypeError, ValueError) as error:
            raise InputError(f"Wikidata record {number} has a field of the wrong shape ({error})") from None
    export.declare_properties()
    return export.statements


class _Export:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.statements = reading, Statements()
        self.datatypes: dict[str, str] = {}
        self.numbers = count()

    def add(self, subject: str, predicate: str, value: Term) -> None:
        self.statements.add([(subject, predicate, value)])

    def entity(self, entity: dict[str, Any]) -> None:
        if "missing" in entity:
            self.reading.warnings.append(f"Wikidata has no entity {entity.get('id', entity.get('title', ''))}")
            return
        node = _ENTITY + entity["id"]
        self.add(node, TYPE, WIKIBASE + entity.get("type", "item").title())
        if "redirects" in entity:
            self.add(_ENTITY + entity["redirects"]["from"], OWL + "sameAs", node)
        if datatype := entity.get("datatype", entity.get("data_type")):
            self.datatypes[entity["id"]] = datatype
        for field, predicates in _TERMS.items():
            self.statements.add((node, each, text) for text in _texts(entity.get(field)) for each in predicates)
        # PHP writes an empty object as an empty list.
        for claims in (entity.get("claims") or entity.get("statements") or {}).values():
            best = "preferred" if any(claim.get("rank") == "preferred" for claim in claims) else "normal"
            for claim in claims:
                self.claim(node, claim, claim.get("rank", "normal") == best)
        if sitelinks := entity.get("sitelinks"):
            self.reading.omitted["link to a wiki's page"] += len(sitelinks)

    def claim(self, subject: str, claim: dict[str, Any], is_best: bool) -> None:
        main = _snak(claim.get("mainsnak", claim))
        node = f"{_ENTITY}statement/{str(claim.get('id', next(self.numbers))).replace('$', '-')}"
        if is_best:
            self.snak(subject, "direct/", main)
        self.add(subject, _PROP + main["property"], node)
        self.add(node, TYPE, WIKIBASE + "Statement")
        if is_best:
            self.add(node, TYPE, WIKIBASE + "BestRank")
        self.add(node, WIKIBASE + "rank", f"{WIKIBASE}{claim.get('rank', 'normal').title()}Rank")
        self.snak(node, "statement/", main)
        for qualifier in _snaks(claim.get("qualifiers")):
            self.snak(node, "qualifier/", qualifier)
        for reference in claim.get("references", []):
            source = f"{_SITE}reference/{reference.get('hash', next(self.numbers))}"
            self.add(node, "http://www.w3.org/ns/prov#wasDerivedFrom", source)
            if source not in self.statements:
                self.add(source, TYPE, WIKIBASE + "Reference")
                for part in _snaks(reference.get("snaks", reference.get("parts"))):
                    self.snak(source, "reference/", part)

    def snak(self, subject: str, form: str, snak: dict[str, Any]) -> None:
        number, datatype = snak["property"], snak.get("datatype") or ""
        if datatype:
            self.datatypes[number] = datatype
        if snak["snaktype"] == "novalue":
            self.add(subject, TYPE, f"{_PROP}novalue/{number}")
        elif snak["snaktype"] == "somevalue":
            self.add(subject, _PROP + form + number, f"_:b{next(self.numbers)}")
        else:
            simple, fields = _value(snak["datavalue"]["value"], datatype)
            self.add(subject, _PROP + form + number, simple)
            if fields and form != "direct/":
                full = f"{_SITE}value/{next(self.numbers)}"
                self.add(subject, f"{_PROP}{form}value/{number}", full)
                self.statements.add((full, predicate, value) for predicate, value in fields.items())

    def declare_properties(self) -> None:
        for number, datatype in self.datatypes.items():
            node, kind = _ENTITY + number, "".join(word[:1].upper() + word[1:] for word in datatype.split("-"))
            self.add(node, TYPE, WIKIBASE + "Property")
            self.add(node, WIKIBASE + "propertyType", WIKIBASE + kind)
            self.statements.add((node, WIKIBASE + name, _PROP + form + number) for name, form in _FORMS.items())


def _texts(by_language: Any) -> Iterator[Literal]:
    for language, terms in (by_language or {}).items():
        for term in terms if isinstance(terms, list) else [terms]:
            if isinstance(term, str):
                yield Literal(term, "", language.lower())
            else:
                yield Literal(_text(term["value"]), "", term["language"].lower())


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r:.40} is no text")
    return value


def _snaks(group: Any) -> list[dict[str, Any]]:
    listed = [snak for snaks in group.values() for snak in snaks] if isinstance(group, dict) else group or []
    return [_snak(each) for each in listed]


def _snak(snak: dict[str, Any]) -> dict[str, Any]:
    """A snak in the dumps' shape, also if it has the REST API's."""
    if "snaktype" in snak:
        return snak
    datatype, content = snak["property"].get("data_type") or "", snak["value"].get("content")
    value = {"id": content} if datatype.startswith("wikibase-") else content
    shape = {"property": snak["property"]["id"], "datatype": datatype, "snaktype": snak["value"]["type"]}
    return shape | {"datavalue": {"value": value}}


def _value(value: Any, datatype: str) -> tuple[Term, _Fields]:
    """The simple value, and the fields of the full one if its type has one."""
    if isinstance(value, str):
        if datatype in _FILES:
            return _FILES[datatype] + quote(value), {}
        if datatype == "math":
            return Literal(value, "http://www.w3.org/1998/Math/MathML"), {}
        return value if datatype == "url" else Literal(value), {}
    if "time" in value:
        return _time(value)
    if "amount" in value:
        return _quantity(value)
    if "latitude" in value:
        return _coordinates(value)
    if "text" in value:
        return Literal(_text(value["text"]), "", value["language"].lower()), {}
    if "id" in value:
        return _ENTITY + value["id"], {}
    return f"{_ENTITY}{'P' if value['entity-type'] == 'property' else 'Q'}{value['numeric-id']}", {}


def _time(value: dict[str, Any]) -> tuple[Term, _Fields]:
    date, _, clock = value["time"].partition("T")
    year, month, day = map(int, date.rsplit("-", 2))
    precision, calendar = int(value["precision"]), value.get("calendarmodel", _ENTITY + "Q1985727")
    month = max(month, 1) if precision >= _MONTH else 1
    day = max(day, 1) if precision >= _DAY else 1
    if year < 0 and precision >= _YEAR:
        year += 1  # The JSON counts 1 BC as the year -1, and the export as 0.
    if calendar == _JULIAN and precision >= _DAY:
        year, month, day = gregorian_from_julian(year, month, day)
    sign = "-" if year < 0 else ""
    simple = Literal(f"{sign}{abs(year):04}-{month:02}-{day:02}T{clock}", XSD + "dateTime")
    return simple, {
        TYPE: WIKIBASE + "TimeValue",
        WIKIBASE + "timeValue": simple,
        WIKIBASE + "timePrecision": Literal(str(precision), XSD + "integer"),
        WIKIBASE + "timeTimezone": Literal(str(value.get("timezone", 0)), XSD + "integer"),
        WIKIBASE + "timeCalendarModel": _text(calendar),
    }


def _quantity(value: dict[str, Any]) -> tuple[Term, _Fields]:
    fields: _Fields = {TYPE: WIKIBASE + "QuantityValue"}
    for key, name in (("amount", "Amount"), ("upperBound", "UpperBound"), ("lowerBound", "LowerBound")):
        if value.get(key) is not None:
            fields[f"{WIKIBASE}quantity{name}"] = Literal(str(value[key]), XSD + "decimal")
    fields[WIKIBASE + "quantityUnit"] = _NO_UNIT if value["unit"] == "1" else _text(value["unit"])
    return fields[WIKIBASE + "quantityAmount"], fields


def _coordinates(value: dict[str, Any]) -> tuple[Term, _Fields]:
    globe = _text(value.get("globe") or _EARTH)
    point = f"Point({value['longitude']} {value['latitude']})"
    fields: _Fields = {TYPE: WIKIBASE + "GlobecoordinateValue"}
    for key in ("latitude", "longitude", "precision"):
        if value.get(key) is not None:
            fields[f"{WIKIBASE}geo{key.title()}"] = Literal(str(value[key]), XSD + "double")
    fields[WIKIBASE + "geoGlobe"] = globe
    text = point if globe == _EARTH else f"<{globe}> {point}"
    return Literal(text, "http://www.opengis.net/ont/geosparql#wktLiteral"), fields
