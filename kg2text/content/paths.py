"""Paths, by which a lexicon reaches from a node to a name, a value or a role.

`a/b` is one step and then another, `^a` a step against the arrow, and `a|b` a step by either predicate. `#` is a
step to the nodes whose addresses begin with this one's. A test in brackets keeps some of the nodes that a step
reaches: `[c]` those that have a `c`, `[c = x|y]` those whose `c` is one of these, and `[!c]` the others.
Nothing repeats, so every path ends.
"""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kg2text.content.addresses import key_words, local_name
from kg2text.content.facts import Trail
from kg2text.graphs.terms import TYPE, Literal, Term, is_iri

if TYPE_CHECKING:
    from kg2text.content.view import View

NAMESPACE = "#"
_TOKEN = re.compile(r'<[^<>]*>|"[^"]*"|[^\[\]/|^=!<"]+|.')
_MARKS = frozenset('[]/|^=!<"')


class Test(NamedTuple):
    path: "Path"
    values: frozenset[str]  # IRIs, and texts in lower case. With none, any value passes.
    wanted: bool


class Step(NamedTuple):
    predicates: tuple[str, ...]  # IRIs, or words. With none, the step stays where it is.
    backward: bool = False
    tests: tuple[Test, ...] = ()


Path = tuple[Step, ...]


class Hit(NamedTuple):
    """Where a path led, and by which statements."""

    term: Term
    trail: Trail = ()


def parse_path(text: str, expand: Callable[[str], str]) -> Path:
    """`text` as steps. `expand` gives a key's IRI or words. Raises `ValueError` for a malformed path."""
    tokens = [token.strip() for token in reversed(_TOKEN.findall(text)) if token.strip()]

    def take(mark: str) -> bool:
        return tokens[-1:] == [mark] and bool(tokens.pop())

    def keys() -> tuple[str, ...]:
        if not tokens or tokens[-1] in _MARKS:
            raise ValueError("a predicate or a value is missing in it")
        key = tokens.pop()
        own = key.strip('"').casefold() if key[0] == '"' else {"a": TYPE, NAMESPACE: key}.get(key) or expand(key)
        return (own, *keys()) if take("|") else (own,)

    def step() -> Step:
        backward = take("^")
        predicates, tests = () if tokens[-1:] == ["["] else keys(), []
        while take("["):
            wanted = not take("!")
            tests.append(Test(path(), frozenset(keys() if take("=") else ()), wanted))
            if not take("]"):
                raise ValueError("a bracket is not closed")
        return Step(predicates, backward, tuple(tests))

    def path() -> Path:
        first = step()
        return (first, *path()) if take("/") else (first,)

    steps = path()
    if tokens:
        raise ValueError(f"{tokens[-1]!r} is out of place in it")
    return steps


def follow(view: "View", node: Term, path: Path) -> list[Hit]:
    """The distinct terms that `path` leads to from `node`. It passes through RDF lists as if they were not there."""
    hits = [Hit(node)]
    for number, step in enumerate(path):
        if number:
            hits = [Hit(item.term, hit.trail + item.trail) for hit in hits for item in view.members_or_self(hit.term)]
        reached: dict[Term, Hit] = {}
        for hit in hits:
            for term, trail in _advance(view, hit.term, step):
                if term not in reached and all(_passes(view, term, test) for test in step.tests):
                    reached[term] = Hit(term, hit.trail + trail)
        hits = list(reached.values())
        if not hits:
            break
    return hits


def follow_first(view: "View", node: Term, paths: Sequence[Path]) -> list[Hit]:
    """The hits of the first of `paths` that has any."""
    return next(filter(None, (follow(view, node, path) for path in paths)), [])


def _advance(view: "View", node: Term, step: Step) -> list[Hit]:
    if not step.predicates:
        return [Hit(node)]
    if isinstance(node, Literal):
        return []
    if step.predicates == (NAMESPACE,):
        return [Hit(each) for each in sorted({*map(view.node, view.source.starting_with(node))} - {node})]
    predicates = view.spellings(step.predicates)
    if step.backward:
        return [Hit(other, ((other, each, node),)) for each in predicates for other in view.linking(each, node)]
    own = view.properties(node)
    return [Hit(term, ((node, each, term),)) for each in predicates if each in own for term in own[each]]


def _passes(view: "View", node: Term, test: Test) -> bool:
    def is_listed(term: Term) -> bool:
        if isinstance(term, Literal) and is_iri(term.text):  # Without its context, JSON-LD gives a link as a string.
            term = view.node(term.text)
        if isinstance(term, Literal):
            return term.text in test.values or term.text.strip(" .,").casefold() in test.values
        words = key_words(local_name(term)) if is_iri(term) else key_words(term)
        return term in test.values or words in test.values

    return test.wanted == any(not test.values or is_listed(hit.term) for hit in follow(view, node, test.path))
