"""The encoders of a comparison, found by name or import path."""

import hashlib
import inspect
import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kg2text.common.errors import InputError
from kg2text.comparing.trials import described
from kg2text.graphs.names import printable
from kg2text.models.architectures import Build, architecture_of, with_graph_layer
from kg2text.models.config import ENCODERS, Config

BASELINE = "gat"
TEXT_ONLY = "text-only"  # In place of an encoder: a language model that is given no states at all.

Wanted = str | Callable[..., Any]


class Encoder(NamedTuple):
    """A built-in encoder; or a user's `code`, which makes a layer or, if `is_whole`, a whole model."""

    name: str
    code: Callable[..., Any] | None = None
    is_whole: bool = False
    built_in: str = ""  # Its name, if `name` is a label for it.
    rate: float | None = None  # A learning rate, in place of the config's.

    @property
    def folder(self) -> str:
        return re.sub(r"[^\w.=-]", "-", self.name).lstrip(".") or "-"

    @property
    def build(self) -> Build | None:
        return with_graph_layer(self.code) if self.code and not self.is_whole else self.code

    def run_folder(self, out: Path, seed: int) -> Path:
        return out / self.folder / (f"rate-{self.rate:g}" if self.rate else "") / f"seed-{seed}"

    def configured(self, config: Config, seed: int) -> Config:
        encoder = Config.encoder if self.code else self.built_in or self.name
        row = {"graph_states": False} if encoder == TEXT_ONLY else {"encoder": encoder}
        return config.updated({"seed": seed, "learning_rate": self.rate or config.learning_rate, **row})

    @property
    def is_text_only(self) -> bool:
        return not self.code and (self.built_in or self.name) == TEXT_ONLY

    def fingerprint(self) -> str:
        """Of the code's source where Python has it, so that an edited layer is not given the old one's results."""
        code, arguments = (self.code.func, _arguments(self.code)) if isinstance(self.code, partial) else (self.code, "")
        with suppress(OSError, TypeError):
            if code:
                return hashlib.sha256((inspect.getsource(code) + arguments).encode()).hexdigest()
        return self.built_in + arguments


def _arguments(code: partial[Any]) -> str:
    given = [*map(_shown, code.args), *(f"{key}={_shown(value)}" for key, value in code.keywords.items())]
    return f"({', '.join(given)})"


def _shown(value: Any) -> str:
    """An object's address would differ in the next run."""
    return getattr(value, "__name__", None) or re.sub(r" at 0x\w+", "", " ".join(str(value).split()))


def find_encoders(
    wanted: Wanted | Iterable[Wanted] | Mapping[str, Wanted], build: Build | None, baseline: Wanted
) -> tuple[list[Encoder], str]:
    """`build`'s model, each of `wanted` once, and the baseline, which may be one of their labels; and its name."""
    found = [_find(build)._replace(is_whole=True)] if build else []
    if isinstance(wanted, Mapping):
        found += [_labelled(printable(str(label)), each) for label, each in wanted.items()]
    else:
        found += map(_find, [wanted] if isinstance(wanted, str) or callable(wanted) else wanted)
    rival = next((each for each in found if baseline in (each.name, each.code)), None) or _find(baseline)
    encoders: dict[str, Encoder] = {}
    for encoder in [*found, rival]:
        if encoders.setdefault(encoder.folder.lower(), encoder) != encoder:
            raise InputError(f"two encoders are called {encoder.name}; rename one")
    return list(encoders.values()), rival.name


def with_text_only(encoders: list[Encoder], config: Config) -> list[Encoder]:
    """The rows for `config`. A language model that reads the graph as text also gets one without any encoder."""
    is_wanted = any(encoder.is_text_only for encoder in encoders)
    if not architecture_of(config).spells_names or config.graph_text == "none":
        if is_wanted:
            raise InputError(f"{TEXT_ONLY} needs a language model that reads a text; add --config lm")
        return encoders
    if not config.graph_states:
        raise InputError(f"with graph_states=false no encoder is used; leave it out, and see the row {TEXT_ONLY}")
    return encoders if is_wanted else [*encoders, Encoder(TEXT_ONLY)]


def _labelled(label: str, wanted: Wanted) -> Encoder:
    if not isinstance(wanted, str):
        return Encoder(label, wanted, _builds_a_model(wanted))
    found = _find(wanted)
    return found._replace(name=label, built_in="" if found.code else found.name)


def _find(wanted: Wanted) -> Encoder:
    if isinstance(wanted, partial):
        return Encoder(_shown(wanted.func) + _arguments(wanted), wanted, _builds_a_model(wanted))
    if not isinstance(wanted, str):
        name = getattr(wanted, "__name__", "")
        if not name.isidentifier():
            raise InputError(
                "an encoder must be a class or a named function, whose name labels its results; or give {label: layer}"
            )
        return Encoder(name, wanted, _builds_a_model(wanted))
    if (name := wanted.lower().replace("_", "-")) in (*ENCODERS, TEXT_ONLY):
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
