"""Training the network, and scoring any judge against the labels."""

import random
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch_geometric.data import Batch, Data

from general.labelled import Labelled
from kg2text.describing.profile.evidence import Evidence, Judge, Role, Verdict
from kg2text.describing.profile.general.answers import verdict_of
from kg2text.describing.profile.general.features import THING_KINDS, Features
from kg2text.describing.profile.general.networks import OUTPUTS, Committee, ProfileNetwork

_STEPS, _GRAPHS_A_STEP, _UNLABELLED = 500, 16, -100
_WHOLE_WEIGHT = 4  # A whole sample is drawn so many times as often as a part of one.
_BEST = 8  # Paths that a paragraph is taken to say.


def _data(each: Labelled, features: Features, has_edges: bool) -> Data:
    words, counts, edge_index = map(torch.as_tensor, features.graph(each.evidence))
    rows = [
        (list(Role).index(own.role), own.rank, own.is_common) if own else (_UNLABELLED, 0, 0)
        for own in (None, *each.labels)
    ]
    kinds = torch.tensor([THING_KINDS.index(each.kind), *[_UNLABELLED] * len(each.labels)])
    edges = edge_index if has_edges else edge_index[:, :0]
    return Data(x=words, counts=counts, edge_index=edges, labels=torch.tensor(rows), kinds=kinds)


def _loss(network: ProfileNetwork, batch: Batch) -> Tensor:
    roles, ranks, cases, kinds = network(batch.x, batch.counts, batch.edge_index).split(OUTPUTS, dim=1)
    role, rank, is_common = batch.labels.T
    known = role != _UNLABELLED
    return (
        functional.cross_entropy(roles, role, label_smoothing=0.03)
        + 0.7 * functional.smooth_l1_loss(3 + ranks[known, 0], rank[known].float())
        + functional.binary_cross_entropy_with_logits(cases[known, 0], is_common[known].float())
        + 0.3 * functional.cross_entropy(kinds, batch.kinds, label_smoothing=0.03)
    )


def fit(collections: Sequence[Labelled], features: Features, has_edges: bool = True, size: int = 3) -> Committee:
    torch.manual_seed(0)
    committee, rng = Committee(size), random.Random(0)
    graphs = [_data(each, features, has_edges) for each in collections]
    weights = [_WHOLE_WEIGHT if each.is_whole else 1 for each in collections]
    for network in committee.members:
        optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.005, total_steps=_STEPS, pct_start=0.1)
        for _ in range(_STEPS):
            _loss(network, Batch.from_data_list(rng.choices(graphs, weights, k=_GRAPHS_A_STEP))).backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    return committee.eval()


def judge_of(committee: Committee, features: Features, has_edges: bool = True) -> Judge:
    @torch.no_grad()
    def judge(evidence: Evidence) -> Verdict:
        words, counts, edges = map(torch.as_tensor, features.graph(evidence))
        return verdict_of([each.numpy() for each in committee(words, counts, edges if has_edges else edges[:, :0])])

    return judge


def scores(judge: Judge, collections: Sequence[Labelled]) -> dict[str, float]:
    """Shares that are right: of roles, of what is never said, of cases, of the best paths, and of who is a person."""
    right, asked = Counter[str](), Counter[str]()

    def note(measure: str, is_right: bool) -> None:
        right[measure] += is_right
        asked[measure] += 1

    for each in (each for each in collections if each.is_whole):
        verdict = judge(each.evidence)
        pairs = [(opinion, label) for opinion, label in zip(verdict.paths, each.labels, strict=True) if label]
        for opinion, label in pairs:
            note("role", max(opinion.roles, key=opinion.roles.__getitem__) is label.role)
            note("never_said", (opinion.rank > 4.4) == (label.rank == 5))
            note("case", (opinion.common > 0.5) == label.is_common)
        wanted = min(_BEST, sum(label.rank <= 2 for _, label in pairs))
        for _, label in sorted(pairs, key=lambda pair: pair[0].rank)[:wanted]:
            note("best_paths", label.rank <= 2)
        is_person = each.evidence.kind == "person" if each.evidence.kind else verdict.kinds.get("person", 0) > 0.5
        note("person", is_person == (each.kind == "person"))
    return {measure: right[measure] / asked[measure] for measure in asked}
