"""Graphs: reading them, and turning them into tensors.

Names are imported when they are first used, since only the tensors need torch.
"""

from typing import TYPE_CHECKING

from kg2text.common.lazy import lazy_names

if TYPE_CHECKING:
    from kg2text.graphs.bridges import from_networkx, to_networkx
    from kg2text.graphs.data import GraphData, to_data
    from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Reference, Triple
    from kg2text.graphs.vocabulary import Vocabulary

__all__ = [
    "Entity",
    "Example",
    "GraphData",
    "GraphTextDataset",
    "KnowledgeGraph",
    "Reference",
    "Triple",
    "Vocabulary",
    "from_networkx",
    "read",
    "to_data",
    "to_networkx",
]

__getattr__ = lazy_names(
    __name__,
    {
        "graph": ["Entity", "Example", "KnowledgeGraph", "Reference", "Triple"],
        ".api.examples": ["read"],
        "bridges": ["from_networkx", "to_networkx"],
        "data": ["GraphData", "to_data"],
        "vocabulary": ["Vocabulary"],
        ".api.datasets": ["GraphTextDataset"],
    },
)
