import torch
from support import assert_same_values_and_gradients

from kg2text.nn import GraphBridge, Memory


def test_the_bridge_is_its_equation():
    bridge = GraphBridge(4, 6, scale=8.0).double()
    x, h = torch.randn(2, 3, 6).double().requires_grad_(), torch.randn(2, 4, 4).double().requires_grad_()
    rows = torch.tensor([[True] * 4, [True, True, True, False]])
    memory = Memory(h, rows, h[:, 0], torch.tensor([[0, 1, 1, -1], [0, 1, -1, 0]]))
    tokens, phrase = torch.tensor([[True] * 3, [True, False, False]]), torch.tensor([[1, -1, 0], [0, 1, -1]])
    out, mask = bridge(x, tokens, phrase, memory)

    norm, first, _ = bridge.hidden
    s = 8 * bridge.out(torch.nn.functional.gelu(first(norm(h))))
    dense = [
        s[0, 3], x[0, 0] + (s[0, 1] + s[0, 2]) / 2, x[0, 1], x[0, 2] + s[0, 0],
        s[1, 1], s[1, 2], x[1, 0] + s[1, 0],
    ]  # fmt: skip
    assert mask.tolist() == [[True] * 4, [True, True, True, False]]
    assert_same_values_and_gradients(out[mask], torch.stack(dense), [x, h, *bridge.parameters()])
