"""Which statements a reader does not want, and which of a thing's classes says most."""

import re
from collections import Counter
from functools import cache, lru_cache

from kg2text.graphs.facts.labels import Names, local_name
from kg2text.graphs.facts.lexicon import DEFAULT_RANK, Entry, built_in_lexicon, canonical_iri
from kg2text.graphs.names import predicate_words
from kg2text.graphs.statements import FOAF, OWL, RDF, RDFS, SCHEMA, SKOS, TYPE, WIKIBASE, Statements, text_of

PROSE, NAME = "prose", "name"
INFOBOX = "http://dbpedia.org/property/"

_BY_NAMESPACE = {
    "http://www.w3.org/ns/prov#": "provenance",
    "http://rdfs.org/ns/void#": "provenance",
    "http://purl.org/vocab/vann/": "provenance",
    "http://www.w3.org/2003/06/sw-vocab-status/": "provenance",
    "http://protege.stanford.edu/": "provenance",
    "http://creativecommons.org/ns#": "provenance",
    "http://purl.org/linguistics/gold/": "category",
    "http://www.georss.org/": "geometry",
    "http://www.w3.org/2003/01/geo/wgs84_pos#": "geometry",
    WIKIBASE: "provenance",
}
_BY_IRI = {
    **dict.fromkeys([RDFS + "isDefinedBy", OWL + "imports", OWL + "versionInfo", OWL + "versionIRI"], "provenance"),
    **dict.fromkeys([RDF + "reifies", RDF + "subject", RDF + "predicate", RDF + "object"], "provenance"),
    **dict.fromkeys([f"http://purl.org/dc/terms/{name}" for name in ("source", "modified", "license")], "provenance"),
    **dict.fromkeys([SCHEMA + "dateModified", SCHEMA + "interactionStatistic", SCHEMA + "license"], "provenance"),
    **dict.fromkeys([SCHEMA + "potentialAction", SCHEMA + "breadcrumb", FOAF + "page", FOAF + "mbox"], "link"),
    **dict.fromkeys([SKOS + "exactMatch", SKOS + "closeMatch", SKOS + "notation"], "identifier"),
    **dict.fromkeys([FOAF + "title", SKOS + "hiddenLabel", "http://www.wikidata.org/prop/direct/P1813"], NAME),
    "http://purl.org/dc/elements/1.1/rights": "provenance",
}
_BY_WORDS = {
    "provenance": r"^wiki ?page|wiki(?:media|pedia|data|project)|^described (?:by source|at)|^copyright status|"
    r"^different from$|^topic.*(?:template|portal)|^retrieved$|^stated in$",
    "identifier": r"\b(?:ids?|identifiers?|uu?id|guid|isbn|issn|doi|viaf|isni|orcid|gtin|sku|sha ?1 ?sum|checksum)"
    r"(?: ?\d+| number)?$|^same as$",
    "category": r"^(?:commons|related|topic's main) category|^category (?:for|of) |^wordnet|^commons ",
    "media": r"\b(?:images?|img|depiction|thumbnail|logo|photo|photo collection|icon|audio|sound recording|caption)$"
    r"|^image ",
    "link": r"\b(?:url|uri|homepage|home page|web ?site|web ?page)$|^see also$|primary topic|^main entity of page$",
    "geometry": r"^(?:geometry|as wkt|coordinate location|coordinates)$",
    PROSE: r"^(?:has )?(?:comment|abstract|(?:short |disambiguating )?description|definition|summary|article body|"
    r"(?:scope|editorial|change|history) note)$",
    NAME: r"^(?:(?:given|first|family|last) ?name|surname|name in native language)$",
}
_LAYOUT = re.compile(
    r"\b(?:align|alt|width|size|float|colou?r|colwidth|map|pushpin|display|direction|header|footer|ref|lat\w?|long\w?)\b"
)
_MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|gif|svg|webp|tiff?|mp[34]|og[gav]|wav|webm|flac)(?:\?.*)?$", re.IGNORECASE)
_WIKI_META = re.compile(r"(?:^|/)(?:Category|Template|Portal|Wikipedia|File):\S")

