"""What the speed benchmarks share: timing a call or a whole process, and a made-up dump."""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

RESOURCE, ONTOLOGY = "http://dbpedia.org/resource/", "http://dbpedia.org/ontology/"
RDF, XSD = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2001/XMLSchema#"


def write_dump(path: Path, triples: int) -> None:
    """Ten triples a film, half of them links and half literals."""
    rng, films = random.Random(0), triples // 10
    with path.open("w", encoding="utf-8") as dump:
        for number in range(films):
            pairs = [
                (f"{RDF}type", f"<{ONTOLOGY}Film>"),
                ("http://www.w3.org/2000/01/rdf-schema#label", f'"Café Story {number}"@en'),
                (f"{ONTOLOGY}releaseDate", f'"{rng.randrange(1930, 2020)}-0{rng.randrange(1, 10)}-14"^^<{XSD}date>'),
                (f"{ONTOLOGY}runtime", f'"{rng.randrange(80, 150) * 60}.0"^^<{XSD}double>'),
                (f"{ONTOLOGY}wikiPageID", f'"{number}"^^<{XSD}integer>'),
                (f"{ONTOLOGY}budget", f'"{rng.randrange(10**7)}"^^<http://dbpedia.org/datatype/usDollar>'),
                *(
                    (ONTOLOGY + role, f"<{RESOURCE}Person_{rng.randrange(films)}>")
                    for role in ("director", "writer", "starring", "producer")
                ),
            ]
            dump.writelines(f"<{RESOURCE}Film_{number}> <{predicate}> {value} .\n" for predicate, value in pairs)


def run(*arguments: str | Path, cwd: Path | None = None) -> dict[str, float]:
    """Python with these arguments: its time, the time to its first output, and its peak memory."""
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=cwd
    ) as process:
        process.stdout.readline()
        first_line = time.perf_counter() - started
        for _ in process.stdout:
            pass
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{arguments} failed")
    seconds = time.perf_counter() - started
    return {"seconds": seconds, "first_line_seconds": first_line, "megabytes": usage.ru_maxrss * 1024 / 1e6}


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
