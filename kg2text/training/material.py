"""A run's examples as aligned pairs and as tensors, made once however many runs use them."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import replace

from kg2text.common.errors import InputError
from kg2text.graphs.data import Transform, pair_to_data
from kg2text.graphs.graph import Example
from kg2text.graphs.names import with_units_as_keyed
from kg2text.graphs.pairs import align
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.architectures import architecture_of, require_graph_layers
from kg2text.models.config import Config
from kg2text.models.folder import WORDINGS, Model, model_folder, read_wordings
from kg2text.models.wordings.patterns import Wordings
from kg2text.training.corpus import Corpus
from kg2text.training.guides import Guides
from kg2text.training.sentence_pairs import sentence_pairs, split_texts

# Format 1 cut texts into other sentences, so its fingerprints say nothing of the same data today.
SENTENCES_MARK = "sentences 2 "


class Material:
    """The training and dev pairs, and the wordings that the training texts attest."""

    def __init__(
        self, config: Config, train: Sequence[Example], dev: Sequence[Example], transform: Transform | None = None
    ) -> None:
        self.transform = transform
        self.dev_examples = dev = [example for example in dev if example.references]
        if not config.mend_units:
            train, dev = ([replace(e, graph=with_units_as_keyed(e.graph)) for e in split] for split in (train, dev))
        architecture = architecture_of(config)
        if architecture.reduce:
            train, dev = (list(map(architecture.reduce, split)) for split in (train, dev))
        by_sentence = architecture.by_sentence
        pairs = align(train, config.copy or by_sentence)
        texts = split_texts(pairs)
        has_known = config.init and (model_folder(config.init) / WORDINGS).exists()
        known = read_wordings(model_folder(config.init)) if has_known else Wordings()
        self.wordings = known.learn((each for text in texts for each in text.sentences), trusted=bool(config.init))
        if by_sentence:
            rng = random.Random(config.seed)
            self.train, self.dev = sentence_pairs(texts, rng), sentence_pairs(split_texts(align(dev)), rng)
        elif architecture.cut:
            self.train, self.dev = architecture.cut(align(train)), architecture.cut(align(dev))
        else:
            self.train = [pair for pair in pairs if pair.complete or not config.complete_texts_only]
            self.dev = align(dev, config.copy)
        for name, usable in (("training", self.train), ("dev", self.dev)):
            if not usable:
                raise InputError(f"the {name} data holds no graph with a text that names its entities")
        graphs_and_texts = [[pair[:2] for pair in pairs] for pairs in (self.train, self.dev)]
        digest = hashlib.sha256(repr(graphs_and_texts).encode()).hexdigest()
        self.fingerprint = SENTENCES_MARK + digest if by_sentence else digest
        self._corpora: dict[str, tuple[Corpus, Corpus]] = {}

    def corpora(self, model: Model) -> tuple[Corpus, Corpus]:
        """The training and dev pairs in the tokens of `model`."""
        key = (
            f"{model.config.base_model} {bool(model.prototypes)} {bool(model.precedents)} {model.vocabulary.to_json()}"
        )
        if key not in self._corpora:
            self._corpora = {key: self._tensorised(model)}
        return self._corpora[key]

    def _tensorised(self, model: Model) -> tuple[Corpus, Corpus]:
        is_guided = model.prototypes or model.precedents
        guides = (
            (Guides.for_training(model, self.train), Guides.as_in_use(model, self.dev)) if is_guided else (None, None)
        )
        return (
            Corpus(self.train, model.vocabulary, guides[0], self.transform),
            Corpus(self.dev, model.vocabulary, guides[1], self.transform),
        )

    def fitted(self, config: Config, is_custom: bool = False) -> Config:
        """`config`, with the width of the `x` that the transform gives."""
        if not self.transform:
            return config
        pair = self.train[0]
        x = self.transform(pair_to_data(pair, Vocabulary.build([(pair.text, pair.copies)], [pair.graph], 300, 1))).x
        if x is not None and not is_custom:
            if config.base_model and not (architecture_of(config).spells_names and config.graph_states):
                raise InputError("a pretrained model's encoder reads no x, and the transform gives one")
            require_graph_layers(config)
        return config.updated({"node_features": 0 if x is None else x.size(-1)})
