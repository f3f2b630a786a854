"""Articles, plurals and possessives."""

from functools import lru_cache

from kg2text.common.dates import MONTHS
from kg2text.common.english.dictionary import LISTS, TABLES, forms, lemmas, parts_of_speech
from kg2text.common.english.verbs import base_of_participle
from kg2text.common.words import FUNCTION_WORDS, PREPOSITIONS

_SOUNDS = {name: tuple(starts.split()) for name, starts in TABLES["sounds"].items()}


@lru_cache(maxsize=1 << 12)
def article(phrase: str) -> str:
    """`a` or `an`, by the first sound of `phrase`."""
    first = phrase.lstrip("“\"'(").replace("-", " ").partition(" ")[0]
    digits = first[: len(first) - len(first.lstrip("0123456789"))]
    if digits:  # Eleven and eighteen begin with a vowel, also as hundreds and thousands.
        is_vowel = digits[0] == "8" or (digits[:2] in ("11", "18") and len(digits) in (2, 4, 5, 8))
    elif (
        first.isupper()
        and first not in _SOUNDS["spoken"]
        and (len(first) < 4 or not any(letter in "AEIOU" for letter in first[1:]))
    ):
        is_vowel = first[0] in _SOUNDS["vowel_letters"]
    else:
        start = phrase.lower().lstrip("“\"'(")
        is_glide = start.startswith(_SOUNDS["glide"]) and not start.startswith(_SOUNDS["negating"])
        is_vowel = start.startswith(_SOUNDS["vowel"]) and not is_glide
    return "an" if is_vowel else "a"


def with_article(noun: str) -> str:
    """`noun` after `a` or `an`, unless it is plural or cannot be counted."""
    return noun if is_plural(noun) or head(noun) in LISTS["uncountable"] else f"{article(noun)} {noun}"


@lru_cache(maxsize=1 << 12)
def _split(noun: str) -> tuple[list[str], str, list[str]]:
    """A noun phrase around its head, which is the word before any preposition, bracket or participle after it."""
    words = noun.split() or [""]

    def ends_head(at: int) -> bool:
        is_last_or_leading = at + 1 == len(words) or words[at + 1] in PREPOSITIONS
        is_participle = bool(base_of_participle(words[at])) and not lemmas(words[at], "noun")
        return (
            words[at] in PREPOSITIONS
            or words[at] == "up"
            or words[at][0] == "("
            or (is_participle and is_last_or_leading)
        )

    end = next(filter(ends_head, range(1, len(words))), len(words))
    return words[: end - 1], words[end - 1], words[end:]


def head(noun: str) -> str:
    return _split(noun)[1]


def _singular(word: str) -> str:
    if word in LISTS["singular"] or word in LISTS["uncountable"] or word.endswith("ics"):
        return word
    if irregular := [one for one, several in TABLES["plurals"].items() if several == word]:
        return irregular[0]
    if known := lemmas(word, "noun"):
        return next((each for each in known if each != word and word in forms(each, "noun")[0]), word)
    if word.endswith("s") and word[:-1].isupper() and len(word) > 2:  # SUVs.
        return word[:-1]
    is_regular = word.endswith("s") and word[-2:-1] not in "siu" and word.islower() and len(word) > 3
    return word if not is_regular else word[:-3] + "y" if word.endswith("ies") else word[:-1]


@lru_cache(maxsize=1 << 12)
def singular(noun: str) -> str:
    before, word, after = _split(noun)
    return " ".join([*before, _singular(word), *after])


@lru_cache(maxsize=1 << 12)
def is_plural(noun: str) -> bool:
    return _singular(head(noun)) != head(noun)


@lru_cache(maxsize=1 << 12)
def plural(noun: str) -> str:
    """`field of work` as `fields of work`."""
    before, word, after = _split(noun)
    if is_plural(noun) or word in LISTS["singular"] | LISTS["uncountable"] or not word[-1:].isascii():
        return noun
    stem, hyphen, last = word.rpartition("-")
    listed = (each for spellings in forms(last, "noun") for each in spellings if each not in ("", last))
    several = TABLES["plurals"].get(last) or next(listed, "")
    if not several and not (forms(last, "noun") and last.endswith(("s", "z"))) and last[-1:].isalpha():
        ending = "es" if last.endswith(("s", "x", "z", "ch", "sh")) else "s"
        several = last[:-1] + "ies" if last.endswith("y") and last[-2:-1] not in "aeiou" else last + ending
    return " ".join([*before, stem + hyphen + (several or last), *after])


