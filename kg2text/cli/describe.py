"""`kg2text describe`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kg2text.cli import options
from kg2text.cli.output import check_destination, is_same_file, print_json, report_failure, warn
from kg2text.cli.sources import sources_of
from kg2text.common.files import write_atomically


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
    store: options.Store = None,
    endpoint: options.Endpoint = None,
    user_agent: options.UserAgent = None,
    jobs: Annotated[int, Option(metavar="N", help="How many processes write.")] = 1,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Have a Dask scheduler's workers write.")] = None,
    device: options.Device = None,
) -> None:
    """Write a paragraph that says only what a graph says."""
    from kg2text.describing.output.page import is_page
    from kg2text.describing.output.result import page_of
    from kg2text.describing.running.describer import Describer, make_request
    from kg2text.describing.running.inputs import Together
    from kg2text.describing.running.job import Failure

    reading = options.read_options(skip_bad_lines, min_confidence, contexts, encoding, table, labels)
    sources = sources_of(files or [], store, endpoint, user_agent)
    check_destination(html, [*(files or ()), lexicon, labels, *reading.contexts.values()], is_page)
    # A folder of inputs may hold the page of an earlier run.
    sources = [each for each in sources if not (html and isinstance(each, str) and is_same_file(html, Path(each)))]
    sources = [Together.of(sources)] if together else sources
    request = make_request(about, every_topic, of_type, max_facts, labels, lexicon, shard, prose, not no_packs, reading)
    request = replace(request, is_traced=as_json or fragment or bool(html))
    for_page, failed, held_back = [], False, 0
    for result in Describer(request, model, device, reading, jobs, scheduler).describe(sources):
        if isinstance(result, Failure):
            report_failure(result.source, result.message, as_json, result.id)
            failed = True
            continue
        if strict and result.doubts:
            held_back += 1
            continue
        for warning in result.warnings:
            warn(f"{result.source}: {warning}")
        if as_json:
            print_json(result.to_dict() | ({"fragment": result.to_html()} if fragment else {}))
        else:
            print(result.to_html() if fragment else result.text, flush=True)
        if html:
            for_page.append(result)
    if held_back:
        warn(f"held back {held_back} paragraph(s) with doubts; without --strict, --json or --html shows them")
    if html and for_page:
        write_atomically(html, page_of(for_page))
    elif html and not failed:
        warn(f"{html} was not written, since there is no paragraph for it")
    raise Exit(int(failed))
