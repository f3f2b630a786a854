import subprocess
import sys

import pytest
from support import DATA, needs_data

from kg2text import read
from kg2text.common.errors import InputError
from kg2text.downloads import download, read_splits

OWN = '{"triples": [["Mine", "owner", "Ana Vell"]], "text": "It is hers."}'


def mills(examples):
    return [example.graph.entities[0].name for example in examples]


def test_what_is_absent_is_downloaded_aloud_and_then_only_read(publisher, tmp_path, capsys):
    splits = read_splits("Mills", tmp_path)
    assert [mills(split) for split in splits[:3]] == [["Oakby", "Tarn"], ["Crumb"], ["Harrow"]]
    assert splits.protocol == "rel2text"
    assert "Downloading mills" in capsys.readouterr().err
    (tmp_path / "mills" / "train" / "stray.jsonl").write_text(OWN)
    assert read_splits("mills", tmp_path) == splits
    assert len(publisher.asked) == 4 and capsys.readouterr().err == ""


def test_someones_own_file_is_used_with_a_warning(publisher, tmp_path, write):
    (tmp_path / "mills").mkdir()
    write("mills/dev.jsonl", OWN)
    with pytest.warns(UserWarning, match=r"dev\.jsonl differs from the published file"):
        assert mills(read_splits("mills", tmp_path).dev) == ["Mine"]
    assert "dev.jsonl" not in publisher.asked


def test_a_split_may_be_another_sets(publisher, tmp_path):
    head = 'splits = { train = "more.jsonl", dev = "more.jsonl", test = "mills:test.jsonl" }'
    publisher.publish("enriched", {"more.jsonl": OWN.encode()}, head)
    assert mills(read_splits("enriched", tmp_path).test) == ["Harrow"]


def test_a_split_with_no_checksum_is_left_to_the_user(publisher, tmp_path, write, capsys):
    address = f"{publisher.address}/big.jsonl"
    head = f'splits = {{ train = "big.jsonl", dev = "small.jsonl", test = "small.jsonl" }}\nunpinned."big.jsonl" = "{address}"'
    publisher.publish("large", {"small.jsonl": OWN.encode()}, head)
    with pytest.raises(InputError, match=rf"Save {address} as .*large.big\.jsonl"):
        read_splits("large", tmp_path)
    assert publisher.asked == []
    download("large", tmp_path)
    assert address in capsys.readouterr().err
    write("large/big.jsonl", OWN)
    assert mills(read_splits("large", tmp_path).train) == ["Mine"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [("esbm", "kg2text download esbm"), ("dart", r"Save .*full-train\.json"), ("agenda", r"Save .*train\.tsv")],
)
def test_a_set_that_cannot_be_trained_on_says_what_to_do(server, tmp_path, name, advice):
    with pytest.raises(InputError, match=advice):
        read_splits(name, tmp_path)
    assert server.asked == [] and list(tmp_path.iterdir()) == []


@needs_data
@pytest.mark.skipif(not (DATA / "webnlg2017-enriched").is_dir(), reason="the enriched release is not here")
def test_webnlg_comes_in_the_order_of_its_folders(server):
    splits = read_splits("webnlg2017-enriched", DATA)
    assert [len(split) for split in splits[:3]] == [6940, 872, 1862]
    assert splits.dev == read(DATA / "webnlg2017-enriched" / "dev")
    assert splits.test == read(DATA / "webnlg2017" / "test")
    assert server.asked == []


def test_it_needs_no_torch():
    program = "import sys, kg2text.downloads.fetching; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
