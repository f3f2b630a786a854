"""What goes into a reader, and what comes out of it."""

from collections import Counter
from dataclasses import dataclass, field

from kg2text.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.graphs.statements import Statements


class UnknownFormatError(InputError):
    """A file that is in none of the formats, as opposed to a broken one."""


@dataclass
class Reading:
    """The user's options for one file, and the reader's warnings about it."""

    base_iri: str = "file:///"
    skip_bad_lines: bool = False
    min_confidence: float = 0.0
    warnings: list[str] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)  # What a reader left out, by its plural noun.

    def all_warnings(self) -> tuple[str, ...]:
        dropped = (f"dropped {count} {what}" for what, count in self.dropped.items() if count)
        return tuple(map(printable, (*self.warnings, *dropped)))


@dataclass(frozen=True)
class Document:
    """A file's content: statements to choose from, or a data set's examples to describe whole."""

    format: str
    content: Statements | list[Example]
    warnings: tuple[str, ...] = ()

    def count_statements(self) -> int:
        if isinstance(self.content, Statements):
            return len(self.content)
        return sum(len(set(example.graph.triples)) for example in self.content)
