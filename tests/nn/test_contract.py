"""What every public layer promises, as PyG's do."""

import copy
import dataclasses
import inspect

import pytest
import torch
from torch_geometric.nn import Sequential

from kg2text import nn

WIDTH = 8
GRAPHS = torch.tensor([0, 0, 0, 1, 1])
EDGES = torch.tensor([[0, 1, 1, 2], [1, 0, 2, 1]])  # Nodes 3 and 4 are isolated.


def floats(*shape):
    return torch.randn(*shape, WIDTH)


def memory():
    mask = torch.tensor([[True, True, True], [True, False, False]])
    return nn.Memory(floats(2, 3), mask, floats(2), torch.tensor([[0, 1, -1], [-1, -1, -1]]))


def phrases():
    return floats(6), torch.tensor([1, 3, 2])


def head_inputs():
    source = memory()
    return floats(2, 4), source, source.membership()


def decoder_inputs(layer):
    return floats(2, 4), layer.start([memory()])


def embedding_inputs(layer):
    source = memory()
    return torch.tensor([[2, 10, 5], [2, 4, 4]]), layer.start(source, source.membership())


def pointer_inputs(layer):
    actions = torch.tensor([[2, 10, 5], [2, 4, 4]])
    words = nn.PrototypeWords(actions, torch.tensor([[0, 1, 2], [0, 0, 0]]), -torch.ones_like(actions), actions)
    return torch.randn(2, 3, 11).log_softmax(2), floats(2, 3), actions, layer.start(words)


def counted(rows):
    return torch.arange(rows).expand(2, -1)


# For each layer: how to make one from its class, and its inputs.
LAYERS = {
    "ActionEmbedding": (lambda c: c(10, WIDTH), embedding_inputs),
    "BiLSTM": (lambda c: c(WIDTH), lambda _: phrases()),
    "BottleneckAdapter": (lambda c: c(WIDTH, 4), lambda _: (floats(5),)),
    "CascadedEncoder": (lambda c: c(WIDTH, 2, 2, 2), lambda _: (floats(5), EDGES, EDGES[0] % 2, GRAPHS)),
    "ChecklistEmbedding": (lambda c: c(10, WIDTH), embedding_inputs),
    "CopyHead": (lambda c: c(WIDTH, WIDTH, 10), lambda _: head_inputs()),
    "GTRLSTM": (lambda c: c(WIDTH), lambda _: (floats(5), EDGES, floats(4))),
    "Graformer": (lambda c: c(WIDTH, 2, 2), lambda _: (floats(5), EDGES, GRAPHS, torch.randn(2, 3, 3).round())),
    "GraphAttentionLayer": (lambda c: c(WIDTH, 2), lambda _: (floats(5), EDGES)),
    "GraphAdapter": (
        lambda c: c(WIDTH, WIDTH, nn.GraphTransformerLayer(WIDTH, 2)),
        lambda _: (floats(3), torch.tensor([[0, 1, 2, 2], [0, 0, 1, 2]]), floats(5), EDGES),
    ),
    "GraphBridge": (lambda c: c(WIDTH, WIDTH), lambda _: (floats(2, 3), memory().mask, counted(3) - 1, memory())),
    "GraphTransformerLayer": (lambda c: c(WIDTH, 2), lambda _: (floats(5), EDGES)),
    "GuidanceExtractor": (
        lambda c: c(WIDTH),
        lambda _: (floats(3), torch.tensor([0, 0, 0]), floats(1), torch.tensor([1]), floats(2)),
    ),
    "GuidanceGate": (lambda c: c(WIDTH), lambda _: (floats(2, 4), floats(2), floats(2, 3), memory().mask)),
    "LSTMDecoder": (lambda c: c(WIDTH, 2), decoder_inputs),
    "LSTMPhraseEncoder": (lambda c: c(WIDTH), lambda _: phrases()),
    "PoolingPhraseEncoder": (lambda c: c(WIDTH), lambda _: phrases()),
    "PrototypePointer": (lambda c: c(WIDTH, 10, 2), pointer_inputs),
    "RevisingDecoder": (lambda c: c(WIDTH), lambda layer: (floats(2, 4), layer.start([memory(), memory()]))),
    "TitleEntityEmbedding": (lambda c: c(10, WIDTH), lambda _: (torch.arange(6), torch.tensor([1, 3, 2]))),
    "TransformerDecoder": (lambda c: c(WIDTH, 2, 2), decoder_inputs),
    "TripleAnchor": (lambda c: c(WIDTH), lambda _: (floats(4), torch.tensor([3, 0, 1]), torch.tensor([0, 1, 0, 0]))),
    "TripleEncoder": (
        lambda c: c(WIDTH, 3, 2, 2),
        lambda _: (floats(2, 3), counted(3), counted(3), counted(3), memory().mask),
    ),
    "WritingHead": (lambda c: c(WIDTH, 10), lambda _: head_inputs()),
}


def taking(parameter):
    return [name for name in LAYERS if parameter in inspect.signature(getattr(nn, name).forward).parameters]


def make(name, kind=None):
    """A layer with no weight left at zero, which would hide all that comes before it."""
    torch.manual_seed(0)
    layer = LAYERS[name][0](kind or getattr(nn, name))
    with torch.no_grad():
        for weight in layer.parameters():
            weight += 0.1 * torch.randn_like(weight)
    return layer


def inputs_of(name, layer):
    torch.manual_seed(1)
    return LAYERS[name][1](layer)


