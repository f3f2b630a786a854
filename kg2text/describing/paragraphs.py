"""From selected facts to paragraphs: frame, fuse, group, propose, choose, and refer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from kg2text.content.facts import Fact
from kg2text.content.request import Request, Selection
from kg2text.describing import planning
from kg2text.describing.account import Written, described
from kg2text.describing.choosing import Chooser
from kg2text.describing.framing import best_clauses
from kg2text.describing.pruning import prune
from kg2text.describing.quoting import Quote, choose_quote
from kg2text.describing.result import Description
from kg2text.english import values
from kg2text.english.clauses import Clause, clause_groups, make_clause, plain_frames
from kg2text.english.frames import Form
from kg2text.english.fusion import fuse
from kg2text.english.prose import is_about_one
from kg2text.english.reference import Mentions
from kg2text.english.sentences import CLOSE_COST, Proposal, propose, without_noun_clauses
from kg2text.english.spans import words

_MOST_PROPOSALS = 10
_MOST_NOUNS_IN_A_ROW = 2

Item = TypeVar("Item")
Result = TypeVar("Result")


class _Draft(NamedTuple):
    quote: Quote
    facts: list[Fact]
    is_whole: bool


def write_paragraphs(
    selections: Sequence[tuple[str, Selection]], request: Request, chooser: Chooser | None
) -> Iterator[Description]:
    """A paragraph for each source's selection. With no chooser, the grammar's first proposal is taken."""
    for _, selection in selections:
        prune(selection)
    drafts = [_Draft(*choose_quote(selection, request.prose), selection.is_whole) for _, selection in selections]
    frame = partial(best_clauses, use_packs=request.use_packs, chooser=chooser)
    clauses = _all_at_once(frame, [clause_groups(draft.facts) for draft in drafts])
    runs = [planning.runs_of(fuse(own), by_model=bool(chooser and chooser.orders_bare_facts)) for own in clauses]
    groups = _all_at_once(chooser.group if chooser else planning.each_alone, runs)
    plans = [planning.sentences_of(*pair) for pair in zip(runs, groups, strict=True)]
    proposals = [list(_proposals(*pair)) for pair in zip(plans, drafts, strict=True)]
    ranked = _all_at_once(chooser.rank, proposals) if chooser else proposals
    for (source, selection), draft, plan, own in zip(selections, drafts, plans, ranked, strict=True):
        yield described(source, selection, list(_sentences(draft, plan, own, by_model=chooser is not None)))


def _all_at_once(
    step: Callable[[list[Item]], Sequence[Result]], paragraphs: Sequence[Sequence[Item]]
) -> list[list[Result]]:
    """`step` over the items of all paragraphs, since a model is fast only on large batches."""
    results = iter(step([item for items in paragraphs for item in items]))
    return [list(islice(results, len(items))) for items in paragraphs]


def _proposals(plan: Sequence[planning.Planned], draft: _Draft) -> Iterator[list[Proposal]]:
    previous = draft.facts[0].subject if draft.facts and draft.quote.leads else None
    for clauses, any_order in plan:
        proposals = propose(clauses, any_order, goes_on=clauses[0].subject == previous)[:_MOST_PROPOSALS]
        # A model knows nothing of a ranked fact's vocabulary, so it only chooses among those that read as well.
        yield proposals if any_order else [each for each in proposals if each.cost <= proposals[0].cost + CLOSE_COST]
        previous = clauses[0].subject


def _sentences(
    draft: _Draft, plan: Sequence[planning.Planned], ranked: Sequence[Sequence[Proposal]], by_model: bool
) -> Iterator[Written]:
    (quote, _, is_whole), nouns_in_a_row = draft, 0
    mentions = Mentions([*draft.facts, *filter(None, [quote.opening])])
    if quote.leads or not plan:
        yield from _quoted(quote, mentions)
    for number, ((clauses, _), proposals) in enumerate(zip(plan, ranked, strict=True)):
        allowed = [each for each in proposals if _nouns_after(each, nouns_in_a_row) <= _MOST_NOUNS_IN_A_ROW]
        chosen = allowed[0] if allowed else without_noun_clauses(clauses)
        nouns_in_a_row = _nouns_after(chosen, nouns_in_a_row)
        subject = clauses[0].subject
        spans = mentions.write(chosen.spans, subject, [each.subject for each in clauses if each.subject != subject])
        is_users = all(clause.frame.is_fixed for clause in clauses)
        by = "lexicon" if is_users else "model" if by_model and len(allowed) > 1 else "template"
        yield Written(
            spans, by, chosen.facts, [each.facts[0].label for each in clauses if _is_doubtful(each, is_whole)]
        )
        if not number and not quote.leads:
            yield from _quoted(quote, mentions)


def _nouns_after(proposal: Proposal, before: int) -> int:
    """How many clauses in a row have the form `its X is Y`, once `proposal` has followed `before` of them."""
    return sum(bool(each.noun) for each in proposal.clauses) + (before if proposal.clauses[0].noun else 0)


def _is_doubtful(clause: Clause, is_whole: bool) -> bool:
    """A label that is a verb words itself. But an export's unknown predicates are mostly its record-keeping."""
    return clause.frame.is_guess and (clause.frame.form is Form.NOUN or not is_whole)


def _quoted(quote: Quote, mentions: Mentions) -> Iterator[Written]:
    if fact := quote.opening:
        spans = propose([make_clause([fact], plain_frames(fact)[0])])[0].spans
        yield Written(mentions.write(spans, fact.subject, ()), "source", [fact])
    for fact in quote.sentences:
        text = values.write(fact.value)
        yield Written(words(text), "source", [fact])
        mentions.interrupt(fact.subject, is_in_focus=is_about_one(text, fact.subject.name))
