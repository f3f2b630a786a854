"""A self-contained page in which pointing at a sentence lights up its facts. It needs no script."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from kg2text.describing.output.drawing import draw
from kg2text.describing.output.sentence import Sentence

_MOST_LISTED = 40  # Of the predicates left out for one reason.
_STYLE = """
.kg2text{font:16px/1.6 system-ui,sans-serif;color:#1c2430;background:#fff;max-width:76em;margin:auto;padding:1em 1.5em}
.kg2text h2{margin:0 0 .5em;font-size:1.4em;color:inherit}
.kg2text h3{margin:1em 0 .3em;font-size:1em;color:inherit}
.kg2text .both{display:flex;flex-wrap:wrap;gap:.5em 2em;align-items:flex-start}
.kg2text .text{flex:1 1 22em;position:sticky;top:0;margin:0;background:#fff;font:18px/1.7 Georgia,serif}
.kg2text svg{flex:0 1 auto;max-width:100%;height:auto}
.kg2text .sentence{border-radius:3px;outline:none;cursor:default}
.kg2text .sentence:is(:hover,:focus){background:#ffe9a8}
.kg2text:has(.sentence:is(:hover,:focus)) .fact{opacity:.3}
.kg2text details,.kg2text .note{color:#5a6675;font-size:14px;overflow-wrap:anywhere}
.kg2text .doubt{margin:0 0 .5em;padding:.2em .6em;border-left:3px solid #c98a00;background:#fff6dc;font-size:14px}
.kg2text summary{cursor:pointer}
"""


class Section(NamedTuple):
    """What the page knows of one paragraph. People publish it, so it has no value that was left out."""

    topic: str
    sentences: Sequence[Sentence]
    omitted: Mapping[str, int]
    left_out: Sequence[tuple[str, str]]  # Reasons and predicates.
    doubts: Sequence[str]
    warnings: int  # Only how many, since one may quote such a value.


def _style(sections: Sequence[Section]) -> str:
    count = max((len(each.sentences) for each in sections), default=0)
    lit = ",".join(f".kg2text:has(.sentence-{n}:is(:hover,:focus)) g.fact-{n}" for n in range(max(1, count)))
    rules = f":is({lit}){{opacity:1}}:is({lit}) rect{{fill:#ffe9a8;stroke:#c98a00}}:is({lit}) path{{stroke:#c98a00}}"
    return f"<style>{_STYLE}{rules}</style>"


def _omitted(section: Section) -> str:
    blocks = []
    for reason, count in section.omitted.items():
        predicates = Counter(predicate for why, predicate in section.left_out if why == reason)
        items = [f"{predicate} ({number:,})" for predicate, number in predicates.most_common(_MOST_LISTED)]
        if len(predicates) > _MOST_LISTED:
            items.append(f"and {len(predicates) - _MOST_LISTED} more")
        if count:
            rows = "".join(f"<li>{escape(item)}</li>" for item in items)
            blocks.append(f"<details><summary>{escape(reason)} ({count:,})</summary><ul>{rows}</ul></details>")
    return "<h3>Left out</h3>" + ("".join(blocks) or '<p class="note">Nothing.</p>')


def _html(section: Section) -> str:
    sentences = " ".join(
        f'<span class="sentence sentence-{number}" tabindex="0" title="by {each.by}">{escape(each.text)}</span>'
        for number, each in enumerate(section.sentences)
    )
    count = section.warnings
    warnings = f'<p class="note">The run gave {count} warning(s), which are not shown here.</p>' if count else ""
    doubts = "".join(f'<p class="doubt">Look before publishing: {escape(doubt)}</p>' for doubt in section.doubts)
    return (
        f'<section class="kg2text"><h2>{escape(section.topic)}</h2>{doubts}'
        f'<div class="both"><p class="text">{sentences}</p>{draw(section.sentences)}</div>'
        f"{_omitted(section)}{warnings}</section>"
    )


def is_page(beginning: str) -> bool:
    """Whether a file that begins so is a page of ours."""
    return beginning.startswith("<!doctype html>") and "<style>\n.kg2text{" in beginning


def notebook_html(section: Section) -> str:
    return _style([section]) + _html(section)


def page_html(sections: Sequence[Section]) -> str:
    title = sections[0].topic if len(sections) == 1 else f"{len(sections)} paragraphs"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title>{_style(sections)}</head>\n<body>\n"
        + "\n".join(map(_html, sections))
        + "\n</body></html>\n"
    )
