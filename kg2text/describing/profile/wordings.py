"""The wording of one path, from its label's parsed form and its values. None turns a label's voice or direction."""

from collections.abc import Sequence
from dataclasses import replace

from kg2text.common.english import nouns, verbs
from kg2text.common.english.dictionary import LISTS, TABLES, parts_of_speech
from kg2text.common.english.frames import Form, escaped, verb_frame
from kg2text.common.english.labels import Filler, label_frames
from kg2text.common.english.verb_phrases import verb_phrase
from kg2text.describing.facts.facts import Relation
from kg2text.describing.lexicon.loading import core_relations
from kg2text.describing.profile import rules
from kg2text.describing.profile.evidence import LIKELY, MOSTLY, SURE, Evidence, Opinion, Role, Sign
from kg2text.describing.profile.lists import holds_lists
from kg2text.describing.profile.profile import Kind
from kg2text.describing.profile.qualities import as_a_quality, verb_for_states

_AN_ERA = 25  # Years. Over fewer, a bare `year` is more likely that of a survey than that of the thing.
_LONGEST_VALUE = 6  # Words.


def relations_of(sign: Sign, opinion: Opinion, evidence: Evidence) -> Sequence[Relation]:
    """The first relation is the usual one."""
    words, relations, has_peers = sign.heading.words, list(sign.entry.relations), evidence.has_peers
    if has_peers and _is_a_description(sign, opinion):
        return [core_relations()["description"]]
    if evidence.kind == "event" and words.removeprefix("has ") == "date" and sign.path.kind is Kind.DATE:
        return [core_relations()["event_date"]]
    if has_peers and sign.lacks_its_unit and not _names_its_measure(relations[0]):
        relations = [Relation(words, object="number")]
    if relations[0].object == "class":  # Its values are no nouns for the things, or it would have been taken as such.
        relations = [Relation(words, noun=words.removeprefix("has "))]
    if _has_another_sense(sign, relations[0]):
        relations = [Relation(words)]
    if _names_no_body(sign, relations[0]) or (_only_looks_like_a_verb(sign) and not relations[0].is_worded):
        return [Relation(words, noun=words)]
    if not relations[0].verb and (event := _event_dated_by(sign)):
        return [event]
    if sign.path.most == 1 and relations[0].noun and any("among {its}" in verb for verb in relations[0].verb):
        relations = [replace(relations[0], verb=())]  # Here there is only ever one.
    if rules.is_a_flag(sign) or (sign.has_bits and opinion.roles.get(Role.FLAG, 0) > LIKELY):
        return [*relations[: relations[0].object == "boolean"], Relation(words, object="boolean")]
    if verb := verb_for_states(sign, evidence.noun):
        return [Relation(words, noun=words, verb=(verb,), object="common", in_lower_case=True)]
    takes = _takes(sign, opinion, has_peers)
    is_open = not relations[0].verb and relations[0].object in ("", "common", "date", "number")
    if evidence.kind == "person" and words in LISTS["colouring"]:  # It is that of a kit, or a favourite.
        is_open = False
    if is_open and (own := _by_its_values(sign, opinion, evidence.noun, takes)):
        return [own]
    is_a_list = holds_lists(sign, takes)
    # Not: belongs to the dice, Card Game and travel category.
    if is_a_list and sign.shapes.lists > LIKELY and sign.head in LISTS["groupings"]:
        return [Relation(words, noun=words, split=True)]
    return [replace(each, object=each.object or takes, split=each.split or is_a_list) for each in relations]


def _is_a_description(sign: Sign, opinion: Opinion) -> bool:
    """Whether its texts tell of the things themselves, under a heading of someone's own."""
    is_long = sign.path.kind is Kind.PROSE or (sign.path.kind is Kind.TEXT and sign.length > _LONGEST_VALUE)
    if nouns.singular(sign.head) in LISTS["no_descriptions"]:
        return False
    return is_long and opinion.roles.get(Role.DESCRIPTION, 0) > LIKELY and not sign.entry.relations[0].verb


def _names_its_measure(relation: Relation) -> bool:
    """With no unit, `has a price of 169` can be understood, and `costs 169` hardly."""
    return not relation.verb or any(nouns.head(relation.noun) in verb for verb in relation.verb)


def are_common_nouns(sign: Sign, opinion: Opinion) -> bool:
    """Whether the values' capitals are only those of a cell's start."""
    are_words = sign.shapes.words > MOSTLY and sign.shapes.digits < 1 - SURE
    is_shown = sign.shapes.sentence_case > 1 - MOSTLY or (sign.shapes.words == 1 and opinion.common > LIKELY)
    return opinion.common > SURE or (are_words and (is_shown or sign.head in LISTS["never_names"]))


def _has_another_sense(sign: Sign, relation: Relation) -> bool:
    """A `platform` that is a number is none that a game is available on."""
    takes_numbers = relation.counts or relation.object in ("number", "date", "duration", "code", "boolean", "text")
    return (
        sign.path.kind is Kind.NUMBER
        and bool(relation.verb)
        and not (takes_numbers or relation.noun in relation.verb[0])
    )


def _names_no_body(sign: Sign, relation: Relation) -> bool:
    """Nothing is owned by `Private`, and no one belongs to `Independent`."""
    is_a_body = relation.object in ("agent", "organisation") and sign.path.kind is not Kind.NUMBER
    return is_a_body and sign.share_of(lambda text: LISTS["sorts_of_body"].issuperset(_bare_words(text))) > 1 - MOSTLY


