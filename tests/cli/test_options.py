"""An option works, or is refused or warned of with the reason."""

import json
import os

import pytest
from support import PREFIXES, ROOT

import kg2text
from kg2text import InputError

MILL = ROOT / "examples" / "mill.ttl"
DOUBTED = {
    "a.csv": "subject,predicate,object,confidence\nVictor,bribed,Sam,0.6\nVictor,lives in,Fairlow,0.99\n",
    "a.ttl": PREFIXES + ":Victor :bribed :Sam {| :confidence 0.6 |} ; :livesIn :Fairlow {| :confidence 0.99 |} .",
    "b.ttl": PREFIXES
    + """:Victor :bribed :Sam ; :livesIn :Fairlow .
    [] rdf:subject :Victor ; rdf:predicate :bribed ; rdf:object :Sam ; :probability "60%" .""",
    "a.json": json.dumps(
        {
            "triples": [
                {"subject": "Victor", "predicate": "bribed", "object": "Sam", "confidence": 0.6},
                {"subject": "Victor", "predicate": "lives in", "object": "Fairlow", "confidence": 0.99},
            ]
        }
    ),
}


@pytest.mark.parametrize("name", DOUBTED)
def test_the_least_confidence_holds_in_every_format(write, name):
    path = write(name, DOUBTED[name])
    assert "bribed Sam" in kg2text.describe(path, min_confidence=0.6).text
    assert kg2text.describe(path, min_confidence=0.7).text == "Victor lives in Fairlow."
    assert [len(each.graph.triples) for each in kg2text.read(path, max_facts=15, min_confidence=0.7)] == [1]


@pytest.mark.parametrize("name", ["a.csv", "a.ttl"])
@pytest.mark.parametrize(("indexed", "asked"), [(0, 0.7), (0.7, 0)])
def test_the_least_confidence_holds_in_a_store(write, tmp_path, name, indexed, asked):
    store = kg2text.index(write(name, DOUBTED[name]), tmp_path / "store", min_confidence=indexed)
    result = kg2text.describe(store, min_confidence=asked)
    assert result.text == "Victor lives in Fairlow." and result.omitted["low confidence"]


def test_a_doubted_statement_gives_no_class_and_is_not_said_from_its_other_end(describe):
    graph = """:Victor a :Forger {| :confidence 0.1 |} ; :livesIn :Fairlow .
    :Mill dbo:owner :Victor {| :confidence 0.1 |} ."""
    assert describe(graph, about="Victor", min_confidence=0.5).text == "Victor lives in Fairlow."


@pytest.mark.parametrize("flags", [["--skip-bad-lines"], ["--encoding", "cp1250"], ["--table", "wide"]])
def test_an_option_for_reading_is_refused_with_a_store(cli, tmp_path, flags):
    kg2text.index(MILL, tmp_path / "store")
    run = cli("describe", "--store", tmp_path / "store", *flags)
    assert (run.status, run.out) == (1, "") and f"{flags[0]} is for reading a file" in run.err


@pytest.mark.parametrize(
    "options", [{"table": "wide"}, {"min_confidence": 50}, {"model": "template", "device": "abacus"}]
)
def test_python_refuses_what_cannot_work(options):
    with pytest.raises(InputError):
        kg2text.describe([("Mill", "owner", "Ana")], **options)


@pytest.mark.parametrize(
    ("name", "flags"),
    [("a.ttl", ["--table", "wide"]), ("a.ttl", ["--min-confidence", 0.7]), ("a.json", ["--max-facts", 1]), ("a.json", ["--prose", "lead"])],
)  # fmt: skip
def test_an_option_with_nothing_to_act_on_is_warned_of(cli, write, name, flags):
    path = write(
        name, PREFIXES + ":Mill :owner :Ana ." if name == "a.ttl" else '{"triples": [["Mill", "owner", "Ana"]]}'
    )
    assert cli("describe", path).err == ""
    assert flags[0] in cli("describe", path, *flags).err


