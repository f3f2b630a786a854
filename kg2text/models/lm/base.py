"""The base model and its tokenizer: loaded at one revision, with no remote code and no pickle."""

import math
from pathlib import Path
from typing import Any

import torch

from kg2text.common.errors import InputError, missing_extra
from kg2text.common.pretrained import loading
from kg2text.models.config import Config

EXTRA = "lm"
_USUAL_WEIGHT = 1 / 32


def pinned(config: Config) -> Config:
    """`config`, with a name for its base model that means the same weights later and in any working folder."""
    if not config.base_model:
        raise InputError("lm needs a base model; add --set base_model=NAME, with a Hugging Face name or a folder")
    if Path(config.base_model).is_dir():
        return config.updated({"base_model": str(Path(config.base_model).resolve())})
    with loading(config.base_model, EXTRA) as transformers:
        cached = transformers.utils.cached_file(config.base_model, "config.json", revision=config.base_revision or None)
    return config.updated({"base_revision": Path(cached).parent.name})  # The cache has snapshots/COMMIT/FILE.


def load_tokenizer(config: Config) -> Any:
    with loading(config.base_model, EXTRA) as transformers:
        return transformers.AutoTokenizer.from_pretrained(config.base_model, **_source(config))


def is_halved(config: Config) -> bool:
    """Whether the base model is held, and run, in bfloat16. Weights that are trained never are."""
    return config.precision == "bfloat16" and config.tuning != "full"


def load_base(config: Config) -> Any:
    """The base model, in which only what `config.tuning` trains needs a gradient."""
    name = config.base_model
    with loading(name, EXTRA) as transformers:
        has_encoder = transformers.AutoConfig.from_pretrained(name, **_source(config)).is_encoder_decoder
        kind = transformers.AutoModelForSeq2SeqLM if has_encoder else transformers.AutoModelForCausalLM
        options = {
            "use_safetensors": True,
            "dtype": torch.bfloat16 if is_halved(config) else torch.float32,
            "output_loading_info": True,
        }
        base, report = kind.from_pretrained(name, **options, **_source(config))
    # transformers would also load BERT as a causal model, which then sees the words that it is to predict.
    if not has_encoder and type(base.config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not base.config.is_decoder:
        raise InputError(f"{name} is a text encoder; base_model must be a causal or an encoder-decoder model")
    if missing := sorted(report["missing_keys"]):
        raise InputError(f"{name} is no whole language model: it lacks the weight {missing[0]}")
    if config.tuning != "full":
        base.requires_grad_(False)
    return _with_lora(base, config.lora_rank) if config.tuning == "lora" else base


def _source(config: Config) -> dict[str, Any]:
    return {"revision": config.base_revision or "main", "trust_remote_code": False}


def _with_lora(base: Any, rank: int) -> Any:
    try:
        import peft
    except ImportError:
        raise InputError(missing_extra("LoRA", EXTRA)) from None
    from transformers.pytorch_utils import Conv1D

    is_transposed = any(isinstance(module, Conv1D) for module in base.modules())
    lora = peft.LoraConfig(r=rank, lora_alpha=rank, target_modules="all-linear", fan_in_fan_out=is_transposed)
    try:
        peft.inject_adapter_in_model(lora, base)
    except ValueError as error:
        cause = " ".join(str(error).split())[:160]
        raise InputError(f"LoRA does not fit this base model ({cause}); set tuning to full or frozen") from None
    # T5's weights are thirty times the size of Llama's. Each correction is in step with its own, so one rate suits all.
    for layer in base.modules():
        if isinstance(layer, peft.tuners.lora.LoraLayer):
            is_of_experts = isinstance(layer, getattr(peft.tuners.lora, "ParamWrapper", ()))  # They share one module.
            weight = layer.get_param() if is_of_experts else layer.get_base_layer().weight
            layer.set_scale("default", size_of(weight) / _USUAL_WEIGHT)
            layer.cast_input_dtype_enabled = False  # Autocast would only cast it back.
    for weight in base.parameters():
        if weight.requires_grad:
            weight.data = weight.data.float()
    return base


def size_of(weight: torch.Tensor) -> float:
    """The root mean square as a power of two, which rounding in another build of torch cannot change."""
    return 2.0 ** round(math.log2(float(weight.detach().float().square().mean().sqrt()) or _USUAL_WEIGHT))
