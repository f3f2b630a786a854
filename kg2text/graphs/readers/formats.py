"""Telling formats apart. The content decides; the extension only breaks ties."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pyoxigraph import QueryResultsFormat, RdfFormat

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.readers.agenda import AGENDA_ROW, read_agenda_record, read_agenda_tsv
from kg2text.graphs.readers.baidu import read_baidu
from kg2text.graphs.readers.dart import read_dart
from kg2text.graphs.readers.document import Document, Reading, ReadOptions, UnknownFormatError
from kg2text.graphs.readers.e2e import is_e2e, read_e2e
from kg2text.graphs.readers.frames import PARQUET, is_bracketed, parquet_rows, read_bracketed, read_headed
from kg2text.graphs.readers.gem import gem_records, read_gem
from kg2text.graphs.readers.json_graphs import read_json_graph
from kg2text.graphs.readers.jsonld import is_json_ld, read_json_ld
from kg2text.graphs.readers.limits import LimitError
from kg2text.graphs.readers.networks import read_network_file
from kg2text.graphs.readers.omeka import as_json_ld, is_omeka
from kg2text.graphs.readers.owl import read_owl_xml
from kg2text.graphs.readers.pages import read_html
from kg2text.graphs.readers.pairs import are_pairs, read_pair
from kg2text.graphs.readers.property_graph.model import PropertyGraph
from kg2text.graphs.readers.rdf import read_lines, read_rdf_xml, read_turtle
from kg2text.graphs.readers.records import parse_records, read_each
from kg2text.graphs.readers.sciie import read_sciie
from kg2text.graphs.readers.source import text_of_bytes
from kg2text.graphs.readers.table import is_table, read_rows, read_table
from kg2text.graphs.readers.table.numbered import OPENKE, read_openke
from kg2text.graphs.readers.table.rows import find_separator, rows_of, sample_of
from kg2text.graphs.readers.table.sparql import is_sparql_json, result_rows
from kg2text.graphs.readers.webnlg import read_webnlg
from kg2text.graphs.readers.wikibase import is_wikibase, read_wikibase
from kg2text.graphs.readers.xml import checked_xml
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import RDF

_LEADING_COMMENTS = re.compile(r"(?:\s++|#[^\r\n]*+)*+")
_FENCED = re.compile(r"\s*```[\w-]*[ \t]*(\r?\n.*\n)```\s*", re.DOTALL)
_JSON = re.compile(r'(?:\[\s*)*+\{\s*["}]|\[\s*\]\s*$|\[\s*\[?\s*["\d]|(?:\[\s*){20}')
_MARKUP = re.compile(
    r"<\?xml|<!|<[\w:.-]+\s+[\w:.-]+\s*=|<(?:html|head|body|title|script|benchmark|graphml|gexf|sparql|rdf:RDF)[\s>]",
    re.I,
)
_ROOT = re.compile(r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+<([\w:.-]+)", re.DOTALL | re.I)
_HTML = re.compile(r"<!doctype html|<(?:html|head|body|script|meta|div)[\s>]", re.IGNORECASE)
_NODE = r"(?:<[^<>\n]*>|_:\S+)"
_STATEMENT_LINE = re.compile(rf"^[ \t]*{_NODE}\s*{_NODE}\s*[<_\"].*\.[ \t]*(?:#.*)?\r?$", re.MULTILINE)
_DIRECTIVE = re.compile(r"@(?:prefix|base|version|keywords|for)|(?:prefix\s+\S*:|base|version)\s*[<\"']", re.IGNORECASE)
_ONLY_IN_TURTLE = re.compile(r"^\s*@prefix|[>\"] *[;,]\s*$", re.MULTILINE)
_TURTLE_START = re.compile(r"[<\[({]|_:|[\w.-]*:\S*\s|GRAPH\s", re.IGNORECASE)
_NEO4J_HEADER = re.compile(r"(?:[^\s<@]*:(?:START_)?ID|~id|~from)\b\S*[,;|\t]")
_PENMAN = re.compile(r"\(\s*[\w.-]+\s*/\s*[^\s()/]+\s*[:)]")
_TURTLE_FAMILY = (RdfFormat.TURTLE, RdfFormat.TRIG, RdfFormat.N3)
_SHEETS = (".csv", ".tsv", ".tab")
Parsed = Document | PropertyGraph  # The second has yet to be joined with any others.

_UNKNOWN = "the format is not recognised as RDF, a table or a known data set"
_NO_PENMAN = "it is in Penman notation (AMR), which is not read; convert it to pairs with ids, as docs/formats.md shows"


def extension_of(path: str | Path) -> str:
    suffixes = [suffix.lower() for suffix in Path(path).suffixes if suffix.lower() not in (".gz", ".bz2")]
    return suffixes[-1] if suffixes else ""


def streamed_syntax(beginning: str, extension: str) -> RdfFormat | None:
    """The syntax of a text that can be read a part at a time. N-Quads covers N-Triples, and TriG Turtle."""
    head = beginning[_LEADING_COMMENTS.match(beginning).end() :]  # type: ignore[union-attr]
    if _MARKUP.match(head):
        return RdfFormat.RDF_XML if (root := _ROOT.match(head)) and root[1].endswith("RDF") else None
    if extension in (*_SHEETS, ".n3") or _JSON.match(head) or _PENMAN.match(head):
        return None
    # DBpedia calls its N-Triples Turtle, and they have bad lines to be mended or skipped.
    if not _ONLY_IN_TURTLE.search(head) and (_STATEMENT_LINE.match(head) or extension in (".nt", ".nq")):
        return RdfFormat.N_QUADS
    if _DIRECTIVE.match(head) or extension in (".ttl", ".trig"):
        return RdfFormat.TRIG
    return RdfFormat.TRIG if _TURTLE_START.match(head) and not is_table(head) else None


def parse_bytes(data: bytes, extension: str, reading: Reading) -> Parsed:
    if data.startswith(PARQUET) and data.endswith(PARQUET):
        names, rows = parquet_rows(data)
        if "gem_id" in names:
            return _parse_gem([dict(zip(names, row, strict=True)) for row in rows])
        return read_headed("Parquet table", names, rows, reading)
    return parse_text(text_of_bytes(data, reading), extension, reading)


def parse_text(text: str, extension: str, reading: Reading) -> Parsed:
    if fenced := _FENCED.fullmatch(text):  # As it was copied from a chat.
        text = fenced[1]
    start = _LEADING_COMMENTS.match(text).end()  # type: ignore[union-attr]
    head = text[start : start + (1 << 16)]
    if not head:  # A table's rows may begin as comments do.
        return read_table(text, reading) if extension in _SHEETS else Document("empty", Statements())
    if _PENMAN.match(head):
        raise UnknownFormatError(_NO_PENMAN)
    if not (extension.startswith(".json") or _MARKUP.match(head) or _DIRECTIVE.match(head)) and is_bracketed(head):
        return read_bracketed(text, reading)
    # A table's first name may begin with a bracket, as in `[1] Weir Song`.
    is_json = _JSON.match(head) and not (extension in _SHEETS and head[0] == "[" and "{" not in head)
    if is_json or (extension.startswith(".json") and head[0] in "[{" and "<" not in head):
        return _parse_json(text, reading)
    is_sheet = extension in _SHEETS and not re.match(r"<[!?]|<html|<rdf", head, re.IGNORECASE)
    if (_MARKUP.match(head) and not is_sheet) or (extension in (".html", ".htm") and _HTML.search(head)):
        return _parse_markup(text, head, reading)
    if AGENDA_ROW.match(head):
        return Document("AGENDA TSV", read_agenda_tsv(text))
    if rows := _e2e_rows(text, head, reading):
        return Document("E2E table", read_e2e(rows))
    if OPENKE.match(head):
        return read_openke(text, reading)
    if _DIRECTIVE.match(head):
        return _parse_turtle(text, extension, reading)
    has_lines = _STATEMENT_LINE.search(head)
    if (is_sheet or _NEO4J_HEADER.match(head)) and not has_lines:
        return read_table(text, reading)
    if has_lines or (extension in (".nt", ".nq") and not is_table(head)):
        return _parse_lines_or_turtle(text, extension, reading)
    if not _TURTLE_START.match(head) and is_table(head):
        return read_table(text, reading)
    if _TURTLE_START.match(head) or extension in (".ttl", ".trig", ".n3"):
        return _parse_turtle(text, extension, reading)
    if reading.options.table != "auto":
        return read_table(text, reading)
    raise UnknownFormatError(_UNKNOWN)


def _parse_turtle(text: str, extension: str, reading: Reading) -> Document:
    syntaxes = sorted(_TURTLE_FAMILY, key=lambda syntax: f".{syntax.file_extension}" != extension)
    return Document(*read_turtle(text, reading, tuple(syntaxes)))


def _parse_lines_or_turtle(text: str, extension: str, reading: Reading) -> Document:
    """Text that has whole statements on single lines, which Turtle may have too."""
    attempts: list[Callable[[], Document]] = [
        lambda: Document(*read_lines(text, replace(reading, options=ReadOptions()))),
        lambda: _parse_turtle(text, extension, reading),
    ]
    if extension in (".ttl", ".trig", ".n3"):
        attempts.reverse()
    errors = []
    for attempt in attempts:
        try:
            return attempt()
        except LimitError:
            raise
        except InputError as error:
            errors.append(error)
    # Skipping a line of real Turtle could give its neighbours another subject.
    if reading.options.skip_bad_lines and not _ONLY_IN_TURTLE.search(text):
        return Document(*read_lines(text, reading))
    raise errors[0]


def _parse_markup(text: str, head: str, reading: Reading) -> Parsed:
    root = match[1] if (match := _ROOT.match(text)) else ""
    if root == "benchmark":
        return Document("WebNLG XML", read_webnlg(text))
    if root == "sparql":
        return _parse_results(checked_xml(text), QueryResultsFormat.XML, reading)
    if name := {"graphml": "GraphML", "gexf": "GEXF"}.get(root):
        return read_network_file(text, name, reading)
    if not root.endswith("RDF") and _HTML.search(head):
        return Document("HTML", read_html(text, reading))
    if root == "Ontology" and "<Declaration" in text:
        return Document("OWL/XML", read_owl_xml(text, reading))
    if root and not root.endswith("RDF") and RDF not in text and "xmlns" not in head:
        raise UnknownFormatError(f"{_UNKNOWN}: it is XML with the root <{root}>")
    return Document("RDF/XML", read_rdf_xml(text, reading))


def _parse_results(text: str, syntax: QueryResultsFormat, reading: Reading) -> Parsed:
    return read_rows(result_rows(text, syntax), PropertyGraph("SPARQL results", reading), has_header=True)


def _parse_gem(records: list[Any]) -> Document:
    return Document("GEM records", read_each(records, read_gem))


def _e2e_rows(text: str, head: str, reading: Reading) -> Iterable[tuple[int, list[str]]] | None:
    if "name[" not in head:
        return None
    separator = find_separator(text, 2)
    return rows_of(text, separator, reading) if is_e2e([row for _, row in sample_of(text, separator)]) else None


def _parse_json(text: str, reading: Reading) -> Parsed:
    skipped: list[str] = []
    records = parse_records(text, skipped if reading.options.skip_bad_lines else None)
    if skipped:
        reading.warnings.append(f"skipped {len(skipped)} bad line(s); the first is {skipped[0]}")
    if not any(records):
        return Document("empty", Statements())
    first = records[0] if isinstance(records[0], dict) else {}
    by_field: dict[str, tuple[str, Callable[[Any, str], Example]]] = {
        "sentences": ("SciIE JSON", partial(read_sciie, reading=reading)),
        "types": ("AGENDA JSON", read_agenda_record),
        "tripleset": ("DART JSON", read_dart),
        "spo_list": ("Baidu JSON", read_baidu),
        "triple_list": ("Baidu JSON", read_baidu),
        "triples": ("pairs", partial(read_pair, reading=reading)),
    }
    if gem := gem_records(records):
        return _parse_gem(gem)
    if is_omeka(first):
        return Document(
            "Omeka S", read_json_ld([as_json_ld(each, reading) for each in records if isinstance(each, dict)], reading)
        )
    if is_json_ld(first):
        return Document("JSON-LD", read_json_ld(records, reading))
    if is_sparql_json(first):
        return _parse_results(text, QueryResultsFormat.JSON, reading)
    if is_wikibase(first):
        return Document("Wikidata JSON", read_wikibase(records, reading))
    for field, (name, read) in by_field.items():
        if field in first and (field != "triples" or are_pairs(records)):
            return Document(name, read_each(records, read))
    try:
        graph = read_json_graph(records, reading)
    except (AttributeError, TypeError) as error:
        raise InputError(f"it looks like a graph in JSON, but has a part of the wrong shape ({error})") from None
    if graph is None:
        raise UnknownFormatError(
            f"{_UNKNOWN}: it is JSON with no @context, no nodes and edges, no triples and no named records"
        )
    return graph
