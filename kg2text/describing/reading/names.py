"""What to call a node or a predicate."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import unquote

from kg2text.describing.facts.facts import Trail
from kg2text.describing.lexicon.format import Template
from kg2text.describing.lexicon.paths import Step
from kg2text.describing.reading.following import follow
from kg2text.describing.reading.headings import tidy_name
from kg2text.describing.reading.view import View
from kg2text.describing.reading.wikibase import property_of
from kg2text.graphs.addresses import is_opaque, local_name, name_from_address
from kg2text.graphs.names import predicate_words, printable
from kg2text.graphs.terms import Literal, Term, is_iri

FOREIGN = 4
_LONGEST_NAME = 300
_NAMES_KEPT = 1 << 15
_ORDER = attrgetter("order")


class Name(NamedTuple):
    text: str
    sense: str = ""
    is_labelled: bool = True
    is_foreign: bool = False


class Label(NamedTuple):
    """One of a node's names. They sort best first."""

    order: tuple[int, ...]
    text: str
    trail: Trail

    @property
    def is_foreign(self) -> bool:
        return bool(self.order[0])


@lru_cache(maxsize=1 << 10)
def language_rank(language: str, wanted: str = "en") -> int:
    """The `wanted` one first, then its regions, no language, every language, and at last any other."""
    first, *subtags = language.lower().split("-")
    if wanted != "en":
        if first == wanted.partition("-")[0]:
            return int(language.lower() != wanted)
    elif first in ("en", "eng") and not any(len(each) == 4 and each != "latn" for each in subtags):
        return min(1, len(subtags))
    return {"": 2, "none": 2, "und": 2, "mul": 3}.get(language, FOREIGN)


