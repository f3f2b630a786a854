"""From a Turtle file to a trained classifier: python classify_entities.py GRAPH.ttl LABELS.csv"""

import csv
import sys
from pathlib import Path

import torch
from torch_geometric.nn import RGCNConv

import kg2text

data = kg2text.load_graph(sys.argv[1], inverse=True)
_, *rows = csv.reader(Path(sys.argv[2]).read_text(encoding="utf-8").splitlines())  # Each has an IRI and a label.
names = sorted({label for _, label in rows})
nodes = torch.tensor([data.terms.index(iri) for iri, _ in rows])
labels = torch.tensor([names.index(label) for _, label in rows])
is_test = torch.arange(len(rows)) % 4 == 0

torch.manual_seed(0)
first, second = RGCNConv(data.num_nodes, 16, len(data.relations)), RGCNConv(16, len(names), len(data.relations))
optimizer = torch.optim.Adam([*first.parameters(), *second.parameters()], lr=0.01, weight_decay=5e-4)
for _ in range(50):
    hidden = first(None, data.edge_index, data.edge_type).relu()  # With no x, each node has weights of its own.
    logits = second(hidden, data.edge_index, data.edge_type)[nodes]
    torch.nn.functional.cross_entropy(logits[~is_test], labels[~is_test]).backward()
    optimizer.step()
    optimizer.zero_grad()
print(f"Test accuracy {(logits.argmax(1) == labels)[is_test].float().mean():.2f}")
