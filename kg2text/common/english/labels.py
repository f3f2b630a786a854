"""The frames that a predicate's own words allow, for one that no lexicon words.

Each keeps the label's words, direction and voice.
"""

from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache

from kg2text.common.english import nouns, verbs, voice
from kg2text.common.english.dictionary import LISTS, TABLES, lemmas, parts_of_speech
from kg2text.common.english.frames import Form, Frame, escaped, verb_frame
from kg2text.common.english.verb_phrases import verb_phrase
from kg2text.common.words import PREPOSITIONS

_TIME_NOUNS = ("date", "year")


class Filler(Enum):
    """What a predicate's object is, as far as its wording goes."""

    NAME = auto()
    DATE = auto()
    NUMBER = auto()
    YEAR_OR_NUMBER = auto()
    MEASURE = auto()
    TRUTH = auto()


class Doer(Enum):
    """What a predicate's subject is known to be, as far as voice goes."""

    UNKNOWN = auto()
    PERSON = auto()
    BODY = auto()  # An organisation.
    THING = auto()


@lru_cache(maxsize=1 << 12)
def label_frames(label: str, filler: Filler, doer: Doer = Doer.UNKNOWN) -> tuple[Frame, ...]:
    """The frames for a label, the best first."""
    words = escaped(label).split() or ["value"]
    noun = _possessed_noun(words)
    if noun and _dates_an_event(words[1:]):
        words, noun = words[1:], ""
    if filler is Filler.TRUTH:
        frames = [_truth_frame(words, noun, doer)]
    elif not noun and filler is Filler.DATE and (dated := _before_a_date(words)):
        frames = [dated]
    elif not noun and (
        verb := _by_its_subject(words, filler, doer) or _as_it_stands(words, filler) or _verb(words, filler)
    ):
        frames = [verb]
    else:
        frames = _noun_frames(noun or " ".join(words), filler)
        frames = [_had(frame) for frame in frames] if noun and words[0] == "had" else frames
    return tuple(replace(frame, cost=place, is_guess=True) for place, frame in enumerate(frames))


def neutral_frame(label: str, filler: Filler) -> Frame:
    """One that is true and grammatical whatever the label means."""
    pattern = f"is marked “{escaped(label)}”" if filler is Filler.TRUTH else f"has {{object}} under “{escaped(label)}”"
    return Frame(Form.VERB, pattern, is_guess=True, is_sure=False)


def _before_a_date(words: list[str]) -> Frame | None:
    """The labels that a date gives another sense: `year to`, `open until`, and `closes`, which is then no noun."""
    *before, last = [word for word in words if word not in _TIME_NOUNS] or [""]
    if not before and last in LISTS["bounding"]:
        return Frame(Form.NOUN, "start date" if last in LISTS["since"] else "end date")
    if len(before) == 1 and before[0] in LISTS["open_or_shut"] and last in LISTS["until"] | {"from"}:
        return verb_frame(f"is {before[0]} {last}")
    if words == [last] and last in LISTS["so_on_a_date"]:
        return Frame(Form.NOUN, f"{last} date")
    if words == [last] and verbs.base_of_third_person(last) in LISTS["happenings"]:
        return verb_frame(f"{last} on")
    return None


