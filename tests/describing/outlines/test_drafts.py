"""The profile, `check` and `draft`."""

import json
import threading
import time
import tomllib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import PREFIXES

import kg2text
from kg2text.describing.outlines.drafting.request import LONGEST_REQUEST

ROWS = [f"Mill {letter},{town},{10 + at},{at}.5,{status},plumtree7{at}" for at, (letter, town, status) in enumerate(zip("ABCDEF", ["Oakby", "Tarn", ""] * 2, ["ACT", "ACT", "OFF"] * 2, strict=True))]  # fmt: skip
GOOD = """```toml
format_version = 3
[[outlines]]
sentences = ['{.} is a mill[ in {town}].', 'It is {height_m} m tall[, and holds {volume} cubic feet].', '{?status = "ACT"}It works.']
```"""


@pytest.fixture
def mills(write):
    return write("mills.csv", "name,town,height_m,volume,status,password\n" + "\n".join(ROWS))


def test_the_tree_and_a_profile(cli, write):
    things = "".join(
        f":m{n} a :{'Windmill' if n else 'Mill'} ; :sails {n} ; :keeper [ :age 4{n} ] ; :arms {n} . :Town_{'ABCD'[n]} :mayor :Ana ."
        for n in range(4)
    )
    path = write("mills.ttl", PREFIXES + things + ':Windmill rdfs:subClassOf :Mill . :sails rdfs:comment "How many." .')
    record = json.loads(cli("inspect", path, "--type", "Mill", "--json").out)
    assert {"name": "Mill", "things": 4, "below": [{"name": "Windmill", "things": 3, "below": []}]} in record["tree"]
    paths = {each["path"]: each for each in record["profile"]["paths"]}
    assert (paths["sails"]["between"], paths["sails"]["comment"], paths["sails"]["same_as"]) == (
        ["0", "3"],
        "How many.",
        "arms",
    )
    assert (paths["keeper/age"]["share"], paths["keeper/age"]["distinct"]) == (1, 4)
    assert "things with mayor (4)" in cli("inspect", path).out
    assert len(cli("describe", path, "--type", "things with mayor").out.splitlines()) == 4


def test_a_file_in_any_order_and_its_store_have_one_profile(cli, write, tmp_path):
    lines = [f":m{n} a :Mill ; :sails {n % 50} ; :town :Town_{n % 7} ." for n in range(1100)]
    kg2text.index(write("mills.ttl", PREFIXES + "\n".join(lines)), tmp_path / "store")
    sources = (
        [tmp_path / "mills.ttl"],
        [write("other.ttl", PREFIXES + "\n".join(reversed(lines)))],
        ["--store", tmp_path / "store"],
    )
    profiles = {cli("draft", *each, "--type", "Mill", "--request").out.partition("PROFILE")[2] for each in sources}
    assert len(profiles) == 1
    assert "1,100 things, of which 1,000" in profiles.pop()


def test_a_request_is_short_whole_and_has_no_secret(cli, write):
    header = ",".join(f"measure number {n}" for n in range(300))
    rows = "".join(
        f"Mill {row},plumtree7{row}," + ",".join(f"some long value {row} {n}" for n in range(300)) + "\n"
        for row in range(40)
    )
    request = cli("draft", write("wide.csv", f"name,password,{header}\n{rows}"), "--request").out
    assert LONGEST_REQUEST - 3000 < len(request) <= LONGEST_REQUEST
    assert request.endswith('"\n')
    assert "plumtree" not in request


