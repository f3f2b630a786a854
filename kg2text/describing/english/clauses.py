"""Clauses: a frame filled with the values of one subject and relation, in their tense and polarity."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kg2text.common.dates import Date, Interval
from kg2text.common.english import nouns, verbs
from kg2text.common.english.dictionary import LISTS
from kg2text.common.english.frames import KIND_PATTERN, Form, Frame, sentence_frame, verb_frame
from kg2text.common.english.labels import label_frames
from kg2text.common.english.verb_phrases import Verb, verb_phrase
from kg2text.common.words import PREPOSITIONS
from kg2text.describing.english import values
from kg2text.describing.english.filling import Filling, time_of
from kg2text.describing.english.frames import plain_frames
from kg2text.describing.english.spans import Part, Span, Spans, mention, stripped, words
from kg2text.describing.facts.facts import Fact, Order, by_relation
from kg2text.describing.facts.guesses import filler_of
from kg2text.describing.facts.values import Quantity, Referent, Text, last_date, words_of

_MOST_NAMES_BEFORE_A_NOUN = _LONGEST_NAME_BEFORE_A_NOUN = 2


@dataclass(eq=False, slots=True)
class Clause:
    """What one frame says of one subject."""

    subject: Referent
    facts: tuple[Fact, ...]
    frame: Frame
    verb: Verb  # A whole sentence has an empty one.
    rest: Spans  # All that follows the verb.
    noun: str = ""  # What is said of the subject is said of this: its `owner` is Ana Vell.
    modifier: Spans = ()  # The clause as it follows a noun: `directed by Noel Nosseck`.
    attribute: Spans = ()  # The clause as it stands before a noun: `1981`.
    rivals: tuple["Clause", ...] = ()  # The same facts in other frames.

    @property
    def is_kind(self) -> bool:
        """Whether it says what its subject is, in a noun phrase that other clauses can join."""
        first = self.facts[0]
        return self.frame.pattern == KIND_PATTERN and not (first.negated or first.roles or first.ended)

    @property
    def lead(self) -> list[str]:
        """The words between the verb and the first value."""
        return self.rest[0].text.split() if self.rest and self.rest[0].part is Part.WORDS else []

    @property
    def has_possessive(self) -> bool:
        return any(span.part is Part.OWN for span in self.rest)

    @property
    def last_named(self) -> Referent | None:
        """The one thing that the clause ends with, on which another clause can hang."""
        _, part, referent, fact = self.rest[-1] if self.rest else Span("")
        if not (referent and fact) or part is not Part.VALUE or fact.negated:
            return None
        return referent if sum(each.relation.key == fact.relation.key for each in self.facts) == 1 else None


def clause_groups(facts: Sequence[Fact]) -> list[list[Fact]]:
    """The facts that one clause can hold: those of one subject and relation, in one tense and polarity."""
    groups: list[list[Fact]] = []
    for group in by_relation(facts):
        alike: dict[tuple[object, ...], list[Fact]] = {}
        for fact in group:
            is_past_anyway = bool(fact.relation.verb) and verb_phrase(fact.relation.verb[0]).verb.is_past
            tense = fact.ended and not is_past_anyway, fact.label.startswith("had ")
            form = fact.value is None, isinstance(fact.value, bool), _is_nameless(fact)
            alike.setdefault((fact.negated, tense, form), []).append(fact)
        groups += alike.values()
    return groups


def make_clause(facts: Sequence[Fact], frame: Frame) -> Clause:
    """The clause that says `facts`, which are one of `clause_groups`, in `frame`."""
    first = facts[0]
    is_past = first.ended or (first.subject.ended and not first.relation.lasting)
    if is_past and frame.past:
        frame, is_past = replace(sentence_frame(frame.past), is_fixed=True), False
    frame = _fitted(frame, facts)
    filling = Filling(facts, frame, {fact: _nameless(fact) for fact in facts if _is_nameless(fact)})
    if frame.form is Form.SENTENCE:
        return Clause(first.subject, tuple(facts), frame, Verb(), filling.whole(frame.pattern))
    if frame.form is Form.NOUN:
        return _noun_clause(filling, is_past)
    clause = _verb_clause(filling, is_past)
    return (
        replace(clause, verb=clause.verb.in_plural())
        if first.relation.is_induced and first.subject.is_several
        else clause
    )


def _fitted(frame: Frame, facts: Sequence[Fact]) -> Frame:
    """`frame`, or another if it has no room for a denial, a list, or a value with no name."""
    first = facts[0]
    if frame.form is Form.SENTENCE and first.negated:
        frame = label_frames(first.relation.noun or first.label, filler_of(first.value))[0]
    if (len(facts) > 1 or first.among) and _only_wraps(frame, first.relation.noun):
        frame = replace(frame, form=Form.NOUN, pattern=first.relation.noun)
    if first.relation.is_induced and all(_ends_with_its_noun(each) for each in facts):
        noun = first.relation.noun
        once = frame.pattern.replace(f"the {noun} {{object}}", "the {object}")
        frame = replace(frame, pattern=once.replace(f"the {{object}} {noun}", "the {object}"))
    if frame.form is Form.NOUN and _is_nameless(first):
        frame = replace(frame, form=Form.VERB, pattern="has {object}")
    return frame


def _ends_with_its_noun(fact: Fact) -> bool:
    """`the family` would come twice before `Rose Family`."""
    return bool(fact.relation.noun) and words_of(fact.value).lower().endswith(f" {fact.relation.noun}")


def _only_wraps(frame: Frame, noun: str) -> bool:
    """`has the track X` avoids saying that there is only one. Of several, `its tracks are` says more."""
    if not noun or frame.is_fixed or frame.counts or not frame.pattern.startswith("has "):
        return False
    return frame.words.removesuffix(" of").endswith((f" {noun}", f" {nouns.plural(noun)}"))


def _verb_clause(filling: Filling, is_past: bool) -> Clause:
    first, frame, date = filling.first, filling.frame, last_date(filling.first.value)
    phrase = verb_phrase(frame.pattern)
    is_over = _is_over(filling)
    if is_past or is_over:
        phrase = phrase.in_past()
    is_planned = not frame.is_fixed and phrase.verb.is_past and bool(date and date.is_future)
    has_lasted = not frame.is_fixed and not phrase.verb.is_past and _is_still_so(filling.facts)
    if is_planned:
        phrase = phrase.in_future()
    elif has_lasted:
        phrase = phrase._replace(verb=phrase.verb.in_perfect())
    if first.negated:
        phrase = phrase.negated()
    clause = Clause(first.subject, tuple(filling.facts), frame, phrase.verb, filling.whole(phrase.rest, has_lasted))
    # A modifier has no tense and no room for a denial or a hedge.
    if not (first.negated or is_planned or is_over or first.hedge or (first.ended and not first.roles)):
        clause.modifier, clause.attribute = _modifier(clause, filling), _attribute(filling)
    return clause


def _is_over(filling: Filling) -> bool:
    """Whether a frame in the present tells of a time that has gone by: `is valid until 1990`, `expires in 1990`."""
    frame, first = filling.frame, filling.first
    ends = [last_date(fact.value) for fact in filling.facts]
    if frame.is_fixed or frame.is_past or not all(end and end.has_gone_by for end in ends):
        return False
    verb, last = frame.words.partition(" ")[0], frame.words.rpartition(" ")[2]
    is_until = last in LISTS["until"] or (verb, last) == ("is", "to")
    return is_until or bool(first.relation.spans) or verbs.base_of_third_person(verb) in LISTS["happenings"]


def _is_still_so(facts: Sequence[Fact]) -> bool:
    """Whether a fact is known only by its start."""
    time = time_of(facts[0]) if len(facts) == 1 and facts[0].roles else None
    return isinstance(time, Interval) and bool(time.start and not time.start.is_future and not time.end)


def _noun_clause(filling: Filling, is_past: bool) -> Clause:
    first, frame = filling.first, filling.frame
    is_several = (len(filling.facts) > 1 and first.order is not Order.ALTERNATIVES) or bool(first.among)
    noun = nouns.plural(frame.words) if is_several else frame.words
    if not is_several and _is_one_under_a_plural(first, noun):
        noun = nouns.singular(noun)
    verb, date = _copula(first, noun, is_several), last_date(first.value)
    has_come = date and date.year is not None and not date.is_future and LISTS["pending"].isdisjoint(noun.split())
    if is_past or has_come:
        verb = verb.in_past()
    rest = _after_the_copula(filling, noun, is_several) + filling.circumstances()
    clause = Clause(first.subject, tuple(filling.facts), frame, verb, rest, noun)
    if not (first.negated or first.ended):
        clause.modifier, clause.attribute = _modifier(clause, filling), _attribute(filling)
    return clause


def _is_one_under_a_plural(fact: Fact, noun: str) -> bool:
    """A heading such as `states` is plural for the sake of other rows."""
    if not (fact.relation.is_induced and isinstance(fact.value, Text) and nouns.is_plural(noun)):
        return False
    words = words_of(fact.value).replace(",", " and ").replace(";", " and ").replace("/", " and ").lower().split()
    return "and" not in words and not any(nouns.is_plural(word) or any(map(str.isdigit, word)) for word in words)


def _copula(fact: Fact, noun: str, is_several: bool) -> Verb:
    if is_several and nouns.head(noun) in LISTS["uncountable"] and not fact.negated:
        return Verb("includes")
    is_plural = is_several or (nouns.is_plural(noun) and not isinstance(fact.value, Quantity))
    if fact.negated:
        return Verb("are" if is_plural else "is", ("not",))
    if fact.among or (is_plural and not is_several and isinstance(fact.value, Referent)):
        return Verb("include")
    return Verb("are" if is_plural else "is")


def _after_the_copula(filling: Filling, noun: str, is_several: bool) -> Spans:
    first, value = filling.first, filling.first.value
    if isinstance(value, Interval) and first.relation.is_induced and first.relation.spans:
        return words(" ") + filling.times()  # Its lease was from 1851 to 1871.
    is_dated = isinstance(value, Date) and value.year and not value.as_typed
    if is_dated and filling.frame.is_guess and LISTS["times"].isdisjoint(noun.split()):
        return words(" ") + filling.times()  # Its first flight was on 2 March 1909.
    is_in_order = first.order is Order.SEQUENCE and is_several and not first.among
    return words(", in order, " if is_in_order else " ") + filling.objects()


def _modifier(clause: Clause, filling: Filling) -> Spans:
    """The relation's own modifier; or a passive or a phrase of place without its `is`; or `has` as `with`."""
    first = filling.first
    if any(fact.roles.keys() & {"start", "end"} for fact in clause.facts if fact.value is not None):
        return ()
    if first.relation.modifier and not first.ended:
        return filling.whole(verb_frame(first.relation.modifier, first.relation.object != "boolean").pattern)
    if clause.verb.is_just("has", "had") and not clause.subject.is_person:
        return () if clause.has_possessive else words("with") + clause.rest
    return () if clause.noun else _without_copula(clause)


