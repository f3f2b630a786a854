"""The data in an HTML page: JSON-LD blocks, microdata and RDFa, as one graph."""

import html
import re
import warnings
from collections.abc import Iterator
from html.entities import html5
from importlib.util import find_spec
from typing import Any

from kg2text.common.errors import InputError, missing_extra
from kg2text.graphs.readers import limits
from kg2text.graphs.readers.document import Reading, UnknownFormatError
from kg2text.graphs.readers.jsonld import read_json_ld
from kg2text.graphs.readers.records import parse_records
from kg2text.graphs.readers.unordered import in_content_order
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import Term, is_blank, is_iri

_WRAPPER = re.compile(r"^[\s/*]*<!(?:--|\[CDATA\[)[\s/*]*|[\s/*]*(?:--|]])>[\s/*]*$")
# Only with its semicolon, or an address's `&copy=1` would change. Templates often escape a text twice.
_CHARACTER_REFERENCE = re.compile(r"&(?:amp;)*(#?\w+;)")
# `property` alone is not enough: nearly every page has it in the tags that it keeps for social media.
_RDFA = "[typeof], [vocab], [about][property], [about] [property], [resource] [property]"
# What an RDFa parser notes of the page's own markup.
_MARKUP_NAMESPACES = ("http://www.w3.org/1999/xhtml/vocab#", "http://www.w3.org/ns/rdfa#")


def read_html(text: str, reading: Reading) -> Statements:
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # It advises another parser for XHTML.
        page = BeautifulSoup(text, "html.parser")
    records, faults = [], []
    for number, script in enumerate(page.select('script[type^="application/ld+json" i]'), 1):
        try:
            records += _block(script.text, reading)
        except limits.LimitError:
            raise
        except InputError as error:
            faults.append(f"JSON-LD block {number} of the HTML page, from line {script.sourceline}: {error}")
    statements = read_json_ld(records, reading)

    # Nearly every page has Open Graph tags, which say less than any other markup.
    has_more = statements.subjects() or page.select_one("[itemscope]")
    rdfa = _RDFA if has_more else f'{_RDFA}, meta[property^="og:"]'
    readers = {"microdata": ("[itemscope]", _microdata), "RDFa": (rdfa, _rdfa)}
    for name, (selector, read) in readers.items():
        if not page.select_one(selector):
            continue
        if not find_spec("extruct"):
            faults.append(missing_extra(f"reading the HTML page's {name}", "html"))
            continue
        try:
            statements.add(_apart(read(text, reading), name))
        except Exception as error:  # The parsers behind extruct raise what they like at odd markup.
            faults.append(f"the HTML page's {name}: it cannot be parsed ({error})")

    if not statements.subjects():
        if faults:
            raise InputError(faults[0])
        raise UnknownFormatError(
            "this is an HTML page with no JSON-LD, microdata or RDFa in it; was an error page saved as the data?"
        )
    reading.warnings += [f"skipped {fault}" for fault in faults]
    return statements


def _block(text: str, reading: Reading) -> list[Any]:
    text = _WRAPPER.sub("", text)
    is_escaped_whole = '"' not in text
    records = _unescaped(parse_records(html.unescape(text) if is_escaped_whole else text))
    read_json_ld(records, reading)  # So that a fault is laid to this block, and spoils no other.
    return records


def _unescaped(value: Any) -> Any:
    if isinstance(value, list):
        return [_unescaped(item) for item in value]
    if isinstance(value, dict):
        return {key: _unescaped(item) for key, item in value.items()}
    if isinstance(value, str):
        return _CHARACTER_REFERENCE.sub(_character, value)
    return value


def _character(reference: re.Match[str]) -> str:
    name = reference[1]
    return html.unescape(f"&{name}") if name.startswith("#") else html5.get(name, f"&{name}")


def _apart(statements: Statements, name: str) -> Iterator[tuple[str, str, Term]]:
    """`statements`, with blank nodes that are none of another syntax's."""
    for subject, predicate, value in statements:
        is_nameless = isinstance(value, str) and is_blank(value)
        yield subject + name if is_blank(subject) else subject, predicate, f"{value}{name}" if is_nameless else value


def _microdata(text: str, reading: Reading) -> Statements:
    from extruct.w3cmicrodata import MicrodataExtractor

    # Not nested, since extruct then loses an item that two others refer to.
    items = MicrodataExtractor(nested=False, strict=True).extract(text.encode(), reading.base_iri)
    ids = {item["iid"]: item.get("id", f"_:{item['iid']}") for item in items}
    texts = {item["iid"]: item["value"] for item in items if "value" in item}  # Items with no property.
    contexts: dict[int, str] = {}
    records = []
    for item in items:
        if item["iid"] in texts:
            continue
        record = {"@id": ids[item["iid"]], "@type": item.get("type", [])}
        if record["@type"]:
            contexts[item["iid"]] = _vocabulary(record["@type"][0])
        for key, values in item["properties"].items():
            record[key] = []
            for value in values:
                if isinstance(value, dict) and "iid_ref" in value:
                    inner = value["iid_ref"]
                    contexts.setdefault(inner, contexts.get(item["iid"], ""))  # An item with no type inherits it.
                    value = texts.get(inner, {"@id": ids[inner]})
                if value:
                    record[key].append({"@id": value} if isinstance(value, str) and _is_address(value) else value)
        vocabulary = contexts.get(item["iid"])
        records.append(record | {"@context": {"@vocab": vocabulary}} if vocabulary else record)
    return read_json_ld(records, reading)


def _is_address(text: str) -> bool:
    return is_iri(text) and " " not in text


def _vocabulary(class_iri: str) -> str:
    """The namespace of an item's type, which is that of its properties."""
    return class_iri[: max(class_iri.rfind("#"), class_iri.rfind("/")) + 1]


def _rdfa(text: str, reading: Reading) -> Statements:
    from extruct.rdfa import RDFaExtractor

    # extruct turns off the fetching of vocabularies, and expanded JSON-LD has no context.
    records = RDFaExtractor().extract(text.encode(), reading.base_iri, expanded=True)
    triples = (triple for triple in read_json_ld(records, reading) if not triple[1].startswith(_MARKUP_NAMESPACES))
    return in_content_order(triples)
