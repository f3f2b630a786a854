"""A measure of faithfulness that shares no code with `describe`."""

import re
import unicodedata

from kg2text.graphs import Example


def _words(text: str) -> list[str]:
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall(r"\w+", "".join(letters).lower())


def dropped_and_invented(text: str, example: Example) -> tuple[list[str], list[str]]:
    """The entities that `text` does not name in full, and its numbers and names that the graph lacks."""
    names = [entity.name for entity in example.graph.entities]
    dropped = [name for name in names if name.lower() not in text.lower()]
    given = set(_words(" ".join(example.graph.phrases())))
    marked = re.findall(r"(?<![\w'’])(?<!^)(?<![.”] )[A-Z]\w*|\b\d\w*", text)
    return dropped, [word for word in marked if not given.issuperset(_words(word))]
