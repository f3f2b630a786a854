"""Trying a user's layer or model before any training, so that an hour is not spent on a row that would be wrong."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch

from kg2text.common.errors import InputError
from kg2text.graphs.data import GraphData, Transform, to_data
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.pairs import Pair
from kg2text.graphs.vocabulary import END, Vocabulary
from kg2text.models.architectures import Build
from kg2text.models.config import Config
from kg2text.models.contract import Network
from kg2text.models.decoding.generation import score_actions
from kg2text.models.layer_contract import LayerFactory, inputs_of, make_layer, run_layers
from kg2text.models.structure import Structure
from kg2text.training.setup import new_model

_ONE_TRIPLE = KnowledgeGraph.from_triples([("a", "p", "b")])
_PATH = KnowledgeGraph.from_triples([("a", "p", "b"), ("b", "q", "c")])
_STAR = KnowledgeGraph.from_triples([("a", "p", "b"), ("a", "q", "c"), ("d", "p", "a"), ("a", "r", "e")])
_PAIRS_FOR_A_VOCABULARY = 50
_MIXES = (
    "mixes graphs: its output for one graph changes with the other graphs of a batch. Give its forward a parameter "
    "named batch, and pass that to whatever attends, pools or normalises over nodes"
)


def described(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"


@torch.random.fork_rng(devices=[])
def try_layer(name: str, factory: LayerFactory, config: Config) -> None:
    """Refuse a layer that fails forward or backward on one triple, changes the shape, or mixes graphs."""
    torch.default_generator.manual_seed(0)
    try:
        layer = make_layer(factory, config)
    except Exception as error:
        raise InputError(f"encoder {name} cannot be made from a channel count ({described(error)})") from None

    def run(graphs: Sequence[KnowledgeGraph], x: Tensor) -> Tensor:
        batch = _batch(graphs)
        x = x[: batch.num_nodes].clone()
        return run_layers([layer], x, Structure(batch, x, config.self_loops, config.split_relations))

    x = torch.randn(_batch([_PATH, _STAR]).num_nodes, config.width)
    shape = [_batch([_ONE_TRIPLE]).num_nodes, config.width]
    try:
        out = run([_ONE_TRIPLE], x.clone().requires_grad_())
        if isinstance(out, Tensor):
            out.sum().backward()
    except Exception as error:
        call = ", ".join(["x", "edge_index", *inputs_of(layer)])
        raise InputError(f"encoder {name} fails as layer({call}) ({described(error)})") from None
    if not isinstance(out, Tensor) or list(out.shape) != shape:
        found = f"the shape {list(out.shape)}" if isinstance(out, Tensor) else f"a {type(out).__name__}"
        raise InputError(f"encoder {name} returns {found} for an x of shape {shape}; it must keep that shape")

    own = _batch([_PATH]).num_nodes
    other_x = torch.cat([x[:own], 3 - 4 * x[own:]])
    among_others = [lambda: run([_PATH, _STAR], x)[:own], lambda: run([_PATH, _STAR], other_x)[:own]]
    if _depends_on_company(layer, lambda: run([_PATH], x), among_others):
        raise InputError(f"encoder {name} {_MIXES}")


@torch.random.fork_rng(devices=[])
def try_model(name: str, build: Build, config: Config, pairs: Sequence[Pair], transform: Transform | None) -> None:
    """Refuse a whole model that cannot score a text, or whose score for one graph depends on another."""
    first, other = pairs[0], max(pairs[:_PAIRS_FOR_A_VOCABULARY][::-1], key=lambda pair: len(pair.graph.triples))

    def score(*graphs: KnowledgeGraph) -> Tensor:
        return torch.tensor(score_actions(model, graphs, [[actions], *[[(END,)]] * len(graphs[1:])], {})[0])

    try:
        model = replace(new_model(config, pairs[:_PAIRS_FOR_A_VOCABULARY], build=build), transform=transform)
        if not isinstance(model.network, Network):
            raise InputError(f"{name} must make a GraphToText or a LanguageModel, not {type(model.network).__name__}")
        actions = (*model.vocabulary.encode(first.text, first.graph, first.copies), END)
        model.network.eval()
        score(first.graph)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"the model that {name} builds fails ({described(error)})") from None
    if _depends_on_company(model.network, lambda: score(first.graph), [lambda: score(first.graph, other.graph, _STAR)]):
        raise InputError(f"a layer of {name} {_MIXES}")


@torch.no_grad()
def _depends_on_company(
    module: nn.Module, alone: Callable[[], Tensor], together: Sequence[Callable[[], Tensor]]
) -> bool:
    """In evaluation, where batch normalisation uses its stored means. An error is left for training to report."""
    for weight in module.eval().parameters():
        if not nn.parameter.is_lazy(weight) and weight.is_floating_point():
            weight.add_(0.05 * torch.randn_like(weight))  # A gate that starts at zero would hide what it lets in.

    def seeded(work: Callable[[], Tensor], seed: int = 0) -> Tensor:
        torch.default_generator.manual_seed(seed)
        return work()

    def differ(one: Tensor, other: Tensor) -> bool:
        return bool((one - other).abs().max() > 1e-4 * one.abs().max())

    with suppress(Exception):
        first, *others = map(seeded, together)
        # A layer that draws numbers even now draws the same ones only for a batch of the same shape.
        if not differ(seeded(alone), seeded(alone, 1)):
            others.append(seeded(alone))
        return any(differ(first, other) for other in others)
    return False


def _batch(graphs: Sequence[KnowledgeGraph]) -> GraphData:
    vocabulary = Vocabulary.build([], graphs, subwords=0, min_count=1)
    return Batch.from_data_list([to_data(graph, vocabulary) for graph in graphs])
