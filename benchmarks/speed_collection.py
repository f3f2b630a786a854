"""`describe --all` on a made-up collection of films: from a file, from a store, from an endpoint, and on two cores."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from socket import create_server
from typing import Any
from unittest.mock import patch

from harness import arguments, save_result
from timing import run, write_dump

import kg2text
from kg2text.describing.running.endpoint.client import Client

DESCRIBE = "-m", "kg2text", "describe"
SAMPLE = 5000  # Topics that are described of each store.


def from_a_file(folder: Path) -> dict[str, Any]:
    write_dump(folder / "dump.nt", 1_000_000)
    return {"topics": 100_000, "template": run(*DESCRIBE, folder / "dump.nt", "--all", "--model", "template")}


def from_a_store(folder: Path) -> dict[str, Any]:
    result = {}
    for triples in (1_000_000, 10_000_000):
        dump, store = folder / "dump.nt", folder / str(triples)
        write_dump(dump, triples)
        result[str(triples)] = {
            "index": run("-m", "kg2text", "index", dump, "--store", store),
            "dump_megabytes": dump.stat().st_size / 1e6,
            "store_megabytes": sum(file.stat().st_size for file in store.rglob("*")) / 1e6,
            "about": run(*DESCRIBE, "--store", store, "--about", "Café Story 77"),
            "sample": run(*DESCRIBE, "--store", store, "--all", "--shard", f"2/{triples // 10 // SAMPLE}"),
        }
    return result


def on_two_cores(folder: Path) -> dict[str, Any]:
    """Two shards at once are the most that this machine's two cores can give."""
    write_dump(folder / "dump.nt", 500_000)
    kg2text.index(folder / "dump.nt", folder / "store")
    command = *DESCRIBE, "--store", folder / "store", "--all"
    one, two = (run(*command, "--jobs", jobs) for jobs in "12")
    with ThreadPoolExecutor(2) as both:
        shards = max(each["seconds"] for each in both.map(lambda n: run(*command, "--shard", f"{n}/2"), "12"))
    ratios = {"jobs_gain": one["seconds"] / two["seconds"], "shards_gain": one["seconds"] / shards}
    return {"topics": 50_000, "one": one, "two": two, "two_shards_seconds": shards, **ratios}


def from_an_endpoint(folder: Path) -> dict[str, Any]:
    """A real Oxigraph server on this machine."""
    write_dump(folder / "dump.nt", 10_000)
    oxigraph = Path(sys.executable).with_name("oxigraph")
    subprocess.run([oxigraph, "load", "-l", folder / "graph", "-f", folder / "dump.nt"], check=True)
    with create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    serve = [oxigraph, "serve-read-only", "-l", folder / "graph", "--bind", address]
    counted = patch.object(Client, "select", autospec=True, side_effect=Client.select)
    with subprocess.Popen(serve, stderr=subprocess.PIPE) as server, counted as select:
        try:
            server.stderr.readline()
            started = time.perf_counter()
            topics = sum(1 for _ in kg2text.describe_all(kg2text.Endpoint(f"http://{address}/query")))
            return {"topics": topics, "queries": select.call_count, "seconds": time.perf_counter() - started}
        finally:
            server.kill()


def main() -> None:
    parts = {"file": from_a_file, "store": from_a_store, "jobs": on_two_cores, "endpoint": from_an_endpoint}
    parser = arguments(__doc__)
    parser.add_argument("part", choices=parts)
    part = parser.parse_args().part
    with tempfile.TemporaryDirectory() as folder:
        save_result(f"speed-collection-{part}", {"cores": os.cpu_count(), **parts[part](Path(folder))})


if __name__ == "__main__":
    main()
