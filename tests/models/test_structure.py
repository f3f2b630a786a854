import networkx as nx
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch_geometric.data import Batch

from kg2text.graphs import KnowledgeGraph, Vocabulary, to_data
from kg2text.models.structure import Structure

TRIPLES = st.lists(st.tuples(st.sampled_from("abcde"), st.just("p"), st.sampled_from("abcde")), max_size=6)


def batch_of(*graphs):
    graphs = list(map(KnowledgeGraph.from_triples, graphs))
    vocabulary = Vocabulary.build([], graphs, 0, 1)
    return Batch.from_data_list([to_data(graph, vocabulary) for graph in graphs])


def edges_of(structure):
    columns = (*structure.edge_index, structure.edge_type, structure.edge_attr[:, 0].long())
    return set(zip(*(each.tolist() for each in columns), strict=True))


def test_each_edge_has_its_type_and_its_relations_state():
    """The nodes are a, b, the forward and reverse relation, and the global one."""
    batch, x = batch_of([("a", "p", "b")]), torch.arange(10.0, 15)[:, None]
    both = {(0, 2, 0, 12), (1, 3, 2, 13), (0, 4, 4, 14), (1, 4, 4, 14), (4, 0, 5, 14), (4, 1, 5, 14)}
    loops = {(node, node, 6, 0) for node in range(5)}
    assert edges_of(Structure(batch, x)) == both | {(2, 1, 1, 12), (3, 0, 3, 13)}
    assert edges_of(Structure(batch, x, True, split_relations=False)) == both | loops | {(0, 1, 1, 12), (1, 0, 3, 13)}


@given(TRIPLES, TRIPLES)
def test_distances_are_shortest_paths_that_avoid_the_global_node(before, triples):
    graph, batch = KnowledgeGraph.from_triples(triples), batch_of(before, triples)
    structure, entities = Structure(batch, torch.zeros(batch.num_nodes, 1)), len(graph.entities)
    split = nx.DiGraph()
    split.add_nodes_from(range(entities + 2 * len(triples) + 1))
    for number, (subject, _, value) in enumerate(graph.triples):
        for relation in (entities + 2 * number, entities + 2 * number + 1):
            nx.add_path(split, [subject, relation, value])
    either, along = (torch.tensor(nx.floyd_warshall_numpy(each)).float() for each in (split.to_undirected(), split))
    own = slice(len(split))
    assert torch.equal(structure.distance[1, own, own], either)
    assert torch.equal(structure.signed_distance[1, own, own], torch.where(along > along.T, -along.T, along))


def test_a_users_own_index_field_is_shifted_as_in_pyg():
    first, second = batch_of([("a", "p", "b")], [("a", "p", "b")]).to_data_list()
    first.pair_index = second.pair_index = torch.tensor([[0], [1]])
    assert Batch.from_data_list([first, second]).pair_index.tolist() == [[0, 5], [1, 6]]
