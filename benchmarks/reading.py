"""`describe --model template` on a made-up dump of a million triples, as a whole process, beside rdflib's parse."""

import argparse
import tempfile
from pathlib import Path

from harness import save_result
from timing import run, write_dump


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--triples", type=int, default=1_000_000)
    most, result = parser.parse_args().triples, {}
    modes = {"about": ["--about", "Café Story 77"], "unaided": []}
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
