"""The terms on which all the runs of one folder are trained."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError
from kg2text.common.files import holds_files, write_atomically
from kg2text.comparing.encoders import Encoder
from kg2text.metrics.protocols import protocol_named
from kg2text.models.architectures import require_graph_layers
from kg2text.models.config import Config
from kg2text.training.setup import as_when_started

_TERMS = "comparison.json"
_POINTS_ON_A_CURVE = 8
# The GraphWriter authors' own baseline and edges, and phrase numbers that give no edge away.
_FAIR = {"gat_variant": "graphwriter", "self_loops": True, "shuffle_phrases": True}


def on_equal_terms(config: Config, settings: Mapping[str, Any], protocol: str, out: Path) -> Config:
    """No run stops early, and all are scored at the same steps. A folder keeps the terms that it began with."""
    config = config.updated(_FAIR)
    if stored := _stored(out):
        config = as_when_started(config, stored["terms"])
    config = config.updated(settings)
    require_graph_layers(config)
    if config.init:
        raise InputError("compare trains every encoder from the start, so its config cannot have an init")
    protocol_named(protocol)
    dev_metric = config.dev_metric if config.dev_metric == "loss" else protocol
    evaluations = config.evaluations or _POINTS_ON_A_CURVE
    return config.updated({"patience": 0, "evaluations": evaluations, "dev_metric": dev_metric})


def hold_to_terms(out: Path, config: Config, protocol: str, encoders: Sequence[Encoder], data: str) -> None:
    """Record what the runs in `out` share, and refuse to mix them with runs on other terms."""
    terms = {**asdict(config), "protocol": protocol}
    layers = {encoder.folder: encoder.fingerprint() for encoder in encoders}
    now: dict[str, Any] = {"terms": terms, "data": hashlib.sha256(data.encode()).hexdigest(), "layers": layers}
    if not _stored(out) and holds_files(out):
        raise InputError(f"{out} is not an empty folder; choose another --out")
    before = _stored(out) or now
    for key, value in (asdict(Config()) | before["terms"]).items():
        if terms.get(key, value) != value:
            raise InputError(f"{out} was started with {key}={value}, not {terms[key]}; choose another --out")
    if before["data"] != now["data"]:
        raise InputError(f"{out} was started on other data; choose another --out")
    for name, fingerprint in layers.items():
        if before["layers"].get(name, fingerprint) != fingerprint and (out / name).exists():
            raise InputError(f"{out / name} holds runs of an earlier version of that layer; move or delete that folder")
    write_atomically(out / _TERMS, json.dumps(before | {"layers": before["layers"] | layers}, indent=2) + "\n")


def _stored(out: Path) -> dict[str, Any] | None:
    if not (path := out / _TERMS).is_file():
        return None
    try:
        stored = json.loads(path.read_bytes())
        return {"terms": dict(stored["terms"]), "data": stored["data"], "layers": dict(stored["layers"])}
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{path} is damaged; choose another --out") from None
