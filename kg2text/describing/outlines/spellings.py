"""The filters that only change a text, and the ways in which a test or a table may name a value."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import parts_of_speech
from kg2text.common.words import FUNCTION_WORDS, SMALL_IN_TITLES, folded_words
from kg2text.describing.facts.values import Quantity, Value, words_of
from kg2text.describing.reading.literals import read_number
from kg2text.graphs.names import predicate_words

_DIGITS = r"[-−]?(?:\d{1,3}(?:,\d{3}){1,9}|\d{1,30})(?:\.\d{1,30})?"
_NUMBER_IN_TEXT = re.compile(rf"[$€£¥]?({_DIGITS})(?: ?(?:-|–|to) ?({_DIGITS}))?(?: ?[^\d\s.,]{{1,12}}\d?\.?)?")
_ROMAN = re.compile(r"[IVX]+")
_WORD = re.compile(r"[^\W\d_]+(?:['’]s)?")
_LEAST_NEW = 1 / 4


def as_number(value: Value | None) -> Quantity | None:
    """Also of `1,200`, `30-165` and `12 kg`, but not of a text that says more."""
    if isinstance(value, Quantity):
        return value
    text = words_of(value)
    if (amount := read_number(text)) is not None:
        return Quantity(amount)
    match = _NUMBER_IN_TEXT.fullmatch(text)
    if not match or text.endswith(("illion", "housand", "k", "K", "M", "B", "bn", "+")):  # These change its size.
        return None
    first, *last = (Decimal(each.replace(",", "").replace("−", "-")) for each in match.groups() if each)
    return Quantity(None, least=first, most=last[0]) if last else Quantity(first)


def common(text: str) -> str:
    """`Pressurised Water Reactor` loses its capitals; `CAT scan`, `French polish` and `vitamin A` keep theirs."""

    def lowered(match: re.Match[str]) -> str:
        word = match[0]
        is_proper = "adj" in parts_of_speech(word) or word.endswith(("'s", "’s"))
        return word.lower() if word.istitle() and len(word) > 1 and not is_proper else word

    return _WORD.sub(lowered, text)


def title(text: str) -> str:
    def capitalised(match: re.Match[str]) -> str:
        word = match[0].lower() if text.isupper() and not _ROMAN.fullmatch(match[0]) else match[0]
        is_inner = match.start() and (word in SMALL_IN_TITLES or text[match.start() - 1].isdigit())
        return word.capitalize() if word.islower() and not is_inner else word

    return _WORD.sub(capitalised, text)


def words(text: str) -> str:
    """`underConstruction` and `UNDER_CONSTRUCTION` as `under construction`. `Oakby_Mill` keeps its capitals."""
    has_joints = "_" in text or " " in text
    return text.replace("_", " ") if has_joints and not text.isupper() else predicate_words(text)


def without(text: str, unwanted: str) -> str:
    """`Inc` goes from `Vell Inc`, but not from `Vell Incorporated`."""
    return " ".join(re.sub(re.escape(unwanted) + "(?![a-z])" * unwanted[-1].isalpha(), "", text).split())


def replacer(table: Mapping[str, str]) -> Callable[[str], str]:
    """Changes each whole word or phrase that `table` has, in any letter case, and the longest first."""
    keys = sorted(filter(None, table), key=len, reverse=True)
    whole = (r"\b" * key[0].isalnum() + re.escape(key) + r"\b" * key[-1].isalnum() for key in keys)
    pattern = re.compile("|".join(whole), re.IGNORECASE)
    return lambda text: " ".join(pattern.sub(lambda key: table.get(key[0].casefold(), key[0]), text).split())


def adds_to(said: Sequence[str], text: str) -> bool:
    """Whether `text` has a word that `said` lacks. A long one needs several, or it says the same in other words."""
    known = {nouns.singular(word) for each in said for word in folded_words(each)}
    own = {nouns.singular(word) for word in folded_words(text) if word not in FUNCTION_WORDS}
    return len(own - known) > _LEAST_NEW * len(own) or not own
