"""From text to actions and back, and from a graph's phrases to tokens."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from kg2text.common.dates import MONTHS
from kg2text.common.words import FUNCTION_WORDS, HAN, WORD, fold
from kg2text.graphs.graph import KnowledgeGraph, Mention
from kg2text.graphs.mentions import find_mentions
from kg2text.graphs.pairs import Pair

PAD, UNKNOWN, START, END = range(4)
_SPECIAL_ACTIONS = ["<pad>", "<unk>", "<s>", "</s>"]

# What an encoder sees of a word that it does not know, or that training hides from it.
_SHAPES = ("<Name>", "<CAPS>", "<word>", "<words>", "<worded>", "<wording>", "<number>", "<year>", "<code>")
_MARKS = ("<empty>", "<month>", *_SHAPES)
_NEW_PREDICATE = "<new>"
EMPTY, FIRST_WORD = _MARKS.index("<empty>"), len(_MARKS)
_LONGEST_PHRASE = 12  # Tokens. A phrase is copied whole however little of it the encoder reads.
_NO_SPACE_AFTER = re.compile(rf"""(?:^|[(\[“‘/\-$£{HAN}\u3000-\u303f\uff00-\uffef]|(?:^|\s)["'])$""")


class Vocabulary:
    """The subwords that a decoder writes, and the words and entity types that an encoder reads.

    An action below `size` writes a subword; action `size + k` copies the graph's phrase `k` whole.
    A word of a predicate is another token than the same word in a name, so that a predicate is
    known only if training has shown what it means. A title's `Air-Force` is read as `air`, and with
    `whole_titles` as `air force`.

    If `words` has `<new>`, each predicate also starts with a token for the whole of it, which is `<new>` unless
    training has shown it. `number of pages` is then not taken for the `number of students` that it resembles.
    `spellings` says how a copied name is written, where that is not as the graph has it.
    """

    def __init__(
        self,
        subwords: Tokenizer,
        words: Sequence[str],
        types: Sequence[str],
        whole_titles: bool = False,
        spellings: Mapping[str, str] | None = None,
    ) -> None:
        self.subwords, self.whole_titles = subwords, whole_titles
        self.spellings = dict(spellings or {})
        self.subwords.encode_special_tokens = True  # A text may hold `</s>` as plain text.
        self.size: int = subwords.get_vocab_size()
        self.words = {word: token for token, word in enumerate(words)}
        self.types = {name: number for number, name in enumerate(types)}

    @classmethod
    def build(
        cls,
        texts: Sequence[tuple[str, Sequence[Mention]]],
        graphs: Sequence[KnowledgeGraph],
        subwords: int,
        min_count: int,
        whole_titles: bool = False,
        whole_predicates: bool = False,
    ) -> "Vocabulary":
        """Learn `subwords` subwords from what is not copied; with 0, whole words seen `min_count` times."""
        options: dict[str, Any] = {
            "min_frequency": min_count,
            "special_tokens": _SPECIAL_ACTIONS,
            "show_progress": False,
        }
        trainer: trainers.Trainer
        if subwords:
            tokenizer = Tokenizer(models.BPE())
            alphabet = pre_tokenizers.ByteLevel.alphabet()
            trainer = trainers.BpeTrainer(vocab_size=subwords, initial_alphabet=alphabet, **options)
        else:
            tokenizer = Tokenizer(models.WordLevel(unk_token=_SPECIAL_ACTIONS[UNKNOWN]))
            trainer = trainers.WordLevelTrainer(vocab_size=1 << 20, **options)
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.decoder = decoders.ByteLevel()
        pieces = (piece for text, mentions in texts for piece in uncopied(text, mentions))
        tokenizer.train_from_iterator(pieces, trainer)
        marks = (*_MARKS, _NEW_PREDICATE) if whole_predicates else _MARKS
        return cls(tokenizer, marks, [""], whole_titles).extended(graphs, min_count)

    def extended(self, graphs: Iterable[KnowledgeGraph], min_count: int) -> "Vocabulary":
        """This vocabulary, and after its tokens the words and types that `graphs` add to it."""
        counts: Counter[str] = Counter()
        types = dict.fromkeys(self.types)
        for graph in graphs:
            types.update(dict.fromkeys(entity.type for entity in graph.entities))
            for name in [*(entity.name for entity in graph.entities), *graph.title.split()]:
                counts.update(word for word, _ in _phrase_words(name, predicate=False))
            for triple in graph.triples:
                counts.update(word for word, _ in _phrase_words(triple.predicate, predicate=True))
                counts.update([f"#{triple.predicate}"] if _NEW_PREDICATE in self.words else [])
        added = [word for word, count in counts.items() if count >= min_count and word not in self.words]
        return Vocabulary(self.subwords, [*self.words, *added], list(types), self.whole_titles, self.spellings)

    def tokens(self, phrase: str, predicate: bool = False) -> list[tuple[int, int]]:
        """For each word of `phrase`: its token, and the token that stands for it when it is hidden."""
        pairs = []
        if predicate and (new := self.words.get(_NEW_PREDICATE)):
            pairs.append((self.words.get(f"#{phrase}", new), new))
        for word, shape in _phrase_words(phrase, predicate):
            hidden = self.words.get(shape, self.words["<word>"])
            pairs.append((self.words.get(word, hidden), hidden))
        return pairs

    def title_tokens(self, title: str) -> list[tuple[int, str]]:
        """A title's tokens, each with the word that copying it writes."""
        most = None if self.whole_titles else 1
        return [(token, word) for word in title.split() for token, _ in self.tokens(word)[:most]]

    def plain_word(self, action: int) -> str:
        """A subword as `graphs.words.folded_words` would give it."""
        return self._plain_words[action]

    @cached_property
    def _plain_words(self) -> list[str]:
        return [fold(word.strip()) for word in self.subwords.decode_batch([[action] for action in range(self.size)])]

    def spelled_length(self, graph: KnowledgeGraph) -> int:
        """How many tokens `graph` takes as a text, for a model that reads one."""
        return 0

    def hideable(self, pair: Pair) -> list[int]:
        """The phrases that training may hide, which are those that the text copies.

        Guessing `was born in` from a hidden `birth place` would teach a model to invent.
        """
        return [mention.phrase for mention in pair.copies]

    def encode(self, text: str, graph: KnowledgeGraph, mentions: Sequence[Mention] | None = None) -> list[int]:
        """The actions that write `text`, without the end of text."""
        mentions = find_mentions(text, graph) if mentions is None else mentions
        actions: list[int] = []
        for piece, mention in zip(uncopied(text, mentions), [*mentions, None], strict=True):
            actions += self.subwords.encode(piece).ids
            if mention:
                actions.append(self.size + mention.phrase)
        return actions

    def decode(self, actions: Iterable[int], graph: KnowledgeGraph) -> str:
        """The text that `actions` write."""
        phrases = [self.spellings.get(phrase, phrase) for phrase in graph.phrases()]
        text, pending = "", []
        for action in [*actions, None]:
            if action is not None and action < self.size:
                pending.append(action)
                continue
            piece = self.subwords.decode(pending)
            text += piece.removeprefix(".") if text.endswith(".") else piece  # `Acme Inc.` may end a sentence.
            pending = []
            if action is not None:
                text = text.rstrip() if text.strip() else ""
                text += ("" if _NO_SPACE_AFTER.search(text[-2:]) else " ") + phrases[action - self.size]
        return " ".join(text.split())

    def to_json(self) -> str:
        subwords = json.loads(self.subwords.to_str())
        saved = {"subwords": subwords, "words": list(self.words), "types": list(self.types)}
        return json.dumps(saved | {"whole_titles": self.whole_titles, "spellings": self.spellings})

    @classmethod
    def from_json(cls, text: str) -> "Vocabulary":
        saved = json.loads(text)
        subwords = Tokenizer.from_str(json.dumps(saved["subwords"]))
        return cls(subwords, saved["words"], saved["types"], saved.get("whole_titles", False), saved.get("spellings"))


def uncopied(text: str, mentions: Sequence[Mention]) -> Iterator[str]:
    """The pieces of `text` before, between and after its mentions. A copy brings its own space."""
    start = 0
    for mention in mentions:
        yield ((" " if start == 0 else "") + text[start : mention.start]).rstrip()
        start = mention.end
    yield (" " if start == 0 else "") + text[start:]


@lru_cache(maxsize=1 << 12)
def _phrase_words(phrase: str, predicate: bool) -> list[tuple[str, str]]:
    """Each word of a phrase as the vocabulary lists it, with its shape."""
    prefix = "@" if predicate else ""
    words = WORD.findall(re.sub(r"(?<=\d)[.,](?=\d)", "", phrase))[:_LONGEST_PHRASE]
    pairs = [(prefix + fold(word), prefix + word if word in FUNCTION_WORDS else _shape(word)) for word in words]
    return pairs or [("<empty>", "<empty>")]


def _shape(word: str) -> str:
    if word.isdigit():
        return "<year>" if re.fullmatch(r"[12]\d{3}", word) else "<number>"
    if word in MONTHS:
        return "<month>"
    if not word.isalpha():
        return "<code>"
    if word[0].isupper():
        return "<CAPS>" if word.isupper() else "<Name>"
    suffix = re.search(r"(?:ed|ing|(?<![siu])s)$", word)
    return f"<word{suffix[0] if suffix else ''}>"
