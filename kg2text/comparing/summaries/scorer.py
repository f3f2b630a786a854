"""The network, and its training on people's summaries."""

import random
import time
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from kg2text.comparing.summaries.neighbourhood import CUES
from kg2text.graphs.data import GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.config import Config
from kg2text.models.devices import on_device
from kg2text.models.graph_encoder import GraphEncoder
from kg2text.models.graph_layers import graph_layers
from kg2text.models.layer_contract import LayerFactory
from kg2text.models.weights import weights_of
from kg2text.nn import PoolingPhraseEncoder
from kg2text.nn.rows import unpad
from kg2text.training.corpus import hide_words
from kg2text.training.loop import DivergenceError
from kg2text.training.optimizers import learning_rate, make_optimizer

_TOPICS_IN_A_BATCH = 8


class FactScorer(GraphEncoder):
    """For each triple and each length of summary, the log-odds that a person would put it in one."""

    def __init__(self, config: Config, vocabulary: Vocabulary, lengths: int, layer: LayerFactory | None = None) -> None:
        width, layers = config.width, graph_layers(config, layer)
        edges = {"self_loops": config.self_loops, "split_relations": config.split_relations}
        super().__init__(vocabulary, width, PoolingPhraseEncoder(width), layers, 1, config.dropout, None, **edges)
        nn.init.normal_(self.words.weight, std=0.1)  # type: ignore[arg-type]  # Few topics teach a word little.
        self.cues = nn.Linear(CUES, width)
        self.score = nn.Sequential(
            nn.Dropout(config.dropout), nn.Linear(3 * width, width), nn.GELU(), nn.Linear(width, lengths)
        )

    def embed(self, batch: GraphData) -> Tensor:
        relation, cues = batch.triple_index[1], self.cues(batch.cues)
        return super().embed(batch).index_add(0, relation, cues).index_add(0, relation + 1, cues)

    def logits(self, batch: GraphData) -> Tensor:
        """`[triples, lengths]`"""
        subject, relation, value = batch.triple_index
        nodes = unpad(self(batch).states, batch.on_host().ptr.diff())
        return self.score(torch.cat([nodes[relation], nodes[relation + 1], nodes[subject] + nodes[value]], dim=1))

    def loss(self, batch: GraphData) -> Tensor:
        """Against `chosen` `[triples, lengths]`, the share of people who chose each."""
        return nn.functional.binary_cross_entropy_with_logits(self.logits(batch), batch.chosen)


def fit(
    scorer: FactScorer, train: Sequence[GraphData], dev: Sequence[GraphData], config: Config
) -> list[dict[str, Any]]:
    """Leave `scorer` with the weights of its lowest dev loss, and return the log.

    Words are hidden at random, so that it learns to choose by the cues too, as it must in a new vocabulary.
    """
    device, rng, steps = scorer.cues.weight.device, random.Random(config.seed), config.steps or config.epochs * 10
    optimizer, dev_batch = make_optimizer(scorer, config), on_device(Batch.from_data_list(dev), device)
    due = {round(steps * part / config.evaluations) for part in range(1, config.evaluations + 1)} | {steps}
    log: list[dict[str, Any]] = []
    best, losses, seconds = weights_of(scorer), [], 0.0
    for step in range(1, steps + 1):
        started = time.monotonic()
        torch.manual_seed(rng.getrandbits(63))
        batch = Batch.from_data_list(rng.sample(train, min(_TOPICS_IN_A_BATCH, len(train))))
        loss = scorer.train().loss(on_device(hide_words(batch, config.hide_names, config.hide_predicates), device))
        loss.backward()
        if not nn.utils.clip_grad_norm_(scorer.parameters(), 1.0).isfinite():
            raise DivergenceError(f"training diverged at step {step}; lower learning_rate")
        for group in optimizer.param_groups:
            group["lr"] = learning_rate(config, step - 1, steps, 0) * group["scale"]
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        seconds += time.monotonic() - started
        if step in due:
            with torch.no_grad():
                dev_loss = scorer.eval().loss(dev_batch).item()
            if all(dev_loss < entry["dev_loss"] for entry in log):
                best = weights_of(scorer)
            log.append({"step": step, "loss": fmean(losses), "dev_loss": dev_loss, "seconds_a_step": seconds / step})
            losses = []
    scorer.load_state_dict(best)
    return log
