"""`describe --model template` on a made-up dump of a million triples, as a whole process, beside rdflib's parse."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import save_result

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


def run(*arguments: str | Path) -> dict[str, float]:
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{arguments} failed")
    return {"seconds": time.perf_counter() - started, "megabytes": usage.ru_maxrss * 1024 / 1e6}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--triples", type=int, default=1_000_000)
    most, result = parser.parse_args().triples, {}
    modes = {"about": ["--about", "Café Story 77"], "unaided": [], "all": ["--all"]}
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder) / "dump.nt"
        for triples in (most // 10, most):
            write_dump(dump, triples)
            describe = ["-m", "kg2text", "describe", dump, "--model", "template"]
            result[str(triples)] = {name: run(*describe, *flags) for name, flags in modes.items()}
        result["rdflib"] = run("-c", "import sys, rdflib; rdflib.Graph().parse(sys.argv[1])", dump)
    save_result("reading", result)


if __name__ == "__main__":
    main()
