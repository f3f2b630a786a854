import bz2
import gzip
import json
import subprocess
import sys
from urllib.parse import urlparse

import pyoxigraph
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, needs_data

import kg2text
from kg2text import InputError
from kg2text.graphs.readers import limits, read_document
from kg2text.graphs.readers.document import ReadOptions
from kg2text.graphs.terms import RDF, Literal

S, P = "http://example.org/Oakby_Mill", "http://example.org/owner"
LINE = f'<{S}> <{P}> "Zoë Vell" .\n'
XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://example.org/">{}</rdf:RDF>'
DESCRIPTION = f'<rdf:Description rdf:about="{S}"><owner>{{}}</owner></rdf:Description>'
JSON_LD = json.dumps({"@id": S, P: "Zoë Vell"}, ensure_ascii=False)
SPELLINGS = {
    "N-Triples": LINE,
    "N-Quads": f'# dump\n<{S}> <{P}> "Zoë Vell" <http://example.org/g> .\n',
    "Turtle": 'PREFIX : <http://example.org/>\n:Oakby_Mill :owner "Zoë Vell", "Zoë Vell" .',
    "TriG": '@prefix : <http://example.org/> .\n:g { :Oakby_Mill :owner "Zoë Vell" }',
    "N3": '@prefix : <http://example.org/> .\n"Zoë Vell" is :owner of :Oakby_Mill .',
    "RDF/XML": '<?xml version="1.0" encoding="ISO-8859-1"?>\n' + XML.format(DESCRIPTION.format("Zoë Vell")),
    "JSON-LD": JSON_LD,
    "HTML": f'<!DOCTYPE html><p>Hello<script type="application/ld+json">//<![CDATA[\n{JSON_LD}\n//]]></script>',
}


@pytest.mark.parametrize("name", ["graph", "graph.ttl", "graph.nt", "graph.json", "GRAPH.OWL"])
@pytest.mark.parametrize("syntax", SPELLINGS)
def test_the_content_decides_the_format(syntax, name, write):
    document = read_document(write(name, SPELLINGS[syntax]))
    assert list(document.content) == [(S, P, Literal("Zoë Vell"))]
    assert document.format == syntax or (syntax, name) == ("N-Triples", "graph.ttl")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("syntax", ["N-Triples", "RDF/XML", "JSON-LD"])
def test_encodings_line_ends_and_compression(syntax, encoding, pack, write):
    path = write("graph", pack(SPELLINGS[syntax].replace("\n", "\r\n").encode(encoding)))
    assert list(read_document(path).content) == [(S, P, Literal("Zoë Vell"))]


NODES = st.sampled_from(["Oakby_Mill", "Tarn", "Ana_Vell", "Caf%C3%A9"]).map(
    lambda n: pyoxigraph.NamedNode(f"http://example.org/{n}")
)
TEXTS = st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1, max_size=12).map(lambda text: f"x{text}x")
VALUES = NODES | st.builds(pyoxigraph.Literal, TEXTS | st.integers(-99, 10**7) | st.booleans())
PREDICATES = st.sampled_from(["owner", "supplies", "hasWheel"]).map(
    lambda n: pyoxigraph.NamedNode(f"http://example.org/{n}")
)


@given(st.lists(st.builds(pyoxigraph.Triple, NODES, PREDICATES, VALUES), min_size=1, max_size=8))
def test_one_graph_gives_the_same_facts_in_every_syntax(tmp_path_factory, triples):
    folder, results = tmp_path_factory.mktemp("syntaxes"), []
    for extension in ("nt", "nq", "ttl", "trig", "n3", "rdf", "jsonld"):
        path = folder / f"graph.{extension}"
        pyoxigraph.serialize(triples, path, pyoxigraph.RdfFormat.from_extension(extension))
        results.append({fact for each in kg2text.describe(path, model="template").sentences for fact in each.facts})
    assert results[0]
    assert all(result == results[0] for result in results)


