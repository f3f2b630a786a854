"""Which frame says each fact: a user's, a pack's, one that a model's texts used, or one from the label's words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from kg2text.common.english import nouns
from kg2text.common.english.frames import Form, Frame
from kg2text.describing.english.choosers.chooser import Chooser
from kg2text.describing.english.clauses import Clause, make_clause
from kg2text.describing.english.frames import plain_frames
from kg2text.describing.english.prototypes import Prototypes
from kg2text.describing.english.sentences import CLOSE_COST, alone
from kg2text.describing.facts.facts import Fact, Origin
from kg2text.describing.facts.values import Quantity
from kg2text.describing.lexicon.loading import core_relations

_MOST_FRAMES, _MOST_RIVALS = 7, 2


@cache
def _prototypes() -> Prototypes:
    return Prototypes(core_relations().values())


def frames_for(fact: Fact, use_packs: bool) -> list[Frame]:
    """The frames that the lexicon or the label's own words give a fact, the best first."""
    frames = _naming_the_measure(plain_frames(fact), fact)
    is_unknown_noun = use_packs and frames[-1].is_guess and frames[-1].form is Form.NOUN
    borrowed = _prototypes().frame_for(frames[-1].words, fact) if is_unknown_noun else None
    # Any verb but `has` would be a guess at what someone's own predicate means.
    if borrowed and (borrowed.pattern.startswith("has ") or not fact.relation.is_induced):
        return [borrowed, *(each for each in frames if each.pattern != borrowed.pattern)]
    return frames


def _naming_the_measure(frames: list[Frame], fact: Fact) -> list[Frame]:
    """Without its unit, a number makes sense after `has a height of`, but not in `is 12 tall`."""
    relation, is_bare = fact.relation, type(fact.value) is Quantity and not fact.value.unit
    if not (is_bare and relation.noun and relation.object in ("number", "duration")) or relation.counts:
        return frames
    naming = [each for each in frames if each.is_fixed or nouns.head(relation.noun) in each.words]
    return naming if any(each.form is Form.VERB for each in naming) else frames


def best_clauses(groups: Sequence[list[Fact]], use_packs: bool, chooser: Chooser | None) -> list[Clause]:
    """For each group of facts, the best clause that can share a sentence, with its nearest rivals."""
    framed = [_frames_to_try(facts, use_packs, chooser) for facts in groups]
    candidates = [
        [make_clause(facts, frame) for frame in frames] for facts, (frames, _) in zip(groups, framed, strict=True)
    ]
    if chooser:
        contested = [own for own, (_, is_contested) in zip(candidates, framed, strict=True) if is_contested]
        orders = chooser.rank([list(map(alone, own[:_MOST_FRAMES])) for own in contested])
        for own, order in zip(contested, orders, strict=True):
            own[:] = [own[place] for place in order]
    return list(map(_with_rivals, candidates))


def _frames_to_try(facts: list[Fact], use_packs: bool, chooser: Chooser | None) -> tuple[list[Frame], bool]:
    """The frames, and whether the chooser has some of its own among them, and so must order them."""
    first, frames = facts[0], frames_for(facts[0], use_packs)
    if not _is_simple(facts):
        frames = [each for each in frames if each.form is not Form.SENTENCE or each.is_fixed] or frames
    if chooser and (learned := _learned_frames(facts, chooser)):
        return learned if chooser.is_taught(first) else _together(learned, frames, first), True
    if frames[0].form is Form.SENTENCE or (chooser and first.origin is Origin.BARE):
        return frames, False
    most = frames[0].cost + (CLOSE_COST if chooser else 0)
    return [frame for frame in frames if frame.cost <= most], False


def _together(learned: list[Frame], others: list[Frame], fact: Fact) -> list[Frame]:
    known = {frame.pattern for frame in learned}
    return _naming_the_measure(learned + [each for each in others if each.pattern not in known], fact)


def _is_simple(facts: list[Fact]) -> bool:
    """Whether a whole sentence can say them as it stands, with no other number, tense or polarity."""
    first = facts[0]
    return len(facts) == 1 and not (first.negated or first.roles or first.ended or first.subject.ended)


def _learned_frames(facts: list[Fact], chooser: Chooser) -> list[Frame]:
    first, frames = facts[0], chooser.learned_frames(facts[0])
    if not _is_simple(facts):
        frames = [frame for frame in frames if frame.form is not Form.SENTENCE]
    if first.has_other_senses and not chooser.is_taught(first):  # The texts may have meant another.
        frames = [frame for frame in frames if first.label.lower() in frame.words]
    return frames


def _with_rivals(clauses: list[Clause]) -> Clause:
    main = next((each for each in clauses if each.frame.form is not Form.SENTENCE or each.frame.is_fixed), clauses[0])
    rivals = [clause for clause in clauses if clause is not main][:_MOST_RIVALS]
    return replace(main, rivals=tuple(rivals)) if rivals else main
