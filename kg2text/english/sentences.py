"""The sentences that the grammar proposes for a group of clauses. Each of them states all of its facts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import permutations
from typing import NamedTuple

from kg2text.content.facts import Fact
from kg2text.content.values import Referent
from kg2text.english.clauses import Clause, as_verb
from kg2text.english.frames import Form
from kg2text.english.fusion import is_participial, listed, noun_phrase
from kg2text.english.spans import CLOSING, Part, Span, Spans, mention, punctuated, words

_MOST_REORDERED, _MOST_ATTRIBUTES = 3, 2
AS_VERB_COST = 3.0

Hanging = Mapping[Referent, list[Clause]]


class Proposal(NamedTuple):
    spans: Spans
    clauses: tuple[Clause, ...]  # Those of the main subject, in the order said.
    cost: float  # The template takes the least.

    @property
    def facts(self) -> list[Fact]:
        return list(dict.fromkeys(fact for clause in self.clauses for fact in clause.facts))


class Aside(Enum):
    """How a clause hangs on the thing that it is about."""

    WHICH = auto()  # Tarn, which is in Tarnland
    WHO = auto()
    REDUCED = auto()  # Tarn, in Tarnland
    PLACE = auto()  # Tarn, Tarnland


def can_share_a_sentence(clauses: Sequence[Clause]) -> bool:
    """Whether each clause is about the first one's subject, or about the thing that an earlier one ends with."""
    reached = {clauses[0].subject}
    for clause in clauses:
        if clause.subject not in reached or (clause.frame.form is Form.SENTENCE and len(clauses) > 1):
            return False
        reached.add(clause.last_named or clause.subject)
    return True


def propose(clauses: Sequence[Clause], any_order: bool, goes_on: bool, with_variants: bool = True) -> list[Proposal]:
    """The distinct sentences for `clauses`, the grammar's favourite first.

    Args:
        clauses: They `can_share_a_sentence`.
        any_order: Whether nothing ranks them, so that they may be said in any order.
        goes_on: Whether the sentence before has the same subject, which may then become a pronoun.
    """
    proposals = list(_arrangements(clauses, any_order, goes_on))
    variants = [[*clauses[:at], rival, *clauses[at + 1 :]] for at, each in enumerate(clauses) for rival in each.rivals]
    for variant in filter(can_share_a_sentence, variants):
        proposals += sorted(_arrangements(variant, False, goes_on), key=lambda each: each.cost)[:2]
    if with_variants and any(clause.noun for clause in clauses):
        variant = [as_verb(each) if each.subject == clauses[0].subject else each for each in clauses]
        parts = [variant] if can_share_a_sentence(variant) else []
        proposals += [p._replace(cost=p.cost + AS_VERB_COST) for each in parts for p in list(_arrangements(each, False, goes_on))[:1]]  # fmt: skip
    distinct: dict[Spans, Proposal] = {}
    for proposal in sorted(proposals, key=lambda each: each.cost):
        distinct.setdefault(spans := punctuated(proposal.spans), proposal._replace(spans=spans))
    return list(distinct.values())


def _arrangements(clauses: Sequence[Clause], any_order: bool, goes_on: bool) -> Iterator[Proposal]:
    subject, hanging = clauses[0].subject, dict[Referent, list[Clause]]()
    for clause in clauses:
        hanging.setdefault(clause.subject, []).append(clause)
    own = hanging.pop(subject)
    # What a thing is comes first; a noun clause changes the subject, and a clause with an aside is best last.
    usual = tuple(sorted(own, key=lambda each: (not each.is_kind, bool(each.noun), each.last_named in hanging)))
    orders = permutations(usual) if any_order and len(own) <= _MOST_REORDERED else [usual]
    frames_cost = sum(clause.frame.cost for clause in clauses)
    for order in orders:
        for style, cost in _styles(hanging):
            unused = dict(hanging)
            full = [_with_aside(clause, unused, style) for clause in order]
            for spans, own_cost in _shapes(full, goes_on):
                yield Proposal(spans, tuple(full), frames_cost + cost + own_cost + (0.5 if order != usual else 0))


def _styles(hanging: Hanging) -> Iterator[tuple[Aside, float]]:
    yield Aside.WHICH, 0.0
    if any(not (thing.is_thing or thing.is_person) for thing in hanging):
        yield Aside.WHO, -0.1 if all(thing.kinds <= {"person", "organisation"} for thing in hanging) else 0.1
    if hanging:
        yield Aside.REDUCED, 0.2
        yield Aside.PLACE, -0.2


