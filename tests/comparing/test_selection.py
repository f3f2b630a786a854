import gzip
import json
import random

import pytest
import torch
from support import DATA, needs_data

import kg2text
from kg2text import InputError
from kg2text.comparing.runs import Run
from kg2text.comparing.summaries import esbm
from kg2text.comparing.summaries.neighbourhood import Census, Neighbourhood
from kg2text.comparing.summaries.task import SelectionTask
from kg2text.graphs.terms import Literal


@pytest.fixture
def root(tmp_path):
    """Two vocabularies with no word in common. People choose the predicates that have one value."""
    rng, lines = random.Random(0), []
    for eid in range(20):
        half, words = [("dbpedia", ["owner", "tag"]), ("lmdb", ["maker", "link"])][eid % 2]
        iri = f"http://{half}.example/thing{eid}"
        single = [f'<{iri}> <http://{half}.example/{words[0]}{"abcdefghij"[n]}> "x{rng.random()}" .' for n in range(10)]
        many = [f'<{iri}> <http://{half}.example/{words[1]}> "x{rng.random()}" .' for _ in range(12)]
        gold = {"top5": [list(range(12, 17))] * 2, "top10": [list(range(12, 22))] * 2}
        lines.append(
            json.dumps({"eid": eid, "dataset": half, "iri": iri, "subset": eid % 5, "desc": many + single} | gold)
        )
    (tmp_path / "esbm").mkdir()
    (tmp_path / "esbm/esbm_v1.2.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    return tmp_path


def test_the_network_carries_what_it_learned_to_a_new_vocabulary_and_counting_cannot(root):
    settings = {"width": 16, "layers": 1, "evaluations": 1, "learning_rate": 0.02}
    table = kg2text.compare([], out=root / "out", data="esbm", root=root, settings=settings, steps=15, seeds=1)
    rows = {row["encoder"]: row for row in table.rows}
    assert rows["gat"]["f_transfer_10"] > 90 and rows["predicate-counts"]["f_transfer_10"] == 0
    assert rows["predicate-counts"]["f"] == 100 and "Transfer 10" in str(table)


def test_no_fold_tests_on_what_it_learned_from(root):
    topics = esbm.read_esbm(root)
    assert [(fold.dev[0].subset, fold.test[0].subset) for fold in esbm.cross_validation(topics)][:2] == [(3, 4), (4, 0)]
    for folds in (list(esbm.cross_validation(topics)), list(esbm.transfer(topics))):
        assert sorted(topic.id for fold in folds for topic in fold.test) == list(range(20))
        assert all(len({topic.id for part in fold for topic in part}) == sum(map(len, fold)) for fold in folds)
    assert all(topic.half != fold.test[0].half for fold in esbm.transfer(topics) for topic in fold.train + fold.dev)


def test_a_damaged_file_is_named(root):
    (root / "esbm/esbm_v1.2.jsonl.gz").write_bytes(b"not gzip")
    with pytest.raises(InputError, match="is damaged"):
        esbm.read_esbm(root)


def test_cues_do_not_hang_on_the_order_of_statements():
    statements = [("ex:a", "ex:p", Literal("one")), ("ex:b", "ex:p", "ex:a"), ("ex:a", "ex:p", Literal("two words"))]
    forwards, backwards = Neighbourhood("ex:a", statements), Neighbourhood("ex:a", statements[::-1])
    census = Census([forwards])
    assert census.cues(forwards) == census.cues(backwards)[::-1]
    assert torch.tensor(census.cues(forwards))[:, 1].tolist() == [0.5, 1, 0.5]


@needs_data
@pytest.mark.parametrize(
    ("system", "key", "published"), [("bafrec", "f_transfer_5", 34.2), ("mpsum", "f_transfer_10", 48.6)]
)
def test_published_runs_get_their_known_scores(system, key, published):
    task = SelectionTask(DATA)
    with gzip.open(DATA / "esbm/esbm_v1.2.jsonl.gz") as file:
        runs = [list(json.loads(line)["runs"][system].values()) for line in file]
    run = Run(0, outputs=[json.dumps({"cross-validated": each, "transfer": each}) for each in runs])
    assert task.figures(run, task.counts([run])[0])[key] == pytest.approx(published, abs=0.06)
