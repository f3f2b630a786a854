import pytest
import torch
from support import save_examples, toy_examples, untrained_with_corpus

import kg2text
from kg2text import InputError
from kg2text.graphs.vocabulary import START
from kg2text.models.decoding.ensemble import Ensemble

EXAMPLES = toy_examples(6)


def test_an_ensemble_gives_the_mean_probability_whatever_its_members_retrieve():
    members = [untrained_with_corpus(name, EXAMPLES) for name in ("anchor-to-prototype", "nmt")]
    networks, batches = (
        [model.network.eval() for model, _ in members],
        [corpus.batch(range(3)) for _, corpus in members],
    )
    ensemble, start = Ensemble(networks, batches), torch.full((3,), START)
    alone = [
        network.step(start, network.start(batch))[0].exp() for network, batch in zip(networks, batches, strict=True)
    ]
    torch.testing.assert_close(ensemble.step(start, ensemble.start(batches[0]))[0].exp(), sum(alone) / 2)
    models = [model for model, _ in members]
    assert kg2text.generate(models, EXAMPLES) not in [kg2text.generate(model, EXAMPLES) for model in models]


def test_a_model_twice_writes_what_it_writes_once(cli, toy_folder, tmp_path):
    path = save_examples(tmp_path / "test.jsonl", EXAMPLES)
    once, twice = (cli("generate", path, *["--model", toy_folder] * count) for count in (1, 2))
    assert twice.status == 0 and twice.out == once.out


def test_models_with_other_vocabularies_are_refused(toy_folder):
    with pytest.raises(InputError, match="models 1 and 2 have different vocabularies"):
        kg2text.generate([kg2text.load(toy_folder), kg2text.load("small")], EXAMPLES)
