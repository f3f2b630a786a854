"""The encoders of a comparison, found by name or import path."""

import hashlib
import inspect
import pkgutil
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from kg2text.common.errors import InputError
from kg2text.comparing.trials import described, try_layer
from kg2text.models.architectures import Build, with_graph_layer
from kg2text.models.config import ENCODERS, Config

BASELINE = "gat"

Wanted = str | Callable[..., Any]


class Encoder(NamedTuple):
    """A built-in encoder; or a user's `code`, which makes a layer or, if `is_whole`, a whole model."""

    name: str
    code: Callable[..., Any] | None = None
    is_whole: bool = False

    @property
    def folder(self) -> str:
        return self.name.replace(":", "-")

    @property
    def build(self) -> Build | None:
        return with_graph_layer(self.code) if self.code and not self.is_whole else self.code

    def run_folder(self, out: Path, seed: int) -> Path:
        return out / self.folder / f"seed-{seed}"

    def configured(self, config: Config, seed: int) -> Config:
        return config.updated({"seed": seed, "encoder": Config.encoder if self.code else self.name})

    def fingerprint(self) -> str:
        """Of the code's source where Python has it, so that an edited layer is not given the old one's results."""
        with suppress(OSError, TypeError):
            if self.code:
                return hashlib.sha256(inspect.getsource(self.code).encode()).hexdigest()
        return ""


def find_encoders(wanted: Iterable[Wanted], config: Config, build: Build | None = None) -> list[Encoder]:
    """`build`'s model, each of `wanted` once, and the baseline. A user's layers have been tried."""
    whole = [_find(build)._replace(is_whole=True)] if build else []
    encoders: dict[str, Encoder] = {}
    for encoder in [*whole, *map(_find, [*wanted, BASELINE])]:
        if encoders.setdefault(encoder.folder.lower(), encoder) != encoder:
            raise InputError(f"two encoders are called {encoder.name}; rename one")
        if encoder.code and not encoder.is_whole:
            try_layer(encoder.name, encoder.code, config)
    return list(encoders.values())


def _find(wanted: Wanted) -> Encoder:
    if not isinstance(wanted, str):
        name = getattr(wanted, "__name__", "")
        if not name.isidentifier():
            raise InputError("an encoder must be a class or a named function, whose name labels its results")
        return Encoder(name, wanted, _builds_a_model(wanted))
    if (name := wanted.lower().replace("_", "-")) in ENCODERS:
        return Encoder(name)
    if not re.fullmatch(r"[\w.]+:[\w.]+", wanted):
        raise InputError(f"unknown encoder {wanted!r}; choose one of {', '.join(ENCODERS)}, or give module:Class")
    try:
        code = pkgutil.resolve_name(wanted)
    except Exception as error:  # Importing runs the user's code, which may raise anything.
        raise InputError(f"encoder {wanted} cannot be imported ({described(error)})") from None
    return Encoder(wanted, code, _builds_a_model(code))


def _builds_a_model(code: Any) -> bool:
    with suppress(TypeError, ValueError):  # What has no signature is refused when it is tried as a layer.
        return list(inspect.signature(code).parameters)[:2] == ["config", "vocabulary"]
    return False
