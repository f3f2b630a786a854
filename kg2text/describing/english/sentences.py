"""The sentences that the grammar proposes for a group of clauses. Each of them states all of its facts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby, permutations
from typing import NamedTuple

from kg2text.common.english import nouns
from kg2text.common.english.frames import Form
from kg2text.common.english.verb_phrases import Verb
from kg2text.describing.english.clauses import Clause, as_verb
from kg2text.describing.english.fusion import is_participial, listed, noun_phrase, predicate
from kg2text.describing.english.reference import pronouns
from kg2text.describing.english.spans import CLOSING, Part, Span, Spans, mention, punctuated, stripped, words
from kg2text.describing.facts.facts import Fact

MOST_ATTRIBUTES = 2
CLOSE_COST = 0.6  # Proposals whose costs differ by no more than this read about as well.
_MOST_REORDERED = 3

Shape = tuple[Spans, float]  # Words, and what they cost.


class Proposal(NamedTuple):
    spans: Spans
    clauses: tuple[Clause, ...]  # Those of the main subject, in the order said, each with any aside.
    cost: float  # The template takes the least.

    @property
    def facts(self) -> list[Fact]:
        return [fact for clause in self.clauses for fact in clause.facts]


class Level(NamedTuple):
    """The clauses about one thing. The last of them may end with the thing that the next level is about."""

    clauses: list[Clause]
    below: "Level | None"


class Aside(Enum):
    """How clauses hang on the thing that they are about."""

    WHICH = auto()  # Tarn, which is in Tarnland
    WHO = auto()
    WHERE = auto()  # Tarn, where the mayor is Ana Vell
    REDUCED = auto()  # Tarn, in Tarnland
    PLACE = auto()  # Tarn, Tarnland


def _levels(clauses: Sequence[Clause]) -> Level | None:
    """`clauses` as one chain; None if they make none. With two asides, a reader could not tell what hangs on what."""
    subject = clauses[0].subject
    # What a thing is comes first, and a noun clause, which changes the grammatical subject, after the verbs.
    own = sorted((each for each in clauses if each.subject == subject), key=lambda c: (not c.is_kind, bool(c.noun)))
    others = [each for each in clauses if each.subject != subject]
    if not others:
        return Level(own, None)
    carrier = next((each for each in own if each.last_named == others[0].subject), None)
    below = _levels(others) if carrier else None
    return Level([*(each for each in own if each is not carrier), carrier], below) if carrier and below else None


def can_share_a_sentence(clauses: Sequence[Clause]) -> bool:
    """Whether each clause is about the first one's subject, or about the thing that an earlier one ends with."""
    if len(clauses) == 1:
        return True
    own = [each for each in clauses if each.subject == clauses[0].subject]
    # With no pronoun, each further noun clause would repeat the name.
    is_repetitive = sum(bool(each.noun) for each in own) > 1 and not pronouns(clauses[0].subject)
    has_whole = any(each.frame.form is Form.SENTENCE for each in clauses)
    return not (is_repetitive or has_whole) and _levels(clauses) is not None


def propose(clauses: Sequence[Clause], any_order: bool = False, goes_on: bool = False) -> list[Proposal]:
    """The distinct sentences for `clauses`, the grammar's favourite first.

    Args:
        clauses: They `can_share_a_sentence`.
        any_order: Whether nothing ranks them, so that they may be said in any order.
        goes_on: Whether the sentence before has the same subject, which may then become a pronoun.
    """
    proposals = _arrangements(clauses, any_order, goes_on)
    for at, clause in enumerate(clauses):
        for rival in clause.rivals:
            variant = [*clauses[:at], rival, *clauses[at + 1 :]]
            if can_share_a_sentence(variant):
                proposals += _arrangements(variant, False, goes_on)[:1]
            elif rival.subject == clauses[0].subject and not goes_on:
                proposals += _turned(rival, [each for each in clauses if each is not clause])
    distinct: dict[str, Proposal] = {}
    for spans, own, cost in sorted(proposals, key=lambda each: each.cost):
        spans = punctuated(spans)
        distinct.setdefault("".join([span.text for span in spans]), Proposal(spans, own, cost))
    return list(distinct.values()) or [without_noun_clauses(clauses)]


def alone(clause: Clause) -> Proposal:
    """The grammar's favourite sentence for one clause."""
    spans, cost = min(_shapes([clause], goes_on=False, has_aside=False), key=lambda shape: shape[1])
    return Proposal(punctuated(spans), (clause,), clause.frame.cost + cost)


