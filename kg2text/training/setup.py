"""What comes before the first step: the output folder, and the model."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from textwrap import shorten

import torch

from kg2text.common.errors import InputError
from kg2text.common.files import holds_files
from kg2text.graphs.pairs import Pair
from kg2text.models.architectures import Build, architecture_of
from kg2text.models.config import Config
from kg2text.models.devices import on_device
from kg2text.models.folder import VOCABULARY, WEIGHTS, Model, load, load_description
from kg2text.models.precedents import Precedents
from kg2text.models.prototypes import Prototype, Prototypes
from kg2text.models.weights import borrowed_names
from kg2text.models.wordings.patterns import Wordings
from kg2text.training.checkpoint import CHECKPOINT
from kg2text.training.corpus import Corpus

# What a model that is trained further keeps from the one that it starts from.
_SHAPE = (
    "architecture", "encoder", "width", "heads", "layers", "decoder_layers", "feedforward", "copy", "checklist",
    "phrase_positions", "group_positions", "subwords", "base_model", "self_loops", "split_relations", "gat_variant",
    "attention_scale", "type_embeddings", "shared_embeddings", "word_sets", "prototype_sentences", "whole_titles",
    "whole_predicates", "node_features", "base_revision", "tuning", "lora_rank", "graph_text", "graph_states",
    "anchor_order", "prototype_text",
)  # fmt: skip
# What a run may have to change to fit another machine.
_FREE_ON_RESUME = ("batch_tokens", "accumulate", "precision", "deterministic", "trackers")


def is_finished(out: Path) -> bool:
    return (out / WEIGHTS).exists() and not (out / CHECKPOINT).exists()


def can_resume(out: Path, resume: bool) -> bool:
    """Whether `out` holds a run to go on with. Refuses a folder that training would overwrite."""
    if (out / CHECKPOINT).exists():
        if not resume:
            raise InputError(f"{out} holds an unfinished run; add --resume, or choose another --out")
        return True
    if is_finished(out):
        raise InputError(f"{out} holds a finished run, which is never overwritten; choose another --out")
    was_cut_off = resume and (out / VOCABULARY).exists()  # Before its first checkpoint.
    if out.exists() and not was_cut_off and (not out.is_dir() or holds_files(out)):
        raise InputError(f"{out} is not an empty folder; choose another --out")
    return False


def as_when_started(config: Config, stored: Collection[str]) -> Config:
    """`config` for a run that an earlier kg2text began with the keys `stored`. The later ones take their defaults."""
    later = asdict(config).keys() - set(stored)
    return config.updated({key: getattr(Config, key) for key in later})


def with_initial_shape(config: Config, build: Build | None = None, chosen: Collection[str] = ()) -> Config:
    """`config`, with the sizes of the model that its `init` names. The user has set the keys `chosen`."""
    if not config.init:
        return config
    initial = load_description(config.init, build).config
    shape = {key: getattr(initial, key) for key in _SHAPE}
    if initial.architecture == "lm":
        wanted = architecture_of(initial).settle(config) if "base_model" in chosen else config
        for key in chosen:
            if key in shape and shape[key] != getattr(wanted, key):
                raise InputError(f"{config.init} has {key}={shape[key]}, which stays with init; leave out either")
    # BLEU compares whole texts, which a model of single sentences does not write.
    return config.updated(shape | ({"dev_metric": "loss"} if architecture_of(initial).by_sentence else {}))


def new_model(
    config: Config, pairs: Sequence[Pair], wordings: Wordings | None = None, build: Build | None = None
) -> Model:
    """An untrained model, or the one that `init` names with the words that `pairs` add to it."""
    initial = load(config.init, "cpu", build=build) if config.init else None
    architecture = architecture_of(config)
    config = architecture.settle(config)
    vocabulary = architecture.learn_vocabulary(config, pairs, initial and initial.vocabulary)
    torch.manual_seed(config.seed)
    model = Model(config, vocabulary, (build or architecture.build)(config, vocabulary), None, wordings, bool(build))
    if initial:
        weights = model.network.state_dict()
        for name, value in initial.network.state_dict().items():
            weights[name][: len(value)] = value  # An embedding of words or types may have grown.
    if architecture.follows_sentences(config):
        model = replace(model, precedents=Precedents.of(pairs, vocabulary))
    if not architecture.follows_texts(config):
        return model
    entries = [Prototype.of(p.text, p.graph, vocabulary.encode(p.text, p.graph, p.copies), vocabulary) for p in pairs]
    return replace(model, prototypes=Prototypes(entries))


@torch.no_grad()
def require_room(model: Model, corpus: Corpus, pairs: Sequence[Pair], device: torch.device) -> None:
    """Try a language model on the longest pairs, so that one past its positions does not end the run halfway."""
    if model.config.architecture != "lm":
        return
    prompts, texts = [model.vocabulary.spelled_length(pair.graph) for pair in pairs], corpus.target_lengths
    together = [prompt + text for prompt, text in zip(prompts, texts, strict=True)]
    for number in sorted({lengths.index(max(lengths)) for lengths in (prompts, texts, together)}):
        try:
            model.network.eval().loss(on_device(corpus.batch([number]), device))
        except InputError as error:
            raise InputError(f"the pair {shorten(pairs[number].text, 60, placeholder='…')!r}: {error}") from None


def borrowed_by(model: Model, build: Build | None) -> frozenset[str]:
    """The weights that `model`'s folder can do without. Our own models freeze nothing but a base model."""
    return borrowed_names(model.network, partial(build, model.config, model.vocabulary) if build else None)


def unfinished_model(config: Config, out: Path, build: Build | None = None) -> Model:
    """The model of the run in `out`, without its weights, which the checkpoint holds."""
    model = load_description(out, build)
    # The run goes on with the revision that it began with, whichever is the newest now.
    config = architecture_of(config).settle(
        config.updated({"base_revision": config.base_revision or model.config.base_revision})
    )
    for key, value in asdict(model.config).items():
        if getattr(config, key) != value and key not in _FREE_ON_RESUME:
            raise InputError(f"{out} was started with {key}={value}, so it cannot resume with {getattr(config, key)}")
    return replace(model, config=config)
