"""A user's graph and their own texts about it, as training examples."""

from dataclasses import replace
from pathlib import Path

from kg2text.common.errors import InputError, refuse_url
from kg2text.describing.english import values
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import Selector
from kg2text.graphs.graph import Example, KnowledgeGraph, Reference
from kg2text.graphs.mentions import find_mentions
from kg2text.graphs.names import printable
from kg2text.graphs.readers import read_document
from kg2text.graphs.readers.document import Reading, ReadOptions
from kg2text.graphs.readers.source import read_text
from kg2text.graphs.readers.table import read_columns
from kg2text.graphs.statements import Statements

_HEADINGS = {
    "topic": "topic|iri|uri|id|about|subject|entity|name|item|title",
    "text": "text|description|paragraph|summary|sentence|blurb",
}
_EVERY_FACT = 1000


def pair_texts(
    graph_path: str | Path, texts_path: str | Path, request: Request, options: ReadOptions = ReadOptions()
) -> tuple[list[Example], list[str]]:
    """An example for each row, with the facts that its text names; and warnings."""
    refuse_url(texts_path)
    document = read_document(graph_path, request.for_reading(options))
    if not isinstance(document.content, Statements):
        raise InputError(f"{graph_path}: it is a data set ({document.format}), which train reads as it is")
    selector, reading = Selector(document.content, replace(request, max_facts=_EVERY_FACT)), Reading(options=options)
    examples, warnings = [], list(document.warnings)
    try:
        for line, (topic, text) in read_columns(read_text(texts_path, reading), _HEADINGS, reading):
            try:
                selection = selector.about(selector.lookup.find(topic))
            except InputError as error:
                raise InputError(f"line {line}: {error}") from None
            written = ((fact, values.write(fact.value)) for fact in selection.facts if not fact.negated)
            triples = [(fact.subject.name, fact.label, value) for fact, value in written if value]
            if graph := _mentioned(KnowledgeGraph.from_triples(triples), printable(text)):
                examples.append(Example(selection.id, graph, (Reference(printable(text)),)))
            else:
                warnings.append(f"line {line} is left out, since its text names no fact of {selection.topic.name}")
    except InputError as error:
        raise InputError(printable(f"{texts_path}: {error}")) from None
    if not examples:
        raise InputError(f"{texts_path}: no text names a fact of its topic")
    return examples, [*warnings, *reading.all_warnings()]


def _mentioned(graph: KnowledgeGraph, text: str) -> KnowledgeGraph | None:
    """The triples whose objects `text` names. Training on the others would teach a model to drop facts."""
    phrases, found = graph.phrases(), {mention.phrase for mention in find_mentions(text, graph)}
    kept = [number for number, (_, _, value) in enumerate(graph.named_triples()) if phrases[value] in found]
    return graph.subgraph(kept) if kept else None
