"""What to call a node or a predicate."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from kg2text.graphs.facts.lexicon import canonical_iri
from kg2text.graphs.names import name_from_key, predicate_words, printable, split_camel_case
from kg2text.graphs.statements import FOAF, LABEL, SCHEMA, SKOS, Literal, Statements, is_blank, is_iri

_LABELS = (
    SKOS + "prefLabel", LABEL, SCHEMA + "name", FOAF + "name", "http://purl.org/dc/terms/title",
    "http://purl.org/dc/elements/1.1/title", SCHEMA + "headline", "http://www.w3.org/2006/vcard/ns#fn",
)  # fmt: skip
_OPAQUE = re.compile(
    r"[QPLM]\d+(?:-[\w-]+)?|[a-z][-_]?\d+|[A-Za-z]{0,12}[-_:. ]?\d{5,}X?|[\d\W_]*"
    r"|(?i:(?:gen)?id|node|item|entity)[-_]?\d+"
    r"|\w?(?=[-\w]*\d)[0-9A-Fa-f]{8}(?:-?[0-9A-Fa-f]{4,})+\w*|[mg]\.\w+|.*__\d+|(?=(?:.*\d){4})(?=.*\d[a-zA-Z]+\d)[\w-]{10,}"
)
_WIKI_PAGE = re.compile(r"https?://(?:[\w-]+\.)*(?:dbpedia|wikipedia|yago-knowledge)\.org/(?:resource|wiki|page)/(.+)")
_WIKIBASE_PREDICATE = re.compile(r"(.*)/prop/(?:direct/)?(P\d+)")
_LONGEST_NAME = 300
# These may name their subject, or be facts: an album has a label, and a person a title.
STAND_IN_LABELS = ("full name", "label", "title")


def language_rank(language: str) -> int:
    """English first, then its regions, no language, every language, and at last any other."""
    return 1 if language.startswith("en-") else {"en": 0, "": 2, "mul": 3}.get(language, 4)


def local_name(node: str) -> str:
    """The last part of an IRI, with its escapes undone; a table's plain name as it is."""
    if not is_iri(node):
        return re.sub(r"^[a-z]*:(?=\w+$)", "", node)
    if page := _WIKI_PAGE.fullmatch(node):  # A page's title may hold a slash.
        return unquote(page[1])
    path = re.sub(r"[#/](?:this|me|i|id|it|self|person|thing)$", "", node).rstrip("/#")
    return unquote(re.split(r"[/#=]" if "/" in path else r"[:#]", path)[-1])


def label_priority(predicate: str) -> int | None:
    """Where `predicate` stands among those that name their subject, or None if it does not."""
    if (iri := canonical_iri(predicate)) in _LABELS:
        return _LABELS.index(iri)
    return len(_LABELS) if predicate_words(local_name(predicate)) in ("name", "has name") else None


class Names:
    """Names from a graph's labels, then from a file of further labels, then from IRIs."""

    def __init__(self, statements: Statements, labels: Statements | None = None) -> None:
        self._statements, self._further = statements, Statements() if labels is None else labels
        self._labels: dict[str, tuple[str, bool] | None] = {}
        self._priorities: dict[str, int | None] = {}

    def is_label(self, predicate: str) -> bool:
        if predicate not in self._priorities:
            self._priorities[predicate] = label_priority(predicate)
        return self._priorities[predicate] is not None

    def of_node(self, node: str) -> str | None:
        """The name of `node`, or None if it has no label and its IRI means nothing to a reader."""
        label, is_foreign = self._label(node) or ("", False)
        if label and not is_foreign:
            return re.sub(r"(?<=\S) \([^()]*\)$", "", label) if _WIKI_PAGE.match(node) else label
        from_iri = _name_from_iri(node)
        # An English IRI suits an English text better than a label in another language.
        return from_iri if from_iri and (not label or re.match(r"[A-Z]\w\w", from_iri)) else label or None

    def of_class(self, node: str) -> str | None:
        """A class as a common noun. A label that begins in lower case has chosen its capitals."""
        name = self.of_node(node)
        if not name or (self._label(node) and (name[0].islower() or "wikidata" in node)):
            return name
        return predicate_words(name.replace(" ", "_") if name.istitle() else name)

    def of_predicate(self, predicate: str) -> str | None:
        wikibase = _WIKIBASE_PREDICATE.fullmatch(predicate)
        label = self._label(f"{wikibase[1]}/entity/{wikibase[2]}" if wikibase else predicate) or self._label(predicate)
        local = local_name(predicate)
        readable = not (_OPAQUE.fullmatch(local) and not re.fullmatch(r"[a-z]\d\d?", local))
        if label and not (label[1] and readable):
            return predicate_words(label[0])
        # CIDOC CRM numbers its readable names, as in P14_carried_out_by.
        return predicate_words(re.sub(r"^P\d+i?_", "", local).replace("-", "_")) if readable else None

    def is_labelled(self, node: str) -> bool:
        return self._label(node) is not None

    def _label(self, node: str) -> tuple[str, bool] | None:
        """The best label, and whether it is in another language than English."""
        if node not in self._labels:
            best = min(self._candidates(node), key=lambda each: each[0], default=None)
            self._labels[node] = (best[1], bool(best[0][0])) if best else self._name_from_parts(node)
        return self._labels[node]

    def _candidates(self, node: str) -> Iterator[tuple[tuple[Any, ...], str]]:
        """Each label after its sort key. A table of labels may give a node by its bare id."""
        further = self._further.pairs(node) or self._further.pairs(local_name(node))
        for place, pairs in enumerate((further, self._statements.pairs(node))):
            for predicate, value in pairs:
                if isinstance(value, Literal) and self.is_label(predicate) and len(value.text) <= _LONGEST_NAME:
                    text, rank = printable(value.text), language_rank(value.language)
                    if text and not is_iri(text):
                        yield (rank > 3, place, rank, self._priorities[predicate], value.language), text

    def _name_from_parts(self, node: str) -> tuple[str, bool] | None:
        """A given and a family name, or for a node whose own key says little, one of `STAND_IN_LABELS`."""
        parts = {
            predicate_words(local_name(predicate)): printable(value.text[:_LONGEST_NAME])
            for predicate, value in self._statements.pairs(node)
            if isinstance(value, Literal) and predicate != FOAF + "title"
        }
        given = parts.get("given name") or parts.get("first name")
        family = parts.get("family name") or parts.get("last name") or parts.get("surname")
        if given and family:
            return f"{given} {family}", False
        other = next(filter(None, map(parts.get, STAND_IN_LABELS)), None)
        return (other, False) if other and not re.match(r"[A-Z]\D\D", _name_from_iri(node) or "") else None


def _name_from_iri(node: str) -> str | None:
    local = local_name(node)
    if is_blank(node) or "/.well-known/genid/" in node:
        return None
    if not is_iri(node):
        if re.fullmatch(r"[QP]\d+", local):
            return None
        return printable(local) if " " in local else name_from_key(local)
    if _WIKI_PAGE.match(node):
        return None if re.search(r"__\d+$", local) else name_from_key(local)
    local = re.sub(r"\.(?:owl|rdf|ttl|nt|n3|jsonld)$", "", local)
    if _OPAQUE.fullmatch(local):
        return None
    if re.fullmatch(r"(?:[A-Z][a-z]{2,}|[a-z]{2,})(?:[A-Z][a-z]+)+", local) and not local.startswith("Mac"):
        return split_camel_case(local)
    return name_from_key(local.replace("-", " ") if local.islower() else local) or None
