import contextlib
import io
import json
import re
import sys
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import PREFIXES, ROOT, TINY, toy_examples

from kg2text.graphs.readers.pairs import pair_to_json

MILL = ROOT / "examples" / "mill.ttl"


def records(run):
    return [json.loads(line) for line in run.out.splitlines()]


def test_the_json_of_describe(cli, write):
    path = write("mill.ttl", PREFIXES + ":Oakby_Mill dbo:location :Oakby ; :ownedBy :Ana_Vell ; owl:sameAs :m .")
    assert records(cli("describe", path, "--model", "template", "--json")) == [
        {
            "source": str(path),
            "id": "http://example.org/Oakby_Mill",
            "topic": "Oakby Mill",
            "text": "Oakby Mill is in Oakby and is owned by Ana Vell.",
            "sentences": [
                {
                    "text": "Oakby Mill is in Oakby and is owned by Ana Vell.",
                    "by": "template",
                    "facts": [
                        {"subject": "Oakby Mill", "predicate": "location", "object": "Oakby"},
                        {"subject": "Oakby Mill", "predicate": "owned by", "object": "Ana Vell"},
                    ],
                },
            ],
            "omitted": {"identifier": 1, "over the limit": 0},
            "warnings": [],
            "doubts": [],
        }
    ]


@pytest.mark.parametrize("command", [("describe",), ("describe", "--model", "template"), ("inspect",)])
def test_one_bad_file_does_not_stop_the_rest(command, cli, write):
    run = cli(*command, "--json", MILL, "missing.ttl", write("bad.nt", "<a:b> <a:b> ."), MILL)
    assert ["error" in record for record in records(run)] == [False, True, True, False]
    assert records(run)[1] == {"source": "missing.ttl", "error": "cannot be read: No such file or directory"}
    assert run.status == 1


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Mill\towner\tAna\n")))
    assert cli("describe", "-", "--model", "template").out == "Mill is owned by Ana.\n"


def test_inspect(cli, write):
    mill, empty = records(cli("inspect", "--json", MILL, write("empty.ttl", "# Nothing yet.\n")))
    assert (mill["format"], mill["statements"], empty["statements"]) == ("Turtle", 16, 0)
    assert (mill["topics"][0]["name"], mill["classes"], mill["predicates"]["product"]) == (
        "Oakby Mill",
        {"watermill": 1},
        4,
    )
    assert records(cli("inspect", "--json", write("mark.ttl", "", "utf-8-sig")))[0]["statements"] == 0
    assert "    Oakby Mill | owned by | Ana Vell\n" in cli("inspect", MILL).out


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(max_codepoint=0xA0) | st.sampled_from("\x1b\x9b\u202e\u2028"), max_size=12))
def test_no_control_character_reaches_the_terminal(cli, write, text):
    escaped = "".join(f"\\u{ord(letter):04x}" for letter in text)
    files = [
        write(
            "a.ttl",
            PREFIXES
            + f'<a:b/x{escaped}> rdfs:label "x{escaped}" ; <a:b/p{escaped}> "y{escaped}", :Q1 ; a <a:b/C{escaped}> .',
        ),
        write("b.ttl", f"@prefix {text} ."),
        write("c.json", json.dumps({"id": text, "triples": [[f"x{text}", f"p{text}", "y"]]})),
        write("d.json", json.dumps({"@context": f"x:{text}"})),
        f"missing{text.replace(chr(0), '')}",
    ]
    for command in (("describe", "--model", "template"), ("inspect",)):
        for flags in ((), ("--json",)):
            run = cli(*command, *flags, *files)
            assert all(
                unicodedata.category(c) != "Cc" and c not in "\u202e\u2028"
                for c in (run.out + run.err).replace("\n", "")
            )


def test_train_generate_and_evaluate(cli, write, tmp_path):
    data, out = write("toy.jsonl", "\n".join(map(pair_to_json, toy_examples(20)))), tmp_path / "model"
    settings = [word for key, value in TINY.items() for word in ("--set", f"{key}={value}")]
    assert cli("train", "anchor-to-prototype", "--train", data, "--dev", data, "--out", out, *settings).status == 0
    plain, detailed = (
        cli("generate", data, "--model", out, "--beam", 2),
        records(cli("generate", data, "--model", out, "--beam", 2, "--json")),
    )
    assert plain.out.splitlines() == [record["text"] for record in detailed]
    assert all(sorted(sum(each["groups"], [])) == list(range(len(each["triples"]))) for each in detailed)  # noqa: RUF017
    assert any(record["prototype"] for record in detailed)
    references = write("references.txt", "".join(example.references[0].text + "\r\n" for example in toy_examples(20)))
    (scores,) = records(
        cli(
            "evaluate",
            references,
            "--data",
            data,
            "--protocol",
            "webnlg2017",
            "--json",
            "--baseline",
            write("out.txt", plain.out),
        )
    )
    assert (scores["bleu"], scores["chrf"], scores["bleu_unseen"]) == (pytest.approx(100), 100, None)
    assert scores["p_value"] < 0.05
    assert "tok:none" in scores["signature"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["describe", MILL, "--model", "nowhere"], "nowhere: no such model folder"),
        (["describe", MILL, "--device", "abacus"], "device 'abacus'"),
        (["describe", MILL, "--max-facts", 0], "1 or more"),
        (["describe", MILL, "--all", "--about", "Tarn"], "cannot go with"),
        (["describe", MILL, "--html", MILL], "would be overwritten"),
        (["describe", MILL, "--html", "nowhere/a.html"], "folder does not exist"),
        (["describe", MILL, "--labels", "nowhere.csv"], "nowhere.csv: cannot be read"),
        (["generate", MILL, "--model", ROOT / "examples"], "config.json is missing"),
        (["train", "graphwritter", "--train", MILL, "--dev", MILL, "--out", "x"], "built-in ones are"),
        (
            ["train", "graphwriter", "--train", MILL, "--dev", MILL, "--out", "x", "--set", "colour=red"],
            "unknown config key 'colour'",
        ),
        (["train", "graphwriter", "--train", MILL, "--dev", MILL, "--out", "x"], "no graph with a text"),
        (["evaluate", MILL, "--data", MILL, "--protocol", "agenda"], "but the data has 1"),
        (["evaluate", MILL, "--data", MILL, "--protocol", "other"], "unknown protocol"),
        (
            ["pair", MILL, ROOT / "examples" / "teas" / "texts.csv", "--out", "x"],
            "texts.csv: line 2: nothing .* is called",
        ),
    ],
)
def test_a_mistake_gets_one_line_and_status_1_and_writes_nothing(arguments, message, cli, tmp_path):
    with contextlib.chdir(tmp_path):
        run = cli(*arguments)
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)
    assert re.search(message, run.err)
    assert not list(tmp_path.iterdir())


def test_generate_with_a_model_of_single_sentences_writes_the_whole_graph(cli):
    (record,) = records(cli("generate", MILL, "--model", "small", "--json"))
    assert record["text"].count(".") >= len(record["groups"]) > 1
    assert all(value in record["text"] for _, _, value in record["triples"])


def test_a_tables_type_column_gives_classes(cli, write):
    path = write("a.csv", "Weir,type,Mill\nWeir,owner,Ana\nTarn,type,Lake\n")
    assert cli("describe", path, "--type", "mill", "--model", "template").out == "Weir is a mill owned by Ana.\n"
