"""An outline as functions from a scope to the pieces of a sentence, or to None if a slot in it is empty."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial

from kg2text.common.dates import Date
from kg2text.describing.facts.values import Quantity, Referent, Value, last_date, words_of
from kg2text.describing.lexicon import notation
from kg2text.describing.lexicon.notation import Choice, Condition, Element, Filter, Loop, Outline, Route, Series, Slot
from kg2text.describing.lexicon.paths import Path
from kg2text.describing.outlines import conditions
from kg2text.describing.outlines.filters import OTHERS, Filters, Step, cut, others_after
from kg2text.describing.outlines.finding import Finder, Found, without_numbers
from kg2text.describing.outlines.items import Item, Piece, Scope, Trace
from kg2text.describing.outlines.languages import Language, language_of
from kg2text.describing.outlines.spellings import as_number
from kg2text.describing.reading.links import Link, Links, Standing
from kg2text.graphs.terms import Term

Fill = Callable[[Scope], list[Piece] | None]
_MOST_VALUES, _SOME_VALUES = 10, 6  # A longer list than the first is cut to the second, unless a filter cuts it.
_MOST_REMEMBERED = 1 << 15  # Values of one slot.
_JOINING = ("or", "join")
_CUTTING = ("first", "last", "some")
_SEE_ANY_VALUE = ("raw", "count", "as")  # These filters need no words for one.


class Compiler:
    """`before` is always the path of the loops that a part stands in."""

    def __init__(self, outline: Outline, links: Links) -> None:
        self.outline, self.finder, self.language = outline, Finder(outline, links), language_of(outline)

    def choice(self, choice: Choice, before: Path = ()) -> Fill:
        compiled = [(each, [self._element(element, before) for element in each.elements]) for each in choice]

        def fill(scope: Scope) -> list[Piece] | None:
            taken = scope.trace.taken
            for alternative, elements in compiled:
                pieces, so_far = list[Piece](), len(taken)
                for element in elements:
                    if isinstance(element, str):
                        pieces.append(element)
                    elif (own := element(scope)) is not None:
                        pieces += own
                    else:
                        del taken[so_far:]
                        break
                else:
                    taken.append(alternative)
                    return pieces
            return None

        return fill

    def _element(self, element: Element, before: Path) -> Fill | str:
        match element:
            case notation.Words():
                return element.text
            case notation.Option():
                body = self.choice(element.body, before)
                return lambda scope: body(scope) or []
            case Series():
                return self._series(element, before)
            case Condition():
                return self._condition(element, before)
            case Loop():
                return self._loop(element, before)
        return self._slot(element, before)

    def _series(self, series: Series, before: Path) -> Fill:
        parts = [self.choice(part, before) for part in series.parts]
        return lambda scope: self._joined([own for part in parts if (own := part(scope))], series.conjunction)

    def _joined(self, parts: Sequence[list[Piece]], conjunction: str) -> list[Piece] | None:
        texts = ["".join([each if isinstance(each, str) else each.text for each in part]).strip() for part in parts]
        said = [part for part, text in zip(parts, texts, strict=True) if text]
        if len(said) < 2:
            return said[0] if said else None
        texts = list(filter(None, texts))
        if all(text.endswith(self.language.full_stop) for text in texts):  # Whole sentences only follow each other.
            joints = ["", *[" " if self.language.full_stop == "." else ""] * (len(texts) - 1)]
        elif conjunction in ("and", "or"):
            joints = self.language.joints(texts, conjunction)
        else:
            joints = ["", *[conjunction] * (len(texts) - 1)]
        return [piece for joint, part in zip(joints, said, strict=True) for piece in (joint, *part)]

    def _finding(
        self, route: Route, before: Path, most: Standing = Standing.PLAIN, to_values: bool = True
    ) -> tuple[Callable[[Scope], Found], Filters]:
        """What is at a path, less the numbers whose unit is a guess; and the filters that know its unit."""
        unit, is_a_guess = self.finder.unit((*before, *route.steps))
        find = partial(self.finder.find, route, most=most, to_values=to_values)
        filters = Filters(self.language, self.outline.terms, "" if is_a_guess else unit, self.finder.name)
        return (lambda scope: without_numbers(find(scope))) if is_a_guess else find, filters

    def _condition(self, condition: Condition, before: Path) -> Fill:
        find, filters = self._finding(condition.route, before)
        steps = [self._step(each, False, filters) for each in condition.filters if each.name not in _JOINING]
        counts = any(each.name == "count" for each in condition.filters)
        given = [conditions.operand(each) for each in condition.operands if isinstance(each, str)]
        others = [self._finding(each, before)[0] for each in condition.operands if isinstance(each, Route)]

        def fill(scope: Scope) -> list[Piece] | None:
            found = find(scope)
            if not (condition.route.steps or filters.text(scope.item)):  # `{?.}` asks whether it has a name.
                found = Found([])
            if counts and (found.withheld or found.is_a_part):  # Then nobody knows how many.
                return None
            items = found.items
            if condition.comparison and not counts:
                items = self.finder.with_superclasses(condition.route, items)
            for step in steps:
                items = step(items, Trace(scope.trace.said, scope.trace.cost)) if items else items
            found = found._replace(items=[conditions.operand("0")] if counts and not items else items)
            operands = given + [item for other in others for item in other(scope).items]
            holding = conditions.passing(condition, found, operands, filters)
            return None if holding is None else [item._replace(text="") for item in holding if item.label]

        return fill

    def _items(self, element: Slot | Loop, before: Path) -> tuple[Callable[[Scope], list[Item]], Filters]:
        """A slot's or a loop's items, after its filters. A slot's long list is cut."""
        is_a_loop, names = isinstance(element, Loop), {each.name for each in element.filters}
        is_of_statements = isinstance(element, Loop) and element.is_of_statements
        most = Standing.LIMITED if is_of_statements else Standing.PLAIN
        find, filters = self._finding(element.route, before, most=most, to_values=is_of_statements or not is_a_loop)
        steps = [self._step(each, is_of_statements, filters) for each in element.filters if each.name not in _JOINING]
        needs_words = not is_a_loop and names.isdisjoint(_SEE_ANY_VALUE)

        def items(scope: Scope) -> list[Item]:
            found = find(scope)
            own = self.finder.narrowest(element.route, found.items)
            if needs_words:
                own = [
                    item
                    for item in own
                    if item.value is not None and (not isinstance(item.value, Referent) or item.value.name)
                ]
            if own and (found.is_a_part or (needs_words and _hides_some(found, own))):
                exact = self.finder.count_exactly(element.route, scope) if "count" in names else None
                own = [*own, others_after(own[0])] if exact is None else own[:1] * exact
            so_far = len(scope.trace.lacking)
            for step in steps:
                own = step(own, scope.trace) if own else own
            if own and "first" in names:  # A table was meant to pick one among the values.
                del scope.trace.lacking[so_far:]
            is_long = len(own) > _MOST_VALUES and names.isdisjoint(_CUTTING) and not is_a_loop
            return cut(own, _SOME_VALUES, is_marked=True) if is_long else own

        return items, filters

    def _step(self, given: Filter, is_statement: bool, filters: Filters) -> Step:
        if given.name == "count":
            return partial(_counted, self.language)
        if given.route is None:
            return filters.step(given)
        find = partial(self.finder.find, given.route)

        def by(items: list[Item], trace: Trace) -> list[Item]:
            keys = [
                _sort_key(find(Scope(item, trace, is_statement)).items) if item.value is not OTHERS else ()
                for item in items
            ]
            known = sorted(
                (at for at, key in enumerate(keys) if key), key=keys.__getitem__, reverse=bool(given.argument)
            )
            return [items[at] for at in known] + [item for item, key in zip(items, keys, strict=True) if not key]

        return by

    def _slot(self, slot: Slot, before: Path) -> Fill:
        (items, filters), conjunction = self._items(slot, before), _conjunction(slot)
        is_split = any(each.name == "split" for each in slot.filters)

        def fill(scope: Scope) -> list[Piece] | None:
            own = items(scope)
            if len(own) == 1:
                text = filters.text(own[0])
                return [own[0]._replace(text=text)] if text and own[0].value is not OTHERS else None
            written = [item._replace(text=text) for item in own if (text := filters.text(item))]
            # The sides of a square are two, though they read the same.
            distinct = {(item.text, at * item.text[0].isdigit() * is_split): item for at, item in enumerate(written)}
            if all(item.value is OTHERS for item in distinct.values()):
                return None
            return self._joined([[item] for item in distinct.values()], conjunction)

        predicate = self.finder.only_predicate(slot.route)
        is_of_the_value = all(each.name not in ("by", "prose", "gloss", "unsaid") for each in slot.filters)
        if not (predicate and is_of_the_value):
            return fill
        is_as_read = not slot.filters and not self.finder.unit((*before, *slot.route.steps))[1]
        return _remembering(
            fill, predicate, self.finder, self.finder.label(slot.route.steps), filters if is_as_read else None
        )

    def _loop(self, loop: Loop, before: Path) -> Fill:
        items, body = self._items(loop, before)[0], self.choice(loop.body, (*before, *loop.route.steps))

        may_be_long = any(each.name in _CUTTING for each in loop.filters)

        def fill(scope: Scope) -> list[Piece] | None:
            parts: dict[str, list[Piece]] = {}
            for item in items(scope):
                if item.value is OTHERS:
                    own: list[Piece] | None = [self.language.others] if parts else None
                else:
                    own = body(Scope(item, scope.trace, loop.is_of_statements))
                if own:  # The link to the loop's node is said too, though it has no words of its own.
                    text = "".join([each if isinstance(each, str) else each.text for each in own])
                    parts.setdefault(text, own if item.value is OTHERS else [item._replace(text=""), *own])
                if len(parts) > _MOST_VALUES and not may_be_long:  # Only now, since the text's tests may drop most.
                    return self._joined(
                        [*list(parts.values())[:_SOME_VALUES], [self.language.others]], _conjunction(loop)
                    )
            return self._joined(list(parts.values()), _conjunction(loop))

        return fill


