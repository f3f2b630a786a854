"""A trained model, and the folder that holds it: JSON and safetensors, never a pickle or an import path."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from kg2text.checking.wordings import Wordings
from kg2text.errors import InputError
from kg2text.files import write_atomically
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.architectures import architecture_of
from kg2text.models.config import Config
from kg2text.models.graph_to_text import GraphToText
from kg2text.models.prototypes import Prototypes

FORMAT_VERSION = 1
CONFIG, WEIGHTS, VOCABULARY, WORDINGS = "config.json", "model.safetensors", "vocabulary.json", "wordings.json"


@dataclass(frozen=True)
class Model:
    """A network with all that it needs to read graphs and write text."""

    config: Config
    vocabulary: Vocabulary
    network: GraphToText
    prototypes: Prototypes | None = None
    wordings: Wordings | None = None  # What the checker knows of the predicates that this model trained on.

    @property
    def device(self) -> torch.device:
        return next(self.network.parameters()).device


def save_description(model: Model, folder: Path) -> None:
    """Write all of a model's folder but the weights, which change in training while this does not."""
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / VOCABULARY, model.vocabulary.to_json())
    if model.prototypes:
        model.prototypes.save(folder)
    if model.wordings:
        write_atomically(folder / WORDINGS, model.wordings.to_json())
    settings = {"format_version": FORMAT_VERSION, **asdict(model.config)}
    write_atomically(folder / CONFIG, json.dumps(settings, indent=2) + "\n")


def save_weights(weights: Mapping[str, Tensor], folder: Path) -> None:
    write_atomically(folder / WEIGHTS, safetensors.torch.save(dict(weights)))


def choose_device(name: str | None) -> torch.device:
    """The device that `--device` names; by default a GPU if there is one."""
    name = name or ("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.zeros(1, device=name).cpu().to(name).device
    except (AssertionError, ImportError, RuntimeError):
        raise InputError(f"device {name!r} is not available here; try --device cpu") from None


def model_folder(path: str | Path) -> Path:
    """Where a model is: the name `small` stands for the bundled one."""
    return Path(__file__).with_name("bundled") / "small" if path == "small" else Path(path)


def load(path: str | Path, device: str | None = None, *, weights: bool = True) -> Model:
    """The model in a folder that `train` wrote, or the bundled one by its name, `small`."""
    folder = model_folder(path)
    if not folder.is_dir():
        raise InputError(f"{path}: no such model folder")
    for name in (CONFIG, VOCABULARY, WEIGHTS)[: 3 if weights else 2]:
        if not (folder / name).is_file():
            raise InputError(f"{path}: not a whole model folder: {name} is missing")
    part = CONFIG
    try:
        config = _read_config(folder / CONFIG)
        architecture = architecture_of(config)
        part = VOCABULARY
        vocabulary = Vocabulary.from_json((folder / VOCABULARY).read_text(encoding="utf-8"))
        part = "its prototypes"
        prototypes = Prototypes.load(folder) if architecture.retrieves else None
        part = WORDINGS
        wordings = read_wordings(folder) if architecture.by_sentence else None
        part = WEIGHTS
        network = architecture.build(config, vocabulary)
        if weights:
            network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except Exception as error:  # tokenizers raises a bare Exception, and each library has its own.
        cause = " ".join(str(error).split())[:160]
        raise InputError(f"{path}: the model folder is damaged in {part} ({cause})") from None
    return Model(config, vocabulary, network.to(choose_device(device)).eval(), prototypes, wordings)


def read_wordings(folder: Path) -> Wordings:
    return Wordings.from_json((folder / WORDINGS).read_text(encoding="utf-8"))


def _read_config(path: Path) -> Config:
    settings = json.loads(path.read_bytes())
    version = settings.pop("format_version")
    if version > FORMAT_VERSION:
        raise InputError(
            f"the model has format {version}, newer than this kg2text reads ({FORMAT_VERSION}); upgrade kg2text"
        )
    return Config().updated(settings)