def _by_its_subject(words: list[str], filler: Filler, doer: Doer) -> Frame | None:
    """The labels whose voice or direction hangs on what their subject is."""
    first, last, phrase = words[0], words[-1], " ".join(words)
    if doer is Doer.PERSON and last.lower() in LISTS["heads_of_things"] and filler is Filler.NAME and len(words) < 3:
        return verb_frame(f"is the {phrase} of") if len(words) == 1 or words[0] not in ("previous", "former") else None
    if len(words) == 1 and first in LISTS["two_voiced"] and filler not in (Filler.DATE, Filler.YEAR_OR_NUMBER):
        return replace(verb_frame(phrase), is_sure=False)
    if len(words) == 2 and first in LISTS["transfers"] and last in ("from", "to") and doer is not Doer.THING:
        return replace(verb_frame(phrase), is_sure=doer is not Doer.UNKNOWN)
    is_either_voice = first in LISTS["two_voiced"] and verbs.base_of_participle(first) in LISTS["intransitive"]
    if words[1:] == ["to"] and is_either_voice and doer is not Doer.THING:  # Referred to.
        return verb_frame(f"was {phrase}") if doer is Doer.PERSON else replace(verb_frame(phrase), is_sure=False)
    if len(words) == 2 and first in LISTS["also_passive"] and last in ("on", "at", "in") and doer is not Doer.PERSON:
        return replace(verb_frame(f"was {phrase}"), is_sure=doer is Doer.THING) if doer is not Doer.BODY else None
    is_also_passive = first in LISTS["lasting"] and verbs.base_of_participle(first) in LISTS["intransitive"]
    if (
        len(words) == 2
        and is_also_passive
        and last in ("with", "at", "in", "on")
        and doer in (Doer.THING, Doer.UNKNOWN)
    ):
        return replace(verb_frame(f"is {phrase}"), is_sure=doer is Doer.THING)
    return None


def _as_it_stands(words: list[str], filler: Filler) -> Frame | None:
    """The labels that are nearly a verb phrase already."""
    first, last, phrase = words[0], words[-1], " ".join(words)
    is_finite = first in LISTS["auxiliaries"] or verbs.base_of_third_person(first) or verbs.base_of_past(first)
    if phrase in LISTS["placing"] or (words in (["closed", "on"], ["open", "on"]) and filler is Filler.NAME):
        return verb_frame(f"is {phrase}")
    if (
        len(words) == 2
        and last in LISTS["particles"]
        and (verbs.base_of_third_person(first) or verbs.base_of_past(first))
    ):
        return verb_frame(phrase) if filler is Filler.NAME and not _is_participle(first) else None
    if len(words) == 3 and _is_participle(first) and words[1] in LISTS["versions"] and last == "of":
        return verb_frame(f"is {nouns.with_article(phrase)}")
    if voice.is_active(words):
        return verb_frame(phrase)
    if voice.is_passive_with_an_infinitive(words) and filler is Filler.NAME:
        return verb_frame(f"{'is' if first in LISTS['lasting'] else 'was'} {phrase}")
    if voice.has_its_own_subject(words):
        return neutral_frame(phrase, filler)
    if len(words) == 3 and parts_of_speech(first) == {"verb"} and _is_a_noun(words[1]) and last in PREPOSITIONS:
        return verb_frame(f"{does} {words[1]} {last}") if (does := verbs.third_person(first)) else None
    is_only_past = verbs.base_of_past(first) and not (verbs.base_of_participle(first) or lemmas(first, "noun"))
    if is_only_past and filler is Filler.DATE and words[2:] and words[1] in PREPOSITIONS and _is_a_noun(last):
        return verb_frame(f"{phrase} on") if last not in _TIME_NOUNS else None  # Came into force.
    if first == "no" and last in PREPOSITIONS:
        return verb_frame(f"has {phrase}")
    if len(words) > 2 and words[-2] == "to" and last in lemmas(last, "verb") and filler is Filler.NAME:
        if is_finite and (first not in LISTS["lasting"] or verbs.base_of_third_person(first)):
            return verb_frame(phrase)
        return verb_frame(f"is {phrase}") if _is_adjective(first) or _is_participle(first) else None
    if len(words) == 2 and last == "like" and verbs.base_of_third_person(first):
        return verb_frame(phrase)
    if len(words) == 2 and first in LISTS["ongoing"] and verbs.is_gerund(last) and filler is Filler.NAME:
        return verb_frame(f"is {phrase}")
    if last == "since" and words[1:] and filler is not Filler.NAME and not any(map(verbs.is_finite, words)):
        return verb_frame(f"has been {_complement(words)}")
    if len(words) == 2 and first in LISTS["deeds"] and filler is Filler.DATE and _is_only_a_noun(last):
        return verb_frame(f"{phrase} on") if last not in _TIME_NOUNS else None  # Made landfall.
    is_going_on = verbs.is_gerund(first) and (not lemmas(first, "noun") or last in PREPOSITIONS - {"of"})
    if is_going_on and (len(words) == 1 or last in PREPOSITIONS) and filler is Filler.NAME:
        return verb_frame(f"is {phrase}")
    verb = words[1] if words[1:] and verbs.is_adverb(first) else first
    is_past = verbs.base_of_past(verb) and not lemmas(verb, "noun") and verb not in LISTS["lasting"]
    if is_past and words[1:] and filler is Filler.YEAR_OR_NUMBER and PREPOSITIONS.isdisjoint(words):
        if nouns.is_plural(last):  # Registered voters.
            return None
        is_active = verb != last or verbs.base_of_past(verb) in LISTS["intransitive"]
        return verb_frame(f"{'' if is_active else 'was '}{phrase} in") if last not in _TIME_NOUNS else None
    return None


