"""The trained networks, asked about sketches and sentences."""

from collections.abc import Sequence
from pathlib import Path

import safetensors.numpy
import safetensors.torch
import torch

from kg2text.content.opinions import Opinion, Verdict
from kg2text.content.sketches import Sketch
from kg2text.general.features import Features, Sentence
from kg2text.general.folder import VECTORS, WEIGHTS, WORDS
from kg2text.general.networks import NAME, RANK, WORTH, Networks

MEAN_RANK, RANK_SCALE = 40, 20


def read_features(folder: Path) -> Features:
    words = (folder / WORDS).read_text(encoding="utf-8").split()
    return Features(words, safetensors.numpy.load_file(folder / VECTORS)["vectors"])


class Answers:
    def __init__(self, folder: Path) -> None:
        self.features = read_features(folder)
        with torch.random.fork_rng(devices=[]):  # Making the layers draws numbers, which are the caller's.
            self.networks = Networks().eval()
        self.networks.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS))

    @torch.inference_mode()
    def verdict(self, sketch: Sketch) -> Verdict:
        topic, links = self.networks.selector(self.features.graphs([sketch]))
        columns = links[:, WORTH].sigmoid(), links[:, NAME].sigmoid(), MEAN_RANK + RANK_SCALE * links[:, RANK]
        return Verdict(topic.sigmoid().item(), list(map(Opinion, *(column.tolist() for column in columns))))

    @torch.inference_mode()
    def groups(self, sketches: Sequence[Sketch]) -> list[list[int]]:
        """For each link of each sketch, the number of its sentence."""
        lengths = [len(sketch.links) for sketch in sketches]
        plan = self.networks.planner(self.features.graphs(sketches), torch.tensor(lengths))
        return [each.tolist() for each in plan.group.split(lengths)]

    @torch.inference_mode()
    def scores(self, choices: Sequence[tuple[Sketch, Sequence[Sentence]]]) -> list[list[float]]:
        sentences = self.features.sentences([each for _, own in choices for each in own])
        owners = [number for number, (_, own) in enumerate(choices) for _ in own]
        scores = self.networks.chooser(self.features.graphs([sketch for sketch, _ in choices]), sentences, owners)
        return [each.tolist() for each in scores.split([len(own) for _, own in choices])]
