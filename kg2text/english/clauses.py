"""Clauses: a frame filled with the values of one subject and relation, in their tense and polarity."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kg2text.content.facts import Fact, Order, by_relation
from kg2text.content.values import Code, Date, Interval, Quantity, Referent, Text, Value, last_date
from kg2text.english import nouns, values, verbs
from kg2text.english.frames import (
    A_OBJECT,
    ITS,
    KIND_PATTERN,
    OBJECT,
    SUBJECT,
    Form,
    Frame,
    frames_of,
    pieces,
    sentence_frame,
    verb_frame,
)
from kg2text.english.labels import filler_of, label_frames
from kg2text.english.spans import Part, Span, Spans, mention, stripped, words
from kg2text.english.words import LISTS, TABLES
from kg2text.graphs.words import PREPOSITIONS

_ROLE_WORDS = {"part": "as", "agent": "by", "place": "in"}
_TIME_PREPOSITIONS = ("in", "on", "at")
_MOST_NAMES_BEFORE_A_NOUN = 2


@dataclass(eq=False, slots=True)
class Clause:
    """What one frame says of one subject."""

    subject: Referent
    facts: tuple[Fact, ...]
    frame: Frame
    verb: str  # With its auxiliaries: `was born`. A whole sentence has none.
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
    def last_named(self) -> Referent | None:
        """The one thing that the clause ends with, on which another clause can hang."""
        last = self.rest[-1] if self.rest else Span("")
        is_sole = last.fact is not None and sum(f.relation == last.fact.relation for f in self.facts) == 1
        return last.referent if is_sole and last.part is Part.VALUE and last.fact and not last.fact.negated else None


def clause_groups(facts: Sequence[Fact]) -> list[list[Fact]]:
    """The facts that one clause can hold: those of one subject and relation, in one tense and polarity."""
    groups: list[list[Fact]] = []
    for group in by_relation(facts):
        alike: dict[tuple[object, ...], list[Fact]] = {}
        for fact in group:
            is_nameless = isinstance(fact.value, Referent) and not fact.value.name
            was_had = fact.label.startswith("had ")
            key = (fact.negated, fact.ended, was_had, fact.value is None, isinstance(fact.value, bool), is_nameless)
            alike.setdefault(key, []).append(fact)
        groups += alike.values()
    return groups


def plain_frames(fact: Fact) -> list[Frame]:
    """The frames of a fact's relation, or if it has none, those of its label."""
    relation = fact.relation
    if fact.value is None:
        return [verb_frame(relation.event, has_object=False)]
    if not (relation.verb or relation.say) and (not relation.noun or isinstance(fact.value, bool | Quantity)):
        guessed = label_frames(relation.noun or fact.label, filler_of(fact.value))
        return [replace(frame, past=relation.past, is_guess=not relation.noun) for frame in guessed]
    return list(frames_of(relation))


def make_clause(facts: Sequence[Fact], frame: Frame) -> Clause:
    """The clause that says `facts`, which are one of `clause_groups`, in `frame`."""
    first = facts[0]
    date = last_date(first.value)
    is_past = first.ended or (first.subject.ended and not first.relation.lasting)
    if is_past and frame.past:
        frame, is_past = replace(sentence_frame(frame.past), is_fixed=True), False
    if frame.form is Form.SENTENCE and first.negated:
        frame = replace(label_frames(first.relation.noun or first.label, filler_of(first.value))[0], is_fixed=False)
    if frame.form is Form.NOUN and isinstance(first.value, Referent) and not first.value.name:
        frame = replace(frame, form=Form.VERB, pattern="has {object}")
    if frame.form is Form.SENTENCE:
        return Clause(first.subject, tuple(facts), frame, "", _filled(frame.pattern, facts, frame))
    if frame.form is Form.NOUN:
        return _noun_clause(facts, frame, is_past or bool(date and date.year is not None and not date.is_future))
    pattern = verbs.in_past(frame.pattern) if is_past else frame.pattern
    is_planned = bool(date and date.is_future and verbs.is_past(pattern) and not frame.is_fixed)
    pattern = verbs.in_future(pattern) if is_planned else pattern
    pattern = verbs.in_perfect(pattern) if _has_lasted(facts, frame) and not is_past else pattern
    verb, rest = verbs.verb_group(verbs.negated(pattern) if first.negated else pattern)
    clause = Clause(first.subject, tuple(facts), frame, verb, _filled(rest, facts, frame))
    is_plain = not (first.negated or is_planned or first.hedge or (first.ended and not first.roles))
    return _with_short_forms(clause) if is_plain else clause


