import pytest
import torch
from support import (
    assert_same_values_and_gradients,
    dense_attention,
    dense_attention_sublayer,
    dense_feedforward,
    lstm_step,
)

from kg2text.nn import (
    ActionEmbedding,
    ChecklistEmbedding,
    CopyHead,
    LSTMDecoder,
    Memory,
    TransformerDecoder,
    WritingHead,
)


def leaf(*shape):
    return torch.randn(*shape, dtype=torch.double, requires_grad=True)


def memory_of(lengths, phrase=None):
    """A padded memory, its rows graph by graph, and its leaves."""
    states, summary = leaf(sum(lengths), 8), leaf(len(lengths), 8)
    phrase = torch.tensor(phrase or [-1] * sum(lengths))
    return Memory.from_flat(states, phrase, torch.tensor(lengths), summary), states.split(lengths), states


def test_lstm_decoder_matches_equations_6_and_7():
    decoder, x = LSTMDecoder(8, heads=2, memories=2).double(), leaf(2, 3, 8)
    (graph, graph_rows, nodes), (title, title_rows, words) = memory_of([4, 2]), memory_of([2, 3])
    dense = []
    for row in range(2):
        hidden = cell = graph.summary[row]
        context = torch.zeros(16, dtype=torch.double)
        for step in x[row]:
            hidden, cell = lstm_step(torch.cat([step, context]), hidden, cell, *decoder.cell.parameters())
            pairs = zip(decoder.attention, (graph_rows[row], title_rows[row]), strict=True)
            context = torch.cat(
                [hidden + dense_attention(attention, hidden[None], rows)[0] for attention, rows in pairs]
            )
            dense.append(torch.cat([hidden, context]))
    features, _ = decoder(x, decoder.start([graph, title]))
    leaves = [x, nodes, words, graph.summary, *decoder.parameters()]
    assert_same_values_and_gradients(features, torch.stack(dense).view(2, 3, 24), leaves)


def test_transformer_decoder_matches_the_dense_equations():
    decoder, x = TransformerDecoder(8, heads=2, layers=2).double(), leaf(2, 3, 8)
    memory, rows, states = memory_of([4, 2])
    angles = torch.arange(3.0)[:, None] / 10_000 ** (torch.arange(4.0) / 4)
    dense = []
    for y, own in zip(x + torch.cat([angles.sin(), angles.cos()], 1), rows, strict=True):
        for block in decoder.blocks:
            y = dense_attention_sublayer(block.over_text, y, y, causal=True)
            y = dense_feedforward(block.feedforward, dense_attention_sublayer(block.over_memory, y, own))
        dense.append(y)
    features, _ = decoder(x, decoder.start([memory]))
    assert_same_values_and_gradients(features.float(), torch.stack(dense).float(), [x, states, *decoder.parameters()])


@pytest.mark.parametrize("kind", [LSTMDecoder, TransformerDecoder])
def test_steps_with_reordered_rows_equal_one_pass(kind):
    decoder, x = kind(8, heads=2).double(), leaf(2, 4, 8)
    start = decoder.start([memory_of([4, 2])[0]])
    whole, _ = decoder(x, start)
    rows = torch.tensor([1, 1, 0])
    state = decoder(x[:, :2], start)[1].select(rows)
    for step in (2, 3):
        features, state = decoder(x[rows, step : step + 1], state)
        torch.testing.assert_close(features[:, 0], whole[rows, step])


def test_copy_head_matches_equations_8_and_9():
    head, features = CopyHead(12, 8, vocabulary_size=5).double(), leaf(2, 3, 12)
    phrases = [[0, 2, 1, 2, -1], [1, 0]]
    memory, rows, states = memory_of([5, 2], [*phrases[0], *phrases[1]])
    dense = torch.zeros(2, 3, 8, dtype=torch.double)
    for graph, own in enumerate(phrases):
        p = (features[graph] @ head.switch.weight.T + head.switch.bias).sigmoid()
        dense[graph, :, :5] = (1 - p) * (features[graph] @ head.write.weight.T + head.write.bias).softmax(1)
        copyable = [at for at, phrase in enumerate(own) if phrase >= 0]
        alpha = (features[graph] @ head.query.weight.T @ rows[graph][copyable].T / 8**0.5).softmax(1)
        for column, at in enumerate(copyable):
            dense[graph, :, 5 + own[at]] += p[:, 0] * alpha[:, column]
    ours = head(features, memory, memory.membership()).exp()
    assert_same_values_and_gradients(ours, dense, [features, states, *head.parameters()])


@pytest.mark.parametrize("head", [CopyHead(8, 8, 5), WritingHead(8, 5)])
def test_a_graph_with_nothing_to_copy_still_gets_a_distribution(head):
    memory, _, _ = memory_of([2, 1], [0, 1, -1])
    probabilities = head.double()(leaf(2, 3, 8), memory, memory.membership()).exp()
    torch.testing.assert_close(probabilities.sum(2), torch.ones(2, 3, dtype=torch.double))
    assert not probabilities[1, :, 5:].any()


@pytest.mark.parametrize("kind", [ActionEmbedding, ChecklistEmbedding])
def test_an_action_is_embedded_as_its_subword_or_its_phrase(kind):
    embedding = kind(5, 8).double()
    memory, (rows,), states = memory_of([4], [0, 1, 0, -1])
    phrases = [embedding.copied((rows[0] + rows[2]) / 2), embedding.copied(rows[1])]
    dense = torch.stack([embedding.subwords.weight[3], phrases[1], embedding.subwords.weight[0], phrases[0]])
    if kind is ChecklistEmbedding:
        first, second = map(embedding.owed, phrases)
        dense = dense + torch.stack([first + second, first, first, 0 * first])
    ours, _ = embedding(torch.tensor([[3, 6, 0, 5]]), embedding.start(memory, memory.membership()))
    assert_same_values_and_gradients(ours[0], dense, [states, *embedding.parameters()])
