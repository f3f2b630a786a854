"""kg2text: knowledge graphs in, paragraphs out."""

from typing import TYPE_CHECKING

from kg2text.errors import InputError
from kg2text.lazy import lazy_names

if TYPE_CHECKING:
    from kg2text.describing.describer import describe, describe_all
    from kg2text.describing.result import Description, Sentence, StatedFact
    from kg2text.graphs.examples import read

__all__ = ["Description", "InputError", "Sentence", "StatedFact", "describe", "describe_all", "read"]

__getattr__ = lazy_names(
    __name__,
    {
        "describing.describer": ["describe", "describe_all"],
        "describing.result": ["Description", "Sentence", "StatedFact"],
        "graphs.examples": ["read"],
    },
)
