"""Which of a predicate's relations holds for a subject and a value, and what of the value that relation is about."""

from collections.abc import Mapping
from dataclasses import replace

from kg2text.common.dates import MONTHS, Date, Interval
from kg2text.common.english.dictionary import LISTS
from kg2text.common.units import units_in
from kg2text.common.words import WORD
from kg2text.describing.facts.facts import Hit, Origin, Relation, Unsayable
from kg2text.describing.facts.values import KINDS, Code, Duration, Phrase, Quantity, Referent, Text, Value, words_of
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.reading.headings import (
    count_in_extent,
    in_natural_order,
    main_heading,
    tidy_name,
    without_qualifier,
)
from kg2text.describing.reading.literals import PROSE, UNKNOWN_VALUE, without_markup
from kg2text.describing.reading.values import Used, ValueReader
from kg2text.graphs.terms import text_of

OTHER_TYPE = "other type"
_LONGEST_DATE = 40  # Characters.


def holds_for(relation: Relation, subject: Referent) -> bool:
    """Where a word has several senses, one holds only for a subject that is known to be of its kind."""
    if relation.otherwise:
        return (frozenset({"person"}) if subject.is_person else subject.kinds) <= relation.of
    return bool(subject.kinds & relation.of)


def has_other_senses(entry: Entry, subject: Referent) -> bool:
    """Whether a word might mean something else here than in a model's texts: a book's country is not where it is."""
    verbal = [each for each in entry.relations if each.verb or each.say]
    return bool(entry.relations[0].otherwise) and (subject.kinds != KINDS or verbal != [entry.relations[0]])


def sense_of(subject: Referent, entry: Entry, hit: Hit, reader: ValueReader, used: Used) -> tuple[Relation, Value]:
    """The first of an entry's relations that holds for this subject and this value, and the value as it reads it."""
    *senses, plainest = entry.relations
    for relation in (each for each in senses if holds_for(each, subject)):
        own: Used = []
        value = _read(subject, entry, relation, hit, reader, own)
        if _fits(relation, value):
            used += own
            return relation, value
        if relation.origin is Origin.PACK and not relation.otherwise and relation.object in ("date", "duration"):
            raise Unsayable(UNKNOWN_VALUE)
    return plainest, _read(subject, entry, plainest, hit, reader, used)


def _read(subject: Referent, entry: Entry, relation: Relation, hit: Hit, reader: ValueReader, used: Used) -> Value:
    if relation.object == "class":
        if not (noun := reader.things.class_name(hit.term).noun):
            raise Unsayable(OTHER_TYPE)
        used += hit.trail
        return Referent(text_of(hit.term), noun)
    unit = "" if relation.object == "date" else entry.unit
    value = reader.read(hit, "number" if relation.counts else relation.object, used, unit)
    if reader.verbatim or relation.origin is Origin.USER or relation.object == PROSE:
        return value
    if isinstance(value, Interval) and value.start and value.end and value.start.sort_key > value.end.sort_key:
        raise Unsayable(UNKNOWN_VALUE)
    if relation.is_induced and relation.usual.startswith("-") and text_of(hit.term) == relation.usual:
        raise Unsayable(UNKNOWN_VALUE)
    if relation.is_induced and isinstance(value, Text) and _is_a_spoilt_amount(value.text, relation, entry):
        raise Unsayable(UNKNOWN_VALUE)
    if isinstance(value, Date | Interval):
        has_hours = (
            (not relation.is_worded and relation.object != "date")
            or subject.kinds == {"event"}
            or relation.of == {"event"}
        )
        return _trimmed(value, keeps_time=has_hours, is_padded=entry.unit == "year")
    return _tidied(value, subject, relation, reader.lexicon.units)


def _is_a_spoilt_amount(text: str, relation: Relation, entry: Entry) -> bool:
    """A spreadsheet turns the range `10-14` into `Oct-14`. And `2-4 (usually)` would be said without its unit."""
    if not any(map(str.isdigit, text)) or relation.object == "date":
        return False
    parts = sorted(text.split("-"))
    has_a_month = len(parts) == 2 and len(parts[0]) < 3 and parts[1] in (month[:3] for month in MONTHS)
    return (has_a_month and LISTS["times"].isdisjoint(entry.label.split())) or (bool(entry.unit) and not units_in(text))


def _tidied(value: Value, subject: Referent, relation: Relation, units: Mapping[str, str]) -> Value:
    """`value` without the conventions of catalogues, which only a pack's predicates are known to follow."""
    is_heading = relation.general or relation.object == "common"
    if isinstance(value, Referent) and is_heading and "--" in value.name:
        return replace(value, name=main_heading(value.name))
    if not relation.origin.is_vouched:
        return value
    if isinstance(value, Referent) and relation.object == "common" and value.is_labelled:
        return replace(value, name=without_qualifier(value.name))
    if relation.counts and (count := count_in_extent(words_of(value), relation.counts, units)):
        return Quantity(count)
    if isinstance(value, Text):
        return replace(value, text=_tidied_text(value.text, subject, relation, is_heading))
    return value


def _tidied_text(text: str, subject: Referent, relation: Relation, is_heading: bool) -> str:
    if "</" in text:  # Pages leave markup in their data.
        text = without_markup(text)
    if subject.is_person and text.partition(",")[0] in subject.name.split():  # Another form of the person's name.
        text = in_natural_order(text)
    if is_heading:
        return main_heading(text)
    is_sentence = text.endswith(".") and text[0].isupper() and text.count(" ") > 2 and not relation.verb
    return text if is_sentence else tidy_name(text)


def _trimmed(value: Date | Interval, keeps_time: bool, is_padded: bool) -> Date | Interval:
    """The hour at which something was published is of no interest, and a padded year never had its day."""
    if isinstance(value, Interval):
        start, end = (each and _trimmed(each, keeps_time, is_padded) for each in (value.start, value.end))
        return Interval(start, end)  # type: ignore[arg-type]
    if is_padded and (value.month, value.day) in ((1, 1), (12, 31)):
        return Date(value.year)
    return value if keeps_time or not value.time else replace(value, time="")


def _fits(relation: Relation, value: Value) -> bool:
    """Whether a value is of the type that a relation's patterns need."""
    takes = relation.object
    if isinstance(value, bool) or takes == "boolean":
        return isinstance(value, bool) and takes == "boolean"
    if takes == "date":
        return isinstance(value, Date | Interval) or _has_a_year(words_of(value))
    if takes in ("number", "duration") or relation.counts:
        return isinstance(value, Quantity | Duration | Phrase) or _is_an_amount_in_words(value, relation)
    if takes in KINDS | {"agent", "common", "country", "language"}:
        is_title = takes == "work" and isinstance(value, Quantity) and not value.unit
        return is_title or not isinstance(value, Quantity | Date | Interval | Duration)
    return True


def _has_a_year(text: str) -> bool:
    return len(text) < _LONGEST_DATE and any(len(word) == 4 and word.isdigit() for word in WORD.findall(text))


def _is_an_amount_in_words(value: Value, relation: Relation) -> bool:
    text = words_of(value)
    if text.startswith(("$", "€", "£")):
        return relation.origin.is_vouched
    return text[:1].isdigit() and not isinstance(value, Code) and not (relation.counts and " " in text)
