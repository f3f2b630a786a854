"""A base model's subwords as the decoder's actions, beside the words that a graph encoder learns."""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from tokenizers import Tokenizer, models

from kg2text.common.errors import InputError
from kg2text.graphs.graph import KnowledgeGraph, Mention
from kg2text.graphs.pairs import Pair
from kg2text.graphs.vocabulary import END, Vocabulary
from kg2text.models.config import Config
from kg2text.models.lm.base import load_tokenizer
from kg2text.models.lm.spelling import Spelling

FIRST_SUBWORD = END + 1
_PHRASES_KEPT = 1 << 14


class LanguageModelVocabulary(Vocabulary):
    """Action `FIRST_SUBWORD + i` writes the base model's token `i`. Nothing is copied: names are spelled."""

    def __init__(self, tokenizer: Any, words: Sequence[str], types: Sequence[str]) -> None:
        super().__init__(Tokenizer(models.BPE()), words, types)
        if tokenizer.eos_token_id is None:
            raise InputError("the base model's tokenizer has no token for the end of a text")
        self.tokenizer, self.size = tokenizer, FIRST_SUBWORD + len(tokenizer)
        self.special_ids = frozenset(tokenizer.all_special_ids)
        self.ids_of = lru_cache(_PHRASES_KEPT)(self._ids_of)
        self._nearest = lru_cache(_PHRASES_KEPT)(self._nearest_character)

    @classmethod
    def learn(cls, config: Config, pairs: Sequence[Pair], initial: Vocabulary | None) -> "LanguageModelVocabulary":
        graphs = list(dict.fromkeys(pair.graph for pair in pairs))
        known = (initial or Vocabulary.build([], [], 0, 1)).extended(graphs, config.min_count)
        return cls(load_tokenizer(config), list(known.words), list(known.types))

    @classmethod
    def read(cls, config: Config, text: str) -> "LanguageModelVocabulary":
        return cls(load_tokenizer(config), **json.loads(text))

    def to_json(self) -> str:
        return json.dumps({"words": list(self.words), "types": list(self.types)})

    def encode(self, text: str, graph: KnowledgeGraph, mentions: Sequence[Mention] | None = None) -> list[int]:
        return [FIRST_SUBWORD + token for token in self._ids_of(f" {self.spelling_of(graph).written(text)}")]

    def decode(self, actions: Iterable[int], graph: KnowledgeGraph) -> str:
        ids = [action - FIRST_SUBWORD for action in actions if action >= FIRST_SUBWORD]
        text = " ".join(self.tokenizer.decode(ids, clean_up_tokenization_spaces=False).split())
        return self.spelling_of(graph).restored(text)

    def spelling(self, phrases: Iterable[str]) -> Spelling:
        return Spelling(phrases, self._nearest)

    def spelling_of(self, graph: KnowledgeGraph) -> Spelling:
        return self.spelling(graph.phrases())

    def spelled_length(self, graph: KnowledgeGraph) -> int:
        return sum(len(self.ids_of(f" {phrase}")) + 1 for triple in graph.named_triples() for phrase in triple)

    def hideable(self, pair: Pair) -> list[int]:
        """Any phrase may be hidden from the graph encoder, since the base model still reads it in the text."""
        return list(pair.graph.phrases().values())

    def _ids_of(self, text: str) -> tuple[int, ...]:
        """A user's `</s>` is never the mark that it looks like."""
        ids = self.tokenizer.encode(
            self._writable(text), add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        return tuple(token for token in ids if token not in self.special_ids)

    def _writable(self, text: str) -> str:
        return "".join(map(self._nearest, text))

    def _nearest_character(self, character: str) -> str:
        """The character, or what is left of it without its accents, if the tokenizer has either."""
        return "".join(
            filter(self._has, character if self._has(character) else unicodedata.normalize("NFKD", character))
        )

    def _has(self, character: str) -> bool:
        return self.tokenizer.unk_token_id not in self.tokenizer.encode(character, add_special_tokens=False)
