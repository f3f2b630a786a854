"""`kg2text check`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kg2text.cli import options
from kg2text.cli.output import print_json
from kg2text.cli.sources import collection_of, sources_of
from kg2text.common.errors import InputError
from kg2text.graphs.names import printable


def check(
    lexicon: Annotated[Path, Option(metavar="FILE", help="The lexicon to check.")],
    files: options.SomeFiles = None,
    together: options.Together = False,
    of_type: options.OfType = None,
    as_json: options.AsJson = False,
    labels: options.LabelsFile = None,
    skip_bad_lines: options.SkipBadLines = False,
    min_confidence: options.MinConfidence = 0.5,
    contexts: options.Contexts = None,
    encoding: options.Encoding = None,
    table: options.Table = "auto",
    store: options.Store = None,
    endpoint: options.Endpoint = None,
    user_agent: options.UserAgent = None,
) -> None:
    """Fill a lexicon's outlines for a whole collection, and report what goes wrong."""
    from kg2text.describing.lexicon.loading import read_lexicon
    from kg2text.describing.outlines.checking import Finding
    from kg2text.describing.running.describer import make_request

    reading = options.read_options(skip_bad_lines, min_confidence, contexts, encoding, table, labels)
    sources = sources_of(files or [], store, endpoint, user_agent)
    try:
        read_lexicon(lexicon)
    except InputError as error:
        if as_json:
            print_json(Finding("bad syntax", "the lexicon", 0, str(error), is_error=True).to_dict())
        raise
    request = make_request(labels=labels, lexicon=lexicon, options=reading)
    findings = collection_of(sources, together, request, reading).check(of_type)
    for finding in findings:
        if as_json:
            print_json(finding.to_dict())
        else:
            print(printable(str(finding)))
    if not (findings or as_json):
        print("Nothing was found.")
    raise Exit(int(any(each.is_error for each in findings)))
