"""The built-in models, by the name that a config's `architecture` gives."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Example, KnowledgeGraph, Reference
from kg2text.graphs.pairs import Pair, usual_spellings
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models import anchor_to_prototype, baselines, entity_writer, graphwriter, sentence_writer
from kg2text.models.config import Config
from kg2text.models.contract import Network
from kg2text.models.entity_writer import EntityVocabulary
from kg2text.models.gtr_lstm import gtr_lstm
from kg2text.models.layer_contract import LayerFactory
from kg2text.models.lm.base import pinned
from kg2text.models.lm.network import language_model
from kg2text.models.lm.vocabulary import LanguageModelVocabulary
from kg2text.models.rewriter import Rewriter
from kg2text.models.step_by_step.realiser import PlanningVocabulary, best_sentences, step_by_step
from kg2text.models.step_by_step.walks import planned_sentences
from kg2text.models.t5.network import t5_graph
from kg2text.models.t5.vocabulary import T5Vocabulary

Build = Callable[[Config, Vocabulary], Network]


def _learn_vocabulary(config: Config, pairs: Sequence[Pair], initial: Vocabulary | None) -> Vocabulary:
    graphs = list(dict.fromkeys(pair.graph for pair in pairs))
    if initial:
        vocabulary = initial.extended(graphs, config.min_count)
    else:
        texts = [(pair.text, pair.copies) for pair in pairs]
        options = config.whole_titles, config.whole_predicates
        vocabulary = Vocabulary.build(texts, graphs, config.subwords, config.min_count, *options)
    if config.usual_spellings:
        vocabulary.spellings |= usual_spellings(pairs)
    return vocabulary


def _learn_with_entities(config: Config, pairs: Sequence[Pair], initial: EntityVocabulary | None) -> Vocabulary:
    return EntityVocabulary.of(_learn_vocabulary(config, pairs, initial), pairs, initial.entities if initial else ())


def _learn_with_planner(config: Config, pairs: Sequence[Pair], initial: PlanningVocabulary | None) -> Vocabulary:
    return PlanningVocabulary.of(_learn_vocabulary(config, pairs, initial), pairs, initial.planner if initial else None)


def _without_relations(example: Example) -> Example:
    references = tuple(replace(reference, groups=None) for reference in example.references)
    return replace(example, graph=replace(example.graph, triples=()), references=references)


def _title_alone(example: Example) -> Example:
    if not example.graph.title and not example.references:
        raise InputError("rewriter writes from a title, and a graph here has none")
    references = tuple(Reference(reference.text) for reference in example.references)
    return replace(example, graph=KnowledgeGraph((), title=example.graph.title), references=references)


class Architecture(NamedTuple):
    build: Callable[..., Network]
    has_graph_layers: bool = False  # Whether it reads `encoder`, and `build` takes a user's layer as well.
    retrieves: bool = False  # Whether its batches carry prototypes.
    points: bool = False  # Whether it reads `prototype_sentences`.
    by_sentence: bool = False  # Whether it learns from single sentences as `describe` words them.
    spells_names: bool = False  # Whether it reads and writes names letter for letter, and copies none.
    settle: Callable[[Config], Config] = lambda config: config  # What a new model's folder records of it.
    learn_vocabulary: Callable[[Config, Sequence[Pair], Any], Vocabulary] = _learn_vocabulary
    read_vocabulary: Callable[[Config, str], Vocabulary] = lambda config, text: Vocabulary.from_json(text)
    reduce: Callable[[Example], Example] | None = None  # For a model that reads only part of a graph.
    infer: Callable[..., list[KnowledgeGraph]] | None = None  # For a model that makes its own input in use.
    # For a model with a planner outside its network: the sentences of training texts, and of a new graph.
    cut: Callable[[Sequence[Pair]], list[Pair]] | None = None
    plan: Callable[[KnowledgeGraph, Any], list[tuple[list[int], KnowledgeGraph]]] | None = None

    def follows_texts(self, config: Config) -> bool:
        return self.retrieves or (self.spells_names and config.prototype_text)

    def follows_sentences(self, config: Config) -> bool:
        return self.points and config.prototype_sentences > 0

    def given(
        self, graphs: Sequence[KnowledgeGraph], network: Network, vocabulary: Vocabulary
    ) -> Sequence[KnowledgeGraph]:
        """What the model is given of each graph, in use."""
        if self.infer and graphs:
            return self.infer(graphs, network, vocabulary)
        return [self.reduce(Example("", graph)).graph for graph in graphs] if self.reduce else graphs


ARCHITECTURES = {
    "graphwriter": Architecture(graphwriter.graphwriter, has_graph_layers=True, points=True),
    "graph-to-transformer": Architecture(graphwriter.graph_to_transformer, has_graph_layers=True, points=True),
    "entity-writer": Architecture(entity_writer.entity_writer, reduce=_without_relations),
    "infer-entity-writer": Architecture(
        entity_writer.infer_entity_writer,
        learn_vocabulary=_learn_with_entities,
        read_vocabulary=lambda config, text: EntityVocabulary.from_json(text),
        reduce=_without_relations,
        infer=entity_writer.with_inferred_entities,
    ),
    "anchor-to-prototype": Architecture(anchor_to_prototype.anchor_to_prototype, retrieves=True, points=True),
    "without-anchor": Architecture(anchor_to_prototype.without_anchor, retrieves=True, points=True),
    "without-guide": Architecture(anchor_to_prototype.without_guide),
    "transformer": Architecture(anchor_to_prototype.transformer),
    "nmt": Architecture(baselines.nmt),
    "editvec": Architecture(baselines.editvec, retrieves=True),
    "gtr-lstm": Architecture(gtr_lstm),
    "rewriter": Architecture(Rewriter, reduce=_title_alone),
    "step-by-step": Architecture(
        step_by_step,
        learn_vocabulary=_learn_with_planner,
        read_vocabulary=lambda config, text: PlanningVocabulary.from_json(text),
        cut=planned_sentences,
        plan=best_sentences,
    ),
    "sentence-writer": Architecture(sentence_writer.sentence_writer, has_graph_layers=True, by_sentence=True),
    "t5-graph": Architecture(
        t5_graph,
        has_graph_layers=True,
        by_sentence=True,
        learn_vocabulary=T5Vocabulary.learn,
        read_vocabulary=T5Vocabulary.read,
    ),
    "lm": Architecture(
        language_model,
        has_graph_layers=True,
        spells_names=True,
        settle=pinned,
        learn_vocabulary=LanguageModelVocabulary.learn,
        read_vocabulary=LanguageModelVocabulary.read,
    ),
}


def architecture_of(config: Config) -> Architecture:
    if config.architecture not in ARCHITECTURES:
        raise InputError(f"unknown architecture {config.architecture!r}; choose one of {', '.join(ARCHITECTURES)}")
    architecture = ARCHITECTURES[config.architecture]
    if config.encoder != Config.encoder:
        require_graph_layers(config)
    return architecture


def require_graph_layers(config: Config) -> None:
    able = [name for name, each in ARCHITECTURES.items() if each.has_graph_layers]
    if config.architecture not in able:
        raise InputError(f"{config.architecture} has no graph encoder to change; {', '.join(able)} have one")


def with_graph_layer(layer: LayerFactory) -> Build:
    """A `build` for `train` and `load`: the config's own model, with `layer` in its graph encoder.

    `layer` is a class or factory. It is called with the channel count, twice if its second parameter is
    `out_channels`, and with those of `edge_dim`, `num_relations`, `num_layers`, `hidden_channels` and `heads` that it
    requires. It makes a module that maps `(x, edge_index)` to a new `x`, as `GraphEncoder` describes.
    """

    def build(config: Config, vocabulary: Vocabulary) -> Network:
        require_graph_layers(config)
        return architecture_of(config).build(config, vocabulary, layer)

    return build
