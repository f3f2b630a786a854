import json
import shutil

import pytest
from workbench_server import served

import kg2text
from kg2text.workbench.documents import with_outline, with_sentences

TARN = "Tarn Head Light"


def rewrite(bench, text, topic=TARN, seen=None):
    page = bench.review(search=topic)
    (row,) = page["rows"]
    return bench.post(
        "edit", key=page["key"], id=row["id"], seen=row["seen"] if seen is None else seen, state="rewritten", text=text
    )


def test_only_its_own_page_with_the_token_is_answered(bench):
    assert bench.root.startswith("http://127.0.0.1:")
    for path in ("/", "/api/describe?about=Gull", "/api/overview", "/page/../api/overview"):
        assert bench.http.get(bench.root + path).status_code == 401
    assert bench.get("/api/overview", token="wrong é").status_code == 401
    assert bench.get("/api/overview", {"Host": "museum.example"}).status_code == 403
    assert bench.get("/api/overview", {"Origin": "http://museum.example"}).status_code == 403
    assert bench.get("/api/overview", {"Origin": bench.root}).status_code == 200
    assert bench.http.get(f"{bench.root}/page/%2e%2e/server.py").status_code in (401, 404)
    assert bench.post("preview", text=5).status_code == 400
    assert bench.get("/api/describe", about="Nowhere").status_code == 400


def test_describe_gives_exactly_what_the_page_shows(bench, folder, cli, monkeypatch):
    assert not (folder / "edits.jsonl").exists()
    assert rewrite(bench, "The oldest\n light on Holm.").json()["state"] == "rewritten"
    page = bench.review(search="disused")
    assert bench.post("approve", key=page["key"], search="disused", count=page["listed"]).json() == {"approved": 4}
    monkeypatch.chdir(folder)
    command = bench.get("/api/overview").json()["command"]
    assert " ".join(command) == "kg2text describe lighthouses.csv --lexicon lighthouses.toml --edits edits.jsonl"
    record = json.loads(cli(*command[1:], "--about", TARN, "--json").out)
    assert record["text"] == "The oldest light on Holm."
    assert bench.get("/api/describe", about=TARN).json() == record
    for form, flags in (("json", ["--json"]), ("csv", ["--csv"]), ("fragment", ["--fragment"]), ("text", [])):
        exported = bench.post("export", form=form, strict=False).content.decode("utf-8-sig")
        assert exported == cli(*command[1:], "--all", *flags).out
    assert [row["text"] for row in bench.review(search="light")["rows"]] == exported.splitlines()
    assert bench.review()["states"] == {"rewritten": 1, "approved": 4, "unread": 7}


def test_a_file_that_changed_elsewhere_is_not_overwritten(bench, folder):
    lexicon, path = bench.get("/api/overview").json()["lexicon"], folder / "lighthouses.toml"
    assert bench.post("save", text="[[outlines]]\nsentences = '{'", seen=lexicon["version"]).status_code == 400
    path.write_text(by_hand := lexicon["text"] + "# By hand.\n")
    assert bench.post("save", text=lexicon["text"], seen=lexicon["version"]).status_code == 409
    assert path.read_text() == by_hand
    assert rewrite(bench, "First tab.").ok
    assert rewrite(bench, "Second tab.", seen="").status_code == 409
    assert rewrite(bench, "Another thing.", "Gull Point").ok
    assert [json.loads(line).get("text") for line in (folder / "edits.jsonl").read_text().splitlines()] == [
        None,
        "Another thing.",
        "First tab.",
    ]


def test_a_new_user_drafts_asks_a_chat_confirms_a_unit_and_saves(folder):
    store = kg2text.index(folder / "lighthouses.csv", folder / "store") and folder / "store"
    with served(folder, "--store", store, "--lexicon", "new.toml") as bench:
        seen = bench.get("/api/overview").json()["lexicon"]["version"]
        assert bench.post("open", text="").json()["index"] is None
        text = "# Mine.\n" + bench.post("start", text="").json()["text"]
        assert "PROFILE" in bench.post("request", text=text, language="en").json()["request"].upper()
        assert (
            "text"
            not in bench.post(
                "answer", text=text, index=0, reply="[[outlines]]\nsentences = '{.} has {stairs}.'"
            ).json()
        )
        reply = "Sure!\n```toml\n[[outlines]]\nsentences = ['{.} is a light.', 'It reaches {range} miles.']\n```"
        text = bench.post("answer", text=text, index=0, reply=reply).json()["text"]
        preview = bench.post("preview", text=text, index=0).json()
        assert preview["guesses"] == {"range": "mile"}
        assert "reaches" not in json.dumps(preview["paragraphs"])
        text = bench.post("confirm", text=text, index=0, path="range", unit="nautical mile").json()["text"]
        assert bench.post("save", text=text, seen=seen).ok
        assert bench.get("/api/describe", about=TARN).json()["text"].endswith("It reaches 22 nautical miles.")
        assert "--edits" in rewrite(bench, "Nowhere to keep it.").json()["error"]
    assert (folder / "new.toml").read_text().startswith("# Mine.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--lexicon", "lighthouses.csv"], "one of the inputs"),
        (["--lexicon", "a.toml", "--edits", "a.toml"], "two files"),
        (["--lexicon", "a.toml", "--edits", "lighthouses.toml"], "no file of edits"),
        (["--lexicon", "nowhere/a.toml"], "folder that exists"),
    ],
)
def test_files_that_it_must_not_write_are_refused(arguments, cause, folder, cli, monkeypatch):
    monkeypatch.chdir(folder)
    shutil.copy("lighthouses.toml", "before")
    run = cli("serve", "lighthouses.csv", *arguments, "--port", "0")
    assert (run.status, cause in run.err) == (1, True)


def test_comments_stay_beside_their_sentences():
    text = "format_version = 3\n[[outlines]] # Mills.\nsentences = [\n  # The opening.\n  'A {.}.',\n  \"B.\", # Keep.\n  'C.',\n]\n"
    changed = with_sentences(text, 0, ["An {.}.", "New.", "B."])
    assert changed == text.replace("'A {.}.',", "'An {.}.',\n  'New.',").replace("  'C.',\n", "")


def test_an_older_lexicon_is_upgraded_only_if_it_keeps_its_meaning():
    drafted = "format_version = 3\n[[outlines]]\nsentences = ['{.}.']\n"
    assert with_outline("# Old.\nformat_version = 2\n", None, drafted).startswith("# Old.\nformat_version = 3\n")
    with pytest.raises(kg2text.InputError, match="paths"):
        with_outline('[predicates]\n"births/deaths" = { rank = 1 }\n', None, drafted)
