import json

import pytest

from kg2text import InputError
from kg2text.common.dates import gregorian_from_julian
from kg2text.graphs.readers import read_document
from kg2text.graphs.terms import LABEL, TYPE, WIKIBASE, XSD, Literal, is_blank

WD, P = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/"
MILL, CLAIM = WD + "Q900", WD + "statement/Q900-a"


def snak(value, datatype="string", number="P1"):
    return {"snaktype": "value", "property": number, "datatype": datatype, "datavalue": {"value": value}}


def entity(*claims):
    labels = {"en": {"language": "en", "value": "Oakby Mill"}}
    listed = [{"id": f"Q900${letter}", "rank": "normal"} | claim for letter, claim in zip("abc", claims, strict=False)]
    return {"type": "item", "id": "Q900", "labels": labels, "aliases": [], "claims": {"P1": listed}}


@pytest.fixture
def read(write):
    return lambda *claims: (
        read_document(write("Q900.json", json.dumps({"entities": {"Q900": entity(*claims)}}))).content
    )


@pytest.mark.parametrize(
    ("time", "precision", "calendar", "exported"),
    [
        ("+1851-06-14", 11, "Q1985727", "1851-06-14"),
        ("+1851-00-00", 9, "Q1985727", "1851-01-01"),
        ("+1616-04-23", 11, "Q1985786", "1616-05-03"),
        ("+1616-04-00", 10, "Q1985786", "1616-04-01"),
        ("-0044-03-15", 11, "Q1985786", "-0043-03-13"),
        ("-13798000000-00-00", 3, "Q1985727", "-13798000000-01-01"),
    ],
)
def test_a_time_is_as_the_export_writes_it(time, precision, calendar, exported, read):
    statements = read(
        {
            "mainsnak": snak(
                {"time": f"{time}T00:00:00Z", "precision": precision, "calendarmodel": WD + calendar}, "time"
            )
        }
    )
    assert statements.objects(MILL, P + "direct/P1") == [Literal(f"{exported}T00:00:00Z", XSD + "dateTime")]
    (full,) = statements.objects(CLAIM, P + "statement/value/P1")
    assert statements.objects(full, WIKIBASE + "timePrecision") == [Literal(str(precision), XSD + "integer")]


def test_julian_days_at_the_reform_and_on_a_leap_day_that_gregory_dropped():
    assert [gregorian_from_julian(*day) for day in ((1582, 10, 5), (1700, 2, 29))] == [(1582, 10, 15), (1700, 3, 11)]


def test_only_the_best_rank_is_direct(read):
    statements = read(*({"mainsnak": snak(rank), "rank": rank} for rank in ("preferred", "normal", "deprecated")))
    assert statements.objects(MILL, P + "direct/P1") == [Literal("preferred")]
    claims = statements.objects(MILL, P + "P1")
    assert [WIKIBASE + "BestRank" in statements.objects(claim, TYPE) for claim in claims] == [True, False, False]
    assert read({"mainsnak": snak("x"), "rank": "deprecated"}).objects(MILL, P + "direct/P1") == []


@pytest.mark.parametrize(("unit", "exported"), [("1", WD + "Q199"), (WD + "Q11573", WD + "Q11573")])
def test_a_qualifier_keeps_its_unit(unit, exported, read):
    statements = read(
        {
            "mainsnak": snak("x", "external-id"),
            "qualifiers": {"P2": [snak({"amount": "+12", "unit": unit}, "quantity", "P2")]},
        }
    )
    assert statements.objects(CLAIM, P + "qualifier/P2") == [Literal("+12", XSD + "decimal")]
    (full,) = statements.objects(CLAIM, P + "qualifier/value/P2")
    assert statements.objects(full, WIKIBASE + "quantityUnit") == [exported]
    assert statements.objects(WD + "P1", WIKIBASE + "propertyType") == [WIKIBASE + "ExternalId"]


def test_no_value_is_a_class_and_an_unknown_one_is_a_blank_node(read):
    statements = read(*({"mainsnak": {"snaktype": kind, "property": "P1"}} for kind in ("novalue", "somevalue")))
    assert all(P + "novalue/P1" in statements.objects(node, TYPE) for node in (MILL, CLAIM))
    assert [is_blank(value) for value in statements.objects(MILL, P + "direct/P1")] == [True]


def test_a_dump_its_lines_and_the_rest_api_give_the_same_statements(read, write):
    claim = {"mainsnak": snak({"entity-type": "item", "numeric-id": 901}, "wikibase-item")}
    rest = {
        "id": "Q900$a",
        "rank": "normal",
        "property": {"id": "P1", "data_type": "wikibase-item"},
        "value": {"type": "value", "content": "Q901"},
        "qualifiers": [],
    }
    expected, line = list(read(claim)), json.dumps(entity(claim))
    assert {(MILL, LABEL, Literal("Oakby Mill", "", "en")), (MILL, P + "direct/P1", WD + "Q901")} < set(expected)
    for text in (
        f"[\n{line}\n]",
        f"{line},\n",
        json.dumps({"type": "item", "id": "Q900", "labels": {"en": "Oakby Mill"}, "statements": {"P1": [rest]}}),
    ):
        assert list(read_document(write("dump.json", text)).content) == expected


def test_a_broken_entity_is_refused(read):
    with pytest.raises(InputError, match="record 1 lacks the field 'unit'"):
        read({"mainsnak": snak({"amount": "+1"}, "quantity")})
