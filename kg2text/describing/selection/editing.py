"""An editor's choice among the facts about one topic."""

import math
from dataclasses import replace
from decimal import Decimal
from enum import IntEnum
from itertools import accumulate, chain

from kg2text.common.english.dictionary import LISTS
from kg2text.describing.facts.facts import DEFAULT_RANK, MINOR, MINOR_RANK, Fact, Order, Origin, by_relation
from kg2text.describing.facts.guesses import UNWORDED, is_unworded
from kg2text.describing.facts.values import Phrase, Position, Quantity, Referent, Text, Value, last_date, words_of
from kg2text.describing.reading.names import FOREIGN, language_rank
from kg2text.describing.reading.view import View
from kg2text.describing.selection.ledger import OVER_THE_LIMIT, Ledger
from kg2text.graphs.addresses import looks_like_a_code

MAX_FACTS = 15
_MOST_VALUES, _SOME_VALUES, _MOST_STEPS = 8, 5, 12  # A longer list than the first is cut to the second.
_LONGEST_LIST, _CHARACTERS_A_FACT = 300, 20
_LATE_RANK, _MOST_LATE_VALUES = 55, 4
_TRIVIAL_RANK = 58  # From here on come keywords and other names, which are not worth a code in the paragraph.
_MOST_DECIMALS, _MOST_IN_A_MEASURE, _MOST_INGREDIENTS = 6, 5, 20
_KNOWN_VOCABULARY = 3  # With this many facts that a pack lists, the guessed ones matter little.


class Worth(IntEnum):
    MAJOR = 0
    MINOR = 1  # Of little interest, or in guessed words.
    DEBRIS = 2  # A mere address or code, a phrase in another language, or a nest of guesses.


def worth(fact: Fact) -> Worth:
    relation = fact.relation
    if fact.origin is Origin.USER:
        return Worth.MAJOR
    if _is_debris(fact):
        return Worth.DEBRIS
    if relation.is_induced:
        return Worth.MINOR if relation.rank >= MINOR_RANK or _is_no_news(fact) else Worth.MAJOR
    is_guessed = not relation.is_worded and relation.rank == DEFAULT_RANK
    return Worth.MINOR if is_guessed or relation.rank >= MINOR_RANK else Worth.MAJOR


def _is_no_news(fact: Fact) -> bool:
    is_nothing = (
        fact.negated
        if isinstance(fact.value, bool)
        else fact.value == Quantity(Decimal(0), getattr(fact.value, "unit", ""))
    )
    return bool(fact.relation.usual) and (is_nothing or words_of(fact.value) == fact.relation.usual)


def _is_debris(fact: Fact) -> bool:
    value, relation = fact.value, fact.relation
    if relation.is_induced and fact.details:
        return any(worth(each) or each.relation.unwanted or is_unworded(each) for each in fact.details)
    if isinstance(value, Position):
        return fact.subject.is_person or _is_noisy(value.latitude) or _is_noisy(value.longitude)
    if relation.is_induced and isinstance(value, Quantity):
        return _is_noisy(value.amount, _MOST_IN_A_MEASURE) if value.amount else _is_no_news(fact)
    if isinstance(value, Phrase) and any(isinstance(each, Quantity) and _is_noisy(each.amount) for each in value.parts):
        return True
    if relation.is_induced and words_of(value).lower() in LISTS["vague"]:
        return True
    is_a_phrase = relation.object in ("", "common", "text")  # A name is a name in any language.
    if isinstance(value, Text):
        is_trivial_code = relation.rank >= _TRIVIAL_RANK and looks_like_a_code(value.text)
        return is_trivial_code or is_a_path(value) or (is_a_phrase and language_rank(value.language) == FOREIGN)
    if fact.details and (not relation.is_worded or any(map(worth, fact.details))):
        return True
    return isinstance(value, Referent) and (_is_slug(value, fact.subject) or (is_a_phrase and value.is_foreign))


def is_a_path(value: Value | None) -> bool:
    """As to a file or a page: `/STAT/912/974`."""
    return (
        isinstance(value, Text) and value.text.startswith("/") and value.text.count("/") > 1 and " " not in value.text
    )


def _is_noisy(number: Decimal | None, most: int = _MOST_DECIMALS) -> bool:
    """No measurement has so many digits, and a paragraph rounds nothing."""
    _, digits, exponent = (number or Decimal()).normalize().as_tuple()
    return min(-int(exponent), len(digits)) > most


