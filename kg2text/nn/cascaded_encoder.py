"""CGE-LW: global and local attention, one after the other in each layer."""

from torch import Tensor, nn
from torch_geometric.utils import softmax

from kg2text.nn.global_attention import GlobalAttentionLayer
from kg2text.nn.layer import Layer, MessageLayer


class _RelationalAttention(MessageLayer):
    """`GATConv`'s attention, with a matrix for each type of edge on the side of the sender."""

    def __init__(self, channels: int, num_relations: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.own = nn.Linear(channels, channels, bias=False)
        self.by_relation = nn.Linear(channels, num_relations * channels, bias=False)
        self.score = nn.Embedding(2 * heads, channels // heads)  # The vector a of each head, in two halves.
        self.dropout = nn.Dropout(dropout)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        super().reset_parameters()
        nn.init.xavier_uniform_(self.score.weight)

    def forward(self, x: Tensor, edge_index: Tensor, edge_type: Tensor) -> Tensor:
        sender, receiver = edge_index
        # [edges, heads, channels / heads]
        sent = self.by_relation(x).view(len(x), -1, self.heads, x.size(1) // self.heads)[sender, edge_type]
        for_own, for_sent = self.score.weight.chunk(2)
        own_scores = (self.own(x).unflatten(1, (self.heads, -1)) * for_own).sum(-1)
        scores = nn.functional.leaky_relu(own_scores[receiver] + (sent * for_sent).sum(-1), 0.2)
        alpha = self.dropout(softmax(scores, receiver, num_nodes=len(x)))
        return self.propagate(edge_index, sent=sent, alpha=alpha, size=(len(x), len(x))).flatten(1)

    def message(self, sent: Tensor, alpha: Tensor) -> Tensor:
        return alpha.unsqueeze(-1) * sent

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.own.in_features}, heads={self.heads})"


class CascadedEncoder(Layer):
    r"""The layer-wise cascaded encoder (CGE-LW) from `"Modeling Global and Local Node Contexts for Text Generation
    from Knowledge Graphs" <https://arxiv.org/abs/2001.11003>`_.

    .. math::
        g = \mathrm{GlobalAttentionLayer}(x), \qquad
        x'_i = \mathrm{GRU} \Big( \Vert_n \sum_{j \in N(i)} \alpha^n_{ij} W^n_{r(j, i)} g_j,\; g_i \Big)

        \alpha^n_{ij} = \mathrm{softmax}_j\, \mathrm{LeakyReLU} \big( a_n^\top [W^n g_i \Vert W^n_{r(j, i)} g_j] \big)

    All layers share the GRU, and a normalisation follows the last.

    Shapes:
        - input: `x` `[nodes, channels]`, `edge_index` `[2, edges]`, `edge_type` `[edges]`, `batch` `[nodes]`
        - output: `[nodes, channels]`
    """

    def __init__(
        self,
        channels: int,
        num_layers: int,
        num_relations: int,
        heads: int = 4,
        feedforward_channels: int | None = None,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.global_layers = nn.ModuleList(
            GlobalAttentionLayer(channels, heads, feedforward_channels, dropout) for _ in range(num_layers)
        )
        self.local_layers = nn.ModuleList(
            _RelationalAttention(channels, num_relations, heads, dropout) for _ in range(num_layers)
        )
        self.update = nn.GRUCell(channels, channels)
        self.norm = nn.LayerNorm(channels)

    def forward(self, x: Tensor, edge_index: Tensor, edge_type: Tensor, batch: Tensor | None = None) -> Tensor:
        for global_layer, local_layer in zip(self.global_layers, self.local_layers, strict=True):
            x = global_layer(x, edge_index, batch)
            x = self.update(local_layer(x, edge_index, edge_type).to(x.dtype), x)
        return self.norm(x)
