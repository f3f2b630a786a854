"""From selected facts to paragraphs: frame, fuse, group, propose, choose, and refer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from kg2text.common.english.frames import Form
from kg2text.describing.english import planning, values
from kg2text.describing.english.choosers.chooser import Chooser
from kg2text.describing.english.clauses import Clause, clause_groups, make_clause
from kg2text.describing.english.frames import plain_frames
from kg2text.describing.english.framing import best_clauses
from kg2text.describing.english.fusion import fuse
from kg2text.describing.english.reference import Mentions
from kg2text.describing.english.sentences import CLOSE_COST, Proposal, alone, propose, without_noun_clauses
from kg2text.describing.english.spans import Spans, words
from kg2text.describing.facts.facts import Fact
from kg2text.describing.reading.prose import is_about_one
from kg2text.describing.selection.request import Quote, Selection

_MOST_PROPOSALS = 10
_MOST_NOUNS_IN_A_ROW = 2
_MOST_INDUCED_NOUNS = 4  # `has the flavour strong` is worse than one more `its flavour is strong`.

Item = TypeVar("Item")
Result = TypeVar("Result")


class Written(NamedTuple):
    spans: Spans
    by: str
    facts: Sequence[Fact]
    guessed: Sequence[str] = ()  # The predicates for which only the plainest wording was safe.


def write_paragraphs(selections: Sequence[Selection], use_packs: bool, chooser: Chooser | None) -> list[list[Written]]:
    """The sentences of each selection. With no chooser, the grammar's first proposal is taken."""
    frame = partial(best_clauses, use_packs=use_packs, chooser=chooser)
    clauses = _all_at_once(frame, [clause_groups(each.facts) for each in selections])
    runs = [planning.runs_of(fuse(own), by_model=bool(chooser and chooser.orders_bare_facts)) for own in clauses]
    groups = _all_at_once(chooser.group if chooser else planning.each_alone, runs)
    plans = list(map(planning.sentences_of, runs, groups))
    proposals = [list(own) for own in map(_proposals, plans, selections)]
    if chooser:
        proposals = _all_at_once(partial(_ranked, chooser), proposals)
    return [list(own) for own in map(partial(_sentences, by_model=bool(chooser)), selections, plans, proposals)]


def _ranked(chooser: Chooser, choices: Sequence[Sequence[Proposal]]) -> list[list[Proposal]]:
    return [[own[place] for place in order] for own, order in zip(choices, chooser.rank(choices), strict=True)]


def _all_at_once(
    step: Callable[[list[Item]], Sequence[Result]], paragraphs: Sequence[Sequence[Item]]
) -> list[list[Result]]:
    """`step` over the items of all paragraphs, since a model is fast only on large batches."""
    results = iter(step([item for items in paragraphs for item in items]))
    return [list(islice(results, len(items))) for items in paragraphs]


def _proposals(plan: Sequence[planning.Planned], selection: Selection) -> Iterator[list[Proposal]]:
    previous = selection.facts[0].subject if selection.facts and selection.quote.leads else None
    for clauses, any_order in plan:
        proposals = propose(clauses, any_order, goes_on=clauses[0].subject == previous)[:_MOST_PROPOSALS]
        # A model knows nothing of a ranked fact's vocabulary, so it only chooses among those that read as well.
        yield proposals if any_order else [each for each in proposals if each.cost <= proposals[0].cost + CLOSE_COST]
        previous = clauses[0].subject


def _sentences(
    selection: Selection, plan: Sequence[planning.Planned], ranked: Sequence[Sequence[Proposal]], by_model: bool
) -> Iterator[Written]:
    quote, nouns_in_a_row = selection.quote, 0
    mentions = Mentions([*selection.facts, *filter(None, [quote.opening])])
    if quote.leads or not plan:
        yield from _quoted(quote, mentions)
    for number, ((clauses, _), proposals) in enumerate(zip(plan, ranked, strict=True)):
        is_induced = all(each.facts[0].relation.is_induced for each in clauses if each.noun)
        most = _MOST_INDUCED_NOUNS if is_induced and not selection.is_whole else _MOST_NOUNS_IN_A_ROW
        allowed = [each for each in proposals if _nouns_after(each, nouns_in_a_row) <= most]
        chosen = allowed[0] if allowed else without_noun_clauses(clauses)
        nouns_in_a_row = _nouns_after(chosen, nouns_in_a_row)
        subject = clauses[0].subject
        spans = mentions.write(chosen.spans, subject, [each.subject for each in clauses if each.subject != subject])
        guessed = [each.facts[0].label for each in clauses if _is_doubtful(each, selection.is_whole)]
        yield Written(spans, _author(clauses, is_chosen=by_model and len(allowed) > 1), chosen.facts, guessed)
        if not number and not quote.leads:
            yield from _quoted(quote, mentions)
    for fact in quote.closing:
        yield Written(words(" ".join(values.write(fact.value).split())), "source", [fact])


def _author(clauses: Sequence[Clause], is_chosen: bool) -> str:
    if all(clause.frame.is_fixed for clause in clauses):
        return "lexicon"
    return "model" if is_chosen else "template"


def _nouns_after(proposal: Proposal, before: int) -> int:
    """How many clauses in a row have the form `its X is Y`, once `proposal` has followed `before` of them."""
    return sum(bool(each.noun) for each in proposal.clauses) + (before if proposal.clauses[0].noun else 0)


def _is_doubtful(clause: Clause, is_whole: bool) -> bool:
    """A label that is a verb words itself. But an export's unknown predicates are mostly its record-keeping."""
    return clause.frame.is_guess and (clause.frame.form is Form.NOUN or not is_whole)


def _quoted(quote: Quote, mentions: Mentions) -> Iterator[Written]:
    if fact := quote.opening:
        spans = alone(make_clause([fact], plain_frames(fact)[0])).spans
        yield Written(mentions.write(spans, fact.subject, ()), "source", [fact])
    for fact in quote.sentences:
        text = values.write(fact.value)
        yield Written(words(text), "source", [fact])
        mentions.interrupt(fact.subject, is_in_focus=is_about_one(text, fact.subject.name))
