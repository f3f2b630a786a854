import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from kg2text.common.errors import InputError
from kg2text.downloads import catalogue, download, fetching
from kg2text.downloads.staging import staged


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_set_arrives_whole_and_only_once(publisher, tmp_path):
    assert download("Mills", tmp_path / "new" / "data") == tmp_path / "new" / "data" / "mills"
    assert contents(tmp_path) == {f"new/data/mills/{path}": body for path, body in publisher.files.items()}
    download("mills", tmp_path / "new" / "data")
    assert sorted(publisher.asked) == sorted(publisher.files)


def test_only_what_is_absent_is_fetched(publisher, tmp_path):
    folder = download("mills", tmp_path)
    (folder / "train" / "a.jsonl").unlink()
    (folder / "notes.txt").write_bytes(b"mine")
    publisher.asked.clear()
    download("mills", tmp_path)
    assert publisher.asked == ["train/a.jsonl"]
    assert contents(folder) == publisher.files | {"notes.txt": b"mine"}


def test_files_have_the_usual_permissions(publisher, tmp_path, write):
    folder = download("mills", tmp_path / "data")
    (tmp_path / "plain").mkdir()
    for ours, usual in ((folder / "dev.jsonl", write("plain.txt", "")), (folder, tmp_path / "plain")):
        assert stat.S_IMODE(ours.stat().st_mode) == stat.S_IMODE(usual.stat().st_mode)


def test_the_root_is_the_argument_or_the_variable_or_data(publisher, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert download("mills") == Path("data/mills")
    monkeypatch.setenv("KG2TEXT_DATA", "sets")
    assert download("mills") == Path("sets/mills")
    assert download("mills", "here") == Path("here/mills")


def test_a_folder_may_be_a_link(publisher, tmp_path):
    (tmp_path / "mills").symlink_to(tmp_path / "disk")
    download("mills", tmp_path)
    assert contents(tmp_path / "disk") == publisher.files


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("cut", "was cut"), ("cut with no length", "wrong checksum"), ("altered", "wrong checksum"), ("missing", "404")],
)
def test_a_bad_last_file_leaves_nothing(publisher, tmp_path, cli, fault, cause):
    publisher.faults["test.jsonl"] = [fault]
    run = cli("download", "mills", "--root", tmp_path / "new" / "data")
    (error,) = (line for line in run.err.splitlines() if line.startswith("error: "))
    assert (run.status, run.out) == (1, "")
    assert cause in error and "test.jsonl" in error
    assert len(publisher.asked) == 4 and list(tmp_path.iterdir()) == []


def test_a_failure_leaves_a_folder_as_it_was(publisher, tmp_path):
    folder = download("mills", tmp_path)
    (folder / "dev.jsonl").unlink()
    (folder / "test.jsonl").unlink()
    before = sorted(tmp_path.rglob("*"))
    publisher.faults["test.jsonl"] = ["cut"]
    with pytest.raises(InputError, match="was cut"):
        download("mills", tmp_path)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_passing_fault_is_tried_again(publisher, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "RETRIES", 1)
    publisher.faults["dev.jsonl"] = ["cut"]
    assert contents(download("mills", tmp_path)) == publisher.files


def test_ctrl_c_leaves_nothing(publisher, tmp_path):
    program = """
import pathlib, signal, sys
from kg2text.cli import main
from kg2text.downloads import catalogue
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
catalogue.HOST, catalogue.SETS = sys.argv.pop(1), pathlib.Path(sys.argv.pop(1))
main()
"""
    publisher.faults["test.jsonl"] = ["stalled"]
    command = [sys.executable, "-c", program, publisher.address, publisher.sets, "download", "mills"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, encoding="utf-8") as process:
        assert publisher.stalled.wait(60)
        assert not (tmp_path / "data").exists()
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == 1 and "Traceback" not in errors
    assert errors.splitlines()[-1].startswith("error: the download of mills was interrupted")
    assert list(tmp_path.iterdir()) == []


def test_someones_own_file_is_never_overwritten(publisher, tmp_path, write):
    (tmp_path / "mills").mkdir()
    write("mills/dev.jsonl", "mine")
    with pytest.raises(InputError, match=r"dev\.jsonl differs from the published file\. Nothing was overwritten"):
        download("mills", tmp_path)
    (tmp_path / "mills" / "test.jsonl").symlink_to("nowhere")
    with pytest.raises(InputError, match="and 1 more differ"):
        download("mills", tmp_path)
    assert contents(tmp_path) == {"mills/dev.jsonl": b"mine"} and publisher.asked == []


def test_of_two_runs_at_once_the_later_adds_only_what_is_lacking(tmp_path):
    with staged(tmp_path / "mills") as later, staged(tmp_path / "mills") as earlier:
        (earlier / "a").write_bytes(b"earlier")
        (later / "a").write_bytes(b"later")
        (later / "b").write_bytes(b"later")
    assert contents(tmp_path) == {"mills/a": b"earlier", "mills/b": b"later"}


def test_a_root_that_cannot_be_written_is_refused_before_any_request(publisher, write):
    with pytest.raises(InputError, match=r"cannot be written to .*: Not a directory"):
        download("mills", write("data", ""))
    assert publisher.asked == []


def test_the_command_prints_the_folder_and_apart_from_it_the_licence(publisher, tmp_path, cli):
    first, second = (cli("download", "MILLS", "--root", tmp_path) for _ in range(2))
    for run in (first, second):
        assert (run.status, run.out) == (0, f"{tmp_path / 'mills'}\n")
        assert "By Ana Vell\nLicence: CC0" in run.err
    assert "4/4 files" in first.err and "already in" in second.err


def test_an_unknown_name_lists_the_known_ones(cli, tmp_path):
    run = cli("download", "../sets/dart", "--root", tmp_path)
    assert run.status == 1 and ", ".join(catalogue.names()) in run.err
