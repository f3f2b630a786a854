"""A pretrained language model under the model contract."""

import math
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext

import torch
from torch import Tensor, nn

from kg2text.common.errors import InputError
from kg2text.graphs.data import GraphData
from kg2text.graphs.vocabulary import END, PAD, START, Vocabulary
from kg2text.models.config import Config
from kg2text.models.contract import Network
from kg2text.models.devices import autocast
from kg2text.models.graph_encoder import as_batch
from kg2text.models.graph_to_text import Encoding, fed
from kg2text.models.layer_contract import LayerFactory
from kg2text.models.lm.base import is_halved, load_base, size_of
from kg2text.models.lm.prompts import Prompter
from kg2text.models.lm.readers import CausalReader, EncoderDecoderReader, Reading, positions_of
from kg2text.models.lm.vocabulary import FIRST_SUBWORD, LanguageModelVocabulary
from kg2text.models.parts import graph_encoder
from kg2text.models.sentence_writer import PlanningEncoder
from kg2text.nn import GraphBridge, Memory, PoolingPhraseEncoder, TripleAnchor
from kg2text.nn.rows import pad

_TOKENS_MEASURED = 1000  # For the scale of the embeddings.


class LanguageModel(Network):
    """The config's `base_model`, which reads a graph as text, as `encoder`'s states, or as both.

    Args:
        config: One of the architecture `lm`. `graph_text` says what the text holds, and `tuning` what is trained.
        encoder: `batch → Memory` or `batch → Encoding`, of `config.width` channels. Without one, only text is read.
    """

    def __init__(self, config: Config, vocabulary: Vocabulary, encoder: nn.Module | None = None) -> None:
        super().__init__()
        if not isinstance(vocabulary, LanguageModelVocabulary):
            raise InputError(f"a LanguageModel needs the config lm, not one of {config.architecture}")
        if encoder is None and config.graph_text == "none":
            raise InputError("with graph_text=none and no graph states, nothing of a graph would reach the model")
        if config.anchor_order and config.graph_text != "triples":
            raise InputError("anchor_order orders the triples in the text, so it needs graph_text=triples")
        self.config, self.vocabulary_size, self.last_id = config, vocabulary.size, vocabulary.tokenizer.eos_token_id
        self.encoder = encoder
        self.base = load_base(config)
        kind = EncoderDecoderReader if self.base.config.is_encoder_decoder else CausalReader
        self.reader = kind(self.base, vocabulary)
        self.prompter = Prompter(vocabulary, config.graph_text, self.reader.opening, self.reader.closing)
        self.special_ids = sorted(vocabulary.special_ids)
        self.bridge = None if encoder is None else self._new_bridge()
        self.planner = _planner(config, vocabulary) if config.anchor_order else None

    @torch.no_grad()
    def _new_bridge(self) -> GraphBridge:
        ids = torch.linspace(0, self.vocabulary_size - FIRST_SUBWORD - 1, _TOKENS_MEASURED).long()
        x = self.reader.embed(ids)
        return GraphBridge(self.config.width, x.size(1), size_of(x))

    def train(self, mode: bool = True) -> "LanguageModel":
        """With a `dropout` of 0, the base model's own is off too."""
        super().train(mode)
        self.base.train(mode and self.config.dropout > 0)
        return self

    def pretrained_weights(self) -> list[nn.Parameter]:
        return list(self.base.parameters()) if self.config.tuning == "full" else []

    def loss(self, batch: GraphData) -> dict[str, Tensor]:
        batch = as_batch(batch)
        target, mask = pad(batch.target, batch.on_host().target_length, fill=PAD)
        reading, losses = self._read(batch)
        logits, _ = self._predict(fed(target), reading)
        wanted = self._ids(target).masked_fill(~mask, -1)
        smoothing = self.config.label_smoothing if self.training else 0.0
        text = nn.functional.cross_entropy(
            logits.flatten(0, 1).float(), wanted.flatten(), ignore_index=-1, label_smoothing=smoothing
        )
        return {"text": text, **losses}

    def score(self, batch: GraphData, texts: Tensor) -> Tensor:
        rows = torch.arange(batch.num_graphs, device=texts.device).repeat_interleave(len(texts) // batch.num_graphs)
        logits, _ = self._predict(fed(texts), self.start(batch).select(rows))
        log_probs = logits.float().log_softmax(2).gather(2, self._ids(texts)[..., None]).squeeze(2)
        return log_probs.masked_fill(texts == PAD, 0).sum(1)

    def plan(self, batch: GraphData) -> Tensor | None:
        return self.planner.plan(batch) if self.planner else None

    def start(self, batch: GraphData) -> Reading:
        return self._read(as_batch(batch))[0]

    def step(self, actions: Tensor, state: Reading) -> tuple[Tensor, Reading]:
        if self.reader.positions_used(state) >= positions_of(self.base):  # The texts must end here.
            log_probs = torch.full((len(actions), self.vocabulary_size), -math.inf, device=actions.device)
            log_probs[:, END] = 0.0
            return log_probs, state
        logits, state = self._predict(actions[:, None], state, remember=True)
        by_id = logits[:, 0].float().log_softmax(1)
        # An output layer may have more rows than the tokenizer has tokens, or fewer.
        spare = self.vocabulary_size - FIRST_SUBWORD - by_id.size(1)
        log_probs = nn.functional.pad(by_id, (FIRST_SUBWORD, spare), value=-math.inf)
        log_probs[:, [FIRST_SUBWORD + token for token in self.special_ids]] = -math.inf
        log_probs[:, END] = by_id[:, self.last_id]
        return log_probs, state

    def _read(self, batch: GraphData) -> tuple[Reading, Mapping[str, Tensor]]:
        """What the base model makes of the prompt, and the losses of the encoder and the anchor."""
        plan = self.planner.planned(batch) if self.planner else None
        losses = {"anchor": (1 - self.config.gamma) * plan.loss} if plan else {}
        ids, mask, phrase = self.prompter(batch, plan.group if plan else None)
        x = self.reader.embed(ids)
        if self.encoder is not None and self.bridge is not None:
            encoding = Encoding.of(self.encoder(batch))
            x, mask = self.bridge(x, mask, phrase, Memory.join(encoding.memories))
            losses |= encoding.losses
        with self._precision(x.device):
            return self.reader.read(x, mask), losses

    def _predict(self, actions: Tensor, reading: Reading, remember: bool = False) -> tuple[Tensor, Reading]:
        with self._precision(actions.device):
            return self.reader.predict(self._ids(actions), reading, remember)

    def _precision(self, device: torch.device) -> AbstractContextManager[None]:
        return autocast(device, "bfloat16") if is_halved(self.config) else nullcontext()

    def _ids(self, actions: Tensor) -> Tensor:
        """The base model's tokens for these actions. `PAD` is masked or comes last, so any will do for it."""
        ids = torch.where(actions < FIRST_SUBWORD, self.last_id, actions - FIRST_SUBWORD)
        return ids.masked_fill(actions == START, self.reader.first)


def _planner(config: Config, vocabulary: Vocabulary) -> PlanningEncoder:
    """The anchor has an encoder of its own, so that it plans alike whichever one feeds the base model."""
    own = config.updated({"encoder": Config.encoder})
    graph = graph_encoder(own, vocabulary, PoolingPhraseEncoder(config.width))
    return PlanningEncoder(graph, TripleAnchor(config.width))


def language_model(config: Config, vocabulary: Vocabulary, layer: LayerFactory | None = None) -> LanguageModel:
    if not config.graph_states:
        return LanguageModel(config, vocabulary)
    return LanguageModel(
        config, vocabulary, graph_encoder(config, vocabulary, PoolingPhraseEncoder(config.width), layer)
    )