def _without_copula(clause: Clause) -> Spans:
    if clause.verb.passive:
        return words(clause.verb.passive) + clause.rest if clause.rest else ()
    is_placing = clause.verb.is_just("is", "was") and PREPOSITIONS.intersection(clause.lead[:1])
    return stripped(clause.rest) if is_placing and not clause.facts[0].ended else ()


def _attribute(filling: Filling) -> Spans:
    """`1981` or `science fiction`, before the noun that says what the subject is."""
    facts, pattern = filling.facts, filling.first.relation.adjective
    if not pattern or len(facts) > _MOST_NAMES_BEFORE_A_NOUN or any(fact.roles or fact.among for fact in facts):
        return ()
    for fact in facts:
        text = values.write(fact.value)
        is_year = isinstance(fact.value, Date) and len(text) == 4 and len(facts) == 1
        is_short = not isinstance(fact.value, Date | Interval) and 0 < len(text.split()) <= _LONGEST_NAME_BEFORE_A_NOUN
        noun = fact.subject.noun  # A `research article` cannot stand before `scholarly article`.
        has_its_head = " " in noun and text.endswith(f" {nouns.head(noun)}") and not text.endswith(noun)
        if not (is_year or is_short) or has_its_head:
            return ()
    return filling.gaps(pattern, Part.BARE_VALUE)