def _has_lasted(facts: Sequence[Fact], frame: Frame) -> bool:
    """Whether a present fact is known only by its start, so that it `has been so since` then."""
    time = _time_of(facts[0]) if len(facts) == 1 and facts[0].roles else None
    is_open = isinstance(time, Interval) and time.start and not time.start.is_future and not time.end
    is_present = frame.form is Form.VERB and not (frame.is_fixed or verbs.is_past(frame.pattern))
    return bool(is_open) and is_present and not (facts[0].ended or facts[0].subject.ended)


def _with_short_forms(clause: Clause) -> Clause:
    clause.modifier, clause.attribute = _modifier(clause), _attribute(clause)
    return clause


def _noun_clause(facts: Sequence[Fact], frame: Frame, is_past: bool) -> Clause:
    first, noun = facts[0], frame.words
    is_several = (len(facts) > 1 and first.order is not Order.ALTERNATIVES) or bool(first.among)
    is_one_number = not is_several and isinstance(first.value, Quantity)
    noun = nouns.plural(noun) if is_several else noun
    verb = "are" if is_several or (nouns.is_plural(noun) and not is_one_number) else "is"
    is_some = first.among or (not is_several and verb == "are" and isinstance(first.value, Referent))
    verb = "include" if is_some and not first.negated else verb
    verb = (verbs.in_past(verb) if is_past else verb) + (" not" if first.negated else "")
    order = ", in order," if first.order is Order.SEQUENCE and is_several and not first.among else ""
    is_happening = isinstance(first.value, Date) and first.value.year and frame.is_guess and not first.value.as_typed
    if is_happening and LISTS["times"].isdisjoint(noun.split()):  # `Its first flight was on 2 March 1909.`
        rest = words(" ") + _times(facts, frame, "") + _circumstances(facts)
    else:
        rest = words(f"{order} ") + _objects(facts, frame, OBJECT) + _circumstances(facts)
    clause = Clause(first.subject, tuple(facts), frame, verb, rest, noun)
    return clause if first.negated or first.ended else _with_short_forms(clause)


def _modifier(clause: Clause) -> Spans:
    """The relation's own modifier; or a passive, or a phrase of place, without its `is`."""
    relation = clause.facts[0].relation
    if any(fact.roles.keys() & {"start", "end"} for fact in clause.facts if fact.value is not None):
        return ()
    if relation.modifier and not clause.facts[0].ended:
        return _filled(verb_frame(relation.modifier, relation.object != "boolean").pattern, clause.facts, clause.frame)
    auxiliary, _, participle = clause.verb.partition(" ")
    if (
        clause.verb in ("has", "had")
        and not clause.subject.is_person
        and all(each.part is not Part.OWN for each in clause.rest)
    ):
        return words("with") + clause.rest
    if auxiliary not in ("is", "was") or clause.noun:
        return ()
    if participle:
        return words(participle) + clause.rest
    following = clause.rest[0].text.split()[:1] if clause.rest else []
    is_placed = following and following[0] in PREPOSITIONS and not clause.facts[0].ended
    return stripped(clause.rest) if is_placed else ()


def _attribute(clause: Clause) -> Spans:
    """`1981` or `science fiction`, before the noun that says what the subject is."""
    facts, pattern = clause.facts, clause.facts[0].relation.adjective
    if not pattern or len(facts) > _MOST_NAMES_BEFORE_A_NOUN or any(fact.roles or fact.among for fact in facts):
        return ()
    for fact in facts:
        text = values.write(fact.value)
        is_year = isinstance(fact.value, Date) and len(text) == 4 and len(facts) == 1
        if not (is_year if isinstance(fact.value, Date | Interval) else 0 < len(text.split()) < 3):
            return ()
    return _filled(pattern, facts, clause.frame, Part.BARE_VALUE, is_complete=False)


def _filled(pattern: str, facts: Sequence[Fact], frame: Frame, part: Part = Part.VALUE, is_complete: bool = True) -> Spans:  # fmt: skip
    first, spans = facts[0], Spans()
    for text, slot in pieces(pattern):
        before, _, last = text.rstrip().rpartition(" ")
        if slot == SUBJECT:
            spans += words(text) + mention(
                first.subject, Part.SUBJECT if pattern.startswith("{subject} ") and not spans else Part.NAME
            )
        elif slot == ITS:
            spans += words(text) + mention(first.subject, Part.OWN)
        elif (
            slot and _is_time(first) and last in _TIME_PREPOSITIONS and not (_is_word_for_word(first) and last == "at")
        ):
            spans += words(f"{before} " if text.rstrip() != last else "") + _times(facts, frame, last)
        elif slot:
            own_part = Part.BARE_VALUE if last.lower() in LISTS["articles"] or slot == A_OBJECT else part
            is_list = len(facts) > 1 and first.order is not Order.ALTERNATIVES and not frame.is_fixed
            spans += words(_in_plural(text) if is_list else text) + _objects(facts, frame, slot, own_part)
        else:
            spans += words(text)
    if not is_complete:
        return spans
    return spans + _circumstances(facts, _has_lasted(facts, frame)) + words(_others(facts, frame))


