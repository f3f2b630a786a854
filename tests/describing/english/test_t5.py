"""The bundled `t5`, which skips where its base model cannot be had."""

import json
import subprocess
import sys

import pytest
from support import ROOT

import kg2text
from kg2text.graphs import KnowledgeGraph

MILL = ROOT / "examples" / "mill.ttl"


@pytest.fixture(scope="module")
def t5():
    try:
        kg2text.describe([("A", "owner", "B")], model="t5")
    except kg2text.InputError as error:
        if "the base model" not in str(error) and "needs transformers" not in str(error):
            raise
        pytest.skip(str(error))


def test_it_states_the_same_facts_in_the_same_json(t5, cli):
    ours, default = (json.loads(cli("describe", MILL, "--json", "--model", name).out) for name in ("t5", "small"))
    facts = [sorted(json.dumps(fact) for each in own["sentences"] for fact in each["facts"]) for own in (ours, default)]
    assert facts[0] == facts[1] and ours | {"text": 0, "sentences": 0} == default | {"text": 0, "sentences": 0}
    assert "model" in [sentence["by"] for sentence in ours["sentences"]]


@pytest.mark.parametrize("name", ["Århus", "Gdańsk", "橡树村", "a <b> & c", "</s>"])
def test_a_name_that_t5_cannot_spell_comes_out_intact(t5, name):
    (sentence,) = kg2text.describe(
        KnowledgeGraph.from_triples([("Ana Vell", "birth place", name)]), model="t5"
    ).sentences
    assert f"born in {name}." in sentence.text.replace(" the ", " ")


def test_the_default_model_works_without_transformers():
    program = (
        "import sys; sys.modules['transformers'] = None; import kg2text; print(kg2text.describe(sys.argv[1]).text)"
    )
    done = subprocess.run([sys.executable, "-c", program, MILL], check=True, capture_output=True, text=True)
    assert done.stdout.strip() == kg2text.describe(MILL).text
