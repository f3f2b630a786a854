"""A run's examples as aligned pairs and as tensors, made once however many runs use them."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import replace

from kg2text.english.wordings import Wordings
from kg2text.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.pairs import align
from kg2text.models.architectures import architecture_of
from kg2text.models.config import Config
from kg2text.models.folder import WORDINGS, Model, model_folder, read_wordings
from kg2text.training.corpus import Corpus
from kg2text.training.sentence_pairs import sentence_pairs, split_texts

# Format 1 cut texts into other sentences, so its fingerprints say nothing of the same data today.
SENTENCES_MARK = "sentences 2 "


def _without_relations(example: Example) -> Example:
    references = tuple(replace(reference, groups=None) for reference in example.references)
    return replace(example, graph=replace(example.graph, triples=()), references=references)


class Material:
    """The training and dev pairs, and the wordings that the training texts attest."""

    def __init__(self, config: Config, train: Sequence[Example], dev: Sequence[Example]) -> None:
        self.dev_examples = dev = [example for example in dev if example.references]
        if not architecture_of(config).uses_relations:
            train, dev = (list(map(_without_relations, split)) for split in (train, dev))
        by_sentence = architecture_of(config).by_sentence
        pairs = align(train, config.copy or by_sentence)
        texts = split_texts(pairs)
        has_known = config.init and (model_folder(config.init) / WORDINGS).exists()
        known = read_wordings(model_folder(config.init)) if has_known else Wordings()
        self.wordings = known.learn((each for text in texts for each in text.sentences), trusted=bool(config.init))
        if by_sentence:
            rng = random.Random(config.seed)
            self.train, self.dev = sentence_pairs(texts, rng), sentence_pairs(split_texts(align(dev)), rng)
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
        key = model.vocabulary.to_json()
        if key not in self._corpora:
            self._corpora = {key: self._tensorised(model)}
        return self._corpora[key]

    def _tensorised(self, model: Model) -> tuple[Corpus, Corpus]:
        """Training pairs are guided by their descriptions' neighbours; dev pairs, as in use, by their triples'."""
        vocabulary, prototypes = model.vocabulary, model.prototypes
        if not prototypes:
            return Corpus(self.train, vocabulary), Corpus(self.dev, vocabulary)
        neighbours = [[prototypes.entries[number] for number in numbers] for numbers in prototypes.by_description()]
        nearest = [[each] if (each := prototypes.by_triples(pair.graph)) else [] for pair in self.dev]
        return Corpus(self.train, vocabulary, neighbours), Corpus(self.dev, vocabulary, nearest)