def _had(frame: Frame) -> Frame:
    if frame.form is Form.NOUN:
        return replace(frame, form=Form.VERB, pattern=f"had {{object}} as {{its}} {frame.pattern}")
    return replace(frame, pattern=str(verb_phrase(frame.pattern).in_past()))


def _possessed_noun(words: list[str]) -> str:
    """`wheel` for `has a wheel`."""
    first, *rest = words
    if first not in ("has", "have", "had") or not rest or rest[0] == "been" or {rest[0], rest[-1]} & PREPOSITIONS:
        return ""
    if len(rest) == 1 and _is_participle(rest[0]):
        return ""
    return " ".join(rest[1:] if rest[0] in LISTS["articles"] and rest[1:] else rest)


def _is_participle(word: str) -> bool:
    """`set`, `cost` and `ground` are nouns when they stand alone."""
    return bool(verbs.base_of_participle(word)) and (word.endswith(("ed", "wn")) or not lemmas(word, "noun"))


def _dates_an_event(words: list[str]) -> bool:
    """As `founded year` does."""
    return len(words) == 2 and words[0] in LISTS["dated"] and words[0].endswith("ed") and words[1] in _TIME_NOUNS


def _is_only_a_noun(word: str) -> bool:
    return _is_a_noun(word) and "verb" not in parts_of_speech(word)


def _is_a_noun(word: str) -> bool:
    """`refund` may be a verb too, but says nothing of how a thing is done."""
    return parts_of_speech(word) in ({"noun"}, {"noun", "verb"}) and word not in PREPOSITIONS | LISTS["particles"]


def _is_verb(word: str) -> bool:
    """Whether a word that ends in s is a verb, and not a plural noun."""
    base = verbs.base_of_third_person(word)
    if not parts_of_speech(word) and not parts_of_speech(word[:-1]):
        return bool(base) or word.endswith(tuple(LISTS["verb_endings"]))
    return bool(base) and (base in LISTS["usually_verbs"] or "noun" not in parts_of_speech(word))


def _is_adjective(word: str) -> bool:
    only_that = "adj" in parts_of_speech(word) and "noun" not in parts_of_speech(word)
    return word in LISTS["adjectives"] or only_that or word.endswith(tuple(LISTS["adjective_endings"]))


