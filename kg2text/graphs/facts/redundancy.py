"""Facts that others make needless."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from kg2text.graphs.facts.fact import Fact, Kind, Selection, Value
from kg2text.graphs.facts.relevance import INFOBOX, usual_name

_CURATED_ENOUGH = 5  # With this many facts from DBpedia's ontology, its raw infobox adds only noise.


def without_raw_infobox(facts: list[Fact], account: Selection) -> Iterator[Fact]:
    """Of DBpedia's raw infobox, keep only well-known links to things, if its ontology says enough."""
    is_curated = sum("dbpedia.org/ontology/" in fact.iri for fact in facts) >= _CURATED_ENOUGH
    for fact in facts:
        is_wanted = fact.entry.by_user or (fact.entry.name and all(value.node for value in fact.values))
        if is_curated and fact.iri.startswith(INFOBOX) and not is_wanted:
            for value in fact.values:
                account.omit("raw infobox", fact.predicate, value.name)
        else:
            yield fact


def without_repeats(facts: list[Fact], wording: Callable[[Fact], str], account: Selection) -> Iterator[Fact]:
    """Each thing that is said, once, however many vocabularies say it."""
    by_meaning: dict[tuple[str, ...], list[Fact]] = {}
    for fact in facts:
        by_meaning.setdefault(_meaning(wording(fact)), []).append(fact)
    for same in by_meaning.values():
        best, *others = sorted(same, key=_demerit)
        seen: set[object] = set()
        # A value stays under the predicate that stated it, unless another has the very same words.
        by_words: dict[str, Fact] = {}
        for fact in (best, *others):
            kept = []
            for value in fact.values:
                if (_identity(value) in seen and not (fact is best and fact.ordered)) or _adds_nothing(
                    value, fact, best
                ):
                    account.omit("duplicate", fact.predicate, value.name)
                else:
                    seen.add(_identity(value))
                    kept.append(value)
            earlier = by_words.get(fact.predicate, replace(fact, values=()))
            by_words[fact.predicate] = replace(earlier, values=(*earlier.values, *kept))
        yield from (fact for fact in by_words.values() if fact.values)


def _meaning(words: str) -> tuple[str, ...]:
    """What predicates that say the same share: `date of birth`, `has birth date` and `birth date` agree."""
    head, _, tail = usual_name(words.lower().removeprefix("has ")).partition(" of ")
    return (*tail.split(), *head.split())


def _demerit(fact: Fact) -> tuple[bool, ...]:
    """A user's pattern goes first, a curated predicate before a raw one, and a full date before a bare year."""
    is_year = fact.values[0].kind is Kind.PERIOD
    return not fact.entry.by_user, fact.iri.startswith(INFOBOX), is_year, not fact.entry.name


def _identity(value: Value) -> object:
    return value.name.casefold(), value.qualifier, value.node if value.details else ""


def _adds_nothing(value: Value, fact: Fact, best: Fact) -> bool:
    if fact is not best and (fact.iri.startswith(INFOBOX) or best.ordered or best.wording == "type"):
        return True
    days = (each.name for each in best.values[:9] if each.kind is Kind.DAY)
    return value.kind is Kind.PERIOD and any(day.endswith(f" {value.name}") for day in days)
