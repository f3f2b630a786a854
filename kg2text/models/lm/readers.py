"""The two kinds of base model, behind one pair of calls: read a prompt, and then predict a text's tokens."""

import inspect
import math
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from kg2text.common.errors import InputError
from kg2text.models.lm.vocabulary import LanguageModelVocabulary
from kg2text.nn.graph_bridge import packed

_CUE = "\nText:"  # Between a causal model's prompt and its text.
_CACHE = ("cache", "past_key_values")  # Its name in later and in earlier releases of transformers.


@dataclass(frozen=True)
class Reading:
    """What a base model has been given, with a row for each text. A `cache` changes in place, so use a state once.

    Attributes:
        x: `[rows, tokens, channels]`: an encoder's states, or the embeddings that a causal model has yet to read.
        mask: `[rows, tokens]`, for those, and in a causal model also for all that is in the cache.
    """

    x: Tensor
    mask: Tensor
    cache: Any = None

    def select(self, rows: Tensor, graphs: Tensor | slice | None = None) -> "Reading":
        if self.cache is not None:
            self.cache.reorder_cache(rows)
        return Reading(self.x[rows], self.mask[rows], self.cache)


class EncoderDecoderReader:
    """Attributes:
    opening, closing: The tokens that the base model is used to around its input.
    first: The token that is fed before a text's own.
    """

    def __init__(self, base: Any, vocabulary: LanguageModelVocabulary) -> None:
        self.base, self.cache_names = base, _cache_names(base)
        self.opening, self.closing = _usual_marks(vocabulary)
        self.first = base.generation_config.decoder_start_token_id
        if self.first is None:
            raise InputError("the base model does not say which token its decoder starts with")

    def embed(self, ids: Tensor) -> Tensor:
        encoder = self.base.get_encoder()
        # Marian and Pegasus scale the embeddings of ids, and not those that they are given.
        return encoder.get_input_embeddings()(ids) * getattr(encoder, "embed_scale", 1.0)

    def read(self, x: Tensor, mask: Tensor) -> Reading:
        _require_room(self.base, x.size(1))
        return Reading(self.base.get_encoder()(inputs_embeds=x, attention_mask=mask.long())[0], mask)

    def positions_used(self, reading: Reading) -> int:
        return 0 if reading.cache is None else reading.cache.get_seq_length()

    def predict(self, ids: Tensor, reading: Reading, remember: bool) -> tuple[Tensor, Reading]:
        """The logits after each of `ids` `[rows, steps]`. With `remember`, the state can go on from them."""
        _require_room(self.base, self.positions_used(reading) + ids.size(1))
        out = self.base(
            encoder_outputs=(reading.x,),
            attention_mask=reading.mask.long(),
            decoder_input_ids=ids,
            use_cache=remember,
            **dict.fromkeys(self.cache_names, reading.cache),
        )
        return out.logits, replace(reading, cache=_cache_in(out))


class CausalReader:
    """It is called as `EncoderDecoderReader` is. Padding comes first, so that every text follows its own prompt."""

    def __init__(self, base: Any, vocabulary: LanguageModelVocabulary) -> None:
        self.base, self.accepted = base, set(inspect.signature(base.forward).parameters)
        # Models without attention differ in which mask goes with their state, so they keep none, and read all again.
        self.keeps_cache = hasattr(base.config.get_text_config(), "num_attention_heads")
        self.opening, _ = _usual_marks(vocabulary)
        *self.closing, self.first = vocabulary.ids_of(_CUE)
        if (output_layer := base.get_output_embeddings()) is not None:
            output_layer.register_forward_pre_hook(_made_contiguous)

    def embed(self, ids: Tensor) -> Tensor:
        return self.base.get_input_embeddings()(ids)

    def read(self, x: Tensor, mask: Tensor) -> Reading:
        reading = Reading(*packed(x, mask, padding_first=True))
        _require_room(self.base, self.positions_used(reading) + 1)
        return reading

    def positions_used(self, reading: Reading) -> int:
        return reading.mask.size(1)

    def predict(self, ids: Tensor, reading: Reading, remember: bool) -> tuple[Tensor, Reading]:
        x, mask = torch.cat([reading.x, self.embed(ids)], dim=1), pad(reading.mask, (0, ids.size(1)), value=True)
        _require_room(self.base, mask.size(1))
        optional = {
            "position_ids": (mask.cumsum(1) - 1).clamp(min=0)[:, -x.size(1) :],
            "logits_to_keep": ids.size(1),
            **dict.fromkeys(_cache_names(self.base), reading.cache),
        }
        given = {name: value for name, value in optional.items() if name in self.accepted}
        out = self.base(inputs_embeds=x, attention_mask=mask.long(), use_cache=remember and self.keeps_cache, **given)
        cache = _cache_in(out)
        return out.logits[:, -ids.size(1) :], Reading(x if cache is None else x[:, :0], mask, cache)


def _made_contiguous(_: nn.Module, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    """`logits_to_keep` hands the output layer a slice, for which torch may copy a frozen weight once for each row."""
    return tuple(each.contiguous() for each in inputs)


def _cache_names(base: Any) -> list[str]:
    """What this model's `forward` calls its cache, if it has one."""
    return [name for name in _CACHE if name in inspect.signature(base.forward).parameters][:1]


def _cache_in(output: Any) -> Any:
    return next((output[name] for name in _CACHE if name in output.keys()), None)  # noqa: SIM118 (it is no dict)


def _usual_marks(vocabulary: LanguageModelVocabulary) -> tuple[list[int], list[int]]:
    ids = vocabulary.tokenizer.encode("a")
    own = [place for place, token in enumerate(ids) if token not in vocabulary.special_ids]
    return ids[: own[0]], ids[own[-1] + 1 :]


def positions_of(base: Any) -> float:
    return getattr(base.config, "max_position_embeddings", None) or math.inf


def _require_room(base: Any, tokens: int) -> None:
    if tokens > (most := positions_of(base)):
        raise InputError(
            f"a graph or its text takes {tokens} tokens, and the base model reads {most}; use smaller ones"
        )
