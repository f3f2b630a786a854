"""`kg2text inspect`."""

from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from kg2text.cli import options
from kg2text.cli.output import check_destination, print_json, report_failure, warn
from kg2text.common.errors import InputError
from kg2text.common.files import write_atomically
from kg2text.graphs.names import printable

_MOST_SHOWN, _MOST_LINES = 12, 120


def inspect(
    files: options.Files,
    together: options.Together = False,
    about: options.About = None,
    of_type: options.OfType = None,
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
    no_packs: options.NoPacks = False,
    as_json: options.AsJson = False,
    draw: Annotated[Path | None, Option(metavar="OUT.svg", help="Draw the facts that describe would take.")] = None,
    draft_lexicon: Annotated[Path | None, Option(metavar="OUT", help="Write a first lexicon, for you to edit.")] = None,
) -> None:
    """Show what a file holds, and which facts describe would take."""
    from kg2text.describing.outlines.drafting import entries as drafting
    from kg2text.describing.output import drawing
    from kg2text.describing.running import inspection
    from kg2text.describing.running.describer import make_request
    from kg2text.describing.running.inputs import Together
    from kg2text.describing.running.writer import Writer
    from kg2text.graphs.readers import files_in

    sources = [file for path in files for file in files_in(path) or [path]]
    reading = options.read_options(skip_bad_lines, min_confidence, contexts, encoding, table, labels)
    inputs = [*sources, lexicon, labels, *reading.contexts.values()]
    check_destination(draw, inputs, drawing.is_drawing)
    check_destination(draft_lexicon, inputs)
    if draw and draft_lexicon and draw.resolve() == draft_lexicon.resolve():
        raise InputError(f"{draw}: --draw and --draft-lexicon cannot write the same file")
    request = make_request(about, False, of_type, max_facts, labels, lexicon, None, prose, not no_packs, reading)
    writer = Writer(request, model, None)
    sentences: list[Any] = []
    facts: list[Any] = []
    failed = False
    for graph in [Together(sources)] if together else [Together([each]) for each in sources]:
        source = graph.name
        try:
            document = graph.read(request, reading)
        except InputError as error:
            report_failure(source, error, as_json)
            failed = True
            continue
        record, description = inspection.inspect_document(source, document, writer, of_type)
        for warning in record["warnings"]:
            warn(f"{source}: {warning}")
        (print_json if as_json else _show)(record)
        sentences += description.sentences if description else ()
        facts += drafting.sample_facts(document, request) if draft_lexicon else ()
    if (draw or draft_lexicon) and not sentences:
        raise InputError(f"there are no facts to write to {draw or draft_lexicon}")
    if draw:
        write_atomically(draw, drawing.draw(sentences) + "\n")
    if draft_lexicon:
        write_atomically(draft_lexicon, drafting.draft_lexicon(facts, request))
    raise Exit(int(failed))


def _show_lines(name: str, lines: list[str]) -> None:
    more = [f"and {len(lines) - _MOST_LINES} more; --json has all"] if len(lines) > _MOST_LINES else []
    for number, line in enumerate([*lines[:_MOST_LINES], *more]):
        indent = " " * (len(line) - len(line.lstrip()))
        print(f"  {'' if number else name:<11} {indent}{printable(line)}")


def _show(record: dict[str, Any]) -> None:
    from kg2text.describing.profile import report

    def counted(counts: dict[str, int]) -> str:
        shown = [f"{name} ({count:,})" for name, count in islice(counts.items(), _MOST_SHOWN) if count]
        return ", ".join(shown) + f", and {len(counts) - _MOST_SHOWN} more" * (len(counts) > _MOST_SHOWN)

    rows: dict[str, str] = {
        "format": record["format"],
        **{key: f"{record[key]:,}" for key in ("statements", "examples", "texts") if key in record},
        "packs": ", ".join(record["packs"]),
        "topics": "; ".join(topic["name"] or topic["id"] for topic in record["topics"][:_MOST_SHOWN]),
        **{key: counted(record[key]) for key in ("classes", "predicates", "omitted")},
        "doubts": "; ".join(record["doubts"]),
    }
    print(printable(record["source"]))
    for name, value in rows.items():
        print(f"  {name:<11} {value or 'none'}")
    _show_lines("tree", list(report.tree_lines(report.tree_from(record.get("tree", [])))))
    _show_lines("profile", record.get("profile", {}).get("lines", []))
    print(f"  {'facts':<11} {len(record['facts'])}")
    for fact in record["facts"]:
        print(f"    {' | '.join(fact.values())}")
