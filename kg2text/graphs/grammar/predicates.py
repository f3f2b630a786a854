"""What part of speech a predicate's words are, and how a sentence holds them."""

import re
from enum import Enum, auto
from functools import lru_cache

from kg2text.graphs.dates import MONTHS
from kg2text.graphs.grammar.nouns import with_article
from kg2text.graphs.grammar.verbs import AUXILIARIES, INTRANSITIVE, REGULAR, add_s, base_of, is_participle
from kg2text.graphs.words import PREPOSITIONS

_ARTICLES = ("a", "an", "the")
# Before a noun, as in `won award`, these are verbs where another participle would be an adjective.
_SIMPLE_PASTS = frozenset({"won", "wrote", "received", "attended", "played", "directed", "founded", "visited"})
_ADJECTIVES = re.compile(
    r"\w{3,}(?:able|ible)|active|adjacent|alive|close|compatible|dead|different|disjoint|equal|equivalent|famous|"
    r"free|native|next|open|opposite|present|prior|public|responsible|same|similar|subject|valid|vegan|vegetarian|"
    r"part|north|south|east|west|\w+er(?= than)"
)
# Participles of a state that lasts, which take "is" where those of an event take "was".
_LASTING = frozenset({
    "affiliated", "associated", "based", "called", "classified", "composed", "connected", "contained", "covered",
    "dedicated", "defined", "derived", "employed", "followed", "found", "governed", "headquartered", "held",
    "included", "known", "led", "licensed", "linked", "listed", "located", "made", "maintained", "managed",
    "married", "named", "operated", "owned", "powered", "preceded", "rated", "related", "required", "run",
    "served", "set", "situated", "sold", "spoken", "supplied", "supported", "surrounded", "used",
})  # fmt: skip
# Labels that are stems or lack their preposition. The first four are SciIE's.
_STEMS = {
    "evaluate for": "is used to evaluate",
    "compare": "is compared with",
    "conjunction": "is used together with",
    "hyponym of": "is a kind of",
    "starring": "stars",
    "located": "is located in",
    "based": "is based in",
    "related": "is related to",
}
_ONLY_ONE = ("capital", "father", "mother", "head", "inverse", "seat")
_GERUND = re.compile(r"(?!sibling|building|offspring|painting|recording|drawing|setting)\w{3,}ing")
_MONTH = "|".join(MONTHS)
_DAY = re.compile(rf"\d\d? (?:{_MONTH})(?: \d+(?: BC)?)?(?: at .*)?")
_PERIOD = re.compile(rf"1\d{{3}}|20\d\d|\d+ BC|(?:{_MONTH}) \d+|the \d+(?:s|\w\w century|\w\w millennium)(?: BC)?")


class Form(Enum):
    NOUN = auto()  # birth place, has wheel
    VERB = auto()  # supplies, is part of, owned by


@lru_cache(maxsize=1 << 12)
def parse_predicate(words: str, of_time: bool = False) -> tuple[Form, str]:
    """A predicate as a bare noun phrase, or as a verb phrase that agrees with a singular subject.

    `of_time` says that its object is a date, which makes `founded` passive.
    """
    tokens = words.split() or [words]
    if possessed := _possessed_noun(tokens):
        return Form.NOUN, possessed
    verb = _STEMS.get(words) or _with_auxiliary(tokens) or _participle(tokens, of_time) or _other_verb(tokens)
    return (Form.VERB, verb) if verb else (Form.NOUN, words)


def _possessed_noun(tokens: list[str]) -> str | None:
    """`wheel` for `has a wheel`."""
    first, *rest = tokens
    if first not in ("has", "have", "had") or not rest or rest[0] == "been" or {rest[0], rest[-1]} & PREPOSITIONS:
        return None
    if len(rest) == 1 and is_participle(rest[0]):
        return None
    return " ".join(rest[1:] if rest[0] in _ARTICLES and rest[1:] else rest)


def _with_auxiliary(tokens: list[str]) -> str | None:
    first, *rest = tokens
    if first in ("is", "was") and len(rest) > 1 and rest[-1] == "of" and rest[0] not in (*_ARTICLES, "one"):
        return f"{first} {_as_complement(rest)}"
    return " ".join(tokens) if first in AUXILIARIES else None


def _head(tokens: list[str]) -> str:
    """The first word, or the one after an adverb."""
    return tokens[1] if tokens[1:] and (tokens[0].endswith("ly") or tokens[0] == "also") else tokens[0]


def _participle(tokens: list[str], of_time: bool) -> str | None:
    """`is owned by` for `owned by`; `replaced` and `worked for` stay active."""
    head, last, words = _head(tokens), tokens[-1], " ".join(tokens)
    if not is_participle(head) or (last not in PREPOSITIONS and head != last):
        return None
    could_be_passive = last in PREPOSITIONS or of_time or head in ("born", "called", "named")
    if could_be_passive and (head not in INTRANSITIVE or last == "by"):
        return f"{'is' if head in _LASTING and not of_time else 'was'} {words}"
    return words


def _other_verb(tokens: list[str]) -> str | None:
    (first, *rest), head, last = tokens, _head(tokens), tokens[-1]
    if last in PREPOSITIONS:
        if base_of(head) or (len(rest) == 1 and last != "of" and re.search("[^siu]s$", head)):
            return " ".join(tokens)
        return " ".join([add_s(first), *rest]) if first in REGULAR and last != "of" else f"is {_as_complement(tokens)}"
    if head == last:
        return " ".join(tokens) if base_of(head) else None
    if "of" not in rest and (base_of(head) or (first in _SIMPLE_PASTS and last not in ("date", "year"))):
        return f"{head} the {' '.join(tokens[tokens.index(head) + 1 :])}"
    return f"is {first} the {' '.join(rest)}" if first in PREPOSITIONS else None


def _as_complement(tokens: list[str]) -> str:
    """`member of` as `a member of`; `part of` and `similar to` need no article."""
    phrase, first = " ".join(tokens), tokens[0]
    if is_adjective(phrase) or first in PREPOSITIONS or is_participle(first) or _GERUND.fullmatch(first):
        return phrase
    return f"the {phrase}" if first in _ONLY_ONE else with_article(phrase)


def is_adjective(phrase: str) -> bool:
    return bool(re.match(rf"(?:{_ADJECTIVES.pattern})(?: (?:{'|'.join(PREPOSITIONS)})\b|$)", phrase))


def predicate_phrase(words: str, value: str) -> str:
    """A predicate as a sentence would hold it before `value`: a noun, or a verb with its preposition."""
    preposition = time_preposition(value)
    form, phrase = parse_predicate(words, of_time=bool(preposition))
    if form is Form.NOUN or not preposition:
        return phrase
    *start, last = phrase.split()
    if last in ("in", "on", "at"):
        return " ".join([*start, preposition])
    takes_a_time = last not in PREPOSITIONS and any(map(is_participle, [*start[:2], last]))
    return f"{phrase} {preposition}" if takes_a_time else phrase


def time_preposition(value: str) -> str:
    """`on` for a day, `in` for a month, a year or a longer period, and nothing for any other value."""
    return "on" if _DAY.fullmatch(value) else "in" if _PERIOD.fullmatch(value) else ""