def _remembering(fill: Fill, predicate: str, finder: Finder, label: str, plain: Filters | None) -> Fill:
    """`fill`, made fast for the usual slot: it has one value, which other things have had before.

    One with no filters is `plain`, and can be written as soon as it is read.
    """
    known: dict[Term, Item] = {}
    links, objects = finder.links, finder.links.view.objects

    def remembered(scope: Scope) -> list[Piece] | None:
        node = scope.item.link.term
        if scope.is_statement or not isinstance(node, str):
            return fill(scope)
        terms = objects(node, predicate)
        if len(terms) != 1:
            return fill(scope) if terms else None
        term = terms[0]
        link = Link(term, ((node, predicate, term),), predicate)
        if item := known.get(term):
            return [Item(item.value, link, node, label, item.text, item.is_bare)]
        if plain and links.is_plain(term) and isinstance(value := links.read(link).value, Referent | Quantity | Date):
            text = plain.text(Item(value, link, node, label))
            pieces: list[Piece] | None = [Item(value, link, node, label, text)] if text else None
        else:
            pieces = fill(scope)
        if pieces and len(pieces) == 1 and isinstance(only := pieces[0], Item) and len(known) < _MOST_REMEMBERED:
            known.update({term: only} if len(only.link.trail) == 1 else {})
        return pieces

    return remembered