def _is_slug(thing: Referent, subject: Referent) -> bool:
    is_a_name = thing.is_labelled or (thing.name[:1].isupper() and "#" not in thing.name)
    return bool(thing.name) and subject.is_labelled and not is_a_name


def best_facts(facts: list[Fact], max_facts: int, ledger: Ledger) -> list[Fact]:
    """At most `max_facts` relations, the best first. Minor ones only fill out a short paragraph."""
    facts = _wanted(facts, ledger)
    tiers = _tiers(facts, max_facts, ledger)
    chosen = tiers[Worth.MAJOR][:max_facts]
    ledger.leave_out_facts(chain(*tiers[Worth.MAJOR][max_facts:]), OVER_THE_LIMIT)
    is_known = sum(group[0].origin.is_vouched or group[0].relation.is_induced for group in chosen) > _KNOWN_VOCABULARY
    is_induced = any(fact.relation.is_induced for fact in facts[:1])
    room = max((max_facts + 1) // 3, max_facts - 10) if is_known or is_induced else max_facts
    chosen += tiers[Worth.MINOR][: max(0, room - len(chosen))]
    if not is_known:
        ledger.leave_out_facts(chain(*tiers[Worth.MINOR]), OVER_THE_LIMIT)
    ledger.leave_out_facts(facts, MINOR, unless=chain(*chosen))
    return list(chain(*sorted(chosen, key=lambda group: group[0].relation.rank)))


def _wanted(facts: list[Fact], ledger: Ledger) -> list[Fact]:
    """Less what the profile shows to be no fact about the thing, and what cannot be worded."""
    kept = []
    for fact in facts:
        if reason := fact.relation.unwanted or (UNWORDED if is_unworded(fact) else ""):
            ledger.leave_out_facts([fact], reason)
        else:
            kept.append(fact)
    return kept


def _tiers(facts: list[Fact], max_facts: int, ledger: Ledger) -> dict[Worth, list[list[Fact]]]:
    """Each relation's worthiest facts, under their worth."""
    tiers: dict[Worth, list[list[Fact]]] = {each: [] for each in Worth}
    for group in by_relation(facts):
        if _are_keys(group):
            continue
        highest = min(map(worth, group))
        tiers[highest].append(shortened([fact for fact in group if worth(fact) == highest], group, max_facts, ledger))
    return tiers


def _are_keys(group: list[Fact]) -> bool:
    """Whether a list is of a program's names, such as `sample_id`. Its others, such as `cruiseid`, then are too."""
    keys = sum("_" in (text := words_of(fact.value)) and " " not in text and text.islower() for fact in group)
    return len(group) > 1 and 3 * keys > len(group) and group[0].origin is not Origin.USER


def shortened(facts: list[Fact], whole: list[Fact], max_facts: int, ledger: Ledger) -> list[Fact]:
    """Some of one relation's `whole` list, or if they are too many for a sentence a few, marked as a part."""
    most, when_cut = _lengths(facts[0], max_facts)
    room = max(_LONGEST_LIST, _CHARACTERS_A_FACT * max_facts) if facts[0].origin.is_vouched else math.inf
    if facts[0].relation.ordered and facts[0].relation.object == "common":  # Half of a recipe's ingredients are no use.
        most, room = max(most, _MOST_INGREDIENTS), 3 * room
    is_cut = len(facts) > min(most, _count_fitting(facts, room))
    said = _in_telling_order(facts, is_cut, ledger.view) if len(facts) > 1 else facts
    if is_cut:
        count = min(when_cut, _count_fitting(said, room))
        ledger.leave_out_facts(said[count:], OVER_THE_LIMIT)
        said = said[:count]
    total = max(len(whole), whole[0].among)
    return [replace(fact, among=total) for fact in said] if len(said) < total else said


def _lengths(fact: Fact, max_facts: int) -> tuple[int, int]:
    """The most values that a list may have, and how many it keeps when it is cut."""
    most, when_cut = _MOST_VALUES, _SOME_VALUES
    if fact.relation.rank >= _LATE_RANK:
        most = when_cut = _MOST_LATE_VALUES
    if fact.order is Order.SEQUENCE or not (fact.origin.is_vouched or fact.relation.is_induced):
        most = _MOST_STEPS
    further = max_facts - MAX_FACTS  # Whoever asks for more facts gets longer lists too.
    return max(most, (further + 1) // 2), max(when_cut, further // 3)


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
