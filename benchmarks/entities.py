"""Whole RDF graphs: `load_graph` beside PyG's `Entities`, at scale, and encoders on AIFB and MUTAG."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from harness import arguments, save_result
from timing import run, seconds_of, write_dump
from torch_geometric.data import Data
from torch_geometric.datasets import Entities

from kg2text import compare, load_graph

SETS = ("aifb", "mutag")


def shape(data: Data) -> Counter[Any]:
    """For each node, the sizes of the relations that leave it, and its neighbours' degrees."""
    sizes, (sources, targets) = data.edge_type.bincount()[data.edge_type], data.edge_index
    around: dict[int, list[tuple[int, int]]] = {}
    for source, *rest in zip(sources.tolist(), sizes.tolist(), sources.bincount()[targets].tolist(), strict=True):
        around.setdefault(source, []).append(tuple(rest))
    return Counter(tuple(sorted(each)) for each in around.values())


def beside_pyg(folder: Path) -> dict[str, Any]:
    file = folder / f"{folder.name}_stripped.nt.gz"
    with tempfile.TemporaryDirectory() as root:
        shutil.copytree(folder, Path(root, folder.name, "raw"))
        dataset = Entities(root, folder.name)
        theirs, ours = dataset[0], load_graph(file, inverse=True)
        seconds = {"ours": seconds_of(lambda: load_graph(file, inverse=True)), "entities": seconds_of(dataset.process)}
        Path(root, folder.name, "raw").chmod(0o700)
    sizes = [(each.num_nodes, each.num_edges, sorted(each.edge_type.bincount().tolist())) for each in (ours, theirs)]
    return {
        "seconds": seconds,
        "same_nodes_edges_and_relation_sizes": sizes[0] == sizes[1],
        "nodes_with_edges": [len(each.edge_index.unique()) for each in (ours, theirs)],
        "nodes_with_other_neighbourhoods": (shape(ours) - shape(theirs)).total(),
    }


def at_scale(triples: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        write_dump(dump := Path(folder, "dump.nt"), triples)
        return run("-c", "import sys, kg2text; print(kg2text.load_graph(sys.argv[1]).num_edges)", dump)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("part", choices=["loading", "scale", *SETS])
    args = parser.parse_args()
    if args.part == "loading":
        result = {name: beside_pyg(args.data / name) for name in SETS}
    elif args.part == "scale":
        result = {str(triples): at_scale(triples) for triples in (1_000_000, 10_000_000)}
    else:
        table = compare(["rgcn", "none"], data=args.part, root=args.data, out=args.runs / args.part)
        result = {"rows": table.rows}
    save_result(f"entities-{args.part}", result)


if __name__ == "__main__":
    main()
