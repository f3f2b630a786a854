"""Training the chooser."""

import random
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch_geometric.utils import group_argsort, softmax

from general.choices import Choice
from general.fitting import fit
from kg2text.describing.english.choosers.general import COST_WEIGHT
from kg2text.describing.profile.general.features import Features
from kg2text.describing.profile.general.networks import ChooserNetwork

_IN_A_BATCH = {"people": 24, "patterns": 8, "teacher": 16}
_CAUTION = 0.5


def _merits(network: ChooserNetwork, features: Features, choices: Sequence[Choice]) -> tuple[Tensor, ...]:
    """For each proposal: the grammar's merit, the chooser's, the wanted one, and the number of its choice."""
    owners = [number for number, choice in enumerate(choices) for _ in choice.sentences]
    sentences = features.sentences([each for choice in choices for each in choice.sentences])
    scores = network(features.graphs([choice.sketch for choice in choices]), sentences, owners)
    grammars = -COST_WEIGHT * torch.tensor([cost for choice in choices for cost in choice.costs])
    wanted = torch.tensor([merit for choice in choices for merit in choice.merits])
    return grammars, grammars + scores, wanted, torch.tensor(owners)


def train_chooser(
    train: Mapping[str, Sequence[Choice]], dev: Mapping[str, Sequence[Choice]], features: Features, steps: int = 400
) -> tuple[ChooserNetwork, dict]:
    network, rng = ChooserNetwork(), random.Random(0)

    def next_loss() -> Tensor:
        choices = [choice for source, count in _IN_A_BATCH.items() for choice in rng.sample(train[source], count)]
        grammars, ours, wanted, owners = _merits(network, features, choices)
        # The expected merit of its choice. The pull towards the grammar's order keeps a near tie from being settled.
        chances = softmax(ours, owners)
        departure = (chances + 1e-9).log() - (softmax(grammars, owners) + 1e-9).log()
        return (chances * (_CAUTION * departure - wanted)).sum() / len(choices)

    def measure() -> dict:
        """How far the first choice falls short of the best in merit, beside the grammar's own."""
        figures = {}
        for source, choices in dev.items():
            *rivals, wanted, owners = _merits(network, features, choices)
            regret = torch.tensor([max(choice.merits) for choice in choices])[owners] - wanted
            for name, merits in zip(("grammar", "chooser"), rivals, strict=True):
                is_first = group_argsort(merits, owners, descending=True, stable=True) == 0
                figures[f"{source}_{name}"] = regret[is_first].mean().item()
        return figures

    return network, fit(network, next_loss, measure, steps)