def without_noun_clauses(clauses: Sequence[Clause]) -> Proposal:
    """A sentence with no `its X is Y`, for where there have been enough of those."""
    level, first = _levels(clauses), clauses[0]
    assert level
    is_one_name = len(clauses) == 1 and first.noun and first.verb.is_just("is", "was") and first.last_named
    if is_one_name and not pronouns(first.subject):  # `Rye is Vell's favourite grain.`
        start = stripped(first.rest) + words(f" {first.verb} ") + mention(first.subject, Part.POSSESSIVE)
        return Proposal(start + words(f" {first.noun}"), (replace(first, noun=""),), 0.0)
    *others, carrier = _with_asides(level, Aside.WHICH)
    own = [*map(as_verb, others), as_verb(carrier, keeps_its_end=level.below is not None)]
    spans = own[0].rest if own[0].frame.form is Form.SENTENCE else _statement(own)
    return Proposal(punctuated(spans), tuple(own), 0.0)


def _arrangements(clauses: Sequence[Clause], any_order: bool, goes_on: bool) -> list[Proposal]:
    level = _levels(clauses)
    assert level
    proposals, frames_cost = [], sum(clause.frame.cost for clause in clauses)
    may_repeat = len(level.clauses) == 1 or pronouns(clauses[0].subject)  # The subject, which then is a pronoun.
    for style, style_cost in _styles(level.below):
        own = _with_asides(level, style)
        free, last = (own[:-1], own[-1:]) if level.below else (own, [])
        orders = permutations(free) if any_order and len(own) <= _MOST_REORDERED else [tuple(free)]
        for number, order in enumerate(orders):
            for spans, cost in _shapes([*order, *last], goes_on, has_aside=bool(last)):
                if may_repeat or sum(span.part in (Part.SUBJECT, Part.POSSESSIVE, Part.NAME) for span in spans) == 1:
                    proposals.append(
                        Proposal(spans, (*order, *last), frames_cost + style_cost + cost + 0.5 * bool(number))
                    )
    return sorted(proposals, key=lambda each: each.cost)


def _turned(first: Clause, others: list[Clause]) -> Iterator[Proposal]:
    """`Oakby is the capital of Tarnland, which ...`: a sentence that ends with its subject goes on in an aside."""
    ends_with_subject = first.frame.form is Form.SENTENCE and first.rest[-1].part is Part.NAME
    if ends_with_subject and others[0].subject == first.subject and can_share_a_sentence(others):
        level = _levels(others)
        assert level
        whole = _carrying(first, level, Aside.WHICH)
        yield Proposal(whole.rest, (whole,), sum(each.frame.cost for each in (first, *others)) + 1)


def _styles(below: Level | None) -> Iterator[tuple[Aside, float]]:
    yield Aside.WHICH, 0.0
    if below:
        thing = below.clauses[0].subject
        if not (thing.is_thing or thing.is_person):
            is_an_agent = thing.kinds <= {"person", "organisation"} and not nouns.names_no_person(thing.name)
            yield Aside.WHO, -0.1 if is_an_agent else 0.1
        if thing.kinds == {"place"}:
            yield from ((Aside.PLACE, -0.2), (Aside.WHERE, 0.3))
        yield Aside.REDUCED, 0.2


def _with_asides(level: Level, style: Aside) -> list[Clause]:
    *others, last = level.clauses
    return [*others, _carrying(last, level.below, style) if level.below else last]


def _carrying(clause: Clause, below: Level, style: Aside) -> Clause:
    """`clause`, followed by those about the thing that it ends with."""
    about = _with_asides(below, style)
    aside = (Span(", "), *_aside(about, style), CLOSING)
    facts = clause.facts + tuple(fact for each in about for fact in each.facts)
    modifier = clause.modifier + aside if clause.modifier and clause.modifier[-1] == clause.rest[-1] else ()
    return replace(clause, facts=facts, rest=clause.rest + aside, modifier=modifier, attribute=())


def _aside(about: list[Clause], style: Aside) -> Spans:
    first, is_place = about[0], about[0].subject.kinds == {"place"}
    if style is Aside.PLACE and is_place and _say_where_it_lies(about):
        return first.rest[1:]
    if first.is_kind and all(each.modifier for each in about[1:]):
        return stripped(noun_phrase(first, (), about[1:]).rest)
    if style is Aside.REDUCED and all(each.modifier for each in about):
        return listed([each.modifier for each in about])
    if style is Aside.WHERE and is_place and all(each.noun for each in about):
        return words("where ") + listed([words(f"the {each.noun} {each.verb}") + each.rest for each in about])
    return _relative(about, style)


