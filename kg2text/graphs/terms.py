"""RDF's terms: IRIs, blank nodes and literals."""

import re
from typing import NamedTuple

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
FOAF = "http://xmlns.com/foaf/0.1/"
SCHEMA = "http://schema.org/"
WIKIBASE = "http://wikiba.se/ontology#"
TYPE, LABEL = RDF + "type", RDFS + "label"
# An edge with no type has its ends just LINKED; or the link is EXPLAINED, and each end has the SENTENCE that does so.
LINKED, EXPLAINED, SENTENCE = "urn:kg2text:linked", "urn:kg2text:explained", "urn:kg2text:sentence"
AS_TYPED = "urn:kg2text:as-typed"  # The datatype of a cell that could be read in two ways.

_IRI = re.compile(r"[a-z][a-z0-9+.-]*:/|(?:urn|mailto|tel|tag|did|doi|geo|data|info):\S", re.IGNORECASE)


class Literal(NamedTuple):
    """A value, as the file wrote it."""

    text: str
    datatype: str = ""
    language: str = ""


# A node is an IRI, a blank node's `_:id`, or the plain name that a table gave it.
Term = str | Literal
Statement = tuple[str, str, Term]


def is_blank(node: str) -> bool:
    return node.startswith("_:")


def is_iri(node: str) -> bool:
    return bool(_IRI.match(node))


def one_spelling(iri: str) -> str:
    """schema.org publishes each term under `http` and `https`, and files mix them."""
    for other in ("https://schema.org/", "http://www.schema.org/", "https://www.schema.org/"):
        if iri.startswith(other):
            return SCHEMA + iri.removeprefix(other)
    scheme, found, term = iri.partition("://schema.org")
    if found and scheme in ("http", "https") and term.isalpha():  # A `@vocab` without its last slash.
        return SCHEMA + term
    return iri


def text_of(term: Term) -> str:
    """A literal's text, or a node's IRI."""
    return term.text if isinstance(term, Literal) else term
