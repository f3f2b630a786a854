"""Telling a verb's forms apart, and bending a verb phrase."""

from functools import lru_cache

from kg2text.english.words import LISTS, TABLES, forms, lemmas
from kg2text.graphs.words import FUNCTION_WORDS

_PAST, _PARTICIPLE, _GERUND, _THIRD_PERSON = range(4)


def _spellings(base: str, form: int) -> list[str]:
    if form <= _PARTICIPLE and base in TABLES["verbs"]:
        return [TABLES["verbs"][base][form]]
    known = forms(base, "verb")
    # The tables leave the participle out where it is the past.
    return [] if not known else known[_PAST] if known[form] == [""] else known[form]


@lru_cache(maxsize=1 << 12)
def _base(word: str, form: int) -> str:
    return next((base for base in lemmas(word, "verb") if word in _spellings(base, form)), "")


def base_of_third_person(word: str) -> str:
    """`supply` for `supplies`; nothing for any other form."""
    return _base(word, _THIRD_PERSON)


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
    return word in ("also", "first", "last", "not") or (word.endswith("ly") and not lemmas(word, "verb"))


def third_person(base: str) -> str:
    return next(iter(_spellings(base, _THIRD_PERSON)), "")


def participle(base: str) -> str:
    return next(iter(_spellings(base, _PARTICIPLE)), "")


def _split(phrase: str) -> tuple[str, str, str]:
    """A verb phrase around its finite verb, which an adverb may come before."""
    first, _, rest = phrase.partition(" ")
    if rest and is_adverb(first):
        verb, space, after = rest.partition(" ")
        return f"{first} ", verb, space + after
    return "", first, phrase[len(first) :]


def _is_perfect(rest: str) -> bool:
    """Whether `has` is an auxiliary before `rest`. In `has heated seats`, the participle belongs to the noun."""
    following, _, after = rest.strip().partition(" ")
    if following == "been" or not (base := base_of_participle(following)):
        return following == "been"
    noun = after.partition(" ")[0]
    is_before_a_noun = noun.isalpha() and noun not in FUNCTION_WORDS and not is_adverb(noun) and "{" not in after
    return not is_before_a_noun or base in LISTS["accomplished"]


@lru_cache(maxsize=1 << 12)
def is_past(phrase: str) -> bool:
    verb = _split(phrase)[1]
    return verb in TABLES["past_auxiliaries"].values() or bool(base_of_past(verb))


@lru_cache(maxsize=1 << 12)
def in_past(phrase: str) -> str:
    """`is owned by` as `was owned by`, and `has played for` as `played for`."""
    before, verb, rest = _split(phrase)
    following, space, after = rest.lstrip().partition(" ")
    if verb == "has" and _is_perfect(rest):
        past = ["was"] if following == "been" else _spellings(base_of_participle(following), _PAST)
        return before + next(iter(past), following) + space + after
    base = base_of_third_person(verb) or ("include" if verb == "include" else "")
    return before + (TABLES["past_auxiliaries"].get(verb) or next(iter(_spellings(base, _PAST)), verb)) + rest


def in_perfect(phrase: str) -> str:
    """`works for` as `has worked for`, and `is in` as `has been in`."""
    before, verb, rest = _split(phrase)
    done = "been" if verb == "is" else participle(base_of_third_person(verb))
    is_perfect = verb == "has" and _is_perfect(rest)
    return f"has {before}{done}{rest}" if done and not is_perfect else phrase


def in_future(phrase: str) -> str:
    """`was dissolved on` as `is to be dissolved on`, and `opened on` as `is to open on`."""
    before, verb, rest = _split(phrase)
    base = "be" if verb == "was" else base_of_past(verb)
    return f"is to {before}{base}{rest}" if base else phrase


def negated(phrase: str) -> str:
    """`accepts cards` as `does not accept cards`, and `has a wheel` as `has no wheel`."""
    before, verb, rest = _split(phrase)
    following, _, after = rest.lstrip().partition(" ")
    if verb in ("has", "had") and not _is_perfect(rest):
        if following[:1].isalpha() and following not in ("the", "its") and "{" not in rest:
            return f"{verb} no {after if following in LISTS['articles'] else rest.lstrip()}"
    elif verb in LISTS["auxiliaries"]:
        return f"{before}{'cannot' if verb == 'can' else f'{verb} not'}{rest}"
    if base := base_of_third_person(verb):
        return f"does not {before}{base}{rest}"
    return f"did not {before}{base}{rest}" if (base := base_of_past(verb)) else f"is not {phrase}"


@lru_cache(maxsize=1 << 12)
def verb_group(phrase: str) -> tuple[str, str]:
    """`was born in` as `was born` and ` in`: the verb with its auxiliaries, and what follows it."""
    words = phrase.split(" ")
    for end, word in enumerate(words, 1):
        following = words[end].rstrip(",") if end < len(words) else ""
        leads_on = word in LISTS["auxiliaries"] or word in ("be", "been") or is_adverb(word)
        is_possession = (
            word in ("has", "had") and base_of_participle(following) and not _is_perfect(" ".join(words[end:]))
        )
        if is_possession or not (
            leads_on and (base_of_participle(following) or is_adverb(following) or following == "been")
        ):
            group = " ".join(words[:end])
            return group, phrase[len(group) :]
    return phrase, ""
