import json
import os
import signal
import subprocess
import sys

import distributed
import pytest
from source_samples import Mock, catalogue
from support import ROOT

import kg2text
from kg2text.describing.running import writer
from kg2text.describing.selection.selector import Selector


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    file = tmp_path_factory.mktemp("books") / "books.ttl"
    file.write_text(catalogue(1200))
    return file


@pytest.fixture(scope="module")
def store(books):
    return kg2text.index(books, books.parent / "store")


@pytest.fixture(scope="module")
def expected(store):
    return [each.text for each in kg2text.describe_all(store, model="template")]


@pytest.fixture(scope="module")
def cluster():
    """A real scheduler, and two worker processes that their nannies restart."""
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as own, own.get_client() as client:
        yield client


def on(cluster, source, **options):
    return kg2text.describe_all(source, model="template", scheduler=cluster.scheduler.address, **options)


def test_jobs_print_what_one_process_does(cli):
    arguments = [
        "describe",
        ROOT / "examples" / "mill.ttl",
        "missing.ttl",
        ROOT / "examples" / "teas" / "teas.csv",
        "--all",
        "--json",
    ]
    alone = cli(*arguments)
    run = subprocess.run(
        [sys.executable, "-m", "kg2text", *arguments, "--jobs", "2"], capture_output=True, encoding="utf-8"
    )
    assert (run.returncode, run.stdout, run.stderr) == (1, alone.out, alone.err)


def test_workers_read_a_file_a_store_or_an_endpoint(cluster, books, store, expected, write):
    assert len(expected) == 1501
    assert [each.text for each in on(cluster, books)] == expected
    assert list(on(cluster, store, type="person")) == list(kg2text.describe_all(store, model="template", type="person"))
    with Mock(catalogue(20)) as server:
        endpoint = kg2text.Endpoint(server.url)
        assert list(on(cluster, endpoint)) == list(kg2text.describe_all(endpoint, model="template"))


def test_a_killed_worker_loses_and_repeats_nothing(cluster, store, expected):
    results = on(cluster, store)
    first = next(results)
    os.kill(min(cluster.run(os.getpid).values()), signal.SIGKILL)
    assert [first.text, *(each.text for each in results)] == expected


def test_an_absent_scheduler_is_one_error(cli, books):
    run = cli("describe", books, "--scheduler", "nonsense://127.0.0.1:1")
    assert (run.status, run.out) == (1, "") and "no Dask scheduler answers" in run.err


@pytest.mark.parametrize(("owner", "name"), [(Selector, "about"), (writer, "described")])
def test_one_topics_error_is_a_record(cli, write, monkeypatch, owner, name):
    file, working = write("books.ttl", catalogue(8)), getattr(owner, name)
    whole = cli("describe", file, "--all", "--json").out.splitlines()

    def failing(first, second, *others):
        if getattr(second, "id", second) == "http://example.org/book3":
            raise KeyError("odd")
        return working(first, second, *others)

    monkeypatch.setattr(owner, name, failing)
    run = cli("describe", file, "--all", "--json")
    (record,) = [json.loads(new) for new, old in zip(run.out.splitlines(), whole, strict=True) if new != old]
    assert (run.status, record["id"]) == (1, "http://example.org/book3") and "odd" in record["error"]
