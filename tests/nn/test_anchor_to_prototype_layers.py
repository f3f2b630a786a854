from itertools import pairwise

import torch
from hypothesis import given
from hypothesis import strategies as st
from support import (
    assert_same_values_and_gradients,
    dense_attention_sublayer,
    dense_bilstm,
    dense_feedforward,
    lstm_step,
)

from kg2text.nn import GuidanceExtractor, GuidanceGate, TripleAnchor, TripleEncoder


def leaf(*shape):
    return torch.randn(*shape, dtype=torch.double, requires_grad=True)


def test_triple_encoder_matches_equations_1_to_5():
    encoder, x = TripleEncoder(8, types=4, heads=2, layers=2).double(), leaf(2, 5, 8)
    local, overall = torch.tensor([[0, 0, 1, 0, 1], [0, 0, 1, 0, 0]]), torch.tensor([[0, 1, 1, 2, 2], [0, 1, 1, 0, 0]])
    types, lengths = torch.tensor([[0, 1, 2, 3, 1], [0, 2, 3, 0, 0]]), [5, 3]
    dense = []
    for graph, n in enumerate(lengths):
        words = x[graph] + encoder.local_position.weight[local[graph]] + encoder.global_position.weight[overall[graph]]
        z = torch.cat([encoder.cls.weight, words[1:n]])
        for layer, block in enumerate(encoder.blocks):
            keys_and_values = z if layer else encoder.row_type.weight[types[graph, :n]]
            z = dense_feedforward(block.feedforward, dense_attention_sublayer(block.over_source, z, keys_and_values))
        dense.append(z)
    mask = torch.arange(5) < torch.tensor(lengths)[:, None]
    assert_same_values_and_gradients(
        encoder(x, local, overall, types, mask)[mask], torch.cat(dense), [x, *encoder.parameters()]
    )


def test_guidance_extractor_matches_equations_6_to_11():
    extractor, inserted, deleted, summary = GuidanceExtractor(6).double(), leaf(5, 6), leaf(2, 6), leaf(3, 6)
    inserted_graph, deleted_graph = torch.tensor([0, 0, 0, 2, 2]), torch.tensor([2, 2])  # Graph 1 is [DEFAULT].

    def pooled(attention, words, z):
        w, v = attention.score[0].weight, attention.score[2].weight[0]
        scores = [(v @ (w @ torch.cat([word, z])).tanh()).exp() for word in words]
        return sum((score / sum(scores) * word for score, word in zip(scores, words, strict=True)), torch.zeros_like(z))

    dense = []
    for graph, z in enumerate(summary):
        insertion = pooled(extractor.insertion, inserted[inserted_graph == graph], z)
        deletion = pooled(extractor.deletion, deleted[deleted_graph == graph], z)
        dense.append((extractor.output.weight @ torch.cat([insertion, deletion]) + extractor.output.bias).tanh())
    ours = extractor(inserted, inserted_graph, deleted, deleted_graph, summary)
    assert_same_values_and_gradients(ours, torch.stack(dense), [inserted, deleted, summary, *extractor.parameters()])


def test_guidance_gate_matches_equations_16_to_19():
    gate, y, guidance, groups, counts = GuidanceGate(6).double(), leaf(2, 4, 6), leaf(2, 6), leaf(2, 3, 6), [3, 2]
    w_h = torch.cat([gate.from_plan.weight, gate.from_text.weight], dim=1)
    dense = []
    for graph, g in enumerate(guidance):
        states = groups[graph, : counts[graph]]
        c = (g @ gate.match.weight.T @ states.T).softmax(0) @ states
        for y_t in y[graph]:
            g_a = (w_h @ torch.cat([c, g, y_t]) + gate.from_plan.bias).sigmoid()
            dense.append(g_a * g + (1 - g_a) * y_t)
    ours = gate(y, guidance, groups, torch.arange(3) < torch.tensor(counts)[:, None])
    assert_same_values_and_gradients(ours, torch.stack(dense).view(2, 4, 6), [y, guidance, groups, *gate.parameters()])


def dense_anchor(anchor, triples, groups):
    """Eq. 12–15 for one graph: the controller's states, and the cross-entropy of each of its choices."""
    entries = dense_bilstm(
        anchor.bilstm.lstm, torch.cat([anchor.markers.weight[:1], triples, anchor.markers.weight[1:]])
    )
    chosen = [[0], *([1 + triple for triple in group] for group in groups), [len(entries) - 1]]
    w_hidden, w_history = anchor.from_controller.weight.chunk(2, dim=1)
    w_a = torch.cat([w_hidden, anchor.from_entry.weight, w_history], dim=1)
    hidden = cell = history = torch.zeros(6, dtype=torch.double)
    states, losses = [], []
    for now, following in pairwise(chosen):
        s = entries[now].sum(0)
        hidden, cell = lstm_step(s, hidden, cell, *anchor.controller.parameters())
        history = history + s
        states.append(hidden)
        for number, entry in enumerate(entries):
            p = (anchor.score.weight[0] @ (w_a @ torch.cat([hidden, entry, history])).tanh()).sigmoid()
            losses.append(-(p if number in following else 1 - p).log())
    return states, losses


def test_triple_anchor_matches_equations_12_to_15_in_a_batch():
    anchor, x = TripleAnchor(6).double(), leaf(5, 6)
    plan = anchor(x, torch.tensor([4, 0, 1]), group=torch.tensor([1, 0, 2, 0, 0]))
    dense = [dense_anchor(anchor, *each) for each in ((x[:4], [[1, 3], [0], [2]]), (x[:0], []), (x[4:], [[0]]))]
    states = torch.stack([state for each, _ in dense for state in each])
    loss = torch.stack([loss for _, each in dense for loss in each]).mean()
    assert plan.mask.sum(1).tolist() == [4, 1, 2]
    ours, theirs = (torch.cat([a.flatten(), b[None]]) for a, b in ((plan.states[plan.mask], plan.loss), (states, loss)))
    assert_same_values_and_gradients(ours, theirs, [x, *anchor.parameters()])


@given(st.lists(st.integers(0, 7), min_size=1, max_size=4), st.integers(0, 1000), st.sampled_from([0.0, 1.0, 100.0]))
def test_in_use_each_triple_gets_one_group_whatever_else_is_in_the_batch(lengths, seed, scale):
    torch.manual_seed(seed)
    anchor, x = TripleAnchor(6).double(), leaf(sum(lengths), 6)
    anchor.score.weight.data *= scale
    together = anchor(x, torch.tensor(lengths)).group.split(lengths)
    for triples, groups in zip(x.split(lengths), together, strict=True):
        assert set(groups.tolist()) == set(range(len(set(groups.tolist()))))
        assert anchor(triples, torch.tensor([len(triples)])).group.tolist() == groups.tolist()
