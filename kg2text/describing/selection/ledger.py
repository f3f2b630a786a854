"""The account of one paragraph: each statement about what it describes is said, or counted with a reason."""

from collections.abc import Iterable
from typing import NamedTuple

from kg2text.describing.facts.facts import Fact
from kg2text.describing.facts.guesses import UNWORDED
from kg2text.describing.reading import wikibase
from kg2text.describing.reading.secrets import SECRET, is_withheld
from kg2text.describing.reading.things import NO_LABEL, Things
from kg2text.graphs.addresses import is_anonymous
from kg2text.graphs.terms import WIKIBASE, Statement, text_of

OVER_THE_LIMIT, DUPLICATE = "over the limit", "duplicate"
_DETAIL = "detail"


class Omission(NamedTuple):
    reason: str
    predicate: str
    unlabelled: str = ""  # The address that a label would have made sayable. No other value is kept.


class Ledger:
    """Nothing has to be reported for a statement to be counted: whatever was not said is found at the close."""

    def __init__(self, things: Things) -> None:
        self.things, self.view = things, things.view
        self._described: dict[str, str] = {}
        self._reasons: dict[Statement, str] = {}
        self.unknown_unit = ""

    def describe(self, node: str, reason: str = "") -> None:
        """Take in a node's statements. `reason` is for those that get no other."""
        self._described.setdefault(node, reason)

    def leave_out(self, statements: Iterable[Statement], reason: str) -> None:
        for statement in statements:
            self._reasons.setdefault(statement, reason)

    def leave_out_facts(
        self, facts: Iterable[Fact], reason: str, unless: Iterable[Fact] = (), overrule: bool = False
    ) -> None:
        """A statement keeps the first reason that it was given, unless this one is to `overrule` that."""
        kept = {statement for fact in unless for statement in fact.sources}
        statements = [statement for fact in facts for statement in fact.sources if statement not in kept]
        self._reasons |= dict.fromkeys(statements if overrule else (), reason)
        self.leave_out(statements, reason)

    def close(self, said: Iterable[Fact]) -> list[Omission]:
        """All that `said` does not state, however deep it sits."""
        return self.beside({statement for fact in said for statement in fact.sources})

    def given(self, said: Iterable[Fact]) -> list[Omission]:
        """Only those that were left out in so many words, which is quick."""
        stated = {statement for fact in said for statement in fact.sources}
        return [
            self._omission(each, why)
            for each, why in self._reasons.items()
            if why in (NO_LABEL, UNWORDED) and each not in stated
        ]

    def beside(self, stated: set[Statement], usual_reason: str = _DETAIL, through: bool = True) -> list[Omission]:
        """With `through`, a node from which anything is stated counts as a part of what is described."""
        passed_through = {subject for subject, _, _ in (*stated, *self._reasons)} if through else set()
        reasons = {statement: reason for statement, reason in self._reasons.items() if statement not in stated}
        waiting = list(self._described.items())
        seen = set(self._described)
        for node, inherited in waiting:  # Grows by the nodes that are parts of these.
            for predicate, value in self.view.pairs(node):
                statement = (node, predicate, value)
                if statement not in stated and statement not in reasons:
                    reasons[statement] = inherited or self.things.entry(predicate).skip or usual_reason
                parts = list(self.view.reifiers(statement)) if self.view.has_reifiers else []
                if value not in seen and self._is_part(statement, passed_through):
                    parts.append(text_of(value))
                for part in parts:
                    seen.add(part)
                    waiting.append((part, reasons.get(statement, "")))
        return [self._omission(statement, reason) for statement, reason in reasons.items()]

    def _omission(self, statement: Statement, reason: str) -> Omission:
        _, predicate, value = statement
        label = self.things.entry(predicate).label
        if is_withheld(value):
            return Omission(SECRET, label)
        is_unlabelled = reason == NO_LABEL and isinstance(value, str) and "://" in value
        return Omission(reason, label, text_of(value) if is_unlabelled else "")

    def _is_part(self, statement: Statement, passed_through: set[str]) -> bool:
        """Whether a statement's object belongs to its subject, and is no thing that others may speak of."""
        _, predicate, value = statement
        node = text_of(value)
        if value not in self.view:
            return False
        if node in passed_through:
            return True
        if is_anonymous(node):
            return not self.things.names.of_node(node).text or self.view.count_pointing_at(node) == 1
        is_claim = wikibase.direct_form(predicate) != predicate or "/prop/" in predicate
        return (is_claim and "/entity/Q" not in node and not node.startswith(WIKIBASE)) or "/statement/" in node
