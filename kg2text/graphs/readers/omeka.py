"""Omeka S calls its API's answers JSON-LD, but wraps each value in bookkeeping. This takes that off."""

from typing import Any

from kg2text.graphs.readers.document import Reading
from kg2text.graphs.terms import LABEL

# Its context is each site's own. These vocabularies come with every installation, or are most often added.
_PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "dctype": "http://purl.org/dc/dcmitype/",
    "bibo": "http://purl.org/ontology/bibo/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}


def is_omeka(record: dict[str, Any]) -> bool:
    return "o:id" in record and "@id" in record


def as_json_ld(record: dict[str, Any], reading: Reading) -> dict[str, Any]:
    """What is not public stays so."""
    if record.get("o:is_public") is False:
        reading.omitted["not public"] += 1
        return {}
    classes = record.get("@type", [])
    classes = [each for each in ([classes] if isinstance(classes, str) else classes) if not each.startswith("o:")]
    plain = {"@id": record.get("@id"), "@type": classes, LABEL: record.get("o:title")}
    context = dict(_PREFIXES)
    for key, values in record.items():
        if not (isinstance(values, list) and all(isinstance(each, dict) and "property_id" in each for each in values)):
            reading.omitted["provenance"] += key not in plain and key not in ("@context", "o:title")
            continue
        public = [each for each in values if each.get("is_public") is not False]
        reading.omitted["not public"] += len(values) - len(public)
        plain[key] = list(map(_value, public))
    for prefix, colon, _ in (term.partition(":") for term in (*plain, *classes) if "://" not in term):
        if colon:
            context.setdefault(prefix, f"urn:kg2text:omeka:{prefix}:")
    return {"@context": context} | plain


def _value(value: dict[str, Any]) -> dict[str, Any]:
    if "@value" in value:
        return {key: value[key] for key in ("@value", "@language") if value.get(key) is not None}
    return {"@id": value.get("@id"), LABEL: value.get("display_title") or value.get("o:label")}
