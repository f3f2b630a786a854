"""A first lexicon for a file, which says what `describe` says now."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from kg2text.common.english.frames import Form
from kg2text.common.errors import InputError
from kg2text.describing.english.clauses import make_clause
from kg2text.describing.english.framing import frames_for
from kg2text.describing.english.sentences import alone
from kg2text.describing.english.spans import sentence_text
from kg2text.describing.facts.facts import Fact, Origin
from kg2text.describing.lexicon.parsing import FORMAT_VERSION
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import select
from kg2text.graphs.readers.document import Document
from kg2text.graphs.terms import is_iri

_TOPICS_DRAFTED, _EVERY_FACT = 2000, 1000
_HEADER = f"""\
# Change an entry's `verb` or `noun`, or give it a whole sentence: say = "{{subject}} grinds {{object}}."
# It may also have: unit = "metres", object = "date", class = "ex:Mill", skip = true. A lower rank comes sooner.
format_version = {FORMAT_VERSION}

# Where the graph keeps its names, which nodes are one thing, and which are only records of it:
# names = ["ex:hasName/ex:text"]
# merge = ["ex:proxyFor"]
# record = ["ex:CatalogueEntry"]
# To say nothing but some predicates:
# only = ["ex:owner", "rdf:type"]"""


def sample_facts(document: Document, request: Request) -> Iterator[Fact]:
    """The facts of a file's first topics, which between them show its predicates."""
    every = replace(request, about=None, every_topic=True, max_facts=_EVERY_FACT)
    try:
        for selection in islice(select(document, every), _TOPICS_DRAFTED):
            yield from selection.facts
    except InputError:
        return  # The report says that the file has no facts.


def draft_lexicon(facts: Iterable[Fact], request: Request) -> str:
    """An entry for each predicate or path, and for each that leads into a node with no name."""
    examples: dict[str, Fact] = {}
    for fact in facts:
        if not fact.predicate.startswith("^") and len(fact.sources) == 1:
            examples.setdefault(_key(fact.predicate, request), fact)
        for detail in fact.details:
            path = f"{_key(fact.predicate, request, True)}/{_key(detail.predicate, request, True)}"
            examples.setdefault(path, replace(detail, subject=fact.subject, label=f"{fact.label} {detail.label}"))
    lines = [_HEADER]
    for key, fact in sorted(examples.items(), key=lambda item: item[1].relation.rank):
        # A path is only suggested, since the draft must change nothing until it is edited.
        is_path = "/" in key and key not in (fact.predicate, f"<{fact.predicate}>")
        lines += ["", *(f"# {line}" if is_path and line[0] != "#" else line for line in _entry(key, fact, request))]
    return "\n".join(lines) + "\n"


def _entry(key: str, fact: Fact, request: Request) -> Iterator[str]:
    frame = frames_for(fact, request.use_packs)[0]
    yield f"# {sentence_text(alone(make_clause([fact], frame)).spans)}"
    yield f"[predicates.{_quoted(key)}]"
    if fact.relation.object != "class" and fact.origin is not Origin.USER and frame.form is not Form.SENTENCE:
        yield f"{'noun' if frame.form is Form.NOUN else 'verb'} = {_quoted(frame.pattern)}"
        yield from [f"counts = {_quoted(frame.counts)}"] if frame.counts else []
        yield from ['object = "boolean"'] if isinstance(fact.value, bool) else []
    yield f"rank = {fact.relation.rank:g}"


def _key(predicate: str, request: Request, is_step: bool = False) -> str:
    """A predicate with a known prefix if one fits, and in brackets if it could be taken for a path."""
    for prefix, start in request.lexicon.prefixes.items():
        if predicate.startswith(start) and predicate[len(start) :].isalnum():
            return f"{prefix}:{predicate[len(start) :]}"
    needs_brackets = is_step if is_iri(predicate) else any(mark in predicate for mark in "/|^[#")
    return f"<{predicate}>" if needs_brackets else predicate


def _quoted(text: str) -> str:
    """A JSON string is a TOML string too."""
    return json.dumps(text, ensure_ascii=False)
