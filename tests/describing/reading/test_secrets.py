import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PREFIXES

import kg2text
from kg2text.common.urls import without_credentials

# Made up, or published for testing.
SECRETS = [
    ("password", "plumtree"), ("userPassword", "plumtree"), ("WIFI_PWD", "plumtree"), ("apiKey", "plumtree"),
    ("vaultToken", "plumtree77"), ("pin", "48213"), ("ssn", "078051120"), ("nationalId", "QQ123456C"),
    ("paidWith", "4111 1111 1111 1111"), ("paidWith", "378282246310005"), ("paysInto", "GB82 WEST 1234 5698 7654 32"),
    ("reference", "078-05-1120"), ("uses", "ghp_" + "plumtree77" * 3), ("database", "Server=db;Password=plumtree77"),
    ("description", "Ana is a miller who pays with 4111-1111-1111-1111."),
]  # fmt: skip
FORMATS = {
    "wide.csv": "name,employer,{0}\nAna,Oakby Mill,{1}\nBo,Oakby Mill,\n",
    "first.csv": "{0},name,employer\n{1},Ana,Oakby Mill\n",
    "triples.csv": "subject,predicate,object,start\nAna,employer,Oakby Mill,\nAna,{0},{1},1990\n",
    "a.ttl": PREFIXES + ':Ana :employer :Oakby_Mill ; :{0} "{1}" .',
    "a.jsonld": '{{"@context": "https://schema.org", "name": "Ana", "worksFor": "Oakby Mill", "{0}": "{1}"}}',
    "a.json": '{{"triples": [["Ana", "employer", "Oakby Mill"], ["Ana", "{0}", "{1}"]]}}',
}


def every_output(cli, path, tmp_path, *flags):
    files = {"--html": tmp_path / "o.html", "--draw": tmp_path / "o.svg", "--draft-lexicon": tmp_path / "o.toml"}
    runs = [
        cli("describe", path, "--all", "--json", "--fragment", "--html", files["--html"], *flags),
        cli("inspect", path, "--json", "--draw", files["--draw"], "--draft-lexicon", files["--draft-lexicon"], *flags),
    ]
    assert [run.status for run in runs] == [0, 0]
    return "".join(run.out + run.err for run in runs) + "".join(each.read_text() for each in files.values())


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("predicate", "value"), SECRETS)
def test_a_secret_is_counted_and_appears_nowhere(cli, write, tmp_path, name, predicate, value):
    path = write(name, FORMATS[name].format(predicate, value))
    output = every_output(cli, path, tmp_path)
    assert "Oakby Mill" in output and value[-9:-1] not in output
    assert json.loads(output.partition("\n")[0])["omitted"]["secret"] >= 1


@pytest.mark.parametrize(
    "turtle",
    [
        ':Ana :p7 "plumtree" . :p7 rdfs:label "Password" .',
        ':Ana :opens "plumtree" . :opens rdfs:subPropertyOf :password .',
        ":Ana :password :plumtree .",
        ':Ana :database "postgres://ana:plumtree@db/mill" .',
        ':Ana :apiKey :k1 . :k1 rdf:value "plumtree" .',
        ':Ana schema:additionalProperty [ schema:name "Wi-Fi password" ; schema:value "plumtree" ] .',
        ':Ana :setting :smtp_password . :smtp_password :value "plumtree" .',
        ':Ana :account [ :password "plumtree" ; :town :Tarn ] .',
        ":Ana :friend <https://bo:plumtree@example.org/Bo>, <https://example.org/c?id=3&token=plumtree> .",
        '<https://bo:plumtree@example.org/Bo?api_key=plumtree> rdfs:label "Bo" ; :town :Tarn .',
    ],
)
def test_a_secret_is_found_behind_other_nodes(cli, write, tmp_path, turtle):
    path = write("a.ttl", PREFIXES + ":Ana :employer :Oakby_Mill ." + turtle)
    assert "plumtree" not in every_output(cli, path, tmp_path)


@pytest.mark.parametrize(
    ("predicate", "value"),
    [
        ("schema:musicalKey", "C minor"), (":musicalKey", "E-flat7"), (":token", "ETH"), (":pin", "7"),
        (":secretIdentity", "Bo Reed"), (":mountainPass", "Tarn Gap"), (":serial", "4111111111111112"),
        (":secretary", "Bo Reed"), (":passportOffice", "Tarn"),
    ],
)  # fmt: skip
def test_what_only_looks_like_one_is_said(describe, predicate, value):
    assert value in describe(f':Ana {predicate} "{value}" .').text


def test_an_isbn_is_an_identifier_whatever_its_digits(describe):
    omitted = describe(':Book :author :Ana ; schema:isbn "4111111111111111" ; :isbn13 "9780306406157" .').omitted
    assert omitted == {"over the limit": 0, "identifier": 2}


@pytest.mark.parametrize(("entry", "is_said"), [("skip = false", True), ('noun = "password"', False)])
def test_only_skip_false_brings_one_back(describe, write, entry, is_said):
    lexicon = write("own.toml", f"[predicates.password]\n{entry}\n")
    assert ("plumtree" in describe(':Ana :town :Tarn ; :password "plumtree" .', lexicon=lexicon).text) == is_said


def test_a_lexicon_can_name_more(describe, write):
    lexicon = write("own.toml", 'format_version = 2\n[secrets]\npredicates = ["locker"]\nforms = ["MILL-????"]\n')
    result = describe(':Ana :town :Tarn ; :locker "blue" ; :badge "MILL-7781" .', lexicon=lexicon)
    assert (result.omitted["secret"], len(result.sentences[0].facts)) == (2, 1)


@pytest.mark.parametrize(
    "arguments",
    [["describe"], ["inspect"], ["describe", "--store"], ["index", "--store", "s"], ["generate", "--model", "small"],
     ["describe", "a.csv", "--labels"], ["describe", "a.csv", "--lexicon"], ["describe", "a.csv", "--html"]],
)  # fmt: skip
def test_a_url_in_a_paths_place_is_refused_without_its_secrets(cli, monkeypatch, write, tmp_path, arguments):
    monkeypatch.chdir(write("a.csv", "Mill,owner,Ana\n").parent)
    flags = [] if arguments[0] == "index" else ["--json"]
    run = cli(*arguments, "https://miller:plum/tree@example.org/sparql?k=plum", *flags)
    assert run.status == 1 and "https://example.org/sparql: it is a URL" in run.err
    assert "plum" not in run.out + run.err and "miller" not in run.out + run.err


def test_python_hides_them_too():
    with pytest.raises(kg2text.InputError, match=r"^https://example\.org/q: it is a URL"):
        kg2text.describe("https://miller:plum@example.org/q?k=plum")


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://a:b@h/x?token=1&id=2#top", "https://h/x?id=2#top"),
        ("see <http://h/x?id=2&X-Amz-Signature=1>, then", "see <http://h/x?id=2>, then"),
        ("http://h:8080/@ana?page=1", "http://h:8080/@ana?page=1"),
        ("https://h/users/ana@h.org", "https://h/users/ana@h.org"),
    ],
)
def test_a_link_keeps_all_but_its_secrets(url, shown):
    assert without_credentials(url) == shown


@given(st.text("ab:@/?#&=%", max_size=8))
def test_no_mark_in_a_password_keeps_it(marks):
    assert "plum" not in without_credentials(f"https://ana:plum{marks}plum@example.org/x")