def _truth_frame(words: list[str], noun: str, doer: Doer) -> Frame:
    first, last, phrase = words[0], words[-1], " ".join(words)
    if not LISTS["auxiliaries"].isdisjoint(words[1:]) and first not in LISTS["auxiliaries"]:  # A clause of its own.
        return neutral_frame(phrase, Filler.TRUTH)
    if (
        not noun
        and words[1:]
        and last in TABLES["flag_verbs"]
        and first not in LISTS["auxiliaries"]
        and (lemmas(words[-2], "noun") or words[-2] in LISTS["uncountable"] or verbs.is_gerund(words[-2]))
    ):
        what = " ".join(words[:-1])
        what = nouns.with_article(what) if lemmas(words[-2], "noun") else what
        return verb_frame(f"{TABLES['flag_verbs'][last]} {what}", False)
    bare = words[1:] if first == "is" else words
    if not noun and "-".join(bare) in LISTS["one_is"]:
        what = "-".join(bare)
        return verb_frame(f"is {what if '-' in what or _is_adjective(what) else nouns.with_article(what)}", False)
    if not noun and words[1:] and last in LISTS["one_is"] and all(map(_is_only_a_noun, bare)):
        return verb_frame(f"is {nouns.with_article(' '.join(bare))}", False)
    is_going_on = verbs.is_gerund(first) and first not in LISTS["uncountable"] and not lemmas(first, "noun")
    if is_going_on and not noun:
        return verb_frame(f"is {phrase}", False)
    if (
        not noun
        and first not in LISTS["auxiliaries"]
        and verbs.base_of_past(first)
        and not verbs.base_of_participle(first)
    ):
        return verb_frame(phrase, False)  # Went to extra time.
    is_past_verb = words[1:] and verbs.base_of_past(first) and lemmas(words[1], "noun") and not _is_adjective(last)
    if is_past_verb and not lemmas(first, "noun") and words[1] not in PREPOSITIONS and first not in LISTS["lasting"]:
        return replace(verb_frame(phrase, False), is_sure=doer is Doer.PERSON)
    if words[1:] and first in LISTS["with_an_article"] and all("noun" in parts_of_speech(each) for each in words[1:]):
        return verb_frame(f"{first} {nouns.with_article(' '.join(words[1:]))}", False)
    pattern = _truth(words, noun)
    # `fair trade` may be what it has, what it is or what it does. So may `queen marked`.
    may_be_anything = not noun and pattern.startswith("has ") and not all(map(_is_only_a_noun, words))
    is_of_a_part = words[1:] and pattern == f"is {phrase}" and _is_participle(last) and _is_a_noun(first)
    return replace(verb_frame(pattern, has_object=False), is_sure=not (may_be_anything or is_of_a_part))


def _truth(words: list[str], noun: str) -> str:
    first, *rest = words
    phrase = " ".join(words)
    if noun:
        return f"{'had' if first == 'had' else 'has'} {nouns.with_article(noun)}"
    if first in ("is", "was") and rest:
        return f"{first} {_complement(rest)}"
    if first in LISTS["auxiliaries"] or _is_verb(first):
        return phrase
    is_state = first in PREPOSITIONS or _is_participle(words[-1]) or _is_adjective(words[-1])
    is_state |= (_is_adjective(first) or _is_participle(first)) and not (PREPOSITIONS | {"out"}).isdisjoint(rest[:1])
    is_state |= first in LISTS["lasting"] and "adj" in parts_of_speech(words[-1])  # Certified organic.
    return f"is {phrase}" if is_state else f"has {nouns.with_article(phrase)}"


def _complement(words: list[str]) -> str:
    """`member of` as `a member of`; `part of` and `similar to` need no article."""
    phrase = " ".join(words)
    before = [word for word in words if word not in PREPOSITIONS]
    head = nouns.head(phrase)
    is_bare = not before or words[0] in PREPOSITIONS | LISTS["articles"] | {"one"} or words[-1] == "than"
    is_gerund = verbs.is_gerund(head) and words[-1] != "of"
    is_verbal = is_gerund or any(map(_is_participle, (head, *before[-1:])))
    if is_bare or is_verbal or _is_adjective(head) or nouns.is_plural(phrase):
        return phrase
    return f"the {phrase}" if head in LISTS["unique"] else nouns.with_article(phrase)


