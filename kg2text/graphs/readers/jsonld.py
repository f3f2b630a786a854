"""JSON-LD, alone or inside an HTML page. No context is ever fetched."""

import json
import re
from typing import Any

from pyoxigraph import RdfFormat

from kg2text.errors import InputError
from kg2text.graphs.readers.document import Reading, UnknownFormatError
from kg2text.graphs.readers.rdf import cause, parse
from kg2text.graphs.readers.records import parse_records
from kg2text.graphs.statements import SCHEMA, Statements

_SCHEMA_URL = re.compile(r"(?:https?:)?(?://)?(?:www\.)?schema\.org(?:/|/docs/jsonldcontext\.json(?:ld)?)?#?", re.I)
_SCHEMA_CONTEXT = {"@vocab": SCHEMA, "schema": SCHEMA, "id": "@id", "type": "@type"}


def is_json_ld(record: dict[str, Any]) -> bool:
    return any(key.startswith("@") or "://" in key for key in record)


def read_json_ld(records: list[Any], reading: Reading) -> Statements:
    try:
        return parse(json.dumps(_offline(records), ensure_ascii=False), RdfFormat.JSON_LD, reading, lenient=True)
    except SyntaxError as error:
        error.lineno = None  # It would count lines of the rewritten text.
        raise InputError(f"not valid JSON-LD: {cause(error)}") from None


def read_html(text: str, reading: Reading) -> Statements:
    """All of a page's JSON-LD blocks, as one graph."""
    from bs4 import BeautifulSoup

    scripts = BeautifulSoup(text, "html.parser").select('script[type^="application/ld+json" i]')
    if not scripts:
        raise UnknownFormatError("this is an HTML page with no JSON-LD in it; was an error page saved as the data?")
    records = []
    for number, script in enumerate(scripts, 1):
        try:
            records += parse_records(
                re.sub(r"^[\s/*]*<!(?:--|\[CDATA\[)[\s/*]*|[\s/*]*(?:--|]])>[\s/*]*$", "", script.text)
            )
        except InputError as error:
            raise type(error)(f"JSON-LD block {number} of the HTML page: {error}") from None
    return read_json_ld(records, reading)


def _offline(value: Any) -> Any:
    """`value` with schema.org's context written out wherever it is named."""
    if isinstance(value, list):
        return [_offline(item) for item in value]
    if not isinstance(value, dict) or "@value" in value:
        return value
    return {key: _context(item) if key == "@context" else _offline(item) for key, item in value.items()}


def _context(context: Any) -> Any:
    if isinstance(context, list):
        return [_context(item) for item in context]
    if isinstance(context, str):
        if not _SCHEMA_URL.fullmatch(context.strip()):
            raise InputError(f"the JSON-LD context {context} is remote, and reading never fetches; put it in the file")
        return _SCHEMA_CONTEXT
    if isinstance(context, dict) and isinstance(context.get("@import"), str):
        return _context(context["@import"]) | _offline({k: v for k, v in context.items() if k != "@import"})
    return _offline(context)
