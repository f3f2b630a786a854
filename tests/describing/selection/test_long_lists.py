"""However a long list arrives, a few of its values are said, and said to be a part."""

import json

import pytest
from support import PREFIXES

import kg2text

SHOPS = [f":Shop_{number}" for number in range(300)]
FILES = {
    "links.ttl": PREFIXES + f":Mill :supplies {', '.join(SHOPS)} .",
    "list.ttl": PREFIXES + f":Mill :stops ({' '.join(SHOPS)}) .",
    "lasting.ttl": PREFIXES + f":Mill dbo:knownFor {', '.join(SHOPS)} .",
    "roles.ttl": PREFIXES + f":Mill :owns :Weir {{| :role {', '.join(SHOPS)} |}} .",
    "details.ttl": PREFIXES + f":Mill :route [ :passes {', '.join(SHOPS)} ; :length 3 ] .",
    "dated.csv": "subject,predicate,object,year\n" + "".join(f"Mill,flooded,Tarn,{1500 + n}\n" for n in range(300)),
    "pairs.json": json.dumps({"triples": [["Mill", "supplies", each[1:]] for each in SHOPS]}),
}


@pytest.mark.parametrize("name", FILES)
def test_a_long_list_is_cut_and_said_to_be_a_part(write, name):
    result = kg2text.describe(write(name, FILES[name]), model="template")
    assert len(result.text) < 300 and sum(result.omitted.values()) > 280
    assert "others" in result.text or "include" in result.text


def test_a_list_that_a_person_could_have_typed_is_said_whole(describe):
    assert describe(f":Mill :supplies {', '.join(SHOPS[:20])} .").text.count("Shop") == 20
