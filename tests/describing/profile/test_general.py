import subprocess
import sys

import numpy as np
import pytest
import safetensors.torch
import torch

from kg2text.describing.profile.evidence import Role
from kg2text.describing.profile.general.answers import verdict_of, verdict_on
from kg2text.describing.profile.general.features import Features
from kg2text.describing.profile.general.folder import FOLDER, WEIGHTS
from kg2text.describing.profile.general.networks import Committee
from kg2text.describing.running.collection import Collection
from kg2text.describing.selection.request import Request
from kg2text.graphs.readers.document import ReadOptions

NAMES = [
    "Ana Vell",
    "Tom Asker",
    "Ida Marsh",
    "Piet Holm",
    "Nora Quill",
    "Ben Tarrow",
    "Ila Renn",
    "Orin Tal",
    "Edda Lorne",
]


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    path = tmp_path_factory.mktemp("general") / "list.csv"
    rows = [
        f"{name},{1950 + 3 * at}-03-1{at},{['Tarnland', 'Orland'][at % 2]},{at % 4},X{at}F{at}9,2024-01-0{at + 1}"
        for at, name in enumerate(NAMES)
    ]
    path.write_text("name,born,nationality,medals,row_key,last_synced\n" + "\n".join(rows))
    collection = Collection.of(path, Request(), ReadOptions())
    return collection.selector.peers.evidence(collection.classes.sample(None).nodes, "")


@pytest.fixture(scope="module")
def committee():
    committee = Committee().eval().requires_grad_(False)
    committee.load_state_dict(safetensors.torch.load_file(FOLDER / WEIGHTS))
    return committee


def test_the_exported_network_answers_as_its_weights_do(evidence, committee):
    graph = Features.read(FOLDER).graph(evidence)
    expected = verdict_of([each.numpy() for each in committee(*map(torch.as_tensor, graph))])
    found = verdict_on(evidence)
    assert [each.rank for each in found.paths] == pytest.approx([each.rank for each in expected.paths], abs=0.002)
    assert found.kinds == pytest.approx(expected.kinds, abs=0.002)


def test_an_answer_does_not_hang_on_the_order_of_the_nodes(evidence, committee):
    words, counts, edges = map(torch.as_tensor, Features.read(FOLDER).graph(evidence))
    order = torch.as_tensor(np.random.default_rng(0).permutation(len(words)))
    shuffled = committee(words[order], counts[order], order.argsort()[edges])
    for one, other in zip(committee(words, counts, edges), shuffled, strict=True):
        torch.testing.assert_close(one[order], other, atol=1e-5, rtol=0)


def test_it_tells_people_counts_and_codes(evidence):
    verdict = verdict_on(evidence)
    opinions = {sign.path.label: opinion for sign, opinion in zip(evidence.signs, verdict.paths, strict=True)}
    assert max(verdict.kinds, key=verdict.kinds.get) == "person"
    assert max(opinions["medals"].roles, key=opinions["medals"].roles.get) is Role.COUNT
    assert opinions["born"].rank < 3 < opinions["row key"].rank


def test_the_default_model_does_not_import_torch(tmp_path):
    path = tmp_path / "mill.csv"
    path.write_text("subject,predicate,object\nOakby Mill,grinds,rye\n")
    code = f"import sys, kg2text; print(kg2text.describe({str(path)!r}).text); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Oakby Mill grinds rye.\nFalse\n"
