"""Each paper's model and each baseline, as compositions of `kg2text.nn`; their configs and folders."""

from typing import TYPE_CHECKING

from kg2text.common.lazy import lazy_names

if TYPE_CHECKING:
    from kg2text.models.architectures import with_graph_layer
    from kg2text.models.config import Config
    from kg2text.models.folder import Model
    from kg2text.models.graph_encoder import GraphEncoder
    from kg2text.models.graph_to_text import Encoding, GraphToText
    from kg2text.models.lm.network import LanguageModel

__all__ = ["Config", "Encoding", "GraphEncoder", "GraphToText", "LanguageModel", "Model", "with_graph_layer"]

__getattr__ = lazy_names(
    __name__,
    {
        "architectures": ["with_graph_layer"],
        "config": ["Config"],
        "folder": ["Model"],
        "graph_encoder": ["GraphEncoder"],
        "graph_to_text": ["Encoding", "GraphToText"],
        "lm.network": ["LanguageModel"],
    },
)
