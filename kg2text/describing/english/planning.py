"""Which clauses share a sentence, and in which order the sentences come."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kg2text.describing.english.clauses import Clause
from kg2text.describing.english.fusion import is_participial
from kg2text.describing.english.reference import pronouns
from kg2text.describing.english.sentences import MOST_ATTRIBUTES, can_share_a_sentence
from kg2text.describing.english.spans import length
from kg2text.describing.facts.facts import Fact, Origin
from kg2text.describing.facts.values import Referent

_OPENING_RANK = 25  # A fact that comes before this may be a part of saying what something is.
_MOST_MODIFIERS, _MOST_CLAUSES, _LONGEST_RUN = 3, 3, 7
_LONGEST_OPENING, _LONGEST_ASIDE, _LONGEST_PAIR, _LONGEST_TRIO, _LONGEST = 28, 9, 22, 16, 40  # Words.
_RANK_GAP, _MOST_HAD = 10, 5

Unit = list[Clause]  # A clause, and those that must share its sentence.


class Run(NamedTuple):
    """Units that a planner may group as it likes. If nothing ranks them, it may also order them."""

    units: list[Unit]
    any_order: bool = False


class Planned(NamedTuple):
    """The clauses of one sentence."""

    clauses: list[Clause]
    any_order: bool


def runs_of(clauses: Sequence[Clause], by_model: bool) -> list[Run]:
    """A paragraph's clauses in runs. `by_model` leaves the unranked ones for a model to arrange."""
    by_subject: dict[Referent, list[Clause]] = {}
    for clause in clauses:
        by_subject.setdefault(clause.subject, []).append(clause)
    runs: list[Run] = []
    while by_subject:
        own = by_subject.pop(next(iter(by_subject)))
        if opening := _opening(own, by_model):
            opening += _asides(opening[-1], by_subject) if len(opening) == 2 and opening[-1].modifier else []
            runs.append(Run([opening]))
        own = [clause for clause in own if clause not in opening]
        for clause in sorted(own, key=_is_its_end):
            is_free = by_model and clause.facts[0].origin is Origin.BARE
            unit = [clause] if is_free else [clause, *_asides(clause, by_subject)]
            if runs and runs[-1].units[0] is not opening and _has_room(runs[-1], clause, is_free):
                runs[-1].units.append(unit)
            else:
                runs.append(Run([unit], is_free))
    return runs


def _has_room(run: Run, clause: Clause, is_free: bool) -> bool:
    is_alike = run.any_order == is_free and len(run.units) < _LONGEST_RUN
    return is_alike and (is_free or _is_near(run.units[-1][0], clause))


def _is_its_end(clause: Clause) -> bool:
    """A death is told last. An event's date ends it too, and is among the first things to say."""
    relation = clause.facts[0].relation
    return relation.ends and relation.of != {"event"}


def _opening(clauses: list[Clause], by_model: bool) -> Unit:
    """What a thing is, with the facts that can be said in the same noun phrase."""
    kind = next((clause for clause in clauses if clause.is_kind), None)
    if not kind or (by_model and _is_left_to_a_model(kind.facts[0])):
        return []
    others = [clause for clause in clauses if clause is not kind and not _is_its_end(clause)]
    opening = [kind, *[clause for clause in others if clause.attribute][:MOST_ATTRIBUTES]]
    modifiers: list[Clause] = []
    for clause in others:
        is_early = clause.facts[0].relation.rank < _OPENING_RANK or len(others) < 3
        if is_early and clause not in opening and _can_modify(kind, modifiers, clause):
            modifiers.append(clause)
    return opening + modifiers


def _is_left_to_a_model(fact: Fact) -> bool:
    return fact.origin is Origin.BARE and fact.relation.object != "class"


def _can_modify(kind: Clause, modifiers: list[Clause], clause: Clause) -> bool:
    if not clause.modifier:
        return False
    size = sum(length(each.modifier) for each in (*modifiers, clause)) + length(kind.rest)
    if size + len(kind.subject.name.split()) >= _LONGEST_OPENING or len(modifiers) >= _MOST_MODIFIERS:
        return False
    if any(_is_by(each) for each in modifiers) and _is_by(clause):  # A singer and a writer are not `by A and B`.
        return False
    is_an_address = all(_is_a_place(each) and each.facts[0].relation.is_induced for each in (*modifiers, clause))
    if sum(is_participial(each) == is_participial(clause) for each in modifiers) > 1 and not is_an_address:
        return False
    # A second place may follow only as what the first lies in.
    places = list(filter(_is_a_place, modifiers))
    return not (places and _is_a_place(clause)) or all(each.last_named for each in (*places, clause))


def _is_by(clause: Clause) -> bool:
    return clause.modifier[0].text.strip() == "by"


def _is_a_place(clause: Clause) -> bool:
    return clause.facts[0].relation.object in ("place", "country") and not is_participial(clause)


