"""Whether a label that begins with a past form tells what its subject did, or what was done to it."""

from collections.abc import Sequence

from kg2text.common.english import verbs
from kg2text.common.english.dictionary import LISTS, TABLES, lemmas, parts_of_speech
from kg2text.common.words import PREPOSITIONS


def is_active(words: Sequence[str]) -> bool:
    """As `filed a complaint against`, `failed to reach` and `led to` are. False where the words do not show it."""
    verb, *rest = words
    base = verbs.base_of_past(verb)
    if not (base and rest) or rest[-1] == "by":
        return False
    if _has_an_infinitive(words):
        return base in LISTS["with_an_infinitive"]
    if rest[-1] not in PREPOSITIONS:
        return False
    if len(rest) == 1 and not verbs.base_of_participle(verb):  # A `rose` and a `spoke` are also things.
        return rest[0] != "of"
    return " ".join(rest) in TABLES["prepositional_verbs"].get(base, ()) or _has_an_object(verb, rest[:-1])


def is_passive_with_an_infinitive(words: Sequence[str]) -> bool:
    """As `designed to replace` is."""
    base = verbs.base_of_participle(words[0])
    is_passive = bool(base) and base not in LISTS["with_an_infinitive"] | LISTS["intransitive"]
    return is_passive and _has_an_infinitive(words)


def has_its_own_subject(words: Sequence[str]) -> bool:
    """In `logo designed by` and `draw took place in`, the verb is not about the thing that has the label."""
    before = 0
    while before < len(words) and _is_a_bare_noun(words[before]):
        before += 1
    return 0 < before < len(words) - 1 and _is_only_past(words[before]) and words[-1] in PREPOSITIONS


def _has_an_infinitive(words: Sequence[str]) -> bool:
    """A last word that may be a noun, as in `assigned to project`, says what the object is."""
    if len(words) < 3 or words[1] != "to" or words[2] not in lemmas(words[2], "verb"):
        return False
    takes_one = verbs.base_of_past(words[0]) in LISTS["with_an_infinitive"]
    return takes_one or "noun" not in parts_of_speech(words[2]) or words[2] in LISTS["usually_verbs"]


def _has_an_object(verb: str, phrase: Sequence[str]) -> bool:
    """A passive has none, unless its verb takes two: `awarded a prize for`, `elected president of`."""
    if not phrase or verb in LISTS["two_voiced"] | LISTS["with_a_complement"]:
        return False
    if not (PREPOSITIONS | LISTS["particles"]).isdisjoint(phrase):
        return False
    is_a_noun = "noun" in parts_of_speech(phrase[-1]) and parts_of_speech(phrase[-1]).isdisjoint({"adj", "adv"})
    return is_a_noun or phrase[0] in LISTS["articles"] | LISTS["placings"]


def _is_a_bare_noun(word: str) -> bool:
    is_a_verb = word in LISTS["auxiliaries"] or bool(verbs.base_of_past(word) or verbs.is_gerund(word))
    return parts_of_speech(word) in ({"noun"}, {"noun", "verb"}) and not (is_a_verb or word in PREPOSITIONS)


def _is_only_past(word: str) -> bool:
    return bool(verbs.base_of_past(word) or verbs.base_of_participle(word)) and "noun" not in parts_of_speech(word)