def _verb(words: list[str], filler: Filler) -> Frame | None:
    """The label as a verb phrase that agrees with a singular subject; None if it is a noun."""
    first, last, phrase = words[0], words[-1], " ".join(words)
    head = words[1] if words[1:] and verbs.is_adverb(first) else first
    is_count = filler in (Filler.NUMBER, Filler.YEAR_OR_NUMBER)
    if phrase in TABLES["stems"]:
        return verb_frame(TABLES["stems"][phrase])
    if first in ("is", "was") and words[1:]:
        return verb_frame(f"{first} {_complement(words[1:]) if last in PREPOSITIONS else ' '.join(words[1:])}")
    if first in LISTS["auxiliaries"]:
        return verb_frame(phrase)
    if first in _TIME_NOUNS and len(words) == 2 and _is_participle(last):
        return _participle([last], Filler.DATE) if filler is not Filler.NAME else None
    if _dates_an_event(words):
        return _participle([first], Filler.DATE) if filler in (Filler.DATE, Filler.YEAR_OR_NUMBER) else None
    is_simple_past = bool(verbs.base_of_past(head)) and not lemmas(head, "noun")
    if (last in PREPOSITIONS and verbs.base_of_participle(head)) or (head == last and _is_participle(head)):
        return _participle(words, filler)
    if is_simple_past and (last in PREPOSITIONS or head == last):
        return verb_frame(phrase)
    if last in PREPOSITIONS and words[1:]:
        if (base := verbs.base_of_third_person(head)) and (last != "of" or _is_verb(head)):
            return replace(verb_frame(phrase), is_sure=not (is_count and base in LISTS["tallied"]))  # Votes for.
        is_base = first in LISTS["usually_verbs"] | LISTS["intransitive"] and last != "of" and len(words) == 2
        is_base &= first not in LISTS["callings"]
        frame = verb_frame(f"{verbs.third_person(first)} {last}" if is_base else f"is {_complement(words)}")
        if first.endswith("ed") and not parts_of_speech(first):  # It is a verb that the dictionary spells otherwise.
            return replace(frame, is_sure=False)
        if nouns.singular(first) in LISTS["premises"] and words[1:] in (["in"], ["at"]):
            return replace(frame, is_sure=False)
        may_be_an_order = len(words) == 2 and last in ("in", "on", "at", "with") and first in lemmas(first, "verb")
        return replace(
            frame, is_sure=is_base or _is_adjective(first) or first in LISTS["callings"] or not may_be_an_order
        )
    if head == last:
        if last in PREPOSITIONS:
            return verb_frame(f"is {last}")
        if parts_of_speech(last) == {"verb"} and verbs.third_person(last) and last in LISTS["usually_verbs"]:
            return verb_frame(verbs.third_person(last))
        is_verb = verbs.base_of_third_person(head) in LISTS["quantifying"] if is_count else _is_verb(head)
        return verb_frame(phrase) if is_verb else None
    is_verb = _is_verb(head) or (first in LISTS["simple_pasts"] and last not in _TIME_NOUNS)
    rest = words[words.index(head) + 1 :]
    # The label ends by saying what its object is, as in `located in time zone`.
    cut = max((at for at, word in enumerate(words) if word in PREPOSITIONS - {"of", "per"}), default=words.index(head))
    start, noun = words[: cut + 1], " ".join(word for word in words[cut + 1 :] if word != "the")
    ending = f" {noun}" if noun.startswith(("a ", "an ")) else f" the {noun}"
    if is_verb and not is_count and "per" not in rest and rest[0] != "of":
        return verb_frame(" ".join(start) + ending)
    if first in PREPOSITIONS - {"per"} or (_is_adjective(first) and rest[0] in PREPOSITIONS - {"of"}):
        return replace(verb_frame(f"is {' '.join(start)}{ending}"), is_sure=first != "to")  # It lacks its verb.
    is_passive = _is_participle(head) and rest[0] in PREPOSITIONS - {"of", "per"} and not is_count
    return _participle(start, filler, ending) if is_passive else None


