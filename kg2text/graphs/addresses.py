"""What can be read off an IRI, or off a table's key."""

import re
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from kg2text.common.urls import without_credentials
from kg2text.common.words import SMALL_IN_TITLES
from kg2text.graphs.names import predicate_words, printable, split_camel_case
from kg2text.graphs.terms import is_blank, is_iri

# Serial numbers, hashes and UUIDs, which name nothing to a reader.
_OPAQUE = re.compile(
    r"[QPLM]\d+(?:-[\w-]+)?|[a-z][-_]?\d+|[A-Za-z]{0,12}[-_:. ]?\d{5,}X?|[\d\W_]*"
    r"|(?i:(?:gen)?id|node|item|entity)[-_]?\d+"
    r"|\w?(?=[-\w]*\d)[0-9A-Fa-f]{8}(?:-?[0-9A-Fa-f]{4,})+\w*|[mg]\.\w+|.*__\d+"
    r"|(?=(?:.*\d){4})(?=.*\d[a-zA-Z]+\d)[\w-]{10,}"
)
# Linked data tells a thing from its page by one of these.
_SELF = frozenset({"this", "me", "i", "id", "it", "self", "person", "thing"})
_RDF_SUFFIXES = frozenset({".owl", ".rdf", ".ttl", ".nt", ".n3", ".jsonld"})


def namespace(iri: str) -> str:
    return iri[: max(iri.rfind("/"), iri.rfind("#")) + 1] if ":" in iri else ""


def local_name(node: str) -> str:
    """The last part of an IRI, with its escapes undone; a table's plain name as it is."""
    if not is_iri(node):
        prefix, colon, rest = node.partition(":")
        return rest if colon and prefix == prefix.lower() and rest.replace("_", "").isalnum() else node
    node, marks = without_credentials(node), "#=" if "/" in node else "#:"
    parts = node.translate(str.maketrans(marks, "//")).rstrip("/").split("/")
    return unquote(parts[-2] if parts[-1] in _SELF and len(parts) > 4 else parts[-1])


@lru_cache(maxsize=1 << 14)
def key_words(key: str) -> str:
    """The words by which `birthPlace`, `Birth place` and `BIRTH_PLACE` are known to be one key."""
    return predicate_words(key).lower()


def is_anonymous(node: str) -> bool:
    """Whether `node` is blank, or a blank node that was given an IRI (RDF 1.1, section 3.5)."""
    return is_blank(node) or "/.well-known/genid/" in node


def is_opaque(key: str) -> bool:
    return bool(_OPAQUE.fullmatch(key))


def looks_like_a_code(text: str) -> bool:
    """Whether `text` is one word, with an underscore or with both letters and digits."""
    is_mixed = any(map(str.isdigit, text)) and any(map(str.isalpha, text))
    return " " not in text and ("_" in text or is_mixed)


def name_from_address(node: str) -> str:
    """The name that a node's IRI or key spells, if any."""
    if is_anonymous(node) or (node.startswith("file:") and "#" not in node and node.endswith("/")):  # A folder here.
        return ""
    local = local_name(node)
    if not is_iri(node):
        is_wikibase_id = local[:1] in ("Q", "P") and local[1:].isdigit()
        return "" if is_wikibase_id else printable(local if " " in local else local.replace("_", " "))
    local = _without_file_type(local, fragment=node.rpartition("#")[2])
    is_query = not {"+", "?", "&"}.isdisjoint(local) and {" ", "_"}.isdisjoint(local)
    return "" if is_opaque(local) or is_query else _as_words(local)


def _without_file_type(local: str, fragment: str) -> str:
    suffix = PurePosixPath(local).suffix
    # In data.ttl#me, the file's name is not its owner's.
    is_profile = suffix in _RDF_SUFFIXES and fragment in _SELF and local.islower()
    if is_profile or local.removesuffix(suffix) in _SELF:
        return ""
    return local.removesuffix(suffix) if suffix in _RDF_SUFFIXES else local


def _as_words(local: str) -> str:
    words = split_camel_case(local).split()
    # McIntosh and iPhone are one word each.
    if local.isalpha() and len(words[0]) > 1 + words[0][0].isupper() and words[0] != "Mac":
        words[1:-1] = [word.lower() if word.lower() in SMALL_IN_TITLES else word for word in words[1:-1]]
        return " ".join(words)
    return printable((local.replace("-", " ") if local.islower() else local).replace("_", " "))
