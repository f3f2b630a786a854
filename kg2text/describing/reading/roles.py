"""What a graph says about a statement: when and where it held, by whom, in which unit, and how surely."""

from collections.abc import Mapping
from typing import NamedTuple

from kg2text.describing.facts.facts import Hit, Unsayable
from kg2text.describing.facts.values import Others, Referent, Value, last_date, words_of
from kg2text.describing.reading.claims import Claim
from kg2text.describing.reading.following import follow_first
from kg2text.describing.reading.values import Used, ValueReader, best_hits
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
    roles = _with_end(_said(hits, reader, used), hits.get("end", []))
    for hit in hits.get("unit", [])[:1]:
        used += hit.trail
        roles = roles._replace(unit=reader.unit(hit.term))
    for hit in hits.get("hedge", [])[:1]:
        used += hit.trail
        roles = roles._replace(hedge=words_of(_named_value(hit, "text", reader, [])) or UNNAMED_HEDGE)
    for hit in hits.get("negated", [])[:1]:
        used += hit.trail
        roles = roles._replace(negated=bool(reader.lexicon.truth(hit.term)))
    return roles


def _said(hits: Mapping[str, list[Hit]], reader: ValueReader, used: Used) -> dict[str, tuple[Value, ...]]:
    said: dict[str, tuple[Value, ...]] = {}
    for role, takes in _SAID.items():
        own, most = hits.get(role, []), 1 if takes == "date" else _MOST_OF_A_ROLE
        values = [value for hit in own[:most] if (value := _named_value(hit, takes, reader, used))]
        if values and takes != "date" and len(own) > most:
            values.append(Others())
        if values:
            said[role] = tuple(dict.fromkeys(values))
    return said


def _with_end(said: dict[str, tuple[Value, ...]], end_hits: list[Hit]) -> Roles:
    end = last_date(next(iter(said.get("end") or said.get("time") or ()), None))
    has_unknown_end = "end" not in said and any(not isinstance(hit.term, Literal) for hit in end_hits)
    if "end" in said and not end:  # Such as `present`.
        del said["end"]
    return Roles(said, ended=has_unknown_end or bool(end and not end.is_future))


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
