"""A paragraph as a piece of HTML, for someone's own page."""

from collections.abc import Iterator
from html import escape

from kg2text.describing.result import Description, Sentence


def fragment_html(description: Description) -> str:
    return f"<p>{' '.join(''.join(_pieces(each)) for each in description.sentences)}</p>"


def _pieces(sentence: Sentence) -> Iterator[str]:
    done = 0
    for start, end, node in sentence._names:
        if node.lower().startswith(("http://", "https://")) and node.isprintable():
            yield escape(sentence.text[done:start])
            yield f'<a href="{escape(node)}">{escape(sentence.text[start:end])}</a>'
            done = end
    yield escape(sentence.text[done:])
