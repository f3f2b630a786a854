import csv
import json
import shutil
import sys

import pytest
import safetensors.torch
import torch
from support import TINY, save_examples, tiny_config, toy_examples
from torch_geometric.nn import GATConv, GCNConv, GPSConv, SAGEConv

import kg2text
from kg2text import InputError, nn
from kg2text.graphs.pairs import align
from kg2text.models import Config, GraphEncoder, with_graph_layer
from kg2text.models.config import ENCODERS
from kg2text.nn import GraphAttentionLayer, GraphTransformerLayer
from kg2text.training import loop
from kg2text.training.setup import new_model

DATA = toy_examples(30), toy_examples(3, seed=1), toy_examples(8, seed=2)
LATER_KEYS = ["gat_variant", "self_loops", "shuffle_phrases", "mend_units"]
SETTINGS = TINY | {"beam": 1, "evaluations": 2, "dev_metric": "loss", "learning_rate": 0.02}
LAYERS = """
import torch

class Mean(torch.nn.Linear):
    def __init__(self, channels):
        super().__init__(channels, channels)
    def forward(self, x, edge_index):
        return super().forward(x.index_add(0, edge_index[1], x[edge_index[0]]))

class Explodes(Mean):
    def forward(self, x, edge_index):
        return super().forward(x, edge_index) * (torch.nan if len(x) > 5 else 1)

class Crashes(Mean):
    def forward(self, x, edge_index):
        return super().forward(x, edge_index).view(5, -1)[:, : x.size(1)] if len(x) == 5 else 1 / 0

class Narrow(Mean):
    def forward(self, x, edge_index):
        return x[:, 1:]

class Pair(Mean):
    def forward(self, x, edge_index):
        return x, edge_index

def number(channels):
    return channels
"""


def compare(encoders, out, **options):
    return kg2text.compare(encoders, *DATA, out, **{"settings": SETTINGS, "steps": 6, "seeds": 1} | options)


