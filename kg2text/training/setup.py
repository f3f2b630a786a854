"""What comes before the first step: the output folder, the model, and the data as tensors."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from kg2text.checking.wordings import Wordings
from kg2text.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.pairs import Pair, align
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.architectures import architecture_of
from kg2text.models.config import Config
from kg2text.models.folder import WEIGHTS, Model, load, model_folder, read_wordings
from kg2text.models.prototypes import Prototype, Prototypes
from kg2text.training.checkpoint import CHECKPOINT
from kg2text.training.corpus import Corpus
from kg2text.training.sentence_pairs import sentence_pairs, split_texts

# What a model that is trained further keeps from the one that it starts from.
_SHAPE = (
    "architecture", "width", "heads", "layers", "decoder_layers", "feedforward", "copy", "checklist",
    "phrase_positions",
    "group_positions", "subwords",
)  # fmt: skip


def can_resume(out: Path, resume: bool) -> bool:
    """Whether `out` holds a run to go on with. Refuses a folder that training would overwrite."""
    if (out / CHECKPOINT).exists():
        if not resume:
            raise InputError(f"{out} holds an unfinished run; add --resume, or choose another --out")
        return True
    if (out / WEIGHTS).exists():
        raise InputError(f"{out} holds a finished run, which is never overwritten; choose another --out")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not an empty folder; choose another --out")
    return False


def fingerprint(*splits: Sequence[Pair]) -> str:
    return hashlib.sha256(repr([[pair[:2] for pair in pairs] for pairs in splits]).encode()).hexdigest()


def with_initial_shape(config: Config) -> Config:
    """`config`, with the sizes of the model that its `init` names."""
    if not config.init:
        return config
    initial = load(config.init, "cpu").config
    shape = {key: getattr(initial, key) for key in _SHAPE}
    # BLEU compares whole texts, which a model of single sentences does not write.
    return config.updated(shape | ({"dev_metric": "loss"} if architecture_of(initial).by_sentence else {}))


def make_pairs(
    config: Config, train: Sequence[Example], dev: Sequence[Example]
) -> tuple[list[Pair], list[Pair], Wordings | None]:
    """The training and dev pairs, and for a model of single sentences, the wordings that its data attests."""
    wordings = None
    if architecture_of(config).by_sentence:
        texts = split_texts(train)
        known = read_wordings(model_folder(config.init)) if config.init else Wordings()
        wordings = known.learn((each for text in texts for each in text.sentences), trusted=bool(config.init))
        rng = random.Random(config.seed)
        own = bool(config.init)
        pairs = sentence_pairs(texts, wordings, rng, own), sentence_pairs(split_texts(dev), wordings, rng, own)
    else:
        pairs = (
            [pair for pair in align(train, config.copy) if pair.complete or not config.complete_texts_only],
            align(dev, config.copy),
        )
    for name, usable in zip(("training", "dev"), pairs, strict=True):
        if not usable:
            raise InputError(f"the {name} data holds no graph with a text that names its entities")
    return *pairs, wordings


def new_model(config: Config, pairs: Sequence[Pair], wordings: Wordings | None = None) -> Model:
    """An untrained model, or the one that `init` names with the words that `pairs` add to it."""
    graphs = list(dict.fromkeys(pair.graph for pair in pairs))
    initial = load(config.init, "cpu") if config.init else None
    if initial:
        vocabulary = initial.vocabulary.extended(graphs, config.min_count)
    else:
        texts = [(pair.text, pair.copies) for pair in pairs]
        vocabulary = Vocabulary.build(texts, graphs, config.subwords, config.min_count)
    architecture = architecture_of(config)
    torch.manual_seed(config.seed)
    model = Model(config, vocabulary, architecture.build(config, vocabulary), wordings=wordings)
    if initial:
        weights = model.network.state_dict()
        for name, value in initial.network.state_dict().items():
            weights[name][: len(value)] = value  # An embedding of words or types may have grown.
    if not architecture.retrieves:
        return model
    entries = [Prototype.of(p.text, p.graph, vocabulary.encode(p.text, p.graph, p.copies), vocabulary) for p in pairs]
    return replace(model, prototypes=Prototypes(entries))


def unfinished_model(config: Config, out: Path) -> Model:
    """The model of the run in `out`, without its weights, which the checkpoint holds."""
    model = load(out, "cpu", weights=False)
    for key, value in asdict(model.config).items():
        if getattr(config, key) != value:
            raise InputError(f"{out} was started with {key}={value}, so it cannot resume with {getattr(config, key)}")
    return model


def corpora(model: Model, train: Sequence[Pair], dev: Sequence[Pair]) -> tuple[Corpus, Corpus]:
    """Training pairs are guided by their descriptions' neighbours; dev pairs, as in use, by their triples'."""
    vocabulary = model.vocabulary
    if not model.prototypes:
        return Corpus(train, vocabulary), Corpus(dev, vocabulary)
    entries = model.prototypes.entries
    neighbours = [[entries[number] for number in numbers] for numbers in model.prototypes.by_description()]
    nearest = (model.prototypes.by_triples(pair.graph) for pair in dev)
    return Corpus(train, vocabulary, neighbours), Corpus(dev, vocabulary, [[each] if each else [] for each in nearest])
