"""Paths, by which a lexicon reaches from a node to a name, a value or a role.

`a/b` is one step and then another, `^a` a step against the arrow, and `a|b` a step by either predicate. `#` is a
step to the nodes whose addresses begin with this one's. A test in brackets keeps some of the nodes that a step
reaches: `[c]` those that have a `c`, `[c = x|y]` those whose `c` is one of these, and `[!c]` the others.
Nothing repeats, so every path ends.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from kg2text.graphs.addresses import key_words
from kg2text.graphs.terms import TYPE, is_iri

NAMESPACE = "#"
_TOKEN = re.compile(r'<[^<>]*>|"[^"]*"|[^\[\]/|^=!<"]+|.')
_MOST_TOKENS = 400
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


def parse_path(text: str, expand: Callable[[str], str]) -> Path:
    """`text` as steps. `expand` gives a key's IRI or words. Raises `ValueError` for a malformed path."""
    tokens = [token.strip() for token in reversed(_TOKEN.findall(text)) if token.strip()]

    if len(tokens) > _MOST_TOKENS:
        raise ValueError("it is too long")

    def take(mark: str) -> bool:
        return tokens[-1:] == [mark] and bool(tokens.pop())

    def keys(are_values: bool = False) -> tuple[str, ...]:
        if tokens[-1:] == ["^"]:
            raise ValueError(
                "one step goes in one direction, so ^ stands before all of it; give the other way its own slot"
            )
        if not tokens or tokens[-1] in _MARKS:
            raise ValueError("a predicate or a value is missing in it")
        key = tokens.pop()
        if key[0] == '"':
            own = key.strip('"').casefold() if are_values else key.strip('"')
        else:
            own = {"a": TYPE, NAMESPACE: key}.get(key) or expand(key)
            own = key_words(own) if are_values and not is_iri(own) else own
        return (own, *keys(are_values)) if take("|") else (own,)

    def step() -> Step:
        backward = take("^")
        predicates, tests = () if tokens[-1:] == ["["] else keys(), []
        while take("["):
            wanted = not take("!")
            tests.append(Test(path(), frozenset(keys(are_values=True) if take("=") else ()), wanted))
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
