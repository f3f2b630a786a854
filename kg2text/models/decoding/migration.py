"""A model folder of format 1, as one of today. It stored no patterns, so they are taken from what its model writes."""

from collections.abc import Iterator

from kg2text.common.english import verbs
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.mentions import find_mentions
from kg2text.models.decoding.generation import write_candidates
from kg2text.models.folder import Model
from kg2text.models.wordings.alignment import aligned_sentences
from kg2text.models.wordings.patterns import Wordings, content_words, patterns_in

_MOST_COMPANIONS = 7


def current_wordings(model: Model) -> Wordings:
    stored = model.wordings or Wordings()
    graphs = [graph for each in stored.cues if each not in stored.patterns for graph in _asking_about(each, stored)]
    found: dict[str, dict[str, None]] = {}
    for graph, written in zip(graphs, write_candidates(model, graphs, coverage=True), strict=True):
        predicate = graph.triples[-1].predicate
        for sentence in aligned_sentences(written.text, find_mentions(written.text, graph), graph):
            for number, pattern in patterns_in(sentence):
                if sentence.graph.triples[number].predicate == predicate and _is_attested(pattern, predicate, stored):
                    found.setdefault(predicate, {})[pattern] = None
    return Wordings({**stored.patterns, **{predicate: list(own) for predicate, own in found.items()}}, stored.taught)


def _asking_about(predicate: str, stored: Wordings) -> Iterator[KnowledgeGraph]:
    """A user's wording may have been learned only as the second half of a sentence, so it is asked for in pairs too."""
    is_dated = predicate.endswith((" date", " on"))
    for value in ["14 June 1851"] if is_dated else ["210", "Harrow"]:  # The folder does not say which it took.
        own = ("Oakby", predicate, value)
        yield KnowledgeGraph.from_triples([own])
        for other in stored.taught[:_MOST_COMPANIONS] if predicate in stored.taught else ():
            if other != predicate:
                yield KnowledgeGraph.from_triples([("Oakby", other, "Tarn"), own])


def _is_attested(pattern: str, predicate: str, stored: Wordings) -> bool:
    """Whether the training texts used these words for the predicate, and in this direction."""
    own = {verbs.base_of_third_person(word) or word for word in content_words(pattern)}
    direction = "1" if pattern.find("{subject}") < pattern.find("object}") else "0"
    cued = {cue[2:].partition(" ")[0] for cue in stored.cues[predicate] if cue[0] == direction}
    return bool(own & cued) and own <= {*stored.words.get(predicate, ())}
