"""A graph transformer block, forward and backward, beside the same block on PyG's `TransformerConv`."""

from functools import partial
from statistics import median

import torch
from harness import arguments, save_result
from timing import seconds_of
from torch import Tensor, nn
from torch_geometric.nn import TransformerConv

from kg2text.models.devices import peak_allocation
from kg2text.nn import GraphTransformerLayer

WIDTH, HEADS, EDGES_A_NODE = 128, 4, 4


class OnTransformerConv(nn.Module):
    """`block` from stock parts, with the same weights."""

    def __init__(self, block: GraphTransformerLayer) -> None:
        super().__init__()
        self.block = block
        self.feedforward = nn.Sequential(block.feedforward[0], nn.PReLU(), block.feedforward[2])
        self.convolution = conv = TransformerConv(WIDTH, WIDTH // HEADS, HEADS, root_weight=False)
        for linear, weight in zip(
            (conv.lin_query, conv.lin_key, conv.lin_value), block.query_key_value.weight.chunk(3), strict=True
        ):
            linear.weight, linear.bias = nn.Parameter(weight.detach().clone()), None

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        normed = self.block.attention_norm(x + self.convolution(x, edge_index))
        return self.block.output_norm(normed + self.feedforward(normed))


def both_passes(layer: nn.Module, x: Tensor, edge_index: Tensor) -> None:
    layer(x, edge_index).backward(x.detach())
    layer.zero_grad()
    x.grad = None


def main() -> None:
    arguments(__doc__).parse_args()
    torch.manual_seed(0)
    ours = GraphTransformerLayer(WIDTH, HEADS)
    layers, result = {"ours": ours, "peer": OnTransformerConv(ours)}, {}
    for nodes, repeats in ((100, 300), (1000, 60), (10_000, 11), (100_000, 3)):
        x, edge_index = torch.randn(nodes, WIDTH, requires_grad=True), torch.randint(nodes, (2, EDGES_A_NODE * nodes))
        with torch.no_grad():
            torch.testing.assert_close(*(layer(x, edge_index) for layer in layers.values()), atol=1e-4, rtol=0)
        passes = {name: partial(both_passes, layer, x, edge_index) for name, layer in layers.items()}
        peaks = {name: peak_allocation(work, x.device) for name, work in passes.items()}
        rounds = [{name: seconds_of(work) for name, work in passes.items()} for _ in range(repeats)]
        result[nodes] = {
            name: {"ms": 1000 * median(each[name] for each in rounds), "megabytes": peaks[name] / 1e6}
            for name in layers
        }
    save_result("speed-block", {"threads": torch.get_num_threads(), **result})


if __name__ == "__main__":
    main()
