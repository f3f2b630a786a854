"""Clauses that share a verb, a noun or an agent, made one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from kg2text.content.values import Date, Interval
from kg2text.english import nouns, values, verbs
from kg2text.english.clauses import Clause
from kg2text.english.spans import CLOSING, Part, Span, Spans, stripped, words
from kg2text.graphs.words import PREPOSITIONS

# The order in which one event's complements are said: died of a fever in Tarn on 2 March 1877.
_ORDER_OF_COMPLEMENTS = ("", "other", "by", "place", "time")
_MOST_JOINED_VERBS = 3


def fuse(clauses: Sequence[Clause]) -> list[Clause]:
    """`clauses`, with each event's in one, one for all that a subject is, and one for all that an agent did to it."""
    fused: list[list[Clause]] = []
    open_groups: dict[tuple[object, ...], list[Clause]] = {}
    for clause in clauses:
        slot = _complement(clause)
        key = (clause.subject, clause.verb, clause.is_kind)
        group = open_groups.get(key) if slot is not None or clause.is_kind else None
        if group and (clause.is_kind or slot not in map(_complement, group)):
            group.append(clause)
        else:
            fused.append([clause])
            if slot is not None or clause.is_kind:
                open_groups.setdefault(key, fused[-1])
    joined = [each[0] if len(each) == 1 else _one_kind(each) if each[0].is_kind else _one_event(each) for each in fused]
    return _with_agents_once(joined)


def _with_agents_once(clauses: list[Clause]) -> list[Clause]:
    """`is owned by Ana` and `is operated by Ana` as `is owned and operated by Ana`."""
    groups: dict[object, list[Clause]] = {}
    for clause in clauses:
        auxiliary, _, participle = clause.verb.partition(" ")
        is_passive = participle.isalpha() and clause.rest and clause.rest[0].text == " by "
        # A bare predicate's wording may be a model's, whose texts did not join it to others.
        if is_passive and not (clause.frame.is_fixed or clause.facts[0].is_bare):
            key = clause.subject, auxiliary, tuple((span.text, span.referent) for span in clause.rest)
            if len(groups.setdefault(key, [])) < _MOST_JOINED_VERBS:
                groups[key].append(clause)
                continue
        groups[clause] = [clause]
    return [each[0] if len(each) == 1 else _one_agent(each) for each in groups.values()]


def _one_agent(clauses: list[Clause]) -> Clause:
    first = clauses[0]
    participles = values.joined(list(dict.fromkeys(each.verb.partition(" ")[2] for each in clauses)))
    return replace(
        first,
        facts=tuple(fact for each in clauses for fact in each.facts),
        verb=f"{first.verb.partition(' ')[0]} {participles}",
        modifier=words(participles) + first.rest if all(each.modifier for each in clauses) else (),
        attribute=(),
        rivals=(),
    )


def _complement(clause: Clause) -> str | None:
    """Which complement of a past event a clause gives; None if it tells of no such event."""
    first = clause.facts[0]
    is_event = clause.verb not in ("", "was", "had", "did") and verbs.is_past(clause.verb) and not clause.noun
    is_told_in_past = (
        (verbs.is_past(clause.frame.pattern) or first.subject.kinds == {"event"})
        and clause.rest
        and clause.rest[-1].part is not Part.WORDS
    )
    if not (is_event and is_told_in_past) or first.negated or first.roles.keys() - {"place"} or first.value is None:
        return None
    if isinstance(first.value, Date | Interval) or first.relation.object == "date":
        return "time" if len(clause.facts) == 1 or first.relation.once else None
    lead = clause.rest[0].text.split() if clause.rest[0].part is Part.WORDS else []
    if len(lead) > 1 or (lead and lead[0] not in PREPOSITIONS):
        return None
    return "" if not lead else "by" if lead == ["by"] else "place" if lead[0] in ("in", "at") else "other"


def _one_event(clauses: list[Clause]) -> Clause:
    ordered = sorted(clauses, key=lambda each: _ORDER_OF_COMPLEMENTS.index(_complement(each) or ""))
    rest = Spans()
    for clause in ordered:
        rest += (CLOSING, *clause.rest) if rest and ", " in rest[-1].text else clause.rest
    auxiliary, _, participle = clauses[0].verb.partition(" ")
    modifier = words(participle) + rest if auxiliary == "was" and participle else ()
    facts = tuple(fact for clause in clauses for fact in clause.facts)
    return replace(clauses[0], facts=facts, rest=rest, modifier=modifier, attribute=(), rivals=())


def _one_kind(clauses: list[Clause]) -> Clause:
    """`is a writer` and `is a humorist` as `is a writer and humorist`."""
    kinds = [span for clause in clauses for span in clause.rest if span.fact]
    rest = words(f" {nouns.article(kinds[0].text)} ")
    for joint, span in zip(values.joints([each.text for each in kinds]), kinds, strict=True):
        rest += (*words(joint), span)
    return replace(clauses[0], facts=tuple(fact for each in clauses for fact in each.facts), rest=rest, rivals=())


