"""Training the selector. It is measured on packs that it never met."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from general.fitting import fit
from general.neighbourhoods import Generator, Lesson, esbm_lessons
from general.terms import vocabularies
from kg2text.comparing.summaries.esbm import read_esbm
from kg2text.describing.profile.general.features import MEAN_RANK, NAME, RANK, RANK_SCALE, WORTH, Features
from kg2text.describing.profile.general.networks import SelectorNetwork

HELD_OUT = ("rico", "eli", "doap", "darwin-core", "goodrelations")
_AMONG_THE_REAL_FILES = (3, 10, 43, 64, 73, 82)  # ESBM's entities that `describe` is judged on.
_GENERATED, _FROM_ESBM = 30, 2  # In a batch.


def _outputs(
    network: SelectorNetwork, features: Features, lessons: Sequence[Lesson]
) -> dict[str, tuple[Tensor, Tensor]]:
    """For each head, its outputs and their answers, wherever there is one."""
    topics, links = network(features.graphs([each.sketch for each in lessons]))
    answers = torch.tensor([own for each in lessons for own in each.links])
    answers[:, RANK] = (answers[:, RANK] - MEAN_RANK) / RANK_SCALE
    pairs = {"topic": (topics, torch.tensor([each.topic for each in lessons]))}
    for name, column in (("worth", WORTH), ("name", NAME), ("rank", RANK)):
        has_answer = ~answers[:, column].isnan()
        pairs[name] = links[has_answer, column], answers[has_answer, column]
    return pairs


def train_selector(data: Path, features: Features, steps: int = 2400) -> tuple[SelectorNetwork, dict]:
    packs, network, rng = vocabularies(data), SelectorNetwork(), random.Random(0)
    generator = Generator((each for name, each in packs.items() if name not in HELD_OUT), seed=0)
    real = list(esbm_lessons(each for each in read_esbm(data) if each.id not in _AMONG_THE_REAL_FILES))
    unseen = Generator((packs[name] for name in HELD_OUT), seed=1)
    dev = [unseen.lesson() for _ in range(600)]

    def next_loss() -> Tensor:
        lessons = [generator.lesson() for _ in range(_GENERATED)] + rng.sample(real, _FROM_ESBM)
        pairs = _outputs(network, features, lessons)
        weights = {"topic": 0.3, "worth": 1.0, "name": 2.0}
        loss = 0.3 * torch.nn.functional.mse_loss(*pairs["rank"])
        return loss + sum(weight * binary_cross_entropy_with_logits(*pairs[name]) for name, weight in weights.items())

    def measure() -> dict:
        pairs = _outputs(network, features, dev)
        figures = {"rank_correlation": torch.corrcoef(torch.stack(pairs.pop("rank")))[0, 1].item()}
        for name, (logits, answers) in pairs.items():
            recalls = [((logits > 0) == wanted)[(answers > 0.5) == wanted].float().mean() for wanted in (False, True)]
            figures[f"{name}_balanced_accuracy"] = sum(recalls).item() / 2
        return figures

    return network, fit(network, next_loss, measure, steps)
