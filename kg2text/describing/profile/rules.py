"""A verdict on a class by rules alone, as `--model template` has it."""

from kg2text.common.english import nouns, verbs
from kg2text.common.english.dictionary import LISTS, parts_of_speech
from kg2text.describing.facts.codes import name_of_code
from kg2text.describing.facts.facts import MINOR_RANK
from kg2text.describing.facts.values import Code
from kg2text.describing.profile.evidence import MOSTLY, Evidence, Opinion, Role, Sign, Verdict
from kg2text.describing.profile.profile import Kind
from kg2text.describing.profile.ranges import bounds_a_time

_RANKS = {
    Role.KIND: 1,
    Role.PLACE: 1,
    Role.TIME: 2,
    Role.DESCRIPTION: 2,
    Role.NAME: 5,
    Role.CODE: 5,
    Role.RECORD: 5,
    Role.COPY: 5,
}
_FEW_THINGS = 5
_SKIPS = {"name": Role.ALIAS, "provenance": Role.RECORD, "prose": Role.DESCRIPTION}


def by_rules(evidence: Evidence) -> Verdict:
    roles = [role_by_rules(sign, evidence) for sign in evidence.signs]
    opinions = [Opinion({role: 1.0}, _rank(sign, role)) for sign, role in zip(evidence.signs, roles, strict=True)]
    return Verdict(opinions, {})


def role_by_rules(sign: Sign, evidence: Evidence) -> Role:
    path, takes, words = sign.path, sign.entry.relations[0].object, sign.words
    if sign.entry.skip or path.kind is Kind.ADDRESS:
        return _SKIPS.get(sign.entry.skip, Role.CODE)
    if sign.is_copy:
        return Role.COPY
    if is_a_flag(sign):
        return Role.FLAG
    if takes == "class":
        return Role.KIND
    if path.kind is Kind.PROSE or takes == "prose":
        return Role.DESCRIPTION
    if not LISTS["record_keeping"].isdisjoint(words):
        return Role.RECORD
    if words[-1] in LISTS["coding"]:
        return Role.CODE
    if words[-1] in LISTS["naming"] and not any(evidence.profile.names) and path.most == 1 and path.kind is Kind.TEXT:
        return Role.NAME
    return _by_its_values(sign, evidence)


def _by_its_values(sign: Sign, evidence: Evidence) -> Role:
    path, head = sign.path, nouns.head(" ".join(sign.words))
    if path.kind is Kind.DATE or is_a_year(sign):
        return Role.TIME
    if path.kind in (Kind.NUMBER, Kind.MEASURE):
        return (
            Role.COUNT
            if path.are_whole and not sign.heading.unit and (nouns.is_plural(head) or head == "number")
            else Role.MEASURE
        )
    if (
        sign.shapes.codes > MOSTLY
        and len(evidence.profile.nodes) > _FEW_THINGS
        and not sign.entry.relations[0].is_worded
    ):
        return Role.CODE
    return Role.PLACE if is_a_place(sign) and evidence.kind in ("place", "organisation", "event") else Role.FACT


def is_a_flag(sign: Sign) -> bool:
    first, last = sign.words[0], sign.words[-1]
    is_a_state = (
        first in LISTS["flag_openers"]
        or (parts_of_speech(last) == {"adj"})
        or last in LISTS["one_is"] | LISTS["adjectives"]
    )
    return sign.has_truths or (sign.has_bits and is_a_state and not nouns.is_plural(last))


def is_a_year(sign: Sign) -> bool:
    words = sign.words
    is_dated = not (LISTS["times"] | LISTS["dated"]).isdisjoint(words) or sign.entry.relations[0].object == "date"
    is_dated |= bounds_a_time(words) and (len(words) > 1 or sign.path.distinct > 1)  # One `from` may be a price.
    # One number after `injured` is no year, but a whole column of such numbers is.
    is_done = verbs.base_of_participle(words[-1]) and "noun" not in parts_of_speech(words[-1])
    is_told = bool(is_done) and (len(words) > 1 or sign.path.distinct > _FEW_THINGS or _counts_nothing(words[-1]))
    counts = nouns.is_plural(words[-1]) and nouns.singular(words[-1]) not in LISTS["times"]  # Registered voters.
    return sign.path.has_years and not (sign.heading.unit or sign.is_a_rate or counts) and (is_dated or is_told)


def _counts_nothing(participle: str) -> bool:
    return verbs.base_of_participle(participle) not in LISTS["quantifying"] | LISTS["with_a_count"]


def is_a_place(sign: Sign) -> bool:
    """A `home town` or a `host country` may be anything but where the thing is."""
    *before, last = sign.words
    may_be_short = last in LISTS["divisions"] | LISTS["countries"]  # As in `Tarn, KY`.
    has_capitals = sign.shapes.titles + sign.shapes.capitals * (may_be_short or sign.shapes.codes < 1 - MOSTLY) > MOSTLY
    is_named = sign.path.kind in (Kind.TEXT, Kind.THING) and has_capitals and sign.shapes.digits < 1 - MOSTLY
    if last in LISTS["states"] and sign.shapes.words > MOSTLY > sign.shapes.capitals:  # As `Poor` is.
        return False
    return last in LISTS["places"] and set(before) <= LISTS["locating"] and is_named and sign.path.is_direct


def has_country_codes(sign: Sign) -> bool:
    codes = [text for text, _ in sign.path.values if len(text) == 2 and text.isupper()]
    is_coded = sign.words[-1] in LISTS["countries"] and len(codes) == len(sign.path.values) > 1
    return is_coded and all(name_of_code(Code("country", each)) for each in codes)


def _rank(sign: Sign, role: Role) -> float:
    relation = sign.entry.relations[0]
    if role in _RANKS:
        return _RANKS[role]
    if sign.family or relation.rank >= MINOR_RANK or not sign.path.is_direct:
        return 4
    return 1.5 + relation.rank / 40 if relation.is_worded else 3
