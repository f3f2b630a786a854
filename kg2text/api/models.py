"""A model for a training loop of your own, and a folder for it afterwards."""

import tempfile
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from kg2text.common.errors import InputError
from kg2text.common.files import holds_files
from kg2text.graphs.examples import Source, examples_of
from kg2text.models.architectures import Build, architecture_of
from kg2text.models.config import Config, load_config
from kg2text.models.folder import Model, save_description, save_weights
from kg2text.models.weights import borrowed_names, restore, weights_of
from kg2text.training import setup
from kg2text.training.material import Material


def new_model(
    config: Config | str | Path, train: Source, *, settings: Mapping[str, Any] | None = None, build: Build | None = None
) -> Model:
    """The model that `train` would start from, with the vocabulary of its training data."""
    config = setup.with_initial_shape(load_config(config).updated(settings or {}), build)
    examples, transform = examples_of(train), getattr(train, "transform", None)
    material = Material(config, examples, examples, transform)
    model = setup.new_model(material.fitted(config, bool(build)), material.train, material.wordings, build)
    return replace(model, transform=transform)


def save(model: Model, out: str | Path, *, build: Build | None = None) -> None:
    """Write a folder that `load` opens. It leaves out the frozen weights that building the model brings again.

    Args:
        model: From `new_model` or `load`, or `Model(config, vocabulary, network)`.
        build: The function that made the network, if it is not the config's own. `load` needs it again.
    """
    out = Path(out)
    if not isinstance(model, Model):
        raise InputError("save needs a Model(config, vocabulary, network), since a bare network has no vocabulary")
    if out.exists() and (not out.is_dir() or holds_files(out)):
        raise InputError(f"{out} is not an empty folder; choose another")
    rebuild = cache(partial(build or architecture_of(model.config).build, model.config, model.vocabulary))
    weights = weights_of(model.network, borrowed_names(model.network, rebuild))
    try:
        restore(rebuild(), weights)
    except RuntimeError:
        raise InputError(
            "load could not make this network again; give save the function that built it, as build"
        ) from None
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".saving-") as staging:
        folder = Path(staging, "model")
        save_description(replace(model, custom=bool(build)), folder)
        save_weights(weights, folder)
        folder.replace(out)
