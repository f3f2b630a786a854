"""GTR-LSTM's walk, the revising decoder and the prototype pointer against their equations."""

import torch
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_values_and_gradients, dense_gru, lstm_step

from kg2text.nn import GTRLSTM, Memory, PrototypePointer, PrototypeWords, RevisingDecoder
from kg2text.nn.prototype_pointer import NO_NAME, OTHER_NAME


def doubles(*shape):
    return torch.randn(*shape, dtype=torch.double, requires_grad=True)


def test_a_vertex_is_left_only_once_all_its_parents_have_led_to_it_and_a_cycle_is_walked_breadth_first():
    """0 → 2 → 3 and 0 → 1 → 2; the cycle 4 → 5 → 4; and 6 alone."""
    layer, x, labels = GTRLSTM(4).double(), doubles(7, 4), doubles(6, 4)
    edge_index = torch.tensor([[2, 0, 0, 1, 4, 5], [3, 2, 1, 2, 5, 4]])
    zero = torch.zeros(4, dtype=torch.double)

    def visit(vertex, edge=None, parent=(zero, zero)):
        return lstm_step(
            torch.cat([x[vertex], zero if edge is None else labels[edge]]), *parent, *layer.cell.parameters()
        )

    root, one = visit(0), visit(1, 2, visit(0))
    two, five = visit(2, 3, one), visit(5, 4, visit(4))
    three, four = visit(3, 0, two), visit(4, 5, five)
    vertices, edges = [root, one, two, three, four, five, visit(6)], [three, visit(2, 1, root), one, two, five, four]
    dense = torch.stack([hidden for hidden, _ in vertices + edges])
    assert_same_values_and_gradients(torch.cat(layer(x, edge_index, labels)), dense, [x, labels, *layer.parameters()])


def test_the_revision_gate_joins_attention_to_the_title_and_to_the_draft():
    layer, x, rows, start = RevisingDecoder(4).double(), doubles(1, 3, 4), [doubles(2, 4), doubles(5, 4)], doubles(1, 4)
    memories = [Memory(each[None], torch.ones(1, len(each), dtype=torch.bool), start, None) for each in rows]
    hidden, _ = layer.gru(x, start[None])
    title, draft = (
        output(torch.cat([(hidden[0] @ own.T / 2).softmax(1) @ own, hidden[0]], dim=1)).tanh()
        for output, own in zip(layer.outputs, rows, strict=True)
    )
    revised = layer(x, layer.start(memories))[0][0]
    assert_same_values_and_gradients(revised, dense_gru(layer.gate, title, draft), [x, *rows, *layer.parameters()])
    torch.testing.assert_close(layer(x, layer.start(memories[:1]))[0][0], title)


def dense_pointer(layer, log_probs, features, text, words):
    """One step after `text`. Actions from 3 are copies."""
    copies = [action for action in text if action >= 3]
    mass = log_probs.exp()
    for place, (action, kind, before, ahead) in enumerate(words):
        earlier = [word[0] for word in words[:place]]
        matched = max(n for n in range(min(4, place, len(text)) + 1) if earlier[place - n :] == text[len(text) - n :])
        outlook = {OTHER_NAME: 0, NO_NAME: 1}.get(ahead, 2 + (ahead in copies))
        case = layer.cases(features).view(5, 2, 4, 2)[matched, kind - 1, outlook, int([NO_NAME, *copies][-1] == before)]
        score = case + layer.trust(features).sigmoid() * log_probs[action]
        mass = mass + (kind > 0) * score.exp() * (torch.arange(5) == action)
    return (mass / mass.sum()).log()


NAMES = st.sampled_from([OTHER_NAME, NO_NAME, 3, 4])


@given(
    st.lists(st.integers(1, 4), min_size=1, max_size=7),
    st.lists(st.tuples(st.integers(1, 4), st.integers(0, 2), NAMES, NAMES), max_size=9),
)
def test_the_pointer_gives_its_equation_for_a_whole_text_and_step_by_step(text, words):
    layer, actions = PrototypePointer(4, 3, kinds=2).double(), torch.tensor([text])
    log_probs, features = doubles(1, len(text), 5).log_softmax(2), doubles(1, len(text), 4)
    state = layer.start(PrototypeWords(*torch.tensor(words, dtype=torch.long).view(1, -1, 4).unbind(2)))
    dense = [dense_pointer(layer, log_probs[0, t], features[0, t], text[: t + 1], words) for t in range(len(text))]
    torch.testing.assert_close(layer(log_probs, features, actions, state)[0][0], torch.stack(dense))
    for step, expected in enumerate(dense):
        out, state = layer(*(each[:, step : step + 1] for each in (log_probs, features, actions)), state)
        torch.testing.assert_close(out[0, 0], expected)
