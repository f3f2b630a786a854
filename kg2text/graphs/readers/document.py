"""What goes into a reader, and what comes out of it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.graphs.source import Remarks, Table
from kg2text.graphs.statements import Statements

TABLE_KINDS = ("auto", "triples", "wide")


class UnknownFormatError(InputError):
    """A file that is in none of the formats, as opposed to a broken one."""


@dataclass(frozen=True)
class ReadOptions:
    """How the user wants files read.

    Attributes:
        skip_bad_lines: Pass over the broken lines of a line-based file.
        min_confidence: The least confidence of a data set's triple that is kept. Statements keep theirs.
        contexts: For the URL of a JSON-LD context, the file that holds it.
        encoding: The name of the files' encoding, if it is not UTF-8.
        table: Whether a table has a fact in each row (`triples`) or a thing (`wide`).
        is_secret: Whether a cell under a heading is a secret, and so must not become a row's id.
        nodes: A file that may have the nodes of a list of edges.
    """

    skip_bad_lines: bool = False
    min_confidence: float = 0.0
    contexts: Mapping[str, str | Path] = field(default_factory=dict)
    encoding: str | None = None
    table: str = "auto"
    is_secret: Callable[[str, str], bool] | None = None
    nodes: str | Path | None = None

    def __post_init__(self) -> None:
        if self.table not in TABLE_KINDS:
            raise InputError(f"--table must be auto, triples or wide, not {self.table!r}")
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"--min-confidence must be from 0 to 1, not {self.min_confidence}")
        if not isinstance(self.contexts, Mapping):
            raise InputError("contexts must map each context's URL to its file")
        try:
            "".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, ValueError):
            raise InputError(f"unknown encoding {self.encoding!r}; name one such as cp1250 or shift_jis") from None

    def for_files_only(self) -> list[str]:
        """The flags that were given, and that mean something only while a file is parsed."""
        given = {
            "--skip-bad-lines": self.skip_bad_lines,
            "--context": self.contexts,
            "--encoding": self.encoding,
            "--table": self.table != "auto",
        }
        return [flag for flag, value in given.items() if value]


@dataclass(frozen=True)
class Document:
    """A file's content: statements to choose from, or a data set's examples to describe whole."""

    format: str
    content: Statements | list[Example]
    warnings: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # Short reasons for a person to look at whatever is written from it.
    omitted: dict[str, int] = field(default_factory=dict)  # How many values became no statement, by the reason.
    lacks_nodes: bool = False  # Whether it is edges between bare ids, and nothing else.
    tables: tuple[Table, ...] = ()

    @property
    def remarks(self) -> Remarks:
        return Remarks(self.warnings, self.doubts, self.omitted, self.tables)

    def count_statements(self) -> int:
        if isinstance(self.content, Statements):
            return len(self.content)
        return sum(len(set(example.graph.triples)) for example in self.content)


@dataclass
class Reading:
    """The user's options for one file, and the reader's remarks about it."""

    base_iri: str = "file:///"
    options: ReadOptions = field(default_factory=ReadOptions)
    path: Path | None = None
    warnings: list[str] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)  # What a reader left out and warns of, by its plural noun.
    doubts: list[str] = field(default_factory=list)
    omitted: Counter[str] = field(default_factory=Counter)
    tables: list[Table] = field(default_factory=list)

    @classmethod
    def of(cls, path: str | Path, options: ReadOptions) -> "Reading":
        """For the file at `path`; `-` is standard input."""
        if str(path) == "-":
            return cls((Path.cwd() / "stdin").as_uri(), options)
        return cls(Path(path).absolute().as_uri(), options, Path(path))

    def all_warnings(self) -> tuple[str, ...]:
        dropped = (f"dropped {count} {what}" for what, count in self.dropped.items() if count)
        return tuple(dict.fromkeys(map(printable, (*self.warnings, *dropped))))

    def annotate(self, document: Document) -> Document:
        """`document`, with the remarks."""
        doubts = tuple(dict.fromkeys(self.doubts))
        return replace(
            document,
            warnings=self.all_warnings(),
            doubts=doubts,
            omitted=dict(+self.omitted),
            tables=tuple(self.tables),
        )
