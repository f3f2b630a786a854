"""Which frame says each fact: a user's, a pack's, one that a model's texts used, or one from the label's words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from kg2text.content.facts import Fact
from kg2text.content.packs import core_relations
from kg2text.content.values import Quantity
from kg2text.describing.choosing import Chooser
from kg2text.english import nouns
from kg2text.english.clauses import Clause, make_clause, plain_frames
from kg2text.english.frames import Form, Frame
from kg2text.english.prototypes import Prototypes
from kg2text.english.sentences import CLOSE_COST, propose

_MOST_FRAMES, _MOST_RIVALS = 7, 2


@cache
def _prototypes() -> Prototypes:
    return Prototypes(core_relations().values())


def frames_for(fact: Fact, use_packs: bool) -> list[Frame]:
    """The frames that the lexicon or the label's own words give a fact, the best first."""
    frames = _naming_the_measure(plain_frames(fact), fact)
    is_unknown_noun = use_packs and frames[-1].is_guess and frames[-1].form is Form.NOUN
    if is_unknown_noun and (borrowed := _prototypes().frame_for(frames[-1].words, fact)):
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
    candidates: list[list[Clause]] = []
    contested = []
    for facts in groups:
        frames = frames_for(facts[0], use_packs)
        if not _is_simple(facts):
            frames = [each for each in frames if each.form is not Form.SENTENCE or each.is_fixed] or frames
        if chooser and (learned := _learned_frames(facts, chooser)):
            known = {frame.pattern for frame in learned}
            both = learned + [each for each in frames if each.pattern not in known]
            frames = learned if chooser.is_taught(facts[0]) else _naming_the_measure(both, facts[0])
            contested.append(len(candidates))
        elif not (chooser and facts[0].is_bare) and frames[0].form is not Form.SENTENCE:
            frames = [frame for frame in frames if frame.cost <= frames[0].cost + (CLOSE_COST if chooser else 0)]
        candidates.append([make_clause(facts, frame) for frame in frames])
    if chooser:
        choices = [[propose([clause])[0] for clause in candidates[at][:_MOST_FRAMES]] for at in contested]
        for at, ranked in zip(contested, chooser.rank(choices), strict=True):
            candidates[at] = [each.clauses[0] for each in ranked]
    return list(map(_with_rivals, candidates))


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