# Classes that say nothing, and those that say something only for want of a narrower one.
_EMPTY_CLASSES = frozenset(
    {"thing", "resource", "named individual", "item", "entity", "agent", "spatial thing", "feature"}
)
_BROAD_CLASSES = frozenset({
    "animal", "architectural structure", "artist", "athlete", "body of water", "class", "concept", "creative work",
    "document", "educational institution", "eukaryote", "event", "human", "infrastructure", "local business",
    "location", "mean of transportation", "musical work", "natural place", "organisation", "organization",
    "person", "place", "populated place", "property", "settlement", "species", "work", "written work",
})  # fmt: skip
_VAGUEST_CLASSES = frozenset({"animal", "eukaryote", "species", "work", "location", "place", "creative work"})
_UPPER_ONTOLOGY = re.compile(r"/yago|umbel\.org|ontologydesignpatterns|/Wikidata:|opencyc|wordnet")
_WIKIBASE_NODE = re.compile(r"wiki.*/(?:prop/|entity/statement/|reference/\w{30}|Special:EntityData/)")
_MACHINERY_PREDICATE = re.compile(
    rf"^{WIKIBASE}(?!identifiers|sitelinks|statements)|^{RDF}(?:first|reifies)$|/prop/statement/"
)
_MACHINERY = frozenset({
    RDF + "Statement", RDF + "List", OWL + "Restriction", OWL + "Axiom", OWL + "AllDifferent",
    OWL + "AllDisjointClasses", FOAF + "PersonalProfileDocument", SCHEMA + "BreadcrumbList", SCHEMA + "ListItem",
})  # fmt: skip


@lru_cache(maxsize=1 << 14)
def unwanted_predicate(iri: str, words: str) -> str | None:
    """Why no statement with this predicate belongs in a paragraph, or None."""
    iri = canonical_iri(iri)
    by_namespace = (reason for namespace, reason in _BY_NAMESPACE.items() if iri.startswith(namespace))
    by_words = (reason for reason, pattern in _BY_WORDS.items() if re.search(pattern, words.lower()))
    reason = _BY_IRI.get(iri) or next(by_namespace, None) or next(by_words, None)
    return reason or ("page layout" if iri.startswith(INFOBOX) and _LAYOUT.search(words) else None)


def unwanted_text(text: str) -> str | None:
    """Why this literal, name or unlabelled IRI does not belong in a paragraph, or None."""
    if _MEDIA_FILE.search(text):
        return "media"
    if _WIKI_META.search(text):
        return "category"
    return "link" if re.search(r"\b(?:https?|ftp|file)://|^(?:mailto|tel|urn):|^www\.", text) else None


def is_web_page(iri: str) -> bool:
    """Whether an IRI with no label and no statements is an address to visit, and not a thing's name."""
    is_page = re.search(
        r"^\w+://[^/#]*/?$|\.(?:html?|php|aspx?|pdf|jsp|xml|json|csv|zip)$|\?\w+=|^(?:mailto|tel|data):", iri
    )
    return bool(is_page) and "/resource/" not in iri


def is_machinery(node: str, statements: Statements) -> bool:
    """Whether `node` only helps to state something about another, as a Wikibase statement or a sitelink does."""
    if _WIKIBASE_NODE.search(node) or any(map(_MACHINERY_PREDICATE.search, statements.predicates(node))):
        return True
    pairs = [(canonical_iri(predicate), text_of(value)) for predicate, value in statements.pairs(node)]
    is_sitelink = any(predicate == SCHEMA + "about" and "/entity/Q" in value for predicate, value in pairs)
    return is_sitelink or any(predicate == TYPE and canonical_iri(value) in _MACHINERY for predicate, value in pairs)


def best_class(classes: list[str], statements: Statements, names: Names) -> tuple[str, str] | None:
    """The narrowest class that has an everyday name, with that name."""
    named = {node: name for node in classes if (name := names.of_class(node)) and not node.startswith(WIKIBASE)}
    named = {node: name for node, name in named.items() if name not in _EMPTY_CLASSES and not re.search(r"\d{6}", name)}
    parents = {parent for node in named for parent in statements.objects(node, RDFS + "subClassOf") if parent != node}
    votes = Counter(named.values())

    def demerit(node: str) -> tuple[int, ...]:
        name, is_upper = named[node], bool(_UPPER_ONTOLOGY.search(node))
        breadth = (name in _BROAD_CLASSES) + (name in _VAGUEST_CLASSES)
        return is_upper, node in parents, breadth, "dbpedia.org/ontology" not in node, -votes[name]

    best = min(named, key=demerit, default=None)
    if best and "/yago" in best:  # YAGO's classes are Wikipedia's categories, such as `Japanese films`.
        ((noun, _),) = Counter(name.split()[-1] for name in votes).most_common(1)
        return (best, noun[:-1]) if re.fullmatch(r"[a-z]+[^sei]s", noun) else None
    return (best, named[best]) if best else None


@cache
def _built_in_by_words() -> dict[str, Entry]:
    entries = reversed(list(built_in_lexicon().built_in.items()))
    return {words: entry for iri, entry in entries for words in (predicate_words(local_name(iri)), entry.name)}


def usual_name(words: str) -> str:
    """The built-in name of predicates that are called `words`, for telling that two facts are the same."""
    return _built_in_by_words().get(words, Entry()).name or words


def rank_by_words(words: str) -> float:
    """The rank of a predicate that no lexicon lists: that of a built-in one with the same name, if any."""
    rank = _built_in_by_words().get(words, Entry()).rank
    return DEFAULT_RANK if rank is None else rank
