"""A graph's words in the characters that a base model's tokenizer has, and the way back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count, groupby

from kg2text.common.words import FUNCTION_WORDS


class Spelling:
    """T5 has no token for `í` or `−`. It reads and writes `Agustin` and `5`, for the graph's `Agustín` and `−5`.

    Where that would leave nothing, as of `東京`, or some other word, as of `Ås`, a stand-in such as `X1` serves.

    Args:
        phrases: All that one graph has.
        nearest: A character itself if the tokenizer has it, and else what it has of it.
    """

    def __init__(self, phrases: Iterable[str], nearest: Callable[[str], str]) -> None:
        self._nearest = nearest
        words = sorted({run for phrase in phrases for is_a_word, run in self._runs(phrase) if is_a_word})
        spelled = {word: "".join(map(nearest, word)) for word in words}
        uses = Counter(map(_as_decoded, spelled.values()))
        stand_ins = (f"X{number}" for number in count(1) if f"X{number}" not in uses)
        self._written: dict[str, str] = {}
        for word, own in spelled.items():
            decoded = _as_decoded(own)
            is_lost = not re.fullmatch(r"\w+", decoded) or decoded.lower() in FUNCTION_WORDS or uses[decoded] > 1
            self._written[word] = next(stand_ins) if is_lost and decoded != word else own
        self._true = {_as_decoded(own): word for word, own in self._written.items()}

    def _runs(self, text: str) -> list[tuple[bool, str]]:
        """A sign that the tokenizer lacks is a part of the word that it touches."""

        def is_in_a_word(character: str) -> bool:
            return character.isalnum() or character == "_" or self._nearest(character) != character

        return [(is_a_word, "".join(run)) for is_a_word, run in groupby(text, is_in_a_word)]

    def written(self, text: str) -> str:
        return "".join(self._written.get(run, run) for _, run in self._runs(text))

    def restored(self, text: str) -> str:
        return re.sub(r"\w+", lambda word: self._true.get(_as_decoded(word[0]), word[0]), text)


def _as_decoded(word: str) -> str:
    """Many tokenizers take `10⁶` for `106`."""
    return unicodedata.normalize("NFKC", word)
