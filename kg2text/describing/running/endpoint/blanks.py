"""Names for a server's blank nodes that are the same in every answer, since they come from what is said of them."""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2b

import networkx

from kg2text.graphs.terms import Statement, Term, is_blank


def _digest(value: object) -> str:
    return blake2b(ascii(value).encode(), digest_size=12).hexdigest()


def blanks_in(statement: Statement) -> list[str]:
    return [term for term in (statement[0], statement[2]) if isinstance(term, str) and is_blank(term)]


def lasting_names(statements: Iterable[Statement]) -> dict[str, str]:
    """A name for each blank node of `statements`, which must be all that touch those nodes."""
    around: dict[str, list[tuple[bool, str, Term]]] = {}
    joined = networkx.Graph()
    for statement in statements:
        subject, predicate, value = statement
        networkx.add_path(joined, blanks_in(statement))
        for node in set(blanks_in(statement)):
            around.setdefault(node, []).append(
                (True, predicate, value) if node == subject else (False, predicate, subject)
            )
    names, twins = {}, Counter[str]()
    for component in networkx.connected_components(joined):
        colours = _refined({node: around[node] for node in sorted(component)})
        whole = _digest(sorted(colours.values()))
        for node, colour in colours.items():
            name = _digest((whole, colour))
            twins[name] += 1
            names[node] = f"_:{name}-{twins[name]}"
    return names


def _refined(around: dict[str, list[tuple[bool, str, Term]]]) -> dict[str, str]:
    """Weisfeiler and Leman's colours: each node takes in its neighbours', until that tells no more of them apart."""
    colours: dict = dict.fromkeys(around, "")
    while True:
        before = len(set(colours.values()))
        colours = {
            node: _digest((colours[node], sorted(ascii((way, p, colours.get(end, end))) for way, p, end in own)))
            for node, own in around.items()
        }
        if len(set(colours.values())) == before:
            return colours
