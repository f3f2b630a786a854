"""Training pairs for a model that reads one sentence's triples at a time, as `describe` gives them to it."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg2text.common.english.frames import Form
from kg2text.graphs.graph import KnowledgeGraph, Mention
from kg2text.graphs.pairs import Pair, with_copies
from kg2text.models.wordings.alignment import AlignedSentence, aligned_sentences, as_said
from kg2text.models.wordings.patterns import frame_of, patterns_in

_RELABELLED_SHARE = 0.2


class Text(NamedTuple):
    """A reference, as sentences with their triples and as a plan of its whole graph."""

    sentences: list[AlignedSentence]
    plan: Pair


def split_texts(pairs: Sequence[Pair]) -> list[Text]:
    texts = []
    for graph, text, mentions, groups, *_ in pairs:
        said = as_said(graph)
        # Any phrase may be hidden from the anchor, which does not write it.
        plan = Pair(said, "", tuple(Mention(0, 0, number) for number in said.phrases().values()), groups, True)
        texts.append(Text(list(aligned_sentences(text, mentions, graph)), plan))
    return texts


def sentence_pairs(texts: Sequence[Text], rng: random.Random) -> list[Pair]:
    """A pair for each sentence. The first of each text carries that text's plan."""
    pairs = []
    for sentences, plan in texts:
        own: list[Pair] = []
        for sentence in sentences:
            count = len(sentence.graph.triples)
            shuffled = sentence._replace(graph=sentence.graph.subgraph(rng.sample(range(count), count)))
            own.append(_pair(shuffled))
            if rng.random() < _RELABELLED_SHARE:
                own += _relabelled(shuffled)
        if own and len(plan.graph.triples) > 1:
            own[0] = own[0]._replace(whole=plan)
        pairs += own
    return pairs


def _pair(sentence: AlignedSentence) -> Pair:
    text, copies = with_copies(sentence.gaps, sentence.names, sentence.graph)
    return Pair(sentence.graph, text, copies, (tuple(range(len(sentence.graph.triples))),), True)


def _relabelled(sentence: AlignedSentence) -> Iterator[Pair]:
    """The sentence again, with its own verb phrases as the predicates.

    WebNLG's predicates are nearly all nouns, and a real graph's are often verbs.
    """
    triples = list(sentence.graph.triples)
    for number, pattern in patterns_in(sentence):
        frame = frame_of(pattern)
        if frame.form is Form.VERB and frame.pattern.endswith(" {object}"):
            triples[number] = triples[number]._replace(predicate=frame.words)
    if tuple(triples) != sentence.graph.triples:
        yield _pair(sentence._replace(graph=KnowledgeGraph(sentence.graph.entities, tuple(triples))))