def _participle(words: list[str], filler: Filler, ending: str = "") -> Frame:
    """`owned by` as `is owned by`; `replaced`, `worked for` and `employed` before a count stay active."""
    phrase, last = " ".join(words), words[-1]
    head = next(word for word in words if verbs.base_of_participle(word))
    is_dated = filler is Filler.DATE or (filler is Filler.YEAR_OR_NUMBER and (head in LISTS["dated"] or last == "in"))
    if last == "since":
        return verb_frame(f"has been {phrase}{ending}")
    if is_dated and last not in PREPOSITIONS:
        phrase, last = f"{phrase} in", "in"
    can_be_active = bool(verbs.base_of_past(head)) and head not in ("called", "named", "rated", "ranked")
    is_intransitive = verbs.base_of_participle(head) in LISTS["intransitive"] and last != "by"
    if can_be_active and (last not in PREPOSITIONS or is_intransitive):
        return verb_frame(phrase + ending)
    is_still_so = head in LISTS["lasting"] and not is_dated and words[0] not in LISTS["former"]
    return verb_frame(f"{'is' if is_still_so else 'was'} {phrase}{ending}")


def _noun_frames(noun: str, filler: Filler) -> list[Frame]:
    plain, words = Frame(Form.NOUN, noun), noun.split()
    if nouns.head(noun).lower() in LISTS["labelling"] and "of" not in words:
        return [verb_frame(f"has the {noun}"), plain] if words[-1] in LISTS["identifying"] and words[1:] else [plain]
    if filler in (Filler.NAME, Filler.DATE):
        return [plain]
    counted = ""
    if words[-1] in LISTS["counting"] and words[1:]:
        counted = " ".join(words[:-1])
    elif words[0] in ("num", "no", "nr") and words[1:]:
        counted = " ".join(words[2:] if words[1] == "of" else words[1:])
    elif "number of " in noun and noun.startswith(("number", "total")):
        counted = noun.partition("number of ")[2]
    elif nouns.is_plural(noun.partition(" per ")[0]):
        counted = noun
    if counted in LISTS["head_counts"]:  # A crew of 5 is not 5 crews.
        return [verb_frame(f"has {nouns.with_article(counted)} of")]
    if counted.startswith(("maximum ", "minimum ", "average ", "total ")) and filler is not Filler.MEASURE:
        bound, _, counted = counted.partition(" ")
        return [replace(verb_frame(f"has {nouns.with_article(bound)} of"), counts=counted)]
    if counted and filler is not Filler.MEASURE:
        return [replace(verb_frame("has"), counts=counted)]
    if (
        words[0] == "year"
        or " of " in noun
        or "per" in words
        or _is_participle(words[-1])
        or filler is Filler.YEAR_OR_NUMBER
    ):
        return [plain]
    return [verb_frame(f"has {nouns.with_article(noun)} of"), plain]


def predicate_phrase(label: str, filler: Filler) -> str:
    """A predicate as a model reads it: a bare noun, or a verb phrase with its preposition."""
    frames = label_frames(label, filler if filler in (Filler.DATE, Filler.YEAR_OR_NUMBER) else Filler.NAME)
    is_noun = frames[-1].form is Form.NOUN or frames[-1].counts
    return (_possessed_noun(label.split() or [""]) or label) if is_noun else frames[0].words


@lru_cache(maxsize=1 << 12)
def verbs_within(label: str) -> frozenset[str]:
    """Each participle and preposition that would say a noun of its subject: `owned by` for `owner`."""
    *event, last = label.split() or [""]
    if len(event) == 1 and last in (*_TIME_NOUNS, "place", "site"):
        stems = [event[0].removesuffix(ending) for ending in ("ing", "ion", "ation", "ment", "al")]
        participles = TABLES["nominal_verbs"].get(event[0]) or [each for stem in stems for each in _participles(stem)]
        return frozenset(f"{verb} {preposition}" for verb in participles for preposition in ("on", "in", "at"))
    if not event and last.endswith(("er", "or")) and last not in TABLES["nominal_verbs"]:
        return frozenset(f"{verb} by" for verb in _participles(last[:-2]))
    return frozenset(TABLES["nominal_verbs"].get(label, ()))


def _participles(stem: str) -> list[str]:
    """What a verb may have been before an ending: writ-, suppli- and winn- are write, supply and win."""
    return list(filter(None, map(verbs.participle, (stem, f"{stem}e", f"{stem[:-1]}y", stem[:-1]))))
