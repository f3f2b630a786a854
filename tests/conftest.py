import string
import sys
from types import SimpleNamespace

import pytest
import torch
from hypothesis import settings
from support import PREFIXES, tiny_config, toy_examples
from tiny_models import save_tiny
from tokenizers import Tokenizer, models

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


@pytest.fixture(scope="session")
def tiny_t5(tmp_path_factory):
    """A folder with a random T5 of other sizes than t5-small, which spells by letters and a few words."""
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("t5")
    words = ["▁lies", "▁in", "▁belongs", "▁to", "▁turns", "▁out", "▁owner", "▁Mill"]
    pieces = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, ".", ",", *words]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 2))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    sizes = {"d_model": 24, "d_kv": 5, "num_heads": 3, "d_ff": 32, "num_layers": 2, "num_decoder_layers": 3}
    torch.manual_seed(0)
    config = transformers.T5Config(vocab_size=len(pieces), decoder_start_token_id=0, **sizes)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tiny_causal(tmp_path_factory):
    pytest.importorskip("peft")
    return save_tiny("llama", tmp_path_factory.mktemp("llama"))


@pytest.fixture(scope="session")
def tiny_seq2seq(tmp_path_factory):
    pytest.importorskip("peft")
    return save_tiny("bart", tmp_path_factory.mktemp("bart"))