def test_each_kind_of_finding(cli, mills, lexicon):
    sentences = (
        "{.} in {town} {town}.",
        "It is in[ {twon}].",
        "{?height_m > 99}Tall.",
        "{status | as state} since 1066 at Hastings, {volume} litres.",
    )
    terms = '[outlines.terms]\nstate = { ACT = "busy" }'
    run = cli("check", mills, "--lexicon", lexicon(*sentences, more=terms), "--json")
    found = {each["kind"]: each for each in map(json.loads, run.out.splitlines())}
    assert found.keys() == {
        "no such path",
        "never filled",
        "no paragraph",
        "gap",
        "doubled word",
        "unsupported words",
        "unsupported unit",
    }
    assert (run.status, found["no paragraph"]["things"], found["no such path"]["level"]) == (1, 2, "error")
    assert "nearest are town" in found["no such path"]["message"]
    run = cli("check", mills, "--lexicon", lexicon("It is {status | as state}. || A mill.", more=terms))
    assert run.status == 0
    assert all(each in run.out for each in ('lacks "OFF" (2)', "same paragraph", "town (67%)"))
    assert "fits nothing" in cli("check", mills, "--lexicon", lexicon("{.}", more='class = "Barn"')).out


@pytest.mark.parametrize(
    ("sentences", "kind"),
    [
        (["{.} is in {town}.", "It is near {town}."], "repeated value"),
        (["{.} is in {town}.", "{.} is old."], "repeated opening"),
        (["{.} is at {depth}."], "long decimal"),
        (["{.} is {sign}."], "other script"),
    ],
)
def test_a_flaw_of_style_gets_advice(cli, write, lexicon, sentences, kind):
    table = write("weirs.csv", "name,town,depth,sign\nAlder,Oakby,1.2345678,水车\nBirch,Tarnside,2.3456789,磨坊\n")

    def kinds(*own):
        return cli("check", table, "--lexicon", lexicon(*own), "--json").out

    assert kind in kinds(*sentences) and kind not in kinds("{.} is in {town}.")


def test_an_offline_draft_works_and_is_never_overwritten(cli, mills, tmp_path):
    out = tmp_path / "mills.toml"
    assert len(cli("draft", mills, "--out", out).out.strip().split("\n\n")) == 3
    assert cli("check", mills, "--lexicon", out).status == 0
    assert "Oakby" in kg2text.describe(mills, about="Mill A", lexicon=out).text
    assert "not overwritten" in cli("draft", mills, "--out", out).err


@pytest.mark.parametrize(
    "reply",
    [GOOD, f"Sure! Here it is:\n\n{GOOD}\n\nLet me know [if] that helps.".replace("\n", "\r\n"), GOOD.replace("```toml", "Here:").replace("```", "\nI hope that this is useful."),
     f"<think>[[outlines]]</think>```toml\nformat_version = 3\n[[outlines]]\nsentences = ['Wrong']\n```\nBetter:\n{GOOD}"],
)  # fmt: skip
def test_an_answer_as_it_is_pasted_prints_no_guessed_unit(cli, mills, write, tmp_path, reply):
    out = tmp_path / "mills.toml"
    assert cli("draft", mills, "--answer", write("reply.txt", reply), "--out", out).status == 0
    assert tomllib.loads(out.read_text())["outlines"][0]["guessed_units"] == {"volume": "cubic foot"}
    assert (
        kg2text.describe(mills, about="Mill A", lexicon=out).text
        == "Mill A is a mill in Oakby. It is 10 m tall. It works."
    )


@pytest.mark.parametrize(
    ("part", "more", "unit"),
    [("${volume}", "", "USD"), ("{volume}%", "", "%"), ("a {volume}-litre tank", "", "litre"), ("{volume | of tonne}", "", "tonne"),
     ("{volume} million euros", "", "million euros"), ("{volume}", 'units = { volume = "barrel", height_m = "metre" }', "barrel")],
)  # fmt: skip
def test_each_way_to_guess_a_unit(cli, mills, write, tmp_path, part, more, unit):
    reply = write("reply.txt", f"[[outlines]]\nsentences = ['{{.}} stands.', 'It has {part}.']\n{more}")
    cli("draft", mills, "--answer", reply, "--out", tmp_path / "out.toml")
    assert tomllib.loads((tmp_path / "out.toml").read_text())["outlines"][0]["guessed_units"] == {"volume": unit}
    assert kg2text.describe(mills, about="Mill B", lexicon=tmp_path / "out.toml").text == "Mill B stands."


