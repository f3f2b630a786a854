"""Generated graphs whose text only the edges can tell.

Each has a `Start` and the two colours, and its text is the colour that `Start` leads to. The names and predicates
are the same whichever that is, so a model that reads no edges is right half of the time.
"""

import random
from collections.abc import Iterator
from itertools import pairwise

from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Mention, Reference, Triple

# Each kind of probe, and how many triples lie between the start and the answer.
HOPS = {"direction": 1, "attachment": 1, **{f"{hops} hops": hops for hops in range(2, 7)}}
LARGER = "larger"
_START, _DECOY, _COLOURS, _LEADS, _BESIDE = "Start", "Decoy", ("Red", "Blue"), "leads to", "lies beside"
_STOPS = [f"Stop {number}" for number in range(60)]
_SIDE_STOPS, _SIDE_STOPS_OF_LARGER = range(4), range(20, 31)  # So training has at most 15 triples, and these over 20.
_OF_EACH_KIND = {"train": 1000, "dev": 40, "test": 200}

Named = tuple[str, str, str]


def probes(split: str) -> list[Example]:
    """The same examples at every call. Only the test split has the larger graphs."""
    rng = random.Random(split)
    kinds = [*HOPS, LARGER] if split == "test" else list(HOPS)
    return [_probe(kind, number, rng) for kind in kinds for number in range(_OF_EACH_KIND[split])]


def _probe(kind: str, number: int, rng: random.Random) -> Example:
    right, wrong = _COLOURS if number % 2 else _COLOURS[::-1]
    stops = iter(rng.sample(_STOPS, len(_STOPS)))
    core = rng.choice(["direction", "attachment", "2 hops"]) if kind == LARGER else kind
    triples = _question(core, right, wrong, stops, rng)
    for _ in range(rng.choice(_SIDE_STOPS_OF_LARGER if kind == LARGER else _SIDE_STOPS)):
        triples.append((rng.choice(_names(triples)), _BESIDE, next(stops)))

    names = _names(triples)
    rng.shuffle(names)  # Neither order may give the answer away.
    rng.shuffle(triples)
    edges = tuple(Triple(names.index(subject), predicate, names.index(value)) for subject, predicate, value in triples)
    reference = Reference(right, mentions=(Mention(0, len(right), names.index(right)),))
    return Example(f"{kind} {number}", KnowledgeGraph(tuple(map(Entity, names)), edges), (reference,), kind)


def _question(kind: str, right: str, wrong: str, stops: Iterator[str], rng: random.Random) -> list[Named]:
    if kind == "direction":
        return [(_START, _LEADS, right), (wrong, _LEADS, _START)]
    if kind == "attachment" and rng.random() < 0.5:  # Which predicate a colour has; and below, which subject.
        return [(_START, _LEADS, right), (_START, _BESIDE, wrong)]
    ends = (_START, right), (_DECOY, wrong)
    paths = [[first, *(next(stops) for _ in range(HOPS[kind] - 1)), last] for first, last in ends]
    return [(subject, _LEADS, value) for path in paths for subject, value in pairwise(path)]


def _names(triples: list[Named]) -> list[str]:
    return sorted({name for subject, _, value in triples for name in (subject, value)})
