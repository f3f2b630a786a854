"""What to call a thing each time that it is mentioned: its name, a short name, `the mill`, or a pronoun."""

from collections import Counter
from collections.abc import Sequence

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, is_english, parts_of_speech
from kg2text.common.words import FUNCTION_WORDS
from kg2text.describing.english.spans import Part, Span, Spans
from kg2text.describing.facts.facts import Fact
from kg2text.describing.facts.values import UNSTATED, Referent, words_of

_PRONOUNS = {"male": ("he", "his"), "female": ("she", "her"), UNSTATED: ("", "their")}
_NO_TITLES = ("person", "human", "individual", "man", "woman")
_LONG_TITLE = 8  # Words.


def pronouns(thing: Referent) -> tuple[str, str] | None:
    """A thing's pronoun and possessive. A person has no pronoun unless the graph states a gender."""
    if thing.is_several:
        return "they", "their"
    if thing.is_person:
        return _PRONOUNS.get(thing.gender)
    return ("it", "its") if thing.is_thing or nouns.names_no_person(thing.name) else None


def _may_be_someone(thing: Referent) -> bool:
    return thing.is_person or ("person" in thing.kinds and nouns.may_name_a_person(thing.name))


class Mentions:
    """The mentions in one paragraph's sentences, which must come in order."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        # A subject is known better than the same thing as an object.
        self._known = {fact.subject: fact.subject for fact in facts}
        named = (value for fact in facts for value in (fact.subject, fact.value, *sum(fact.roles.values(), ())))
        things = [each for each in dict.fromkeys(named) if isinstance(each, Referent) and each.name]
        names = {each.name for each in things} | {words_of(fact.value) for fact in facts}
        self._last_names = Counter(name.split()[-1] for name in names if name.strip())
        self._first_names = Counter(name.split()[0] for name in names if name.strip())
        self._nouns = Counter(self._known.get(each, each).noun for each in things)
        self._first_so_called: dict[str, Referent] = {}
        self._mentioned: set[Referent] = set()
        self._subjects: set[Referent] = set()  # Of earlier sentences.
        self._focus: Referent | None = None  # What a pronoun would be taken to mean.
        self._pronouns_in_a_row, self._was_called_by_noun = 0, False
        self._is_confusable: set[str] = set()
        self._defined: set[Referent] = set()  # Those whose class the present sentence gives.

    def interrupt(self, subject: Referent, is_in_focus: bool) -> None:
        """A sentence about `subject` that the grammar did not write comes between."""
        self._focus, self._pronouns_in_a_row = subject if is_in_focus else None, 0
        self._mentioned.update([subject] if is_in_focus else [])
        self._subjects.update([subject] if subject in self._mentioned else [])

    def write(self, spans: Spans, subject: Referent, others: Sequence[Referent]) -> Spans:
        """One sentence about `subject`, whose asides are about `others`, with the words for each mention."""
        written, has_subject = [], False
        self._defined = {span.fact.subject for span in spans if span.fact and span.fact.relation.object == "class"}
        for span, following in zip(spans, [*spans[1:], Span("")], strict=True):
            if span.referent is None:
                written.append(span)
                continue
            thing = self._known.get(span.referent, span.referent)
            phrase = self._phrase(thing, span.part, following.text, is_again=has_subject and thing == subject)
            written.append(Span(phrase, referent=thing))
            has_subject |= thing == subject
            self._mentioned.add(thing)
        self._subjects.add(subject)
        is_contested = any(pronouns(other) in (None, pronouns(subject)) for other in others)
        self._focus = None if is_contested else subject
        return tuple(written)

    def _phrase(self, thing: Referent, part: Part, following: str, is_again: bool) -> str:
        pronoun = pronouns(thing)
        if part is Part.OWN:
            return pronoun[1] if pronoun else "the"
        if part not in (Part.SUBJECT, Part.POSSESSIVE):
            return self._name(thing, part)
        pronoun = pronoun if pronoun and pronoun[part is Part.POSSESSIVE] else None
        if thing.gender == UNSTATED and any(map(_may_be_someone, self._mentioned - {thing})):
            pronoun = None  # `their` would be read as of both.
        if pronoun and is_again:
            return pronoun[part is Part.POSSESSIVE]
        kind = self._kind(thing) if thing in self._subjects else ""
        if kind and following.split()[:1] == kind.split()[-1:]:  # Not: the mill's mill type.
            kind = ""
        # A second sentence in a row that would begin with `it` names the kind of thing instead.
        if pronoun and thing == self._focus and not (self._pronouns_in_a_row and kind):
            self._pronouns_in_a_row += 1
            return pronoun[part is Part.POSSESSIVE]
        self._pronouns_in_a_row = 0
        if thing.is_person:  # With no pronoun, the name and the noun take turns.
            kind = (
                ""
                if thing.gender in ("male", "female") or self._was_called_by_noun or thing.noun in _NO_TITLES
                else kind
            )
            self._was_called_by_noun = bool(kind)
        name = kind or self._name(thing, part)
        return nouns.possessive(name) if part is Part.POSSESSIVE else name

    def _kind(self, thing: Referent) -> str:
        """`the mill` for the watermill Oakby Mill, if nothing else in the paragraph is one."""
        is_sole = thing.noun and self._nouns[thing.noun] == 1
        if not ((thing.is_thing or thing.is_person) and is_sole) or thing.kinds == {"concept"}:
            return ""
        last, head = thing.name.rpartition(" ")[2].lower(), nouns.head(thing.noun)
        if " " in thing.name and len(last) > 3 and thing.noun.endswith(last):
            return f"the {last}"
        if not (thing.noun.endswith(head) and head.isalpha() and is_english(head)):  # A piece of software is no piece.
            return ""
        # A football match is a match, but a sea lion is no lion.
        is_whole = thing.kinds == {"organism"} or (head in LISTS["doers"] and not thing.is_person)
        return f"the {nouns.singular(thing.noun if is_whole else head)}"

    def _name(self, thing: Referent, part: Part) -> str:
        if not thing.name:
            return f"the {thing.noun or 'unnamed item'}"
        first = self._first_so_called.setdefault(thing.name, thing) if thing.node else thing
        is_known = thing in self._mentioned
        if first != thing and (thing in self._known or first in self._known):
            return self._namesake(thing, self._known.get(first, first), is_known)
        if thing.name in self._is_confusable:
            return f"the {thing.sense or thing.noun}" if thing.is_thing and thing.noun else f"the first {thing.name}"
        return self._own_name(thing, part, is_known)

    def _own_name(self, thing: Referent, part: Part, is_known: bool) -> str:
        if is_known and thing.is_person and (short := self._short_name(thing)):
            return short
        if _is_long_title(thing) and (thing in self._known or len(thing.kinds) < 3):
            return f"“{thing.name}”"
        takes_the = part is not Part.BARE_VALUE and not thing.is_person and nouns.takes_the(thing.name)
        return f"the {thing.name}" if takes_the else thing.name

    def _namesake(self, thing: Referent, first: Referent, is_known: bool) -> str:
        """The second thing with a name: `the novel Low Water`, or `another Tom Vell`."""
        self._is_confusable.add(thing.name)
        kind = thing.sense or thing.noun
        if kind and kind not in (first.sense, first.noun) and not (thing.is_person or thing in self._defined):
            return f"the {kind}" if is_known else f"the {kind} {thing.name}"
        return f"the second {thing.name}" if is_known else f"another {thing.name}"

    def _short_name(self, person: Referent) -> str:
        """The stated family name, or the last of two or three plain names, or if another shares it, the first."""
        *given, last = person.name.split()
        is_plain = (
            0 < len(given) < 3
            and all(each[0].isupper() and each.lower() not in FUNCTION_WORDS for each in given)
            and last.istitle()
            and last.isalpha()
            and not _is_a_nickname(person.name)
        )
        short = person.family_name or (last if is_plain and len(last) > 2 and not last.isupper() else "")
        if self._last_names[short] <= (short == last):
            return short
        # Among their kin, someone with no pronoun would else be named in full again and again.
        first = given[0] if is_plain and given[0].isalpha() and person.gender == UNSTATED else ""
        return first if self._first_names[first] == 1 else ""


def _is_a_nickname(name: str) -> bool:
    """Black Panther is not Panther, as Ana Vell is Vell."""
    *others, last = name.lower().split()
    return last not in LISTS["surnames"] and "noun" in parts_of_speech(last) and "adj" in parts_of_speech(others[0])


def _is_long_title(thing: Referent) -> bool:
    """Whether a name would be lost in its sentence without quotation marks."""
    words = thing.name.split()
    small = sum(word.islower() and word not in FUNCTION_WORDS for word in words)
    is_work = "work" in thing.kinds or "event" in thing.kinds
    is_long = len(words) > _LONG_TITLE or (len(thing.kinds) == 1 and len(words) > 3 and small > 1)
    is_headline = len(words) > 2 and thing.noun.rpartition(" ")[2] in LISTS["reports"]
    return is_work and (is_long or is_headline) and "“" not in thing.name and '"' not in thing.name