class Names:
    """Names that are `given`, then those of a file of `further` labels, then the graph's own, then IRIs.

    For a node with no label, `guess` may know which predicate names it.
    """

    def __init__(
        self,
        view: View,
        further: "Names | None" = None,
        given: Mapping[str, Name] | None = None,
        guess: Callable[[str], str] | None = None,
        language: str = "en",
    ) -> None:
        self.language = language
        self.view, self._further, self._given, self._guess = view, further, given or {}, guess
        self._templates = [] if given else self._usable(view.lexicon.names)
        self._fallbacks = [] if given else self._usable(view.lexicon.fallback_names)
        self.of_node = lru_cache(_NAMES_KEPT)(self._of_node)
        self.predicates = frozenset(
            predicate
            for template in self._templates
            if len(template) == 1 and not isinstance(template[0], str) and len(template[0]) == 1
            for predicate in view.spellings(template[0][0].predicates)
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Names, (self.view, self._further, self._given, self._guess, self.language)

    def _usable(self, templates: list[Template]) -> list[Template]:
        return [each for each in templates if all(isinstance(part, str) or self.view.can_follow(part) for part in each)]

    def _of_node(self, node: str) -> Name:
        """The name of `node`; an empty one if it has no label and its IRI means nothing to a reader."""
        if node in self._given:
            return self._given[node]
        system, rest = self.view.lexicon.code(node)
        label = self._best(node)
        if system == "title":
            return _wiki_name(rest, label)
        if label and self.view.lexicon.unwanted_value(label.text) == "media":  # A file's name gives way to a title.
            label = next(self._labels(node, self._fallbacks), label)
        if label and not label.is_foreign:
            return Name(label.text)
        if isinstance(known := self.view.lexicon.term(node), str) and is_iri(node) and self.language == "en":
            return Name(known)
        return self._second_best(node, label, "" if system == "identifier" else name_from_address(node))

    def _second_best(self, node: str, foreign: Label | None, spelled: str) -> Name:
        # An IRI that looks like a name suits an English text better than a label in another script.
        if spelled[:1].isupper() and not (foreign and _is_latin(foreign.text)) and not spelled[:3].isupper():
            return Name(spelled, is_labelled=False)
        label = foreign or next(self._labels(node, self._fallbacks), None) or self._guessed(node)
        return Name(label.text, is_foreign=label.is_foreign) if label else Name(spelled, is_labelled=False)

    def _guessed(self, node: str) -> Label | None:
        predicate = self._guess(node) if self._guess else ""
        labels = self._labels(node, [((Step((predicate,)),),)] if predicate else [])
        return min(labels, key=lambda label: label.order, default=None)

    def of_predicate(self, predicate: str) -> str:
        """A predicate in words; empty if it has no label and its IRI means nothing to a reader."""
        label = self._best(property_of(predicate) or predicate) or self._best(predicate)
        local = "id" if predicate.endswith(("#id", "/id")) else local_name(predicate)  # A thing's `#id` is no name.
        is_readable = not is_opaque(local) or (len(local) < 4 and local[:1].islower())
        if label and not (label.is_foreign and is_readable):
            return predicate_words(label.text)
        local = local.rpartition(".")[2] if is_iri(predicate) and local[-1:].isalpha() else local  # Location.status
        number, _, words = local.partition("_")
        # Some ontologies number their readable names, as in P14_carried_out_by.
        local = words if words and number[:1].isupper() and number[1:2].isdigit() else local
        return predicate_words(local.replace("-", "_") if is_iri(predicate) else local) if is_readable else ""

    def in_language(self, language: str) -> "Names":
        """Those of the labels alone, with no guess."""
        return Names(self.view, self._further and self._further.in_language(language), self._given, None, language)

    def label_of(self, node: str) -> str:
        label = self._best(node)
        return label.text if label else ""

    def naming(self, node: str) -> Iterator[Trail]:
        """The statements by which `node` has its names."""
        return (label.trail for label in self._labels(node, self._templates))

    def _best(self, node: str) -> Label | None:
        """A table of labels may give a node by its bare id."""
        further = self._further and (self._further._best(node) or self._further._best(local_name(node)))
        own = min(self._labels(node, self._templates), key=_ORDER, default=None) if node in self.view else None
        return further if further and not (further.is_foreign and own) else own

    def _labels(self, node: str, templates: list[Template]) -> Iterator[Label]:
        for priority, template in enumerate(templates if node in self.view else ()):
            if len(template) == 1 and not isinstance(template[0], str):
                literals: Sequence[tuple[Term, Trail]] = follow(self.view, node, template[0])
            else:
                literals = self._filled(node, template)
            for literal, trail in literals:
                if isinstance(literal, Literal) and len(literal.text) <= _LONGEST_NAME:
                    text, rank = tidy_name(literal.text), language_rank(literal.language, self.language)
                    if text and not is_iri(text):
                        foreignness = 0 if rank < FOREIGN else 1 if _is_latin(text) else 2
                        yield Label((foreignness, priority, rank, literal.text.startswith("[")), text, trail)

    def _filled(self, node: str, template: Template) -> list[tuple[Term, Trail]]:
        """A name of several parts, if the node has them all."""
        text, trail = "", Trail()
        for part in template:
            if isinstance(part, str):
                text += part
                continue
            hits = [(hit.term, hit.trail) for hit in follow(self.view, node, part) if isinstance(hit.term, Literal)]
            if not hits:
                return []
            literal, used = min(hits, key=lambda hit: language_rank(hit[0].language, self.language))
            text, trail = text + tidy_name(literal.text), trail + used
        return [(Literal(text), trail)]


def _wiki_name(page: str, label: Label | None) -> Name:
    """A wiki's title has a bracket that tells it from its namesakes."""
    title = "" if "__" in page and page.rpartition("__")[2].isdigit() else unquote(page).replace("_", " ")
    text = label.text if label and not (label.is_foreign and title) else printable(title)
    name, bracket, sense = text.rpartition(" (")
    return Name(name, sense[:-1]) if bracket and sense.endswith(")") else Name(text)


def _is_latin(text: str) -> bool:
    return all("LATIN" in unicodedata.name(letter, "") for letter in text[:20] if letter.isalpha())
