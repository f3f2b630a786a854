import base64
import json
import pickle
import re
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from source_samples import PREFIXES, TANGLED, Mock, accounts, catalogue, free_port, oxigraph_serving

import kg2text
from kg2text import Endpoint, InputError, describe, describe_all
from kg2text.describing.running.endpoint import client, reading
from kg2text.describing.running.endpoint.blanks import lasting_names


@pytest.fixture(scope="module")
def tangled(tmp_path_factory):
    file = tmp_path_factory.mktemp("graph") / "graph.trig"
    file.write_text(PREFIXES + TANGLED, encoding="utf-8")
    return file


@pytest.fixture(scope="module")
def served(tangled, tmp_path_factory):
    with oxigraph_serving(tangled, tmp_path_factory.mktemp("server")) as url:
        yield url


@pytest.fixture
def mock():
    with Mock(catalogue(8)) as server:
        yield server


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(client, "sleep", seconds.append)
    return seconds


@pytest.mark.parametrize("model", ["template", "general"])
def test_a_real_server_gives_the_files_paragraphs(tangled, served, model):
    expected = list(describe_all(tangled, model=model))
    assert {"Oakby Mill", "Low Water", "View of the Weir", "Crumb Bakery"} <= {each.topic for each in expected}
    assert accounts(describe_all(Endpoint(served), model=model)) == accounts(expected)


@pytest.mark.parametrize("about", [None, "Oakby Mill", "low water", "http://example.org/loaf", "harrow"])
def test_one_topic_is_found_as_in_the_file(tangled, served, about):
    assert accounts([describe(Endpoint(served), about=about)]) == accounts([describe(tangled, about=about)])


@pytest.mark.parametrize(("name", "topics"), [("building", ["Crumb Bakery", "Oakby Mill"]), ("Book", ["Low Water"])])
def test_a_class_takes_in_its_subclasses(served, name, topics):
    assert [each.topic for each in describe_all(Endpoint(served), type=name)] == topics


def test_shards_join_into_the_whole(served, cli):
    parts = [cli("describe", "--endpoint", served, "--all", "--shard", f"{n}/3").out for n in (1, 2, 3)]
    assert "".join(parts) == cli("describe", "--endpoint", served, "--all").out


def test_no_order_is_claimed_for_steps(write):
    recipe = (
        PREFIXES + ':soup a schema:Recipe ; schema:name "Soup" ; schema:recipeIngredient "water", "leeks", "salt" .'
    )
    assert "water, leeks and salt" in describe(write("soup.ttl", recipe)).text
    with Mock(recipe) as server:
        assert "leeks, salt and water" in describe(Endpoint(server.url)).text


@pytest.mark.parametrize("row_limit", [40, 100])
def test_a_silent_row_limit_loses_nothing(write, row_limit):
    graph = catalogue(45) + TANGLED
    with Mock(graph, row_limit) as server:
        assert accounts(describe_all(Endpoint(server.url))) == accounts(describe_all(write("graph.trig", graph)))


def test_blank_nodes_that_no_answer_can_hold_cost_only_their_topic(cli):
    with Mock(PREFIXES + TANGLED, row_limit=20) as server:
        run = cli("describe", "--endpoint", server.url, "--all", "--json")
    records = {each.get("id"): each for each in map(json.loads, run.out.splitlines())}
    assert run.status == 1
    assert "row limit is too low" in records["http://example.org/mill"]["error"]
    assert records["http://example.org/tarn"]["text"].startswith("Tarn is a city")


def test_a_thousand_topics_take_under_a_hundred_queries():
    with Mock(catalogue(800)) as server:
        assert len(list(describe_all(Endpoint(server.url), model="template"))) == 1001
        assert len(server.requests) < 100


def test_of_a_crowd_all_sources_look_at_the_same_few(write, tmp_path):
    graph = PREFIXES + ':ana a schema:Person ; schema:name "Ana Vell" .'
    graph += "".join(
        f':f{n} a schema:Movie ; schema:name "Film {n}" ; schema:director :ana .' for n in range(1100, 0, -1)
    )
    file = write("films.ttl", graph)
    with Mock(graph, row_limit=300) as server:
        sources = file, kg2text.index(file, tmp_path / "store"), Endpoint(server.url)
        first, *others = (accounts([describe(each, about="Ana Vell")]) for each in sources)
    assert "Film" in first[0]["text"]
    assert others == [first, first]


