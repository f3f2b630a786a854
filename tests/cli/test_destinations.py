"""No option replaces what it did not write."""

import pytest
from support import ROOT

MILL, TEAS = ROOT / "examples" / "mill.ttl", ROOT / "examples" / "teas"
COMMANDS = {
    "--html": ["describe", MILL, "--model", "template"],
    "--draw": ["inspect", MILL],
    "--draft-lexicon": ["inspect", MILL],
    "--out": ["pair", TEAS / "teas.csv", TEAS / "dev-texts.csv"],
}
OTHERS = {
    "a.ttl": MILL.read_text(encoding="utf-8"),
    "a.html": "<!doctype html><html><body>Our shop</body></html>",
    "a.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "a.jsonl": '{"id": "m1", "triples": [["Mill", "owner", "Ana"]], "text": "Ana owns the Mill."}\n',
}


@pytest.mark.parametrize("flag", COMMANDS)
@pytest.mark.parametrize("name", OTHERS)
def test_someone_elses_file_is_left_as_it_is(cli, write, flag, name):
    path = write(name, OTHERS[name])
    run = cli(*COMMANDS[flag], flag, path)
    assert (run.status, run.out, path.read_text(encoding="utf-8")) == (1, "", OTHERS[name])
    assert "not overwritten" in run.err


@pytest.mark.parametrize("flag", ["--html", "--draw", "--out"])
def test_an_empty_file_and_an_earlier_output_are_replaced(cli, write, flag):
    path = write("out", "")
    assert cli(*COMMANDS[flag], flag, path).status == 0
    first = path.read_bytes()
    path.write_bytes(first + b"\n")
    assert cli(*COMMANDS[flag], flag, path).status == 0
    assert path.read_bytes() == first != b""


def test_an_earlier_output_that_is_an_input_is_not_replaced_under_any_name(cli, tmp_path):
    cli(*COMMANDS["--html"], "--html", tmp_path / "a.html")
    (tmp_path / "b.html").hardlink_to(tmp_path / "a.html")
    assert "one of the inputs" in cli("describe", tmp_path / "a.html", "--html", tmp_path / "b.html").err


def test_a_page_may_be_kept_in_the_folder_that_it_describes(cli, write, tmp_path):
    write("a.ttl", OTHERS["a.ttl"])
    first, second = (cli("describe", tmp_path, "--html", tmp_path / "page.html") for _ in range(2))
    assert (second.status, second.out) == (0, first.out)


def test_two_outputs_need_two_files(cli, tmp_path):
    assert cli("inspect", MILL, "--draw", tmp_path / "a", "--draft-lexicon", tmp_path / "a").status == 1
    assert not list(tmp_path.iterdir())
