import json
import random
from dataclasses import replace

import pytest
import safetensors.torch
import torch
from support import tiny_config, toy_examples

from kg2text import InputError
from kg2text.api.generation import generate
from kg2text.graphs import Reference
from kg2text.graphs.data import ENTITY, FORWARD, REVERSE
from kg2text.graphs.pairs import align
from kg2text.models.config import load_config
from kg2text.models.folder import load
from kg2text.training import loop
from kg2text.training.corpus import Corpus, hide_words
from kg2text.training.loop import train
from kg2text.training.optimizers import learning_rate, orthogonalise
from kg2text.training.setup import new_model

TRAIN, DEV = toy_examples(40), toy_examples(4, seed=1)


def weights(folder):
    return safetensors.torch.load_file(folder / "model.safetensors")


def log(folder):
    return [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]


def test_a_trained_model_writes_about_names_that_it_never_saw(toy_folder):
    examples = toy_examples(20, seed=9)
    for example, output in zip(examples, generate(load(toy_folder), [each.graph for each in examples]), strict=True):
        assert sorted(output[:-1].split(". ")) == sorted(example.references[0].text[:-1].split(". "))


@pytest.mark.parametrize(
    ("name", "optimizer"), [("graphwriter", "sgd"), ("anchor-to-prototype", "muon"), ("small", "adamw")]
)
def test_an_interrupted_run_resumes_to_the_same_weights(name, optimizer, tmp_path, monkeypatch):
    config = tiny_config(name, optimizer=optimizer, epochs=3, accumulate=2, dev_metric="loss")
    train(config, TRAIN, DEV, tmp_path / "whole")
    stop_at, update = log(tmp_path / "whole")[0]["step"] + 1, loop._Run._update

    def interrupted(run, *arguments):
        loss = update(run, *arguments)
        if run.standing.step == stop_at:
            raise KeyboardInterrupt
        return loss

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop._Run, "_update", interrupted)
        train(config, TRAIN, DEV, tmp_path / "broken")
    train(config, TRAIN, DEV, tmp_path / "broken", resume=True, minutes=0)
    train(config, TRAIN, DEV, tmp_path / "broken", resume=True)
    torch.testing.assert_close(weights(tmp_path / "broken"), weights(tmp_path / "whole"), rtol=0, atol=0)
    assert [entry["score"] for entry in log(tmp_path / "broken")] == [
        entry["score"] for entry in log(tmp_path / "whole")
    ]


def test_accumulating_small_batches_equals_one_large_batch(tmp_path):
    config = tiny_config(
        optimizer="sgd", dropout=0.0, hide_names=0.0, hide_predicates=0.0, learning_rate=0.5, dev_metric="loss"
    )
    train(config.updated({"batch_tokens": 100_000}), TRAIN, DEV, tmp_path / "large")
    train(config.updated({"batch_tokens": 90, "accumulate": 100}), TRAIN, DEV, tmp_path / "small")
    torch.testing.assert_close(weights(tmp_path / "small"), weights(tmp_path / "large"))


def test_the_best_weights_are_kept_and_patience_ends_the_run(tmp_path, monkeypatch):
    scores, seen = iter([1.0, 3.0, 2.0, 2.5, 9.0]), []

    def score(run, *_):
        seen.append(loop.weights_of(run.model.network))
        return {"score": next(scores)}

    monkeypatch.setattr(loop._Run, "_score", score)
    train(tiny_config(epochs=9, patience=2), TRAIN, DEV, tmp_path / "run")
    assert [entry["epoch"] for entry in log(tmp_path / "run")] == [1, 2, 3, 4]
    torch.testing.assert_close(weights(tmp_path / "run"), seen[1], rtol=0, atol=0)


