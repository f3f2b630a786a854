"""Settings of a model, its training and its search: one flat table, from TOML and `--set`."""

import difflib
import math
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError

BUNDLED = ("small", "t5")  # The trained models in the package.
_BUILT_IN = Path(__file__).with_name("configs")
ENCODERS = (
    "graph-transformer", "gat", "gat-conv", "gat-residual", "gatv2", "transformer-conv", "gcn", "rgcn", "gps",
    "graformer", "cge-lw", "transformer", "none",
)  # fmt: skip
_CHOICES = {
    "encoder": ENCODERS,
    "gat_variant": ("pyg", "graphwriter"),
    "attention_scale": ("head", "width"),
    "dropout_in": ("all", "attention"),
    "tuning": ("lora", "full", "frozen"),
    "graph_text": ("triples", "names", "none"),
    "word_sets": ("tokens", "words"),
    "precision": ("auto", "float32", "bfloat16"),
    "optimizer": ("adamw", "muon", "sgd"),
    "dev_metric": ("loss", "webnlg2017", "webnlg2020", "rel2text", "agenda", "chinese"),
}
_SHARES = ("dropout", "hide_names", "hide_predicates", "hide_prototypes", "own_groups", "label_smoothing", "gamma")
_AT_LEAST_ONE = (
    "width", "heads", "decoder_layers", "feedforward", "phrase_positions", "group_positions", "min_count",
    "epochs", "batch_tokens", "accumulate", "evaluate_every", "beam", "lora_rank",
)  # fmt: skip


@dataclass(frozen=True)
class Config:
    """Every setting, with its default. `docs/training.md` explains each.

    A stored config may lack a later key, so a key's default is always what was done before it existed.
    """

    architecture: str = "graphwriter"
    encoder: str = "graph-transformer"
    base_model: str = ""
    init: str = ""
    width: int = 128
    heads: int = 4
    layers: int = 3
    decoder_layers: int = 3
    feedforward: int = 256
    dropout: float = 0.1
    copy: bool = True
    checklist: bool = False
    phrase_positions: int = 64
    group_positions: int = 8
    gamma: float = 0.9

    self_loops: bool = False
    split_relations: bool = True
    node_features: int = 0
    num_relations: int = 7
    gat_variant: str = "pyg"
    attention_scale: str = "head"
    dropout_in: str = "all"
    type_embeddings: bool = True
    shared_embeddings: bool = False
    word_sets: str = "tokens"
    prototype_sentences: int = 0
    guide_known_only: bool = False

    base_revision: str = ""
    tuning: str = "lora"
    lora_rank: int = 32
    graph_text: str = "triples"
    graph_states: bool = True
    anchor_order: bool = False
    prototype_text: bool = False

    subwords: int = 1000
    min_count: int = 2
    whole_titles: bool = False
    whole_predicates: bool = False
    usual_spellings: bool = False
    mend_units: bool = True
    shuffle_phrases: bool = False
    hide_names: float = 0.0
    hide_predicates: float = 0.0
    hide_prototypes: float = 0.0
    own_groups: float = 0.0
    complete_texts_only: bool = False

    optimizer: str = "adamw"
    learning_rate: float = 0.002
    final_learning_rate: float = 0.0
    embedding_rate: float = 10.0
    base_rate: float = 0.05
    restart_epochs: int = 0
    warmup_steps: int = 100
    weight_decay: float = 0.0
    label_smoothing: float = 0.0
    epochs: int = 10
    steps: int = 0
    batch_tokens: int = 2500
    accumulate: int = 1
    precision: str = "auto"
    deterministic: bool = True
    seed: int = 0
    dev_metric: str = "loss"
    evaluate_every: int = 1
    evaluations: int = 0
    patience: int = 0
    trackers: str = ""

    beam: int = 4
    length_penalty: float = 1.0
    no_repeat: int = 4
    coverage: bool = False
    naming_reward: float = 1.75
    min_length: int = 0
    max_length: int = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            _check(field.name, getattr(self, field.name), type(field.default))
        if self.width % self.heads or self.width % 2:
            raise InputError(f"width must be even and a multiple of heads ({self.heads}), not {self.width}")

    @property
    def dropout_outside_attention(self) -> float:
        return self.dropout if self.dropout_in == "all" else 0.0

    def updated(self, settings: Mapping[str, Any]) -> "Config":
        """This config with some settings changed."""
        known = [field.name for field in fields(self)]
        for key in settings:
            if key not in known:
                near = difflib.get_close_matches(key, known, n=1)
                hint = f"did you mean {near[0]!r}?" if near else f"the keys are {', '.join(known)}"
                raise InputError(f"unknown config key {key!r}; {hint}")
        return replace(self, **settings)


def _check(key: str, value: Any, kind: type) -> None:
    if type(value) is not kind and (kind, type(value)) != (float, int):
        wanted = {int: "a whole number", float: "a number", bool: "true or false", str: "a string"}[kind]
    elif key in _CHOICES and value not in _CHOICES[key]:
        wanted = f"one of {', '.join(_CHOICES[key])}"
    elif key in _SHARES and not 0 <= value <= 1:
        wanted = "between 0 and 1"
    elif kind in (int, float) and not (least := int(key in _AT_LEAST_ONE)) <= value < math.inf:
        wanted = f"{least} or more"
    else:
        return
    raise InputError(f"config key {key!r} must be {wanted}, not {value!r}")


def built_in_configs() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.toml"))


def load_config(name: Config | str | Path) -> Config:
    """A built-in config by its name, or a TOML file, whose `base` may name the built-in that it changes."""
    if isinstance(name, Config):
        return name
    path = _BUILT_IN / f"{name}.toml" if name in built_in_configs() else Path(name)
    if not path.is_file():
        raise InputError(f"{name}: no such config file; the built-in ones are {', '.join(built_in_configs())}")
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        base = settings.pop("base", None)
        if base is not None and base not in built_in_configs():
            raise InputError(f"base must be one of {', '.join(built_in_configs())}, not {base!r}")
        return (load_config(base) if base else Config()).updated(settings)
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None


def parse_settings(assignments: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE` strings as settings, each read as its key's type."""
    settings: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {assignment!r}")
        kind = type(getattr(Config, key, ""))
        try:
            settings[key] = {"true": True, "false": False}[text.lower()] if kind is bool else kind(text)
        except (KeyError, TypeError, ValueError):
            settings[key] = text  # Config says what the key takes.
    return settings
