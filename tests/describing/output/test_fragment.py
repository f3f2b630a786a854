import json

from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

import kg2text


def links(description):
    page = BeautifulSoup(description.to_html(), "html.parser")
    assert page.get_text() == description.text
    assert {tag.name for tag in page.find_all()} <= {"p", "a"}
    return {(each.get_text(), each["href"]) for each in page.find_all("a")}


def test_names_are_linked_to_their_iris(describe):
    result = describe("""
        :m a :Watermill ; rdfs:label "Oakby Mill" ; dbo:architect :h, :v ; dbo:location <https://example.org/t?a=1&b='2'> .
        :h rdfs:label "Edith Harrow" . :v rdfs:label "Ana Vell" . <https://example.org/t?a=1&b='2'> rdfs:label "Tarn" .""")
    names = {"Oakby Mill": "m", "Edith Harrow": "h", "Ana Vell": "v"}
    expected = {(name, f"http://example.org/{node}") for name, node in names.items()}
    assert links(result) == expected | {("Tarn", "https://example.org/t?a=1&b='2'")}


def test_only_http_and_https_become_links(describe):
    result = describe("""
        <javascript:alert(1)> rdfs:label "Oakby Mill" ; dbo:owner <data:text/html,x>, <urn:x:y>, [ rdfs:label "Tom Reed" ] .
        <data:text/html,x> rdfs:label "Ana Vell" . <urn:x:y> rdfs:label "Edith Harrow" .""")
    assert "Ana Vell" in result.text and not links(result)


@given(
    st.lists(st.sampled_from(["<script>", "</p>", "&amp;", '"', "'", " ", "ß", "a", ",", "Tarn"]), min_size=1).map(
        "".join
    )
)
def test_a_name_stays_text(name):
    result = kg2text.describe(
        [("http://example.org/Mill", "owner", name + "x"), (name + "x", "town", "Tarn")], model="template"
    )
    links(result)


def test_the_flag(cli):
    mill = ROOT / "examples" / "mill.ttl"
    fragment = cli("describe", mill, "--fragment").out
    assert fragment.startswith('<p><a href="http://example.org/') and fragment.count("\n") == 1
    assert json.loads(cli("describe", mill, "--fragment", "--json").out)["fragment"] == fragment.strip()