def _with_aside(clause: Clause, hanging: dict[Referent, list[Clause]], style: Aside) -> Clause:
    """`clause`, followed by those about the thing that it ends with. They leave `hanging`."""
    thing = clause.last_named
    if thing not in hanging:
        return clause
    about = [_with_aside(each, hanging, style) for each in sorted(hanging.pop(thing), key=lambda c: bool(c.noun))]
    first, is_alone = about[0], len(about) == 1
    is_within = is_alone and first.modifier and first.modifier[0].text == "in " and thing.kinds == {"place"}
    if style is Aside.PLACE and is_within:
        aside = first.modifier[1:]
    elif first.is_kind and all(each.modifier for each in about[1:]):
        phrase = noun_phrase(first, (), about[1:]).rest
        aside = (phrase[0]._replace(text=phrase[0].text.lstrip()), *phrase[1:])
    elif style is Aside.REDUCED and all(each.modifier for each in about):
        aside = listed([each.modifier for each in about])
    else:
        pronoun = "who " if first.subject.is_person or (style is Aside.WHO and not first.subject.is_thing) else "which "
        acting = [each for each in about if not each.noun]
        parts = [words(pronoun) + _predicate(acting)] if acting else []
        aside = listed(parts + [words(f"whose {each.noun} {each.verb}") + each.rest for each in about if each.noun])
    aside = (Span(", "), *aside, CLOSING)
    facts = clause.facts + tuple(fact for each in about for fact in each.facts)
    modifier = clause.modifier + aside if clause.modifier and clause.modifier[-1] == clause.rest[-1] else ()
    return replace(clause, facts=facts, rest=clause.rest + aside, modifier=modifier, attribute=())


def _shapes(clauses: list[Clause], goes_on: bool) -> Iterator[tuple[Spans, float]]:
    """The ways to put clauses with one subject in one sentence, in this order."""
    first, *others = clauses
    if first.frame.form is Form.SENTENCE:
        yield first.rest, 0.0
        return
    if first.is_kind and others:
        before = [each for each in others if each.attribute][:_MOST_ATTRIBUTES]
        for attributes, cost in ((before, -2.0), ([], -1.0)):
            after = [each for each in others if each.modifier and each not in attributes]
            left = [each for each in others if each not in attributes and each not in after]
            if attributes or after:
                phrase = noun_phrase(first, attributes, after)
                yield _statement([phrase, *left]), cost
                if left and not after and not any(each.noun for each in left):
                    relative = " who " if first.subject.is_person else " that "
                    yield _statement([phrase]) + words(relative) + _predicate(left), cost - 0.1
        if not any(each.noun for each in others):
            yield (
                _statement([first]) + words(" who " if first.subject.is_person else " that ") + _predicate(others),
                -0.5,
            )
    yield _statement(clauses), 0.5 if first.noun and others and not others[0].noun else 0.0
    subject = first.subject
    if first.noun and not goes_on:
        start = words(f"the {first.noun} of ") + mention(subject, Part.NAME) + words(f" {first.verb}") + first.rest
        is_clumsy = subject.is_person or " of " in first.noun
        yield start + _further(others), 0.3 if is_clumsy else -0.3
    if others and first.modifier and is_participial(first) and not others[0].noun:
        yield first.modifier + words(", ") + _statement(others), -0.2 if len(others) > 1 else 0.4
    if others and not goes_on and not others[0].noun:
        pronoun = "whose " + first.noun + " " if first.noun else "who " if subject.is_person else "which "
        asides = [first.modifier] if first.modifier else []
        if first.noun or subject.is_person or subject.is_thing:
            asides.append(words(pronoun + first.verb) + first.rest)
        for aside in asides:
            yield mention(subject, Part.NAME) + words(", ") + aside + (CLOSING, *_statement(others)[1:]), 1.0


def _statement(clauses: Sequence[Clause]) -> Spans:
    """The subject, and its clauses one after another."""
    first = clauses[0]
    if first.noun:
        start = mention(first.subject, Part.POSSESSIVE) + words(f" {first.noun} {first.verb}") + first.rest
        return start + _further(clauses[1:])
    count = next((at for at, each in enumerate(clauses) if each.noun), len(clauses))
    return mention(first.subject, Part.SUBJECT) + words(" ") + _predicate(clauses[:count]) + _further(clauses[count:])


def _further(clauses: Sequence[Clause]) -> Spans:
    if not clauses:
        return ()
    is_last = not clauses[0].noun or len(clauses) == 1
    return words(", and " if is_last else ", ") + _statement(clauses)


def _predicate(clauses: Sequence[Clause]) -> Spans:
    """Verb phrases in a list. Neighbours that share an auxiliary, or the verb `has`, say it once."""
    runs: list[list[Spans]] = []
    previous = ""
    for clause in clauses:
        auxiliary, _, main = clause.verb.partition(" ")
        is_shared = (main and main.split()[0] != "not" and auxiliary in ("is", "was")) or clause.verb in ("has", "had")
        shared = auxiliary + ("+" if main else "") if is_shared and clause.rest and not clause.facts[0].negated else ""
        if shared and shared == previous:
            rest = (
                clause.rest if main else (clause.rest[0]._replace(text=clause.rest[0].text.lstrip()), *clause.rest[1:])
            )
            runs[-1].append(words(main) + rest)
        else:
            runs.append([words(clause.verb) + clause.rest])
        previous = shared
    return listed([listed(run) for run in runs])