def test_of_a_large_class_all_sources_profile_the_same_things(write, cli):
    graph = PREFIXES + "".join(f":mill{n} a :Mill ; :sacks {n * n} ." for n in range(1200))
    with Mock(graph, row_limit=300) as server:
        sources = [write("mills.ttl", graph)], ["--endpoint", server.url]
        first, second = (
            cli("draft", *each, "--type", "Mill", "--request").out.partition("PROFILE")[2] for each in sources
        )
    assert first == second and "sacks" in first


def test_it_backs_off_as_it_is_told(mock, waits):
    in_a_minute = formatdate(time.time() + 60, usegmt=True)
    mock.faults = [(429, {"Retry-After": "7"}), (503, {}), (503, {"Retry-After": in_a_minute})]
    assert describe(Endpoint(mock.url), about="Tale 3").topic == "Tale 3"
    assert waits == [7, 1, pytest.approx(60, abs=30)]


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([(503, {})] * 6, "busy"),
        ([(502, {})] * 6, "HTTP 502"),
        ([(503, {"Retry-After": "1"})] * 6, "asks to wait 1 s"),
        ([(500, {}, b"No room for ana (s@cret, k3y)")], "HTTP 500: No room for *** (***, ***)"),
        ([(429, {"Retry-After": "3600"})], "asks to wait 3,600 s"),
        ([(401, {})], "refused access"),
        ([(404, {})], "HTTP 404"),
        ([(500, {})], "HTTP 500"),
        ([(307, {"Location": "/elsewhere"})], "redirects"),
        ([b"<html>Welcome</html>"], "not SPARQL results"),
        ([b'{"results": {"bindings": [{"s"'], "cut off"),
    ],
)
def test_a_fault_is_one_error_that_holds_no_password(mock, cli, waits, faults, cause):
    mock.faults = list(faults)
    url = mock.url.replace("//", "//ana:s%40cret@") + "?key=k3y"
    run = cli("describe", "--endpoint", url, "--all", "--json")
    assert (run.status, run.err.count("\n"), len(mock.requests)) == (1, 1, len(faults))
    assert cause in run.err
    assert json.loads(run.out)["source"] == mock.url
    token = base64.b64encode(b"ana:s@cret").decode()
    assert mock.requests[0][1]["Authorization"] == f"Basic {token}"
    assert not any(secret in run.out + run.err + repr(Endpoint(url)) for secret in ("cret", "k3y", token))


@pytest.mark.parametrize(
    "url", ["file:///etc/hostname", "127.0.0.1/sparql", "http://ana:1/cret@127.0.0.1/", "http://[cret"]
)
def test_a_bad_url_is_refused_without_being_repeated(cli, url):
    run = cli("describe", "--endpoint", url, "--all")
    assert run.status == 1 and "http or https URL" in run.err and "cret" not in run.err


def test_silence_and_absence_are_told_apart(mock):
    mock.faults = [1.0]
    with pytest.raises(InputError, match="timed out"):
        describe(Endpoint(mock.url, timeout=0.1))
    with pytest.raises(InputError, match="cannot be reached"):
        describe(Endpoint(f"http://127.0.0.1:{free_port()}/"))


NO_ROWS = b'{"results": {"bindings": [{"end": {"type": "literal", "value": "1"}}]}}'
TIME_OUTS = {
    "an error": ((500, {}), False),
    "Virtuoso": ((206, {"X-SQL-State": "S1TAT"}, NO_ROWS), False),
    "Virtuoso with status 200": ((200, {"X-SQL-State": "S1TAT"}, NO_ROWS), False),
    "Fuseki": ((503, {}, b"Query timed out"), True),
    "QLever": ((429, {"Content-Type": "application/json"}, b'{"exception": "Operation timed out"}'), True),
    "a gateway": ((502, {}), True),
}


