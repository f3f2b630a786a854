"""The pretrained model that the adapters sit in."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from torch import nn

from kg2text.common.errors import InputError, missing_extra


def load_pieces(name: str) -> list[tuple[str, float]]:
    """The base model's subwords in the order of their ids, each with its log-probability."""
    with _transformers(name) as transformers:
        _check_family(transformers, name)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name).backend_tokenizer
        return [(piece, score) for piece, score in json.loads(tokenizer.to_str())["model"]["vocab"]]


def load_frozen(name: str) -> Any:
    """The base model, with nothing to train, to save or to drop out."""
    with _transformers(name) as transformers:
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


@contextmanager
def _transformers(name: str) -> Iterator[Any]:
    """The library without its progress bars and notices, and its errors as advice."""
    try:
        import transformers
    except ImportError:
        raise InputError(missing_extra("a T5 model", "t5")) from None
    logging = transformers.utils.logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield transformers
    except InputError:
        raise
    except Exception as error:  # The hub's client, safetensors and tokenizers each have their own.
        advice = (
            "it must hold a T5's config.json, tokenizer.json and model.safetensors"
            if Path(name).is_dir()
            else "connect once to download it, or set HF_HOME to a cache that holds it; --model small needs no download"
        )
        cause = " ".join(str(error).split())[:120]
        raise InputError(f"the base model {name!r} cannot be loaded ({cause}); {advice}") from None
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
