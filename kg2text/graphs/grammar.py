"""Just enough English to bend a predicate's words: what part of speech it is, plurals and the past tense."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path

from kg2text.graphs.dates import MONTHS
from kg2text.graphs.words import PREPOSITIONS

# A word that ends in s is a plural noun unless it is one of these verbs, or a preposition follows it.
_VERBS = frozenset(Path(__file__).with_name("verbs.txt").read_text(encoding="utf-8").split())
# Present tense, then past, then participle.
_IRREGULAR = {
    row.split()[0]: row.split()[1:]
    for row in ["bear bore born", "become became become", "begin began begun", "bring brought brought", "build built built", "buy bought bought", "catch caught caught", "choose chose chosen", "come came come", "do did done", "draw drew drawn", "drink drank drunk", "drive drove driven", "eat ate eaten", "fall fell fallen", "feed fed fed", "fight fought fought", "find found found", "fly flew flown", "give gave given", "go went gone", "grind ground ground", "grow grew grown", "hold held held", "keep kept kept", "know knew known", "lead led led", "leave left left", "lie lay lain", "lose lost lost", "make made made", "mean meant meant", "meet met met", "pay paid paid", "ride rode ridden", "run ran run", "say said said", "see saw seen", "sell sold sold", "send sent sent", "shoot shot shot", "show showed shown", "sing sang sung", "sit sat sat", "speak spoke spoken", "stand stood stood", "take took taken", "teach taught taught", "tell told told", "wear wore worn", "win won won", "write wrote written", "set set set", "read read read", "cost cost cost"]
}
_PAST_FORMS = frozenset(form for forms in _IRREGULAR.values() for form in forms) - {"ground", "cost", "run", "left"}
_SIMPLE_PASTS = frozenset({"won", "wrote", "received", "attended", "played", "directed", "founded", "visited"})
_AUXILIARIES = {"is": "was", "are": "were", "has": "had", "have": "had", "can": "could", "does": "did"}
_FINITE = frozenset({*_AUXILIARIES, *_AUXILIARIES.values(), "may", "must", "should", "will"})
_NOT_PARTICIPLES = frozenset({"bed", "breed", "creed", "feed", "hundred", "need", "red", "seed", "shed", "speed"})
_ADJECTIVES = re.compile(
    r"\w{3,}(?:able|ible)|active|adjacent|alive|close|compatible|dead|different|disjoint|equal|equivalent|famous|"
    r"free|native|next|open|opposite|present|prior|public|responsible|same|similar|subject|valid|vegan|vegetarian|"
    r"part|north|south|east|west|\w+er(?= than)"
)
_INTRANSITIVE = frozenset({
    "appeared", "arrived", "began", "belonged", "came", "closed", "competed", "contributed", "debuted", "died",
    "ended", "fell", "fought", "graduated", "grew", "happened", "lived", "moved", "occurred", "opened",
    "originated", "participated", "performed", "played", "premiered", "retired", "served", "starred", "started",
    "studied", "taught", "went", "worked",
})  # fmt: skip
# Participles of a state that lasts, which take "is" where those of an event take "was".
_LASTING = frozenset({
    "affiliated", "associated", "based", "called", "classified", "composed", "connected", "contained", "covered",
    "dedicated", "defined", "derived", "employed", "followed", "found", "governed", "headquartered", "held",
    "included", "known", "led", "licensed", "linked", "listed", "located", "made", "maintained", "managed",
    "married", "named", "operated", "owned", "powered", "preceded", "rated", "related", "required", "run",
    "served", "set", "situated", "sold", "spoken", "supplied", "supported", "surrounded", "used",
})  # fmt: skip
_IRREGULAR_PLURALS = {"child": "children", "person": "people", "foot": "feet", "man": "men", "woman": "women"}
_UNCHANGING = re.compile(
    r".*(?:[^siu]s|craft|series|people|children|feet|media|data|information|equipment|music|staff)"
)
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
_BODIES = (
    "Academy|Administration|Agency|Army|Assembly|Association|Award|Basin|Championship|Church|Coalition|Commission|"
    "Committee|Company|Conference|Congress|Corporation|Corps|Council|Cup|Department|Desert|Division|Empire|"
    "Federation|Force|Forces|Foundation|Gallery|Institute|Islands|Kingdom|League|Library|Medal|Memorial|Ministry|"
    "Monument|Museum|Navy|Observatory|Ocean|Orchestra|Order|Organization|Parliament|Party|Peninsula|Prize|"
    "Republic|River|School|Sea|Senate|Society|Union|War"
)
_TAKES_THE = re.compile(
    rf"(?!The |An? |.*['’]s )(?:(?:[A-Z][\w.&-]* )+(?:{_BODIES.replace('|School', '')})|"
    rf"(?:[A-Z][\w.&-]* )*(?:{_BODIES}|Bank|Battle|College|Community|House|Isle|President|Minister|Province|University)"
    r" (?:of|for) .+|United (?:States|Kingdom|Nations|Arab Emirates)|Netherlands|Philippines|Bahamas|USA?|UK|BBC)"
)


class Form(Enum):
    NOUN = auto()  # birth place, has wheel
    VERB = auto()  # supplies, is part of, owned by


def is_participle(word: str) -> bool:
    return word in _PAST_FORMS or (word.endswith("ed") and word not in _NOT_PARTICIPLES)


def _base_of(verb: str) -> str | None:
    """`supply` for `supplies`, if it is a verb that we know."""
    guesses = (verb[:-1], verb[:-2] if verb.endswith("es") else "", verb[:-3] + "y" if verb.endswith("ies") else "")
    return next((base for base in guesses if verb.endswith("s") and (base in _VERBS or base in _IRREGULAR)), None)


@lru_cache(maxsize=1 << 12)
def parse_predicate(words: str, of_time: bool = False) -> tuple[Form, str]:
    """A predicate as a bare noun phrase, or as a verb phrase that agrees with a singular subject.

    `of_time` says that its object is a date, which makes `founded` passive.
    """
    first, *rest = words.split() or [words]
    last = rest[-1] if rest else first
    ends_open = last in PREPOSITIONS
    if words in _STEMS:
        return Form.VERB, _STEMS[words]
    if first in ("has", "have", "had") and rest and rest[0] not in PREPOSITIONS | {"been"}:
        if not ends_open and not (len(rest) == 1 and is_participle(last)):
            return Form.NOUN, " ".join(rest[1:] if rest[0] in ("a", "an", "the") and rest[1:] else rest)
    if first in ("is", "was") and len(rest) > 1 and last == "of" and rest[0] not in ("a", "an", "the", "one"):
        return Form.VERB, f"{first} {_as_complement(rest)}"
    if first in _FINITE:
        return Form.VERB, words
    head = rest[0] if rest and (first.endswith("ly") or first == "also") else first
    if is_participle(head) and (ends_open or head == last):
        passive = (ends_open or of_time or head in ("born", "called", "named")) and (
            head not in _INTRANSITIVE or last == "by"
        )
        return Form.VERB, f"{'is' if head in _LASTING and not of_time else 'was'} {words}" if passive else words
    if first in _SIMPLE_PASTS and rest and "of" not in rest and last not in ("date", "year"):
        return Form.VERB, f"{first} the {' '.join(rest)}"
    if _base_of(head) or (
        head.endswith("s") and _UNCHANGING.fullmatch(head) and len(rest) == 1 and ends_open and last != "of"
    ):
        if ends_open or head == last or "of" not in rest:
            return Form.VERB, words if ends_open or head == last else f"{head} the {' '.join(rest)}"
    if ends_open and first in _VERBS and last != "of":
        return Form.VERB, " ".join([_add_s(first), *rest])
    if ends_open:
        return Form.VERB, f"is {_as_complement([first, *rest])}"
    if first in PREPOSITIONS and rest:
        return Form.VERB, f"is {first} the {' '.join(rest)}"
    return Form.NOUN, words


def predicate_phrase(words: str, value: str) -> str:
    """A predicate as a sentence would hold it before `value`: a noun, or a verb with its preposition."""
    preposition = time_preposition(value)
    form, phrase = parse_predicate(words, of_time=bool(preposition))
    if (
        form is Form.VERB
        and value.replace(",", "").isdigit()
        and not preposition
        and words.isalpha()
        and words.endswith("s")
    ):
        return words  # `stores 12` counts a plural noun.
    if form is Form.VERB and preposition:
        *start, last = phrase.split()
        if (
            last in ("in", "on", "at")
            or is_participle(last)
            or (any(map(is_participle, start[:2]))
            and last not in PREPOSITIONS)
        ):
            return " ".join([*start, *([] if last in ("in", "on", "at") else [last]), preposition])
    return phrase


def time_preposition(value: str) -> str:
    """`on` for a day, `in` for a month, a year or a longer period, and nothing for any other value."""
    if re.fullmatch(rf"\d\d? (?:{'|'.join(MONTHS)})(?: \d+(?: BC)?)?(?: at .*)?", value):
        return "on"
    period = rf"1\d{{3}}|20\d\d|\d+ BC|(?:{'|'.join(MONTHS)}) \d+|the \d+(?:s|\w\w century|\w\w millennium)(?: BC)?"
    return "in" if re.fullmatch(period, value) else ""


def is_finite_verb(word: str) -> bool:
    """Whether `word` can only be a verb with a subject. `played` and `built` could be participles."""
    return word in _FINITE or bool(_base_of(word)) or word in _INTRANSITIVE


def _as_complement(words: list[str]) -> str:
    """`member of` as `a member of`; `part of` and `similar to` need no article."""
    phrase = " ".join(words)
    bare = is_adjective(phrase) or words[0] in PREPOSITIONS or is_participle(words[0]) or words[0].endswith("ing")
    if bare:
        return phrase
    return (
        f"the {phrase}"
        if words[0] in ("capital", "father", "mother", "head", "inverse", "seat")
        else with_article(phrase)
    )


def is_adjective(phrase: str) -> bool:
    return bool(re.match(rf"(?:{_ADJECTIVES.pattern})(?: (?:{'|'.join(PREPOSITIONS)})\b|$)", phrase))


def with_article(noun: str) -> str:
    """`noun` after `a` or `an`, by its first sound."""
    spelled_out = re.match(r"[AEFHILMNORSX][A-Z]{0,2}\b", noun)
    vowel = re.match(r"[aeiou]|hon(?:ou?r|est)|hour|heir|8|1[18](?:\d\d)?\b", noun, re.IGNORECASE)
    glide = re.match(r"(?i:uni(?![mnd])|use|usu|uti|ur[aeiu]|eu|one\b|uk)|U[A-Z]", noun)
    return f"{'an' if spelled_out or (vowel and not glide) else 'a'} {noun}"


def with_the(name: str) -> str:
    """`name` with `the`, if it is of a kind that takes one: `the United States`, `the Labour Party`."""
    return f"the {name}" if _TAKES_THE.fullmatch(name) else name


def _add_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search(r"(?:s|x|z|ch|sh)$", word) else "s")


def _split_head(noun: str) -> tuple[str, str, str]:
    """A noun phrase around its head, which is the word before any preposition or participle after it."""
    words = noun.split()
    after = (
        at for at, word in enumerate(words) if at and (word in PREPOSITIONS or word[0] == "(" or is_participle(word))
    )
    end = next(after, len(words))
    return " ".join(words[: end - 1]), words[end - 1], " ".join(words[end:])


def is_plural(noun: str) -> bool:
    head = _split_head(noun)[1]
    return (
        head in _IRREGULAR_PLURALS.values()
        or bool(re.fullmatch(r"[a-z]*[^siu]s", head) and not re.search(r"ies$|ics$|news|gas|alias", head))
        or (head.endswith("ies") and head not in ("series", "species"))
    )


def plural(noun: str) -> str:
    """`field of work` as `fields of work`."""
    before, head, after = _split_head(noun)
    if before.endswith("degree"):  # degrees Celsius
        return f"{before}s {head}"
    if head[-1].isalpha() and not _UNCHANGING.fullmatch(head):
        head = _IRREGULAR_PLURALS.get(head) or _add_s(head)
    return " ".join(filter(None, (before, head, after)))


def in_past(verb_phrase: str) -> str:
    """`is owned by` as `was owned by`."""
    first, space, rest = verb_phrase.partition(" ")
    if first in _AUXILIARIES:
        return _AUXILIARIES[first] + space + rest if not rest.startswith("played") else rest
    base = _base_of(first)
    if not base:
        return verb_phrase
    if base in _IRREGULAR:
        return _IRREGULAR[base][0] + space + rest
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]|control|occur|prefer|refer|emit|permit", base):
        base += base[-1]
    return re.sub(r"e$", "", re.sub(r"(?<=[^aeiou])y$", "i", base)) + "ed" + space + rest


def negated(verb_phrase: str) -> str:
    """`accepts cards` as `does not accept cards`."""
    first, space, rest = verb_phrase.partition(" ")
    if first in _FINITE and first not in ("has", "have", "had"):
        return f"{first} not{space}{rest}"
    if first in ("has", "have", "had") and not is_participle(rest.partition(" ")[0]):
        return f"{first} no{space}{rest}"
    if base := _base_of(first):
        return f"does not {base}{space}{rest}"
    return f"{first} not{space}{rest}" if first in _FINITE else f"is not {verb_phrase}"


def join_words(items: Sequence[str], conjunction: str = "and") -> str:
    """`a, b and c`, with semicolons if the items hold commas of their own."""
    if len(items) < 2:
        return "".join(items)
    if any(", " in item for item in items[:-1]) and len(items) > 2:
        return f"{'; '.join(items[:-1])}; {conjunction} {items[-1]}"
    return f"{', '.join(items[:-1])}{',' * (', ' in items[0])} {conjunction} {items[-1]}"
