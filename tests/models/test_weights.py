import pytest
import safetensors.torch
import torch
from support import tiny_config, toy_examples

import kg2text
from kg2text import InputError, nn
from kg2text.models import GraphEncoder, Model

EXAMPLES = toy_examples(12)


def build(config, vocabulary):
    """Its words are frozen and the same each time, as pretrained ones are. Its kinds are frozen and random."""
    width = config.width
    words = torch.nn.Embedding.from_pretrained(torch.arange(len(vocabulary.words) * width).view(-1, width).sin())
    encoder = GraphEncoder(vocabulary, width, nn.PoolingPhraseEncoder(width), [], words=words)
    encoder.kinds.requires_grad_(False)
    decoder = nn.TransformerDecoder(width, layers=1)
    return kg2text.GraphToText(
        encoder, nn.ActionEmbedding(vocabulary.size, width), decoder, nn.CopyHead(width, width, vocabulary.size)
    )


def test_only_the_frozen_weights_that_come_again_are_left_out(tmp_path):
    config = tiny_config(steps=2, evaluations=1, dev_metric="loss")
    model = kg2text.train(config, EXAMPLES, EXAMPLES, tmp_path / "run", build=build)
    saved = safetensors.torch.load_file(tmp_path / "run/model.safetensors")
    assert "encoder.words.weight" not in saved and "encoder.kinds.weight" in saved
    torch.testing.assert_close(
        kg2text.load(tmp_path / "run", build=build).network.state_dict(), model.network.state_dict()
    )

    safetensors.torch.save_file(model.network.state_dict(), tmp_path / "run/model.safetensors")  # As format 2 had them.
    torch.testing.assert_close(
        kg2text.load(tmp_path / "run", build=build).network.state_dict(), model.network.state_dict()
    )


def test_save_keeps_a_frozen_weight_that_was_changed_and_overwrites_nothing(tmp_path):
    config, vocabulary = tiny_config(), kg2text.GraphTextDataset(EXAMPLES).vocabulary
    model = Model(config, vocabulary, build(config, vocabulary))
    model.network.encoder.words.weight.add_(1)
    with pytest.raises(InputError, match="as build"):
        kg2text.save(model, tmp_path / "run")
    assert not list(tmp_path.iterdir())
    kg2text.save(model, tmp_path / "run", build=build)
    torch.testing.assert_close(
        kg2text.load(tmp_path / "run", build=build).network.state_dict(), model.network.state_dict()
    )
    with pytest.raises(InputError, match="not an empty folder"):
        kg2text.save(model, tmp_path / "run", build=build)
