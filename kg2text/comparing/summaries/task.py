"""Choosing facts as a task for a comparison."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from matplotlib.figure import Figure
from numpy.typing import NDArray
from torch_geometric.data import Batch

from kg2text.comparing.runs import Run
from kg2text.comparing.summaries import esbm
from kg2text.comparing.summaries.esbm import HALVES, LENGTHS, Fold, Summaries, Topic
from kg2text.comparing.summaries.neighbourhood import Census, neighbourhood_data
from kg2text.comparing.summaries.scorer import FactScorer, fit
from kg2text.graphs.data import GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.metrics.bootstrap import Counts
from kg2text.models.config import Config
from kg2text.models.devices import on_device, peak_allocation, repeatable
from kg2text.models.layer_contract import LayerFactory

PROTOCOLS = {"cross-validated": esbm.cross_validation, "transfer": esbm.transfer}
_NAMES = {"dbpedia": "DBpedia", "lmdb": "LinkedMDB"}


class SelectionTask:
    """ESBM's topics, each summarised by a model that has not seen it, and by one that has not seen its vocabulary.

    A run's outputs are a line of JSON for each topic, with its summaries under each protocol.
    """

    titles: ClassVar[dict[str, str]] = {
        "f": "Mean F",
        **{f"f_{half}_{length}": f"{_NAMES[half]} {length}" for half in HALVES for length in LENGTHS},
        **{f"f_transfer_{length}": f"Transfer {length}" for length in LENGTHS},
    }

    def __init__(self, root: str | Path | None) -> None:
        self.topics = esbm.read_esbm(root)
        self._census = {half: Census(t.neighbourhood for t in self.topics if t.half == half) for half in HALVES}

    def baseline(self, seed: int) -> Run:
        return Run(seed, outputs=self._outputs(esbm.by_predicate_counts))

    def run(self, config: Config, layer: LayerFactory | None, device: torch.device) -> Run:
        """The log and the costs are the first fold's."""
        folds: list[Run] = []

        def summarise(fold: Fold) -> list[Summaries]:
            summaries, costs = self.trained(fold, config, layer, device)
            folds.append(costs)
            return summaries

        outputs = self._outputs(summarise)
        return replace(folds[0], outputs=outputs)

    def trained(
        self, fold: Fold, config: Config, layer: LayerFactory | None, device: torch.device
    ) -> tuple[list[Summaries], Run]:
        """The summaries of the fold's test topics, and what the model cost."""
        graphs = [topic.neighbourhood.graph() for topic in fold.train]
        vocabulary = Vocabulary.build([], graphs, 0, config.min_count, whole_predicates=config.whole_predicates)
        train, dev, test = ([self._data(topic, vocabulary) for topic in part] for part in fold)
        torch.manual_seed(config.seed)
        scorer = FactScorer(config, vocabulary, len(LENGTHS), layer).to(device)
        with repeatable(device, config.deterministic):
            log = fit(scorer, train, dev, config)
        with torch.no_grad():
            scores = scorer.eval().logits(on_device(Batch.from_data_list(test), device))
        summaries = [esbm.best_summaries(each.tolist()) for each in scores.split([len(item.cues) for item in test])]

        largest = on_device(Batch.from_data_list([max(train, key=lambda item: item.num_nodes)]), device)
        peak = peak_allocation(lambda: scorer.loss(largest).backward(), device)
        weights = list(scorer.parameters())
        sizes = {
            "parameters": sum(map(torch.numel, weights)),
            "peak_bytes": peak + sum(each.nbytes for each in weights),
        }
        return summaries, Run(config.seed, log=log, **sizes)  # type: ignore[arg-type]

    def _data(self, topic: Topic, vocabulary: Vocabulary) -> GraphData:
        data = neighbourhood_data(topic.neighbourhood, self._census[topic.half], vocabulary)
        data.chosen = torch.tensor(topic.chosen())
        return data

    def _outputs(self, summarise: Callable[[Fold], list[Summaries]]) -> list[str]:
        records: dict[int, dict[str, object]] = {topic.id: {"eid": topic.id} for topic in self.topics}
        for name, folds in PROTOCOLS.items():
            for fold in folds(self.topics):
                for topic, summaries in zip(fold.test, summarise(fold), strict=True):
                    records[topic.id][name] = summaries
        return list(map(json.dumps, records.values()))

    def counts(self, runs: Sequence[Run]) -> Counts:
        """`[runs, topics, halves × 5]`: in its own half, a topic has each protocol's and length's F, and a 1."""
        counts = np.zeros((len(runs), len(self.topics), len(HALVES), len(PROTOCOLS) * len(LENGTHS) + 1))
        for number, run in enumerate(runs):
            for place, (topic, record) in enumerate(zip(self.topics, map(json.loads, run.outputs), strict=True)):
                measures = (f for name in PROTOCOLS for f in topic.f_measures(record[name]))
                counts[number, place, HALVES.index(topic.half)] = [*measures, 1]
        return counts.reshape(*counts.shape[:2], counts.shape[2] * counts.shape[3])  # type: ignore[return-value]

    @staticmethod
    def score(counts: Counts) -> NDArray[np.float64]:
        """The mean of the four cross-validated figures, in which both halves weigh the same, as in published work."""
        halves = counts.reshape(*counts.shape[:-1], len(HALVES), -1)
        return 100 * (halves[..., : len(LENGTHS)] / halves[..., -1:]).mean((-1, -2))

    def figures(self, run: Run, counts: Counts) -> dict[str, float]:
        halves = counts.sum(0).reshape(len(HALVES), -1)
        by_half, overall = 100 * halves[:, : len(LENGTHS)] / halves[:, -1:], 100 * halves.sum(0) / len(self.topics)
        values = [self.score(counts.sum(0)), *by_half.flatten(), *overall[len(LENGTHS) : -1]]
        return dict(zip(self.titles, map(float, values), strict=True))

    def plots(self, counts: Mapping[str, Counts]) -> dict[str, Figure]:
        return {}
