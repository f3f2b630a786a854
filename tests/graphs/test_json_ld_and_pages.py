import json
import socket

import pytest
from support import DATA, needs_data

from kg2text import InputError
from kg2text.graphs.readers import contexts, pages, read_document
from kg2text.graphs.readers.document import ReadOptions
from kg2text.graphs.terms import RDF, SCHEMA, TYPE, Literal

CRM, SHOP = "http://www.cidoc-crm.org/cidoc-crm/", "https://contexts.invalid/shop.jsonld"
BAKERY = '{"@context": "https://schema.org", "@type": "Bakery", "name": "Rye & Ida\'s"}'
FACTS = [(TYPE, SCHEMA + "Bakery"), (SCHEMA + "name", Literal("Rye & Ida's"))]


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("reading tried to fetch"))


@pytest.fixture
def read(write):
    return lambda record, **options: read_document(write("a.jsonld", json.dumps(record)), ReadOptions(**options))


def pairs(document):
    return [(predicate, value) for _, predicate, value in document.content]


def page(*blocks, body=""):
    scripts = "".join(f'<script type="application/ld+json">{block}</script>\n' for block in blocks)
    return f"<!doctype html>\n<title>Page</title>\n{scripts}<body>{body}</body>"


@pytest.mark.parametrize(
    "context",
    [
        "http://www.schema.org/",
        " https://Schema.org",
        ["schema.org"],
        {"@import": "https://schema.org"},
        {"@vocab": "https://schema.org/"},
    ],
)
def test_schema_org_however_it_is_named(context, read):
    document = read({"@context": context, "@type": "Bakery", "name": "Rye & Ida's"})
    assert (sorted(pairs(document), reverse=True), document.warnings) == (FACTS, ())


def test_a_link_is_a_node_and_words_under_the_same_key_stay_words(read):
    record = {
        "@context": "https://schema.org",
        "isPartOf": "https://example.org/#site",
        "license": ["Free for all", "CC-BY-4.0"],
    }
    assert [value for _, value in pairs(read(record))] == [
        "https://example.org/#site",
        Literal("Free for all"),
        Literal("CC-BY-4.0"),
    ]


def test_linked_art_reads_a_part_by_its_class(read):
    record = {
        "@context": "https://linked.art/ns/v1/linked-art.json",
        "type": "HumanMadeObject",
        "part_of": {"id": "urn:altar"},
        "current_location": {"type": "Place", "part_of": {"id": "urn:tarn"}},
        "_links": {"self": "urn:record"},
    }
    links = {value: predicate for predicate, value in pairs(read(record)) if value.startswith("urn:")}
    assert links == {"urn:altar": CRM + "P46i_forms_part_of", "urn:tarn": CRM + "P89_falls_within"}


@pytest.mark.parametrize("context", [SHOP, [SHOP], {"@import": SHOP}])
def test_the_keys_of_an_unknown_context_are_words(context, read):
    document = read({"@context": context, "id": 7, "type": "Bakery", "founded by": "Ana"})
    assert set(pairs(document)) == {
        ("id", Literal("7", "http://www.w3.org/2001/XMLSchema#integer")),
        (TYPE, "Bakery"),
        ("founded by", Literal("Ana")),
    }
    assert [SHOP in warning for warning in document.warnings] == [True]


@pytest.mark.parametrize("context", [["https://schema.org", SHOP], [SHOP, "https://schema.org"]])
def test_an_unknown_context_does_not_hide_a_known_one(context, read):
    assert pairs(read({"@context": context, "name": "Crumb"})) == [(SCHEMA + "name", Literal("Crumb"))]


def test_a_json_literal_holds_no_context(read):
    document = read({"@context": {"till": {"@id": "urn:till", "@type": "@json"}}, "till": {"@context": SHOP}})
    assert (pairs(document), document.warnings) == (
        [("urn:till", Literal(f'{{"@context":"{SHOP}"}}', RDF + "JSON"))],
        (),
    )


def test_a_users_contexts_go_before_ours_and_may_name_each_other(read, write):
    files = {
        SHOP: write("shop.json", json.dumps({"@context": ["http://schema.org/", {"boss": "urn:boss"}]})),
        "https://schema.org": write("own.json", json.dumps({"@context": [SHOP, {"name": "urn:name"}]})),
    }
    document = read({"@context": SHOP, "boss": "Ana", "name": "Crumb"}, contexts=files)
    assert (dict(pairs(document)), document.warnings) == (
        {"urn:boss": Literal("Ana"), "urn:name": Literal("Crumb")},
        (),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"@context": {\n"a": "urn:a"\n"b": "urn:b"}}', "not valid JSON: line 3"),
        ('{"@context": {\n"a": "urn:a",\n"b": 5\n}}', "line 3: .*'b'"),
        ('{"@context": {\n"a": {"@id": "urn:a", "@container": "@pile"}\n}}', "line 2: .*'a'"),
        ('{\n"@context": 5}', "line 2: a context must be"),
        ("", "line 1: a context must be one JSON object"),
    ],
)
def test_a_broken_context_is_refused_with_its_file_and_line(text, message, read, write, cli):
    path = write("shop.json", text)
    with pytest.raises(InputError, match=f"shop.json: {message}"):
        read({"@context": SHOP}, contexts={SHOP: path})
    run = cli("inspect", write("a.ttl", ""), "--context", f"{SHOP}?v=2={path}")
    assert (run.status, run.out, run.err.startswith(f"error: {path}: ")) == (1, "", True)


