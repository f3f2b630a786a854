"""A label as the words that a sentence can use, and the unit and the year that it names."""

import re
from typing import NamedTuple

from kg2text.common.dates import Date
from kg2text.common.english import nouns, verbs
from kg2text.common.english.dictionary import LISTS, TABLES, is_word, parts_of_speech, two_words
from kg2text.common.units import UNITS, unit_at_start
from kg2text.common.words import FUNCTION_WORDS, PREPOSITIONS
from kg2text.graphs.names import predicate_words

_BRACKET = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_JOINT = re.compile(r"(?<=[a-z])\.(?=[a-z])|[_?:]")
_LONGEST_UNIT, _LONGEST_LABEL, _SHORTEST_UNKNOWN = 4, 6, 6  # The first two are in words, and the last in letters.
_FIRST_CENSUS = 1790
_SHORTEST_REST = 4  # Letters.


class Heading(NamedTuple):
    words: str
    unit: str = ""
    year: int = 0  # That of which its figures are.

    def can_be_said(self, is_in_english: bool) -> bool:
        """Among English labels a long unknown word is English too, but a short one is someone's abbreviation."""
        words = self.words.replace("-", " ").split()

        def is_plain(word: str) -> bool:
            if not word.isalpha():
                return word[:1].isalpha() and word[1:].isdecimal() and word.isupper()  # L2
            if not word.islower():
                return 1 < len(word) < _SHORTEST_UNKNOWN or is_word(word.lower())
            return (is_word(word) and (len(word) > 2 or word in _SHORT)) or (
                is_in_english and len(word) >= _SHORTEST_UNKNOWN and word.isascii()
            )

        asking = LISTS["clause_marks"] - PREPOSITIONS  # As in `when it blooms`.
        return asking.isdisjoint(words) and 0 < len(words) <= _LONGEST_LABEL and all(map(is_plain, words))


_SHORT = FUNCTION_WORDS | LISTS["short_words"]


def read_heading(label: str, comment: str, noun: str, is_numeric: bool, is_dated: bool = False) -> Heading:
    """`noun` is that of the things that have it, which a label need not repeat."""
    unit = (
        next(filter(None, (_unit(each.removeprefix("in ")) for each in _BRACKET.findall(label))), "")
        if is_numeric
        else ""
    )
    if _is_a_lone_letter(label):
        unit = ""
    label = _BRACKET.sub(lambda each: "" if unit and _unit(each[1].removeprefix("in ")) else each[0], label)
    label, year = _without_its_year(label) if is_numeric and not is_dated else (label, 0)
    words = [each for word in _JOINT.sub(" ", _unhyphenated(label)).split() for each in _spelled_out(word)]
    words[1:] = [word.lower() if word.istitle() and word.lower() in PREPOSITIONS else word for word in words[1:]]
    words = list(map(_without_its_stop, words))
    if is_dated:
        words = TABLES["dated_headings"].get(" ".join(words).lower(), " ".join(words)).split()
    if is_numeric and not unit:
        words, unit = _without_its_unit(words)
    words = _in_full(words, is_numeric, is_dated)
    if f"{unit}s" in LISTS["periods"] and words and words[-1].lower() in LISTS["timed"]:  # From `cook mins`.
        words = [*words, "time"]
    if unit in LISTS["lengths"] and not LISTS["no_lengths"].isdisjoint(map(str.lower, words)):  # As in `area km`.
        unit = ""
    if words[-2:] == ["number", "of"] and not label.endswith("of"):  # From `num`.
        words = words[:-1]
    if is_dated and len(words) == 2 and words[1] in TABLES["phases"] and _is_just_a_noun(words[0]):
        words = [words[0], TABLES["phases"][words[1]], "date"]
    if is_dated and words[1:] and words[-1] in ("at", "on") and _is_just_a_noun(words[-2]):
        words = [*words[:-1], "date"]
    unit = unit or (_unit_in_comment(comment) if is_numeric else "")
    return Heading(" ".join(_in_order(words, noun)) or label, unit, year)


def _without_its_stop(word: str) -> str:
    """`Max.` is the short form `max`, and `min.` may be the unit `min`."""
    return word[:-1] if word.endswith(".") and word[:-1].lower() in TABLES["short_forms"] else word


def _in_full(words: list[str], is_numeric: bool, is_dated: bool) -> list[str]:
    if is_numeric and words[1:] and words[0].lower() in LISTS["number_signs"]:
        words = ["number", "of", *words[1:]]
    short_forms = TABLES["short_forms"] | (TABLES["dated_short_forms"] if is_dated else {})
    return [each for word in words for each in short_forms.get(word.lower(), word).split()]


def _without_its_year(label: str) -> tuple[str, int]:
    """`population` and 2020, for `Population (2020)`, `2020 population` and `population in 2020`."""
    words = [word.strip(",") for word in label.split()]
    at = next((at for at in (-1, 0) if words[1:] and _is_a_past_year(words[at].strip("()[]"))), None)
    if at is None:
        return label, 0
    year, rest = int(words[at].strip("()[]")), words[:-1] if at else words[1:]
    is_marked = rest[-1] == "in" or not words[at].isdecimal()
    rest = predicate_words(" ".join(rest[:-1] if rest[-1] == "in" else rest)).split()
    # Not `growth since 2010`, `change 2010 2020`, or `torque 2000`, which may be at that speed.
    is_a_setting = year % 100 == 0 and not is_marked and not LISTS["dimensions"].isdisjoint(rest)
    is_a_span = not rest or rest[-1] in PREPOSITIONS | LISTS["comparing"] or any(map(str.isdigit, "".join(rest)))
    return (label, 0) if is_a_setting or is_a_span else (" ".join(rest), year)