def test_nothing_is_overwritten_and_a_resumed_run_must_be_the_same_run(toy_folder, tmp_path):
    config, out = tiny_config(dev_metric="loss"), tmp_path / "run"
    for resume in (False, True):
        with pytest.raises(InputError, match="finished run"):
            train(config, TRAIN, DEV, toy_folder, resume=resume)
    assert train(config, TRAIN, DEV, out, minutes=0).config == config
    with pytest.raises(InputError, match="add --resume"):
        train(config, TRAIN, DEV, out)
    with pytest.raises(InputError, match="started with seed=0"):
        train(config.updated({"seed": 1}), TRAIN, DEV, out, resume=True)
    with pytest.raises(InputError, match="other data"):
        train(config, TRAIN[1:], DEV, out, resume=True)
    with pytest.raises(InputError, match="not an empty folder"):
        train(config, TRAIN, DEV, tmp_path)


def test_divergence_is_reported(tmp_path):
    with pytest.raises(InputError, match="diverged"):
        train(tiny_config(optimizer="sgd", learning_rate=1e30, dev_metric="loss"), TRAIN, DEV, tmp_path / "run")


def corpus():
    pairs = align(TRAIN)
    return Corpus(pairs, new_model(tiny_config(), pairs).vocabulary)


@pytest.mark.parametrize("budget", [1, 100, 10_000])
def test_an_epoch_holds_each_pair_once_within_the_budget(budget):
    data = corpus()
    batches = data.plan_epoch(budget, random.Random(0))
    assert sorted(number for batch in batches for number in batch) == list(range(40))
    assert all(len(batch) == 1 or len(batch) * max(data.sizes[n] for n in batch) <= budget for batch in batches)


def test_long_texts_are_batched_by_their_own_length_whatever_their_graphs():
    texts = [Reference("it grinds corn . " * (10 + 30 * (number % 2))) for number in range(len(TRAIN))]
    pairs = align([replace(example, references=(text,)) for example, text in zip(TRAIN, texts, strict=True)])
    data = Corpus(pairs, new_model(tiny_config(), pairs).vocabulary)
    batches = data.plan_epoch(5 * max(data.sizes), random.Random(0))
    assert sum(len({data.target_lengths[number] for number in batch}) > 1 for batch in batches) <= 1


def test_only_what_the_target_copies_is_hidden():
    plain, hidden = corpus().batch(range(40)), hide_words(corpus().batch(range(40)), names=1.0, predicates=1.0)
    kind, changed = plain.node_kind.repeat_interleave(plain.node_length), plain.token != hidden.token
    assert changed[kind == ENTITY].any()
    assert not changed[(kind == FORWARD) | (kind == REVERSE)].any()  # The toy texts never use a predicate's word.


def test_the_papers_rate_falls_from_a_quarter_to_a_twentieth_and_restarts():
    rates = [learning_rate(load_config("graphwriter-paper"), 9, 100, epochs) for epochs in (0, 2.5, 4.9999, 5)]
    assert rates == pytest.approx([0.25, 0.15, 0.05, 0.25])


@pytest.mark.parametrize("shape", [(8, 20), (20, 8)])
def test_orthogonalising_keeps_the_singular_vectors_and_levels_their_values(shape):
    matrix = torch.randn(shape)
    left, _, right = torch.linalg.svd(matrix, full_matrices=False)
    inner = left.T @ orthogonalise(matrix) @ right.T
    torch.testing.assert_close(inner, inner.diag().diag(), atol=1e-4, rtol=0)
    assert ((inner.diag() - 1).abs() < 0.35).all()


def test_a_sentence_writers_checkpoint_of_format_1_resumes_and_is_then_held_to_its_data(tmp_path, monkeypatch):
    config = tiny_config("small")
    with monkeypatch.context() as patch:
        patch.setattr("kg2text.training.material.SENTENCES_MARK", "")  # Format 1's fingerprints had no mark.
        train(config, TRAIN, DEV, tmp_path, minutes=0)
    (tmp_path / "wordings.json").write_text('{"words": {}, "cues": {}, "taught": []}')
    train(config, TRAIN, DEV, tmp_path, resume=True, minutes=0)
    assert "belongs to" in (tmp_path / "wordings.json").read_text()
    with pytest.raises(InputError, match="other data"):
        train(config, TRAIN[1:], DEV, tmp_path, resume=True)
