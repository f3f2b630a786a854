"""Two real processes on the CPU."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
import safetensors.torch
import torch
from support import TINY, save_examples, tiny_config, toy_examples, untrained_with_corpus

import kg2text

TRAIN, DEV = toy_examples(40), toy_examples(5, seed=1)
SETTINGS = TINY | {"optimizer": "sgd", "learning_rate": 0.3, "batch_tokens": 350}
TORCHRUN = ["torch.distributed.run", "--standalone", "--local-addr=127.0.0.1", "--nproc-per-node=2"]


def launch(folder, *options, config="graphwriter", **environment):
    """The exit status, and each process's notes."""
    paths = [
        f"--{name}={save_examples(folder / f'{name}.jsonl', split)}" for name, split in (("train", TRAIN), ("dev", DEV))
    ]
    settings = [f"--set={key}={value}" for key, value in SETTINGS.items()]
    command = [Path(__file__).with_name("launched.py"), "train", config, *paths, *settings, *options]
    done = subprocess.run(
        [sys.executable, "-m", *TORCHRUN, *command, "--out", folder / "run", "--device=cpu"],
        env=os.environ | {"NOTES": str(folder), "OMP_NUM_THREADS": "1"} | environment,
        timeout=300,
    )
    return done.returncode, [
        list(map(json.loads, (folder / f"rank-{n}.jsonl").read_text().splitlines())) for n in range(2)
    ]


def weights_and_log(folder):
    log = [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]
    scores = [[entry[key] for key in ("step", "loss", "dev_loss", "dev_bleu") if key in entry] for entry in log]
    return safetensors.torch.load_file(folder / "model.safetensors"), torch.tensor(scores)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two")
    status, notes = launch(folder)
    assert status == 0
    return folder / "run", notes


def test_every_example_is_seen_once_an_epoch_though_the_batches_are_odd(unbroken):
    _, notes = unbroken
    assert len(untrained_with_corpus("graphwriter", TRAIN)[1].plan_epoch(350, random.Random("0/0"))) % 2 == 1
    for epoch in range(2):
        shares = [[n for e in own if e.get("epoch") == epoch and e["counts"] for n in e["numbers"]] for own in notes]
        assert all(shares) and sorted(shares[0] + shares[1]) == list(range(len(TRAIN)))


def test_two_processes_match_one_with_twice_the_batch(unbroken, tmp_path):
    kg2text.train(tiny_config(**SETTINGS, accumulate=2), TRAIN, DEV, tmp_path, device="cpu")
    torch.testing.assert_close(weights_and_log(unbroken[0]), weights_and_log(tmp_path))


def test_a_language_model_trains_alike_in_two_processes(tiny_causal, tmp_path):
    pytest.importorskip("peft")
    own = {"base_model": str(tiny_causal), "steps": 2, "lora_rank": 2, "evaluations": 1, "max_length": 4}
    assert launch(tmp_path, *(f"--set={key}={value}" for key, value in own.items()), config="lm")[0] == 0
    kg2text.train("lm", TRAIN, DEV, tmp_path / "one", settings=SETTINGS | own | {"accumulate": 2}, device="cpu")
    torch.testing.assert_close(weights_and_log(tmp_path / "run"), weights_and_log(tmp_path / "one"))


def test_only_one_process_writes(unbroken):
    assert [any("wrote" in entry for entry in own) for own in unbroken[1]] == [True, False]


def test_a_killed_run_resumes_to_the_same_weights(unbroken, tmp_path):
    first_epoch = int(weights_and_log(unbroken[0])[1][0, 0])
    assert launch(tmp_path, DIE_AT=str(first_epoch + 1))[0] != 0
    status, notes = launch(tmp_path, "--resume")
    assert status == 0 and sum(entry.get("epoch") == 0 for entry in notes[0]) == first_epoch
    torch.testing.assert_close(weights_and_log(tmp_path / "run"), weights_and_log(unbroken[0]), rtol=0, atol=0)
