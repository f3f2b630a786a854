"""From selected facts to paragraphs: frame, fuse, group, propose, choose, and refer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from kg2text.content.facts import Fact
from kg2text.content.packs import core_relations
from kg2text.content.selection import Request, Selection
from kg2text.describing import planning
from kg2text.describing.account import Written, described
from kg2text.describing.quoting import Quote, choose_quote
from kg2text.describing.result import Description
from kg2text.english import values
from kg2text.english.clauses import Clause, clause_groups, make_clause, plain_frames
from kg2text.english.frames import Form, Frame
from kg2text.english.fusion import fuse
from kg2text.english.prototypes import Prototypes
from kg2text.english.reference import Mentions
from kg2text.english.sentences import AS_VERB_COST, Proposal, propose
from kg2text.english.spans import sentence_text, words

if TYPE_CHECKING:
    from kg2text.describing.choosing import Chooser

_MOST_RIVALS, _MOST_PROPOSALS = 2, 12
_MOST_NOUNS_IN_A_ROW = 2

T = TypeVar("T")


@dataclass
class _Draft:
    source: str
    selection: Selection
    quote: Quote
    facts: list[Fact]


def write_paragraphs(
    selections: Sequence[tuple[str, Selection]], request: Request, chooser: "Chooser | None"
) -> Iterator[Description]:
    """A paragraph for each source's selection. With no chooser, the grammar's first proposal is taken."""
    drafts = [_Draft(source, each, *choose_quote(each, request.prose)) for source, each in selections]
    clauses = _in_batches([[_candidates(group, request, chooser) for group in clause_groups(d.facts)] for d in drafts], lambda each: _best_clauses(each, chooser))  # fmt: skip
    runs = [planning.runs_of(fuse(each), by_model=chooser is not None) for each in clauses]
    groups = _in_batches(runs, chooser.group if chooser else _each_alone)
    choices = [list(_choices(own, own_groups, draft.quote)) for own, own_groups, draft in zip(runs, groups, drafts, strict=True)]  # fmt: skip
    ranked = _in_batches(choices, chooser.rank if chooser else lambda each: [proposals for _, proposals in each])
    for draft, own in zip(drafts, ranked, strict=True):
        yield described(draft.source, draft.selection, list(_sentences(draft, own, by_model=chooser is not None)))


def _in_batches(paragraphs: Sequence[Sequence[Any]], step: Callable[[list[Any]], Sequence[T]]) -> list[list[T]]:
    """`step` over the items of all paragraphs at once, since a model is fast only on large batches."""
    results = iter(step([item for items in paragraphs for item in items]))
    return [list(islice(results, len(items))) for items in paragraphs]


def _each_alone(runs: Sequence[planning.Run]) -> list[list[list[int]]]:
    return [[[number] for number in range(len(run.units))] for run in runs]


@cache
def _prototypes() -> Prototypes:
    return Prototypes(core_relations().values())


def frames_for(fact: Fact, request: Request) -> list[Frame]:
    """The frames that the lexicon or the label's own words give a fact, the best first."""
    frames = plain_frames(fact)
    if request.use_packs and frames[-1].is_guess and frames[-1].form is Form.NOUN:
        borrowed = _prototypes().frame_for(frames[-1].words, fact)
        return [borrowed, *(each for each in frames if each.pattern != borrowed.pattern)] if borrowed else frames
    return frames


def _candidates(facts: list[Fact], request: Request, chooser: "Chooser | None") -> tuple[list[Clause], bool]:
    """A clause for each frame that can say `facts`, and whether the chooser's own texts have shown it some."""
    frames = frames_for(facts[0], request)
    learned = chooser.learned_frames(facts[0]) if chooser else []
    if len(facts) > 1 or facts[0].negated or facts[0].roles or facts[0].ended:
        learned = [frame for frame in learned if frame.form is not Form.SENTENCE]
    if learned and chooser and chooser.is_taught(facts[0]):
        frames = learned
    elif learned:
        known = {frame.pattern for frame in learned}
        frames = learned + [frame for frame in frames if frame.pattern not in known]
    return [make_clause(facts, frame) for frame in frames], bool(learned)