def _say_where_it_lies(about: list[Clause]) -> bool:
    is_in = about[0].verb in (Verb("is"), Verb("is", ("located",))) and about[0].lead == ["in"]
    return is_in and len(about) == 1 and bool(about[0].modifier)


def _relative(about: list[Clause], style: Aside) -> Spans:
    thing, parts = about[0].subject, list[Spans]()
    pronoun = "who " if thing.is_person or (style is Aside.WHO and not thing.is_thing) else "which "
    for is_noun, run in groupby(about, key=lambda each: bool(each.noun)):
        if is_noun:
            parts += [words(f"whose {each.noun} {each.verb}") + each.rest for each in run]
        else:
            parts.append(words(pronoun) + predicate(list(run)))
    return listed(parts)


def _shapes(clauses: list[Clause], goes_on: bool, has_aside: bool) -> Iterator[Shape]:
    """The ways to put clauses with one subject in one sentence, in this order."""
    first, *others = clauses
    if first.frame.form is Form.SENTENCE:
        yield first.rest, 0.0
        return
    has_verb_next = others and not others[0].noun
    if first.is_kind and others:
        yield from _definitions(first, others, has_aside)
    yield _statement(clauses), 0.5 if first.noun and has_verb_next else 0.0
    if first.noun and not goes_on:
        start = words(f"the {first.noun} of ") + mention(first.subject, Part.NAME) + words(f" {first.verb}")
        yield start + first.rest + _further(others), 0.3 if first.subject.is_person or " of " in first.noun else -0.3
    if has_verb_next:
        yield from _subordinating(first, others, goes_on)


def _subordinating(first: Clause, others: list[Clause], goes_on: bool) -> Iterator[Shape]:
    """`Built in 1851, it is ...`, or `Oakby Mill, built in 1851, is ...`."""
    if is_participial(first):
        is_a_past_event = first.verb.finite == "was" and first.verb.chain
        yield first.modifier + words(", ") + _statement(others), -0.2 if len(others) > 1 and is_a_past_event else 0.4
    asides = [first.modifier] if first.modifier else []
    if first.noun or first.subject.is_person or first.subject.is_thing:
        asides.append(_aside([first], Aside.WHICH))
    for aside in asides if not goes_on else ():
        yield mention(first.subject, Part.NAME) + words(", ") + aside + (CLOSING, *_statement(others)[1:]), 1.0


def _definitions(kind: Clause, others: list[Clause], has_aside: bool) -> Iterator[Shape]:
    """`is a film` with as many of the other clauses in its noun phrase as can go there."""
    relative = words(" who " if kind.subject.is_person else " that ")
    attributes = [each for each in others if each.attribute][:MOST_ATTRIBUTES]
    for before, cost in ((attributes, -2.0), ([], -1.0)):
        after, left = _after_and_outside(others, before, has_aside)
        phrase = noun_phrase(kind, before, after)
        if before or after:
            yield _statement([phrase, *left]), cost
        if left and not after and not any(each.noun for each in left):
            yield _statement([phrase]) + relative + predicate(left), cost - 0.1 if before else -0.5


def _after_and_outside(
    clauses: list[Clause], before: list[Clause], has_aside: bool
) -> tuple[list[Clause], list[Clause]]:
    """Those that follow the noun, and those that need a verb. One that carries an aside must end the sentence."""
    others = [each for each in clauses if each not in before]
    after, left = [each for each in others if each.modifier], [each for each in others if not each.modifier]
    stays_last = not left and (is_participial(clauses[-1]) or not any(map(is_participial, after)))
    if has_aside and clauses[-1] in after and not stays_last:
        return after[:-1], [*left, clauses[-1]]
    return after, left


def _statement(clauses: Sequence[Clause]) -> Spans:
    """The subject, and its clauses one after another."""
    first = clauses[0]
    if first.noun:
        start = mention(first.subject, Part.POSSESSIVE) + words(f" {first.noun} {first.verb}") + first.rest
        return start + _further(clauses[1:])
    count = next((at for at, each in enumerate(clauses) if each.noun), len(clauses))
    return mention(first.subject, Part.SUBJECT) + words(" ") + predicate(clauses[:count]) + _further(clauses[count:])


def _further(clauses: Sequence[Clause]) -> Spans:
    if not clauses:
        return ()
    is_last = not clauses[0].noun or len(clauses) == 1
    return words(", and " if is_last else ", ") + _statement(clauses)