def _iri(context, key):
    term = context.get(key, context.get("@vocab", "") + key)
    prefix, _, rest = (term.get("@id", context.get("@vocab", "") + key) if isinstance(term, dict) else term).partition(
        ":"
    )
    return (context[prefix] + rest if prefix in context and rest else f"{prefix}:{rest}").replace(
        "https://schema", "http://schema"
    )


@needs_data
@pytest.mark.parametrize(
    "name",
    [
        "schemaorg",
        "linked-art-v1",
        "activitystreams",
        "anno",
        "codemeta-3.0",
        "ro-crate-1.3",
        "iiif-presentation-2",
        "iiif-presentation-3",
        "geojson",
    ],
)
def test_a_stand_ins_terms_are_those_of_the_published_context(name):
    folder = DATA / "jsonld-contexts"
    (entry,) = (each for each in json.loads((folder / "index.json").read_bytes()) if each["file"] == f"{name}.jsonld")
    published = contexts.load_context(folder / entry["file"])
    published = published[0] if isinstance(published, list) else published
    for url in entry["urls"]:
        ours = contexts.stand_in(url).context
        shared = [key for key in ours.keys() & published.keys() if not key.startswith("@")]
        assert len(shared) > 10
        assert {key: _iri(ours, key) for key in shared} == {key: _iri(published, key) for key in shared}


def test_a_graph_with_a_node_on_each_line_is_not_json_lines(write):
    text = '{ "@graph": [\n{ "@id": "urn:a", "http://example.org/p": "x" },\n{ "@id": "urn:b", "http://example.org/p": "y" }\n] }'
    assert list(read_document(write("a.jsonld", text)).content.subjects()) == ["urn:a", "urn:b"]


@pytest.mark.parametrize(
    "text",
    [
        page(BAKERY + ";"),
        page(BAKERY.replace("&", "&amp;").replace("'", "&#039;")),
        page(BAKERY.replace("&", "&amp;amp;").replace("'", "&amp;#x27;")),
        page(BAKERY.replace("&", "&amp;").replace('"', "&quot;")),
        page(BAKERY.replace("{", '{"@id": null, '), ""),
        page(
            body='<div itemscope itemtype="https://schema.org/Bakery"><h1 itemprop="name">Rye &amp; Ida\'s</h1></div>'
        ),
        page(
            body='<div vocab="https://schema.org/" typeof="Bakery" role="main"><h1 property="name">Rye &amp; Ida\'s</h1></div>'
        ),
    ],
)
def test_a_page_as_sites_write_it(text, write):
    document = read_document(write("page.html", text))
    assert (sorted(pairs(document), reverse=True), document.warnings) == (FACTS, ())


def test_an_address_in_a_page_keeps_its_query(write):
    document = read_document(
        write("page.html", page('{"@context": "https://schema.org", "url": "https://example.org/?a=1&copy=2&notes;"}'))
    )
    assert pairs(document) == [(SCHEMA + "url", "https://example.org/?a=1&copy=2&notes;")]


@pytest.mark.parametrize("broken", ['{"name": "The "best" loaves"}', '{"@context": {"name": 5}, "name": "Loaves"}'])
def test_a_broken_block_costs_only_itself(broken, write):
    document = read_document(write("page.html", page(BAKERY, broken)))
    assert sorted(pairs(document), reverse=True) == FACTS
    assert document.warnings[0].startswith("skipped JSON-LD block 2 of the HTML page, from line 4")
    with pytest.raises(InputError, match="block 1"):
        read_document(write("page.html", page(broken)))


def test_nested_microdata_is_apart_from_the_pages_json_ld(write):
    body = """<div itemscope itemtype="http://schema.org/Movie"><b itemprop="name">Low Water</b>
        <p itemprop="director author" itemscope><i itemprop="name">Zoë Vell</i></p></div>"""
    statements = read_document(write("page.html", page(BAKERY, body=body))).content
    _, movie, person = statements.subjects()
    assert statements.objects(movie, SCHEMA + "director") == statements.objects(movie, SCHEMA + "author") == [person]
    assert statements.pairs(person) == [(SCHEMA + "name", Literal("Zoë Vell"))]


def test_without_the_extra_microdata_is_named_with_the_way_to_read_it(write, monkeypatch):
    monkeypatch.setattr(pages, "find_spec", lambda name: None)
    assert "pip install '.[html]'" in read_document(write("a.html", page(BAKERY, body="<p itemscope>"))).warnings[0]
    with pytest.raises(InputError, match=r"microdata.*'\.\[html\]'"):
        read_document(write("a.html", page(body="<p itemscope>")))
