"""Telling a verb's forms apart."""

from functools import lru_cache

from kg2text.common.english.dictionary import LISTS, TABLES, forms, lemmas

_PAST, _PARTICIPLE, _GERUND, _THIRD_PERSON = range(4)


def _spellings(base: str, form: int) -> list[str]:
    if form <= _PARTICIPLE and base in TABLES["verbs"]:
        return TABLES["verbs"][base][form].split("/")
    known = forms(base, "verb")
    # The tables leave the participle out where it is the past.
    return [] if not known else known[_PAST] if known[form] == [""] else known[form]


@lru_cache(maxsize=1 << 12)
def _base(word: str, form: int) -> str:
    return next((base for base in lemmas(word, "verb") if word in _spellings(base, form)), "")


def base_of_third_person(word: str) -> str:
    """`supply` for `supplies`; nothing for any other form."""
    is_listed = word.endswith("s") and word[:-1] in LISTS["usually_verbs"]  # The tables lack some.
    return _base(word, _THIRD_PERSON) or (word[:-1] if is_listed else "")


def base_of_past(word: str) -> str:
    return _base(word, _PAST)


@lru_cache(maxsize=1 << 12)
def base_of_participle(word: str) -> str:
    """An unknown word that ends like a participle is taken for one."""
    is_unknown = word.endswith("ed") and len(word) > 5 and not (lemmas(word, "verb") or lemmas(word, "noun"))
    return word[:-2] if is_unknown else _base(word, _PARTICIPLE)


def is_gerund(word: str) -> bool:
    return bool(_base(word, _GERUND))


def is_finite(word: str) -> bool:
    return word in LISTS["auxiliaries"] or bool(base_of_third_person(word) or base_of_past(word))


def is_adverb(word: str) -> bool:
    return word in LISTS["adverbs"] or (word.endswith("ly") and not lemmas(word, "verb"))


def third_person(base: str) -> str:
    return next(iter(_spellings(base, _THIRD_PERSON)), "")


def participle(base: str) -> str:
    return next(iter(_spellings(base, _PARTICIPLE)), "")


def past(base: str) -> str:
    return next(iter(_spellings(base, _PAST)), "")
