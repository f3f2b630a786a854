"""What `describe` returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from kg2text.describing.output.page import Section, notebook_html, page_html
from kg2text.describing.output.sentence import Sentence


@dataclass(frozen=True)
class Description:
    """One paragraph, traceable to its facts.

    `omitted` counts the statements that were left out, by reason, and `doubts` says why a person should look.
    """

    source: str
    id: str
    topic: str
    sentences: tuple[Sentence, ...]
    omitted: dict[str, int]
    warnings: tuple[str, ...]
    _left_out: tuple[tuple[str, str], ...] = field(default=(), repr=False, compare=False)  # Reasons and predicates.
    doubts: tuple[str, ...] = ()
    gone: bool = False  # Under `changed_since`, that the thing is there no more. It then has only its id.
    _filled: tuple[str, ...] = field(default=(), repr=False, compare=False)  # An outline's sentences that it has.

    @property
    def text(self) -> str:
        return _in_a_row([sentence.text for sentence in self.sentences])

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The record that `kg2text describe --json` prints."""
        if self.gone:
            return {"id": self.id, "gone": True}
        sentences = [
            {"text": each.text, "by": each.by, "facts": [fact.to_dict() for fact in each.facts]}
            for each in self.sentences
        ]
        return {
            "source": self.source,
            "id": self.id,
            "topic": self.topic,
            "text": self.text,
            "sentences": sentences,
            "omitted": dict(self.omitted),
            "warnings": list(self.warnings),
            "doubts": list(self.doubts),
        }

    def to_html(self) -> str:
        """The piece of HTML that `kg2text describe --fragment` prints."""
        return f"<p>{_in_a_row(list(map(_with_links, self.sentences)))}</p>"

    def _repr_html_(self) -> str:
        return notebook_html(self._section())

    def _section(self) -> Section:
        return Section(self.topic, self.sentences, self.omitted, self._left_out, self.doubts, len(self.warnings))


def page_of(descriptions: Sequence[Description]) -> str:
    """The page that `kg2text describe --html` writes."""
    return page_html([each._section() for each in descriptions])


def _in_a_row(sentences: list[str]) -> str:
    """Chinese and Japanese put no space after a full stop."""
    return "".join([each if each.endswith("。") else f"{each} " for each in sentences]).removesuffix(" ")


def _with_links(sentence: Sentence) -> str:
    text, html, done = sentence.text, "", 0
    for start, end, link in sentence._links:
        html += f'{escape(text[done:start])}<a href="{escape(link)}">{escape(text[start:end])}</a>'
        done = end
    return html + escape(text[done:])
