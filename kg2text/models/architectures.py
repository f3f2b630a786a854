"""The built-in models, by the name that a config's `architecture` gives."""

from collections.abc import Callable
from typing import NamedTuple

from kg2text.errors import InputError
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models import anchor_to_prototype, baselines, graphwriter, sentence_writer
from kg2text.models.config import Config
from kg2text.models.graph_to_text import GraphToText


class Architecture(NamedTuple):
    build: Callable[[Config, Vocabulary], GraphToText]
    retrieves: bool = False  # Whether its batches carry prototypes.
    by_sentence: bool = False  # Whether it learns from single sentences, and not from whole texts.


ARCHITECTURES = {
    "graphwriter": Architecture(graphwriter.graphwriter),
    "anchor-to-prototype": Architecture(anchor_to_prototype.anchor_to_prototype, retrieves=True),
    "without-anchor": Architecture(anchor_to_prototype.without_anchor, retrieves=True),
    "without-guide": Architecture(anchor_to_prototype.without_guide),
    "transformer": Architecture(anchor_to_prototype.transformer),
    "nmt": Architecture(baselines.nmt),
    "editvec": Architecture(baselines.editvec, retrieves=True),
    "sentence-writer": Architecture(sentence_writer.sentence_writer, by_sentence=True),
}


def architecture_of(config: Config) -> Architecture:
    if config.architecture not in ARCHITECTURES:
        raise InputError(f"unknown architecture {config.architecture!r}; choose one of {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[config.architecture]
