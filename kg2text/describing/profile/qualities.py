"""The wording of a path whose values say what state a thing is in, or what it is like."""

from collections.abc import Sequence

from kg2text.common.english.dictionary import LISTS, parts_of_speech
from kg2text.common.english.frames import escaped
from kg2text.common.words import PREPOSITIONS
from kg2text.describing.facts.facts import Relation
from kg2text.describing.profile.evidence import LIKELY, MOSTLY, Opinion, Role, Sign
from kg2text.describing.profile.profile import Kind

_LONGEST_QUALITY = 2  # Words.


def verb_for_states(sign: Sign, noun: str) -> str:
    """`is` for `Planned` and `Under Construction`, or `is in … condition` for `Good`, where they are the thing's."""
    *before, last = sign.words
    is_its_own = set(before) <= {*noun.split(), *LISTS["chief"], *LISTS["operating"]}
    if last not in LISTS["states"] or not is_its_own or sign.path.kind not in (Kind.TEXT, Kind.THING):
        return ""
    if last in LISTS["graded"]:
        return f"is in {{object}} {last}" if sign.share_of(_is_a_grade) > MOSTLY else ""
    return "is" if sign.share_of(_is_a_state) > MOSTLY else ""


def _is_a_grade(text: str) -> bool:
    """As `Poor` is, and `Very good`."""
    words = text.lower().split()
    return not LISTS["grades"].isdisjoint((words[0], words[-1]))


def _is_a_state(text: str) -> bool:
    first, *rest = text.lower().split()
    if rest:
        return first in PREPOSITIONS
    is_a_participle = first.endswith("ed") and bool(parts_of_speech(first))
    return (is_a_participle or "adj" in parts_of_speech(first)) and not _is_a_grade(text)


def as_a_quality(sign: Sign, opinion: Opinion, words: str, noun: str) -> Relation | None:
    """Adjectives are said of the thing itself under `status` or `type`, and of the label's noun under any other."""
    *before, last = words.lower().split()
    if sign.length > _LONGEST_QUALITY:
        return None
    is_of_the_thing = set(before) <= {*noun.split(), *LISTS["chief"]}
    if last in LISTS["sorting"] and is_of_the_thing:
        return Relation(words, noun=words, verb=("is",), adjective="{object}")
    if last in LISTS["states"] and (is_of_the_thing or sign.path.distinct > 1):
        return Relation(words, noun=words, verb=("is",))
    if last in LISTS["colouring"] and len(before) == 1 and before[0] in LISTS["coverings"]:
        return Relation(words, noun=words, verb=(f"has {{object}} {before[0]}",))
    if last in LISTS["colouring"] and is_of_the_thing:
        return Relation(words, noun=words, verb=("is",))
    if last in LISTS["qualities"]:
        return Relation(words, noun=words, verb=(f"has {{a object}} {escaped(words)}",))
    if opinion.roles.get(Role.QUALITY, 0) > LIKELY and sign.path.most == 1 and not _is_anothers(before):
        return Relation(words, noun=words, adjective="{object}")
    return None


def _is_anothers(before: Sequence[str]) -> bool:
    """The `ceo gender` is not the company's."""
    return not (LISTS["heads_of_things"] | LISTS["makers"] | LISTS["with_places"] | LISTS["kin"]).isdisjoint(before)
