"""An editor's choice among the facts about one topic."""

import math
from dataclasses import replace
from enum import IntEnum
from itertools import accumulate

from kg2text.content.addresses import looks_like_a_code
from kg2text.content.facts import DEFAULT_RANK, MINOR_RANK, Fact, Order, by_relation
from kg2text.content.ledger import OVER_THE_LIMIT, Ledger
from kg2text.content.names import FOREIGN, language_rank
from kg2text.content.values import Referent, Text, last_date, words_of
from kg2text.content.view import View

MINOR = "minor"
_MOST_VALUES, _SOME_VALUES, _MOST_STEPS = 8, 5, 12  # A longer list than the first is cut to the second.
_LONGEST_LIST, _CHARACTERS_A_FACT = 300, 20  # Whoever asks for more facts gets longer lists too.
_LATE_RANK, _MOST_LATE_VALUES = 55, 4
_TRIVIAL_RANK = 58  # From here on come keywords and other names, which are not worth a code in the paragraph.
_KNOWN_VOCABULARY = 3  # With this many facts that a pack lists, the guessed ones matter little.


class Worth(IntEnum):
    MAJOR = 0
    MINOR = 1  # Of little interest, or in guessed words.
    DEBRIS = 2  # A mere address or code, a phrase in another language, or a nest of guesses.


def worth(fact: Fact) -> Worth:
    value, relation = fact.value, fact.relation
    if relation.by_user or (fact.is_bare and relation.rank < MINOR_RANK):
        return Worth.MAJOR
    is_foreign = isinstance(value, Text) and language_rank(value.language) == FOREIGN
    if isinstance(value, Referent):
        is_slug = value.name and not value.is_labelled and not value.name[0].isupper() and fact.subject.is_labelled
        if is_slug or any(map(worth, value.details)) or (value.details and not relation.is_worded):
            return Worth.DEBRIS
        is_foreign = value.is_foreign
    if is_foreign and relation.object in ("", "common", "text"):  # A name is a name in any language.
        return Worth.DEBRIS
    if isinstance(value, Text) and relation.rank >= _TRIVIAL_RANK and looks_like_a_code(value.text):
        return Worth.DEBRIS
    is_guessed = not relation.is_worded and relation.rank == DEFAULT_RANK
    return Worth.MINOR if is_guessed or relation.rank >= MINOR_RANK else Worth.MAJOR


def best_facts(facts: list[Fact], max_facts: int, ledger: Ledger) -> list[Fact]:
    """At most `max_facts` relations, the best first. Minor ones only fill out a short paragraph."""
    tiers: dict[Worth, list[list[Fact]]] = {each: [] for each in Worth}
    for group in by_relation(facts):
        worths = list(map(worth, group))
        total, highest = max(len(group), group[0].among), min(worths)
        best = [fact for fact, own in zip(group, worths, strict=True) if own == highest]
        tiers[highest].append(shortened(best, total, max_facts, ledger))
    chosen = tiers[Worth.MAJOR][:max_facts]
    ledger.leave_out_facts((fact for group in tiers[Worth.MAJOR][max_facts:] for fact in group), OVER_THE_LIMIT)
    is_known = sum(group[0].is_listed for group in chosen) > _KNOWN_VOCABULARY
    room = (max_facts + 1) // 3 if is_known else max_facts
    chosen += tiers[Worth.MINOR][: max(0, room - len(chosen))]
    if not is_known:
        ledger.leave_out_facts((fact for group in tiers[Worth.MINOR] for fact in group), OVER_THE_LIMIT)
    chosen += tiers[Worth.DEBRIS][: max(0, min(2, max_facts) - len(chosen))]
    ledger.leave_out_facts(facts, MINOR, unless=(fact for group in chosen for fact in group))
    return [fact for group in sorted(chosen, key=lambda each: each[0].relation.rank) for fact in group]


def shortened(group: list[Fact], total: int, max_facts: int, ledger: Ledger) -> list[Fact]:
    """One relation's facts, or if they are too many for a sentence, a few, marked as some of `total`."""
    first = group[0]
    most, some = (_MOST_LATE_VALUES,) * 2 if first.relation.rank >= _LATE_RANK else (_MOST_VALUES, _SOME_VALUES)
    most = _MOST_STEPS if first.order is Order.SEQUENCE or not first.is_listed else most
    room = max(_LONGEST_LIST, _CHARACTERS_A_FACT * max_facts) if first.is_listed else math.inf
    is_cut = len(group) > max(most, max_facts // 2 - 7) or _count_fitting(group, room) < len(group)
    group = _in_telling_order(group, is_cut, ledger.view) if len(group) > 1 else group
    said = group[: min(max(some, max_facts // 3 - 5), _count_fitting(group, room))] if is_cut else group
    ledger.leave_out_facts(group[len(said) :], OVER_THE_LIMIT)
    return [replace(fact, among=total) for fact in said] if len(said) < total else said


def _count_fitting(group: list[Fact], room: float) -> int:
    """How many of the first values have `room` characters between them. Two are never too long for a list."""
    ends = accumulate(len(words_of(fact.value)) for fact in group)
    return max(2, sum(end <= room for end in ends))


def _in_telling_order(group: list[Fact], is_cut: bool, view: View) -> list[Fact]:
    """Values with no order of their own go by their dates, or if only some are said, by how much is linked to them."""
    first = group[0]
    if first.order is not Order.NONE or first.relation.ordered or view.ordering.is_meant(first.subject.node):
        return group
    if is_cut:
        return sorted(group, key=lambda fact: -_count_links(fact, view))
    return sorted(group, key=_start) if all(map(_start, group)) else group


def _count_links(fact: Fact, view: View) -> int:
    return view.count_pointing_at(fact.value.node) if isinstance(fact.value, Referent) else 0


def _start(fact: Fact) -> tuple[int, ...]:
    dates = (last_date(value) for role in ("start", "time") for value in fact.roles.get(role, ()))
    return next((date.sort_key for date in dates if date), ())
