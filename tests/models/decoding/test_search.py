import itertools
import math
from dataclasses import dataclass

import pytest
import torch
from support import tiny_config, toy_examples
from torch_geometric.data import Batch

from kg2text.graphs import KnowledgeGraph, to_data
from kg2text.graphs.pairs import align
from kg2text.graphs.vocabulary import END, PAD, START, UNKNOWN
from kg2text.models.decoding import search
from kg2text.models.decoding.generation import write_candidates
from kg2text.models.decoding.search import Search, beam_search, length_limits
from kg2text.models.folder import load
from kg2text.nn.rows import Rows
from kg2text.training.setup import new_model

GRAPHS = [example.graph for example in toy_examples(7, seed=5)]


def untrained(name):
    model = new_model(tiny_config(name), align(toy_examples(20)))
    model.network.double().eval()
    return model


def batch_of(model, graphs):
    return Batch.from_data_list([to_data(graph, model.vocabulary) for graph in graphs])


@pytest.mark.parametrize("name", ["graphwriter", "transformer", "toy"])
def test_beam_one_is_greedy(name, toy_folder):
    model = load(toy_folder) if name == "toy" else untrained(name)
    found = beam_search(model.network, batch_of(model, GRAPHS), Search(beam=1, no_repeat=0))
    for graph, (hypothesis,) in zip(GRAPHS, found, strict=True):
        batch = batch_of(model, [graph])
        state, actions = model.network.start(batch), [START]
        while len(actions) < length_limits(batch):
            log_probs, state = model.network.step(torch.tensor(actions[-1:]), state)
            banned = [PAD, UNKNOWN, START] + [END] * (len(actions) == 1)
            if (action := int(log_probs[0].index_fill(0, torch.tensor(banned), -math.inf).argmax())) == END:
                break
            actions.append(action)
        assert hypothesis.actions == actions[1:]


@pytest.mark.parametrize("name", ["graphwriter", "anchor-to-prototype", "editvec", "small"])
def test_batch_size_does_not_change_the_output(name):
    model = untrained(name)
    assert write_candidates(model, GRAPHS[:4], beam=3, batch_nodes=1) == write_candidates(model, GRAPHS[:4], beam=3)


@dataclass(frozen=True)
class NoState(Rows):
    pass


class Bigrams:
    """A model whose next action depends on the last alone. It has the subwords 4 and 5, and three phrases."""

    vocabulary_size = 6

    def __init__(self, table):
        self.table = table.log_softmax(1)

    def start(self, batch):
        return NoState()

    def step(self, actions, state):
        return self.table[actions], state


def search_bigrams(table, **settings):
    graph = KnowledgeGraph.from_triples([("A", "p", "B")])
    return beam_search(Bigrams(table), batch_of(untrained("nmt"), [graph]), Search(**settings))[0]


@pytest.mark.parametrize("seed", range(4))
def test_a_wide_beam_finds_the_likeliest_text_and_scores_it_by_length(seed):
    torch.manual_seed(seed)
    table = torch.randn(9, 9)
    log_probs = table.log_softmax(1)

    def total(actions):
        return float(sum(log_probs[a, b] for a, b in itertools.pairwise([START, *actions, END])))

    texts = [list(each) for n in (1, 2, 3) for each in itertools.product(range(4, 9), repeat=n)]
    assert search_bigrams(table, beam=200, length_penalty=0, no_repeat=0)[0].actions == max(texts, key=total)
    for score, actions in search_bigrams(table, beam=3, length_penalty=0.7):
        assert score == pytest.approx(total(actions) / (len(actions) + 1) ** 0.7, rel=1e-4)


def test_no_run_of_actions_repeats():
    table = torch.zeros(9, 9)
    table[:, END], table[4, 5], table[5, 4], table[START, 4] = -9, 5, 5, 5
    assert search_bigrams(table, beam=1, no_repeat=0)[0].actions[:6] == [4, 5] * 3
    actions = search_bigrams(table, beam=1, no_repeat=3)[0].actions
    runs = list(zip(actions, actions[1:], actions[2:], strict=False))
    assert actions[:4] == [4, 5] * 2
    assert len(runs) == len(set(runs))


def test_coverage_names_each_entity_once_before_the_end():
    table = torch.zeros(9, 9)
    table[:, END], table[:, 6] = 9, 3
    assert search_bigrams(table)[0].actions == [6]
    assert all(actions.count(6) == actions.count(7) == 1 for _, actions in search_bigrams(table, coverage=True))


@pytest.mark.parametrize("name", ["graphwriter", "anchor-to-prototype", "small"])
def test_looking_only_now_and_then_for_finished_graphs_finds_the_same_texts(name, monkeypatch):
    model = untrained(name)
    expected = write_candidates(model, GRAPHS, beam=3)
    monkeypatch.setattr(search, "_steps_between_looks", lambda device: 8)
    assert write_candidates(model, GRAPHS, beam=3) == expected
