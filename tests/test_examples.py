import runpy
import sys

import pytest
import safetensors.torch
from support import ROOT, mills_by_river, save_examples, toy_examples

import kg2text


@pytest.fixture
def run_example(monkeypatch, capsys):
    def run(name, *arguments):
        path = ROOT / "examples" / name
        assert len(path.read_text().splitlines()) < 50
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(path), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run


@pytest.fixture
def splits(tmp_path):
    return [save_examples(tmp_path / f"{n}.jsonl", toy_examples(count, seed=n)) for n, count in enumerate((60, 3, 4))]


def test_my_own_layer_against_gat(run_example, splits, tmp_path):
    *table, text = run_example("compare_my_layer.py", *splits, tmp_path / "out", 2)
    assert [row.split()[1] for row in table[2:]] == ["GatedMean", "gat"]
    assert text == (tmp_path / "out/GatedMean/seed-0/test.txt").read_text().splitlines()[0]


def test_a_model_of_parts_of_both_papers(run_example, splits, tmp_path, cli):
    _, score = run_example("mixed_model.py", *splits[:2], tmp_path / "out", 25)
    assert float(score.removeprefix("BLEU ")) > 30
    assert "PlannedGraph" not in (tmp_path / "out/config.json").read_text()
    with pytest.raises(kg2text.InputError, match="own classes"):
        kg2text.load(tmp_path / "out")
    assert "own classes" in cli("generate", splits[1], "--model", tmp_path / "out").err


def test_my_own_encoder_in_front_of_a_language_model(run_example, tiny_causal, tmp_path):
    data, name = save_examples(tmp_path / "few.jsonl", toy_examples(4)), "encoder_for_a_language_model.py"
    run_example(name, data, data, tmp_path / "out", tiny_causal)
    saved = safetensors.torch.load_file(tmp_path / "out/model.safetensors")
    assert "encoder.layers.0.lin_l.weight" in saved and not any("embed_tokens" in name for name in saved)
    assert len(list(filter(None, (ROOT / "examples" / name).read_text().splitlines()))) < 10


def test_a_plain_node_classifier(run_example):
    (line,) = run_example("node_classifier.py")
    assert float(line.split()[-1]) > 0.6  # Guessing the largest class gives 0.42.


def test_from_turtle_to_a_classifier(run_example, write):
    turtle, labels = mills_by_river()
    table = write("labels.csv", "mill,label\n" + "\n".join(map(",".join, labels.items())))
    assert run_example("classify_entities.py", write("mills.ttl", turtle), table) == ["Test accuracy 1.00"]
