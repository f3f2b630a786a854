"""T5's subwords, as both the actions of the decoder and the tokens of the encoder."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers

from kg2text.common.english.labels import verbs_within
from kg2text.graphs.pairs import Pair
from kg2text.graphs.vocabulary import END, UNKNOWN, Vocabulary, uncopied
from kg2text.models.config import Config
from kg2text.models.t5.base import load_pieces

_T5_PAD, _T5_END, _T5_UNKNOWN = range(3)
# T5's ids for our PAD, UNKNOWN, START and END. As a token, PAD is the empty phrase that opens every input,
# and stands in for the end mark that T5's encoder is used to.
_SPECIAL_IDS = [_T5_END, _T5_UNKNOWN, _T5_PAD, _T5_END]
_LONGEST_NAME, _LONGEST_PREDICATE = 6, 12  # Tokens. A phrase is copied whole however little of it is read.


class T5Vocabulary(Vocabulary):
    """The base model's subwords, with those of the training data first. Names are copied, never spelled.

    T5 can read a predicate that training never saw, but only that predicate's own words are safe for it.
    So nothing is hidden. Instead token `size + t` is subword `t` with a mark that asks for those words.

    Attributes:
        ids: For each action, the base model's id.
        trained: How many of the first actions the training data holds.
    """

    def __init__(self, pieces: Sequence[tuple[str, float]], used: Iterable[int], predicates: Iterable[str]) -> None:
        self.used, self.predicates = sorted(set(used) - set(_SPECIAL_IDS)), frozenset(predicates)
        spelling = (number for number, (piece, _) in enumerate(pieces) if not piece.startswith("<extra_id_"))
        others = sorted(set(spelling) - {*_SPECIAL_IDS, *self.used})
        self.ids, self.trained = [*_SPECIAL_IDS, *self.used, *others], len(_SPECIAL_IDS) + len(self.used)
        # No text can match a special, since its spaces have all been replaced by then.
        specials = [(f" {action}", 0.0) for action in range(END + 1)]
        tokenizer = Tokenizer(models.Unigram([*specials, *(pieces[each] for each in self.ids[END + 1 :])], UNKNOWN))
        tokenizer.normalizer = normalizers.NFKC()
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
        tokenizer.decoder = decoders.Metaspace(prepend_scheme="never")
        super().__init__(tokenizer, [], [""])

    @classmethod
    def learn(cls, config: Config, pairs: Sequence[Pair], initial: "T5Vocabulary | None") -> "T5Vocabulary":
        pieces = load_pieces(config.base_model)
        plain = cls(pieces, [], [])
        texts = {text for pair in pairs for text in uncopied(pair.text, pair.copies)}
        # With the names' subwords too, so that training teaches the decoder not to spell them.
        texts |= {f" {phrase}" for pair in pairs for phrase in pair.graph.phrases()}
        used = {plain.ids[action] for each in plain.subwords.encode_batch(list(texts)) for action in each.ids}
        counts = Counter(triple.predicate for pair in pairs for triple in pair.graph.triples)
        predicates = {predicate for predicate, count in counts.items() if count >= config.min_count}
        return cls(
            pieces, used.union(initial.used if initial else ()), predicates.union(initial.predicates if initial else ())
        )

    @classmethod
    def read(cls, config: Config, text: str) -> "T5Vocabulary":
        return cls(load_pieces(config.base_model), **json.loads(text))

    def to_json(self) -> str:
        return json.dumps({"used": self.used, "predicates": sorted(self.predicates)})

    def tokens(self, phrase: str, predicate: bool = False) -> list[tuple[int, int]]:
        tokens = self.subwords.encode(f" {phrase}").ids
        if predicate:
            mark = self.size * (phrase not in self.predicates)
            return [(token + mark, token + self.size) for token in tokens[:_LONGEST_PREDICATE]]
        # A name's last word often says what it is: an airport, a unit, a year.
        kept = tokens if len(tokens) <= _LONGEST_NAME else tokens[: _LONGEST_NAME - 2] + tokens[-2:]
        return [(token, token) for token in kept]

    def hideable(self, pair: Pair) -> list[int]:
        """The predicates that the text says in their own words, or by their verb."""
        phrases = pair.graph.phrases()
        predicates = {triple.predicate for triple in pair.graph.triples}
        by_verb = (each for each in predicates if any(f" {verb} " in pair.text for verb in verbs_within(each)))
        return [*super().hideable(pair), *map(phrases.__getitem__, by_verb)]