def _is_nameless(fact: Fact) -> bool:
    return isinstance(fact.value, Referent) and not fact.value.name


def _nameless(fact: Fact) -> Spans:
    """`a miller with an age of 40`."""
    thing, frame = fact.value, plain_frames(fact)[0]
    assert isinstance(thing, Referent)
    kind = min(thing.kinds) if len(thing.kinds) == 1 and thing.kinds != {"thing"} else ""
    noun = thing.noun or (nouns.singular(frame.words) if frame.form is Form.NOUN else kind)
    spans, previous = words(nouns.with_article(noun) if noun else "something"), ""
    details = [make_clause(group, plain_frames(group[0])[0]) for group in clause_groups(fact.details)]
    for lead, own in sorted(map(_after_a_noun, details), key=lambda each: bool(each[0])):
        spans += words(" and " if lead and lead == previous else f" {lead}") + own
        previous = lead
    return spans


def _after_a_noun(clause: Clause) -> tuple[str, Spans]:
    """A clause as it follows a noun, and the word that brings it in."""
    if clause.verb.is_just("has") and clause.rest:
        return "with ", stripped(clause.rest)
    if clause.modifier:
        return "", clause.modifier
    if clause.noun and clause.facts[0].among:
        return "with ", words(f"{clause.noun} that {clause.verb}") + clause.rest
    if clause.noun:
        return "with ", words(f"the {clause.noun}{' not' if clause.facts[0].negated else ''}") + clause.rest
    return "who " if clause.subject.is_person else "that ", words(str(clause.verb)) + clause.rest


