"""Nothing is lost: outputs that are no plain files, folders that two runs want, and streams that fail."""

import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import safetensors.torch
from support import ROOT, tiny_config, toy_examples

import kg2text
from kg2text import InputError
from kg2text.common.files import sole_writer, write_atomically
from kg2text.comparing.table import Comparison

MILL = ROOT / "examples" / "mill.ttl"
posix = pytest.mark.skipif(os.name != "posix", reason="it needs pipes and devices")


@posix
def test_a_link_stays_and_its_file_keeps_its_mode(write, tmp_path):
    target, link = write("page.html", "old"), tmp_path / "link.html"
    target.chmod(0o600)
    link.symlink_to(target)
    write_atomically(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


@posix
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as end:
        write_atomically(pipe, "new")
        assert (end.read(), pipe.is_fifo()) == (b"new", True)


def shell(arguments, **options):
    command = f'"$0" -m kg2text {arguments}'
    return subprocess.run(["sh", "-c", command, sys.executable, MILL], stderr=subprocess.PIPE, text=True, **options)


@posix
def test_standard_output_as_a_file_keeps_what_was_printed(tmp_path):
    assert shell('inspect "$1" --draw /dev/stdout > out', cwd=tmp_path).returncode == 0
    printed, _, drawn = (tmp_path / "out").read_text().partition("<svg")
    assert "statements" in printed and drawn.endswith("</svg>\n")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("inspect - <&-", "-: cannot be read: standard input is closed"),
        ('inspect "$1" >&-', "standard output is closed"),
        ('inspect "$1" > /dev/full', "the output cannot be written: No space left on device"),
        ('inspect "$1" --json', "standard output was closed before all was written"),
    ],
)
def test_a_stream_that_fails_gives_one_line(arguments, message):
    unread, pipe = os.pipe()
    os.close(unread)
    run = shell(arguments, stdout=pipe)
    os.close(pipe)
    assert (run.returncode, run.stderr) == (1, f"error: {message}\n")


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("DefaultCPUAllocator: can't allocate memory")])
def test_lack_of_memory_gives_one_line(error, cli, monkeypatch):
    def exhausted(path):
        raise error

    monkeypatch.setattr("kg2text.graphs.readers.read_bytes", exhausted)
    run = cli("inspect", MILL)
    assert (run.status, run.err.count("\n"), run.err.startswith("error: out of memory")) == (1, 1, True)


def test_two_runs_cannot_share_a_folder(tmp_path):
    out, examples = tmp_path / "runs" / "one", toy_examples(4)
    with sole_writer(out):
        with pytest.raises(InputError, match="in use by another run"):
            kg2text.train(tiny_config(), examples, examples, out, resume=True)
        with pytest.raises(InputError, match="in use by another run"):
            kg2text.compare([], examples, examples, examples, out, config=tiny_config())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("value", ["nan", "inf"])
def test_weights_that_are_not_finite_are_refused(value, toy_folder, tmp_path):
    path = shutil.copytree(toy_folder, tmp_path / "model") / "model.safetensors"
    weights = safetensors.torch.load(path.read_bytes())
    name = max(weights, key=lambda each: weights[each].numel())
    weights[name].view(-1)[-1] = float(value)
    safetensors.torch.save_file(weights, path)
    with pytest.raises(InputError, match=f"{name} is not finite"):
        kg2text.load(path.parent)


def test_no_text_in_a_csv_starts_a_formula():
    rows = tuple({"encoder": name, "vs_gat": -1.25} for name in ("=1+1", "@mine", "-gat", "gat"))
    assert Comparison(rows).to_csv().splitlines()[1:] == ["'=1+1,-1.25", "'@mine,-1.25", "'-gat,-1.25", "gat,-1.25"]


def test_a_drawing_is_well_formed_whatever_the_names_hold(cli, write, tmp_path):
    cli("inspect", write("a.csv", "Oakby\ufffe Mill,owner,Ana\uffff\x0b<Vell>\n"), "--draw", tmp_path / "a.svg")
    assert {"Oakby Mill", "Ana <Vell>"} <= set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