@pytest.mark.parametrize(("refusal", "is_waited_for"), TIME_OUTS.values(), ids=TIME_OUTS)
def test_a_query_that_is_too_much_is_asked_in_halves(mock, waits, refusal, is_waited_for):
    expected = accounts(describe_all(Endpoint(mock.url)))
    mock.requests.clear()
    mock.refusal = refusal
    mock.refuses = lambda query: len(set(re.findall(r"example.org/book\d+", query))) > 3
    assert accounts(describe_all(Endpoint(mock.url))) == expected
    refused = [query for query, _ in mock.requests if mock.refuses(query)]
    assert 0 < len(refused) == len(set(refused)) <= 4
    assert len(waits) == len(refused) * is_waited_for


def test_a_window_of_blank_nodes_that_times_out_is_halved(write, waits):
    graph = PREFIXES + "".join(f'[] a schema:Book ; schema:name "Tale {n}" .' for n in range(8))
    with Mock(graph) as server:
        server.refusal, server.refuses = (503, {}), lambda query: "OFFSET 0 LIMIT 8" in query
        assert accounts(describe_all(Endpoint(server.url))) == accounts(describe_all(write("books.ttl", graph)))
    assert waits == [0.5]


def test_a_node_that_always_times_out_costs_only_its_topic(mock, cli, waits):
    mock.refusal, mock.refuses = (503, {}, b"Query timed out"), lambda query: "example.org/book3>" in query
    run = cli("describe", "--endpoint", mock.url, "--type", "Book", "--json")
    records = {each["id"]: each for each in map(json.loads, run.out.splitlines())}
    assert "HTTP 503: Query timed out" in records["http://example.org/book3"]["error"]
    assert records["http://example.org/book7"]["text"].startswith("Tale 7")


@pytest.mark.parametrize("fault", [(502, {}), (503, {}), 0.0], ids=["502", "503", "closed connection"])
def test_one_passing_fault_at_any_query_changes_nothing(mock, waits, fault):
    expected = accounts([describe(Endpoint(mock.url), about="Tale 3", model="template")])
    mock.refusal = fault
    for place in range(1, len(mock.requests) + 1):
        mock.requests.clear()
        mock.refuses = lambda query, place=place: len(mock.requests) == place
        assert accounts([describe(Endpoint(mock.url), about="Tale 3", model="template")]) == expected


def test_a_time_out_is_not_taken_for_a_lack_of_named_graphs(mock):
    mock.refusal, mock.refuses = (504, {}), lambda query: "GRAPH" in query
    with pytest.raises(InputError, match="timed out"):
        describe(Endpoint(mock.url), about="Tale 3")


def test_pages_by_key_lose_no_row_that_shares_one():
    graph = PREFIXES + "".join(f':a :p {n}, "{n}", "{n}"@en, "{n}\\\\u0022\\u00a0" .' for n in range(20))
    with Mock(graph, row_limit=7) as server:
        reader = reading.Reader(client.Client(server.url, 60, "test"))
        rows = list(reader.in_order("SELECT ?o { ?s ?p ?o }", "STR(?o)"))
        assert len(rows) == len({row["o"] for row in rows}) == 80
        assert len(Endpoint(server.url).pairs("http://example.org/a")) == 80
        assert not any("OFFSET" in query for query, _ in server.requests)


@pytest.mark.parametrize(("keys", "cause"), [("aa", "the same page"), ("az", "where the last ended")])
def test_pages_that_do_not_join_up_are_an_error(mock, keys, cause):
    pages = ({"results": {"bindings": [{"key": {"type": "literal", "value": key}}]}} for key in keys)
    mock.faults = [json.dumps(page).encode() for page in pages]
    with pytest.raises(InputError, match=cause):
        list(reading.Reader(client.Client(mock.url, 60, "test")).in_order("SELECT ?o { ?s ?p ?o }", "STR(?o)"))


def test_the_urls_parameters_go_in_the_body(mock):
    url = mock.url + "?default-graph-uri=urn%3Aa&named-graph-uri=urn:b&key=k3y&query=ASK{}"
    assert describe(Endpoint(url), about="Tale 3").topic == "Tale 3"
    for form in mock.forms:
        assert "GRAPH" not in form.pop("query")[0]
        assert form == {"default-graph-uri": ["urn:a", "urn:b"], "named-graph-uri": ["urn:b"], "key": ["k3y"]}


