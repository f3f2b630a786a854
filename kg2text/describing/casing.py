"""Common nouns that a graph writes with a capital, as Wikipedia's titles have one whatever they name."""

import re
from dataclasses import replace

from kg2text.graphs.facts.fact import Fact, Kind, Value

# Predicates whose values the writers of WebNLG's training texts mostly put in lower case.
_OF_COMMON_NOUNS = re.compile(
    r"(?:.* )?(?:genre|ingredients?|stylistic origin|course|type|instrument|derivative|status|industry|material|"
    r"body style|death cause|service|position|colou?r)"
)
_ROLE = re.compile(r".*(?:er|or|ist|ian|ant|ot|ect|ess|ete|aut)")
_OF_A_PEOPLE = re.compile(r"[A-Z]\w+(?:ish|an|ese|tic|tin|ch) ")


def with_common_nouns(facts: list[Fact]) -> list[Fact]:
    """`facts`, with `Sweet potato` as `sweet potato` wherever it stands. A user's own pattern gets names as given."""
    common = {value.name for fact in facts for value in fact.values if _is_common(value, fact)}

    def cased(value: Value) -> Value:
        return replace(value, name=value.name.lower(), as_given=value.name) if value.name in common else value

    if not common:
        return facts
    return [
        f if f.entry.by_user else replace(f, subject=cased(f.subject), values=tuple(map(cased, f.values)))
        for f in facts
    ]


def _is_common(value: Value, fact: Fact) -> bool:
    name = value.name
    if (
        value.kind not in (Kind.THING, Kind.TEXT)
        or not re.fullmatch(r"[A-Z][a-z]{2}[a-z -]*", name)
        or _OF_A_PEOPLE.match(name)
    ):
        return False
    if fact.wording in ("occupation", "job title"):
        return bool(_ROLE.fullmatch(name))
    return name != fact.subject.name and bool(_OF_COMMON_NOUNS.fullmatch(fact.wording))
