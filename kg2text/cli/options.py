"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kg2text.common.errors import InputError, refuse_url
from kg2text.graphs.readers.document import ReadOptions

FILES_HELP = "Graphs in any format, or folders; - is standard input."
Files = Annotated[list[str], Argument(metavar="FILE...", help=FILES_HELP)]
Together = Annotated[bool, Option("--together", help="Read all the files as one graph.")]
Store = Annotated[Path | None, Option(metavar="DIR", help="In place of files: a folder that index wrote.")]
Endpoint = Annotated[str | None, Option(metavar="URL", help="In place of files: a SPARQL endpoint.")]
UserAgent = Annotated[str | None, Option(metavar="TEXT", help="How to introduce yourself to the endpoint.")]
SomeFiles = Annotated[list[str] | None, Argument(metavar="FILE", help=FILES_HELP)]
OfType = Annotated[str | None, Option("--type", metavar="CLASS", help="A class, as inspect names it.")]
AsJson = Annotated[bool, Option("--json", help="Print one line of JSON for each result.")]
About = Annotated[str | None, Option(metavar="NAME_OR_IRI", help="The topic. By default it is found from the graph.")]
MaxFacts = Annotated[int, Option(metavar="N", help="A larger graph is described about one topic, by its best N facts.")]
Model = Annotated[
    str, Option(metavar="general|small|t5|template|DIR", help="What chooses the facts and the sentences.")
]
Prose = Annotated[str, Option(metavar="auto|lead|never", help="Whether to quote the graph's own description.")]
LexiconFile = Annotated[Path | None, Option(metavar="FILE", help="Your own sentence patterns, units and ranks.")]
EditsFile = Annotated[Path | None, Option(metavar="FILE", help="Your approvals and rewrites, which serve keeps.")]
NoPacks = Annotated[bool, Option("--no-packs", help="Use nothing that is built in about vocabularies or relations.")]
LabelsFile = Annotated[Path | None, Option(metavar="FILE", help="Further labels: RDF, or a table of ids and labels.")]
SkipBadLines = Annotated[bool, Option("--skip-bad-lines", help="Pass over the broken lines of a line-based file.")]
MinConfidence = Annotated[float, Option(metavar="P", min=0, max=1, help="Drop facts of a lower confidence.")]
Contexts = Annotated[
    list[str] | None, Option("--context", metavar="URL=FILE", help="A copy of a remote JSON-LD context.")
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The files' encoding, if it is not UTF-8.")]
Table = Annotated[str, Option(metavar="auto|triples|wide", help="Whether a table's row is a fact or a thing.")]
Device = Annotated[str | None, Option(metavar="NAME", help="cpu, cuda, cuda:1... By default a GPU if there is one.")]
TrainPath = Annotated[str | None, Option("--train", metavar="PATH", help="Graphs with texts: a file or a folder.")]
DevPath = Annotated[str | None, Option("--dev", metavar="PATH", help="The data that picks the best weights.")]
Root = Annotated[Path | None, Option(metavar="DIR", help="Where data sets are kept; by default ./data.")]
Settings = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting.")]
Shard = Annotated[str | None, Option(metavar="I/N", help="Write only part I of N, counted from 1.")]


def read_options(
    skip_bad_lines: bool = False,
    min_confidence: float = 0.0,
    contexts: list[str] | None = None,
    encoding: str | None = None,
    table: str = "auto",
    labels: Path | None = None,
) -> ReadOptions:
    """The flags about reading. A broken context is refused here, before any work is done."""
    from kg2text.graphs.readers.contexts import load_context

    files = {}
    for pair in contexts or []:
        url, _, path = pair.rpartition("=")  # A URL's query may hold the sign too.
        if not url or not path:
            raise InputError(f"--context must be URL=FILE, not {pair!r}")
        refuse_url(path)
        files[url] = Path(path).expanduser()  # No shell expands a ~ in the middle of a word.
        load_context(files[url])
    return ReadOptions(skip_bad_lines, min_confidence, files, encoding, table, nodes=labels)


def check_data_options(data: str | None, root: Path | None, encoding: str | None) -> None:
    if root and not data:
        raise InputError("--root says where a public data set is kept, so it needs --data")
    if data and encoding:
        raise InputError("--encoding is for your own files, so it cannot go with --data")
