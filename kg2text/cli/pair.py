"""`kg2text pair`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kg2text.cli import options
from kg2text.cli.output import check_destination, warn
from kg2text.common.files import write_atomically
from kg2text.graphs.names import printable


def pair(
    graph: Annotated[str, Argument(help="An RDF file or a table of triples.")],
    texts: Annotated[str, Argument(help="A CSV with the columns topic (a name or an IRI) and text.")],
    out: Annotated[Path, Option(metavar="PAIRS.jsonl", help="Where to write the pairs.")],
    lexicon: options.LexiconFile = None,
    labels: options.LabelsFile = None,
    contexts: options.Contexts = None,
    encoding: options.Encoding = None,
    table: options.Table = "auto",
) -> None:
    """Join a graph with your own texts about it, as training data."""
    from kg2text.describing.running.describer import make_request
    from kg2text.describing.running.pairing import pair_texts
    from kg2text.graphs.readers.pairs import is_written_pairs, pair_to_json

    reading = options.read_options(contexts=contexts, encoding=encoding, table=table)
    check_destination(out, [graph, texts, lexicon, labels, *reading.contexts.values()], is_written_pairs)
    examples, warnings = pair_texts(
        graph, texts, make_request(labels=labels, lexicon=lexicon, options=reading), reading
    )
    for warning in warnings:
        warn(warning)
    write_atomically(out, "".join(pair_to_json(example) + "\n" for example in examples))
    triples = sum(len(example.graph.triples) for example in examples)
    print(printable(f"Wrote {len(examples)} pairs with {triples} triples to {out}"), file=sys.stderr)
