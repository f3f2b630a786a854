"""`kg2text draft`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from kg2text.cli import options
from kg2text.cli.output import check_destination, warn
from kg2text.cli.sources import collection_of, sources_of
from kg2text.common.errors import InputError, refuse_url
from kg2text.common.files import write_atomically
from kg2text.graphs.names import printable

if TYPE_CHECKING:
    from kg2text.describing.running.drafts import Draft


def draft(
    files: options.SomeFiles = None,
    together: options.Together = False,
    of_type: options.OfType = None,
    out: Annotated[Path | None, Option(metavar="LEXICON", help="The new file to write.")] = None,
    language: Annotated[str, Option(metavar="CODE", help="The language of the paragraphs.")] = "en",
    as_request: Annotated[bool, Option("--request", help="Print a message to paste into any chat.")] = False,
    answer: Annotated[str | None, Option(metavar="FILE", help="The chat's reply; - is standard input.")] = None,
    llm: Annotated[
        str | None, Option(metavar="URL", help="Send the request to a server of OpenAI's chat protocol.")
    ] = None,
    llm_model: Annotated[str | None, Option(metavar="NAME", help="The model at that server.")] = None,
    llm_timeout: Annotated[float, Option(metavar="SECONDS", min=0.1, help="How long one reply may take.")] = 300,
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
    """Write an outline for a collection: offline, or with a chat model's help."""
    from kg2text.describing.lexicon.outline_tables import check_language
    from kg2text.describing.running.describer import make_request
    from kg2text.describing.running.drafts import Drafter
    from kg2text.describing.running.writer import GENERAL, Writer

    _check_flags(out, as_request, answer, llm, llm_model)
    try:
        check_language(language)
    except ValueError as error:
        raise InputError(f"--language: {getattr(error, 'message', error)}") from None
    reading = options.read_options(skip_bad_lines, min_confidence, contexts, encoding, table, labels)
    sources = sources_of(files or [], store, endpoint, user_agent)
    check_destination(out, [*(files or ()), labels, answer])
    reply, ask = None if answer is None else _reply_in(answer), None
    if llm is not None:
        from kg2text.describing.outlines.drafting.chat import Chat

        ask = Chat(llm, llm_model or "", llm_timeout).reply
    request = Writer(make_request(labels=labels, options=reading), GENERAL, None).request
    drafter = Drafter(collection_of(sources, together, request, reading), of_type, language)
    if out is None:
        print(drafter.request(), end="")
        return
    if ask:
        made = drafter.from_chat(ask, lambda note: print(printable(note), file=sys.stderr))
    else:
        made = drafter.offline() if reply is None else drafter.from_reply(reply)
    if made.errors and (ask or reply is not None):
        _refuse(made, out, is_pasted=reply is not None)
    if sys.stdin and sys.stdin.isatty() and (confirmed := _with_owners_units(made.lexicon)) != made.lexicon:
        made = drafter.checked(confirmed)
    check_destination(out, [])  # A chat may have taken minutes.
    write_atomically(out, made.lexicon)
    _show(made, out, is_pasted=reply is not None)
    if reply is None and not ask and not language.lower().startswith("en"):
        warn("offline, the draft's own words are English; translate them, or use --request")


def _check_flags(out: Path | None, as_request: bool, answer: str | None, llm: str | None, model: str | None) -> None:
    if as_request + (answer is not None) + (llm is not None) > 1:
        raise InputError("give only one of --request, --answer and --llm")
    if as_request == (out is not None):
        raise InputError(
            "--request only prints, so it takes no --out" if as_request else "give --out LEXICON, or --request"
        )
    if (llm is None) != (model is None):
        raise InputError("--llm and --llm-model go together")


def _reply_in(path: str) -> str:
    from kg2text.graphs.readers.source import read_text

    refuse_url(path)
    try:
        return read_text(path)
    except InputError as error:
        raise InputError(printable(f"{path}: {error}")) from None


def _print_lines(text: str) -> None:
    print("\n".join(map(printable, text.split("\n"))))


def _refuse(made: "Draft", out: Path, is_pasted: bool) -> None:
    if is_pasted:
        _print_lines(made.reply())
        raise InputError(f"{out} was not written; paste the lines above into the chat, and give its new reply")
    cause = printable(made.errors[0].message)
    raise InputError(
        f"{out} was not written, since no reply was a working outline; try a stronger model. The last: {cause}"
    )


def _with_owners_units(lexicon: str) -> str:
    from kg2text.describing.outlines.drafting.answers import guesses_in, with_units_settled

    for outline, guesses in enumerate(guesses_in(lexicon)):
        for path, guess in guesses.items():
            print(
                printable(f"Is {path} in {guess}? Type y, another unit, or nothing to leave it unsaid:"),
                end=" ",
                flush=True,
            )
            said = sys.stdin.readline().strip()
            if said.lower() not in ("", "n", "no"):
                lexicon = with_units_settled(lexicon, outline, {path: guess if said.lower() in ("y", "yes") else said})
    return lexicon


def _show(made: "Draft", out: Path, is_pasted: bool) -> None:
    from kg2text.describing.running.drafts import SHOWN

    print(printable(f"Wrote {out}."), file=sys.stderr)
    for finding in made.findings:
        if finding.kind == "guessed unit" or not is_pasted:
            print(printable(str(finding)), file=sys.stderr)
    if is_pasted:
        print(
            "To improve it, paste this into the chat, and give its reply with a new --out:", file=sys.stderr, flush=True
        )
    _print_lines(made.reply() if is_pasted else "\n\n".join(made.paragraphs[:SHOWN]))
