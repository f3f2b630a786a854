"""Finding where a text names a graph's phrases, in whatever spelling its writer chose.

A mention becomes one copy action in training, so what is found here decides how much of a model's skill
carries over to names that it has never seen.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from kg2text.common.english.dates import date_spellings, is_date
from kg2text.common.words import FUNCTION_WORDS, HAN, WORD, fold, folded_words, sentence_starts
from kg2text.graphs.graph import Entity, KnowledgeGraph, Mention, Reference

_NUMBER = re.compile(r"(-?\d+)(\.\d+)?(?: (\D+))?")
_CONNECTORS = frozenset({"and", "at", "de", "for", "in", "of", "or", "s", "the"})
_UNIT_SPELLINGS = {
    "metres": ("m", "meters"),
    "millimetres": ("mm", "millimeters"),
    "centimetres": ("cm", "centimeters"),
    "kilometres": ("km", "kms", "kilometers"),
    "kilograms": ("kg", "kgs", "kilos"),
    "square metres": ("sq m", "square meters", "sq metres", "m2"),
    "square kilometres": ("sq km", "square kilometers", "square km", "km2"),
    "kilometres per second": ("km/s", "km per sec", "km per second", "kilometers per second"),
    "kelvins": ("kelvin", "K"),
    "minutes": ("mins",),
    "g": ("grams",),
}


class _Text:
    """A text's words, and which of them a mention has claimed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [match.span() for match in WORD.finditer(text)]
        self.words = [fold(text[start:end]) for start, end in self.spans]
        self.free = [True] * len(self.words)
        self.mentions: list[Mention] = []
        # Words are compared run together, so that `S.S. Lazio` is found in `SS Lazio`.
        self.letters = "".join(self.words)
        self.word_at = {0: 0}
        offset = 0
        for position, word in enumerate(self.words, 1):
            offset += len(word)
            self.word_at[offset] = position

    def find(self, letters: str) -> Iterator[tuple[int, int]]:
        """The runs of unclaimed words that spell `letters`."""
        offset = self.letters.find(letters) if letters else -1
        while offset >= 0:
            first, last = self.word_at.get(offset), self.word_at.get(offset + len(letters))
            if first is not None and last is not None and all(self.free[first:last]):
                yield first, last
            offset = self.letters.find(letters, offset + 1)

    def source(self, first: int, last: int) -> str:
        return self.text[self.spans[first][0] : self.spans[last - 1][1]]

    def splits_number(self, first: int, last: int) -> bool:
        start, end = self.spans[first][0], self.spans[last - 1][1]
        edges = (self.text[max(0, start - 2) : start + 1], self.text[end - 1 : end + 2])
        return any(re.fullmatch(r"\d[.,]\d", edge) for edge in edges)

    def claim(self, first: int, last: int, phrase: int, name: str) -> None:
        """Record a mention, with the punctuation around it that belongs to the name, unless it is taken."""
        if not all(self.free[first:last]):
            return
        start, end = self.spans[first][0], self.spans[last - 1][1]
        floor = max((other.end for other in self.mentions if other.end <= start), default=0)
        ceiling = min((other.start for other in self.mentions if other.start >= end), default=len(self.text))
        inner = [match.span() for match in WORD.finditer(name)] or [(0, len(name))]
        opening, closing = name[: inner[0][0]], name[inner[-1][1] :]
        if self.text[floor:start].endswith(opening):
            start -= len(opening)
        if self.text.count("(", start, end) > self.text.count(")", start, end):
            closing = ")"
        ends_sentence = closing == "." and re.match(r"\.(\s+[A-Z]|\s*$)", self.text[end:])
        if self.text[end:ceiling].startswith(closing) and not ends_sentence:
            end += len(closing)
        self.free[first:last] = [False] * (last - first)
        self.mentions.append(Mention(start, end, phrase))


def find_mentions(text: str, graph: KnowledgeGraph) -> tuple[Mention, ...]:
    """Where `text` names the graph's entities, predicates and title words. Mentions never overlap."""
    words, phrases = _Text(text), graph.phrases()
    exact = [
        (first, last, entity.name)
        for entity in graph.entities
        for letters in _spellings(entity)
        for first, last in words.find(letters)
        if not words.splits_number(first, last) and _means(words.source(first, last), entity)
    ]
    # The longest goes first, so that `Aarhus Airport` is not read as the city of Aarhus.
    for first, last, name in sorted(exact, key=lambda found: found[0] - found[1]):
        words.claim(first, last, phrases[name], name)
    loose = [found for entity in graph.entities for found in _loose_mentions(words, entity.name)]
    for _, first, last, name in sorted(loose, reverse=True):
        words.claim(first, last, phrases[name], name)
    names = {entity.name for entity in graph.entities}
    for phrase in sorted((phrase for phrase in phrases if phrase not in names), key=len, reverse=True):
        if not FUNCTION_WORDS.issuperset(folded_words(phrase)):
            for first, last in words.find("".join(folded_words(phrase))):
                words.claim(first, last, phrases[phrase], phrase)
    return tuple(sorted(words.mentions))


@lru_cache(maxsize=1 << 14)
def _spellings(entity: Entity) -> tuple[str, ...]:
    """The letters of each spelling that means exactly this entity."""
    spellings = [entity.name, *entity.aliases, *date_spellings(entity.name)]
    if number := _NUMBER.fullmatch(entity.name):
        whole, fraction, unit = number.groups(default="")
        units = (unit, *_UNIT_SPELLINGS.get(unit, ()), "")
        spellings += [whole + fraction + zero + each for zero in ("", "0") for each in units]
    elif initials := _initials(entity.name):
        spellings += [initials, *(["USA", "United States of America"] if initials == "US" else [])]
    return tuple(dict.fromkeys("".join(folded_words(spelling)) for spelling in spellings))


