import bz2
import gzip
import hashlib
import json
import random
import subprocess
import sys

import pyoxigraph
import pytest
from pyoxigraph import RdfFormat
from source_samples import PREFIXES, TANGLED, accounts, catalogue
from support import ROOT

from kg2text import InputError, Store, describe, describe_all, index
from kg2text.describing.running.store import indexing
from kg2text.graphs.readers import limits, streaming
from kg2text.graphs.terms import LABEL, XSD, Literal

GRAPH = catalogue(12) + TANGLED


@pytest.fixture
def streamed(monkeypatch):
    """Every file counts as large, and is indexed a few statements at a time."""
    monkeypatch.setattr(streaming, "WHOLE_BYTES", 400)
    monkeypatch.setattr(streaming, "CHUNK_STATEMENTS", 23)
    monkeypatch.setattr(streaming, "_BLOCK_CHARACTERS", 300)


def converted(trig, syntax):
    quads = pyoxigraph.parse(trig, RdfFormat.TRIG)
    return pyoxigraph.serialize(quads if syntax.supports_datasets else (each.triple for each in quads), format=syntax)


def texts(source, **options):
    return [each.text for each in describe_all(source, **options)]


@pytest.mark.parametrize("name", ["mill.ttl", "teas/teas.csv"])
def test_a_store_gives_the_files_records(name, tmp_path):
    file, store = ROOT / "examples" / name, index(ROOT / "examples" / name, tmp_path / "store")
    assert texts(store) == texts(file)
    assert accounts([describe(store), *describe_all(store)]) == accounts([describe(file), *describe_all(file)])


@pytest.mark.parametrize(
    ("syntax", "pack"),
    [(RdfFormat.N_TRIPLES, bytes), (RdfFormat.N_QUADS, gzip.compress), (RdfFormat.TURTLE, bz2.compress), (RdfFormat.TRIG, bytes), (RdfFormat.RDF_XML, bytes)],
)  # fmt: skip
def test_a_large_file_is_read_in_parts_to_the_same_paragraphs(syntax, pack, streamed, write, tmp_path, monkeypatch):
    file = write("dump", pack(converted(GRAPH, syntax)))
    expected = list(describe_all(file))
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    store = index(file, tmp_path / "store")
    assert texts(store) == [each.text for each in expected]
    assert accounts(describe_all(store)) == accounts(expected)


def test_nothing_hangs_on_the_order_or_the_repetition_of_statements(streamed, write, tmp_path):
    lines = converted(GRAPH, RdfFormat.N_QUADS).splitlines(keepends=True)
    expected = accounts(describe_all(write("graph.nq", b"".join(lines))))
    for seed in range(2):
        file = write("shuffled.nq", b"".join(random.Random(seed).sample(lines * 2, 2 * len(lines))))
        assert accounts(describe_all(file)) == accounts(describe_all(index(file, tmp_path / str(seed)))) == expected


def test_a_large_file_of_lines_may_be_called_turtle_and_have_bad_ones(streamed, write, tmp_path):
    lines = converted(catalogue(12), RdfFormat.N_TRIPLES)
    store = index(write("dump.ttl", lines + b"<urn:a> oops .\n"), tmp_path / "store", skip_bad_lines=True)
    assert texts(store) == texts(write("clean.nt", lines))
    assert "dump.ttl: skipped 1 bad line" in store.manifest.warnings[0]


def test_literals_and_an_order_that_means_something_stay_as_written(streamed, write, tmp_path):
    authors = [f"Writer {letter}" for letter in "ZAMBYCXD"]
    turtle = PREFIXES + ':a a schema:Book ; schema:name "Low Water" ; :code "007"^^xsd:integer, 1.50 ; schema:author '
    store = index(write("book.ttl", turtle + ", ".join(map(json.dumps, authors)) + " ."), tmp_path / "store")
    assert {Literal("007", XSD + "integer"), Literal("1.50", XSD + "decimal")} < {
        o for _, o in store.pairs("http://example.org/a")
    }
    assert ", ".join(authors[:5]) in describe(store).text


def test_files_share_their_iris_and_not_their_blank_nodes(write, tmp_path):
    first = write("1.ttl", PREFIXES + '_:x schema:name "Low Water" ; schema:author :ana .')
    second = write(
        "2.ttl", PREFIXES + '_:x schema:name "Fen Song" ; schema:author :ana . :ana schema:name "Ana Vell" .'
    )
    found = texts(index([first, second], tmp_path / "store"))
    assert found[:2] == ["Low Water was written by Ana Vell.", "Fen Song was written by Ana Vell."]