def is_participial(clause: Clause) -> bool:
    """Whether a clause's modifier begins with a verb, as `directed by` does and `in` does not."""
    return bool(clause.modifier) and _begins_with_verb(clause.modifier[0].text)


@lru_cache(maxsize=1 << 12)
def _begins_with_verb(text: str) -> bool:
    first = text.strip().partition(" ")[0]
    return bool(verbs.base_of_participle(first) or verbs.is_gerund(first) or verbs.is_adverb(first))


def noun_phrase(kind: Clause, before: Sequence[Clause], after: Sequence[Clause]) -> Clause:
    """`is a film` with attributes and modifiers: `is a 1981 film directed by A and written by B`."""
    start = next(at for at, span in enumerate(kind.rest) if span.fact)
    head = kind.rest[start:]
    rest = Spans()
    for clause in sorted(before, key=lambda each: not isinstance(each.facts[0].value, Date)):
        *spans, last = clause.attribute
        # The genre `crime film` and the class `film` make `a crime film`.
        if f" {last.text} " not in f" {head[0].text} ":
            rest += (*spans, last._replace(text=last.text.removesuffix(f" {head[0].text}")), Span(" "))
    rest = words(f" {nouns.article(rest[0].text)} ") + rest if rest else kind.rest[:start]
    rest += head
    placed = sorted((each for each in after if not is_participial(each)), key=lambda each: each.verb.startswith("ha"))
    acting = [each for each in after if is_participial(each)]
    for previous, clause in zip([None, *placed], placed, strict=False):
        is_within = previous and _preposition(previous) == _preposition(clause) == "in" and previous.last_named
        # `in Drammen` and `in Norway` make `in Drammen, Norway`.
        if is_within and clause.last_named:
            rest += (Span(", "), *clause.modifier[1:], CLOSING)
        elif previous and _preposition(previous) == _preposition(clause):
            rest += (Span(" and " if clause.modifier[0].text.endswith(" ") else " and"), *clause.modifier[1:])
        else:
            rest += (Span(" "), *clause.modifier)
    if acting:
        is_set_off = placed or kind.subject.is_person or len(kind.facts) > 1
        rest += words(", " if is_set_off else " ") + listed([each.modifier for each in acting])
    facts = tuple(fact for clause in (kind, *before, *after) for fact in clause.facts)
    return replace(kind, facts=facts, rest=rest, rivals=())


def _preposition(clause: Clause) -> str:
    return clause.modifier[0].text.strip()


def listed(phrases: Sequence[Spans]) -> Spans:
    """Phrases joined by commas and `and`. A comma before `and` keeps it apart from a list inside a phrase."""
    spans = phrases[0]
    for number, phrase in enumerate(phrases[1:], 2):
        has_list = any(" and " in span.text or span.text == ", " for span in spans if span.part is Part.WORDS)
        has_list |= ", " in spans[-1].text
        spans += words(", " if number < len(phrases) else ", and " if has_list and len(phrases) == 2 else " and ")
        spans += phrase
    return spans


def predicate(clauses: Sequence[Clause]) -> Spans:
    """Verb phrases in a list. The first ones say an auxiliary, or the verb `has`, once if they share it.

    Later ones repeat it, or a reader would meet `and` twice with nothing to tell which joins what.
    """
    runs: list[list[Spans]] = []
    previous = ""
    for clause in clauses:
        shared, rest = _shared_start(clause)
        if shared and shared == previous and len(runs) == 1:
            runs[-1].append(rest)
        else:
            runs.append([words(clause.verb) + clause.rest])
        previous = shared
    return listed([listed(run) for run in runs])


def _shared_start(clause: Clause) -> tuple[str, Spans]:
    auxiliary, _, main = clause.verb.partition(" ")
    if clause.facts[0].negated or not clause.rest or any(span.part is Part.OWN for span in clause.rest):
        return "", ()
    if main and auxiliary in ("is", "was"):
        return auxiliary, words(main) + clause.rest
    lead = clause.rest[0].text.split()
    if clause.verb == "is" and len(lead) > 1 and lead[1] in PREPOSITIONS and lead[0] not in PREPOSITIONS | {"part"}:
        return f"is {lead[0]}", words(clause.rest[0].text.lstrip().partition(" ")[2]) + clause.rest[1:]
    if clause.rest[-1].part is Part.WORDS and not main and not lead:  # It takes this to prepare and that to cook.
        return f"{clause.verb} ", stripped(clause.rest)
    if clause.verb in ("is", "was") and lead and lead[0] in PREPOSITIONS:  # Not: is about rye and in English.
        return f"{clause.verb} {lead[0]} ", stripped(clause.rest)
    return (f"{clause.verb} ", stripped(clause.rest)) if clause.verb in ("has", "had") else ("", ())
