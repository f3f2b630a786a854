"""What a file holds, and a first lexicon for it."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from kg2text.describing import templates
from kg2text.describing.paragraphs import write_paragraphs
from kg2text.describing.result import Description
from kg2text.errors import InputError
from kg2text.graphs.facts.fact import Fact, Kind, Value
from kg2text.graphs.facts.gathering import rank
from kg2text.graphs.facts.lexicon import FORMAT_VERSION
from kg2text.graphs.facts.selection import Request, Selector, select
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Document
from kg2text.graphs.statements import Statements, is_iri

_MOST_LISTED = 20
_TOPICS_DRAFTED = 2000


def inspect_document(source: str, document: Document, request: Request) -> tuple[dict[str, Any], Description | None]:
    """The record that `inspect --json` prints, and the first paragraph that `describe` would write."""
    record: dict[str, Any] = {"source": source, "format": document.format, "statements": document.count_statements()}
    if isinstance(statements := document.content, Statements):
        selector = Selector(statements, request)
        gatherer, ranked = selector.gatherer, selector.topics.ranked(Path(source).stem)
        topics = [{"id": printable(node), "name": gatherer.names.of_node(node) or ""} for node in ranked[:_MOST_LISTED]]
        nodes = Counter(each for node in statements.subjects() for each in selector.topics.classes(node))
        classes = _merged((gatherer.names.of_class(node) or printable(node), count) for node, count in nodes.items())
        iris = Counter(predicate for _, predicate, _ in statements)
        predicates = _merged((printable(gatherer.predicate(iri).words), count) for iri, count in iris.items())
    else:
        record |= {"examples": len(statements), "texts": sum(len(example.references) for example in statements)}
        topics = (
            [{"id": each.id, "name": each.topic.name} for each in islice(select(document, request), _MOST_LISTED)]
            if record["statements"]
            else []
        )
        classes = _merged(
            (entity.type, 1) for example in statements for entity in example.graph.entities if entity.type
        )
        predicates = _merged((triple.predicate, 1) for example in statements for triple in example.graph.triples)
    record |= {"topics": topics, "classes": classes, "predicates": predicates}
    try:
        selection = next(select(document, request, Path(source).stem))
    except InputError as error:
        return record | {"facts": [], "omitted": {}, "warnings": [*document.warnings, printable(str(error))]}, None
    description = next(write_paragraphs([(source, selection)], None))
    facts = [fact.to_dict() for sentence in description.sentences for fact in sentence.facts]
    return record | {
        "facts": facts,
        "omitted": description.omitted,
        "warnings": list(description.warnings),
    }, description


def _merged(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for name, count in counts:
        total[name] += count
    return dict(total.most_common())


def sample_facts(document: Document, request: Request) -> Iterator[Fact]:
    """The facts of a file's first topics, which between them show its predicates."""
    try:
        for selection in islice(select(document, replace(request, about=None, every_topic=True)), _TOPICS_DRAFTED):
            yield from (*selection.facts, *selection.background)
    except InputError:
        return  # The report says that the file has no facts.


def draft_lexicon(facts: Iterable[Fact], request: Request) -> str:
    """A lexicon with an entry for each predicate, which says what the templates say now."""
    examples: dict[str, Fact] = {}
    for fact in facts:
        examples.setdefault(request.lexicon.shorten(fact.iri) if is_iri(fact.iri) else fact.predicate, fact)
    lines = [
        "# Change an entry's `say`, or delete that line to leave the wording to the model.",
        '# An entry may also have: past = "...", unit = "metres", name = "other words", skip = true.',
        "# A lower rank comes sooner.",
        f"format_version = {FORMAT_VERSION}",
    ]
    for key, fact in sorted(examples.items(), key=lambda item: rank(item[1])):
        value = fact.values[0]
        lines += [
            "",
            f"# {templates.write_sentence([replace(fact, values=(value,))], past=False)}",
            f"[predicates.{_quoted(key)}]",
        ]
        # A pattern cannot choose between `a` and `an`, or between `has` and `has no`.
        if not (templates.is_kind(fact) or value.details or value.kind in (Kind.TRUE, Kind.FALSE)):
            slots = replace(fact, subject=Value("{subject}"), values=(Value("{object}", value.kind),), partial=False)
            slots = replace(slots, predicate=templates.said_predicate(fact), entry=replace(fact.entry, name="", say=""))
            present, past = (templates.write_sentence([slots], past) for past in (False, True))
            lines += [f"say = {_quoted(present)}", *([f"past = {_quoted(past)}"] if past != present else [])]
        lines.append(f"rank = {rank(fact):g}")
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    """A JSON string is a TOML string too."""
    return json.dumps(text, ensure_ascii=False)
