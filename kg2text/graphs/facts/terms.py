"""One term as a value: a literal, or a node that has a name."""

import re

from kg2text.graphs.facts import relevance
from kg2text.graphs.facts.fact import NO_LABEL, Kind, Unsayable, Value
from kg2text.graphs.facts.labels import Names, language_rank
from kg2text.graphs.facts.lexicon import canonical_iri
from kg2text.graphs.facts.values import write_literal
from kg2text.graphs.names import printable
from kg2text.graphs.readers.rdf import QUOTED_TRIPLE
from kg2text.graphs.statements import SCHEMA, Literal, Statements, Term, is_blank, is_iri
from kg2text.graphs.words import split_sentences

_LONGEST_VALUE = 250  # Characters; anything longer is prose.


def literal_value(literal: Literal, predicate: str = "", unit: str = "") -> Value:
    if literal.datatype == QUOTED_TRIPLE:
        raise Unsayable("provenance")
    if literal.datatype.endswith(("Binary", "wktLiteral")):
        raise Unsayable("markup")
    if len(literal.text) > 4 * _LONGEST_VALUE:
        raise Unsayable(relevance.PROSE)
    value = write_literal(literal, predicate, unit)
    if len(value.name) > _LONGEST_VALUE or (len(value.name) > 100 and len(split_sentences(value.name)) > 2):
        raise Unsayable(relevance.PROSE)
    if reason := relevance.unwanted_text(value.name) if value.name else "empty":
        raise Unsayable(reason)
    return value


def term_value(statements: Statements, names: Names, term: Term, predicate: str = "", unit: str = "") -> Value:
    if isinstance(term, Literal):
        # Without its real context, a member of one of schema.org's enumerations is read as a string.
        if not re.fullmatch(r"https?://schema\.org/\w+", term.text):
            return literal_value(term, predicate, unit)
        term = term.text
    if canonical_iri(term) in (SCHEMA + "True", SCHEMA + "False"):
        return Value("true", Kind.TRUE) if term.endswith("True") else Value("false", Kind.FALSE)
    if is_iri(term) and not names.is_labelled(term):
        if (reason := relevance.unwanted_text(term)) and reason != "link":
            raise Unsayable(reason)
        if term not in statements and relevance.is_web_page(term):
            raise Unsayable("link")
    name = names.of_node(term)
    if not name:
        raise Unsayable("unknown value" if is_blank(term) else NO_LABEL, term)
    if reason := relevance.unwanted_text(name):
        raise Unsayable(reason, term)
    return Value(name, node=term)


def best_language(terms: list[Term]) -> str:
    """The one language in which to state a predicate's literals. A foreign one serves only if nothing else does."""
    languages = {term.language for term in terms if isinstance(term, Literal) and term.language}
    language = min(languages, key=lambda each: (language_rank(each), each), default="")
    has_neutral = any(isinstance(term, str) or not term.language for term in terms)
    return "" if language_rank(language) > 3 and has_neutral else language


def first_sentence(terms: list[Term]) -> str | None:
    """The first sentence of an English description, if it can stand in a paragraph as it is."""
    texts = [term for term in terms if isinstance(term, Literal) and language_rank(term.language) < 3]
    if not texts:
        return None
    text = printable(min(texts, key=lambda term: language_rank(term.language)).text[:2000])
    sentence = split_sentences(text)[0].strip()
    is_whole = re.fullmatch(r"[A-Z]\S*(?: \S+){3,45}[.!?]", sentence)
    return sentence if is_whole and not re.search(r"[/_<>{}\[\]|]| :\w", sentence) else None