def _asides(clause: Clause, by_subject: dict[Referent, list[Clause]]) -> list[Clause]:
    """The little that is said of the thing that `clause` ends with. It leaves `by_subject`."""
    about = by_subject.get(clause.last_named, []) if clause.last_named else []
    is_one_phrase = len(about) == 1 or (about and about[0].is_kind and all(each.modifier for each in about[1:]))
    if not is_one_phrase or sum(length(each.rest) for each in about) > _LONGEST_ASIDE:
        return []
    thing = about[0].subject
    is_agent = thing.kinds <= {"person", "organisation"}
    has_pronoun = thing.is_thing or thing.is_person or is_agent or about[0].noun or about[0].is_kind
    return by_subject.pop(thing) if has_pronoun and can_share_a_sentence([clause, *about]) else []


def _is_near(first: Clause, second: Clause) -> bool:
    gap = abs(first.facts[0].relation.rank - second.facts[0].relation.rank)
    return first.subject == second.subject and gap < _RANK_GAP


def each_alone(runs: Sequence[Run]) -> list[list[list[int]]]:
    """The groups of a planner that has no opinion."""
    return [[[number] for number in range(len(run.units))] for run in runs]


def sentences_of(runs: Sequence[Run], groups: Sequence[Sequence[Sequence[int]]]) -> list[Planned]:
    """A paragraph's sentences, from a planner's groups of each run's units."""
    planned = []
    for any_order, alike in groupby(zip(runs, groups, strict=True), key=lambda pair: pair[0].any_order):
        sentences = [sentence for run, own in alike for sentence in _cut(run, own)]
        planned += [
            Planned(each, any_order) for each in (sentences if any_order else _with_short_ones_joined(sentences))
        ]
    return planned


def _cut(run: Run, groups: Sequence[Sequence[int]]) -> Iterator[Unit]:
    """A planner's groups of a run's units, cut where the grammar could not make one sentence of them."""
    for group in groups if run.any_order else sorted(map(sorted, groups)):
        waiting = [run.units[number] for number in group]
        while waiting[1:]:
            mentioned = {unit[0].last_named for unit in waiting if unit[0].last_named != unit[0].subject}
            sentence = next((unit for unit in waiting if unit[0].subject not in mentioned), waiting[0])
            waiting.remove(sentence)
            while unit := next((each for each in waiting if _can_join(sentence, each, run.any_order)), None):
                sentence = sentence + unit
                waiting.remove(unit)
            yield sentence
        yield from waiting


def _can_join(sentence: Unit, unit: Unit, any_order: bool) -> bool:
    if not any_order:
        return _reads_well(sentence, unit)
    both = sentence + unit
    return len(both) <= _MOST_CLAUSES and _length(both) <= _LONGEST and can_share_a_sentence(both)


def _with_short_ones_joined(sentences: Sequence[Unit]) -> list[Unit]:
    """Neighbours as one sentence wherever that reads well. With no model, this is the whole planner."""
    joined: list[Unit] = []
    for sentence in sentences:
        if joined and _reads_well(joined[-1], sentence):
            joined[-1] = joined[-1] + sentence
        else:
            joined.append(sentence)
    return joined


def _reads_well(sentence: Unit, unit: Unit) -> bool:
    """Two short clauses about one subject do, and so do three very short ones."""
    subject, both = sentence[0].subject, sentence + unit
    own = [clause for clause in both if clause.subject == subject]
    if _are_all_had(both) and len(own) == len(both):
        return len(own) <= _MOST_HAD and _length(both) <= _LONGEST_OPENING + len(own)
    if unit[0].subject != subject or len(own) > 3 or any(each.subject != subject for each in sentence):
        return False
    if _is_its_end(unit[0]) and not _is_near(sentence[-1], unit[0]):
        return False
    # With no pronoun, each new sentence repeats the name.
    is_short = _length(both) <= (_LONGEST_PAIR if len(own) < 3 or not pronouns(subject) else _LONGEST_TRIO)
    return is_short and not _is_cluttered(sentence, own) and can_share_a_sentence(both)


def _are_all_had(clauses: Unit) -> bool:
    """A run of measures shares one `has`, and so reads well at a greater length."""
    are_single = all(len(each.facts) == 1 and each.facts[0].relation.is_induced for each in clauses)
    return are_single and all(each.verb.is_just("has") and not each.noun for each in clauses)


def _is_cluttered(sentence: Unit, own: list[Clause]) -> bool:
    """Whether `sentence` would have too many nouns or lists, once it had all of the clauses `own`."""
    nouns = sum(bool(clause.noun) for clause in own)
    lists = sum(len({fact.relation.key for fact in each.facts}) < len(each.facts) for each in own)
    if sentence[0].is_kind and (len(sentence) > 1 or nouns):
        return True
    if nouns and not pronouns(sentence[0].subject):
        return True
    return lists > 1 or (len(own) == 3 and bool(nouns or lists))


def _length(clauses: Sequence[Clause]) -> int:
    return sum(length(each.rest) + len(str(each.verb).split()) + len(each.noun.split()) for each in clauses)
