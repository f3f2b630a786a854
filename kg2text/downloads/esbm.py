"""ESBM's two archives as JSON lines: an entity a line, whose summaries are positions in its description."""

import csv
import io
import zipfile
from collections.abc import Mapping
from typing import Any

from kg2text.downloads.lines import json_lines

_SIZES = ("top5", "top10")
_GOLD_SUMMARIES = 6
_SUBSETS = 5


def convert(originals: Mapping[str, bytes]) -> dict[str, str]:
    benchmark = zipfile.Path(io.BytesIO(originals["v1.2/ESBM_benchmark_v1.2.zip"]), "ESBM_benchmark_v1.2/")
    runs = zipfile.Path(io.BytesIO(originals["v1.2/runs_v1.2.zip"]), "runs/")
    systems = sorted((each for each in runs.iterdir() if each.is_dir()), key=lambda each: each.name)
    subset_of = {
        line.split("\t")[0]: subset
        for source in ("dbpedia", "lmdb")
        for subset in range(_SUBSETS)
        for line in _lines(benchmark / f"{source}_split/S{subset}.txt")
    }
    rows = csv.DictReader(_lines(benchmark / "elist.txt"), delimiter="\t", quoting=csv.QUOTE_NONE)
    entities = (_entity(row, subset_of[row["eid"]], benchmark, systems) for row in rows)
    return {"esbm_v1.2.jsonl.gz": json_lines(entities)}


def _entity(row: dict[str, str], subset: int, benchmark: zipfile.Path, systems: list[zipfile.Path]) -> dict[str, Any]:
    eid, source = row["eid"], row["dataset"]
    folder = benchmark / f"{source}_data/{eid}"
    description = _lines(folder / f"{eid}_desc.nt")

    def positions(summary: zipfile.Path) -> list[int]:
        return [description.index(triple) for triple in _lines(summary)]

    gold = {
        size: [positions(folder / f"{eid}_gold_{size}_{number}.nt") for number in range(_GOLD_SUMMARIES)]
        for size in _SIZES
    }
    runs = {
        system.name: {size: positions(system / f"{source}/{eid}/{eid}_{size}.nt") for size in _SIZES}
        for system in systems
    }
    names = {"eid": int(eid), "dataset": source, "cls": row["class"], "iri": row["euri"], "label": row["elabel"]}
    return {**names, "subset": subset, "desc": description, **gold, "runs": runs}


def _lines(file: zipfile.Path) -> list[str]:
    return [line.strip() for line in file.read_text(encoding="utf-8").split("\n") if line.strip()]
