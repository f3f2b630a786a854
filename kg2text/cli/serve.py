"""`kg2text serve`."""

import gc
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from kg2text.cli import options
from kg2text.cli.output import is_same_file
from kg2text.cli.sources import collection_of, sources_of
from kg2text.common.errors import InputError, refuse_url
from kg2text.common.urls import without_credentials

_OWN_OPTIONS = ("--lexicon", "--edits", "--port")


def serve(
    lexicon: Annotated[Path, Option(metavar="FILE", help="Your outlines. It is made at the first save.")],
    files: options.SomeFiles = None,
    together: options.Together = False,
    edits: options.EditsFile = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = 8765,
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
    """Open a local page on which to write outlines, review paragraphs and export them."""
    from kg2text.describing.running.describer import make_request
    from kg2text.workbench import server
    from kg2text.workbench.files import EditsFile, LexiconFile
    from kg2text.workbench.session import Session

    reading = options.read_options(skip_bad_lines, min_confidence, contexts, encoding, table, labels)
    sources = sources_of(files or [], store, endpoint, user_agent)
    inputs = [*(Path(each) for each in sources if isinstance(each, str)), *([labels] if labels else [])]
    _check_own_files([lexicon, *([edits] if edits else [])], inputs)
    lexicon_file, edits_file = LexiconFile(lexicon), EditsFile(edits)
    edits_file.read()
    request = make_request(labels=labels, lexicon=lexicon if lexicon_file.text().strip() else None, options=reading)
    with server.listen(port) as listener:
        collection = collection_of(sources, together, request, reading)
        # A look for garbage among many objects would stall a preview, so the graph is left out, and each is small.
        gc.freeze()
        gc.set_threshold(10_000, 5, 200)
        session = Session(collection, lexicon_file, edits_file, _as_describe(sys.argv[2:]))
        with suppress(KeyboardInterrupt):
            server.serve(session, listener, _announce)


def _announce(address: str) -> None:
    print(address, flush=True)
    print("Open that address in a browser. Ctrl+C ends the workbench.", file=sys.stderr)


def _check_own_files(own: Sequence[Path], inputs: Sequence[Path]) -> None:
    if len({each.resolve() for each in own}) < len(own):
        raise InputError("--lexicon and --edits must be two files")
    for path in own:
        refuse_url(path)
        if not path.parent.is_dir() or (path.exists() and not path.is_file()) or str(path) == "-":
            raise InputError(f"{path}: it must be a file, in a folder that exists")
        if any(is_same_file(path, each) for each in inputs):
            raise InputError(f"{path}: it is one of the inputs, and would be overwritten")


def _as_describe(arguments: Sequence[str]) -> list[str]:
    """The command that reads the same graph."""
    pairs = zip(["", *arguments], arguments, strict=False)
    kept = (word for before, word in pairs if before not in _OWN_OPTIONS and word.partition("=")[0] not in _OWN_OPTIONS)
    return ["kg2text", "describe", *map(without_credentials, kept)]
