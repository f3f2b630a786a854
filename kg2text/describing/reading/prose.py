"""A graph's own description of its topic: which part of it can stand in a paragraph, and as what."""

from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from kg2text.common.english import nouns, verbs
from kg2text.common.english.dictionary import LISTS, is_word, lemmas, parts_of_speech, two_words
from kg2text.common.words import FUNCTION_WORDS, PREPOSITIONS, folded_words, split_sentences

_LONGEST_SENTENCE, _LONGEST_GLOSS, _LONGEST_FRAGMENT, _LONGEST_TERM = 60, 40, 25, 3  # Words.
_LONGEST_UNCLOSED = 150  # Characters. A longer sentence with no full stop was cut off.
_NOT_PROSE = ("://", "www.", "@", "<", ">", "{", "}", "[", "]", "|", "_", "\\", "*", "#", "...", "…", " :", "=")
_PLAIN_SHARE = 0.85
_CLAUSE_MARKS = LISTS["clause_marks"]


class Use(Enum):
    DEFINITION = auto()  # Skye is the largest of the Inner Hebrides.
    SENTENCES = auto()  # Its peninsulas spread out from the Cuillins.
    GLOSS = auto()  # largest island of the Inner Hebrides
    PREDICATE = auto()  # Lists the islands of Scotland.


class Prose(NamedTuple):
    use: Use
    parts: list[str]  # Whole sentences; or for a gloss or a predicate, that phrase and then any sentences.
    copula: str = "is"  # What joins a gloss to the name.
    is_encyclopaedic: bool = False  # Whether it opens an article, whose infobox gave the graph's facts.


def read_prose(text: str, language: str, name: str) -> Prose | None:
    """The usable start of a description of `name`; None if it is not English, or begins with nothing usable."""
    first, *others = sentences_of(text.partition("\n")[0])
    bare = _outside_brackets(first)
    if not bare or not _is_english(first, language):
        return None
    following = list(takewhile(_can_follow, others))
    if not _is_clean(first):
        return _after_the_brackets(first, following) if _is_clean(bare) and _defines(bare, name) else None
    if _is_sentence(first, name):
        is_whole = first[-1] in '.!?”"' or (not others and len(first) < _LONGEST_UNCLOSED)
        return _whole_sentences(first, following, name) if is_whole else None
    return _fragment(first, following, name)


def gloss_in(text: str, name: str) -> str:
    """The noun phrase by which a description defines `name`, with its article; empty if it begins with none."""
    prose = read_prose(text, "", name)
    if prose and prose.use is Use.DEFINITION:
        return prose.parts[0].partition(" is ")[2].removesuffix(".")
    return prose.parts[0] if prose and prose.use is Use.GLOSS and prose.copula == "is" else ""


def fragment_in(text: str, language: str, name: str) -> str:
    """The start of a description that fits no sentence, if it can stand in quotation marks; else nothing."""
    first = sentences_of(text.partition("\n")[0])[0] if text.strip() else ""
    words = first.split()
    is_a_term = not language and len(words) <= _LONGEST_TERM and first.isascii() and first[:1].islower()
    is_usable = 1 < len(words) <= _LONGEST_FRAGMENT and _is_clean(first) and '"' not in first and "“" not in first
    if not (is_usable and (is_a_term or _is_english(first, language))) or _is_sentence(first, name):
        return ""
    if _is_a_scrap(words) or _may_hold_a_verb(words) or _is_an_order(words):
        return ""
    return "" if _repeats_name(words, name) and len(words) < len(name.split()) + 5 else first.removesuffix(".")


def _is_a_scrap(words: list[str]) -> bool:
    """A catalogue's note has fields, figures, references and other scripts, where a description has words."""
    plain = sum(word.isascii() and not any(map(str.isdigit, word)) for word in words)
    return any(word.endswith((":", ";")) for word in words) or plain < _PLAIN_SHARE * len(words)


def _can_follow(sentence: str) -> bool:
    return _is_clean(sentence) and _is_sentence(sentence, "") and sentence[-1] in ".!?"


def _fragment(first: str, following: list[str], name: str) -> Prose | None:
    """A description that begins with a verb or a noun phrase, and so wants the name before it."""
    phrase, start = first.rstrip(". "), first.split()[0].lower()
    if verbs.base_of_third_person(start) in LISTS["usually_verbs"] and len(phrase.split()) > 2:
        is_noun = phrase.split()[1] in ("of", "and", "from") and lemmas(start, "noun")
        return None if is_noun else Prose(Use.PREDICATE, [start + phrase[len(start) :], *following])
    gloss = _gloss(phrase, name, is_closed=first.endswith("."))
    return Prose(Use.GLOSS, [gloss, *following]) if gloss else None


def sentences_of(text: str) -> list[str]:
    sentences: list[str] = []
    for part in map(str.strip, split_sentences(text)):
        last_word = sentences[-1].rpartition(" ")[2].lstrip("(") if sentences else ""
        if last_word.endswith(".") and last_word[:-1].lower() in LISTS["abbreviations"]:
            sentences[-1] += f" {part}"
        else:
            sentences.append(part)
    return sentences


