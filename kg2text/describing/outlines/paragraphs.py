"""Which outline is a thing's, and its sentences."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kg2text.common.english.dictionary import LISTS
from kg2text.describing.english.spans import capitalised
from kg2text.describing.facts.values import words_of
from kg2text.describing.lexicon.notation import Outline
from kg2text.describing.outlines.compiling import Compiler
from kg2text.describing.outlines.items import Filled, Item, Piece, Placed, Scope, Trace
from kg2text.describing.outlines.languages import Language
from kg2text.describing.profile.classes import Classes
from kg2text.describing.reading.links import Links
from kg2text.describing.reading.things import Things

_ENDS = (".", "!", "?", "。", "！", "？", "…")
_CLOSING_QUOTES = ("”", '"', "’")


class Paragraph(NamedTuple):
    """It has no sentences if its outline's first could not be filled."""

    outline: Outline
    things: Things
    topic: Item
    sentences: list[Filled]
    trace: Trace


class Compiled:
    def __init__(self, outline: Outline, links: Links) -> None:
        self.outline, self.compiler = outline, Compiler(outline, links)
        self._sentences = [self.compiler.choice(line.choice) for line in outline.sentences]

    def fill(self, node: str) -> Paragraph:
        finder, language, sentences = self.compiler.finder, self.compiler.language, list[Filled]()
        topic = finder.thing(node)
        scope = Scope(topic, Trace([words_of(topic.value)]))
        for fill in self._sentences:
            pieces = fill(scope)
            sentence = _sentence(pieces, language) if pieces else None
            if sentence:
                sentences.append(sentence)
                scope.trace.said.append(sentence.text)
            elif not sentences:
                break
        return Paragraph(self.outline, finder.links.things, scope.item, sentences, scope.trace)


class Outliner:
    """A lexicon's outlines, compiled for one graph. No model has a say in them, so `things` guesses no name."""

    def __init__(self, outlines: Sequence[Outline], things: Things, classes: Classes) -> None:
        @cache
        def links(language: str) -> Links:
            return Links(things if language == "en" else Things(things.view, things.names.in_language(language)))

        self._classes = classes
        self.of_its_class = lru_cache(1)(self._of_its_class)  # It is asked twice of each thing.
        self.compiled = [Compiled(each, links(language_tag(each.language))) for each in outlines]
        self._classed = [(name, each) for each in self.compiled for name in each.outline.classes]
        self._general = next((each for each in self.compiled if not each.outline.classes), None)
        self.has_english = any(each.is_english for each in outlines)

    def _of_its_class(self, node: str) -> Compiled | None:
        """That of the narrowest class that has one."""
        best, deepest = None, -1
        for name, each in self._classed:
            if (depth := self._classes.depth(node, name)) is not None and depth > deepest:
                best, deepest = each, depth
        return best

    def for_node(self, node: str) -> Compiled | None:
        return self.of_its_class(node) or self._general

    def fill(self, node: str) -> Paragraph | None:
        compiled = self.for_node(node)
        return compiled.fill(node) if compiled else None


def language_tag(code: str) -> str:
    tag = code.lower().replace("_", "-")
    return "en" if tag.partition("-")[0] == "en" else tag


def _sentence(pieces: list[Piece], language: Language) -> Filled | None:
    """Only the outline's own words lose or gain anything: a value keeps all but a stray full stop."""
    text, placed, is_after_words = "", list[Placed](), False
    for piece in pieces:
        if isinstance(piece, str):
            if piece[:1] in _CLOSING_QUOTES and not is_after_words and _runs_on(text, piece, piece is pieces[-1]):
                text, placed[-1] = text[:-1], placed[-1]._replace(end=len(text) - 1)
            if words := piece.lstrip(" ") if text[-1:] in (" ", "", "(") else piece:
                text, is_after_words = _with_words(text, words, is_after_words, language), True
        elif piece.text.strip():
            text, own = language.fitted(text, piece) if is_after_words or not text else (text, piece.text)
            placed.append(Placed(len(text), len(text) + len(own), piece))
            text, is_after_words = text + own, False
        elif not piece.text:
            placed.append(Placed(len(text), len(text), piece))
    text = text.rstrip(" ,;，")
    if not text.strip(" .。"):
        return None
    if text[0].islower():
        is_a_value_first = any(not each.start and each.end and not each.item.is_bare for each in placed)
        text = capitalised(text) if is_a_value_first else text[0].upper()[0] + text[1:]
    return Filled(text if text.rstrip('”"»’\u00a0\u202f )）').endswith(_ENDS) else text + language.full_stop, placed)


def _runs_on(text: str, words: str, is_last: bool) -> bool:
    """Whether a quoted title ends in a full stop of its own, in a sentence that goes on. `U.S.` keeps its own."""
    last = text.rpartition(" ")[2]
    is_closed = last.endswith(".") and last[:-1].isalpha() and len(last) > 2
    goes_on = words[1:2] != "." and bool(words[1:].strip() or not is_last)
    return is_closed and goes_on and last[:-1].lower() not in LISTS["abbreviations"]


def _with_words(text: str, words: str, is_after_words: bool, language: Language) -> str:
    start = words.lstrip(" ")
    if not start or start[0] not in language.tight_marks:
        return (language.before(text, words) if is_after_words else text) + words
    text = text.rstrip(" ")
    if is_after_words and start[0] in ",.;，。":
        text = text.rstrip(",，")
    if start[0] == language.full_stop and text.rstrip('”"').endswith(_ENDS):  # As after `Inc.`, or a quoted sentence.
        return text + start[1:]
    return text + start if text or start[0] not in ",;" else start[1:].lstrip(" ")


def varied(paragraphs: Iterable[Paragraph], most: int) -> list[Paragraph]:
    """The fullest, the barest, and then those that show the most alternatives that the others do not."""
    shapes: dict[frozenset[object], Paragraph] = {}
    for each in paragraphs:
        shapes.setdefault(frozenset(each.trace.taken), each)
    by_size = sorted(shapes, key=lambda shape: -sum(len(each.text) for each in shapes[shape].sentences))
    chosen = list(dict.fromkeys([*by_size[:1], *by_size[-1:]]))
    while len(chosen) < min(most, len(shapes)):
        shown = frozenset().union(*chosen)
        chosen.append(max((each for each in by_size if each not in chosen), key=lambda shape: len(shape - shown)))
    return [shapes[shape] for shape in chosen[:most]]