@pytest.mark.parametrize("name", ["dirty.nt", "dirty.ttl"])
def test_dirty_iris_are_read_with_a_warning(name, write):
    objects = ["http://example.org/100%_Rye", "http://example.org/a#b#Ana", "http://example.org/Weir Lane"]
    document = read_document(write(name, "".join(f"<{S}> <{P}> <{each}> .\n" for each in objects)))
    assert [value for _, _, value in document.content] == objects
    assert len(document.warnings) == 1


def test_a_dash_in_a_prefixed_name_is_read_and_one_in_a_string_is_untouched(describe):
    assert describe(':Oakby_–_Mill :motto "grind – or rust" .').text == "Oakby – Mill has the motto “grind – or rust”."


@pytest.mark.parametrize("broken", [f'<{S}> <{P}> "two .', f"<{S}> <{P} <{S}> .", f"<{S}> <{P}> .", "not RDF at all"])
def test_a_broken_line_is_named_or_alone_is_skipped(broken, write):
    good = [f'<{S}> <{P}> "{number}" .' for number in range(2500)]
    path = write("dump.nt", "\n".join([*good[:2100], broken, *good[2100:], broken]))
    with pytest.raises(InputError, match=r"dump.nt: line 2101: "):
        read_document(path)
    document = read_document(path, ReadOptions(skip_bad_lines=True))
    assert len(document.content) == 2500
    assert "skipped 2 bad line" in document.warnings[0]


def test_two_unclosed_quotes_in_turtle_do_not_swallow_the_lines_between(write):
    with pytest.raises(InputError, match="line 2"):
        read_document(write("graph.ttl", '@prefix : <http://example.org/> .\n:a :p "one .\n:b :p :c .\n:d :p two" .'))


def test_what_an_n3_formula_quotes_is_not_a_fact(write):
    path = write("rules.n3", '@prefix : <http://example.org/> . :Ana :doubts { :Oakby_Mill :owner "Bo" } .')
    assert [subject for subject, _, _ in read_document(path).content] == ["http://example.org/Ana"]


@pytest.mark.parametrize("node", ["8f3a61", "a b/c"])
def test_rdf_xml_with_ids_that_are_no_xml_names(node, write):
    first = f'<rdf:Description rdf:ID="1st"><owner rdf:nodeID="{node}"/></rdf:Description>'
    second = f'<rdf:Description rdf:nodeID="{node}"><name>Ana &amp; "Bo"</name></rdf:Description>'
    path = write("ids.rdf", XML.format(first + second))
    assert list(read_document(path).content) == [
        (f"{path.as_uri()}#1st", P, "_:b0"),
        ("_:b0", "http://example.org/name", Literal('Ana & "Bo"')),
    ]


def test_an_annotation_is_a_reified_statement_beside_the_plain_one(write):
    statements = read_document(write("a.ttl", f'<{S}> <{P}> "Ana" {{| <urn:end> "1995" |}} .')).content
    assert statements.pairs(S) == [(P, Literal("Ana"))]
    assert dict(statements.pairs("_:b0")) == {
        RDF + "subject": S,
        RDF + "predicate": P,
        RDF + "object": Literal("Ana"),
        "urn:end": Literal("1995"),
    }


@pytest.mark.parametrize(("encoding", "warns"), [("utf-8-sig", False), ("utf-16", False), ("cp1252", True)])
def test_an_encoding_that_is_assumed_is_named(encoding, warns, write):
    warnings = read_document(write("a.nt", "\n" + LINE, encoding)).warnings
    assert warnings == (
        ("line 2 is not UTF-8, so Windows-1252 was assumed; --encoding names another",) if warns else ()
    )


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Łucja"), ("shift_jis", "水車"), ("utf-16-le", "Zoë")])
def test_a_named_or_declared_encoding_is_used(encoding, name, write):
    document = read_document(write("a.nt", f'<{S}> <{P}> "{name}" .', encoding), ReadOptions(encoding=encoding))
    assert (list(document.content), document.warnings) == ([(S, P, Literal(name))], ())
    if not encoding.startswith("utf"):
        declared = f'<?xml version="1.0" encoding="{encoding}"?>' + XML.format(DESCRIPTION.format(name))
        assert list(read_document(write("a.rdf", declared, encoding)).content) == [(S, P, Literal(name))]


