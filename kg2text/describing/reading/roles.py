"""What a graph says about a statement: when and where it held, by whom, in which unit, and how surely."""

from collections.abc import Mapping
from typing import NamedTuple

from kg2text.common.dates import Date
from kg2text.common.english.dictionary import TABLES
from kg2text.common.words import WORD
from kg2text.describing.facts.facts import Hit, Unsayable
from kg2text.describing.facts.values import Others, Quantity, Referent, Value, last_date, words_of
from kg2text.describing.reading.claims import Claim
from kg2text.describing.reading.following import follow_first
from kg2text.describing.reading.literals import read_number
from kg2text.describing.reading.values import Used, ValueReader, best_hits
from kg2text.graphs.terms import Literal

UNNAMED_HEDGE, QUALIFIED = "?", "qualified"
_NEVER = 9999  # The year by which a database says that there is no end.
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
        raise Unsayable(QUALIFIED)
    roles = _with_end(_said(hits, reader, used) | _share(hits, reader, used), hits.get("end", []))
    for hit in hits.get("unit", [])[:1]:
        used += hit.trail
        roles = roles._replace(unit=reader.unit(hit.term))
    for hit in hits.get("hedge", [])[:1]:
        used += hit.trail
        roles = _hedged(roles, words_of(_named_value(hit, "text", reader, [])) or UNNAMED_HEDGE)
    negated, ended = (_is_set(hits.get(role, []), reader, used) for role in ("negated", "ended"))
    return roles._replace(negated=roles.negated or negated, ended=roles.ended or ended)


def _is_set(hits: list[Hit], reader: ValueReader, used: Used) -> bool:
    used += hits[0].trail if hits else ()
    truth = reader.lexicon.truth(hits[0].term) if hits else False
    return isinstance(hits[0].term, str) if truth is None else truth  # What has an end's cause has ended.


def _hedged(roles: Roles, hedge: str) -> Roles:
    """A status may confirm a statement, end it, deny it or take it back. Any other is said beside it."""
    meaning = next((name for name, words in TABLES["hedges"].items() if hedge.lower() in words), "")
    if meaning == "withdrawn":
        raise Unsayable(QUALIFIED)
    if meaning in ("certain", "ended", "denied"):
        return roles._replace(ended=roles.ended or meaning == "ended", negated=meaning == "denied")
    return roles._replace(hedge=hedge)


def _share(hits: Mapping[str, list[Hit]], reader: ValueReader, used: Used) -> dict[str, tuple[Value, ...]]:
    for role in ("percentage", "share"):
        for hit in hits.get(role, [])[:1]:
            value = _named_value(hit, "number", reader, used)
            digits = read_number(words_of(value).removesuffix("%").strip()) if "%" in words_of(value) else None
            if role == "percentage" and isinstance(value, Quantity):
                digits = value.amount
            if value:
                return {"share": (value if digits is None else Quantity(digits, "%"),)}
    return {}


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
    if "end" in said and (not end or end.year == _NEVER):
        end = _end_in_words(words_of(said.pop("end")[0]))
    return Roles(said, ended=has_unknown_end or bool(end and not end.is_future))


def _end_in_words(text: str) -> Date | None:
    """`present` is no end, and `spring 1995` shows its year. Of any other, nobody knows whether it has come."""
    if not text or text.lower() in TABLES["hedges"]["open"]:
        return None
    years = [int(word) for word in WORD.findall(text) if len(word) == 4 and word.isdecimal()]
    if not years:
        raise Unsayable(QUALIFIED)
    return Date(max(years), 12, 31)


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
