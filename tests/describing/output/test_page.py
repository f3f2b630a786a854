from xml.etree import ElementTree

from bs4 import BeautifulSoup
from support import PREFIXES, ROOT
from workbench_server import chromium, needs_browser

import kg2text

HOSTILE = '<script>alert("x")</script> & <img src=x>'


def test_users_text_stays_text_in_the_page_the_notebook_and_the_drawing(cli, write, tmp_path):
    path = write("a.tsv", f"{HOSTILE}\t{HOSTILE}\t{HOSTILE}!\n{HOSTILE}\t{HOSTILE} id\t{HOSTILE}\n")
    cli("describe", path, "--model", "template", "--html", tmp_path / "a.html")
    cli("inspect", path, "--draw", tmp_path / "a.svg")
    for html in (
        (tmp_path / "a.html").read_text(encoding="utf-8"),
        kg2text.describe(path, model="template")._repr_html_(),
    ):
        page = BeautifulSoup(html, "html.parser")
        assert not page.select("script, img, link, [src], [href]")
        assert HOSTILE in page.select_one(".sentence").text
        assert f"{HOSTILE} id (1)" in page.select_one("details").text
    drawing = ElementTree.parse(tmp_path / "a.svg")
    assert {element.tag.partition("}")[2] for element in drawing.iter()} == {
        "svg",
        "style",
        "g",
        "title",
        "path",
        "rect",
        "text",
    }


def test_the_page_and_the_notebook_count_what_was_left_out_and_show_none_of_it(cli, write, tmp_path):
    path = write(
        "a.ttl",
        PREFIXES
        + ':Ana :employer :Oakby_Mill ; :staffId "S-7781", "S-7782" ; :note "owes rent" ; :friend wd:Q990077 .',
    )
    assert "Q990077" in cli("describe", path, "--html", tmp_path / "a.html").err
    for html in ((tmp_path / "a.html").read_text(encoding="utf-8"), kg2text.describe(path)._repr_html_()):
        assert "identifier (2)" in html and "staff ID (2)" in html
        assert not any(value in html for value in ("S-778", "owes rent", "Q990077"))


@needs_browser
def test_pointing_at_a_sentence_lights_up_its_facts_in_a_browser(cli, tmp_path):
    from selenium import webdriver

    mill = ROOT / "examples" / "mill.ttl"
    cli("describe", mill, "--model", "template", "--html", tmp_path / "mill.html")
    lit = """return [...document.querySelectorAll('.fact')]
        .filter(fact => getComputedStyle(fact).opacity == '1').map(fact => fact.querySelector('title').textContent)"""
    with chromium() as browser:
        browser.get((tmp_path / "mill.html").as_uri())
        sentences = kg2text.describe(mill, model="template").sentences
        for span, sentence in zip(browser.find_elements("css selector", ".sentence"), sentences, strict=True):
            webdriver.ActionChains(browser, duration=0).move_to_element(span).perform()
            assert sorted(browser.execute_script(lit)) == sorted(fact.object for fact in sentence.facts)
