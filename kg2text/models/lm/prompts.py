"""A batch's graphs as the text that a language model reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from torch import Tensor

from kg2text.graphs.data import ENTITY, NO_PHRASE, GraphData, integers
from kg2text.models.lm.spelling import Spelling
from kg2text.models.lm.vocabulary import FIRST_SUBWORD, LanguageModelVocabulary
from kg2text.nn.rows import pad

# Marks that every tokenizer has, and that no language has a claim on.
_BETWEEN_PARTS, _AFTER_ITEM, _AFTER_SENTENCE, _AFTER_TITLE, _AFTER_PROTOTYPE = " |", ";", ".", ":", " ="


class Prompts(NamedTuple):
    """Each is `[graphs, tokens]`, with the padding last."""

    ids: Tensor
    mask: Tensor
    phrase: Tensor  # The phrase that a token is part of, or `NO_PHRASE`.


class _Piece(NamedTuple):
    ids: Sequence[int]
    phrase: int = NO_PHRASE


class Prompter:
    """Writes `prototype = title: subject | predicate | object; …`, with whichever parts a graph has.

    Args:
        graph_text: `triples`; or `names`, the names and predicates in alphabetical order, which tells of no edge;
            or `none`.
        opening, closing: The tokens before and after each prompt.
    """

    def __init__(
        self, vocabulary: LanguageModelVocabulary, graph_text: str, opening: Sequence[int], closing: Sequence[int]
    ) -> None:
        self.ids_of, self.spelling, self.graph_text = vocabulary.ids_of, vocabulary.spelling, graph_text
        self.opening, self.closing = _Piece(opening), _Piece(closing)

    def __call__(self, batch: GraphData, group: Tensor | None = None) -> Prompts:
        """With `group` `[triples]`, triples stand in the order of their sentences, and a full stop ends each."""
        host = batch.on_host()
        names = [name for graph in host.node_text for name in graph]
        spellings = [self.spelling([*own, title]) for own, title in zip(host.node_text, host.title_text, strict=True)]
        nodes = list(self._nodes(host, spellings))
        triples: list[list[tuple[int, list[int]]]] = [[] for _ in range(host.num_graphs)]
        sentences = [0] * host.triple_index.size(1) if group is None else group.tolist()
        owners = host.batch[host.triple_index[0]].tolist()
        for owner, sentence, ends in zip(owners, sentences, host.triple_index.t().tolist(), strict=True):
            triples[owner].append((sentence, ends))

        prompts = []
        for number, (first, last) in enumerate(pairwise(host.ptr.tolist())):
            named = sorted((node for node in range(first, last) if names[node]), key=names.__getitem__)
            title = spellings[number].written(host.title_text[number])
            pieces = [self.opening, *self._prototype(host, number), *self._title(title)]
            if self.graph_text == "triples":
                pieces += self._triples(triples[number], nodes)
                in_triples = {node for _, ends in triples[number] for node in (*ends, ends[1] + 1)}
                pieces += self._listed([nodes[node] for node in named if node not in in_triples])
            elif self.graph_text == "names":
                pieces += self._listed([nodes[node] for node in named])
            prompts.append([*pieces, self.closing])
        return _padded(prompts, batch.token)

    def _nodes(self, host: GraphData, spellings: Sequence[Spelling]) -> Iterator[_Piece]:
        """A second entity of one name is `Ana (2)`, or the text could not tell which of them a triple is of."""
        kinds, phrases = iter(host.node_kind.tolist()), iter(host.node_phrase.tolist())
        for names, spelling in zip(host.node_text, spellings, strict=True):
            namesakes = Counter[str]()
            for name, kind, phrase in zip(names, kinds, phrases, strict=False):
                namesakes[name] += kind == ENTITY
                number = f" ({namesakes[name]})" if kind == ENTITY and namesakes[name] > 1 else ""
                yield _Piece(self.ids_of(f" {spelling.written(name)}{number}"), phrase)

    def _prototype(self, host: GraphData, number: int) -> list[_Piece]:
        if "prototype" not in host:
            return []
        actions = host.prototype.split(host.prototype_length.tolist())[number][1:]  # The first is START.
        return [_Piece((actions - FIRST_SUBWORD).tolist()), self._mark(_AFTER_PROTOTYPE)] if len(actions) else []

    def _title(self, title: str) -> list[_Piece]:
        return [self._mark(f" {title}"), self._mark(_AFTER_TITLE)] if title else []

    def _triples(self, triples: Sequence[tuple[int, list[int]]], nodes: Sequence[_Piece]) -> Iterator[_Piece]:
        ordered, between = sorted(triples, key=lambda triple: triple[0]), self._mark(_BETWEEN_PARTS)
        for (sentence, (subject, predicate, value)), (following, _) in pairwise([*ordered, (None, [])]):
            yield from (nodes[subject], between, nodes[predicate], between, nodes[value])
            yield self._mark(_AFTER_ITEM if following == sentence else _AFTER_SENTENCE)

    def _listed(self, nodes: Sequence[_Piece]) -> Iterator[_Piece]:
        """Each phrase once: how often a predicate occurs would say something of the edges."""
        for node in dict.fromkeys(nodes):
            yield from (node, self._mark(_AFTER_ITEM))

    def _mark(self, text: str) -> _Piece:
        # Some tokenizers open any text with a token for a space, which a mark after a name does not have.
        return _Piece(self.ids_of(text) if text.startswith(" ") else self.ids_of(text)[-1:])


def _padded(prompts: Sequence[Sequence[_Piece]], beside: Tensor) -> Prompts:
    tokens = [[(token, piece.phrase) for piece in pieces for token in piece.ids] for pieces in prompts]
    flat = integers([token for own in tokens for token in own]).view(-1, 2).to(beside.device)
    padded, mask = pad(flat, integers([len(own) for own in tokens]))
    return Prompts(padded[..., 0], mask, padded[..., 1])
