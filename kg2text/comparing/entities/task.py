"""One graph, with labels for some of its entities."""

import hashlib
import time
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
import torch
from matplotlib.figure import Figure
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch_geometric.data import Data

from kg2text.common.errors import InputError
from kg2text.comparing.entities.classifier import EntityClassifier
from kg2text.comparing.entities.labels import Labels, labels_of, with_a_dev_part
from kg2text.comparing.runs import Run
from kg2text.graphs.data import Transform
from kg2text.graphs.names import printable
from kg2text.graphs.whole.loading import load_graph
from kg2text.metrics.bootstrap import Counts, Score, percentage_of
from kg2text.models.config import Config
from kg2text.models.devices import peak_allocation, repeatable
from kg2text.models.layer_contract import LayerFactory
from kg2text.training.loop import DivergenceError


class EntityTask:
    """A run's outputs are the label that it gives each test entity."""

    titles: ClassVar[dict[str, str]] = {"accuracy": "Accuracy", "dev_accuracy": "Dev accuracy"}
    score: Score = staticmethod(percentage_of)

    def __init__(self, graph: Any, train: Any, dev: Any, test: Any, transform: Transform | None) -> None:
        graph = graph if isinstance(graph, Data) else load_graph(graph, inverse=True)
        if not all(key in graph for key in ("terms", "relations", "edge_type")):
            raise InputError("graph must be a source for load_graph, or what it gave in the relational form")
        self.graph = transform(graph) if transform else graph
        known, self.test = labels_of(train), labels_of(test)
        self.train, self.dev = with_a_dev_part(known) if dev is None else (known, labels_of(dev))
        self.names = sorted({*self.train.values(), *self.dev.values(), *self.test.values()})
        self._places = {term: place for place, term in enumerate(graph.terms)}
        self._check()

    def _check(self) -> None:
        entities = [*self.train, *self.dev, *self.test]
        if unknown := [each for each in entities if each not in self._places]:
            raise InputError(printable(f"{len(unknown)} labelled entities are not in the graph, such as {unknown[0]}"))
        if len(set(entities)) < len(entities):
            raise InputError("an entity is in more than one of the training, dev and test labels")
        if not (self.train and self.dev):
            raise InputError("there are too few training labels to set a part aside")

    def fitted(self, config: Config) -> Config:
        width = 0 if self.graph.x is None else self.graph.x.size(1)
        return config.updated({"num_relations": len(self.graph.relations), "node_features": width})

    def fingerprint(self) -> str:
        tensors = (
            value.cpu().numpy().tobytes() for _, value in sorted(self.graph.items()) if isinstance(value, Tensor)
        )
        return hashlib.sha256(b"".join(tensors)).hexdigest() + repr((self.train, self.dev, self.test))

    def _tensors(self, labels: Labels, device: torch.device) -> tuple[Tensor, Tensor]:
        nodes, numbers = [self._places[each] for each in labels], [self.names.index(each) for each in labels.values()]
        return torch.tensor(nodes, device=device), torch.tensor(numbers, device=device)

    def run(self, config: Config, layer: LayerFactory | None, device: torch.device) -> Run:
        """Full-batch steps. The test entities get the labels of the step that does best on dev."""
        torch.manual_seed(config.seed)
        graph = Data(
            edge_index=self.graph.edge_index,
            edge_type=self.graph.edge_type,
            x=self.graph.x,
            num_nodes=self.graph.num_nodes,
        ).to(device)
        model = EntityClassifier(config, graph, len(self.names), layer).to(device)
        optimizer = torch.optim.AdamW(
            model.parameters(), config.learning_rate, weight_decay=config.weight_decay, fused=True
        )
        (nodes, labels), dev, test = (self._tensors(each, device) for each in (self.train, self.dev, self.test))
        steps, log, seconds, chosen = config.steps or config.epochs, list[dict[str, Any]](), 0.0, list[int]()
        due = {round(steps * part / config.evaluations) for part in range(1, config.evaluations + 1)} | {steps}
        with repeatable(device, config.deterministic):
            for step in range(1, steps + 1):
                started = time.monotonic()
                optimizer.zero_grad()
                loss = cross_entropy(model.train()(graph)[nodes], labels, label_smoothing=config.label_smoothing)
                if not loss.isfinite():
                    raise DivergenceError(f"training diverged at step {step}; lower learning_rate")
                loss.backward()
                optimizer.step()
                seconds += time.monotonic() - started
                if step in due:
                    with torch.no_grad():
                        logits = model.eval()(graph)
                    entry = {"step": step, "loss": loss.item(), "seconds_a_step": seconds / step}
                    entry |= _on_dev(logits[dev[0]], dev[1])
                    if all(entry["score"] > each["score"] for each in log):
                        chosen = logits[test[0]].argmax(1).tolist()
                    log.append(entry)
        weights = list(model.parameters())
        peak = peak_allocation(lambda: model(graph)[nodes].sum().backward(), device) + sum(
            each.nbytes for each in weights
        )
        outputs = [self.names[each] for each in chosen]
        return Run(config.seed, outputs=outputs, parameters=sum(map(torch.numel, weights)), peak_bytes=peak, log=log)

    def counts(self, runs: Sequence[Run]) -> Counts:
        right = [
            [(output == label, 1) for output, label in zip(run.outputs, self.test.values(), strict=True)]
            for run in runs
        ]
        return np.array(right, dtype=np.int64).reshape(len(runs), len(self.test), 2)

    def figures(self, run: Run, counts: Counts) -> dict[str, float]:
        best = max(run.log, key=lambda entry: entry["score"])
        return {"accuracy": float(percentage_of(counts.sum(0))), "dev_accuracy": best["dev_accuracy"]}

    def plots(self, counts: Mapping[str, Counts]) -> dict[str, Figure]:
        return {}


def _on_dev(logits: Tensor, labels: Tensor) -> dict[str, float]:
    """So few entities often tie in accuracy, and then the loss decides."""
    loss, accuracy = cross_entropy(logits, labels).item(), 100 * (logits.argmax(1) == labels).float().mean().item()
    return {"dev_loss": loss, "dev_accuracy": accuracy, "score": accuracy - min(loss, 100) / (2 * len(labels))}
