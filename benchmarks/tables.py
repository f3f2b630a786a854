"""Reading made-up tables of 100,000 and of a million rows, each in a process of its own."""

import argparse
import csv
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import save_result
from timing import run

READ = "import sys; from kg2text.graphs.readers import read_document; read_document(sys.argv[1])"


def triples(rows: int, rng: random.Random) -> Iterator[tuple[object, ...]]:
    """Five facts a film."""
    yield "subject", "predicate", "object"
    for number in range(rows // 5):
        film = f"Café Story {number}"
        yield film, "director", f"Person {rng.randrange(rows)}"
        yield film, "sequel", f"Café Story {rng.randrange(rows // 5)}"
        yield film, "release date", f"{rng.randrange(1930, 2020)}-0{rng.randrange(1, 10)}-14"
        yield film, "budget", rng.randrange(10**7)
        yield film, "location", f"Town {rng.randrange(1000)}, Tarnland"


def roles(rows: int, rng: random.Random) -> Iterator[tuple[object, ...]]:
    """Every fact has a start and an end."""
    yield "subject", "predicate", "object", "start", "end"
    for number in range(rows):
        start = rng.randrange(1950, 2010)
        yield f"Person {number // 3}", "works for", f"Mill {rng.randrange(rows // 10)}", start, start + rng.randrange(9)


def wide(rows: int, rng: random.Random) -> Iterator[tuple[object, ...]]:
    """Three facts a row."""
    yield "name", "country", "population", "mayor"
    for number in range(rows):
        yield f"Town {number}", f"Land {rng.randrange(200)}", rng.randrange(10**6), f"Person {rng.randrange(rows)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    most = parser.parse_args().rows
    result: dict[str, dict[str, dict[str, float]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for table in (triples, roles, wide):
            for rows in (most // 10, most):
                with path.open("w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows(table(rows, random.Random(0)))
                measured = run("-c", READ, path)
                del measured["first_line_seconds"]
                result.setdefault(table.__name__, {})[str(rows)] = measured
    save_result("tables", result)


if __name__ == "__main__":
    main()
