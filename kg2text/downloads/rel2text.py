"""Rel2Text's published files as pairs, in JSON lines."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from kg2text.downloads.lines import json_lines

_ANNOTATIONS = "data/orig/rel2text/rel2text_raw_annotated.tsv"
_SYSTEMS = ("copy", "full_webnlg", "full_kelm", "full_rel2text", "desc_cat", "human_reference")


def convert(originals: Mapping[str, bytes]) -> dict[str, str]:
    rows = csv.DictReader(io.StringIO(originals[_ANNOTATIONS].decode()), delimiter="\t", quoting=csv.QUOTE_NONE)
    # The splits respell names ("You tube"), so only its sentence finds a pair's row.
    row_of = {row["response"]: row for row in rows}
    files = {
        f"{split}.jsonl.gz": json_lines(_pairs(originals[f"data/full/rel2text/{split}.json"], row_of))
        for split in ("train", "dev", "test")
    }
    outputs = [originals[f"system_outputs/{system}.out"].decode().splitlines() for system in _SYSTEMS]
    by_example = (dict(zip(_SYSTEMS, texts, strict=True)) for texts in zip(*outputs, strict=True))
    return files | {"test_system_outputs.jsonl.gz": json_lines(by_example)}


def _pairs(split: bytes, row_of: Mapping[str, Mapping[str, str]]) -> Iterator[dict[str, Any]]:
    for record in json.loads(split)["data"]:
        row = row_of[record["out"]]
        yield {
            "triples": [re.split(" <rel> | <tail> ", record["in"].removeprefix("<head> "))],
            "text": record["out"],
            "kb": row["kb"],
            "template": row["response_delex"],
            "rel_desc": row["rel_desc"],
        }