def _best_clauses(candidates: Sequence[tuple[list[Clause], bool]], chooser: "Chooser | None") -> list[Clause]:
    """For each group of facts, the best clause that can share a sentence, with its nearest rivals."""
    choices = [
        (clauses[:1], [each for clause in clauses for each in propose([clause], False, False, with_variants=False)])
        for clauses, is_learned in candidates
        if is_learned
    ]
    ranked = iter(chooser.rank(choices) if chooser else ())
    best = []
    for clauses, is_learned in candidates:
        if is_learned:
            clauses = list({id(each.clauses[0]): each.clauses[0] for each in next(ranked)}.values())
        main = next(
            (each for each in clauses if each.frame.form is not Form.SENTENCE or each.frame.is_fixed), clauses[0]
        )
        rivals = [clause for clause in clauses if clause is not main][:_MOST_RIVALS]
        best.append(replace(main, rivals=tuple(rivals)) if rivals else main)
    return best


def _choices(
    runs: Sequence[planning.Run], groups: Sequence[list[list[int]]], quote: Quote
) -> Iterator[tuple[list[Clause], list[Proposal]]]:
    """Each sentence's clauses, with what the grammar proposes for them."""
    sentences: list[tuple[list[Clause], bool]] = []
    ranked: list[list[Clause]] = []
    for run, own in zip([*runs, planning.Run([], any_order=True)], [*groups, []], strict=True):
        if run.any_order:
            sentences += [(each, False) for each in planning.with_short_ones_joined(ranked)]
            sentences += [(each, True) for each in planning.sentences_of(run, own)]
            ranked = []
        else:
            ranked += planning.sentences_of(run, own)
    previous = sentences[0][0][0].subject if sentences and quote.leads else None
    for clauses, any_order in sentences:
        proposals = propose(clauses, any_order, goes_on=clauses[0].subject == previous)
        yield clauses, proposals[:_MOST_PROPOSALS] + [each for each in proposals[_MOST_PROPOSALS:] if each.cost >= AS_VERB_COST][:1]  # fmt: skip
        previous = clauses[0].subject


def _sentences(draft: _Draft, ranked: Sequence[Sequence[Proposal]], by_model: bool) -> Iterator[Written]:
    quote = draft.quote
    mentions = Mentions([*draft.facts, *filter(None, [quote.opening])])
    nouns_in_a_row = 0
    if quote.leads:
        yield from _quoted(draft, mentions)
    for number, proposals in enumerate(ranked):
        counts = [_nouns_after(each, nouns_in_a_row) for each in proposals]
        at = next((at for at, count in enumerate(counts) if count <= _MOST_NOUNS_IN_A_ROW), 0)
        chosen, nouns_in_a_row = proposals[at], counts[at]
        subject = chosen.clauses[0].subject
        others = [fact.subject for fact in chosen.facts if fact.subject != subject]
        is_users = all(clause.frame.is_fixed for clause in chosen.clauses)
        by = "lexicon" if is_users else "model" if by_model and len(proposals) > 1 else "template"
        guessed = [
            each.facts[0].label for each in chosen.clauses if each.frame.is_guess and each.frame.form is Form.NOUN
        ]
        yield Written(mentions.write(chosen.spans, subject, others), by, chosen.facts, guessed)
        if not number and not quote.leads:
            yield from _quoted(draft, mentions)


def _nouns_after(proposal: Proposal, before: int) -> int:
    """How many clauses in a row have the form `its X is Y`, once `proposal` has followed `before` of them."""
    return sum(bool(each.noun) for each in proposal.clauses) + (before if proposal.clauses[0].noun else 0)


def _quoted(draft: _Draft, mentions: Mentions) -> Iterator[Written]:
    opening, sentences, _ = draft.quote
    if opening:
        clause = make_clause([opening], plain_frames(opening)[0])
        yield Written(
            mentions.write(propose([clause], False, False)[0].spans, opening.subject, ()), "source", [opening]
        )
    for fact in sentences:
        text = values.write(fact.value)
        yield Written(sentence_text(words(text)), "source", [fact])
        is_about_topic = text.startswith((fact.subject.name or "It ", "It ")) and len(sentences) == 1
        mentions.interrupt(fact.subject, is_in_focus=is_about_topic)
