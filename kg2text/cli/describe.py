"""`kg2text describe`."""

import os
import stat
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from kg2text.cli import options
from kg2text.cli.output import check_destination, is_same_file, report_failure, warn
from kg2text.cli.sources import sources_of
from kg2text.common.errors import InputError
from kg2text.common.files import write_atomically

if TYPE_CHECKING:
    from kg2text.describing.output.printing import Form


def describe(
    files: options.SomeFiles = None,
    together: options.Together = False,
    about: options.About = None,
    every_topic: Annotated[bool, Option("--all", help="Write a paragraph for each topic.")] = False,
    of_type: Annotated[
        str | None, Option("--type", metavar="CLASS", help="Write one for each topic of a class.")
    ] = None,
    max_facts: options.MaxFacts = 15,
    model: options.Model = "general",
    lexicon: options.LexiconFile = None,
    labels: options.LabelsFile = None,
    skip_bad_lines: options.SkipBadLines = False,
    min_confidence: options.MinConfidence = 0.5,
    contexts: options.Contexts = None,
    encoding: options.Encoding = None,
    table: options.Table = "auto",
    prose: options.Prose = "auto",
    strict: Annotated[bool, Option("--strict", help="Write only the paragraphs that have no doubts.")] = False,
    no_packs: options.NoPacks = False,
    shard: options.Shard = None,
    as_json: options.AsJson = False,
    html: Annotated[Path | None, Option(metavar="OUT", help="Also write a page that links sentences to facts.")] = None,
    fragment: Annotated[
        bool, Option("--fragment", help="Print each paragraph as HTML, with its names linked.")
    ] = False,
    as_csv: Annotated[bool, Option("--csv", help="Print a table of id, topic, text and doubts.")] = False,
    max_chars: Annotated[
        int | None, Option(metavar="N", help="Keep the first sentences that fit in N characters.")
    ] = None,
    edits: options.EditsFile = None,
    changed_since: Annotated[
        Path | None, Option(metavar="OLD.jsonl", help="Print only what differs from an earlier --json, as JSON or CSV.")
    ] = None,
    store: options.Store = None,
    endpoint: options.Endpoint = None,
    user_agent: options.UserAgent = None,
    jobs: Annotated[int, Option(metavar="N", help="How many processes write.")] = 1,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Have a Dask scheduler's workers write.")] = None,
    device: options.Device = None,
) -> None:
    """Write a paragraph that says only what a graph says."""
    from kg2text.describing.output.page import is_page
    from kg2text.describing.output.printing import line_of
    from kg2text.describing.output.result import page_of
    from kg2text.describing.running.describer import Describer, make_request
    from kg2text.describing.running.inputs import Together
    from kg2text.describing.running.job import Failure
    from kg2text.describing.running.publishing import TOO_LONG, Publishing

    as_json |= changed_since is not None and not as_csv
    form = _form(as_json, as_csv, fragment)
    reading = options.read_options(skip_bad_lines, min_confidence, contexts, encoding, table, labels)
    sources = sources_of(files or [], store, endpoint, user_agent)
    check_destination(
        html, [*(files or ()), lexicon, labels, edits, changed_since, *reading.contexts.values()], is_page
    )
    # A folder of inputs may hold the page of an earlier run.
    sources = [each for each in sources if not (html and isinstance(each, str) and is_same_file(html, Path(each)))]
    sources = [Together.of(sources)] if together else sources
    request = make_request(about, every_topic, of_type, max_facts, labels, lexicon, shard, prose, not no_packs, reading)
    request = replace(request, is_traced=as_json or fragment or bool(html))
    describer = Describer(
        request, model, device, reading, jobs, scheduler, Publishing.of(edits, max_chars, changed_since)
    )
    results, for_page, failed, held_back, too_long = describer.describe(sources), [], False, 0, 0
    if as_csv:
        _print_csv_header()
    for result in results:
        if isinstance(result, Failure):
            report_failure(result.source, result.message, as_json, result.id)
            failed = True
            continue
        too_long += TOO_LONG in result.doubts
        if strict and result.doubts:
            held_back += 1
            continue
        for warning in result.warnings:
            warn(f"{result.source}: {warning}")
        print(line_of(result, form), end="", flush=True)
        if html and result.sentences:
            for_page.append(result)
    if too_long:
        warn(f"{too_long} paragraph(s) are empty, since their first sentence is longer than --max-chars")
    if held_back:
        warn(f"held back {held_back} paragraph(s) with doubts; without --strict, --json or --html shows them")
    if html and for_page:
        write_atomically(html, page_of(for_page))
    elif html and not failed:
        warn(f"{html} was not written, since there is no paragraph for it")
    raise Exit(int(failed))


def _form(as_json: bool, as_csv: bool, fragment: bool) -> "Form":
    from kg2text.describing.output.printing import Form

    if as_csv and (as_json or fragment):
        raise InputError("--csv is a form of its own, so it cannot go with --json or --fragment")
    if as_json:
        return Form.JSON_WITH_FRAGMENT if fragment else Form.JSON
    if fragment:
        return Form.FRAGMENT
    return Form.CSV if as_csv else Form.TEXT


def _print_csv_header() -> None:
    """A new file is likely to be opened in a spreadsheet, and a pipe to be read by a program."""
    from kg2text.describing.output.spreadsheet import BYTE_ORDER_MARK, HEADER

    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:  # It is no file of the system's.
        status = None
    is_a_new_file = status and stat.S_ISREG(status.st_mode) and not status.st_size
    print(BYTE_ORDER_MARK + HEADER if is_a_new_file else HEADER, end="", flush=True)
