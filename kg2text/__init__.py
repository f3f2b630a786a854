"""kg2text: knowledge graphs in, paragraphs out."""

from typing import TYPE_CHECKING

from kg2text.errors import InputError
from kg2text.lazy import lazy_names

if TYPE_CHECKING:
    from kg2text.comparing.comparison import compare
    from kg2text.datasets import GraphTextDataset
    from kg2text.describing.describer import describe, describe_all
    from kg2text.describing.result import Description, Sentence, StatedFact
    from kg2text.examples import read
    from kg2text.generation import generate
    from kg2text.graphs.data import to_data
    from kg2text.metrics.scores import evaluate
    from kg2text.models.folder import load
    from kg2text.models.graph_to_text import GraphToText
    from kg2text.sources.endpoint import Endpoint
    from kg2text.sources.indexing import index
    from kg2text.sources.store import Store
    from kg2text.training.loop import train

__all__ = [
    "Description",
    "Endpoint",
    "GraphTextDataset",
    "GraphToText",
    "InputError",
    "Sentence",
    "StatedFact",
    "Store",
    "compare",
    "describe",
    "describe_all",
    "evaluate",
    "generate",
    "index",
    "load",
    "read",
    "to_data",
    "train",
]

__getattr__ = lazy_names(
    __name__,
    {
        "comparing.comparison": ["compare"],
        "describing.describer": ["describe", "describe_all"],
        "describing.result": ["Description", "Sentence", "StatedFact"],
        "generation": ["generate"],
        "graphs.data": ["to_data"],
        "datasets": ["GraphTextDataset"],
        "examples": ["read"],
        "metrics.scores": ["evaluate"],
        "models.folder": ["load"],
        "models.graph_to_text": ["GraphToText"],
        "sources.endpoint": ["Endpoint"],
        "sources.indexing": ["index"],
        "sources.store": ["Store"],
        "training.loop": ["train"],
    },
)
