import json
from functools import partial

import pytest
from support import mills_by_river, tiny_config, toy_examples
from torch_geometric.nn import RGCNConv, SAGEConv

import kg2text

TURTLE, LABELS = mills_by_river(60)
TRAIN, TEST = (dict(list(LABELS.items())[part]) for part in (slice(45), slice(45, None)))


def test_a_layer_that_reads_the_edges_wins_with_its_best_rate(write, tmp_path):
    table = write("train.csv", "mill;label\n" + "\n".join(map(";".join, TRAIN.items())))
    encoders = {"R-GCN & co": partial(RGCNConv, aggr="add"), "No graph": "none"}
    options = {
        "graph": write("mills.ttl", TURTLE),
        "baseline": "No graph",
        "learning_rates": [1e-7, 0.02],
        "seeds": 2,
        "steps": 30,
    }
    result = kg2text.compare(encoders, table, test=TEST, out=tmp_path / "out", **options)
    ours, theirs = result.rows
    assert (ours["accuracy"], ours["learning_rate"]) == (100, 0.02)
    assert ours["vs_baseline"] == pytest.approx(100 - theirs["accuracy"]) and theirs["accuracy"] < 80
    assert "vs No graph (95% CI)" in str(result)
    assert "\\midrule\nR-GCN \\& co & 2 &" in (tmp_path / "out/results.tex").read_text()
    assert (tmp_path / "out/learning-curves.pdf").read_bytes().startswith(b"%PDF")
    assert kg2text.compare(encoders, table, test=TEST, out=tmp_path / "out", **options) == result
    assert json.loads((tmp_path / "out/environment.jsonl").read_text())["torch"]
    with pytest.raises(kg2text.InputError, match="earlier version"):
        kg2text.compare(encoders | {"R-GCN & co": RGCNConv}, table, test=TEST, out=tmp_path / "out", **options)


@pytest.mark.parametrize(
    ("test", "cause"), [({"http://example.org/m0": "dry"}, "more than one"), ({"nobody": "dry"}, "not in the graph")]
)
def test_labels_that_would_mislead_are_refused(test, cause, write, tmp_path):
    with pytest.raises(kg2text.InputError, match=cause):
        kg2text.compare(["rgcn"], TRAIN, test=test, out=tmp_path / "out", graph=write("mills.ttl", TURTLE))


def test_partials_rates_and_a_transform_serve_text_too(tmp_path):
    from torch_geometric.transforms import AddRandomWalkPE

    examples, layer = toy_examples(8), partial(SAGEConv, aggr="max")
    result = kg2text.compare(
        [layer], examples, examples, examples, tmp_path, config=tiny_config(), seeds=1, steps=2, baseline="none",
        learning_rates=[0.01], transform=AddRandomWalkPE(2, attr_name=None),
    )  # fmt: skip
    assert [row["encoder"] for row in result.rows] == ["SAGEConv(aggr=max)", "none"]
    assert kg2text.load(tmp_path / "none/rate-0.01/seed-0").config.node_features == 2


def test_rgcn_has_a_vector_for_each_node_and_relation(write, tmp_path):
    graph = kg2text.load_graph(write("mills.ttl", TURTLE), inverse=True)
    row = kg2text.compare(["rgcn"], TRAIN, test=TEST, out=tmp_path / "out", graph=graph, seeds=1, baseline="rgcn").rows[
        0
    ]
    assert row["accuracy"] == 100 and row["parameters"] > graph.num_nodes * len(graph.relations) * 16
