"""The order of a paragraph's facts, and which of them a model may be given."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from kg2text.describing.templates import can_join, is_kind, said_predicate, split_by_tense, write_name
from kg2text.graphs.facts.fact import Fact, Kind, Selection
from kg2text.graphs.facts.gathering import rank
from kg2text.graphs.facts.lexicon import DEFAULT_RANK
from kg2text.graphs.grammar import join_words
from kg2text.graphs.graph import Entity, KnowledgeGraph

MOST_PLANNED = 7  # Facts that the anchor sees at once, as in its training.
MOST_IN_A_SENTENCE = 3
_LONGEST_LIST = 3  # A longer list has a sentence of its own.


def order_facts(selection: Selection) -> list[Fact]:
    """The topic's facts, then those of each thing that they name, and so on. Each subject's keep their rank."""
    by_subject: dict[str, list[Fact]] = defaultdict(list)
    for fact in selection.facts:
        by_subject[fact.subject.node] += split_by_tense(fact)
    ordered: list[Fact] = []
    waiting = [*reversed(by_subject), selection.topic.node]
    while waiting:
        facts = by_subject.pop(waiting.pop(), [])
        ordered += sorted(facts, key=_rank)
        waiting += reversed([value.node for fact in facts for value in fact.values if value.node in by_subject])
    return ordered


def _rank(fact: Fact) -> float:
    """A data set's facts are all alike, but for what the subject is and what a user's lexicon ranks."""
    if fact.iri:
        return rank(fact)
    return fact.entry.rank if fact.entry.rank is not None else 0 if is_kind(fact) else DEFAULT_RANK


def template_groups(facts: Sequence[Fact], possessives: dict[str, str]) -> list[list[Fact]]:
    """Runs of facts that one template sentence can state."""
    groups: list[list[Fact]] = []
    for fact in facts:
        if groups and can_join(groups[-1], fact, possessives[fact.subject.node]):
            groups[-1].append(fact)
        else:
            groups.append([fact])
    return groups


def suits_a_model(fact: Fact) -> bool:
    """Whether a fact is a plain triple. Code writes lists, negations, time spans and a user's own patterns."""
    if fact.entry.by_user or fact.ordered or fact.partial or is_kind(fact) or len(fact.values) > _LONGEST_LIST:
        return False
    plain = (
        not (v.details or v.qualifier or v.ended or v.kind in (Kind.TRUE, Kind.FALSE, Kind.CLASS))
        and v.name != fact.subject.name
        and not write_name(v).startswith("“")
        for v in fact.values
    )
    return all(plain)


def object_name(fact: Fact) -> str:
    """All of a fact's values, as the one phrase that a model copies."""
    return join_words([write_name(value) for value in fact.values]) if fact.values[1:] else fact.values[0].name


def model_graph(facts: Sequence[Fact], own_words: bool) -> KnowledgeGraph:
    """The facts as a model reads them. A model of whole texts knows predicates by the data's `own_words`."""
    return KnowledgeGraph.from_triples(
        (
            Entity(fact.subject.name, fact.subject.type),
            fact.wording if own_words else said_predicate(fact),
            Entity(object_name(fact), fact.values[0].type),
        )
        for fact in facts
    )


def runs_to_plan(facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """Runs of related facts, few enough for the anchor. Ranks that share their tens are related."""
    for _, related in groupby(facts, key=lambda fact: (_rank(fact) // 10, fact.iri and fact.subject)):
        run = list(related)
        yield from (run[start : start + MOST_PLANNED] for start in range(0, len(run), MOST_PLANNED))


def sentence_groups(run: Sequence[Fact], groups: Sequence[Sequence[int]]) -> list[list[Fact]]:
    """The anchor's groups as sentences. Ranked facts keep their order, so they are joined only with neighbours."""
    if not run[0].iri:
        return [part for group in groups for part in connected_parts([run[at] for at in group], MOST_IN_A_SENTENCE)]
    group_of = {at: number for number, group in enumerate(groups) for at in group}
    stretches: list[list[Fact]] = []
    for _, places in groupby(range(len(run)), key=group_of.__getitem__):
        facts = [run[at] for at in places]
        # The anchor leaves alone what it does not know, and a string of one-fact sentences reads like a form.
        if stretches and len(stretches[-1]) == len(facts) == 1:
            stretches[-1] += facts
        else:
            stretches.append(facts)
    return [part for stretch in stretches for part in connected_parts(stretch, MOST_IN_A_SENTENCE)]


def connected_parts(facts: Sequence[Fact], most: int) -> list[list[Fact]]:
    """`facts` as even groups of at most `most`, in each of which every fact shares a name with an earlier one."""
    size = -(-len(facts) // -(-len(facts) // most))
    parts: list[list[Fact]] = []
    for fact in facts:
        ends = {fact.subject.name, object_name(fact)}
        fitting = (p for p in parts if len(p) < size and any(ends & {f.subject.name, object_name(f)} for f in p))
        if part := next(fitting, None):
            part.append(fact)
        else:
            parts.append([fact])
    return parts
