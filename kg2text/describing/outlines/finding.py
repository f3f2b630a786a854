"""The items at an outline's paths."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kg2text.common.english import nouns
from kg2text.common.errors import InputError
from kg2text.describing.facts.values import Quantity, Referent, Text, Value, words_of
from kg2text.describing.lexicon.notation import Outline, Route
from kg2text.describing.lexicon.paths import Path
from kg2text.describing.outlines.items import Item, Scope
from kg2text.describing.reading.links import Link, Links, Standing, latest
from kg2text.describing.reading.names import FOREIGN, language_rank
from kg2text.describing.reading.wikibase import direct_form
from kg2text.graphs.terms import TYPE, Literal, Term, text_of

MOST_VALUES_READ = 50_000  # For one paragraph.
_LONGEST_NAME = 8  # Words.


class Found(NamedTuple):
    items: list[Item]  # One that no words can give has no value.
    withheld: int = 0  # How many further values there are, which may not be said.
    is_a_part: bool = False  # Whether there are more that were not looked at.


class Finder:
    """Reads one graph for one outline."""

    def __init__(self, outline: Outline, links: Links) -> None:
        self._outline, self.links, self._things, self._view = outline, links, links.things, links.view
        self._language = self._things.names.language
        self.label = cache(self._find_label)
        self._holds_classes = cache(self._find_if_classes)

    def _find_label(self, steps: Path) -> str:
        spelled = (self._view.spellings(step.predicates) for step in steps)
        labels = (
            self._things.entry(own[0]).label if own else " ".join(step.predicates)
            for step, own in zip(steps, spelled, strict=True)
        )
        return " / ".join(
            f"is {label} of" if step.backward else label for step, label in zip(steps, labels, strict=True)
        )

    def _find_if_classes(self, steps: Path) -> bool:
        return not steps[-1].backward and TYPE in self._view.spellings(steps[-1].predicates)

    def unit(self, steps: Path) -> tuple[str, bool]:
        """The unit of the numbers at a whole path, and whether it is only a guess. A key may be the path's end."""
        for units, is_a_guess in ((self._outline.guessed_units, True), (self._outline.units, False)):
            for route in sorted(units, key=lambda each: -len(each.steps)):
                if route.steps and self.resolved(route.steps) == self.resolved(steps[-len(route.steps) :]):
                    return units[route], is_a_guess
        return "", False

    def resolved(self, steps: Path) -> tuple[object, ...]:
        """What all the spellings of one path share."""
        return tuple(
            (frozenset(map(direct_form, self._view.spellings(step.predicates))) or step.predicates, step.backward)
            for step in steps
            if step.predicates
        )

    def only_predicate(self, route: Route) -> str:
        """That of a path of one plain step, if nothing else in the graph could bear on what its values mean."""
        step = route.steps[0] if len(route.steps) == 1 else None
        spelled = self._view.spellings(step.predicates) if step and not (step.backward or step.tests) else []
        return spelled[0] if len(spelled) == 1 and not self._view.has_reifiers and "/prop/" not in spelled[0] else ""

    def name(self, node: Term) -> str:
        return self._things.referent(text_of(node)).name

    def thing(self, node: str) -> Item:
        name = self._things.names.of_node(node).text
        # Only a name that may be turned, or take an article, is worth finding what its thing is.
        is_plain = "," not in name and not nouns.takes_the(name)
        return Item(Referent(node, name) if is_plain else self._things.referent(node), Link(node), node)

    def find(self, route: Route, scope: Scope, most: Standing = Standing.PLAIN, to_values: bool = True) -> Found:
        """The items that stand no worse than `most`."""
        steps, item = route.steps, scope.item
        if not steps:
            return Found([item])
        label = self.label(steps)
        if scope.is_statement and (found := self._of_the_statement(route, scope, label)):
            return found
        links = self.links.follow(item.link.term, steps, to_values)
        return self._found(links, scope, label, most) if links else Found([])

    def _of_the_statement(self, route: Route, scope: Scope, label: str) -> Found | None:
        link = scope.item.link
        if values := link.roles.said.get(route.text):
            return Found([Item(value, link, link.term, label) for value in values])
        links = self.links.follow(link.holder, route.steps, True) if link.holder else []
        return self._found(links, scope, label, Standing.PLAIN) if links else None

    def _found(self, links: Sequence[Link], scope: Scope, label: str, most: Standing) -> Found:
        scope.trace.cost += len(links)
        if scope.trace.cost > MOST_VALUES_READ:
            raise InputError(
                f"the outline reads over {MOST_VALUES_READ:,} values for it; cut its loops with first or some"
            )
        items, withheld, is_a_part = [], 0, False
        for link in latest(links) if most is Standing.PLAIN and len(links) > 1 else links:
            read = self.links.read(link)
            is_a_part |= link.is_of_a_sample
            if link.standing > most or (type(read.value) is Text and self._is_foreign(link)):
                withheld += 1
            elif not read.is_missing:
                whole = link._replace(trail=link.trail + read.used) if read.used else link
                items.append(Item(read.value, whole, scope.item.link.term, label))
        return Found(items, withheld, is_a_part)

    def _is_foreign(self, link: Link) -> bool:
        """A name is a name in any language, but a phrase is not."""
        term = link.term
        if not isinstance(term, Literal) or language_rank(term.language, self._language) < FOREIGN:
            return False
        return self._language != "en" or term.text.count(" ") > _LONGEST_NAME

    def narrowest(self, route: Route, items: list[Item]) -> list[Item]:
        """Of classes, those that are above no other."""
        if len(items) < 2 or not (route.steps and self._holds_classes(route.steps)):
            return items
        above = {each for item in items for each in self._view.superclasses(text_of(item.link.term))}
        return [item for item in items if item.link.term not in above] or items

    def with_superclasses(self, route: Route, items: list[Item]) -> list[Item]:
        if not (route.steps and self._holds_classes(route.steps)):
            return items
        above = (
            (item, item.link._replace(term=each))
            for item in items
            for each in self._view.superclasses(text_of(item.link.term))
        )
        return items + [item._replace(value=self.links.read(link).value, link=link) for item, link in above]

    def count_exactly(self, route: Route, scope: Scope) -> int | None:
        """Of a crowd that points at a node, only a sample is read, but the graph knows its size."""
        if len(route.steps) > 1 or route.steps[0].tests or self._view.has_reifiers:
            return None
        node = text_of(scope.item.link.term)
        return sum(self._view.count_linking(each, node) for each in self._view.spellings(route.steps[0].predicates))


def without_numbers(found: Found) -> Found:
    """Those whose unit is only a guess count as missing."""
    kept = [item for item in found.items if not _is_a_bare_number(item.value)]
    return found._replace(items=kept, withheld=found.withheld + len(found.items) - len(kept))


def _is_a_bare_number(value: Value | None) -> bool:
    if isinstance(value, Quantity):
        return not value.unit
    return not isinstance(value, Referent) and any(map(str.isdigit, words_of(value)))