def _whole_sentences(first: str, following: list[str], name: str) -> Prose:
    """A definition that gives only part of the name lends its noun phrase, so that the topic is named in full."""
    if not _defines(first, name):
        return Prose(Use.SENTENCES, [first, *following])
    subject, found, gloss = first.partition(" is ")
    if found and set(folded_words(subject)) - FUNCTION_WORDS < set(folded_words(name)) - FUNCTION_WORDS:
        return Prose(Use.GLOSS, [gloss.removesuffix("."), *following])
    return Prose(Use.DEFINITION, [first, *following])


def _after_the_brackets(definition: str, following: list[str]) -> Prose | None:
    """An encyclopaedia puts a name's pronunciation after it. What follows is a gloss all the same."""
    for copula in ("is", "was"):
        subject, found, gloss = definition.partition(f") {copula} ")
        is_of_the_name = found and LISTS["auxiliaries"].isdisjoint(subject.partition(" (")[0].split())
        if is_of_the_name and _is_clean(gloss) and gloss.endswith("."):
            return Prose(Use.GLOSS, [gloss.removesuffix("."), *following], copula, is_encyclopaedic=True)
    return None


def _defines(sentence: str, name: str) -> bool:
    """Whether a sentence begins with some form of `name`, and goes on with `is a` or `was the`."""
    name = name.partition(": ")[0]
    for copula in (
        f" {verb} {article} " for verb in ("is", "was", "are", "were") for article in (*LISTS["articles"], "one")
    ):
        subject, found, _ = sentence.partition(copula)
        if found and _shares_name(subject.partition(" (")[0].partition(",")[0], name):
            return True
    return False


def _shares_name(words: str, name: str) -> bool:
    own, others = set(folded_words(name)) - FUNCTION_WORDS, folded_words(words)
    return len(others) < len(name.split()) + 5 and 2 * len(own.intersection(others)) >= max(len(own), 1)


def shares_name(sentence: str, name: str) -> bool:
    """Whether a sentence begins with some form of `name`."""
    return _shares_name(" ".join(sentence.split()[: len(name.split()) + 2]), name)


def is_about_one(sentence: str, name: str) -> bool:
    """Whether a sentence's subject is the thing called `name`, in the singular, so that `it` can follow."""
    start = sentence.split()[: len(name.split()) + 2]
    return start[0] == "It" or (shares_name(sentence, name) and LISTS["plural_verbs"].isdisjoint(start))


def _repeats_name(words: list[str], name: str) -> bool:
    own = set(folded_words(name)) - FUNCTION_WORDS
    return 3 * len(own.intersection(folded_words(" ".join(words[: len(name.split()) + 2])))) > 2 * len(own)


def _is_clean(sentence: str) -> bool:
    """Whether a sentence is free of markup, of `we` and `you`, and of signs that it was cut or glued."""
    words = sentence.replace(",", " ").split()
    if not 0 < len(words) <= _LONGEST_SENTENCE:
        return False
    is_personal = not LISTS["first_person"].isdisjoint([words[0].lower(), *words])
    is_balanced = sentence.count("(") == sentence.count(")") and sentence.count('"') % 2 == 0
    is_marked = any(mark in sentence for mark in _NOT_PROSE) or sentence.endswith((":", "!", "?"))
    return is_balanced and not (is_personal or is_marked or any(map(_is_glued, words)))


def _is_glued(word: str) -> bool:
    """Where markup was stripped without a space, as in `DESCRIPTIONWelcome` and `tour.Skara`."""
    before, _, after = word.partition(".")
    return (word[:5].isupper() and word[-3:].islower()) or (before.islower() and len(after) > 3 and after.istitle())


def _is_english(sentence: str, language: str) -> bool:
    if language:
        return language.startswith("en")
    small = [word.strip(".,;()") for word in sentence.split() if word[0].islower()] or folded_words(sentence)
    return sum(map(is_word, small)) > 0.7 * len(small)


def _outside_brackets(sentence: str) -> str:
    start, *asides = sentence.split(" (")
    return start + "".join(aside.partition(")")[2] for aside in asides)


def _is_sentence(sentence: str, name: str) -> bool:
    """Whether a finite verb follows a subject, before any word that opens a clause of its own."""
    words = [word.strip(",;") for word in _outside_brackets(sentence).split()]
    begins_with_name = bool(name) and sentence.lower().removeprefix("the ").startswith(name.lower()[:20])
    if words[0].replace("’", "'").lower() in LISTS["contractions"]:
        return True
    for before, word, following in zip(words, words[1:], [*words[2:], ""], strict=False):
        if word in _CLAUSE_MARKS and not following[:1].isupper():
            return False
        has_subject = begins_with_name or (words[0] in ("The", "This", "It") and not nouns.is_plural(before))
        if _is_finite_verb(before, word, following, has_subject):
            return sentence[0].isupper() or begins_with_name
    return False