def test_the_owner_is_asked_in_a_terminal(cli, mills, write, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", type("Terminal", (), {"isatty": lambda _: True, "readline": lambda _: "litre\n"})()
    )
    run = cli("draft", mills, "--answer", write("reply.txt", GOOD), "--out", tmp_path / "out.toml")
    assert "Is volume in cubic foot?" in run.out
    assert "holds 1.5 litres" in kg2text.describe(mills, about="Mill B", lexicon=tmp_path / "out.toml").text


@pytest.mark.parametrize(
    ("reply", "cause"),
    [("I cannot.", "no [[outlines]]"), (GOOD[:90], "error"), (GOOD.replace("town", "twon"), "nothing has the path"),
     (GOOD.replace("\n```", "\n[predicates.password]\nskip = false\n```"), "may hold only")],
)  # fmt: skip
def test_a_bad_answer_gives_what_to_paste_back_and_no_file(cli, mills, write, tmp_path, reply, cause):
    run = cli("draft", mills, "--answer", write("reply.txt", reply), "--out", tmp_path / "out.toml")
    assert (run.status, cause in run.out, (tmp_path / "out.toml").exists()) == (1, True, False)


@pytest.fixture
def ask(cli, mills, tmp_path, monkeypatch):
    """Draft with a server that gives these answers in turn: a text, a status, or None for a hang."""
    monkeypatch.setenv("KG2TEXT_LLM_KEY", "sesame")

    def asked(*answers, finish="stop"):
        seen, waiting = [], list(answers)

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                seen.append(
                    (
                        self.path,
                        self.headers["Authorization"],
                        json.loads(self.rfile.read(int(self.headers["Content-Length"]))),
                    )
                )
                if (answer := waiting.pop(0)) is None:
                    return time.sleep(1)
                body = {"choices": [{"message": {"content": answer}, "finish_reason": finish}]}
                self.send_response(answer if isinstance(answer, int) else 200)
                self.send_header("Retry-After", "0")
                self.end_headers()
                return self.wfile.write(
                    json.dumps({"error": "bad key sesame"} if isinstance(answer, int) else body).encode()
                )

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            url = f"http://127.0.0.1:{server.server_port}/v1"
            timeout = 0.3 if None in answers else 30
            run = cli(
                "draft",
                mills,
                "--llm",
                url,
                "--llm-model",
                "m",
                "--llm-timeout",
                timeout,
                "--out",
                tmp_path / "out.toml",
            )
            server.shutdown()
        return run, seen

    return asked


def test_a_server_is_told_what_was_wrong(ask, tmp_path):
    run, seen = ask(429, GOOD.replace("town", "twon"), GOOD)
    assert (run.status, (tmp_path / "out.toml").exists()) == (0, True)
    assert seen[0][:2] == ("/v1/chat/completions", "Bearer sesame")
    assert "twon" in seen[2][2]["messages"][2]["content"]
    assert "plumtree" not in str(seen)


@pytest.mark.parametrize(
    ("answers", "finish", "cause"),
    [(["No."] * 3, "stop", "stronger model"), ([GOOD], "length", "cut off"), ([429] * 3, "stop", "try again later"),
     ([401], "stop", "KG2TEXT_LLM_KEY"), ([None], "stop", "within 0.3 s")],
)  # fmt: skip
def test_a_server_that_fails_leaves_a_message_and_no_file(ask, tmp_path, answers, finish, cause):
    run, _ = ask(*answers, finish=finish)
    assert (run.status, cause in run.err, "sesame" in run.err, (tmp_path / "out.toml").exists()) == (
        1,
        True,
        False,
        False,
    )


def test_a_store_and_workers_fill_an_outline_alike(mills, lexicon, tmp_path):
    own = lexicon("{.} is in {town}. || {.} is a mill.")
    expected = [each.text for each in kg2text.describe_all(mills, lexicon=own)]
    assert expected[1:3] == ["Mill B is in Tarn.", "Mill C is a mill."]
    assert [
        each.text for each in kg2text.describe_all(kg2text.index(mills, tmp_path / "store"), lexicon=own, jobs=2)
    ] == expected
