import sys
from types import SimpleNamespace

import pytest
import torch
from hypothesis import settings
from support import PREFIXES, tiny_config, toy_examples

import kg2text
from kg2text.cli import main
from kg2text.training.loop import train

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")
torch.set_num_threads(1)


@pytest.fixture(autouse=True)
def _seed():
    torch.manual_seed(0)


@pytest.fixture
def write(tmp_path):
    """Save text or bytes under a name, and return the path."""

    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def describe(write):
    """Describe some Turtle, by templates unless a model is named."""
    return lambda turtle, **options: kg2text.describe(
        write("graph.ttl", PREFIXES + turtle), **{"model": "template"} | options
    )


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command line in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["kg2text", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run


@pytest.fixture(scope="session")
def toy_folder(tmp_path_factory):
    """A small GraphWriter that has learned the toy data. Tests must not change the folder."""
    folder = tmp_path_factory.mktemp("models") / "toy"
    config = tiny_config(width=32, epochs=8, dropout=0.0, learning_rate=0.01, min_count=3, dev_metric="loss")
    train(config, toy_examples(200), toy_examples(10, seed=1), folder)
    return folder
