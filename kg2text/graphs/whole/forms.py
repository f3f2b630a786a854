"""A numbered graph in each of three shapes. `fields` has a tensor or a `Column` with a row for each node."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch_geometric.data import Data, HeteroData

from kg2text.common.words import folded_words
from kg2text.graphs.addresses import local_name
from kg2text.graphs.column import Column, DataWithColumns, cut_columns
from kg2text.graphs.data import ENTITY, FORWARD, GLOBAL, REVERSE
from kg2text.graphs.names import split_camel_case
from kg2text.graphs.terms import TYPE, text_of
from kg2text.graphs.whole.numbering import Numbered, Numbers

THING, LITERAL = "thing", "literal"
_OF_NO_NODE = ("relations", "relation_names", "columns")


class WholeGraph(DataWithColumns):
    """PyG takes any list that is as long as the nodes for theirs, and would cut it in a subgraph."""

    def is_node_attr(self, key: str) -> bool:
        return key not in _OF_NO_NODE and super().is_node_attr(key)

    def is_edge_attr(self, key: str) -> bool:
        return key not in _OF_NO_NODE and super().is_edge_attr(key)


class WholeHeteroGraph(HeteroData):
    def subgraph(self, subset_dict: dict[str, Tensor]) -> HeteroData:
        part = super().subgraph(subset_dict)
        for node_type, nodes in subset_dict.items():
            cut_columns(part[node_type], nodes)
        return part


def relational(graph: Numbered, fields: Mapping[str, Any], inverse: bool) -> Data:
    """With `inverse`, relation r is 2r and its reverse 2r + 1, as in PyG's `Entities`."""
    triples, relations, names = torch.from_numpy(graph.triples), graph.relations, graph.relation_names()
    edges, types = triples[::2].contiguous(), triples[1].clone()
    if inverse:
        edges, types = torch.cat([edges, edges.flip(0)], dim=1), torch.cat([2 * types, 2 * types + 1])
        relations, names = ([mark + each for each in own for mark in ("", "^")] for own in (relations, names))
    return WholeGraph(
        num_nodes=len(graph.terms),
        edge_index=edges,
        edge_type=types,
        relations=relations,
        relation_names=names,
        **fields,
    )


def split(graph: Numbered, fields: Mapping[str, Any]) -> Data:
    """As `GraphData` lays it out: the entities, a forward and a reverse node for each triple, and the global node."""
    (subject, relation, value), entities = torch.from_numpy(graph.triples), torch.arange(len(graph.terms))
    forward = len(entities) + 2 * torch.arange(len(subject))
    hub = torch.full_like(entities, len(entities) + 2 * len(subject))
    pairs = [
        (subject, forward),
        (forward, value),
        (value, forward + 1),
        (forward + 1, subject),
        (entities, hub),
        (hub, entities),
    ]
    twice, names = relation.repeat_interleave(2).tolist(), graph.relation_names()
    padded = {key: _padded(own, len(twice) + 1) for key, own in fields.items()}
    padded["terms"] = Column([*graph.terms, *(graph.relations[each] for each in twice), ""])
    padded["names"] = Column([*fields["names"], *(names[each] for each in twice), ""])
    return WholeGraph(
        num_nodes=len(padded["terms"]),
        edge_index=torch.cat([torch.stack(pair) for pair in pairs], dim=1),
        node_kind=torch.tensor([ENTITY] * len(entities) + [FORWARD, REVERSE] * len(subject) + [GLOBAL]),
        node_relation=torch.tensor([-1] * len(entities) + twice + [-1]),
        triple_index=torch.stack([subject, forward, value]),
        relations=graph.relations,
        relation_names=names,
        **padded,
    )


def _padded(rows: Any, count: int) -> Any:
    return (
        torch.cat([rows, rows.new_zeros(count, *rows.shape[1:])])
        if isinstance(rows, Tensor)
        else Column([*rows, *[()] * count])
    )


def hetero(graph: Numbered, fields: Mapping[str, Any], inverse: bool) -> HeteroData:
    """`classes` and `relations` give the term of each type's name."""
    data, (kinds, places) = WholeHeteroGraph(), np.unique(_classes(graph), return_inverse=True)
    classes = [text_of(graph.terms[each]) for each in kinds if each >= 0]
    class_names, relation_names = _identifiers(classes, (THING, LITERAL)), _identifiers(graph.relations, ())
    node_types = [*({-2: LITERAL, -1: THING}[each] for each in kinds if each < 0), *class_names]
    within = np.empty(len(places), np.int64)
    for node_type, nodes in zip(node_types, _groups(places), strict=True):
        within[nodes], data[node_type].num_nodes = np.arange(len(nodes)), len(nodes)
        for key, own in fields.items():
            data[node_type][key] = own[nodes]
    subjects, relations, values = graph.triples
    for edges in _groups((relations * len(kinds) + places[subjects]) * len(kinds) + places[values]):
        subject, relation, value = graph.triples[:, edges[0]]
        source, name, target = node_types[places[subject]], relation_names[relation], node_types[places[value]]
        data[source, name, target].edge_index = torch.from_numpy(
            np.stack([within[subjects[edges]], within[values[edges]]])
        )
        if inverse:
            data[target, f"rev_{name}", source].edge_index = data[source, name, target].edge_index.flip(0)
    data.classes = dict(zip(class_names, classes, strict=True))
    data.relations = dict(zip(relation_names, graph.relations, strict=True))
    data.relations |= {f"rev_{name}": f"^{each}" for name, each in data.relations.items() if inverse}
    return data


def _classes(graph: Numbered) -> Numbers:
    """Each node's rarest class, which is its narrowest; -1 for a thing with none, and -2 for a literal."""
    classes = np.where(np.arange(len(graph.terms)) < graph.count_things(), -1, -2)
    typing = [number for number, each in enumerate(graph.relations) if each in (TYPE, "type")]
    subjects, _, kinds = graph.triples[:, np.isin(graph.triples[1], typing)]
    order = np.lexsort([kinds, np.bincount(kinds)[kinds], subjects])
    nodes, firsts = np.unique(subjects[order], return_index=True)
    classes[nodes] = kinds[order][firsts]
    return classes


def _groups(keys: Numbers) -> list[Numbers]:
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []


def _identifiers(terms: Iterable[str], taken: Iterable[str]) -> list[str]:
    """`to_hetero` makes each a module's name, so it must be plain, and none that a module has already."""
    counts, names = Counter([*taken, *dir(torch.nn.ModuleDict), "classes", "relations", "columns", "training"]), []
    for term in terms:
        words = (word for word in folded_words(split_camel_case(local_name(term))) if word.isascii() and word.isalnum())
        name = base = "_".join(words) or "unnamed"
        if base[0].isdigit() or base.startswith("rev_"):
            name = base = f"n_{base}"
        while counts[name]:
            counts[base] += 1
            name = f"{base}_{counts[base]}"
        counts[name] += 1
        names.append(name)
    return names