def _others(facts: Sequence[Fact], frame: Frame) -> str:
    """A verb does not claim that its list is whole, but a reader takes a list of makers, or a long one, to be."""
    first = facts[0]
    if not first.among or first.value is None or frame.pattern == KIND_PATTERN or first.relation.lasting:
        return ""
    if len(facts) > 2:
        return ", among others"
    return " with others" if first.relation.object in ("agent", "person") and frame.words.endswith(" by") else ""


def _in_plural(text: str) -> str:
    """`has the postal codes` for `has the postal code`, before a list."""
    before, found, noun = text.rpartition(" the ")
    is_apposed = found and noun.strip() and PREPOSITIONS.isdisjoint(noun.split())
    return f"{before} the {nouns.plural(noun.strip())} " if is_apposed else text


def _is_word_for_word(fact: Fact) -> bool:
    return fact.relation.by_user and bool(fact.relation.say)


def _is_time(fact: Fact) -> bool:
    return isinstance(fact.value, Date | Interval) or fact.relation.object == "date"


def _times(facts: Sequence[Fact], frame: Frame, given: str) -> Spans:
    """Dates, each after the preposition that its precision calls for."""
    spans, previous = Spans(), ""
    conjunction = "or" if facts[0].order is Order.ALTERNATIVES or facts[0].negated else "and"
    for joint, fact in zip(values.joints([""] * len(facts), conjunction), facts, strict=True):
        value = _hedged(fact)
        if isinstance(value, Interval):
            is_span = not verbs.is_past(frame.pattern) or not (fact.relation.once and not fact.relation.ends)
            preposition, _, text = values.when(value, is_span).partition(" ")
        else:
            preposition, text = (
                given if _is_word_for_word(fact) else values.time_preposition(value),
                values.write(value),
            )
        spans += words(joint + (f"{preposition} " if preposition and preposition != previous else ""))
        spans += (Span(text, Part.BARE_VALUE, None, fact), *words(_hedge_note(fact)))
        previous = preposition
    return spans


def _objects(facts: Sequence[Fact], frame: Frame, slot: str, part: Part = Part.VALUE) -> Spans:
    """The values as a list."""
    texts = [_object_text(fact, frame) for fact in facts]
    is_common = facts[0].relation.object == "common" or slot == A_OBJECT
    if is_common and facts[0].relation.object != "class":
        texts = nouns.as_common_nouns(texts, are_certain=slot == A_OBJECT)
    conjunction = "or" if facts[0].order is Order.ALTERNATIVES or facts[0].negated else "and"
    spans = words(nouns.with_article(texts[0]).removesuffix(texts[0])) if slot == A_OBJECT else ()
    for joint, text, fact in zip(values.joints(texts, conjunction), texts, facts, strict=True):
        is_title = isinstance(fact.value, Text) and text[:1].isupper() and not fact.relation.object
        is_title |= isinstance(fact.value, Code) and fact.value.system == "country"
        referent = fact.value if isinstance(fact.value, Referent) else Referent("", text) if is_title else None
        spans += words(joint)
        if referent and not referent.name:
            spans += _nameless(referent, fact)
        else:
            is_name = referent is not None and text == referent.name and fact.relation.object != "class"
            spans += (Span(text, part, referent if is_name else None, fact),)
        spans += words(_hedge_note(fact)) + (_aside(fact) if len(facts) > 1 else ())
    return spans


def _object_text(fact: Fact, frame: Frame) -> str:
    value = _hedged(fact)
    is_count = fact.relation.object == "number" or (
        frame.is_guess and verbs.is_past(frame.pattern) and len(frame.words.split()) == 1
    )
    text = values.write(value, frame.counts, is_count)
    if fact.relation.object == "class":  # A thesaurus names its classes in the plural.
        return nouns.singular(text)
    if isinstance(value, Quantity) and _is_approximate(fact):
        return f"about {text}"
    is_sentence = (
        fact.relation.object != "prose"
        and isinstance(value, Text)
        and len(text.split()) > 2
        and text[-1] in ".!?"
        and text[-2].islower()
    )
    is_quoted = (is_sentence and len(text.rpartition(" ")[2]) > 4) or fact.relation.object == "text"
    return f"“{text.removesuffix('.')}”" if is_quoted and "“" not in text else text


def _is_approximate(fact: Fact) -> bool:
    return fact.hedge in TABLES["hedges"]["approximate"] and isinstance(fact.value, Date | Quantity)


