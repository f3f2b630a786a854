"""Where an outline gives a number a unit, and whether the data bears that out."""

from collections.abc import Iterator
from typing import NamedTuple

from kg2text.common.units import UNITS, unit_at_start, unit_spellings, units_in
from kg2text.describing.lexicon.notation import Alternative, Element, Extent, Option, Outline, Slot, Words, walk
from kg2text.describing.lexicon.paths import Path
from kg2text.describing.outlines.finding import Finder
from kg2text.describing.profile.profile import Kind, PathProfile, Profile
from kg2text.graphs.addresses import local_name
from kg2text.graphs.names import predicate_words

_NO_MEASURE = frozenset({"count", "year", "as", "ordinal", "agree"})  # After these filters, a number measures nothing.


class Claimed(NamedTuple):
    """A unit that an outline gives the numbers at a path, in its `units` or in the words of a sentence."""

    path: str
    unit: str
    is_supported: bool
    sentence: int | None = None
    at: Extent = Extent(0, 0)


def path_profile(steps: Path, profile: Profile, finder: Finder) -> PathProfile | None:
    wanted = finder.resolved(steps)
    return next((path for path in profile.paths if finder.resolved(path.steps) == wanted), None)


def claimed_units(outline: Outline, profile: Profile, finder: Finder) -> Iterator[Claimed]:
    for route, unit in outline.units.items():
        ends = (
            path
            for path in profile.paths
            if finder.resolved(path.steps[-len(route.steps) :]) == finder.resolved(route.steps)
        )
        if path := next(ends, None):
            yield Claimed(route.text, unit, is_supported(unit, path, profile, outline.language))
    for number, line in enumerate(outline.sentences):
        for alternative, loops in walk(line.choice):
            for slot, unit, at in _units_beside_slots(alternative, line.text, outline.language):
                routes = [route for route in (*(loop.route for loop in loops), slot.route) if route.steps]
                path = path_profile(tuple(step for route in routes for step in route.steps), profile, finder)
                is_a_role = path is None and any(loop.is_of_statements for loop in loops)
                if (is_a_role and slot.route.text not in ("start", "end", "time")) or (path and _has_numbers(path)):
                    text = "/".join(route.text for route in routes)
                    supported = (
                        is_supported(unit, path, profile, outline.language)
                        if path
                        else unit in units_in(predicate_words(slot.route.text))
                    )
                    yield Claimed(text, unit, supported, number, at)


def _has_numbers(path: PathProfile) -> bool:
    begin_so = sum(count for text, count in path.values if text.lstrip("-")[:1].isdigit())
    return path.kind is not Kind.DATE and (
        Kind.NUMBER in path.kinds or 2 * begin_so > sum(count for _, count in path.values)
    )


def _units_beside_slots(alternative: Alternative, text: str, language: str) -> Iterator[tuple[Slot, str, Extent]]:
    elements: list[Element | None] = [None, *alternative.elements, None]
    for before, slot, after in zip(elements, elements[1:], elements[2:], strict=False):
        slot = _last_slot(slot)
        if not slot or not _NO_MEASURE.isdisjoint(each.name for each in slot.filters):
            continue
        for each in (each for each in slot.filters if each.name == "of"):
            if unit := unit_spellings(language).get(each.argument.partition("/")[0].lower()):
                end = text.rindex(each.argument, slot.at.start, slot.at.end) + len(each.argument)
                yield slot, unit, Extent(text.rindex("|", slot.at.start, end), end + (text[end] in "\"'"))
        if isinstance(after, Words) and after.at.end:
            typed, unit = _with_its_scale(text[after.at.start : after.at.end], language)
            yield from [(slot, unit, Extent(after.at.start, after.at.start + len(typed)))] if unit else []
        if isinstance(before, Words) and before.at.end:
            typed = text[before.at.start : before.at.end].rstrip(" ").rpartition(" ")[2].lstrip("(")
            unit = unit_spellings(language).get(typed.lower(), "")
            if unit.isupper() and not typed.islower():  # Only a currency's sign or code comes first.
                yield slot, unit, Extent(text.rindex(typed, before.at.start, before.at.end), before.at.end)


def _last_slot(element: Element | None) -> Slot | None:
    """The unit of `{least}[ to {most}] metres` stands after a bracket."""
    if isinstance(element, Option) and element.body[0].elements:
        return _last_slot(element.body[0].elements[-1])
    return element if isinstance(element, Slot) else None


def _with_its_scale(words: str, language: str) -> tuple[str, str]:
    """`million dollars` is one unit."""
    typed, unit = unit_at_start(words, language)
    if unit in ("thousand", "million", "billion"):
        further, other = unit_at_start(words[len(typed) :], language)
        return typed + further, f"{unit} {further.strip()}".strip() if other else unit
    return typed, unit


def is_supported(unit: str, path: PathProfile, profile: Profile, language: str) -> bool:
    """Whether a path's name, its comment, its values or a column of units beside it name the unit."""
    stem = path.text.rpartition("/")[0]
    beside = [each for each in profile.paths if each.text.rpartition("/")[0] == stem and _gives_units(each, path)]
    names = [predicate_words(local_name(step.predicates[0])) for step in path.steps]
    texts = [*names, local_name(path.predicate), path.label, path.comment, predicate_words(path.range)]
    texts += [text for each in (path, *beside) for text, _ in each.values[:5]]
    texts += [UNITS["implied"].get(word, "") for word in path.label.lower().split()]
    evidence = " ; ".join(texts)
    wanted = (
        units_in(unit, language)
        if unit.lower() not in unit_spellings(language)
        else {unit_spellings(language)[unit.lower()]}
    )
    if not wanted:
        return unit.lower().removesuffix("s") in evidence.lower()
    return _parts(wanted) <= _parts(units_in(evidence.replace("_", " "), language))


def _parts(units: set[str]) -> set[str]:
    """`km/hour` is found as two units."""
    return {part for unit in units for part in unit.split(" per ")}


def _gives_units(other: PathProfile, path: PathProfile) -> bool:
    words = other.label.lower().split()
    return (
        words[-1:] in (["unit"], ["units"], ["currency"])
        and other.distinct == 1
        and set(words[:-1]) <= set(path.label.lower().split())
    )
