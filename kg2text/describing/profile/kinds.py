"""Whether a class's things are people, places or neither, which settles their pronouns and their verbs."""

from collections import Counter
from collections.abc import Sequence

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS
from kg2text.describing.facts.values import KINDS
from kg2text.describing.lexicon.lookup import Lexicon
from kg2text.describing.profile.evidence import LIKELY, MOSTLY, SURE, Evidence, Sign, Verdict

_NO_PEOPLE, _UNKNOWN = KINDS - {"person"}, frozenset[str]()


def kinds_of(evidence: Evidence, verdict: Verdict, open_signs: Sequence[Sign], lexicon: Lexicon) -> frozenset[str]:
    """What they may be; empty if that is not known. `open_signs` are those that no lexicon vouches for."""
    if evidence.kind:
        return frozenset({evidence.kind})
    if evidence.are_titled:
        return _NO_PEOPLE
    if evidence.has_peers:
        return _by_names_and_paths(evidence, lexicon) or _by_verdict(evidence, verdict)
    # A `founder` is said of a person, or by one, so it cannot show which a lone thing is.
    if any(sign.words[-1] in LISTS["heads_of_things"] for sign in open_signs):
        return _UNKNOWN
    # One thing is little to go by, so its name must agree.
    agrees = nouns.may_name_a_person(evidence.profile.names[0]) == (_likeliest(verdict)[0] == "person")
    return _by_verdict(evidence, verdict) if agrees else _UNKNOWN


def contradicts_its_noun(evidence: Evidence) -> bool:
    """The rows of `house.csv` are no houses if they have a gender."""
    return _have_genders(evidence) and not evidence.profile.name and evidence.kind in ("place", "organisation", "event")


def _by_names_and_paths(evidence: Evidence, lexicon: Lexicon) -> frozenset[str]:
    """What mostly has names such as `Oakby Airport` is a place, and what has a spouse and a birthplace a person."""
    names = evidence.profile.names
    lasts = (name.lower().rpartition(" ")[2] if " " in name else "" for name in names)
    kind, count = Counter(lexicon.nouns.get(last, "") for last in lasts).most_common(1)[0]
    if kind and count > MOSTLY * len(names):
        return frozenset({kind})
    meanings = (sign.entry.relations[0] for sign in evidence.signs if sign.path.is_direct)
    if sum(each.of == {"person"} and not each.otherwise for each in meanings) > 1:
        return frozenset({"person"})
    return _UNKNOWN


def _have_paths_of_things(evidence: Evidence) -> bool:
    """A person has no album and no running time."""
    meanings = [sign.entry.relations[0] for sign in evidence.signs if sign.path.is_direct]
    of_things = sum("person" not in each.of for each in meanings)
    return of_things > 1 and not (_have_genders(evidence) or any(each.of == {"person"} for each in meanings))


def _by_verdict(evidence: Evidence, verdict: Verdict) -> frozenset[str]:
    kind, chance = _likeliest(verdict)
    if kind == "person" and evidence.names.sentence_case > 1 - MOSTLY:  # No one is called `Panic disorder`.
        return _NO_PEOPLE
    is_likely = chance > (LIKELY if evidence.has_peers else SURE)
    if is_likely and kind == "place":
        return frozenset({kind})
    if evidence.has_peers and _have_names_of_things(evidence):
        return _NO_PEOPLE
    if is_likely and kind == "person":
        return frozenset({kind})
    if evidence.has_peers and _have_paths_of_things(evidence):
        return _NO_PEOPLE
    is_no_person = verdict.kinds.get("person", 1) < (1 - SURE) / (1 if evidence.has_peers else 3)
    return _NO_PEOPLE if is_no_person else _UNKNOWN


def _have_names_of_things(evidence: Evidence) -> bool:
    """As `Snow Bunting` and `Route 4` are, where hardly one is like `Ana Vell`."""
    names = evidence.profile.names
    if _have_genders(evidence) or sum(map(nouns.may_name_a_person, names)) > (1 - SURE) / 2 * len(names):
        return False
    return evidence.names.words > 1 - LIKELY or sum(map(nouns.names_no_person, names)) > LIKELY * len(names)


def _have_genders(evidence: Evidence) -> bool:
    return any(sign.entry.relations[0].object == "gender" for sign in evidence.signs)


def _likeliest(verdict: Verdict) -> tuple[str, float]:
    return max(verdict.kinds.items(), key=lambda pair: pair[1], default=("", 0.0))
