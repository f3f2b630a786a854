import torch
from support import assert_same_values_and_gradients, dense_bilstm

from kg2text.nn import BiLSTM, LSTMPhraseEncoder, PoolingPhraseEncoder

LENGTHS = torch.tensor([2, 6, 1, 3])


def phrases():
    return torch.randn(int(LENGTHS.sum()), 6, dtype=torch.double, requires_grad=True)


def test_bilstm_gives_each_sequence_its_own_states():
    layer, x = BiLSTM(6).double(), phrases()
    dense = torch.cat([dense_bilstm(layer.lstm, rows) for rows in x.split(LENGTHS.tolist())])
    assert_same_values_and_gradients(layer(x, LENGTHS)[0], dense, [x, *layer.parameters()])


def test_a_phrase_is_the_last_state_of_each_direction():
    layer, x = LSTMPhraseEncoder(6).double(), phrases()
    states = [dense_bilstm(layer.bilstm.lstm, rows) for rows in x.split(LENGTHS.tolist())]
    dense = torch.stack([torch.cat([each[-1, :3], each[0, 3:]]) for each in states])
    assert_same_values_and_gradients(layer(x, LENGTHS), dense, [x, *layer.parameters()])


def test_pooling_is_a_gated_sum():
    layer, x = PoolingPhraseEncoder(6, distances=4).double(), phrases()
    dense = [
        sum(2 * layer.gate.weight[min(back, 3)].sigmoid() * row for back, row in enumerate(rows.flip(0)))
        / len(rows) ** 0.5
        for rows in x.split(LENGTHS.tolist())
    ]
    assert_same_values_and_gradients(layer(x, LENGTHS), torch.stack(dense), [x, *layer.parameters()])
