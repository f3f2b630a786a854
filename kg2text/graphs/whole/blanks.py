"""An order for blank nodes that follows from what is said of them, since their ids mean nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b

from kg2text.graphs.terms import Term, is_blank

# Past these, nodes that nothing has told apart keep the order of their ids, so that time stays linear.
_MOST_ROUNDS, _MOST_TIES = 32, 16

Links = Mapping[Term, list[tuple[str, Term]]]  # Each blank node's predicates, with their directions, and other ends.
Colours = dict[Term, bytes]


def _is_blank(term: Term) -> bool:
    return isinstance(term, str) and is_blank(term)


def in_canonical_order(triples: Iterable[tuple[Term, str, Term]]) -> list[Term]:
    links: dict[Term, list[tuple[str, Term]]] = defaultdict(list)
    for subject, predicate, value in triples:
        for node, link in ((subject, (predicate, value)), (value, (f"^{predicate}", subject))):
            if _is_blank(node):
                links[node].append(link)
    parts = [_ordered(part, links) for part in _connected(links)]
    return [node for part in sorted(parts, key=lambda part: [colour for colour, _ in part]) for _, node in part]


def _connected(links: Links) -> Iterator[list[Term]]:
    seen: set[Term] = set()
    for start in sorted(links, key=str):
        part = [] if start in seen else [start]
        seen.add(start)
        for node in part:  # It grows.
            others = [
                other for other in dict.fromkeys(end for _, end in links[node]) if other in links and other not in seen
            ]
            seen.update(others)
            part += others
        if part:
            yield part


def _ordered(part: list[Term], links: Links) -> list[tuple[bytes, Term]]:
    """Weisfeiler-Lehman colours. Of nodes that stay alike, one is marked, and that tells their neighbours apart."""
    colours = _refined(dict.fromkeys(part, b""), links)
    for mark in range(_MOST_TIES):
        counts = Counter(colours.values())
        tied = [node for node in part if counts[colours[node]] > 1]
        if not tied:
            break
        first = min(tied, key=colours.__getitem__)
        colours = _refined(colours | {first: colours[first] + bytes([mark])}, links)
    return sorted(((colour, node) for node, colour in colours.items()), key=lambda pair: (pair[0], str(pair[1])))


def _refined(colours: Colours, links: Links) -> Colours:
    for _ in range(_MOST_ROUNDS):
        earlier = colours
        colours = {node: _colour(node, earlier, links) for node in earlier}
        if len(set(colours.values())) in (len(colours), len(set(earlier.values()))):
            break
    return colours


def _colour(node: Term, colours: Colours, links: Links) -> bytes:
    around = sorted(repr((predicate, colours.get(end, end))) for predicate, end in links[node])
    return blake2b(repr((colours[node], around)).encode(), digest_size=12).digest()
