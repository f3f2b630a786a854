"""`kg2text describe`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kg2text.cli import options
from kg2text.cli.output import check_destination, print_json, report_failure, warn
from kg2text.files import write_atomically


def describe(
    files: options.Files,
    about: options.About = None,
    every_topic: Annotated[bool, Option("--all", help="Write a paragraph for each topic.")] = False,
    of_type: Annotated[
        str | None, Option("--type", metavar="CLASS", help="Write one for each topic of a class.")
    ] = None,
    max_facts: options.MaxFacts = 15,
    model: Annotated[str, Option(metavar="small|t5|template|DIR", help="What chooses the sentences.")] = "small",
    lexicon: options.LexiconFile = None,
    labels: options.LabelsFile = None,
    skip_bad_lines: options.SkipBadLines = False,
    min_confidence: options.MinConfidence = 0.0,
    contexts: options.Contexts = None,
    encoding: options.Encoding = None,
    table: options.Table = "auto",
    prose: Annotated[
        str, Option(metavar="auto|lead|never", help="Whether to quote the graph's own description.")
    ] = "auto",
    strict: Annotated[bool, Option("--strict", help="Write only the paragraphs that have no doubts.")] = False,
    no_packs: options.NoPacks = False,
    shard: options.Shard = None,
    as_json: options.AsJson = False,
    html: Annotated[Path | None, Option(metavar="OUT", help="Also write a page that links sentences to facts.")] = None,
    device: options.Device = None,
) -> None:
    """Write a paragraph that says only what a graph says."""
    from kg2text.describing.describer import Describer, Failure, make_request
    from kg2text.describing.page import page_html
    from kg2text.graphs.readers import files_in

    sources = [file for path in files for file in files_in(path) or [path]]
    check_destination(html, [*sources, lexicon, labels])
    request = make_request(about, every_topic, of_type, max_facts, labels, lexicon, shard, prose, not no_packs)
    reading = options.read_options(skip_bad_lines, min_confidence, contexts, encoding, table)
    for_page, failed, held_back = [], False, 0
    for result in Describer(request, model, device, reading).describe(sources):
        if isinstance(result, Failure):
            report_failure(result.source, result.error, as_json)
            failed = True
            continue
        if strict and result.doubts:
            held_back += 1
            continue
        for warning in result.warnings:
            warn(f"{result.source}: {warning}")
        if as_json:
            print_json(result.to_dict())
        else:
            print(result.text, flush=True)
        if html:
            for_page.append(result)
    if held_back:
        warn(f"held back {held_back} paragraph(s) with doubts; without --strict, --json or --html shows them")
    if html and for_page:
        write_atomically(html, page_html(for_page))
    raise Exit(int(failed))
