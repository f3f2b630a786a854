import json

import pytest
from support import tiny_config, toy_examples

from kg2text import InputError, train


def test_tensorboard_gets_every_step_and_evaluation(tmp_path):
    events = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    config = tiny_config(steps=4, evaluations=2, dev_metric="loss", trackers="tensorboard")
    train(config, toy_examples(12), toy_examples(2), tmp_path)
    logged = events.EventAccumulator(str(tmp_path / "logs/kg2text")).Reload()
    own = [json.loads(line)["dev_loss"] for line in (tmp_path / "metrics.jsonl").read_text().splitlines()]
    assert [each.step for each in logged.Scalars("step_loss")] == [1, 2, 3, 4]
    assert [each.value for each in logged.Scalars("dev_loss")] == pytest.approx(own)


@pytest.mark.parametrize(("name", "cause"), [("tensorbored", "unknown tracker"), ("dvclive", "not installed")])
def test_a_tracker_that_is_not_there_is_refused_at_once(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        train(tiny_config(trackers=name), "no such file", "nor this", tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_tracker_that_cannot_start_leaves_no_folder(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("no login")

    monkeypatch.setattr("accelerate.Accelerator.init_trackers", refuse)
    with pytest.raises(InputError, match=r"a tracker cannot start \(no login\)"):
        train(tiny_config(steps=1), toy_examples(4), toy_examples(2), tmp_path / "run")
    assert not (tmp_path / "run").exists()
