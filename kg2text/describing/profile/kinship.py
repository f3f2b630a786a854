"""Which way round a class's `father` and `wife` are meant."""

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, TABLES
from kg2text.common.english.frames import Form
from kg2text.common.english.labels import Filler, label_frames
from kg2text.describing.facts.facts import Relation
from kg2text.describing.profile.evidence import Evidence, Sign
from kg2text.describing.profile.profile import Kind

_FEWEST_WITNESSES, _SEVERAL = 3, 1.25


def doubts_roles(evidence: Evidence) -> bool:
    """No one has several fathers, so such a `father` may mean `father of`, and then so may `wife` and `rescuer`."""
    parents = [each for each in evidence.signs if each.heading.words in LISTS["parents"] and each.path.is_direct]
    # A child may be of either gender, and has both parents.
    are_held_by_parents = len(parents) > 1 and all(as_its_subjects_role(each, evidence) for each in parents)
    return are_held_by_parents or any(each.path.most > 2 or each.path.mean > _SEVERAL for each in parents)


def is_a_role(sign: Sign) -> bool:
    """Whether it is kin, or any other bare noun that leads to things."""
    is_a_noun = label_frames(sign.heading.words, Filler.NAME)[0].form is Form.NOUN and not sign.entry.relations[0].verb
    return sign.heading.words in LISTS["kin"] or (sign.path.kind is Kind.THING and is_a_noun)


def as_its_subjects_role(sign: Sign, evidence: Evidence) -> Relation | None:
    """`is the father of`, for a role in doubt, if all who have it are men, as fathers are."""
    words = sign.heading.words
    genders = next((each.path.by_thing for each in evidence.signs if each.entry.relations[0].object == "gender"), {})
    holders = [TABLES["genders"].get(genders[thing][0].lower()) for thing in sign.path.by_thing if thing in genders]
    if words not in TABLES["kin_genders"] or len(holders) < _FEWEST_WITNESSES:
        return None
    if set(holders) != {TABLES["kin_genders"][words]}:
        return None
    article = "the" if words in LISTS["parents"] | LISTS["spouses"] else nouns.article(words)
    return Relation(f"{words} of", verb=(f"is {article} {words} of",), object="person")
