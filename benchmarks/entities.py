"""Whole RDF graphs: `load_graph` beside PyG's `Entities`, at scale, and encoders on AIFB and MUTAG."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from harness import arguments, save_result
from timing import run, seconds_of, write_dump
from torch import Tensor
from torch_geometric.data import Data
from torch_geometric.datasets import Entities
from torch_geometric.nn import FastRGCNConv

from kg2text import compare, load_graph
from kg2text.comparing.entities.labels import labels_of, public_set, with_a_dev_part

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


def as_in_the_paper(root: Path, name: str, seeds: int = 3) -> dict[str, list[float]]:
    """Test accuracies of R-GCN with a weight for each node and relation, with all labels and with `compare`'s share."""
    file, train, test = public_set(name, root)
    data, known, tested = load_graph(file, inverse=True), labels_of(train), labels_of(test)
    names, relations = sorted(set(known.values())), len(data.relations)

    def tensors(labels: dict[str, str]) -> tuple[Tensor, Tensor]:
        return torch.tensor(list(map(data.terms.index, labels))), torch.tensor(list(map(names.index, labels.values())))

    def accuracy(labels: dict[str, str], seed: int) -> float:
        torch.manual_seed(seed)
        first, second = FastRGCNConv(data.num_nodes, 16, relations), FastRGCNConv(16, len(names), relations)
        optimizer = torch.optim.Adam([*first.parameters(), *second.parameters()], 0.01, fused=True)
        (nodes, wanted), (test_nodes, answers) = tensors(labels), tensors(tested)
        for _ in range(50):
            logits = second(first(None, data.edge_index, data.edge_type).relu(), data.edge_index, data.edge_type)
            torch.nn.functional.cross_entropy(logits[nodes], wanted).backward()
            optimizer.step()
            optimizer.zero_grad()
        return 100 * (logits[test_nodes].argmax(1) == answers).float().mean().item()

    shares = {"all_labels": known, "four_fifths": with_a_dev_part(known)[0]}
    return {key: [accuracy(labels, seed) for seed in range(seeds)] for key, labels in shares.items()}


def at_scale(triples: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        write_dump(dump := Path(folder, "dump.nt"), triples)
        return run("-c", "import sys, kg2text; print(kg2text.load_graph(sys.argv[1]).num_edges)", dump)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("part", choices=["loading", "scale", *SETS, *(f"paper-{name}" for name in SETS)])
    args = parser.parse_args()
    if args.part == "loading":
        result = {name: beside_pyg(args.data / name) for name in SETS}
    elif args.part.startswith("paper"):
        result = as_in_the_paper(args.data, args.part.removeprefix("paper-"))
    elif args.part == "scale":
        result = {str(triples): at_scale(triples) for triples in (1_000_000, 10_000_000)}
    else:
        table = compare(["rgcn", "none"], data=args.part, root=args.data, out=args.runs / args.part)
        result = {"rows": table.rows}
    save_result(f"entities-{args.part}", result)


if __name__ == "__main__":
    main()
