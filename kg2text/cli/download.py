"""`kg2text download`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kg2text.graphs.names import printable

_NAMES = (
    "agenda, aifb, dart, esbm, mutag, published-outputs, rel2text, scierc, webnlg2017, "
    "webnlg2017-enriched or webnlg2020."
)


def download(
    name: Annotated[str, Argument(help=_NAMES)],
    root: Annotated[
        Path | None, Option(metavar="DIR", help="Where data sets are kept. By default $KG2TEXT_DATA, or else data.")
    ] = None,
) -> None:
    """Download a public data set, and print its folder."""
    from kg2text import downloads

    print(printable(str(downloads.download(name, root))))