def _is_a_past_year(word: str) -> bool:
    return word.isdecimal() and len(word) == 4 and int(word) >= _FIRST_CENSUS and not Date(int(word)).is_future


def _unhyphenated(label: str) -> str:
    """In `cap-shape` and `has-ring` a hyphen stands for a space, and in `half-life` and `gluten-free` it does not."""
    first, *rest = parts = label.split("-")
    if " " in label or not rest or first.lower() in LISTS["prefixes"] or not all(map(str.isalpha, parts)):
        return label
    is_a_key = first in LISTS["auxiliaries"] or parts_of_speech(rest[-1]) in ({"noun"}, {"noun", "verb"})
    return " ".join(parts) if is_a_key and "-".join(parts) not in LISTS["one_is"] else label


def _is_just_a_noun(word: str) -> bool:
    """`launch` is, and so `launch on` is a launch date. `launched` and `expires` word themselves."""
    return "noun" in parts_of_speech(word) and not (verbs.base_of_participle(word) or verbs.base_of_third_person(word))


def _is_a_lone_letter(label: str) -> bool:
    """`(W)` is watts beside `power`, and anything at all beside `zoom`."""
    letters = [each for each in _BRACKET.findall(label) if len(each) == 1 and each.isalpha() and each != "m"]
    return bool(letters) and LISTS["measures"].isdisjoint(label.lower().split())


def _spelled_out(word: str) -> list[str]:
    for verb in LISTS["flag_openers"] if not is_word(word) else ():  # As in `haswings`.
        rest = word.removeprefix(verb)
        if rest != word and len(rest) >= _SHORTEST_REST and parts_of_speech(rest):
            return [verb, rest]
    if (
        word.islower()
        and not parts_of_speech(word)
        and (halves := two_words(word))
        and halves[1] in LISTS["run_together"]
    ):
        return list(halves)
    return predicate_words(word).split() if not word.islower() and len(word) > _SHORTEST_UNKNOWN else [word]


def _unit(text: str) -> str:
    """The unit that all of `text` is."""
    text = text.strip()
    if text.lower() in UNITS["in_labels"]:
        return UNITS["in_labels"][text.lower()]
    typed, unit = unit_at_start(text) if len(text) > 1 or text in "%$€£" else ("", "")
    return unit if typed == text and unit not in LISTS["scales"] else ""


def _without_its_unit(words: list[str]) -> tuple[list[str], str]:
    """`weight` and `kilogram`, for `weight kg`. In `incubation days` the unit ends it, but `bed days` are a count."""
    for start in range(max(1, len(words) - _LONGEST_UNIT), len(words)):
        before = words[: start - 1] if words[start - 1] == "in" else words[:start]
        typed = " ".join(words[start:])
        is_minutes = typed == "min" and not LISTS["durations"].isdisjoint(before)
        unit = "minute" if is_minutes else "" if typed.lower() in UNITS["not_at_an_end"] else _unit(typed)
        if unit and before and words[start] != "per" and before[-1] not in PREPOSITIONS | LISTS["before_a_count"]:
            return before, unit
    return words, ""


def _unit_in_comment(comment: str) -> str:
    """That of `in metres`, if a comment names just one so. Of `in kg/m³`, the `kg` alone would be another."""
    units = set()
    for each in re.finditer(r"\bin (?=[a-z]{2})", comment):
        typed, unit = unit_at_start(comment[each.end() :])
        following = comment[each.end() + len(typed) :].lstrip()
        is_a_part = following[:1] in set("/^·*") or following.partition(" ")[0] in LISTS["compounding"]
        units |= {"" if is_a_part else unit} if unit else set()
    return units.pop() if len(units) == 1 else ""


def _in_order(words: list[str], noun: str) -> list[str]:
    """`passengers maximum` as `maximum passengers`, and `coaster length` as `length`."""
    head = nouns.head(noun) if noun else ""
    if words[:1] == ["is"] and words[-1] in LISTS["sorting"] | {"species"} and PREPOSITIONS.isdisjoint(words):
        words = words[1:]
    if (
        len(words) > 1
        and words[0].lower() == head
        and words[1] not in PREPOSITIONS | LISTS["filler"] | {"type", "class"}
    ):
        words = words[1:]
    while len(words) > 1 and words[-1] in LISTS["filler"] and not _is_needed(words):
        words = words[:-1]
    if (
        len(words) > 1
        and not verbs.is_gerund(words[-2])
        and words[-1] in LISTS["least"] | LISTS["greatest"] | LISTS["aggregates"]
    ):
        at = int(words[0] == "has")
        words = [*words[:at], words[-1], *words[at:-1]]
    return [word for word, before in zip(words, ["", *words], strict=False) if (before, word) != ("of", "of")]


def _is_needed(words: list[str]) -> bool:
    """A `country name` is a country, but a `common name` is no common."""
    return (
        words[-1] in LISTS["naming_fillers"] and words[-2] not in LISTS["named"] | LISTS["places"] | LISTS["dimensions"]
    )
