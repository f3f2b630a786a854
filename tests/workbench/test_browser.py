import time

import pytest
from workbench_server import chromium, needs_browser, served

pytestmark = needs_browser


class Page:
    def __init__(self, browser):
        self.browser = browser

    def until(self, test):
        from selenium.common import StaleElementReferenceException
        from selenium.webdriver.support.ui import WebDriverWait

        return WebDriverWait(self.browser, 30, 0.05, [StaleElementReferenceException]).until(lambda _: test())

    def all(self, selector):
        return self.until(lambda: self.browser.find_elements("css selector", selector))

    def shows(self, selector, words):
        return self.until(lambda: words in self.all(selector)[0].text)

    def press(self, label):
        self.until(
            lambda: (
                self.browser.find_element("xpath", f"//*[self::button or self::a][.='{label}']").send_keys("\n") or True
            )
        )


@pytest.fixture
def page(folder):
    with chromium(downloads=folder) as browser:
        yield Page(browser)


def test_writing_reviewing_and_exporting_by_keyboard(bench, page, folder):
    from selenium.webdriver import Keys

    page.browser.get(bench.address)
    page.shows(".cards", "Tarn Head Light is a working lighthouse")
    page.press("Write")
    last = page.all(".sentence textarea")[-1]
    last.send_keys(Keys.END, " See {")
    page.all(".sentence:nth-child(5) .mistake")
    page.shows(".preview", "It is a listed building.")
    last.send_keys(Keys.BACKSPACE)
    page.browser.find_element("css selector", "[title='Insert {region}']").send_keys("\n")
    page.shows(".preview", "It is a listed building. See Westmark.")
    page.until(
        lambda: page.all(".preview .value")[1].send_keys("") or "Harrow Sound Light" in page.all("#fact")[0].text
    )
    page.shows(".outline", "repeats what the name or an earlier sentence has said")
    page.press("Confirm")
    page.shows(".preview", "nautical miles")
    page.all("textarea")[0].send_keys(Keys.CONTROL, "s")
    page.shows("#saved", "Saved in")
    assert "See {region}'" in (folder / "lighthouses.toml").read_text()

    page.press("Review")
    page.shows("h1", "to stand for 12")
    page.until(lambda: bench.review()["is_whole"] and not time.sleep(0.3))
    page.press("Rewrite")
    page.all("textarea")[0].clear()
    page.all("textarea")[0].send_keys("=Our own words.")
    page.press("Keep this text")
    page.shows(".card", "Rewritten")
    page.press("Export")
    page.press("Download")
    page.until(lambda: (folder / "paragraphs.csv").exists() and (folder / "paragraphs.csv").stat().st_size)
    assert '"\'=Our own words."' in (folder / "paragraphs.csv").read_text(encoding="utf-8-sig")
    assert page.browser.get_log("browser") == []


def test_data_stays_text_and_fits_a_narrow_window(page, folder):
    markup = "<img src=x onerror=alert(1)>"
    rows = [f"Mill {number} {markup},{markup}{'w' * 60}" for number in range(3)]
    (folder / "mills.csv").write_text("\n".join([f"name,motto {markup}", *rows]))
    (folder / "own.toml").write_text(f"[[outlines]]\nsentences = '{{.}} says {{\"motto {markup}\"}}.'")
    page.browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride", {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    )
    with served(folder, "mills.csv", "--lexicon", "own.toml") as bench:
        page.browser.get(bench.address)
        for screen in ("Start", "Write", "Review"):
            page.press(screen)
            page.shows(f".{screen.lower()} .cards", f"says {markup}")
            assert page.browser.find_elements("css selector", "main img") == []
            assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 360