@pytest.mark.parametrize(
    ("encoding", "message"), [("utf-8", "line 1 is not in"), ("klingon", "unknown"), ("hex", "unknown")]
)
def test_a_wrong_encoding_is_refused(encoding, message, write):
    with pytest.raises(InputError, match=message):
        read_document(write("a.nt", LINE, "cp1252"), ReadOptions(encoding=encoding))


def test_turtle_needs_no_other_formats_library(write):
    program = """
import sys, kg2text, kg2text.cli
kg2text.describe(sys.argv[1], model="template")
sys.exit(", ".join({"bs4", "extruct", "networkx", "rdflib"} & sys.modules.keys()) or 0)
"""
    subprocess.run([sys.executable, "-c", program, write("a.ttl", SPELLINGS["Turtle"])], check=True)


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
REFUSALS = {
    "is external": '<!DOCTYPE r [<!ENTITY e SYSTEM "other.txt">]>' + XML.format(DESCRIPTION.format("&e;")),
    "'e5' is past the expansion limit": f"<!DOCTYPE r [{LAUGHS}]>" + XML.format(DESCRIPTION.format("unused")),
    "times the file": f'<!DOCTYPE r [<!ENTITY e "{"x" * 60_000}">]>' + XML.format(DESCRIPTION.format("&e;" * 5000)),
    "cut off": XML.format(DESCRIPTION.format("Ana")).removesuffix("</rdf:RDF>"),
    "nesting is deeper than the limit of 200": '{"@id": "a", "p": ' + '{"p": ' * 5000 + "1" + "}" * 5001,
    "nesting is deeper": '{"@id": "a", "p": ' + '{"p": ' * 300 + "1" + "}" * 301,
    "deeper than the limit": f"<{S}> <{P}> " + f"<<( <{S}> <{P}> " * 50_000 + "1" + " )>>" * 50_000 + " .",
    "200 levels": XML.format("<a><b>" * 200 + "</b></a>" * 200),
    "literal is longer": f'<{S}> <{P}> "{"x" * (limits.LITERAL_CHARACTERS + 1)}" .',
    "longer than the limit": f'@prefix : <a:b> . :a :b "{"x" * 20_000_000}" .',
    "HTML page with no JSON-LD": "<html><body>Not found</body></html>",
    "OWL/XML": '<Ontology xmlns="http://www.w3.org/2002/07/owl#"><Declaration/></Ontology>',
    "not recognised": "Dear Ana,\nthe mill is fine.\n",
    "not valid JSON: line 2": '{"@id": "a",\n "b" 1}',
    "damaged or cut off": gzip.compress(LINE.encode())[:-9],
    "save it as UTF-8": b"\xff" + "磨坊,主人,安娜、波\n".encode(),
    "not text": b"PK\x03\x04 a workbook",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_refusal_names_its_cause(message, write):
    with pytest.raises(InputError, match=message):
        read_document(write("input", REFUSALS[message]))


@pytest.mark.parametrize(("pack", "what"), [(bytes, ": the file"), (gzip.compress, "once decompressed")])
def test_the_size_limit_holds_before_and_after_decompression(pack, what, write, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(InputError, match=f"{what}.* size limit"):
        read_document(write("big.nt", pack(LINE.encode() * 100)))


@needs_data
@pytest.mark.parametrize("suite", ["rdf-turtle", "rdf-n-triples", "rdf-n-quads", "rdf-xml"])
def test_the_w3c_positive_and_evaluation_tests_read_with_the_right_count(suite):
    folder = DATA / "w3c-rdf-tests" / suite
    manifest, mf = (
        rdflib.Graph().parse(folder / "manifest.ttl"),
        rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#"),
    )
    checked = 0
    for test, action in manifest.subject_objects(mf.action):
        path = folder / urlparse(action).path.partition(f"{suite}/")[2]
        if "Negative" not in manifest.value(test, rdflib.RDF.type) and path.exists():
            answer = folder / urlparse(manifest.value(test, mf.result) or action).path.partition(f"{suite}/")[2]
            expected = {quad.triple for quad in pyoxigraph.parse(path=answer, base_iri="http://example.org/")}
            assert read_document(path).count_statements() == len(expected), path
            checked += 1
    assert checked > 35
