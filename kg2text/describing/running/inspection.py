"""What a file holds, and what `describe` would make of it."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from kg2text.common.urls import without_credentials
from kg2text.describing.output.result import Description
from kg2text.describing.profile import report
from kg2text.describing.running.collection import Collection
from kg2text.describing.running.job import Failure, Job, Task
from kg2text.describing.running.writer import Writer
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import Selector, select
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Document
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import text_of

_MOST_LISTED = 20


def inspect_document(
    source: str, document: Document, writer: Writer, of_type: str | None = None
) -> tuple[dict[str, Any], Description | None]:
    """The record that `inspect --json` prints, and the first paragraph that `describe` would write."""
    request = writer.request
    record: dict[str, Any] = {"source": source, "format": document.format, "statements": document.count_statements()}
    job = Job(source, document.content, request, document.remarks, Path(source).stem)
    if isinstance(document.content, Statements):
        record |= _of_graph(Selector(document.content, request, document.tables), Path(source).stem)
        if record["statements"]:
            collection = Collection(job)
            record["tree"] = report.tree_records(collection.tree)
            record |= {} if of_type is None else {"profile": report.profile_record(collection.profile(of_type))}
    else:
        record |= _of_data_set(document, document.content, request)
    outcomes = (each for task in job.tasks() for each in (job.select(task.batch) if isinstance(task, Task) else [task]))
    first = next(job.with_remarks(writer.write(outcomes)))
    if isinstance(first, Failure):
        warnings = [*document.warnings, first.message.removeprefix(f"{printable(source)}: ")]
        return record | {"facts": [], "omitted": {}, "warnings": warnings, "doubts": []}, None
    facts = [fact.to_dict() for sentence in first.sentences for fact in sentence.facts]
    remarks = {"warnings": [*first.warnings, *job.idle().values()], "doubts": list(first.doubts)}
    return record | {"facts": facts, "omitted": first.omitted} | remarks, first


def _of_graph(selector: Selector, hint: str) -> dict[str, Any]:
    things, view = selector.things, selector.view
    ranked = selector.topics.ranked(hint).nodes[:_MOST_LISTED]
    classes = (each for node in view.subjects() for each in things.classes(node))
    predicates = (each for node in view.subjects() for each, own in view.properties(node).items() for _ in own)
    return {
        "topics": [{"id": printable(without_credentials(node)), "name": things.referent(node).name} for node in ranked],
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
