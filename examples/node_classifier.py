"""Our graph transformer in a plain PyG model, which sorts the members of Zachary's karate club."""

import torch
from torch_geometric.datasets import KarateClub
from torch_geometric.nn import Linear, Sequential

from kg2text.nn import GraphTransformerLayer

if __name__ == "__main__":  # PyG's Sequential imports this file again.
    torch.manual_seed(0)
    club = KarateClub()
    data = club[0]
    model = Sequential(
        "x, edge_index",
        [
            (Linear(club.num_features, 32), "x -> x"),
            (GraphTransformerLayer(32, heads=4, dropout=0.1), "x, edge_index -> x"),
            (GraphTransformerLayer(32, heads=4, dropout=0.1), "x, edge_index -> x"),
            Linear(32, club.num_classes),
        ],
    )

    known = torch.arange(data.num_nodes) % 3 > 0
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=0.01)
    for _ in range(100):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(data.x, data.edge_index)[known], data.y[known]).backward()
        optimizer.step()

    right = model.eval()(data.x, data.edge_index).argmax(1) == data.y
    print(f"accuracy on the other members: {right[~known].float().mean():.2f}")
