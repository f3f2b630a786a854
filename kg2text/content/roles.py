"""What a graph says about a statement: when and where it held, by whom, in which unit, and how surely."""

from collections.abc import Mapping
from typing import NamedTuple

from kg2text.content.claims import Claim
from kg2text.content.facts import Unsayable
from kg2text.content.paths import Hit, follow_first
from kg2text.content.reading import Used, ValueReader, best_hits
from kg2text.content.values import Others, Referent, Value, last_date, words_of
from kg2text.graphs.terms import Literal

UNNAMED_HEDGE = "?"
_MOST_OF_A_ROLE = 8
# Each role that is said, and the kind of object that it takes.
_SAID = {"agent": "agent", "place": "place", "part": "", "time": "date", "start": "date", "end": "date"}


class Roles(NamedTuple):
    said: Mapping[str, tuple[Value, ...]] = {}
    unit: str = ""
    hedge: str = ""
    negated: bool = False
    ended: bool = False


def read_roles(claim: Claim, reader: ValueReader, used: Used) -> Roles:
    if not claim.holder:
        return Roles()
    if reader.view.is_doubted(claim.holder):
        raise Unsayable("low confidence")
    paths = claim.entry.roles or reader.lexicon.roles
    hits = {role: best_hits(follow_first(reader.view, claim.holder, paths[role])) for role in paths}
    if hits.get("restriction"):
        raise Unsayable("qualified")
    said = {}
    for role, takes in _SAID.items():
        own = hits.get(role, [])[: 1 if takes == "date" else _MOST_OF_A_ROLE]
        if values := [value for hit in own if (value := _named_value(hit, takes, reader, used))]:
            is_cut = takes != "date" and len(hits[role]) > len(own)
            said[role] = (*dict.fromkeys(values), *([Others()] if is_cut else []))
    unit, hedge, negated = (next(iter(hits.get(role, ())), None) for role in ("unit", "hedge", "negated"))
    used += [statement for hit in (unit, hedge, negated) if hit for statement in hit.trail]
    end = last_date(next(iter(said.get("end") or said.get("time") or ()), None))
    has_unknown_end = "end" not in said and any(not isinstance(hit.term, Literal) for hit in hits.get("end", ()))
    if "end" in said and not end:  # Such as `present`.
        del said["end"]
    return Roles(
        said,
        reader.unit(unit.term) if unit else "",
        words_of(_named_value(hedge, "text", reader, [])) or UNNAMED_HEDGE if hedge else "",
        bool(negated and reader.lexicon.truth(negated.term)),
        has_unknown_end or bool(end and not end.is_future),
    )


def _named_value(hit: Hit, takes: str, reader: ValueReader, used: Used) -> Value | None:
    own: Used = []
    try:
        value = reader.read(hit, takes, own)
    except Unsayable:
        return None
    if isinstance(value, Referent) and not value.name:
        return None
    used += own
    return value
