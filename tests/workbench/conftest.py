import shutil

import pytest
from support import ROOT
from workbench_server import served


@pytest.fixture
def folder(tmp_path):
    for name in ("lighthouses.csv", "lighthouses.toml"):
        shutil.copy(ROOT / "examples" / name, tmp_path)
    return tmp_path


@pytest.fixture
def bench(folder):
    with served(folder, "lighthouses.csv", "--lexicon", "lighthouses.toml", "--edits", "edits.jsonl") as own:
        yield own
