"""A trained model, and the folder that holds it: JSON and safetensors, never a pickle or an import path."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from kg2text.common.errors import InputError, refuse_url
from kg2text.common.files import write_atomically
from kg2text.graphs.data import Transform
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.architectures import Build, architecture_of
from kg2text.models.config import BUNDLED, Config
from kg2text.models.contract import Network
from kg2text.models.devices import choose_device
from kg2text.models.precedents import Precedents
from kg2text.models.prototypes import Prototypes
from kg2text.models.weights import restore
from kg2text.models.wordings.patterns import Wordings

# Format 1 had words and cues in its wordings, where later ones have patterns. Format 3 may leave weights out.
FORMAT_VERSION = 3
CONFIG, WEIGHTS, VOCABULARY, WORDINGS = "config.json", "model.safetensors", "vocabulary.json", "wordings.json"


@dataclass(frozen=True)
class Model:
    """A network with all that it needs to read graphs and write text."""

    config: Config
    vocabulary: Vocabulary
    network: Network
    prototypes: Prototypes | None = None
    wordings: Wordings | None = None  # How its training texts say each predicate.
    custom: bool = False  # Whether a user's function built the network, so that `load` needs it again.
    precedents: Precedents | None = None
    transform: Transform | None = None  # What each graph goes through. Like `build`, it is code, and is not stored.

    @property
    def device(self) -> torch.device:
        return next(self.network.parameters()).device


def save_description(model: Model, folder: Path, keys: Collection[str] | None = None) -> None:
    """Write all of a model's folder but the weights, which change in training while this does not."""
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / VOCABULARY, model.vocabulary.to_json())
    if model.prototypes:
        model.prototypes.save(folder)
    if model.precedents:
        model.precedents.save(folder)
    if model.wordings:
        write_atomically(folder / WORDINGS, model.wordings.to_json())
    config = {key: value for key, value in asdict(model.config).items() if keys is None or key in keys}
    settings = {"format_version": FORMAT_VERSION, "custom": model.custom, **config}
    write_atomically(folder / CONFIG, json.dumps(settings, indent=2) + "\n")


def save_weights(weights: Mapping[str, Tensor], folder: Path) -> None:
    write_atomically(folder / WEIGHTS, safetensors.torch.save(dict(weights)))


def model_folder(path: str | Path) -> Path:
    """Where a model is: the names in `BUNDLED` stand for those in the package."""
    return Path(__file__).with_name("bundled") / path if path in BUNDLED else Path(path)


def load(
    path: str | Path, device: str | None = None, *, build: Build | None = None, transform: Transform | None = None
) -> Model:
    """The model in a folder that `train` wrote, or a bundled one by its name.

    Args:
        device: Where it runs; by default a GPU if there is one.
        build: The function that `train` was given, for a model of a user's own classes. A folder never names code.
        transform: Likewise.
    """
    model = replace(load_description(path, build), transform=transform)
    try:
        restore(model.network, safetensors.torch.load_file(model_folder(path) / WEIGHTS))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except FileNotFoundError:
        raise InputError(f"{path}: not a whole model folder: {WEIGHTS} is missing") from None
    except (RuntimeError, safetensors.SafetensorError) as error:
        if build and isinstance(error, RuntimeError):
            raise InputError(f"{path}: its weights do not fit the model that build makes ({_cause(error)})") from None
        raise InputError(f"{path}: the model folder is damaged in {WEIGHTS} ({_cause(error)})") from None
    # After loading, since a weight may overflow in the model's own precision.
    broken = (name for name, weight in model.network.named_parameters() if not weight.isfinite().all())
    if name := next(broken, None):
        raise InputError(f"{path}: the model folder is damaged in {WEIGHTS} (the weight {name} is not finite)")
    model.network.to(choose_device(device)).eval()
    return model


def load_description(path: str | Path, build: Build | None = None) -> Model:
    """The model that `save_description` wrote, with untrained weights."""
    refuse_url(path)
    folder = model_folder(path)
    if not folder.is_dir():
        raise InputError(f"{path}: no such model folder")
    for name in (CONFIG, VOCABULARY):
        if not (folder / name).is_file():
            raise InputError(f"{path}: not a whole model folder: {name} is missing")
    part = CONFIG
    try:
        config, custom = _read_config(folder / CONFIG)
        if custom and not build:
            raise InputError(
                "the model is made of a user's own classes; load it in Python, "
                "with kg2text.load(path, build=the function that built it)"
            )
        architecture = architecture_of(config)
        part = VOCABULARY
        vocabulary = architecture.read_vocabulary(config, (folder / VOCABULARY).read_text(encoding="utf-8"))
        part = "its prototypes"
        prototypes = Prototypes.load(folder) if architecture.follows_texts(config) else None
        precedents = Precedents.load(folder) if architecture.follows_sentences(config) else None
        part = WORDINGS
        wordings = read_wordings(folder) if architecture.by_sentence or (folder / WORDINGS).exists() else None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except MemoryError:
        raise
    except Exception as error:  # tokenizers raises a bare Exception, and each library has its own.
        raise InputError(f"{path}: the model folder is damaged in {part} ({_cause(error)})") from None
    network = (build or architecture.build)(config, vocabulary)
    return Model(config, vocabulary, network, prototypes, wordings, custom, precedents)


def _cause(error: Exception) -> str:
    return " ".join(str(error).split())[:160]


def read_wordings(folder: Path) -> Wordings:
    return Wordings.from_json((folder / WORDINGS).read_text(encoding="utf-8"))


def stored_keys(folder: Path) -> set[str]:
    """The config's keys at the time when `folder` was written."""
    try:
        return set(json.loads((folder / CONFIG).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError) as error:
        raise InputError(f"{folder}: the model folder is damaged in {CONFIG} ({_cause(error)})") from None


def _read_config(path: Path) -> tuple[Config, bool]:
    settings = json.loads(path.read_bytes())
    version = settings.pop("format_version")
    if version > FORMAT_VERSION:
        raise InputError(
            f"the model has format {version}, newer than this kg2text reads ({FORMAT_VERSION}); upgrade kg2text"
        )
    custom = bool(settings.pop("custom", False))
    return Config().updated(settings), custom
