"""The options and the lexicon's keys that have nothing to act on in a graph. None is ignored in silence."""

import difflib
from collections.abc import Iterator
from fnmatch import fnmatchcase

from kg2text.describing.reading.things import Things
from kg2text.describing.reading.wikibase import direct_form
from kg2text.describing.selection.editing import MAX_FACTS
from kg2text.describing.selection.request import MIN_CONFIDENCE, Request
from kg2text.graphs.addresses import key_words, local_name
from kg2text.graphs.graph import Example
from kg2text.graphs.terms import is_iri

_NEAR = 0.7  # difflib's likeness.


def idle_in_graph(things: Things, request: Request) -> dict[str, str]:
    """A warning for each, by its flag or key."""
    view, keys = things.view, list[str]()
    for predicate in view.predicates:
        entry = things.entry(predicate)
        words = key_words(entry.label), key_words(local_name(predicate)), key_words(entry.relations[0].key)
        keys += [direct_form(predicate), *words]
    # A node may hold a property's name, so the predicates do not show all that a key could mean.
    has_named_properties = any(things.entry(each).name for each in view.predicates)
    warnings = dict(_unmatched(request, keys, only_slips=has_named_properties))
    for rule in request.lexicon.paths:
        if not view.can_follow(rule.path):
            warnings[rule.key] = f"the lexicon's path {rule.key!r} leads nowhere in the graph"
    if request.min_confidence not in (0, MIN_CONFIDENCE) and not view.predicates_of_role("confidence"):
        warnings["--min-confidence"] = "--min-confidence drops nothing, since no statement has a confidence"
    return warnings


def idle_in_data_set(examples: list[Example], request: Request) -> dict[str, str]:
    predicates = {triple.predicate for example in examples for triple in example.graph.triples}
    warnings = dict(_unmatched(request, sorted(map(key_words, predicates)), only_slips=False))
    if request.max_facts != MAX_FACTS:
        warnings["--max-facts"] = "--max-facts does nothing, since a data set's examples are described whole"
    if request.lexicon.outlines:
        warnings["outlines"] = "the lexicon's outlines do nothing, since a data set's examples are described whole"
    if request.prose == "lead":
        warnings["--prose"] = "--prose lead does nothing, since a data set has no descriptions to quote"
    return warnings


def _unmatched(request: Request, keys: list[str], only_slips: bool) -> Iterator[tuple[str, str]]:
    """`keys` has each way to name one of the graph's predicates."""
    own, paths = request.lexicon, {key_words(rule.key) for rule in request.lexicon.paths}
    for key in dict.fromkeys([*own.predicates, *own.only]):
        spellings = key, key.replace("https:", "http:", 1)
        if key in paths or any(fnmatchcase(each, spelling) for each in keys for spelling in spellings):
            continue
        by_words = {
            key_words(local_name(each)): each for each in sorted(keys, key=lambda each: is_iri(each) == is_iri(key))
        }
        near = difflib.get_close_matches(key_words(local_name(key)), by_words, 1, _NEAR)
        if near or not only_slips:
            advice = f"; the nearest predicate is {by_words[near[0]]!r}" if near else ""
            yield key, f"the lexicon's key {key!r} matches nothing in the graph{advice}"