def _only_looks_like_a_verb(sign: Sign) -> bool:
    """Over a column of words, `Parking` is a noun, and `Ofsted` is no participle."""
    word = sign.heading.words.lower()
    is_a_column = sign.place is not None and sign.path.kind is Kind.TEXT and not sign.has_truths and " " not in word
    return is_a_column and (verbs.is_gerund(word) or (word.endswith("ed") and not parts_of_speech(word)))


def _bare_words(text: str) -> list[str]:
    return [word for word in text.lower().split() if any(map(str.isalnum, word))] or [""]


def _event_dated_by(sign: Sign) -> Relation | None:
    """`was installed in`, for `year of installation` and `installation date`."""
    event, *others = [word for word in sign.words if word not in LISTS["times"] | {"has", "of"}] or [""]
    is_dated = sign.path.kind is Kind.DATE or sign.path.has_years
    if others or event not in TABLES["events"] or not is_dated or LISTS["times"].isdisjoint(sign.words):
        return None
    words = sign.heading.words
    return Relation(words, noun=words, verb=(f"{TABLES['events'][event]} in",), object="date", once=True)


def _takes(sign: Sign, opinion: Opinion, has_peers: bool) -> str:
    is_dated = has_peers and sign.path.has_years and not sign.heading.unit and opinion.roles.get(Role.TIME, 0) > LIKELY
    is_dated &= not sign.is_a_rate
    is_an_end = sign.path.kind is Kind.DATE and not (LISTS["starts"] | LISTS["ends"]).isdisjoint(sign.words)
    if rules.is_a_year(sign) or is_dated or sign.has_iso_dates or sign.has_months or is_an_end:
        return "date"
    if sign.path.kind is Kind.NUMBER:
        return "number" if has_peers and not sign.path.has_years else ""
    if sign.words[-1] in LISTS["always_names"]:
        return ""
    if not has_peers and not all(text.islower() for text, _ in sign.path.values):  # One value may be a name.
        return ""
    is_shown = sign.shapes.sentence_case > 1 - MOSTLY or sign.head in LISTS["never_names"]
    if has_peers and is_shown and are_common_nouns(sign, opinion):
        return "common"
    are_words = sign.shapes.words > (LIKELY if opinion.common < SURE else 1 - LIKELY)
    return "common" if opinion.common > LIKELY and are_words and sign.shapes.digits < 1 - SURE else ""


def _by_its_values(sign: Sign, opinion: Opinion, noun: str, takes: str) -> Relation | None:
    """A better form than `its X is Y`, where the values show one to be safe."""
    words, last = sign.heading.words.removeprefix("has "), sign.words[-1]
    if label_frames(sign.heading.words, Filler.NAME)[0].form is not Form.NOUN:
        return None
    if words == "year":
        least, greatest = sign.path.least_and_greatest or (0, 0)
        return Relation(words, verb=("dates from",), object="date") if greatest - least > _AN_ERA else None
    if sign.path.kind not in (Kind.TEXT, Kind.THING) or sign.shapes.digits > 1 - MOSTLY:
        return None
    is_a_list = holds_lists(sign, takes)
    are_adjectives = sign.shapes.adjectives > MOSTLY > sign.shapes.things and (
        takes == "common" or sign.shapes.adjectives == 1
    )
    if are_adjectives and (quality := as_a_quality(sign, opinion, words, noun)):
        return replace(quality, object="common", split=is_a_list)
    is_common = takes == "common" or sign.share_of(str.islower) > MOSTLY
    if _repeats_its_label(sign) and is_common and words not in LISTS["groupings"] | LISTS["sorting"]:
        return Relation(words, noun=words, verb=("has {a object}",), object="common")  # Not: its motor is hybrid motor.
    is_a_grouping = last in LISTS["groupings"] and sign.words[0] not in LISTS["sequenced"]
    if is_a_grouping and len(words.split()) < 3 and not (is_a_list or sign.path.most > 1):
        is_repeated = any(last in text.split() for text in sign.texts)
        verb = "belongs to" if is_repeated else f"belongs to the {{object}} {escaped(words)}"
        if sign.share_of(lambda text: text.lower().endswith(f" {last}")) > 1 - MOSTLY:
            verb = f"belongs to the {{object}} {last}"
        return Relation(words, noun=words, verb=(verb,), object=takes) if sign.length < 3 else None
    return None


def _repeats_its_label(sign: Sign) -> bool:
    label = sign.heading.words.removeprefix("has ").lower()
    return sign.path.most == 1 < sign.path.distinct and all(text.endswith(f" {label}") for text in sign.texts)


def in_its_own_words(relation: Relation, words: str) -> Relation:
    """In `songs.csv`, whose rows are named by `school`, a `writer` did not write the school, but is its writer."""
    is_a_guess = relation.verb and words not in relation.verb[0]
    return relation.as_only_a_noun(words) if is_a_guess else relation


def in_its_year(relation: Relation, sign: Sign) -> Relation:
    """`had a population of 900 in 2020`, for `Population 2020`."""
    words, year = sign.heading.words, sign.heading.year
    frame = label_frames(words, Filler.MEASURE if sign.heading.unit else Filler.NUMBER)[0]
    if frame.form is Form.NOUN:
        frame = verb_frame(f"has {nouns.with_article(frame.pattern)} of")
    verb = f"{verb_phrase(frame.pattern).in_past()} in {year}"
    return Relation(f"{words} in {year}", verb=(verb,), counts=frame.counts, object="number", origin=relation.origin)
