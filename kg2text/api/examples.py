"""`read`: any file or folder as a list of examples."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from kg2text.common.errors import InputError
from kg2text.describing.english import values
from kg2text.describing.english.filling import qualifier
from kg2text.describing.facts.facts import Fact
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import Selector
from kg2text.graphs.examples import read_examples
from kg2text.graphs.graph import Example, KnowledgeGraph
from kg2text.graphs.readers.document import ReadOptions
from kg2text.graphs.statements import Statements


def read(
    path: str | Path,
    *,
    skip_bad_lines: bool = False,
    min_confidence: float = 0.0,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
) -> list[Example]:
    """The examples of a file, or of all the files under a folder in the order of their paths.

    An RDF file or a table is one example, with the facts that `describe` would take and no text.
    """
    request = Request(min_confidence=min_confidence)
    options = request.for_reading(ReadOptions(skip_bad_lines, min_confidence, contexts or {}, encoding, table))

    def selected(statements: Statements, file: str) -> Example:
        try:
            selection = Selector(statements, request).only(Path(file).stem)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        return Example(selection.id, _graph_of(selection.facts))

    return read_examples(path, options, selected)


def _graph_of(facts: Iterable[Fact]) -> KnowledgeGraph:
    """A triple for each of `facts`, and for each detail of a thing that has no name."""
    triples = []
    waiting = [(fact.subject.name or f"the {fact.subject.noun or 'unnamed item'}", fact) for fact in facts]
    for subject, fact in waiting:  # Grows by the facts of nameless nodes.
        value = values.write(not fact.negated if isinstance(fact.value, bool) else fact.value) or qualifier(fact)
        if fact.details:
            value = f"the {fact.label.removeprefix('has ')} of {subject}"
            waiting += [(value, detail) for detail in fact.details]
        is_denied = fact.negated and not isinstance(fact.value, bool)
        triples.append((subject, f"not {fact.label}" if is_denied else fact.label, value))
    return KnowledgeGraph.from_triples(triples)
