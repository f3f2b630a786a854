"""A pattern's gaps, filled with the values and the roles of some facts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kg2text.common.dates import Date, Interval
from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, TABLES
from kg2text.common.english.frames import A_OBJECT, ITS, KIND_PATTERN, SUBJECT, Frame, pieces
from kg2text.common.words import PREPOSITIONS
from kg2text.describing.english import values
from kg2text.describing.english.spans import Part, Span, Spans, mention, words
from kg2text.describing.facts.facts import Fact, Order, Origin
from kg2text.describing.facts.values import Code, Quantity, Referent, Text, Value, last_date
from kg2text.describing.reading.roles import UNNAMED_HEDGE

_ROLE_WORDS = {"part": "as", "agent": "by", "place": "in"}


class Filling:
    """The facts of one clause, in one frame. `nameless` has the words for those whose value has no name."""

    def __init__(self, facts: Sequence[Fact], frame: Frame, nameless: Mapping[Fact, Spans]) -> None:
        self.facts, self.first, self.frame, self.nameless = facts, facts[0], frame, nameless
        self.conjunction = "or" if self.first.order is Order.ALTERNATIVES or self.first.negated else "and"
        self.is_word_for_word = self.first.origin is Origin.USER and bool(self.first.relation.say)

    def whole(self, pattern: str, has_lasted: bool = False) -> Spans:
        """`pattern` with its values, and then their roles. What `has_lasted` is said to be so since its start."""
        return self.gaps(pattern) + self.circumstances(has_lasted) + words(self._others())

    def gaps(self, pattern: str, part: Part = Part.VALUE) -> Spans:
        spans = Spans()
        for text, slot in pieces(pattern):
            if slot == SUBJECT:
                leads = pattern.startswith("{subject} ") and not spans
                spans += words(text) + mention(self.first.subject, Part.SUBJECT if leads else Part.NAME)
            elif slot == ITS:
                spans += words(text) + mention(self.first.subject, Part.OWN)
            else:
                spans += self._values_after(text, slot, part) if slot else words(text)
        return spans

    def _values_after(self, text: str, slot: str, part: Part) -> Spans:
        first, (before, _, last) = self.first, text.rstrip().rpartition(" ")
        is_time = isinstance(first.value, Date | Interval) or first.relation.object == "date"
        if is_time and (last in ("in", "on") or (last == "at" and not self.is_word_for_word)):
            return words(f"{before} " if text.rstrip() != last else "") + self.times(last)
        if last.lower() in LISTS["articles"] or slot == A_OBJECT:
            part = Part.BARE_VALUE
        if len(self.facts) > 1 and first.order is not Order.ALTERNATIVES and not self.frame.is_fixed:
            text = _in_plural(text)
        return words(text) + self.objects(part, takes_a=slot == A_OBJECT)

    def times(self, given: str = "") -> Spans:
        """Dates, each after the preposition that its precision calls for, unless the user has `given` one."""
        spans, previous = Spans(), ""
        for joint, fact in zip(values.joints([""] * len(self.facts), self.conjunction), self.facts, strict=True):
            value = _hedged(fact)
            if isinstance(value, Interval):
                happens_once = self.frame.is_past and fact.relation.once and not fact.relation.ends
                preposition, _, text = values.when(value, is_span=not happens_once).partition(" ")
            else:
                preposition = given if self.is_word_for_word else values.time_preposition(value)
                text = values.write(value)
            spans += words(joint + (f"{preposition} " if preposition and preposition != previous else ""))
            spans += (Span(text, Part.BARE_VALUE, None, fact), *words(_hedge_note(fact)))
            previous = preposition
        return spans

    def objects(self, part: Part = Part.VALUE, takes_a: bool = False) -> Spans:
        """The values as a list."""
        spells = _by_value(self.facts)
        texts, takes = [self._text(own[0]) for own in spells], self.first.relation.object
        keeps_capitals = not takes_a and self._are_titles(texts)
        if (takes == "common" and not keeps_capitals) or (takes_a and takes != "class"):
            texts = nouns.as_common_nouns(texts, are_certain=takes_a)
        if self.first.relation.in_lower_case and not keeps_capitals:
            texts = [nouns.in_lower_case(each) if self._may_be_lowered(each) else each for each in texts]
        spans = words(nouns.with_article(texts[0]).removesuffix(texts[0])) if takes_a else ()
        for joint, text, own in zip(values.joints(texts, self.conjunction), texts, spells, strict=True):
            fact = own[0]
            before, after = self._around_a_share(fact)
            spans += words(joint + before) + (self.nameless.get(fact) or (Span(text, part, _named(fact, text), fact),))
            spans += words(after + _hedge_note(fact))
            if len(self.facts) > 1 and fact.roles:  # The roles of several values stand beside each one.
                times = [values.in_brackets(time) for time in sorted(filter(None, map(time_of, own)), key=_earliest)]
                spans += _agents_and_places(fact) + words(f" ({values.joined(times)})" if times else "")
        return spans

    def _are_titles(self, texts: Sequence[str]) -> bool:
        """Beside `Sheer Force`, `Guts` keeps its capital too. Beside `Lemon juice`, `Gin` does not."""
        longer = [text for text in texts if " " in text]
        return self.first.relation.is_induced and bool(longer) and not any(map(self._may_be_lowered, longer))

    def _may_be_lowered(self, text: str) -> bool:
        """`Harrow Hills` is a name wherever it stands, but for a heading such as `status`."""
        head = nouns.head(self.first.relation.noun or self.first.label).lower()
        return sum(word[0].isupper() for word in text.split()) < 2 or head in LISTS["never_names"]

    def _around_a_share(self, fact: Fact) -> tuple[str, str]:
        """The words before a value and after it: owns `12% of` a mill, but supplies it `(a share of 12%)`."""
        share = fact.role("share")
        if share is None:
            return "", ""
        if self.frame.words in LISTS["sharing"] and isinstance(share, Quantity) and share.unit == "%":
            return f"{values.write(share)} of ", ""
        return "", f" ({_share_words(fact)})"

    def circumstances(self, has_lasted: bool = False) -> Spans:
        """The roles of a lone fact, or of each event."""
        first = self.first
        if has_lasted:
            return _agents_and_places(first) + words(f" since {values.write(first.roles['start'][0])}")
        if first.value is not None:
            return _roles(first) if len(self.facts) == 1 else ()
        return sum((words(", and") + _roles(fact) for fact in self.facts[1:]), _roles(first))

    def _text(self, fact: Fact) -> str:
        value, takes, frame = _hedged(fact), fact.relation.object, self.frame
        is_counting_verb = frame.is_guess and " " not in frame.words and frame.is_past
        text = values.write(value, frame.counts, is_count=takes == "number" or is_counting_verb)
        if takes == "common" and text.replace("_", "").isalpha():
            return text.replace("_", " ")
        if takes == "class":  # A thesaurus names its classes in the plural.
            return nouns.singular(text)
        if isinstance(value, Quantity) and _is_approximate(fact):
            return f"about {text}"
        is_quoted = takes == "text" or (isinstance(value, Text) and takes != "prose" and _is_sentence(text))
        return f"“{text.removesuffix('.')}”" if is_quoted and "“" not in text else text

    def _others(self) -> str:
        """A verb does not claim that its list is whole, but a reader takes a list, or a lone maker, to be."""
        first = self.first
        if not first.among or self.frame.pattern == KIND_PATTERN:
            return ""
        if first.value is None or first.relation.lasting:
            return ", among others" if len(self.facts) > 2 else ""
        is_by_makers = first.relation.object in ("agent", "person") and self.frame.words.endswith(" by")
        is_sequence = first.order is Order.SEQUENCE
        if is_by_makers and len(self.facts) <= 2 and not is_sequence:
            return " with others"
        return ", among others" if len(self.facts) > 1 or is_sequence else ""


def _by_value(facts: Sequence[Fact]) -> list[list[Fact]]:
    """An office that was held twice, or a prize that was won twice, is named once, with both of its times."""
    groups: dict[object, list[Fact]] = {}
    for fact in facts:
        has_only_times = fact.roles and fact.roles.keys().isdisjoint((*_ROLE_WORDS, "share")) and not fact.hedge
        is_named = isinstance(fact.value, Referent) and fact.value.name and fact.order is Order.NONE
        groups.setdefault(fact.value if has_only_times and is_named else fact, []).append(fact)
    return list(groups.values())


def _earliest(time: Value) -> tuple[int, ...]:
    date = time.start or time.end if isinstance(time, Interval) else last_date(time)
    return date.sort_key if date else ()


def _named(fact: Fact, text: str) -> Referent | None:
    """The thing that `text` is the name of, which may then take `the`, or be shortened."""
    value = fact.value
    if isinstance(value, Referent):
        return value if text == value.name and fact.relation.object != "class" else None
    if fact.relation.is_induced and fact.relation.split and text not in TABLES["names"]["with_the"]:
        return None  # A tag, such as `Set Collection`.
    is_title = isinstance(value, Text) and text[:1].isupper() and fact.relation.object in ("", "country")
    return Referent("", text) if is_title or (isinstance(value, Code) and value.system == "country") else None


def _is_sentence(text: str) -> bool:
    """A short last word with a full stop is an abbreviation."""
    return len(text.split()) > 2 and text[-1] in ".!?" and text[-2].islower() and len(text.rpartition(" ")[2]) > 4


def _in_plural(text: str) -> str:
    """`has the postal codes` for `has the postal code`, before a list."""
    before, found, noun = text.rpartition(" the ")
    is_apposed = found and noun.strip() and PREPOSITIONS.isdisjoint(noun.split())
    return f"{before} the {nouns.plural(noun.strip())} " if is_apposed else text


def _is_approximate(fact: Fact) -> bool:
    return fact.hedge in TABLES["hedges"]["approximate"] and isinstance(fact.value, Date | Quantity)


def _hedged(fact: Fact) -> Value | None:
    value = fact.value
    return replace(value, approximate=True) if isinstance(value, Date) and _is_approximate(fact) else value


def _hedge_words(fact: Fact) -> str:
    return "uncertain" if fact.hedge == UNNAMED_HEDGE else fact.hedge


def _share_words(fact: Fact) -> str:
    return f"a share of {values.write(fact.role('share'))}" if "share" in fact.roles else ""


def _hedge_note(fact: Fact) -> str:
    return f" ({_hedge_words(fact)})" if fact.hedge and not _is_approximate(fact) else ""


def _roles(fact: Fact) -> Spans:
    if not fact.roles:
        return ()
    time, is_span = time_of(fact), fact.value is not None or not fact.relation.once
    return _agents_and_places(fact) + words(f" {values.when(time, is_span)}" if time else "")


def _agents_and_places(fact: Fact) -> Spans:
    spans = Spans()
    for role, preposition in _ROLE_WORDS.items():
        own = fact.roles.get(role, ())
        texts = [values.write(each) for each in own]
        spans += words(f" {preposition} " if own else "")
        for joint, text, value in zip(values.joints(texts), texts, own, strict=True):
            spans += (*words(joint), Span(text, Part.VALUE, value if isinstance(value, Referent) else None))
    return spans


def time_of(fact: Fact) -> Value | None:
    """When a fact held or happened, by its roles."""
    start, end = (last_date(fact.role(role)) for role in ("start", "end"))
    if start and start == end:
        return start
    return Interval(start, end) if start or end else fact.role("time")


def qualifier(fact: Fact) -> str:
    """A fact's denial, roles and hedge in words."""
    is_denied = fact.negated and not isinstance(fact.value, bool)
    said = "".join(span.text for span in _roles(fact)).strip()
    return ", ".join(filter(None, ("not" if is_denied else "", said, _share_words(fact), _hedge_words(fact))))