@pytest.fixture
def my_layers(tmp_path, monkeypatch):
    (tmp_path / "my_layers.py").write_text(LAYERS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path / "my_layers.py"
    sys.modules.pop("my_layers", None)


@pytest.fixture
def command(cli, tmp_path):
    paths = [
        f"--{n}={save_examples(tmp_path / f'{n}.jsonl', s)}"
        for n, s in zip(("train", "dev", "test"), DATA, strict=True)
    ]
    settings = [f"--set={key}={value}" for key, value in SETTINGS.items()]
    return lambda *arguments: cli("compare", *paths, "--out", tmp_path / "out", *settings, "--steps", 6, *arguments)


def test_the_command_prints_and_saves_what_evaluate_would_score(command, my_layers, tmp_path):
    run = command("--encoder", "my_layers:Mean", "none", "--seeds", 2, "--steps", 30)
    out = tmp_path / "out"
    assert run.status == 0 and run.out == (out / "results.md").read_text()
    rows = {row["encoder"]: row for row in csv.DictReader((out / "results.csv").read_text().splitlines())}
    assert list(rows) == ["my_layers:Mean", "none", "gat"]

    def scores(folder, key):
        texts = ((out / folder / f"seed-{seed}" / "test.txt").read_text().splitlines() for seed in range(2))
        return torch.tensor([kg2text.evaluate(each, DATA[2], "webnlg2020")[key] for each in texts])

    row, ours = rows["my_layers:Mean"], scores("my_layers-Mean", "bleu")
    assert ours.min() > 0
    expected = {
        "bleu": ours.mean(),
        "bleu_sd": ours.std(),
        "chrf": scores("my_layers-Mean", "chrf").mean(),
        "vs_gat": (ours - scores("gat", "bleu")).mean(),
    }
    assert {key: float(row[key]) for key in expected} == pytest.approx(
        {k: float(v) for k, v in expected.items()}, abs=2e-3
    )
    assert float(row["vs_gat_low"]) <= float(row["vs_gat"]) <= float(row["vs_gat_high"])
    assert int(row["parameters"]) - int(rows["none"]["parameters"]) == 2 * (16 * 16 + 16) + 1  # And one PReLU.
    assert float(rows["gat"]["peak_mb"]) > float(rows["none"]["peak_mb"]) > 0 < float(row["ms_per_step"])
    assert r"my\_layers:Mean & 2 & " in (out / "results.tex").read_text()
    assert all((out / name).read_bytes().startswith(b"\x89PNG") for name in ("learning-curves.png", "bleu-by-size.png"))
    assert "my_layers" not in (out / "my_layers-Mean" / "seed-0" / "config.json").read_text()
    assert kg2text.load(out / "none" / "seed-1").config.encoder == "none"


@pytest.mark.parametrize("name", ENCODERS)
def test_only_the_graph_layers_differ_at_the_start(name):
    pairs = align(DATA[0])
    ours, plain = (new_model(tiny_config(encoder=each), pairs).network.state_dict() for each in (name, "none"))
    torch.testing.assert_close({key: value for key, value in ours.items() if ".layers." not in key}, dict(plain))
    assert (len(ours) > len(plain)) == (name != "none")


def test_outside_a_comparison_gat_is_attention_layers_with_a_prelu_between():
    layers = new_model(tiny_config(encoder="gat", layers=3), align(DATA[0])).network.encoder.graph.layers
    kinds = [type(part) for part in layers.modules() if isinstance(part, GATConv | torch.nn.PReLU)]
    assert kinds == [GATConv, torch.nn.PReLU, GATConv, torch.nn.PReLU, GATConv]


def test_a_stock_convolution_is_the_built_in_one_and_loads_only_with_its_class(tmp_path):
    compare([GCNConv, "gcn"], tmp_path)
    torch.testing.assert_close(
        *(safetensors.torch.load_file(tmp_path / n / "seed-0/model.safetensors") for n in ("GCNConv", "gcn"))
    )
    assert kg2text.generate(kg2text.load(tmp_path / "GCNConv/seed-0", build=with_graph_layer(GCNConv)), DATA[1], beam=1)
    with pytest.raises(InputError, match=r"load\(path, build="):
        kg2text.load(tmp_path / "GCNConv/seed-0")
    with pytest.raises(InputError, match="do not fit the model that build makes"):
        kg2text.load(tmp_path / "GCNConv/seed-0", build=with_graph_layer(SAGEConv))


def test_a_second_start_skips_what_is_done_and_resumes_what_broke(tmp_path, monkeypatch):
    whole = compare(["none"], tmp_path / "whole")
    update, steps = loop._Run._update, []

    def counted(run, *arguments):
        steps.append((run.config.encoder, run.standing.step))
        if len(steps) == 11:
            raise KeyboardInterrupt
        return update(run, *arguments)

    monkeypatch.setattr(loop._Run, "_update", counted)
    with pytest.raises(KeyboardInterrupt):
        compare(["none"], tmp_path / "broken")
    resumed = compare(["none"], tmp_path / "broken")
    assert steps[10:] == [("gat", step) for step in (4, 3, 4, 5)]
    assert [row | {"ms_per_step": 0} for row in resumed.rows] == [row | {"ms_per_step": 0} for row in whole.rows]
    with pytest.raises(InputError, match="started with steps=6, not 7"):
        compare(["none"], tmp_path / "broken", steps=7)
    with pytest.raises(InputError, match="other data"):
        kg2text.compare(["none"], *DATA[:2], DATA[1], tmp_path / "broken", settings=SETTINGS, steps=6)
    with pytest.raises(InputError, match="not an empty folder"):
        compare(["none"], tmp_path)


def test_the_baseline_is_the_authors_gat_and_every_encoder_has_the_same_edges(tmp_path, monkeypatch):
    seen = {}
    for kind in (GraphAttentionLayer, GraphTransformerLayer):

        def forward(self, x, edge_index, plain=kind.forward):
            seen.setdefault(type(self), edge_index)
            return plain(self, x, edge_index)

        monkeypatch.setattr(kind, "forward", forward)
    compare(["graph-transformer"], tmp_path)
    edges = seen[GraphAttentionLayer]
    assert torch.equal(edges, seen[GraphTransformerLayer]) and (edges[0] == edges[1]).sum() == edges.max() + 1


def test_a_folder_of_the_first_release_resumes_under_its_own_settings(tmp_path):
    """It had `GATConv`, no self-loops, numbered phrases and no contrasts, and none of the keys for them."""
    released = {key: getattr(Config, key) for key in LATER_KEYS}
    before = compare(["none"], tmp_path, settings=SETTINGS | released)
    for path in tmp_path.rglob("*.json"):
        stored = json.loads(path.read_text())
        for key in (*LATER_KEYS, "contrasts"):
            stored.get("terms", stored).pop(key, None)
        path.write_text(json.dumps(stored))
    assert compare(["none"], tmp_path).rows == before.rows
    assert [row["seeds"] for row in compare(["none"], tmp_path, seeds=2).rows] == [2, 2]
    network = kg2text.load(tmp_path / "gat/seed-1").network
    assert any(isinstance(part, GATConv) for part in network.modules()) and not network.encoder.graph.self_loops
    with pytest.raises(InputError, match="started with self_loops=False, not True"):
        compare(["none"], tmp_path, settings=SETTINGS | {"self_loops": True})


def composed(layer):
    def build(config, vocabulary):
        width, size = config.width, vocabulary.size
        encoder = GraphEncoder(vocabulary, width, nn.PoolingPhraseEncoder(width), [layer(width)])
        decoder = nn.TransformerDecoder(width, 2, 1)
        return kg2text.GraphToText(encoder, nn.ActionEmbedding(size, width), decoder, nn.CopyHead(width, width, size))

    return build


def test_a_composed_model_is_compared_and_describes(tmp_path):
    build = composed(lambda width: GPSConv(width, None))
    table = compare([], tmp_path / "keyword", build=build)
    assert [(row["encoder"], row["seeds"]) for row in table.rows] == [("build", 1), ("gat", 1)]
    assert compare([build], tmp_path / "keyword").rows == table.rows
    model = kg2text.load(tmp_path / "keyword/build/seed-0", build=build)
    description = kg2text.describe(
        [("Oakby Mill", "owner", "Ana Vell"), ("Oakby Mill", "location", "Tarn")], model=model
    )
    assert "Oakby Mill lies in Tarn." in description.text.replace("It ", "Oakby Mill ")  # The wording of its own texts.


def test_a_composed_model_that_mixes_graphs_is_refused(tmp_path):
    class Centred(torch.nn.Module):
        def forward(self, x, edge_index):
            return x - x.mean(0)

    with pytest.raises(InputError, match="a layer of build mixes graphs"):
        compare([], tmp_path / "out", build=composed(lambda width: Centred()))
    assert not (tmp_path / "out").exists()


def test_data_by_name_and_paths_do_not_go_together(command):
    assert "either --data, or all of" in command("--encoder", "none", "--data", "probes").err


def test_an_edited_layer_does_not_get_the_old_ones_results(command, my_layers, tmp_path):
    assert command("--encoder", "my_layers:Mean", "--seeds", 1).status == 0
    my_layers.write_text(LAYERS.replace("x.index_add(", "2 * x.index_add("))
    del sys.modules["my_layers"]
    assert "earlier version of that layer" in command("--encoder", "my_layers:Mean", "--seeds", 1).err
    shutil.rmtree(tmp_path / "out" / "my_layers-Mean")
    assert "gat, seed 0: already done" in command("--encoder", "my_layers:Mean", "--seeds", 1).err


def test_a_run_that_diverges_or_crashes_is_reported_and_the_others_go_on(command, my_layers, tmp_path):
    run = command("--encoder", "my_layers:Explodes,my_layers:Crashes", "--seeds", 1)
    assert run.status == 0 and run.out.count("0 (1 failed)") == 2
    assert "Explodes, seed 0: training diverged at step 1" in run.out and "ZeroDivisionError" in run.out
    assert not json.loads((tmp_path / "out/gat/seed-0/result.json").read_text())["failure"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--encoder", "gta"], "unknown encoder 'gta'"),
        (["--encoder", "nowhere:Layer"], "cannot be imported (ModuleNotFoundError"),
        (["--encoder", "my_layers:Missing"], "cannot be imported (AttributeError"),
        (["--encoder", "my_layers:Narrow"], "returns the shape [5, 15] for an x of shape [5, 16]"),
        (["--encoder", "my_layers:Pair"], "returns a tuple"),
        (["--encoder", "my_layers:number"], "must make a torch.nn.Module, not int"),
        (["--encoder", "torch_geometric.nn:ChebConv"], "cannot be made from a channel count"),
        (["--encoder", "torch.nn:LayerNorm"], "fails as layer(x, edge_index)"),
        (["--encoder", "gcn", "--config", "nmt"], "nmt has no graph encoder"),
        (["--encoder", "gcn", "--protocol", "bleu"], "unknown protocol"),
    ],
)
def test_what_cannot_work_is_refused_before_any_training(command, my_layers, tmp_path, arguments, message):
    run = command("--encoder", "none", *arguments)
    assert run.status == 1 and message in run.err and run.err.count("\n") == 1
    assert not (tmp_path / "out").exists()