def _is_one_amount(clause: Clause) -> bool:
    """Whether a noun clause has one value, which is a number and its unit, as in `6 minutes`."""
    number, _, unit = values.write(clause.facts[0].value).partition(" ")
    return clause.verb.is_just("is", "was") and number.isdecimal() and unit.isalpha() and unit.islower()


def as_verb(clause: Clause, keeps_its_end: bool = False) -> Clause:
    """`its motto is X` as `has the motto X`, so that a paragraph does not read like a form."""
    first, rest, own = clause.facts[0], clause.rest, mention(clause.subject, Part.OWN)
    if not clause.noun or first.negated or clause.frame.is_fixed:
        return clause
    if first.relation.is_induced and words_of(first.value).islower():  # `has the reason annual checkup` is no English.
        return clause
    if first.among or rest[0].text.startswith(",") or clause.verb.is_just("includes"):
        rest = words(f" {clause.noun} that {clause.verb}") + rest
    elif isinstance(first.value, Date) and rest[1].part is Part.WORDS:  # It had its first flight on 2 March.
        rest = words(" ") + own + words(f" {clause.noun}") + rest
    elif isinstance(first.value, Date | Interval) or _is_one_amount(clause):
        rest = words(f" {nouns.with_article(clause.noun)} of") + rest
    elif isinstance(first.value, Referent) and not (first.roles or first.relation.is_induced):
        role = words(" as ") + own + words(f" {clause.noun}")
        rest = role + rest if keeps_its_end else rest + role
    else:
        rest = words(f" the {clause.noun}") + rest
    return replace(clause, verb=Verb("had" if clause.verb.is_past else "has"), rest=rest, noun="")
