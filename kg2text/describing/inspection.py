"""What a file holds, and what `describe` would make of it."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from kg2text.content.request import Request
from kg2text.content.selection import Selector, select
from kg2text.describing.job import remarked
from kg2text.describing.paragraphs import write_paragraphs
from kg2text.describing.result import Description
from kg2text.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Document
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import text_of

_MOST_LISTED = 20


def inspect_document(source: str, document: Document, request: Request) -> tuple[dict[str, Any], Description | None]:
    """The record that `inspect --json` prints, and the first paragraph that `describe` would write."""
    record: dict[str, Any] = {"source": source, "format": document.format, "statements": document.count_statements()}
    if isinstance(document.content, Statements):
        record |= _of_graph(Selector(document.content, request), Path(source).stem)
    else:
        record |= _of_data_set(document, document.content, request)
    try:
        selection = next(select(document, request, Path(source).stem))
    except InputError as error:
        warnings = [*document.warnings, printable(str(error))]
        return record | {"facts": [], "omitted": {}, "warnings": warnings, "doubts": []}, None
    description = remarked(next(write_paragraphs([(source, selection)], request, None)), document.remarks)
    facts = [fact.to_dict() for sentence in description.sentences for fact in sentence.facts]
    remarks = {"warnings": list(description.warnings), "doubts": list(description.doubts)}
    return record | {"facts": facts, "omitted": description.omitted} | remarks, description


def _of_graph(selector: Selector, hint: str) -> dict[str, Any]:
    things, view = selector.things, selector.view
    ranked = selector.topics.ranked(hint).nodes[:_MOST_LISTED]
    classes = (each for node in view.subjects() for each in things.classes(node))
    predicates = (each for node in view.subjects() for each, own in view.properties(node).items() for _ in own)
    return {
        "topics": [{"id": printable(node), "name": things.referent(node).name} for node in ranked],
        "classes": _counted(things.class_name(each).noun or printable(text_of(each)) for each in classes),
        "predicates": _counted(printable(things.entry(predicate).label) for predicate in predicates),
        "packs": [pack.name for pack in view.lexicon.packs if not pack.name.startswith("core/")],
    }


def _of_data_set(document: Document, examples: list[Example], request: Request) -> dict[str, Any]:
    selections = islice(select(document, request), _MOST_LISTED) if document.count_statements() else ()
    return {
        "examples": len(examples),
        "texts": sum(len(example.references) for example in examples),
        "topics": [{"id": each.id, "name": each.topic.name} for each in selections],
        "classes": _counted(entity.type for example in examples for entity in example.graph.entities if entity.type),
        "predicates": _counted(triple.predicate for example in examples for triple in example.graph.triples),
        "packs": [],
    }


def _counted(names: Iterable[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())
