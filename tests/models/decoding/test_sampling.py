import json
from collections import Counter

import pytest
import torch
from support import save_examples, tiny_config, toy_examples

import kg2text
from kg2text import InputError
from kg2text.graphs.vocabulary import END
from kg2text.models.decoding.generation import Generation, _joined
from kg2text.models.decoding.sampling import Sampler, Sampling

EXAMPLES = toy_examples(3, seed=5)


class Fixed:
    vocabulary_size = 4

    def step(self, actions, state):
        return torch.tensor([0.15, 0.5, 0.05, 0.3]).log().repeat(len(actions), 1), state


@pytest.mark.parametrize(
    ("sampling", "weights"),
    [
        (Sampling(), [0.15, 0.5, 0.05, 0.3]),
        (Sampling(temperature=0.5), [0.15**2, 0.5**2, 0.05**2, 0.3**2]),
        (Sampling(top_p=0.7), [0, 0.5, 0, 0.3]),
    ],
)
def test_actions_are_drawn_as_often_as_they_should_be(sampling, weights):
    noisy, _ = Sampler(Fixed(), sampling, torch.Generator().manual_seed(0)).step(torch.zeros(20_000), None)
    counts = Counter(noisy.argmax(1).tolist())
    assert [counts[action] / 20_000 for action in range(4)] == pytest.approx(
        [w / sum(weights) for w in weights], abs=0.01
    )


def test_samples_differ_and_come_again_with_their_seed(toy_folder):
    model = kg2text.load(toy_folder)
    first, again, other = (kg2text.generate(model, EXAMPLES, n_best=4, temperature=3, seed=s) for s in (1, 1, 2))
    assert first == again != other and all(len(set(own)) == 4 for own in first)
    assert kg2text.generate(model, EXAMPLES, top_p=1e-6, coverage=False) == kg2text.generate(
        model, EXAMPLES, beam=1, coverage=False
    )


def test_an_n_best_list_starts_with_the_best_and_keeps_its_lines(toy_folder, tmp_path, cli):
    data = save_examples(tmp_path / "data.jsonl", EXAMPLES)
    records = list(
        map(json.loads, cli("generate", data, "--model", toy_folder, "--n-best", 3, "--json").out.splitlines())
    )
    assert [each["texts"][0] for each in records] == kg2text.generate(kg2text.load(toy_folder), EXAMPLES)
    assert all(len(set(each["texts"])) == len(each["scores"]) > 1 for each in records)
    assert all(each["scores"] == sorted(each["scores"], reverse=True) for each in records)
    assert cli("generate", data, "--model", toy_folder, "--n-best", 3).out.split("\n")[:9:3] == [
        e["text"] for e in records
    ]


def test_sentences_are_joined_in_their_best_ways():
    parts = [Generation(("a", "b", "c"), scores=(-1, -2, -9)), Generation(("x", "y"), scores=(-1, -4))]
    joined = _joined(parts, [[0], [1]])
    assert (joined.candidates, joined.scores) == (("a x", "b x", "a y"), (-2, -3, -5))


@pytest.mark.parametrize(
    "options", [{"n_best": 0}, {"n_best": 3, "beam": 2}, {"sample": True, "beam": 2}, {"temperature": 0}, {"top_p": 2}]
)
def test_a_search_that_cannot_be_is_refused(toy_folder, options):
    with pytest.raises(InputError):
        kg2text.generate(kg2text.load(toy_folder), EXAMPLES, **options)


def test_no_text_ends_before_its_least_length():
    model = kg2text.new_model(tiny_config("transformer", coverage=False, min_length=9, max_length=12), EXAMPLES)
    step, asked = model.network.eval().step, []

    def eager_to_end(actions, state):
        log_probs, state = step(actions, state)
        asked.append(actions)
        return log_probs.index_fill(1, torch.tensor([END]), 0), state

    model.network.step = eager_to_end
    kg2text.generate(model, EXAMPLES[:1], beam=1)
    assert len(asked) == 9 + 1
