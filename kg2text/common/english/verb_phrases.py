"""A pattern's verb, parsed once. Tense and denial are changes to its parts."""

from functools import lru_cache
from typing import NamedTuple

from kg2text.common.english import verbs
from kg2text.common.english.dictionary import LISTS, TABLES
from kg2text.common.words import FUNCTION_WORDS


class Verb(NamedTuple):
    """`was`, `was born`, `first appeared` or `has not won`."""

    finite: str = ""
    chain: tuple[str, ...] = ()  # The participles and adverbs after it.
    adverb: str = ""  # The one before it.

    def __str__(self) -> str:
        return " ".join(filter(None, (self.adverb, self.finite, *self.chain)))

    def is_just(self, *words: str) -> bool:
        return self.finite in words and not (self.chain or self.adverb)

    @property
    def is_past(self) -> bool:
        return self.finite in TABLES["past_auxiliaries"].values() or bool(verbs.base_of_past(self.finite))

    @property
    def passive(self) -> str:
        """`born` for `was born`; nothing unless it follows a form of `be`."""
        return " ".join(self.chain) if self.finite in ("is", "was") and not self.adverb else ""

    @property
    def is_perfect(self) -> bool:
        return self.finite in ("has", "had") and bool(self.chain) and not verbs.is_adverb(self.chain[0])

    def in_past(self) -> "Verb":
        """`is owned` as `was owned`, and `has played` as `played`."""
        if self.finite == "has" and self.is_perfect:
            done, *chain = self.chain
            past = "was" if done == "been" else verbs.past(verbs.base_of_participle(done))
            return self._replace(finite=past or done, chain=tuple(chain))
        base = "include" if self.finite == "include" else verbs.base_of_third_person(self.finite)
        return self._replace(finite=TABLES["past_auxiliaries"].get(self.finite) or verbs.past(base) or self.finite)

    def in_plural(self) -> "Verb":
        base = {"is": "are", "was": "were", "has": "have"}.get(self.finite) or verbs.base_of_third_person(self.finite)
        return self._replace(finite=base or self.finite)

    def in_perfect(self) -> "Verb":
        """`works` as `has worked`, and `is` as `has been`."""
        done = "been" if self.finite == "is" else verbs.participle(verbs.base_of_third_person(self.finite))
        return Verb("has", (*self.adverb.split(), done, *self.chain)) if done and not self.is_perfect else self


class VerbPhrase(NamedTuple):
    verb: Verb
    rest: str  # All that follows, with its first space and its gaps.

    def __str__(self) -> str:
        return f"{self.verb}{self.rest}"

    def in_past(self) -> "VerbPhrase":
        return VerbPhrase(self.verb.in_past(), self.rest)

    def in_future(self) -> "VerbPhrase":
        """`was dissolved on` as `is to be dissolved on`, and `opened on` as `is to open on`."""
        base = "be" if self.verb.finite == "was" else verbs.base_of_past(self.verb.finite)
        return VerbPhrase(Verb("is"), f" to {self.verb._replace(finite=base)}{self.rest}") if base else self

    def negated(self) -> "VerbPhrase":
        """`accepts cards` as `does not accept cards`, and `has a wheel` as `has no wheel`."""
        verb, rest = self
        is_possession = verb.finite in ("has", "had") and not verb.chain
        if is_possession and (owned := _indefinite(rest)):
            return VerbPhrase(verb, f" no {owned}")
        if verb.finite == "can":
            return VerbPhrase(verb._replace(finite="cannot"), rest)
        if verb.finite in LISTS["auxiliaries"] and not is_possession:
            return VerbPhrase(verb._replace(chain=("not", *verb.chain)), rest)
        for do, base in (("does", verbs.base_of_third_person(verb.finite)), ("did", verbs.base_of_past(verb.finite))):
            if base:
                return VerbPhrase(Verb(do, ("not",)), f" {verb._replace(finite=base)}{rest}")
        return VerbPhrase(Verb("is", ("not",)), f" {self}")


@lru_cache(maxsize=1 << 12)
def verb_phrase(pattern: str) -> VerbPhrase:
    """`was born in {object}` as the verb `was born`, and ` in {object}`."""
    words = pattern.split(" ")
    adverb = words.pop(0) if words[1:] and verbs.is_adverb(words[0]) else ""
    end = 1
    while end < len(words) and _goes_on(words[end - 1], words[end:]):
        end += 1
    return VerbPhrase(Verb(words[0], tuple(words[1:end]), adverb), "".join(f" {word}" for word in words[end:]))


def _goes_on(word: str, later: list[str]) -> bool:
    """Whether the first of the `later` words is a part of the verb, as `word` is."""
    following = later[0].rstrip(",")
    if not (word in LISTS["auxiliaries"] or word in ("be", "been") or verbs.is_adverb(word)):
        return False
    if following == "been" or verbs.is_adverb(following):
        return True
    base = verbs.base_of_participle(following)
    # In `has heated seats`, the participle belongs to the noun.
    is_adjective = word in ("has", "had") and base not in LISTS["accomplished"] and _begins_with_noun(later[1:])
    return bool(base) and not is_adjective


def _begins_with_noun(words: list[str]) -> bool:
    first = "".join(words[:1])
    return first.isalpha() and not (first in FUNCTION_WORDS or verbs.is_adverb(first) or "{" in "".join(words))


def _indefinite(rest: str) -> str:
    """`wheel` for ` a wheel`; nothing for what cannot follow `no`."""
    first, _, after = rest.lstrip().partition(" ")
    if not first[:1].isalpha() or first in ("the", "its") or "{" in rest:
        return ""
    return after if first in LISTS["articles"] else rest.lstrip()
