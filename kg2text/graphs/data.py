"""`GraphData`: a graph as tensors, for training and use alike."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import torch
from torch import Tensor

from kg2text.graphs.column import Column, DataWithColumns
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.pairs import Pair
from kg2text.graphs.vocabulary import EMPTY, END, Vocabulary

ENTITY, FORWARD, REVERSE, GLOBAL = range(4)
NO_PHRASE = -1
# PyG takes any field that happens to be as long as the nodes or the edges for theirs.
_OF_NEITHER = (
    "token", "hidden_token", "triple_index", "triple_group", "title_token", "title_phrase", "title_length", "target",
    "target_length",
)  # fmt: skip


class GraphData(DataWithColumns):
    """The relation-split bipartite graph of GraphWriter (its section 4.1), batched by PyG's own loader.

    Nodes are the entities, then a forward and a reverse node for each triple, then the global node.

    Attributes:
        edge_index: `[2, edges]`. Subject → forward → object, object → reverse → subject, and the global
            node to and from every entity.
        token: `[tokens]`, the words of all nodes, end to end.
        hidden_token: `[tokens]`, what stands for each word when training hides it.
        node_length: `[nodes]`, how many tokens each node has.
        node_kind: `[nodes]`, one of `ENTITY`, `FORWARD`, `REVERSE` and `GLOBAL`.
        node_type: `[nodes]`, the entity's type, or 0.
        node_phrase: `[nodes]`, the number of the phrase that copying the node writes, or `NO_PHRASE`.
        triple_index: `[3, triples]`, the subject, forward relation and object nodes of each triple.
        title_token, title_phrase: `[title tokens + 1]`. The first entry is `EMPTY`, so that a decoder has
            something to attend to in a graph with no title.
        title_length: `[1]`.
        node_text: Each node's name or predicate. A batch has a list for each graph.
        title_text: The title as it is written. A batch has a list of them.
        example_id: That of its example, where that is known.

    Training adds `target` and `target_length`, `node_hideable` (whether its words may be hidden) and
    `triple_group` (the sentence of each triple). Retrieval adds the words of prototypes. As in all of PyG,
    batching shifts a field by the node count if its name holds `index`.
    """

    def is_node_attr(self, key: str) -> bool:
        return key not in _OF_NEITHER and super().is_node_attr(key)

    def is_edge_attr(self, key: str) -> bool:
        return key not in _OF_NEITHER and super().is_edge_attr(key)

    def __copy__(self) -> "GraphData":
        copied: GraphData = super().__copy__()
        copied._copied_from = {key: self[key] for key in ("node_length", *_OF_NEITHER) if key in self}
        return copied

    def keep_to(self, nodes: Tensor) -> None:
        """With the tokens of these nodes, and the triples that are whole among them."""
        super().keep_to(nodes)
        if not (whole := getattr(self, "_copied_from", None)) or len(nodes) != self.num_nodes:
            return
        self.update({key: whole[key] for key in _OF_NEITHER if key in whole})
        lengths = whole["node_length"]
        starts, own = (lengths.cumsum(0) - lengths)[nodes], lengths[nodes]
        tokens = torch.arange(int(own.sum()), device=own.device) + (starts - own.cumsum(0) + own).repeat_interleave(own)
        self.token, self.hidden_token = whole["token"][tokens], whole["hidden_token"][tokens]
        places = torch.full_like(lengths, -1).index_copy(0, nodes, torch.arange(len(nodes), device=nodes.device))
        triples = places[whole["triple_index"]]
        is_whole = (triples >= 0).all(0)
        self.triple_index = triples[:, is_whole]
        if "triple_group" in whole:
            self.triple_group = whole["triple_group"][is_whole]

    def on_host(self) -> "GraphData":
        """This batch as it was on the CPU, where its sizes can be read without waiting for a GPU."""
        return cast(GraphData, getattr(self, "_host", self))

    def count_phrases(self) -> int:
        """The most phrases that one graph has."""
        return int(torch.cat([self.node_phrase, self.title_phrase]).max()) + 1

    def triple_counts(self) -> Tensor:
        """`[graphs]`: how many triples each graph of a batch has."""
        return self.batch[self.triple_index[0]].bincount(minlength=self.num_graphs)


Transform = Callable[[GraphData], GraphData]


def integers(values: Sequence[Any]) -> Tensor:
    """`values` as int64, even when there are none."""
    return torch.tensor(values, dtype=torch.long)


def to_data(graph: KnowledgeGraph, vocabulary: Vocabulary, example_id: str = "") -> GraphData:
    """`graph` as tensors, with the tokens of `vocabulary`."""
    phrases = graph.phrases()
    count = len(graph.entities)
    tokens = [vocabulary.tokens(entity.name) for entity in graph.entities]
    node_phrase = [phrases[entity.name] for entity in graph.entities]
    edges, triples = [], []
    for subject, predicate, value in graph.triples:
        forward, reverse = len(tokens), len(tokens) + 1
        tokens += [vocabulary.tokens(predicate, predicate=True)] * 2
        node_phrase += [phrases[predicate]] * 2
        edges += [(subject, forward), (forward, value), (value, reverse), (reverse, subject)]
        triples.append((subject, forward, value))
    hub = len(tokens)
    tokens.append([(EMPTY, EMPTY)])
    edges += [edge for entity in range(count) for edge in ((entity, hub), (hub, entity))]
    title = vocabulary.title_tokens(graph.title)
    types = [vocabulary.types.get(entity.type, 0) for entity in graph.entities]
    return GraphData(
        num_nodes=len(tokens),
        edge_index=integers(edges).view(-1, 2).t().contiguous(),
        token=integers([token for node in tokens for token, _ in node]),
        hidden_token=integers([hidden for node in tokens for _, hidden in node]),
        node_length=integers([len(node) for node in tokens]),
        node_kind=integers([ENTITY] * count + [FORWARD, REVERSE] * len(triples) + [GLOBAL]),
        node_type=integers(types + [0] * (len(tokens) - count)),
        node_phrase=integers([*node_phrase, NO_PHRASE]),
        triple_index=integers(triples).view(-1, 3).t().contiguous(),
        title_token=integers([EMPTY, *(token for token, _ in title)]),
        title_phrase=integers([NO_PHRASE, *(phrases[word] for _, word in title)]),
        title_length=integers([len(title) + 1]),
        node_text=Column(
            [
                *(each.name for each in graph.entities),
                *(each.predicate for each in graph.triples for _ in range(2)),
                "",
            ]
        ),
        title_text=graph.title,
        example_id=example_id,
    )


def pair_to_data(pair: Pair, vocabulary: Vocabulary) -> GraphData:
    """`to_data`, with the pair's target and sentence groups."""
    data = to_data(pair.graph, vocabulary, pair.id)
    actions = [*vocabulary.encode(pair.text, pair.graph, pair.copies if pair.text else ()), END]
    group_of = {triple: number for number, group in enumerate(pair.groups) for triple in group}
    data.target, data.target_length = integers(actions), integers([len(actions)])
    data.node_hideable = torch.isin(data.node_phrase, integers(vocabulary.hideable(pair)))
    data.triple_group = integers([group_of[triple] for triple in range(len(pair.graph.triples))])
    return data