def _is_finite_verb(before: str, word: str, following: str, has_subject: bool) -> bool:
    has_object = following in LISTS["articles"] or following in LISTS["possessives"]
    if word in LISTS["auxiliaries"] or (verbs.base_of_past(word) and (has_object or following == "that")):
        return True
    is_present = verbs.base_of_third_person(word) and before.lower() not in FUNCTION_WORDS - {"it", "this"}
    return bool(is_present) and (has_subject or has_object or "noun" not in parts_of_speech(word))


def _before_a_clause(words: list[str]) -> list[str]:
    return list(takewhile(lambda each: each not in _CLAUSE_MARKS - {"to", "as"}, words))


def _before_a_gerund(words: list[str]) -> list[str]:
    """`platform` of `platform offering cheap rooms`. In `machine learning tools`, the gerund is a part of the noun."""
    for at, (word, following) in enumerate(pairwise(words[1:]), 1):
        opens_an_object = following in LISTS["articles"] or parts_of_speech(following) == {"adj"}
        opens_an_object |= following in PREPOSITIONS and not lemmas(word, "noun")
        if verbs.is_gerund(word) and opens_an_object and lemmas(words[at - 1].lower(), "noun"):
            return words[:at]
    return words


def _may_hold_a_verb(words: list[str]) -> bool:
    """Whether what could be a noun phrase could also be a headline: `Study finds a cause`, `Many think so`."""
    main = _before_a_clause(words)
    if not LISTS["auxiliaries"].isdisjoint(word for before, word in pairwise(main) if before != "to"):
        return True
    if any(verbs.base_of_third_person(word) and "noun" not in parts_of_speech(word) for word in main):
        return True
    for before, word in pairwise(takewhile(lambda each: each not in _CLAUSE_MARKS | PREPOSITIONS, words)):
        is_base = word in lemmas(word, "verb")
        agrees = is_base if nouns.is_plural(before.lower()) else verbs.base_of_third_person(word)
        may_be_a_subject = before.lower() not in FUNCTION_WORDS and parts_of_speech(before.lower()) != {"adj"}
        if agrees and may_be_a_subject:
            return True
    return False


def _gloss(phrase: str, name: str, is_closed: bool) -> str:
    """A noun phrase as it follows `is`; empty if `phrase` is none, or only repeats the name."""
    first, *rest = words = phrase.split()
    start = first.lower()
    if len(words) > _LONGEST_GLOSS or ":" in phrase or _repeats_name(words, name):
        return ""
    core = _before_a_gerund(words)
    if _may_hold_a_verb(core) or not LISTS["auxiliaries"].isdisjoint(_before_a_clause(words[len(core) :])):
        return ""
    if start in LISTS["articles"] and rest:
        return " ".join([start, *rest])
    noun = " ".join(takewhile(lambda each: each not in ("that", "who", "which"), core)).partition(",")[0]
    if _opens_no_noun_phrase(words) or (_is_title(words) and not is_closed):
        return ""
    return _with_article(phrase, noun) if _is_common_noun(nouns.head(noun), words, is_closed) else ""


def _opens_no_noun_phrase(words: list[str]) -> bool:
    return _is_an_order(words) or words[0].lower() in FUNCTION_WORDS


def _is_an_order(words: list[str]) -> bool:
    """Or any other verb with its object: `Hold the bar`, `Lacking the means`."""
    start, second = words[0].lower(), "".join(words[1:2])
    is_usual = start in LISTS["usually_verbs"] and second in FUNCTION_WORDS - {"of", "in", "by"}
    return is_usual or (bool(lemmas(start, "verb")) and second in LISTS["articles"])


def _is_title(words: list[str]) -> bool:
    capitals = sum(word[0].isupper() for word in words)
    return capitals > max(1, len(words) - len(FUNCTION_WORDS.intersection(words)) - 1)


def _is_common_noun(head: str, words: list[str], is_closed: bool) -> bool:
    """Whether a phrase's head is a singular noun, and no name."""
    is_noun = bool(lemmas(head.lower(), "noun"))
    if nouns.is_plural(head.lower()) or (parts_of_speech(head.lower()) and not is_noun):
        return False
    is_office = is_closed and head in words[:-1] and words[words.index(head) + 1] in PREPOSITIONS  # Mayor of Tarn.
    return head.islower() or head == words[0] or (is_office and is_noun)


def _with_article(phrase: str, noun: str) -> str:
    first, *rest = phrase.split()
    start = first.lower()
    begins_a_name = rest and rest[0][0].isupper() and "adj" not in parts_of_speech(rest[0])  # Not: Famous Welsh poet.
    is_common = all(map(is_word, start.split("-"))) if "-" in start else parts_of_speech(start) or two_words(start)
    if first == start.capitalize() and is_common and not (parts_of_speech(first) or begins_a_name):
        phrase = " ".join([start, *rest])
    if first.endswith(("'s", "’s")):
        return phrase
    if _is_superlative(start) or (nouns.head(noun) in LISTS["unique"] and " of " in phrase):
        return f"the {phrase}"
    return nouns.with_article(noun).removesuffix(noun) + phrase


def _is_superlative(word: str) -> bool:
    return word in LISTS["superlatives"] or (word.endswith("est") and lemmas(word, "adj") not in ([], [word]))
