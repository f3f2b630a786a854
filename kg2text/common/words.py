"""Words, sentences and the small closed classes of English that the rest of the package asks about."""

import re
import unicodedata
from functools import lru_cache

HAN = "\u3400-\u9fff"
# Chinese has no spaces, so each of its characters counts as a word.
WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")

PREPOSITIONS = frozenset({
    "about", "above", "across", "after", "against", "along", "among", "around", "as", "at", "before", "below",
    "between", "by", "during", "for", "from", "in", "inside", "into", "near", "of", "on", "onto", "over",
    "per", "since", "than", "through", "to", "under", "until", "upon", "via", "with", "within",
})  # fmt: skip
SMALL_IN_TITLES = PREPOSITIONS | {"and", "the"}
FUNCTION_WORDS = PREPOSITIONS | {
    "a", "also", "an", "and", "are", "be", "been", "being", "both", "but", "had", "has", "have", "is", "it",
    "its", "or", "s", "that", "the", "their", "there", "they", "this", "was", "were", "when", "where",
    "which", "while", "who", "whose",
}  # fmt: skip

_SENTENCE_END = re.compile(r"""[.!?]["”']?\s+(?=["“(]?[^\Wa-z])|(?<= )[.!?] |[。！？；，]""")
_ABBREVIATION = re.compile(r"(?:\b[A-Z]|\b(?:Dr|Ft|Inc|Jr|Ltd|Mr|Mrs|Ms|Mt|No|Prof|Sr|St))$")


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """`word` without case or accents, for comparing spellings."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def folded_words(text: str) -> list[str]:
    """The words of `text`, each without case or accents."""
    return [fold(word) for word in WORD.findall(text)]


def sentence_starts(text: str) -> list[int]:
    """Where each sentence begins. Chinese is cut by clause, as its texts are mostly one sentence."""
    ends = (
        match.end()
        for match in _SENTENCE_END.finditer(text)
        if not (match[0][0] == "." and _ABBREVIATION.search(text, max(0, match.start() - 5), match.start()))
    )
    return [0, *(end for end in ends if end < len(text))]


def split_sentences(text: str) -> list[str]:
    """The sentences of `text`, with the spaces that follow them, so that joining gives `text` back."""
    starts = sentence_starts(text)
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def search_words(name: str) -> list[str]:
    """The words of a name that any spelling of it holds. One with an accent may be written without."""
    return [word for word in WORD.findall(name.lower()) if word.isascii()]


def mentions_all(texts: list[str], words: list[str]) -> bool:
    text = " ".join(texts).lower()
    return all(word in text for word in words)
