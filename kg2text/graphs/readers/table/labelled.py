"""A column of ids beside a column of their labels, as in SPARQL's `city` and `cityLabel`."""

from kg2text.graphs.readers.cells import is_missing, node_name
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.terms import LABEL


def join_labels(row: list[str], labels: dict[int, int], graph: PropertyGraph) -> None:
    """Label each id in `row`. A bare number gives way to its label, since each column counts from the start."""
    for at, label_at in labels.items():
        label = row[label_at]
        if is_missing(label):
            continue
        if is_missing(row[at]) or row[at].isdigit():
            row[at] = label
            continue
        node, name = graph.node(row[at]), node_name(label)
        # Wikidata's label service gives the id itself where it has no label.
        if not (name[1:].isdigit() and node.rpartition("/")[2] == name):
            graph.add(node, LABEL, label)
