"""What `describe` returns."""

from dataclasses import asdict, dataclass, field
from html import escape
from typing import Any

from kg2text.urls import without_credentials


@dataclass(frozen=True)
class StatedFact:
    """One triple that a sentence states, by its entities' full names."""

    subject: str
    predicate: str
    object: str
    qualifier: str = ""  # When it held, such as "from 1991 to 2001".

    def to_dict(self) -> dict[str, str]:
        return {key: value for key, value in asdict(self).items() if value or key != "qualifier"}


@dataclass(frozen=True)
class Sentence:
    """A sentence, the facts that it states, and what wrote it: `model`, `template`, `lexicon` or `source`."""

    text: str
    by: str
    facts: tuple[StatedFact, ...]
    _names: tuple[tuple[int, int, str], ...] = field(default=(), repr=False, compare=False)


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

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The record that `kg2text describe --json` prints."""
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
        return f"<p>{' '.join(map(_with_links, self.sentences))}</p>"

    def _repr_html_(self) -> str:
        from kg2text.describing.page import notebook_html

        return notebook_html(self)


def _with_links(sentence: Sentence) -> str:
    text, html, done = sentence.text, "", 0
    for start, end, node in sentence._names:
        if node.lower().startswith(("http://", "https://")) and node.isprintable():
            html += (
                f'{escape(text[done:start])}<a href="{escape(without_credentials(node))}">{escape(text[start:end])}</a>'
            )
            done = end
    return html + escape(text[done:])
