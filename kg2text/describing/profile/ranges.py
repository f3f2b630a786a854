"""Two paths that are the two ends of one thing: `minimum height` and `maximum height`, `open from` and `open to`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kg2text.common.english import nouns, verbs
from kg2text.common.english.dictionary import LISTS
from kg2text.common.english.frames import escaped
from kg2text.common.english.labels import Filler, label_frames
from kg2text.common.words import PREPOSITIONS
from kg2text.describing.facts.facts import Relation
from kg2text.describing.lexicon.entries import Entry


class _Pair(NamedTuple):
    words: str  # What the two labels share.
    first: str  # The keys of the two entries.
    last: str


def bounds_a_time(words: Sequence[str]) -> bool:
    """Whether a label's numbers must be years: those of `active from` and `lease to`, but not of `price from`."""
    *held, last = words
    if last not in LISTS["bounding"] or not LISTS["from_an_amount"].isdisjoint(held):
        return False
    if not held or last not in LISTS["bounding_amounts"]:
        return True
    return held[-1] in LISTS["stretches"] or bool(_state(" ".join(held), are_people=True))


def ranges(entries: Mapping[str, Entry], are_people: bool) -> Iterator[Relation]:
    """For each pair, the relation that says both ends at once."""
    for pair in _pairs(entries):
        first, last = entries[pair.first].relations[0], entries[pair.last].relations[0]
        noun, state = pair.words or "dates", _state(pair.words, are_people)
        whole = Relation(noun, spans=(first.key, last.key), rank=min(first.rank, last.rank), is_induced=True)
        is_from = _is_from(entries[pair.first])
        if first.object != "date":
            yield replace(whole, object="number", verb=(state,) if state and is_from else ())
        elif not state:
            yield replace(whole, object="date", noun=noun)
        elif is_from:  # A `planned start` is no start of being planned.
            yield replace(whole, object="date", verb=(f"{state} in",))  # `in` gives way to a time's own prepositions.


def with_worded_ends(entries: Mapping[str, Entry], are_people: bool) -> dict[str, Entry]:
    """For a thing that has only one end. Beside `employed from`, `employed to` means `is employed until`."""
    worded = dict(entries)
    for pair in (each for each in _pairs(entries) if each.words and _is_from(entries[each.first])):
        is_dated = entries[pair.first].relations[0].object == "date"
        for key, verb in zip((pair.first, pair.last), _end_verbs(pair.words, is_dated, are_people), strict=True):
            relation, *others = entries[key].relations
            if not relation.is_worded:
                worded[key] = replace(entries[key], relations=(replace(relation, verb=(verb,)), *others))
    return worded


def _end_verbs(words: str, is_dated: bool, are_people: bool) -> tuple[str, str]:
    state = _state(words, are_people)
    held = state or f"has {nouns.with_article(escaped(words))}"
    if not (is_dated or state) and nouns.is_plural(words):
        return f"has at least {{object}} {escaped(words)}", f"has up to {{object}} {escaped(words)}"
    if not is_dated:
        return f"{held} from", f"{state} up to" if state else f"{held} of up to"
    has_its_own_tense = verbs.base_of_past(words.split()[0])  # Whoever `served from` 1980 may have stopped.
    start = label_frames(f"{words} from", Filler.DATE)[0].pattern if has_its_own_tense else f"{held} from"
    return start, f"{held} until"


def _pairs(entries: Mapping[str, Entry]) -> Iterator[_Pair]:
    firsts, lasts = LISTS["least"] | LISTS["starts"], LISTS["greatest"] | LISTS["ends"]
    keys: dict[str, dict[bool, str]] = {}
    for key, entry in entries.items():
        words = _words(entry)
        end = next((word for word in (*words[:1], *words[-1:]) if word in firsts | lasts), "")
        is_bare_date = entry.relations[0].object == "date" and end in LISTS["bounding"]
        if end and (words[1:] or is_bare_date) and not entry.relations[0].unwanted:
            keys.setdefault(" ".join(word for word in words if word != end), {})[end in lasts] = key
    for shared, ends in keys.items():
        if len(ends) == 2 and entries[ends[False]].unit == entries[ends[True]].unit:
            yield _Pair(shared, ends[False], ends[True])


def _words(entry: Entry) -> list[str]:
    return [word for word in entry.label.removeprefix("has ").split() if word not in ("date", "year")]


def _is_from(entry: Entry) -> bool:
    return _words(entry)[-1] == "from"


def _state(words: str, are_people: bool) -> str:
    """What holds for a time, as a flag would say it: `is active`, `is a member`. Empty for a noun such as `lease`."""
    first, *rest = words.split() or [""]
    if not words or (nouns.head(words) in LISTS["stretches"] and first not in PREPOSITIONS):
        return ""
    if are_people and nouns.head(words) in LISTS["heads_of_things"]:
        return f"is {escaped(words)}"
    if (base := verbs.base_of_past(first)) in LISTS["intransitive"]:
        return escaped(" ".join([verbs.third_person(base), *rest]))
    frame = label_frames(words, Filler.TRUTH)[0]
    is_an_activity = verbs.is_gerund(first) and not are_people  # A film is not filming.
    return frame.pattern if frame.is_sure and not (is_an_activity or frame.pattern.startswith("has ")) else ""
