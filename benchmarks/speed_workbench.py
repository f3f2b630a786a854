"""From a keystroke in the workbench to its preview, in Chromium, while a check of the whole collection runs."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from harness import HERE, arguments, save_result
from speed_outline import OUTLINE
from timing import write_dump

sys.path.append(str(HERE.parent / "tests"))
from workbench_server import chromium, served

KEYSTROKE = """
const done = arguments[0], field = [...document.querySelectorAll("textarea")].at(-1), start = performance.now();
const shown = () => requestAnimationFrame(() => done(performance.now() - start));
new MutationObserver((_, observer) => (observer.disconnect(), shown()))
  .observe(document.querySelector(".preview .cards"), { childList: true });
field.value += "x";
field.dispatchEvent(new Event("input"));
"""


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--topics", type=int, default=100_000)
    topics = parser.parse_args().topics
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        write_dump(Path(folder, "dump.nt"), 10 * topics)
        Path(folder, "films.toml").write_text(OUTLINE)
        started = time.perf_counter()
        with served(folder, "dump.nt", "--lexicon", "films.toml") as bench:
            result = {"topics": topics, "seconds_to_the_address": time.perf_counter() - started}
            browser.implicitly_wait(120)
            for screen, address in (("start", bench.address), ("write", f"{bench.address}#write/Film")):
                started = time.perf_counter()
                browser.get(address)
                browser.find_element("css selector", f".{screen} .prose")
                result[f"seconds_to_{screen}"] = time.perf_counter() - started
            times, with_progress = [], 0
            for stroke in range(40):
                time.sleep(0.15 if stroke % 5 else 1.5)  # A pause starts a check.
                with_progress += browser.find_element("id", "progress").is_displayed()
                times.append(browser.execute_async_script(KEYSTROKE))
    result |= {
        "median_ms": median(times),
        "worst_ms": max(times),
        "each_ms": list(map(round, times)),
        "keystrokes_beside_a_progress_bar": with_progress,
    }
    save_result("speed-workbench", result)


if __name__ == "__main__":
    main()