def _conjunction(element: Slot | Loop) -> str:
    """`and`, `or`, or the very words that stand between the items."""
    return next((each.argument or each.name for each in element.filters if each.name in _JOINING), "and")


def _hides_some(found: Found, sayable: list[Item]) -> bool:
    """Whether some things of a list have no name."""
    return len(sayable) < len(found.items) and any(
        isinstance(item.link.term, str) and not words_of(item.value) and not isinstance(item.value, Quantity)
        for item in found.items
    )


def _counted(language: Language, items: list[Item], _: Trace) -> list[Item]:
    if any(item.value is OTHERS for item in items):  # Then nobody knows how many.
        return []
    count, first = Quantity(Decimal(len(items))), items[0]
    trail = tuple(dict.fromkeys(statement for item in items for statement in item.link.trail))
    return [
        Item(
            count,
            first.link._replace(trail=trail),
            first.subject,
            f"number of {first.label}",
            language.number(Decimal(len(items))),
        )
    ]


def _sort_key(items: list[Item]) -> tuple[object, ...]:
    value: Value | None = items[0].value if items else None
    if date := last_date(value):
        return 0, *date.sort_key
    if (number := as_number(value)) and number.amount is not None:
        return 0, number.amount
    return (1, words_of(value).casefold()) if words_of(value) else ()
