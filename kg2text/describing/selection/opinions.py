"""A model's opinion of a graph, asked only where no lexicon has one: its topic, its names, and what is worth saying."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from kg2text.describing.facts.facts import DEFAULT_RANK, Fact, Origin, by_relation
from kg2text.describing.profile.sketches import (
    Form,
    Known,
    Opinion,
    Sketch,
    Verdict,
    form_of_text,
    known_of,
    sketch_of_node,
)
from kg2text.describing.reading.literals import PROSE
from kg2text.describing.reading.things import Things
from kg2text.describing.selection.editing import MINOR
from kg2text.describing.selection.ledger import Ledger
from kg2text.graphs.addresses import is_anonymous
from kg2text.graphs.terms import Literal

UNLIKELY, LIKELY, SURE, _CERTAIN = 0.35, 0.6, 0.85, 0.995
_FEWEST_FACTS = 2  # The likeliest of these many relations are said, however unlikely.
_CONTENDERS, _NODES_KEPT = 8, 4096
_CLEAR_LEAD = 3  # How many times the merit of the first topic another needs, to take its place.
_RANK_TRUST = 0.15  # Guessed ranks order the guessed facts, and stay too near the default to pass the known ones.


Judge = Callable[[Sketch], Verdict]


class Opinions:
    """What `judge` makes of the nodes of one graph. `things` has only the names that the lexicons find."""

    def __init__(self, things: Things, judge: Judge) -> None:
        self._things, self._judge = things, judge
        self._of_node = lru_cache(_NODES_KEPT)(self._ask)

    def _ask(self, node: str) -> tuple[float, Mapping[str, Opinion]]:
        sketch, predicates = sketch_of_node(node, self._things)
        verdict = self._judge(sketch)
        return verdict.topic, dict(zip(predicates, verdict.links, strict=False))

    def _unlisted(self, node: str) -> list[str]:
        known = {each: known_of(each, self._things) for each in self._things.view.properties(node)}
        return [predicate for predicate, own in known.items() if own in (Known.NOTHING, Known.WORDED)]

    def naming(self, node: str) -> str:
        """The predicate that names a node with no label; empty if none is likely to."""
        if is_anonymous(node) and self._things.view.count_pointing_at(node):  # It is a part of something else.
            return ""
        chances = {
            predicate: self._of_node(node)[1][predicate].name
            for predicate in sorted(self._unlisted(node))
            if any(
                isinstance(term, Literal) and form_of_text(term.text) in (Form.TITLE, Form.PHRASE, Form.WORD)
                for term in self._things.view.objects(node, predicate)
            )
        }
        return max((each for each in chances if chances[each] > LIKELY), key=chances.__getitem__, default="")

    def with_likeliest_first(self, nodes: list[str]) -> list[str]:
        """A ranking of topics, in which one with no label that looks like a record gives way to one that does not."""
        if not nodes or self._has_label(nodes[0]):
            return nodes
        if 2 * len(self._unlisted(nodes[0])) < len(self._things.view.properties(nodes[0])):
            return nodes
        best = max(nodes[:_CONTENDERS], key=self._merit)
        return list(dict.fromkeys([best, *nodes])) if self._merit(best) > _CLEAR_LEAD * self._merit(nodes[0]) else nodes

    def _has_label(self, node: str) -> bool:
        name = self._things.names.of_node(node)
        return bool(name.text) and name.is_labelled

    def _merit(self, node: str) -> float:
        """How many of a node's predicates are likely to be worth saying, times its chance of being the topic."""
        chance, opinions = self._of_node(node)
        unlisted = self._unlisted(node)
        listed = sum(known_of(each, self._things) is Known.LISTED for each in opinions)
        return chance * (listed + sum(opinions[each].worth for each in unlisted))

    def has_record_keeping(self, facts: Sequence[Fact]) -> bool:
        """Whether `facts` come from an export. Someone's own small graph is meant to be said whole."""
        unlikely = {fact.predicate: self._worth(fact) for fact in facts if self._worth(fact) < 1 - SURE}
        return len(unlikely) > 1 or any(worth < 1 - _CERTAIN for worth in unlikely.values())

    def _of_fact(self, fact: Fact) -> Opinion | None:
        is_settled = fact.origin is not Origin.UNKNOWN or self._things.lexicon.own.only
        if is_settled or fact.relation.object in ("class", PROSE):
            return None
        return self._of_node(fact.subject.node)[1].get(fact.predicate)

    def _worth(self, fact: Fact) -> float:
        opinion = self._of_fact(fact)
        if not opinion:
            return 1.0
        return opinion.worth**0.5 if fact.relation.is_worded else opinion.worth  # A known wording speaks for a fact.

    def worth_saying(self, facts: list[Fact], ledger: Ledger) -> list[Fact]:
        """`facts` less the unlikely ones, and those that nothing else ranks with the likeliest first."""
        groups = sorted(by_relation(facts), key=lambda group: -self._worth(group[0]))
        kept = [group for at, group in enumerate(groups) if at < _FEWEST_FACTS or self._worth(group[0]) > UNLIKELY]
        said = sorted((fact for group in kept for fact in group), key=lambda fact: fact.relation.rank)
        ledger.leave_out_facts(facts, MINOR, unless=said)
        return said

    def in_order(self, facts: list[Fact]) -> list[Fact]:
        """One subject's facts, with a rank for those that had none."""
        ranked = []
        for group in by_relation(facts):
            relation = group[0].relation
            if relation.rank == DEFAULT_RANK and not relation.is_worded and (opinion := self._of_fact(group[0])):
                relation = replace(relation, rank=DEFAULT_RANK + _RANK_TRUST * (opinion.rank - DEFAULT_RANK))
                group = [replace(fact, relation=relation) for fact in group]
            ranked.append(group)
        return [fact for group in sorted(ranked, key=lambda each: each[0].relation.rank) for fact in group]

    def doubts(self, topic: str, facts: Sequence[Fact]) -> Iterator[str]:
        predicate = "" if self._has_label(topic) else self.naming(topic)
        if predicate and self._of_node(topic)[1][predicate].name < SURE:
            yield "uncertain name"
        yield from (f"may be record-keeping: {fact.label}" for fact in facts if self._worth(fact) < LIKELY)