def result(out):
    """The tensor that a layer is for, with the -inf of a phrase that cannot be copied as zero."""
    first = out.states if dataclasses.is_dataclass(out) else out[0] if isinstance(out, tuple) else out
    return first.masked_fill(first == -torch.inf, 0)


def run(name, layer, call=None):
    return result((layer if call is None else call)(*inputs_of(name, layer)))


def test_every_public_layer_is_covered():
    assert set(LAYERS) == {name for name in nn.__all__ if issubclass(getattr(nn, name), torch.nn.Module)}


@pytest.mark.parametrize("name", LAYERS)
def test_reset_parameters_forgets_every_weight(name):
    layer = make(name)
    for weight in layer.parameters():
        torch.nn.init.constant_(weight, torch.nan)
    layer.reset_parameters()
    assert all(weight.isfinite().all() for weight in layer.parameters())


@pytest.mark.parametrize("name", LAYERS)
def test_repr_names_the_class_and_its_width(name):
    assert repr(make(name)).startswith(f"{name}(")
    assert str(WIDTH) in repr(make(name))


@pytest.mark.parametrize("name", LAYERS)
def test_float64(name):
    torch.set_default_dtype(torch.float64)
    try:
        layer = make(name)
        assert run(name, layer).dtype == torch.float64
        inputs = inputs_of(name, layer)
    finally:
        torch.set_default_dtype(torch.float32)
    assert result(layer(*inputs)).dtype == torch.float64


@pytest.mark.parametrize("name", LAYERS)
def test_autocast_is_close_to_float32_and_has_gradients(name):
    layer = make(name)
    with torch.autocast("cpu", torch.bfloat16):
        out = run(name, layer)
    torch.testing.assert_close(out.float(), run(name, layer), atol=0.1, rtol=0.05)
    out.square().sum().backward()
    gradients = [weight.grad for weight in layer.parameters() if weight.grad is not None]
    assert gradients and all(gradient.isfinite().all() for gradient in gradients)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", LAYERS)
def test_compiling_changes_neither_values_nor_gradients(name):
    layer = make(name)
    # aot_eager traces both passes, as the default backend does, and needs no C++ compiler.
    outs = [run(name, layer, call) for call in (layer, torch.compile(layer, backend="aot_eager"))]
    torch.testing.assert_close(*outs)
    weights = list(layer.parameters())
    torch.testing.assert_close(*(torch.autograd.grad(o.sin().sum(), weights, materialize_grads=True) for o in outs))


@pytest.mark.parametrize("name", LAYERS)
def test_in_a_pyg_sequential_and_as_a_copy(name):
    layer = make(name)
    arguments = ", ".join(f"x{number}" for number in range(len(inputs_of(name, layer))))
    model = Sequential(arguments, [(copy.deepcopy(layer), f"{arguments} -> out")])
    torch.testing.assert_close(run(name, layer, model), run(name, layer))


@pytest.mark.parametrize("name", LAYERS)
def test_a_notebook_can_subclass_it_under_the_same_name(name):
    cell = {"__name__": "__main__", "nn": nn, "calls": []}
    exec(
        f"""
class {name}(nn.{name}):
    def forward(self, *inputs):
        calls.append(1)
        return super().forward(*inputs)
""",
        cell,
    )
    torch.testing.assert_close(run(name, make(name, cell[name])), run(name, make(name)))
    assert cell["calls"] == [1]


def test_a_subclass_under_the_same_name_can_change_the_messages_without_changing_its_parent():
    before = run("GraphTransformerLayer", make("GraphTransformerLayer"))
    cell = {"__name__": "__main__", "nn": nn}
    exec(
        "class GraphTransformerLayer(nn.GraphTransformerLayer):\n  def message(self, value_i):\n    return 0 * value_i",
        cell,
    )
    silent, parent = make("GraphTransformerLayer", cell["GraphTransformerLayer"]), make("GraphTransformerLayer")
    x, _ = inputs_of("GraphTransformerLayer", silent)
    torch.testing.assert_close(silent(x, EDGES), parent(x, EDGES[:, :0]))
    torch.testing.assert_close(parent(x, EDGES), before)


@pytest.mark.parametrize("name", taking("edge_index"))
def test_no_edges_at_all(name):
    layer = make(name)
    inputs = dict(zip(inspect.signature(layer.forward).parameters, inputs_of(name, layer), strict=False))
    inputs |= {key: inputs[key][:0] for key in ("edge_type", "edge_attr") if key in inputs}
    out = result(layer(**inputs | {"edge_index": EDGES[:, :0]}))
    assert out.shape == inputs["x"].shape and out.isfinite().all()


@pytest.mark.parametrize("name", taking("return_attention_weights"))
def test_attention_weights_on_request(name):
    layer = make(name)
    *out, weights = layer(*inputs_of(name, layer), return_attention_weights=True)
    torch.testing.assert_close(out[0], run(name, layer))
    if name in ("GraphTransformerLayer", "GraphAttentionLayer"):
        weights = [torch.zeros(3, 2).index_add(0, weights[0][1], weights[1])[..., None]]
    assert weights
    for each in weights:
        torch.testing.assert_close(each.sum(-1), torch.ones(each.shape[:-1]))
        assert each.dim() < 4 or not each[1, ..., 1:].any()  # Padding gets none.


def test_an_lstm_decoders_weights_are_those_that_made_its_context():
    layer = make("LSTMDecoder")
    x, state = inputs_of("LSTMDecoder", layer)
    out, _, (weights,) = layer(x, state, return_attention_weights=True)
    hidden, context = out.chunk(2, dim=2)
    torch.testing.assert_close(context, hidden + (weights @ state.sources[0].values).transpose(1, 2).flatten(2))
