"""How fast `describe` is as a whole process, on all cores: on a test set, and from a cold start."""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from harness import HERE, arguments, save_result, webnlg
from timing import run, seconds_of

PEER = "google-t5/t5-small"
PEER_SAMPLE = 4  # The peer writes for every fourth graph, which takes it long enough.


def peer_graphs_a_second(data: Path, folder: Path) -> float:
    """T5-small in CTranslate2, with int8, beam 4 and 30 tokens. Its start and its tokenizer are not counted."""
    import ctranslate2
    from transformers import AutoTokenizer

    ctranslate2.converters.TransformersConverter(PEER).convert(str(folder / "peer"), quantization="int8", force=True)
    tokenizer, graphs = AutoTokenizer.from_pretrained(PEER), [e.graph for e in webnlg(data, "webnlg2020", "test")]
    flattened = (" ; ".join(map(" | ".join, graph.named_triples())) for graph in graphs[::PEER_SAMPLE])
    sources = [tokenizer.convert_ids_to_tokens(tokenizer.encode(text)) for text in flattened]
    # One batch on each core is faster than all cores on one batch.
    peer = ctranslate2.Translator(
        str(folder / "peer"), compute_type="int8", inter_threads=os.cpu_count(), intra_threads=1
    )
    options = {"beam_size": 4, "max_batch_size": 32, "min_decoding_length": 30, "max_decoding_length": 30}
    return len(sources) / seconds_of(lambda: peer.translate_batch(sources, **options))


def on_test_graphs(data: Path, model: str) -> dict[str, float]:
    result = run("-m", "kg2text", "describe", *(data / "webnlg2020" / "test").glob("*.xml"), "--model", model)
    return result | {"graphs_a_second": len(webnlg(data, "webnlg2020", "test")) / result["seconds"]}


def test_set(data: Path, folder: Path) -> dict[str, Any]:
    """The round with the median ratio. A shared machine's speed drifts, so the two sides take turns."""
    rounds = []
    for _ in range(3):
        own = {model: on_test_graphs(data, model) for model in ("template", "general", "small")}
        # A child's peak memory starts at its parent's, so the peer must not grow this process.
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:
            peer = apart.submit(peer_graphs_a_second, data, folder).result()
        rounds.append(own | {"peer_graphs_a_second": peer, "times_the_peer": own["general"]["graphs_a_second"] / peer})
    rounds.sort(key=lambda each: each["times_the_peer"])
    return rounds[len(rounds) // 2] | {"every_round": [round(each["times_the_peer"], 2) for each in rounds]}


def with_t5(data: Path, folder: Path) -> dict[str, Any]:
    return on_test_graphs(data, "t5")


def cold_start(data: Path, folder: Path) -> dict[str, Any]:
    describe = "-m", "kg2text", "describe", HERE.parent / "examples" / "mill.ttl"
    commands = {
        "import torch_geometric": ("-c", "import torch_geometric"),
        "general": describe,
        "small": (*describe, "--model", "small"),
        "template": (*describe, "--model", "template"),
        "help": ("-m", "kg2text", "--help"),
    }
    rounds = [{name: run(*command)["seconds"] for name, command in commands.items()} for _ in range(5)]
    seconds = {name: median(each[name] for each in rounds) for name in commands}
    return {name: {"seconds": own, "ratio": own / seconds["import torch_geometric"]} for name, own in seconds.items()}


def main() -> None:
    parts = {"test-set": test_set, "t5": with_t5, "cold-start": cold_start}
    parser = arguments(__doc__)
    parser.add_argument("part", choices=parts)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        save_result(f"speed-{args.part}", {"cores": os.cpu_count(), **parts[args.part](args.data, Path(folder))})


if __name__ == "__main__":
    main()
