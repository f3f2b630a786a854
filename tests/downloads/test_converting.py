import gzip
import hashlib
import io
import json
import zipfile

import pytest

from kg2text import read
from kg2text.common.errors import InputError
from kg2text.downloads import download, esbm, rel2text

SYSTEMS = ("copy", "full_webnlg", "full_kelm", "full_rel2text", "desc_cat", "human_reference")
TEXT = '"Mühle" is owned by McVell.'
SPLIT = json.dumps({"data": [{"in": "<head> Mühle <rel> owned by <tail> Mc vell", "out": TEXT}]}).encode()
REL2TEXT = {
    "data/orig/rel2text/rel2text_raw_annotated.tsv": f"kb\tresponse\tresponse_delex\trel_desc\nyago\t{TEXT}\t[HEAD] is [TAIL]'s.\tIts owner\n".encode(),
    **{f"data/full/rel2text/{split}.json": SPLIT for split in ("train", "dev", "test")},
    **{f"system_outputs/{system}.out": f"By {system}.\n".encode() for system in SYSTEMS},
}


def archive(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    return buffer.getvalue()


def test_rel2text_becomes_pairs_with_their_annotations():
    files = rel2text.convert(REL2TEXT)
    assert json.loads(files["dev.jsonl.gz"]) == {
        "triples": [["Mühle", "owned by", "Mc vell"]],
        "text": TEXT,
        "kb": "yago",
        "template": "[HEAD] is [TAIL]'s.",
        "rel_desc": "Its owner",
    }
    assert json.loads(files["test_system_outputs.jsonl.gz"]) == {system: f"By {system}." for system in SYSTEMS}


def test_esbm_summaries_become_positions():
    benchmark = {
        "elist.txt": "eid\tdataset\tclass\teuri\telabel\r\n7\tlmdb\tFilm\turn:mill\tThe Mill\r\n",
        "lmdb_data/7/7_desc.nt": "a .\nb .\nc .\n",
        **{f"{source}_split/S{n}.txt": "" for source in ("dbpedia", "lmdb") for n in range(5)},
        "lmdb_split/S3.txt": "7\tFilm\turn:mill\n",
        **{f"lmdb_data/7/7_gold_top5_{n}.nt": "b .\n" for n in range(6)},
        **{f"lmdb_data/7/7_gold_top10_{n}.nt": "a .\r\nc .\r\n" for n in range(6)},
    }
    runs = {"runs/info.txt": "", "runs/cd/lmdb/7/7_top5.nt": "c .", "runs/cd/lmdb/7/7_top10.nt": "c .\na .\n\n"}
    originals = {
        "v1.2/ESBM_benchmark_v1.2.zip": archive({f"ESBM_benchmark_v1.2/{n}": text for n, text in benchmark.items()}),
        "v1.2/runs_v1.2.zip": archive(runs),
    }
    assert json.loads(esbm.convert(originals)["esbm_v1.2.jsonl.gz"]) == {
        "eid": 7, "dataset": "lmdb", "cls": "Film", "iri": "urn:mill", "label": "The Mill", "subset": 3,
        "desc": ["a .", "b .", "c ."], "top5": [[1]] * 6, "top10": [[0, 2]] * 6,
        "runs": {"cd": {"top5": [2], "top10": [2, 0]}},
    }  # fmt: skip


@pytest.fixture
def converted(publisher, tmp_path):
    texts = rel2text.convert(REL2TEXT)
    pins = "".join(f'"{file}" = "{hashlib.sha256(text.encode()).hexdigest()}"\n' for file, text in texts.items())
    publisher.publish("rel2text", REL2TEXT, f"[converted]\n{pins}", table="originals")
    folder = download("rel2text", tmp_path)
    publisher.asked.clear()
    assert sorted(path.name for path in folder.iterdir()) == sorted(texts)
    return folder / "test.jsonl.gz"


def test_a_converted_file_is_known_by_its_text_and_made_again_if_absent(converted, publisher, tmp_path):
    converted.write_bytes(gzip.compress(gzip.decompress(converted.read_bytes()), compresslevel=1))
    download("rel2text", tmp_path)
    assert publisher.asked == []
    converted.unlink()
    download("rel2text", tmp_path)
    assert read(converted)[0].references[0].text == TEXT


@pytest.mark.parametrize("content", [b"mine", gzip.compress(b"mine", mtime=0), gzip.compress(b"mine", mtime=0)[:-6]])
def test_a_converted_file_that_differs_stays(converted, tmp_path, content):
    converted.write_bytes(content)
    with pytest.raises(InputError, match="differs from the published file"):
        download("rel2text", tmp_path)
    assert converted.read_bytes() == content
