"""The word lists of `words.toml`, and lemminflect's tables of inflections."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import tomli

from kg2text.common.words import FUNCTION_WORDS, WORD

TABLES: dict[str, Any] = tomli.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_SHORTEST_HALF = 4
LISTS = {name: frozenset(words.split()) for name, words in TABLES["lists"].items()}


@cache
def _table(name: str) -> list[str]:
    """Importing lemminflect takes half a second, for a neural fallback that is not wanted here. Its files suffice."""
    spec = find_spec("lemminflect")
    assert spec and spec.origin
    packed = Path(spec.origin).parent / "resources" / f"{name}_lu.csv.gz"
    return sorted([*gzip.decompress(packed.read_bytes()).decode().splitlines(), *_own_rows(name)])


def _own_rows(name: str) -> list[str]:
    if name == "infl":
        return [f"{noun},noun,{noun}s" for noun in LISTS["further_nouns"]]
    return [f"{noun}{ending},noun,{noun}" for noun in LISTS["further_nouns"] for ending in ("", "s")]


@lru_cache(maxsize=1 << 14)
def _rows(name: str, word: str) -> dict[str, list[list[str]]]:
    """A word's rows by part of speech. Each cell holds its spellings, the usual one first."""
    table = _table(name)
    lines = table[bisect_left(table, f"{word},") : bisect_left(table, f"{word}-")] if "," not in word else []
    return {row[1]: [cell.split("/") for cell in row[2:]] for row in (line.split(",") for line in lines)}


def forms(lemma: str, part_of_speech: str) -> list[list[str]]:
    """A noun's plural; or a verb's past, participle, gerund and third person. Nothing for an unknown word."""
    return _rows("infl", lemma).get(part_of_speech, [])


def lemmas(word: str, part_of_speech: str) -> list[str]:
    """The nouns, verbs or adjectives that `word` is a form of."""
    return next(iter(_rows("lemma", word).get(part_of_speech, [])), [])


def parts_of_speech(word: str) -> set[str]:
    return set(_rows("lemma", word))


@lru_cache(maxsize=1 << 12)
def is_word(word: str) -> bool:
    """The tables hold inflections, and lack many words. So one that is made of theirs counts too, as `wheelbase`."""
    if word in FUNCTION_WORDS or parts_of_speech(word) or any(word in own for own in LISTS.values() if len(word) > 3):
        return True
    stems = [word.removesuffix(ending) for ending in ("s", "es", *LISTS["suffixes"]) if word.endswith(ending)]
    if any(len(stem) > 2 and parts_of_speech(each) for stem in stems for each in (stem, f"{stem}e", f"{stem[:-1]}y")):
        return True
    return two_words(word) is not None


def two_words(word: str) -> tuple[str, str] | None:
    """`discovery` and `year`, for the two run together."""
    halves = ((word[:at], word[at:]) for at in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1))
    return next((pair for pair in halves if all(map(parts_of_speech, pair))), None)


@lru_cache(maxsize=1 << 12)
def is_english(phrase: str) -> bool:
    """Whether most of a phrase's words are English, or are abbreviations."""
    words = WORD.findall(phrase)
    return 2 * sum(not each.islower() or is_word(each) for each in words) > len(words)