def possessive(name: str) -> str:
    last = name.rpartition(" ")[2].lower()
    if last.endswith(("'s", "’s")):
        return name
    is_known_plural = last.endswith("s") and bool(lemmas(last, "noun")) and is_plural(last)
    return f"{name}'" if is_known_plural or (last in LISTS["singular"] and last.endswith("ies")) else f"{name}'s"


@lru_cache(maxsize=1 << 12)
def takes_the(name: str) -> bool:
    """Whether a name is of a kind that takes `the`: the United States, the Labour Party, the Bank of Tarn."""
    words = name.split()
    if name in TABLES["names"]["with_the"]:
        return True
    if len(words) < 2 or words[0].lower() in LISTS["articles"] or words[0][0].islower() or "'s " in name:
        return False
    start = next((words[:at] for at, word in enumerate(words) if at and word in ("of", "for")), None)
    if start:
        return start[-1] in LISTS["bodies"] | LISTS["offices"] and not any(word[0].islower() for word in start)
    is_season = words[0][:4].isdigit() and words[0][4:5] in ("–", "-")
    return is_season or (words[-1] in LISTS["bodies"] and "," not in name and not FUNCTION_WORDS & {*words} - {"and"})


def as_common_nouns(names: list[str], are_certain: bool) -> list[str]:
    """`Flour` and `Sweet potato` without their capitals, which a wiki's title or an IRI gave them.

    A word that the dictionary lacks may be a brand, unless they `are_certain` to be nouns or most of the list is.
    """
    firsts = [name.partition(" ")[0] for name in names]
    are_words = [bool(parts_of_speech(first.lower()) & {"noun", "adj"}) for first in firsts]
    are_mostly = are_certain or (len(names) > 2 and 2 * sum(are_words) > len(names))
    lowered = []
    for name, first, is_word in zip(names, firsts, are_words, strict=True):
        is_plain = first.istitle() and first.isalpha() and name[1:].islower() and "adj" not in parts_of_speech(first)
        is_common = is_plain and (is_word or are_mostly) and name not in MONTHS
        lowered.append(name[0].lower() + name[1:] if is_common else name)
    return lowered


def in_lower_case(phrase: str) -> str:
    """`Semi-Soft` as `semi-soft`, if all of it is in the dictionary. `French` stays."""
    if phrase in MONTHS:
        return phrase
    words = phrase.replace("-", " ").replace("/", " ").split()
    is_plain = all(
        word.lower() in FUNCTION_WORDS
        or (parts_of_speech(word.lower()) and not parts_of_speech(word) - parts_of_speech(word.lower()))
        for word in words
    )
    return phrase.lower() if is_plain and not any(word.isupper() and len(word) < 5 for word in words) else phrase


def may_name_a_person(name: str) -> bool:
    """`Ana Vell` may. `Silver Maple`, whose last word is a common noun, is less likely to."""
    words = name.split()
    is_plain = all(word.istitle() and not any(map(str.isdigit, word)) for word in words)
    if not (1 < len(words) < 4 and is_plain) or words[0] in LISTS["designators"]:
        return False
    return "noun" not in parts_of_speech(words[-1].lower())


@lru_cache(maxsize=1 << 12)
def names_no_person(name: str) -> bool:
    """No one is called `Apollo 11`, `Bacon sandwich`, `Mount Kerrow`, `Eagle Ridge Trail` or `the Weir Society`."""
    words = name.replace("-", " ").split() or [""]
    if not LISTS["titles"].isdisjoint(words):
        return False
    has_number = any(word.replace(",", "").isdigit() or (word.isupper() and word[-1].isdigit()) for word in words)
    has_common_word = any(word.islower() and len(word) > 3 and lemmas(word, "noun") for word in name.split())
    are_nouns = [bool(lemmas(word.lower(), "noun")) for word in words]
    is_a_phrase = len(words) > 2 and all(are_nouns[-2:]) and words[-1].lower() not in LISTS["surnames"]
    is_owned = any(word.endswith(("'s", "’s")) for word in words) and words[-1][:1].isupper()
    is_designated = words[0] in LISTS["designators"] - {"The"} and bool(words[1:])
    is_a_firm = words[-1].lower().strip(".") in LISTS["legal_forms"] - LISTS["generations"] or "&" in words
    if is_a_firm or "v." in words[1:]:
        return True
    return has_number or has_common_word or is_a_phrase or is_owned or is_designated or takes_the(name)
