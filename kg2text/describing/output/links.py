"""Where a name in a fragment leads."""

from collections.abc import Iterable
from urllib.parse import quote, unquote

from kg2text.common.urls import without_credentials
from kg2text.common.words import folded_words
from kg2text.describing.lexicon.format import ANY_ID
from kg2text.describing.reading.things import Things
from kg2text.graphs.terms import is_blank, is_iri

Place = tuple[int, int, str]  # Where a name starts and ends, and its node or its link.


def linked(names: Iterable[Place], things: Things) -> tuple[Place, ...]:
    return tuple([(start, end, link) for start, end, node in names if (link := _link(node, things))])


def _link(node: str, things: Things) -> str:
    """By the longest of the lexicon's `[links]` that it starts with; or else its own IRI, if that is on the web."""
    links, address = things.lexicon.own.links, without_credentials(node)
    if not node or is_blank(node) or not node.isprintable():
        return ""
    start = max((each for each in links if address.startswith(each)), key=len, default=None)
    if start is not None:
        return _filled(links[start], unquote(address.removeprefix(start)), node, things)
    if ANY_ID in links and not is_iri(node) and node in things.view:  # What has no statements has no page.
        return _filled(links[ANY_ID], node, node, things)
    return address if node.lower().startswith(("http://", "https://")) else ""


def _filled(pattern: str, own_id: str, node: str, things: Things) -> str:
    """An id can name neither another host nor another scheme, nor climb out of the pattern's folder."""
    parts = (part for part in own_id.split("/") if part.strip("."))
    escaped = "/".join(quote(part, safe="", errors="replace") for part in parts)
    slug = quote("-".join(folded_words(things.referent(node).name)), errors="replace") if "{slug}" in pattern else ""
    return pattern.replace("{id}", escaped).replace("{slug}", slug)