def test_the_command_line(write, cli, tmp_path):
    file, store = write("graph.trig", GRAPH), tmp_path / "store"
    run = cli("index", file, "--store", store)
    assert run.status == 0 and "100%" in run.err
    for flags in (["--all"], ["--about", "crumb loaf"], ["--about", "harrow"], ["--type", "building"]):
        assert cli("describe", "--store", store, *flags).out == cli("describe", file, *flags).out != ""
    parts = [cli("describe", "--store", store, "--all", "--shard", f"{n}/4").out for n in (1, 2, 3, 4)]
    assert "".join(parts) == cli("describe", file, "--all").out
    assert "near matches: Crumb Loaf" in cli("describe", "--store", store, "--about", "Crumb Loafs").err
    assert "only one of the three" in cli("describe", file, "--store", store).err


def test_a_killed_index_is_not_taken_for_a_whole_one_and_can_be_made_again(write, tmp_path):
    file, store = write("graph.trig", GRAPH), tmp_path / "store"
    program = "import os, sys; from kg2text.describing.running.store import indexing as i; i._Writer.finish = lambda _: os._exit(9); i.index(*sys.argv[1:])"
    assert subprocess.run([sys.executable, "-c", program, file, store]).returncode == 9
    with pytest.raises(InputError, match="incomplete"):
        Store(store)
    assert texts(index(file, store)) == texts(file)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.nt", converted(GRAPH, RdfFormat.N_TRIPLES) + b"<urn:a> oops .\n", r"line \d{3}: .*--skip-bad-lines"),
        ("a.ttl", GRAPH.encode() + b":a :b", "not valid TriG"),
        ("a.rdf", converted(GRAPH, RdfFormat.RDF_XML)[:-10], "cut off"),
        ("a.ttl.gz", gzip.compress(GRAPH.encode())[:-30], "damaged or cut off"),
        ("a.ttl", GRAPH.encode() + b':a :b "\xe9" .', "--encoding"),
        ("a.ttl", GRAPH.encode() + b":a :b " + b"<<( :a :b\n" * 500, "nesting"),
        ("a.jsonl", b'{"triples": [["a", "b", "c"]]}', "data set"),
        ("a.ttl", b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_leaves_nothing_behind(name, content, cause, streamed, write, tmp_path):
    with pytest.raises(InputError, match=cause):
        index(write(name, content), tmp_path / "store")
    assert not (tmp_path / "store").exists()


def test_an_interrupt_leaves_nothing_behind(write, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(indexing._Writer, "finish", interrupt)
    with pytest.raises(KeyboardInterrupt):
        index(write("graph.trig", GRAPH), tmp_path / "store")
    assert not (tmp_path / "store").exists()


def test_no_folder_is_overwritten_or_misread(write, tmp_path):
    file, store = write("graph.trig", GRAPH), tmp_path / "store"
    expected = texts(index(file, store))
    for folder in (store, tmp_path):
        with pytest.raises(InputError, match="not an empty folder"):
            index(file, folder)
    assert texts(Store(store)) == expected
    with pytest.raises(InputError, match="not a store"):
        Store(tmp_path)
    for manifest, cause in (('{"format_version": 3}', "version 3, which needs a newer"), ("{", "damaged")):
        (store / "store.json").write_text(manifest)
        with pytest.raises(InputError, match=cause):
            Store(store)


def test_a_store_of_format_1_opens(tmp_path):
    """It is written here from the format's description, so a change to the records needs a new version."""
    manifest = {
        "format_version": 1, "is_whole": True, "places": 2, "statements": 3, "hint": "", "numbered": [LABEL, "owner"],
        "vocabulary": [[LABEL, "owner"], [], []], "warnings": [], "doubts": [], "omitted": {},
    }  # fmt: skip
    records = {
        "subject urn:m": [0, 1, [[0, ["Oakby Mill", "", "en"]], [1, "urn:a"]]],
        "subject urn:a": [1, 1, [[0, ["Ana Vell", "", ""]]]],
        "links urn:a": [0, [[1, 1, ["urn:m"]]]],
        "name oakby mill": ["urn:m"],
        "page 0": ["urn:m", "urn:a"],
    }
    database = pyoxigraph.Store(tmp_path / "records")
    for key, value in records.items():
        node = pyoxigraph.BlankNode(hashlib.blake2b(key.encode(), digest_size=16).hexdigest())
        database.add(
            pyoxigraph.Quad(node, pyoxigraph.NamedNode("urn:kg2text:holds"), pyoxigraph.Literal(json.dumps(value)))
        )
    del database
    (tmp_path / "store.json").write_text(json.dumps(manifest))
    store = Store(tmp_path)
    assert texts(store, model="template") == ["Oakby Mill is owned by Ana Vell."]
    assert list(next(store.labelled("Oakby Mill"))) == list(store.linking("owner", "urn:a")) == ["urn:m"]
