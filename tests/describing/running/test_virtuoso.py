from contextlib import ExitStack

import pytest
from source_samples import PREFIXES, TANGLED, accounts, catalogue
from virtuoso_server import PROGRAM, virtuoso_serving

from kg2text import Endpoint, InputError, describe, describe_all
from kg2text.describing.running.endpoint import reading
from kg2text.describing.running.endpoint.client import Client, QueryError

pytestmark = pytest.mark.skipif(PROGRAM is None, reason="virtuoso-t is not on PATH")

WITHOUT_RDF_12 = TANGLED.replace('{| schema:startDate "1990" |}', "")
CAFE = ':café a :Building ; rdfs:label "Café Émile" ; dbo:location :tarn .'
EX = "http://example.org/"


@pytest.fixture(scope="module")
def virtuoso(tmp_path_factory):
    with ExitStack() as stack:
        try:
            server = stack.enter_context(virtuoso_serving(tmp_path_factory.mktemp("virtuoso")))
        except TimeoutError as error:
            pytest.skip(str(error))
        yield server


@pytest.fixture
def tangled(write):
    return write("tangled.trig", PREFIXES + WITHOUT_RDF_12 + CAFE)


def paragraphs(source, **options):
    return accounts(describe_all(source, model="template", **options))


def test_it_gives_the_files_paragraphs_and_none_about_itself(virtuoso, tangled):
    with virtuoso.holding(tangled):
        assert paragraphs(Endpoint(virtuoso.url)) == paragraphs(tangled)
        assert paragraphs(Endpoint(virtuoso.url), type="building") == paragraphs(tangled, type="building")


@pytest.mark.parametrize("parameter", ["default-graph-uri", "named-graph-uri"])
def test_a_graph_in_the_url_hides_the_others(virtuoso, tangled, write, parameter):
    with virtuoso.holding(tangled) as url, virtuoso.holding(write("books.ttl", catalogue(4))):
        assert paragraphs(Endpoint(url.replace("default-graph-uri", parameter))) == paragraphs(tangled)


def test_one_topic_is_found_as_in_the_file(virtuoso, tangled):
    with virtuoso.holding(tangled) as url:
        for about in (None, "Oakby Mill", "low water", "Café Émile", EX + "café", "harrow"):
            assert accounts([describe(Endpoint(url), about=about)]) == accounts([describe(tangled, about=about)])


def test_nodes_can_be_asked_about_one_at_a_time(virtuoso, tangled, monkeypatch):
    monkeypatch.setattr(reading, "AT_ONCE", 1)
    with virtuoso.holding(tangled) as url:
        assert paragraphs(Endpoint(url)) == paragraphs(tangled)


def test_more_rows_than_it_will_sort_all_arrive(virtuoso, write):
    things = [f"{EX}{start}{n}" for start in ("z", "é", "水") for n in range(3500)]
    lines = (f"<{thing}> :part [ :number {n} ] . :hub :has <{thing}> ." for n, thing in enumerate(things))
    with virtuoso.holding(write("many.ttl", PREFIXES + "\n".join(lines))) as url:
        source = Endpoint(url)
        batches = list(source.batches())
        named = [node for batch in batches if isinstance(batch, list) for node in batch]
        blank = [node for batch in batches if isinstance(batch, range) for node in source.fetch(batch)]
        assert sorted(named) == sorted([EX + "hub", *things])
        assert sorted(int(source.pairs(node)[0][1].text) for node in blank) == list(range(len(things)))
        assert sorted(value for _, value in source.pairs(EX + "hub")) == sorted(things)


def test_of_a_crowd_it_looks_at_the_same_few_as_a_file(virtuoso, write):
    films = (f':{"éf"[n % 2]}{n} a schema:Movie ; schema:name "Film {n}" ; schema:director :ana .' for n in range(1100))
    file = write("films.ttl", PREFIXES + ':ana a schema:Person ; schema:name "Ana Vell" .' + "\n".join(films))
    with virtuoso.holding(file) as url:
        assert accounts([describe(Endpoint(url), about="Ana Vell")]) == accounts([describe(file, about="Ana Vell")])


def test_long_lists_and_deep_blank_nodes_come_whole(virtuoso, write):
    steps = " ".join(f'"Step {n}"' for n in range(60))
    file = write("deep.ttl", f'{PREFIXES} :a rdfs:label "Mill" ; :stage ({steps}) ; :in {"[ :in " * 40} 1 {"]" * 40} .')
    with virtuoso.holding(file) as url:
        assert paragraphs(Endpoint(url)) == paragraphs(file)


def test_literals_read_as_they_were_written(virtuoso, write):
    literals = (
        '"37.37448"^^xsd:float', '"-0.1"^^xsd:float', "37.123456789012e0", "true", "false", "1.25",
        '"-0044"^^xsd:gYear', '"-0044-03-15"^^xsd:date', '"1952-03-11T00:00:00Z"^^xsd:dateTime',
        '"PT1H30M"^^xsd:duration', '"P2DT3H"^^xsd:duration', '"P1Y"^^xsd:duration', '"P3M"^^xsd:duration',
        '"P1Y2M"^^xsd:yearMonthDuration', '"PT4M13S"^^xsd:dayTimeDuration', '"é😀"@en-GB',
        '"POINT(1.25 2.5)"^^<http://www.opengis.net/ont/geosparql#wktLiteral>',
    )  # fmt: skip
    lines = (f':t{n} a :Mill ; rdfs:label "Mill {n}" ; :reading {each} .' for n, each in enumerate(literals))
    file = write("literals.ttl", PREFIXES + "\n".join(lines))
    with virtuoso.holding(file) as url:
        assert paragraphs(Endpoint(url)) == paragraphs(file)


def test_digest_authentication(virtuoso, tangled):
    virtuoso.run("DB.DBA.USER_CREATE('ana', 's@cret'); GRANT SPARQL_SELECT TO \"ana\"")
    with virtuoso.holding(tangled) as url:
        guarded = url.replace("/sparql", "/sparql-auth")
        assert paragraphs(Endpoint(guarded.replace("//", "//ana:s%40cret@", 1))) == paragraphs(tangled)
        with pytest.raises(InputError, match="refused access"):
            describe(Endpoint(guarded.replace("//", "//ana:wrong@", 1)))


def test_its_own_message_is_shown_without_the_query(virtuoso):
    with pytest.raises(QueryError, match=r"HTTP 500: Virtuoso 22023 Error SR353: Sorted TOP.*cursor\)$"):
        Client(virtuoso.url, 60, "test").select("SELECT ?s { ?s ?p ?o } ORDER BY ?s LIMIT 10001")