def test_a_real_server_is_held_to_the_graph_in_the_url(served):
    source = Endpoint(served + "?default-graph-uri=http://example.org/records")
    assert [each.topic for each in describe_all(source)] == ["Crumb Bakery"]


DIGEST = {"WWW-Authenticate": 'Digest realm="r", nonce="n", qop="auth"'}


def test_virtuosos_guarded_path_gets_basic_only_if_it_asks(mock):
    mock.faults = [(401, {"WWW-Authenticate": 'Basic realm="r"'})]
    describe(Endpoint(mock.url.replace("//", "//ana:pw@") + "-auth"), about="Tale 3")
    assert [headers["Authorization"] for _, headers in mock.requests[:2]] == [None, "Basic YW5hOnB3"]


@pytest.mark.parametrize("answer_to_basic", [DIGEST, {"Server": "Virtuoso/07.20"}])
def test_digest_is_used_once_it_is_asked_for(mock, answer_to_basic):
    mock.faults = [(401, answer_to_basic), (401, DIGEST)]
    assert describe(Endpoint(mock.url.replace("//", "//ana:pw@")), about="Tale 3").topic == "Tale 3"
    assert all(headers["Authorization"].startswith('Digest username="ana"') for _, headers in mock.requests[2:])


@pytest.mark.parametrize(("user", "challenge"), [("ana", "Digest nothing"), ("水", 'Digest realm="r", nonce="n"')])
def test_a_digest_challenge_that_cannot_be_met_is_one_error(mock, user, challenge):
    mock.faults = [(401, {"WWW-Authenticate": challenge})] * 2
    with pytest.raises(InputError, match="Digest challenge"):
        describe(Endpoint(mock.url.replace("//", f"//{user}:pw@")))


def test_the_user_agent_reaches_every_query_and_every_worker(mock):
    source = pickle.loads(pickle.dumps(Endpoint(mock.url, user_agent="millbot/1.0 (ana@example.org)")))
    describe(source, about="Tale 3")
    assert {headers["User-Agent"] for _, headers in mock.requests} == {"millbot/1.0 (ana@example.org)"}


@pytest.mark.parametrize("user_agent", ["", "a\r\nHost: b", "水"])
def test_a_user_agent_that_no_header_can_hold_is_refused(mock, user_agent):
    with pytest.raises(InputError, match="one line of ASCII"):
        Endpoint(mock.url, user_agent=user_agent)


def test_a_server_that_stops_answering_ends_the_run_with_one_error(cli):
    with Mock(catalogue(300)) as server:
        server.refuses = lambda query: len(server.requests) > 6
        run = cli("describe", "--endpoint", server.url, "--all")
        assert (run.status, run.err.count("\n")) == (1, 1)
        assert len(server.requests) < 12


@pytest.mark.parametrize("text", ['" } ?s ?p ?o } #', "\\u0022 } #", "http://example.org/a> ?p ?o } #", "a\nb'''"])
def test_a_users_text_is_never_syntax(mock, text):
    with pytest.raises(InputError, match="nothing with facts of its own is called"):
        describe(Endpoint(mock.url), about=text)
    with pytest.raises(InputError, match="no topic has the class"):
        list(describe_all(Endpoint(mock.url), type=text))
    assert not any("\\u" in query for query, _ in mock.requests)


NODES = st.sampled_from(["_:0", "_:1", "_:2", "_:3", "urn:a", "urn:b"])


@given(st.sets(st.tuples(NODES, st.sampled_from(["urn:p", "urn:q"]), NODES), max_size=8), st.permutations(range(4)))
def test_blank_nodes_get_distinct_names_that_do_not_hang_on_their_labels(statements, order):
    labels = {f"_:{old}": f"_:{new}" for old, new in enumerate(order)}
    names = lasting_names(statements)
    again = lasting_names({(labels.get(s, s), p, labels.get(o, o)) for s, p, o in statements})
    assert len(set(names.values())) == len(names)
    assert sorted(names.values()) == sorted(again.values())
