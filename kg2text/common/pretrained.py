"""Reaching a base model through `transformers`, which is an extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError, missing_extra


@contextmanager
def loading(name: str, extra: str) -> Iterator[Any]:
    """The library without its progress bars and notices, and its errors as advice."""
    try:
        import transformers
    except ImportError:
        raise InputError(missing_extra("a pretrained model", extra)) from None
    if Path(name).is_absolute() and not Path(name).exists():
        raise InputError(f"the base model's folder {name} is missing; if it has moved, change base_model in the config")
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
            "it must hold a config.json, a tokenizer and model.safetensors, and need no code of its own"
            if Path(name).is_dir()
            else "connect once to download it, or set HF_HOME to a cache that holds it; --model small needs no download"
        )
        cause = " ".join(str(error).split())[:120]
        raise InputError(f"the base model {name!r} cannot be loaded ({cause}); {advice}") from None
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
