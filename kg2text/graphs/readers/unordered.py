"""Statements from rdflib, which iterates in another order in each process and names blank nodes at random."""

from collections.abc import Iterable
from typing import Any

from kg2text.graphs.source import Arrangement
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import XSD, Literal, Term, is_blank, one_spelling, text_of

Triple = tuple[str, str, Term]


def rdflib_triples(triples: Iterable[Any]) -> list[Triple]:
    import rdflib

    def node(term: Any) -> str:
        return f"_:{term}" if isinstance(term, rdflib.BNode) else one_spelling(str(term))

    def value(term: Any) -> Term:
        if not isinstance(term, rdflib.Literal):
            return node(term)
        return Literal(str(term), str(term.datatype or "").removeprefix(XSD + "string"), (term.language or "").lower())

    return [(node(subject), node(predicate), value(term)) for subject, predicate, term in triples]


def in_content_order(triples: Iterable[Triple]) -> Statements:
    """Sorted, with a blank node placed by what is said of it."""
    listed = list(triples)
    content: dict[Term, list[str]] = {}
    for subject, predicate, value in listed:
        if is_blank(subject):
            content.setdefault(subject, []).append(f"{predicate} {'' if _is_nameless(value) else text_of(value)}")
    summaries = {node: "_:" + " ".join(sorted(parts)) for node, parts in content.items()}

    def key(term: Term) -> tuple[str, ...]:
        if isinstance(term, Literal):
            return term.text, term.language, term.datatype
        return (summaries.get(term, "_:") if is_blank(term) else term,)

    return with_numbered_blanks(sorted(listed, key=lambda triple: tuple(map(key, triple))), Arrangement.LOST)


def with_numbered_blanks(triples: Iterable[Triple], arrangement: Arrangement = Arrangement.WRITTEN) -> Statements:
    blanks: dict[str, str] = {}

    def node(name: str) -> str:
        return blanks.setdefault(name, f"_:b{len(blanks)}") if is_blank(name) else name

    return Statements(((node(s), p, node(o) if isinstance(o, str) else o) for s, p, o in triples), arrangement)


def _is_nameless(term: Term) -> bool:
    return isinstance(term, str) and is_blank(term)
