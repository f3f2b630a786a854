"""Encoders that read a `GraphData` batch as a graph, and its title."""

from collections.abc import Iterable

from torch import Tensor, nn
from torch_geometric.data import Batch
from torch_geometric.utils import scatter

from kg2text.common.errors import InputError
from kg2text.graphs.data import GLOBAL, NO_PHRASE, GraphData
from kg2text.graphs.vocabulary import Vocabulary
from kg2text.models.graph_to_text import Encoding
from kg2text.models.layer_contract import run_layers
from kg2text.models.structure import Structure
from kg2text.nn import BiLSTM, LSTMPhraseEncoder, Memory, PoolingPhraseEncoder


class PhrasePosition(nn.Embedding):
    """An embedding of a phrase's number in its graph.

    Two unknown names in the same role look the same to an encoder, and a decoder could not tell which one
    it has copied. Their numbers differ. With one position, nothing is told apart.
    """

    def forward(self, phrase: Tensor) -> Tensor:
        return super().forward((phrase + 1) % self.num_embeddings)


class GraphEncoder(nn.Module):
    """Pools each node's words, runs graph layers, and pads the nodes into a `Memory`.

    Args:
        phrase_encoder: `(tokens, lengths) → nodes`.
        layers: Each is `(x, edge_index) → x`, like any PyG convolution. It also gets those of `batch`, `edge_type`,
            `edge_attr`, `node_kind`, `distance`, `signed_distance` and `x_0` that its `forward` names.
        words: `tokens → vectors`; by default a new embedding of the vocabulary's words.
        self_loops: Whether every node has an edge to itself.
        split_relations: Whether a triple's entities are joined through its relation nodes, or directly.
        type_embeddings: Whether a node is told its entity's type.
        in_channels: The width of a batch's `x`, if it has one, which is projected and added to each node's words.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        channels: int,
        phrase_encoder: nn.Module,
        layers: Iterable[nn.Module],
        phrase_positions: int = 64,
        dropout: float = 0.0,
        words: nn.Module | None = None,
        self_loops: bool = False,
        split_relations: bool = True,
        type_embeddings: bool = True,
        in_channels: int = 0,
    ) -> None:
        super().__init__()
        self.words = words or nn.Embedding(len(vocabulary.words), channels)
        self.types = nn.Embedding(len(vocabulary.types), channels) if type_embeddings else None
        self.kinds = nn.Embedding(GLOBAL + 1, channels)
        self.positions = PhrasePosition(phrase_positions, channels)
        for label in filter(None, (self.types, self.kinds, self.positions)):
            nn.init.normal_(label.weight, std=0.2)  # Not to drown the words at the start.
        self.phrase_encoder = phrase_encoder
        self.layers = nn.ModuleList(layers)
        self.dropout = nn.Dropout(dropout)
        self.features = nn.Linear(in_channels, channels) if in_channels else None
        self.self_loops, self.split_relations = self_loops, split_relations

    def forward(self, batch: GraphData) -> Memory:
        batch = as_batch(batch)
        x = self.embed(batch)
        x = run_layers(self.layers, x, Structure(batch, x, self.self_loops, self.split_relations))
        phrase = batch.node_phrase.masked_fill(batch.node_length == 0, NO_PHRASE)
        return Memory.from_flat(x, phrase, batch.on_host().ptr.diff(), _summary(x, batch))

    def embed(self, batch: GraphData) -> Tensor:
        """`[nodes, channels]`, before any graph layer."""
        x = self._phrases(batch)
        if self.types is not None:
            x = x + self.types(batch.node_type)
        given, wanted = 0 if batch.x is None else batch.x.size(-1), self.features.in_features if self.features else 0
        if given != wanted:
            raise InputError(
                f"the encoder reads an x of {wanted} channels, and the graphs have {given}; give GraphEncoder that "
                "in_channels, or give load the transform that the model was trained with"
            )
        if self.features:
            x = x + self.features(batch.x.to(self.features.weight.dtype))
        return x + self.kinds(batch.node_kind) + self.positions(batch.node_phrase)

    def _phrases(self, batch: GraphData) -> Tensor:
        """A node with no words, such as `VirtualNode` adds, starts from zero."""
        is_ours = isinstance(self.phrase_encoder, LSTMPhraseEncoder | PoolingPhraseEncoder)
        lengths = (batch.on_host() if is_ours else batch).node_length  # A user's may need them beside its words.
        words, on_host = self.dropout(self.words(batch.token)), batch.on_host().node_length
        if on_host.sum() != len(words):
            raise InputError("the graph's nodes were cut, but not its tokens; use GraphData.subgraph")
        if on_host.all():
            return self.phrase_encoder(words, lengths)
        x = self.phrase_encoder(words, lengths[lengths > 0])
        return x.new_zeros(len(lengths), x.size(1)).index_put((batch.node_length > 0,), x)


def as_batch(data: GraphData) -> GraphData:
    """One graph is a batch of one."""
    return data if "ptr" in data else Batch.from_data_list([data])


def _summary(x: Tensor, batch: GraphData) -> Tensor:
    """The global node's state; in a subgraph that lacks it, the mean of all."""
    host = batch.on_host()
    if (host.node_kind[host.ptr[1:] - 1] == GLOBAL).all():
        return x[batch.ptr[1:] - 1]
    is_global = batch.node_kind == GLOBAL
    counts = is_global | (scatter(is_global.long(), batch.batch) == 0)[batch.batch]
    return scatter(x[counts], batch.batch[counts], reduce="mean")


class WithTitle(nn.Module):
    """GraphWriter's two memories: the graph, and a BiLSTM over the title that shares its word embeddings."""

    def __init__(self, graph: GraphEncoder) -> None:
        super().__init__()
        self.graph = graph
        self.title = BiLSTM(graph.kinds.embedding_dim)

    def forward(self, batch: GraphData) -> Encoding:
        batch = as_batch(batch)
        lengths = batch.on_host().title_length
        states, last = self.title(self.graph.words(batch.title_token), lengths)
        title = Memory.from_flat(states, batch.title_phrase, lengths, summary=last)
        return Encoding((self.graph(batch), title))
