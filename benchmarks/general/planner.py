"""Training the planner to put related facts in one sentence, from their words alone."""

import random
from collections.abc import Iterable, Sequence
from itertools import combinations, product

import torch
from torch import Tensor

from general.fitting import fit
from general.terms import RECIPE, Term
from kg2text.content.pack import Pack
from kg2text.content.packs import core_packs
from kg2text.content.sketches import Form, Link, Point, Sketch
from kg2text.general.features import Features
from kg2text.general.networks import PlannerNetwork
from kg2text.graphs.words import FUNCTION_WORDS
from kg2text.nn.triple_anchor import Plan

HELD_OUT = ("core/transport", "core/heritage")
_IN_A_BATCH, _LARGEST_FAMILY = 32, 6

Lesson = tuple[Sketch, list[int]]  # With the sentence of each link.


def _families(packs: Iterable[Pack]) -> list[list[Term]]:
    """Relations of one pack belong together if their labels begin or end with the same word, which few others do."""
    families: dict[tuple[str, int, str], dict[str, Term]] = {}
    for pack in packs:
        for relation in pack.relations.values():
            for label, end in product(relation.labels, (0, -1)):
                if (word := label.split()[end]) not in FUNCTION_WORDS:
                    families.setdefault((pack.name, end, word), {})[relation.key] = Term(label, relation)
    return [list(own.values()) for own in families.values() if len(own) <= _LARGEST_FAMILY]


def _lesson(families: Sequence[list[Term]], rng: random.Random) -> Lesson:
    larger = [each for each in families if len(each) > 1]
    drawn = rng.sample(larger, rng.randint(1, 2)) + rng.sample(families, rng.randint(1, 2))
    facts = [(at, each) for at, own in enumerate(drawn) for each in rng.sample(own, min(len(own), 2))]
    rng.shuffle(facts)
    points, links = [Point(Form.LABELLED)], []
    for _, (label, relation, _) in facts:
        weights = RECIPE["said"].get(relation.object, RECIPE["said"]["any"])
        links.append(Link(0, label, len(points)))
        points.append(Point(Form[rng.choices(list(weights), list(weights.values()))[0]]))
    in_order = list(dict.fromkeys(at for at, _ in facts))
    return Sketch(tuple(points), tuple(links)), [in_order.index(at) for at, _ in facts]


def _plan(network: PlannerNetwork, features: Features, lessons: Sequence[Lesson], is_guided: bool) -> Plan:
    sketches, groups = zip(*lessons, strict=True)
    given = torch.tensor([each for own in groups for each in own]) if is_guided else None
    return network(features.graphs(sketches), torch.tensor(list(map(len, groups))), given)


def train_planner(features: Features, steps: int = 1600) -> tuple[PlannerNetwork, dict]:
    network, rng = PlannerNetwork(), random.Random(0)
    seen, unseen = (_families(each for each in core_packs() if (each.name in HELD_OUT) == out) for out in (False, True))
    dev = [_lesson(unseen, rng) for _ in range(400)]

    def next_loss() -> Tensor:
        return _plan(network, features, [_lesson(seen, rng) for _ in range(_IN_A_BATCH)], is_guided=True).loss

    def measure() -> dict:
        """The share of related pairs among those that it joins, and among all."""
        plans = _plan(network, features, dev, is_guided=False).group.split([len(groups) for _, groups in dev])
        pairs = [
            (plan[i] == plan[j], groups[i] == groups[j])
            for plan, (_, groups) in zip(map(Tensor.tolist, plans), dev, strict=True)
            for i, j in combinations(range(len(groups)), 2)
        ]
        is_joined, is_related = torch.tensor(pairs).T
        shares = {"joined": is_joined, "related_of_joined": is_related[is_joined], "related_of_all": is_related}
        return {name: each.float().mean().item() for name, each in shares.items()}

    return network, fit(network, next_loss, measure, steps)