def test_labels_name_a_data_sets_ids_and_share_the_encoding(cli, write):
    data, labels = write("a.json", '{"triples": [["n1", "owner", "n2"]]}'), "id,label\nn1,Mlýn\nn2,Řezáč\n"
    for encoding in ("cp1250", "utf-8"):
        flags = "--labels", write("labels.csv", labels, encoding), "--encoding", "cp1250"
        assert cli("describe", data, *flags).out == "Mlýn is owned by Řezáč.\n"


@pytest.mark.parametrize(
    "flags", [["--root", "x", "--train", "a", "--dev", "a"], ["--encoding", "cp1250", "--data", "dart"]]
)
def test_training_refuses_options_for_other_data(cli, tmp_path, flags):
    run = cli("train", "graphwriter", "--out", tmp_path / "out", *flags)
    assert run.status == 1 and flags[0] in run.err


def test_a_lexicons_key_that_matches_nothing_is_warned_of_with_the_nearest(cli, write):
    lexicon = write("own.toml", '[predicates.widht]\nunit = "metre"\n[predicates.owner]\nrank = 1\n')
    wide, owned = write("a.csv", "Weir,width,3\nWeir,depth,1\n"), write("b.csv", "Mill,owner,Ana\nMill,depth,1\n")
    for command in ("describe", "inspect"):
        assert (
            "'widht' matches nothing in the graph; the nearest predicate is 'width'"
            in cli(command, wide, "--lexicon", lexicon).err
        )
    both = cli("describe", owned, wide, "--lexicon", lexicon).err
    assert "widht" in both and "owner" not in both
    assert cli("describe", MILL, "--lexicon", ROOT / "examples" / "mill-lexicon.toml").err == ""


@pytest.mark.parametrize("flags", [[], ["--model", "template"], ["--prose", "never"]])
def test_inspect_lists_the_facts_that_describe_takes(cli, write, flags):
    graph = """:Weir :stationName "Oakby Weir" ; :river :Tarn ; :builtIn 1902 ; :rowHash "a81f3c" ; :importBatch 77 ;
    :lastEditedBy "bot7" ; rdfs:comment "Oakby Weir is a weir on the Tarn." ."""
    path = write("a.ttl", PREFIXES + graph)
    described, inspected = (json.loads(cli(each, path, "--json", *flags).out) for each in ("describe", "inspect"))
    assert inspected["facts"] == [fact for sentence in described["sentences"] for fact in sentence["facts"]]
    assert inspected["omitted"] == described["omitted"]


def test_a_store_says_when_its_files_have_changed(write, tmp_path):
    path = write("a.csv", "Mill,owner,Ana\nMill,town,Tarn\n")
    kg2text.index(path, tmp_path / "store")

    def warnings():
        return kg2text.describe(kg2text.Store(tmp_path / "store")).warnings

    os.utime(path, (1, 1))
    assert warnings() == ()
    write("a.csv", "Mill,owner,Bob\nMill,town,Tarn\n")
    assert warnings() == ("the store is out of date: a.csv changed since it was made; index again",)
    path.unlink()
    assert warnings() == ()


def test_a_store_of_format_1_opens(tmp_path):
    expected = kg2text.describe(kg2text.index(MILL, tmp_path)).text
    manifest = json.loads((tmp_path / "store.json").read_bytes())
    first = ("is_whole", "places", "statements", "hint", "numbered", "vocabulary", "warnings", "doubts", "omitted")
    (tmp_path / "store.json").write_text(json.dumps({"format_version": 1} | {key: manifest[key] for key in first}))
    assert kg2text.describe(kg2text.Store(tmp_path)).text == expected


def test_a_user_agent_needs_an_endpoint(cli):
    assert "needs --endpoint" in cli("describe", MILL, "--user-agent", "mill/1").err
    assert "one line of ASCII" in cli("describe", "--endpoint", "http://127.0.0.1:1/", "--user-agent", "a\nb").err
