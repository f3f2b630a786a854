"""Where a whole class shows that the wording of a path would mislead, or mean nothing."""

from collections.abc import Sequence

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, parts_of_speech
from kg2text.common.english.labels import Filler, label_frames
from kg2text.common.words import FUNCTION_WORDS, PREPOSITIONS, folded_words
from kg2text.describing.facts.facts import Relation
from kg2text.describing.profile.evidence import MOSTLY, Evidence, Sign
from kg2text.describing.profile.profile import Kind

_FEW_SCALES, _SEVERAL, _MOST_MAKERS = 4, 1.5, 30
_FEWEST_SHARERS = 3
_LONGEST_PHRASE = 8  # Words.


def is_unsure(sign: Sign, relation: Relation, evidence: Evidence, are_people: bool) -> bool:
    if _may_be_scaled(sign, relation, evidence.signs):
        return True
    if sign.words[-1] in LISTS["heads_of_things"] and evidence.kind in ("", "person") and not relation.verb:
        return sign.path.distinct < MOSTLY * sign.path.total  # Many share one `president`, so none of them is it.
    if _may_be_turned(sign):
        return True
    is_of_things = sign.lacks_its_unit and sign.head not in LISTS["personal_dimensions"]
    if are_people and (is_of_things or _is_someone_elses(sign, evidence.signs)):
        return True
    if sign.lacks_its_unit and sign.path.mean > _SEVERAL:  # They may be a range, or the sides of a box.
        return True
    if not relation.is_worded and sign.share_of(_is_a_note) > 1 - MOSTLY:
        return True
    if sign.heading.words == "year":
        return are_people or not relation.verb
    is_bare = sign.path.kind is Kind.NUMBER and not sign.heading.unit and relation.object not in ("boolean", "date")
    return is_bare and not relation.is_worded and _neither_counts_nor_measures(sign)


def _may_be_turned(sign: Sign) -> bool:
    """If each team has one `member`, and all have the same league, it is the teams that are members."""
    path = sign.path
    is_shared = path.kind is Kind.THING and path.most == 1 and _FEWEST_SHARERS * path.distinct <= path.total
    return is_shared and sign.heading.words in LISTS["one_of_many"]


def _is_a_note(text: str) -> bool:
    """A form with fields of its own cannot follow `its habit is`, and nor can a list that runs on into a clause."""
    words = text.split()
    has_a_clause = not (LISTS["auxiliaries"] | LISTS["clause_marks"] - PREPOSITIONS).isdisjoint(words)
    return text.count(": ") > 1 or (has_a_clause and ", " in text and len(words) > _LONGEST_PHRASE)


def _may_be_scaled(sign: Sign, relation: Relation, signs: Sequence[Sign]) -> bool:
    """A number may be in thousands: by its label, by a path beside it, or as a population with a fraction is."""
    if sign.path.kind is not Kind.NUMBER or relation.object == "date":
        return False
    is_counted = relation.counts or nouns.head(relation.noun or sign.heading.words) in LISTS["head_counts"]
    has_own_scale = not sign.heading.unit and any(_scales(each, sign) for each in signs if each is not sign)
    return has_own_scale or not LISTS["scales"].isdisjoint(sign.words) or bool(is_counted and not sign.path.are_whole)


def _scales(other: Sign, sign: Sign) -> bool:
    """Whether `other` gives the unit or the scale of `sign`: it shares a word with it, or is a scale for all."""
    is_a_unit = not LISTS["scaling"].isdisjoint(other.words)
    holds_a_scale = any(not LISTS["scales"].isdisjoint(folded_words(text)) for text in other.texts)
    own = set(other.words) - LISTS["scaling"] - LISTS["auxiliaries"] - FUNCTION_WORDS
    if not own:
        return is_a_unit and holds_a_scale
    return (is_a_unit or (holds_a_scale and other.path.distinct < _FEW_SCALES)) and not own.isdisjoint(sign.words)


def _is_someone_elses(sign: Sign, signs: Sequence[Sign]) -> bool:
    """Beside an `employer`, a `city` may be the employer's."""
    if sign.heading.words not in LISTS["places"]:
        return False
    others = (each.words for each in signs if each is not sign and each.path.is_direct)
    return any(
        not LISTS["with_places"].isdisjoint(words) or (words[1:] and words[-1] == sign.words[0]) for words in others
    )


def _may_be_no_count(plural: str, sign: Sign) -> bool:
    """Under `artists`, 93 is an id. Under `dimensions`, it is a size."""
    _, greatest = sign.path.least_and_greatest or (0, 0)
    are_makers = nouns.singular(plural) in LISTS["heads_of_things"] | LISTS["makers"]
    return plural in LISTS["dimensions"] or (are_makers and greatest > _MOST_MAKERS)


def _neither_counts_nor_measures(sign: Sign) -> bool:
    """A number under `sweet` or `total` tells a reader nothing."""
    frame = label_frames(sign.heading.words, Filler.NUMBER)[0]
    head = nouns.head(frame.counts or sign.heading.words.removeprefix("has ")).lower()
    if frame.counts and sign.path.mean > _SEVERAL:  # Nothing has both 2 shells and 8.
        return True
    if frame.counts and sign.shapes.lists:  # Beside `1, 5, 8`, a `1` under `lines` says which, and not how many.
        return True
    if frame.counts and head == sign.heading.words.lower() and _may_be_no_count(head, sign):
        return True
    if frame.counts:
        is_counted = (sign.path.are_whole and not sign.path.has_years) or head in LISTS["periods"]
        return not (is_counted and "noun" in parts_of_speech(nouns.singular(head)))
    has_such_an_ending = head.endswith(tuple(LISTS["magnitude_endings"])) and head not in LISTS["no_magnitudes"]
    return not (head in LISTS["magnitudes"] | LISTS["head_counts"] or has_such_an_ending)
