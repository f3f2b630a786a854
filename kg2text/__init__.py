"""kg2text: knowledge graphs in, paragraphs out."""

from typing import TYPE_CHECKING

from kg2text.common.errors import InputError
from kg2text.common.lazy import lazy_names

if TYPE_CHECKING:
    from kg2text.api.datasets import GraphTextDataset
    from kg2text.api.examples import read
    from kg2text.api.generation import generate
    from kg2text.api.models import new_model, save
    from kg2text.comparing.comparison import compare
    from kg2text.describing.output.result import Description
    from kg2text.describing.output.sentence import Sentence, StatedFact
    from kg2text.describing.output.spreadsheet import to_csv
    from kg2text.describing.running.describer import describe, describe_all
    from kg2text.describing.running.endpoint.endpoint import Endpoint
    from kg2text.describing.running.store.indexing import index
    from kg2text.describing.running.store.store import Store
    from kg2text.graphs.data import to_data
    from kg2text.graphs.whole.loading import load_graph
    from kg2text.metrics.scores import evaluate
    from kg2text.models.folder import load
    from kg2text.models.graph_to_text import GraphToText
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
    "load_graph",
    "new_model",
    "read",
    "save",
    "to_csv",
    "to_data",
    "train",
]

__getattr__ = lazy_names(
    __name__,
    {
        "comparing.comparison": ["compare"],
        "describing.running.describer": ["describe", "describe_all"],
        "describing.output.result": ["Description"],
        "describing.output.sentence": ["Sentence", "StatedFact"],
        "describing.output.spreadsheet": ["to_csv"],
        "api.generation": ["generate"],
        "api.models": ["new_model", "save"],
        "graphs.data": ["to_data"],
        "graphs.whole.loading": ["load_graph"],
        "api.datasets": ["GraphTextDataset"],
        "api.examples": ["read"],
        "metrics.scores": ["evaluate"],
        "models.folder": ["load"],
        "models.graph_to_text": ["GraphToText"],
        "describing.running.endpoint.endpoint": ["Endpoint"],
        "describing.running.store.indexing": ["index"],
        "describing.running.store.store": ["Store"],
        "training.loop": ["train"],
    },
)