def _hedged(fact: Fact) -> Value | None:
    is_rough_date = isinstance(fact.value, Date) and _is_approximate(fact)
    return replace(fact.value, approximate=True) if is_rough_date else fact.value  # type: ignore[type-var]


def _hedge_note(fact: Fact) -> str:
    if not fact.hedge or _is_approximate(fact):
        return ""
    return " (uncertain)" if fact.hedge == "?" else f" ({fact.hedge})"


def _circumstances(facts: Sequence[Fact], has_lasted: bool = False) -> Spans:
    """The roles of a lone fact, or of each event. Those of several values stand beside each one."""
    if has_lasted:
        return _roles(facts[0], ("part", "agent", "place")) + words(
            f" since {values.write(facts[0].roles['start'][0])}"
        )
    if facts[0].value is not None:
        return _roles(facts[0]) if len(facts) == 1 else ()
    spans = _roles(facts[0])
    for fact in facts[1:]:
        spans += words(", and") + _roles(fact)
    return spans


def _roles(fact: Fact, which: Sequence[str] = ("part", "agent", "place", "time")) -> Spans:
    spans = Spans()
    for role in which if fact.roles else ():
        if role == "time" and (time := _time_of(fact)):
            spans += words(f" {values.when(time, is_span=fact.value is not None or not fact.relation.once)}")
        elif role in fact.roles and role != "time":
            texts = [values.write(each) for each in fact.roles[role]]
            spans += words(f" {_ROLE_WORDS[role]} ")
            for joint, text, value in zip(values.joints(texts), texts, fact.roles[role], strict=True):
                spans += (*words(joint), Span(text, Part.VALUE, value if isinstance(value, Referent) else None))
    return spans


def _aside(fact: Fact) -> Spans:
    time = _time_of(fact)
    return _roles(fact, ("part", "agent", "place")) + words(f" ({values.in_brackets(time)})" if time else "")


def _time_of(fact: Fact) -> Value | None:
    start, end = (last_date(next(iter(fact.roles.get(role, ())), None)) for role in ("start", "end"))
    if start and start == end:
        return start
    return Interval(start, end) if start or end else next(iter(fact.roles.get("time", ())), None)


def qualifier(fact: Fact) -> str:
    """A fact's roles and hedge in words."""
    said = "".join(span.text for span in _roles(fact)).strip()
    is_denied = fact.negated and not isinstance(fact.value, bool)
    return ", ".join(filter(None, ("not" if is_denied else "", said, fact.hedge.replace("?", "uncertain"))))


def _nameless(thing: Referent, fact: Fact) -> Spans:
    """`a miller with an age of 40`."""
    kind = next(iter(thing.kinds)) if len(thing.kinds) == 1 and thing.kinds != {"thing"} else ""
    frame = plain_frames(fact)[0]
    noun = thing.noun or (nouns.singular(frame.words) if frame.form is Form.NOUN else kind)
    spans = words(nouns.with_article(noun) if noun else "something")
    clauses = [make_clause(group, plain_frames(group[0])[0]) for group in clause_groups(thing.details)]
    previous = ""
    for clause in sorted(clauses, key=lambda each: not each.modifier):
        if clause.modifier:
            lead, own = "", clause.modifier
        elif clause.noun:
            lead, own = "with ", words(f"the {clause.noun}{' not' if clause.facts[0].negated else ''}") + clause.rest
        elif clause.verb == "has" and clause.rest:
            lead, own = "with ", stripped(clause.rest)
        else:
            lead, own = "who " if thing.is_person else "that ", words(clause.verb) + clause.rest
        spans += words(" and " if lead and lead == previous else f" {lead}") + own
        previous = lead
    return spans


def as_verb(clause: Clause, keeps_its_end: bool = False) -> Clause:
    """`its motto is X` as `has the motto X`, so that a paragraph does not read like a form."""
    first, rest = clause.facts[0], clause.rest
    if not clause.noun or first.negated or clause.frame.is_fixed:
        return clause
    verb = "had" if verbs.is_past(clause.verb) else "has"
    if first.among or rest[0].text.startswith(","):
        rest = words(f" {clause.noun} that {clause.verb}") + rest
    elif isinstance(first.value, Date | Interval):
        is_happening = rest[1].part is Part.WORDS
        rest = (
            words(" ") + mention(clause.subject, Part.OWN) + words(f" {clause.noun}") + rest
            if is_happening
            else words(f" {nouns.with_article(clause.noun)} of") + rest
        )
    elif isinstance(first.value, Referent) and not (first.roles or keeps_its_end):
        rest += words(" as ") + mention(clause.subject, Part.OWN) + words(f" {clause.noun}")
    else:
        rest = words(f" the {clause.noun}") + rest
    return replace(clause, verb=verb, rest=rest, noun="")
