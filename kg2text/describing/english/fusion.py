"""Clauses that share a verb, a noun or an agent, made one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from kg2text.common.dates import Date, Interval
from kg2text.common.english import nouns, verbs
from kg2text.common.words import PREPOSITIONS
from kg2text.describing.english import values
from kg2text.describing.english.clauses import Clause
from kg2text.describing.english.spans import CLOSING, Part, Span, Spans, stripped, words
from kg2text.describing.facts.facts import Origin

# The order in which one event's complements are said: died of a fever in Tarn on 2 March 1877.
_ORDER_OF_COMPLEMENTS = ("", "other", "by", "place", "time")
_COMPLEMENTS = {"": "", "by": "by", "in": "place", "at": "place"}  # By the word after the verb.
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
        is_passive = len(clause.verb.chain) == 1 and clause.verb.passive and clause.lead == ["by"]
        # A bare predicate's wording may be a model's, whose texts did not join it to others.
        if is_passive and not (clause.frame.is_fixed or clause.facts[0].origin is Origin.BARE):
            key = clause.subject, clause.verb.finite, tuple((span.text, span.referent) for span in clause.rest)
            if len(groups.setdefault(key, [])) < _MOST_JOINED_VERBS:
                groups[key].append(clause)
                continue
        groups[clause] = [clause]
    return [each[0] if len(each) == 1 else _one_agent(each) for each in groups.values()]


def _one_agent(clauses: list[Clause]) -> Clause:
    first = clauses[0]
    participles = values.joined(list(dict.fromkeys(each.verb.passive for each in clauses)))
    return replace(
        first,
        facts=tuple(fact for each in clauses for fact in each.facts),
        verb=first.verb._replace(chain=(participles,)),
        modifier=words(participles) + first.rest if all(each.modifier for each in clauses) else (),
        attribute=(),
        rivals=(),
    )


def _tells_a_past_event(clause: Clause) -> bool:
    first = clause.facts[0]
    if clause.noun or not clause.verb.is_past or clause.verb.is_just("was", "had", "did"):
        return False
    if first.negated or first.roles.keys() - {"place"} or first.value is None:
        return False
    ends_in_a_value = bool(clause.rest) and clause.rest[-1].part is not Part.WORDS
    return ends_in_a_value and (clause.frame.is_past or first.subject.kinds == {"event"})


def _complement(clause: Clause) -> str | None:
    """Which complement of a past event a clause gives; None if it tells of no such event."""
    first = clause.facts[0]
    if not _tells_a_past_event(clause):
        return None
    if isinstance(first.value, Date | Interval) or first.relation.object == "date":
        return "time" if len(clause.facts) == 1 or first.relation.once else None
    lead = " ".join(clause.lead)
    is_apposed = first.relation.is_induced and clause.lead[1:2] == ["the"]  # In the journal Tarn Review.
    return _COMPLEMENTS.get(lead, "other" if (clause.lead[0] if is_apposed else lead) in PREPOSITIONS else None)


def _one_event(clauses: list[Clause]) -> Clause:
    ordered = sorted(clauses, key=lambda each: _ORDER_OF_COMPLEMENTS.index(_complement(each) or ""))
    rest = Spans()
    for clause in ordered:
        rest += (CLOSING, *clause.rest) if rest and ", " in rest[-1].text else clause.rest
    modifier = words(clauses[0].verb.passive) + rest if clauses[0].verb.passive else ()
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
    rest = _with_attributes(kind, before)
    placed = [each for each in after if not is_participial(each)]
    rest += _placing(sorted(placed, key=lambda each: each.verb.finite.startswith("ha")))
    if acting := list(filter(is_participial, after)):
        is_set_off = placed or kind.subject.is_person or len(kind.facts) > 1
        rest += words(", " if is_set_off else " ") + listed([each.modifier for each in acting])
    facts = tuple(fact for clause in (kind, *before, *after) for fact in clause.facts)
    return replace(kind, facts=facts, rest=rest, rivals=())


def _with_attributes(kind: Clause, attributes: Sequence[Clause]) -> Spans:
    head = kind.rest[next(at for at, span in enumerate(kind.rest) if span.fact) :]
    before = Spans()
    for clause in sorted(attributes, key=lambda each: not isinstance(each.facts[0].value, Date)):
        *spans, last = clause.attribute
        # The genre `crime film` and the class `film` make `a crime film`.
        if f" {last.text} " not in f" {head[0].text} ":
            before += (*spans, last._replace(text=last.text.removesuffix(f" {head[0].text}")), Span(" "))
    return words(f" {nouns.article(before[0].text)} ") + before + head if before else kind.rest


def _placing(clauses: Sequence[Clause]) -> Spans:
    """Modifiers that begin with a preposition, which neighbours share."""
    spans = Spans()
    for previous, clause in zip([None, *clauses], clauses, strict=False):
        if not previous or _preposition(previous) != _preposition(clause):
            spans += (Span(" "), *clause.modifier)
        elif _preposition(clause) == "in" and previous.last_named and clause.last_named:
            spans += (Span(", "), *map(_as_in_an_address, clause.modifier[1:]), CLOSING)  # in Drammen, Norway
        else:
            spans += (Span(" and " if clause.modifier[0].text.endswith(" ") else " and"), *clause.modifier[1:])
    return spans


def _as_in_an_address(span: Span) -> Span:
    """`Boston, USA` has no article."""
    return span._replace(part=Part.BARE_VALUE) if span.fact and span.fact.relation.is_induced else span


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
            runs.append([words(str(clause.verb)) + clause.rest])
        previous = shared
    return listed([listed(run) for run in runs])


def _shared_start(clause: Clause) -> tuple[str, Spans]:
    """What a clause may leave unsaid after one that begins alike, and the rest of it."""
    verb, lead = clause.verb, clause.lead
    if clause.facts[0].negated or (clause.facts[0].ended and verb.passive) or not clause.rest or clause.has_possessive:
        return "", ()
    if verb.passive:
        return verb.finite, words(verb.passive) + clause.rest
    if verb.is_just("is") and _is_adjective_and_preposition(lead):
        return f"is {lead[0]}", words(clause.rest[0].text.lstrip().partition(" ")[2]) + clause.rest[1:]
    if verb.is_just("is", "was") and PREPOSITIONS.intersection(lead[:1]):  # Not: is about rye and in English.
        return f"{verb} {lead[0]} ", stripped(clause.rest)
    if clause.facts[0].origin is not Origin.USER and not verb.chain and PREPOSITIONS.intersection(lead[:1]):
        return f"{verb} {lead[0]} ", stripped(clause.rest)  # It belongs to this and to that.
    # It takes this to prepare and that to cook.
    wraps_its_value = clause.rest[-1].part is Part.WORDS and not (verb.chain or lead)
    return (f"{verb} ", stripped(clause.rest)) if wraps_its_value or verb.is_just("has", "had") else ("", ())


def _is_adjective_and_preposition(lead: list[str]) -> bool:
    return len(lead) > 1 and lead[1] in PREPOSITIONS and lead[0] not in PREPOSITIONS | {"part"}
