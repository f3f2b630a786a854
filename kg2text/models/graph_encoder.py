"""Encoders that read a `GraphData` batch as a graph, and its title."""

from collections.abc import Iterable

from torch import Tensor, nn

from kg2text.graphs.data import GLOBAL, GraphData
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
        self.self_loops, self.split_relations = self_loops, split_relations

    def forward(self, batch: GraphData) -> Memory:
        x = self.embed(batch)
        x = run_layers(self.layers, x, Structure(batch, x, self.self_loops, self.split_relations))
        return Memory.from_flat(x, batch.node_phrase, batch.on_host().ptr.diff(), summary=x[batch.ptr[1:] - 1])

    def embed(self, batch: GraphData) -> Tensor:
        """`[nodes, channels]`, before any graph layer."""
        is_ours = isinstance(self.phrase_encoder, LSTMPhraseEncoder | PoolingPhraseEncoder)
        lengths = (batch.on_host() if is_ours else batch).node_length  # A user's may need them beside its words.
        x = self.phrase_encoder(self.dropout(self.words(batch.token)), lengths)
        if self.types is not None:
            x = x + self.types(batch.node_type)
        return x + self.kinds(batch.node_kind) + self.positions(batch.node_phrase)


class WithTitle(nn.Module):
    """GraphWriter's two memories: the graph, and a BiLSTM over the title that shares its word embeddings."""

    def __init__(self, graph: GraphEncoder) -> None:
        super().__init__()
        self.graph = graph
        self.title = BiLSTM(graph.kinds.embedding_dim)

    def forward(self, batch: GraphData) -> Encoding:
        lengths = batch.on_host().title_length
        states, last = self.title(self.graph.words(batch.title_token), lengths)
        title = Memory.from_flat(states, batch.title_phrase, lengths, summary=last)
        return Encoding((self.graph(batch), title))
