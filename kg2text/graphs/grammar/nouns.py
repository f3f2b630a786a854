"""Articles, plurals and lists."""

import re
from collections.abc import Sequence
from string import ascii_letters

from kg2text.graphs.grammar.verbs import add_s, is_participle
from kg2text.graphs.words import PREPOSITIONS

_IRREGULAR_PLURALS = {"child": "children", "person": "people", "foot": "feet", "man": "men", "woman": "women"}
_UNCHANGING = re.compile(
    r".*(?:[^siu]s|craft|series|people|children|feet|media|data|information|equipment|music|staff)"
)
# The last words of names that take `the`. Before `of` or `for`, so do those of the second list.
_BODIES = (
    "Academy|Administration|Agency|Area|Army|Assembly|Association|Authority|Award|Basin|Battlefield|Centre|"
    "Championship|Church|Coalition|Commission|Committee|Company|Conference|Congress|Corporation|Corps|Council|Cup|"
    "Department|Desert|Division|Empire|Federation|Force|Forces|Foundation|Gallery|Institute|Islands|Kingdom|League|"
    "Library|Medal|Memorial|Ministry|Monument|Museum|Navy|Observatory|Ocean|Office|Orchestra|Order|Organization|"
    "Parliament|Party|Peninsula|Prize|Region|Republic|River|Sea|Senate|Service|Society|Stadium|Union|War|team|season"
)
_OFFICES = "Bank|Battle|College|Community|House|Isle|Journal|Minister|President|Province|School|Secretary|University"
_NAME_WORDS = r"(?:[^\Wa-z][\w.&'’–-]* )"
_TAKES_THE = re.compile(
    rf"(?!The |An? |.*['’]s )(?:{_NAME_WORDS}+(?:(?:national|football|under-\d+) )*(?:{_BODIES})|"
    rf"{_NAME_WORDS}*(?:{_BODIES}|{_OFFICES}) (?:of|for) .+|\d{{4}}–\d\d .+|"
    r"United (?:States|Kingdom|Nations|Arab Emirates)|Netherlands|Philippines|Bahamas|USA?|UK|BBC)"
)


def with_article(noun: str) -> str:
    """`noun` after `a` or `an`, by its first sound."""
    spelled_out = re.match(r"[AEFHILMNORSX][A-Z]{0,2}\b", noun)
    vowel = re.match(r"[aeiou]|hon(?:ou?r|est)|hour|heir|8|1[18](?:\d\d)?\b", noun, re.IGNORECASE)
    glide = re.match(r"(?i:uni(?![mnd])|use|usu|uti|ur[aeiu]|eu|one\b|uk)|U[A-Z]", noun)
    return f"{'an' if spelled_out or (vowel and not glide) else 'a'} {noun}"


def with_the(name: str) -> str:
    """`name` with `the`, if it is of a kind that takes one: `the United States`, `the Labour Party`."""
    return f"the {name}" if _TAKES_THE.fullmatch(name) else name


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
    if re.search(r"(?:ics|series|species|headquarters|news|gas|alias)$", head):
        return False
    return head in _IRREGULAR_PLURALS.values() or bool(re.fullmatch(r"[a-z]*[^siu]s", head))


def plural(noun: str) -> str:
    """`field of work` as `fields of work`."""
    before, head, after = _split_head(noun)
    if before.endswith("degree"):  # degrees Celsius
        return f"{before}s {head}"
    if head[-1] in ascii_letters and not _UNCHANGING.fullmatch(head):
        head = _IRREGULAR_PLURALS.get(head) or add_s(head)
    return " ".join(filter(None, (before, head, after)))


def join_words(items: Sequence[str]) -> str:
    """`a, b and c`, with semicolons if the items hold commas of their own."""
    if len(items) < 2:
        return "".join(items)
    *others, last = items
    if not any(", " in item for item in others):
        return f"{', '.join(others)} and {last}"
    return f"{'; '.join(others)}{';' if others[1:] else ','} and {last}"
