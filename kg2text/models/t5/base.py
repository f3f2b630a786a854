"""The pretrained model that the adapters sit in."""

import json
from typing import Any

import torch
from torch import nn

from kg2text.common.errors import InputError
from kg2text.common.pretrained import loading


def load_pieces(name: str) -> list[tuple[str, float]]:
    """The base model's subwords in the order of their ids, each with its log-probability."""
    with loading(name, "t5") as transformers:
        _check_family(transformers, name)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name).backend_tokenizer
        return [(piece, score) for piece, score in json.loads(tokenizer.to_str())["model"]["vocab"]]


def load_frozen(name: str) -> Any:
    """The base model, with nothing to train, to save or to drop out."""
    with loading(name, "t5") as transformers:
        options = {"use_safetensors": True, "dtype": torch.float32, "dropout_rate": 0.0}
        return freeze(transformers.T5ForConditionalGeneration.from_pretrained(name, **options))


def freeze(module: nn.Module) -> nn.Module:
    """Turn every weight into a buffer that moves with the module, and that no optimizer or `state_dict` sees."""
    for part in module.modules():
        for name, weight in list(part.named_parameters(recurse=False)):
            delattr(part, name)
            part.register_buffer(name, weight.detach(), persistent=False)
    return module


def _check_family(transformers: Any, name: str) -> None:
    family = transformers.PretrainedConfig.get_config_dict(name)[0].get("model_type")
    if family != "t5":
        raise InputError(f"base_model must be a T5, and {name} is {f'a {family}' if family else 'not'}")