def _initials(name: str) -> str:
    initials = "".join(word[0] for word in name.split() if word[0].isupper())
    return initials if len(initials) > 2 or name.startswith("United ") else ""


def _means(source: str, entity: Entity) -> bool:
    """Whether what running words together ignores (a decimal point, the case of initials) agrees too."""
    if (number := _NUMBER.fullmatch(entity.name)) and (written := re.match(r"[\d,]+(\.\d+)?", source)):
        return float(written[0].replace(",", "")) == abs(float(number[1] + (number[2] or "")))
    return source.isupper() or "".join(folded_words(source)) != _initials(entity.name).lower()


@lru_cache(maxsize=1 << 18)
def _alike(word: str, other: str) -> bool:
    """Whether two words differ by no more than a plural or a slip of the pen."""
    if word == other or word == other + "s" or other == word + "s":
        return True
    if min(len(word), len(other)) < 5 or word[0] != other[0] or not word.isalpha():
        return False
    # `Indonesian` is another word than `Indonesia`, and cannot be replaced by it.
    if word.endswith(("an", "ans", "ese", "ish")) != other.endswith(("an", "ans", "ese", "ish")):
        return False
    return SequenceMatcher(None, word, other).ratio() >= 0.8


def _loose_mentions(text: _Text, name: str) -> Iterator[tuple[float, int, int, str]]:
    """Runs of words that hold enough of `name`: shortened, reordered or misspelled. Each has a score."""
    parts = [word for word in folded_words(name) if word not in FUNCTION_WORDS]
    if not parts or is_date(name) or _NUMBER.fullmatch(name) or re.search(f"[{HAN}]", name):
        return
    matched = [
        next((part for part in parts if _alike(word, part)), None) if free else None
        for word, free in zip(text.words, text.free, strict=True)
    ]
    for first in (position for position, part in enumerate(matched) if part):
        seen: set[str] = set()
        last, gap = first, 0
        for position in range(first, len(matched)):
            if (part := matched[position]) and (part not in seen or parts.count(part) > 1):
                seen.add(part)
                last, gap = position + 1, 0
            elif not text.free[position] or gap == 2 or text.words[position] not in _CONNECTORS:
                break
            else:
                gap += 1
        share = sum(len(part) for part in parts if part in seen) / sum(map(len, parts))
        source = text.source(first, last)
        if ". " in source and ". " not in name:
            continue
        if share >= 0.7 or (_is_short_name(source, name, seen, parts) and not text.splits_number(first, last)):
            yield share, first, last, name


def _is_short_name(source: str, name: str, seen: set[str], parts: list[str]) -> bool:
    """Whether `source` is how people shorten `name`: its start, its last word, or most of its words."""
    if source[0].islower() or len(source) < 3:
        return False
    return parts[0] in seen or (parts[-1] in seen and "," not in name) or 2 * len(seen) > len(parts)


def mentions_of(reference: Reference, graph: KnowledgeGraph) -> tuple[Mention, ...]:
    """The mentions that the data set gives, or else those that can be found."""
    if reference.mentions is None:
        return find_mentions(reference.text, graph)
    given = reference.mentions
    words_only = KnowledgeGraph((), title=graph.title)
    numbers, title_words = graph.phrases(), list(words_only.phrases())
    titled = [
        mention._replace(phrase=numbers[title_words[mention.phrase]])
        for mention in find_mentions(reference.text, words_only)
        if not any(other.start < mention.end and mention.start < other.end for other in given)
    ]
    return tuple(sorted([*given, *titled]))


def sentence_bounds(text: str, mentions: Sequence[Mention]) -> list[int]:
    """Where each sentence begins, and where the text ends. No sentence ends inside a name."""
    starts = (at for at in sentence_starts(text) if not any(m.start < at < m.end for m in mentions))
    return [*starts, len(text)]


def derive_groups(text: str, mentions: tuple[Mention, ...], graph: KnowledgeGraph) -> tuple[tuple[int, ...], ...]:
    """`triples_by_sentence`, without the sentences that state none."""
    return tuple(group for group in triples_by_sentence(text, mentions, graph) if group)


def triples_by_sentence(text: str, mentions: Sequence[Mention], graph: KnowledgeGraph) -> list[tuple[int, ...]]:
    """The triples of each sentence, judged by which sentence mentions which entities. Each is in exactly one."""
    starts = sentence_bounds(text, mentions)[:-1]
    named: list[dict[int, int]] = [{} for _ in starts]  # For each sentence: phrase -> where it first stands.
    for mention in mentions:
        named[bisect_right(starts, mention.start) - 1].setdefault(mention.phrase, mention.start)
    phrases = graph.phrases()
    groups: list[list[tuple[int, int]]] = [[] for _ in starts]
    for position, triple in enumerate(graph.named_triples()):
        subject, predicate, value = (phrases[phrase] for phrase in triple)
        # The object counts most, as a subject is often a pronoun.
        evidence = [4 * (value in found) + 2 * (subject in found) + (predicate in found) for found in named]
        sentence = evidence.index(max(evidence))
        groups[sentence].append((named[sentence].get(value, len(text)), position))
    return [tuple(position for _, position in sorted(group)) for group in groups]
