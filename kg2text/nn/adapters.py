"""Small trained layers that correct the states of a frozen network."""

from collections.abc import Callable

from torch import Tensor, nn
from torch_geometric.utils import scatter

from kg2text.nn.layer import Layer


class BottleneckAdapter(Layer):
    r"""The adapter of `Houlsby et al. <https://arxiv.org/abs/1902.00751>`_, which starts as the identity.

    .. math::
        x + r\, W_{up}\, \mathrm{GELU}(W_{down}\, x / r), \qquad r = \mathrm{RMS}(x)

    A pretrained network's states grow by orders of magnitude from layer to layer. Scaling by r lets one
    learning rate suit an adapter at any depth.

    Shapes:
        - input and output: `[*, channels]`
    """

    def __init__(self, channels: int, inner_channels: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.down = nn.Sequential(nn.Linear(channels, inner_channels), nn.GELU(), nn.Dropout(dropout))
        self.up = nn.Linear(inner_channels, channels, bias=False)
        nn.init.zeros_(self.up.weight)

    def reset_parameters(self) -> None:
        super().reset_parameters()
        nn.init.zeros_(self.up.weight)

    def forward(self, x: Tensor) -> Tensor:
        size = _root_mean_square(x)
        return x + size * self.up(self.down(x / size))


class GraphAdapter(BottleneckAdapter):
    r"""A `BottleneckAdapter` in which tokens also hear from their node, after a graph layer has run over the nodes.

    .. math::
        h = \mathrm{GELU}(W_{down}\, x / r), \qquad v_n = s_n + \operatorname{mean}_{t \in n} h_t, \qquad
        x_t + r\, W_{up} \big( h_t + \operatorname{mean}_{n \ni t} \mathrm{layer}(v)_n \big)

    Args:
        layer: `(x, edge_index) → x` over `inner_channels`, like any PyG convolution; or None for pooling alone.

    Shapes:
        - input: `x` `[tokens, channels]`; `member_index` `[2, pairs]`, each a token and a node that it belongs
          to; `nodes` `[nodes, inner_channels]`, what each node holds besides its tokens (s); `edge_index`;
          and optionally `inputs`, which makes the layer's further arguments from v
        - output: `[tokens, channels]`
    """

    def __init__(self, channels: int, inner_channels: int, layer: nn.Module | None, dropout: float = 0.0) -> None:
        super().__init__(channels, inner_channels, dropout)
        self.layer = layer

    def forward(  # type: ignore[override]
        self,
        x: Tensor,
        member_index: Tensor,
        nodes: Tensor,
        edge_index: Tensor,
        inputs: Callable[[Tensor], dict[str, Tensor]] | None = None,
    ) -> Tensor:
        size, (token, node) = _root_mean_square(x), member_index
        inner = self.down(x / size)
        nodes = nodes + scatter(inner[token], node, dim_size=len(nodes), reduce="mean")
        if self.layer is not None:
            nodes = self.layer(nodes, edge_index, **(inputs(nodes) if inputs else {}))
        return x + size * self.up(inner + scatter(nodes[node], token, dim_size=len(x), reduce="mean"))


def _root_mean_square(x: Tensor) -> Tensor:
    return (x.square().mean(-1, keepdim=True) + 1e-6).sqrt()
