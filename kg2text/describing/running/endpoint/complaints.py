"""A server's own words about a failure, made safe to print. It may repeat any part of the request."""

import html
import json
import re
from collections.abc import Collection

from kg2text.graphs.names import printable

_MOST_BYTES, _MOST_CHARACTERS = 1 << 20, 300
_SHORT_SECRET = 3  # Characters. One so short is hidden only as a whole word, or it would garble the rest.
_HIDDEN = "***"
_MESSAGE_KEYS = ("exception", "message", "error")  # The first is QLever's.
_AUTHORIZATION = re.compile(r"authorization\W{1,8}(?:basic|digest|bearer)\b.*", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_QUERY_FOLLOWS = "SPARQL query:"  # Virtuoso repeats the whole query after this.


def complaint(body: bytes, content_type: str, secrets: Collection[str]) -> str:
    """One short line, which may be empty."""
    if len(body) > _MOST_BYTES:  # To cut it first could leave the start of a secret.
        return ""
    text = body.decode(errors="replace")
    if "json" in content_type:
        text = _message_in(text)
    text = _hide(text, secrets)
    if "html" in content_type:
        text = _TAG.sub(" ", text)
    # Taking out markup and invisible characters may join the parts of a secret.
    text = _hide(printable(html.unescape(text)), secrets)
    text = text.partition(_QUERY_FOLLOWS)[0].strip()
    if len(text) > _MOST_CHARACTERS:
        return text[:_MOST_CHARACTERS] + "…"
    return text


def _message_in(text: str) -> str:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if isinstance(record, dict):
        for key in _MESSAGE_KEYS:
            if isinstance(record.get(key), str):
                return record[key].encode(errors="replace").decode()
    return text


def _hide(text: str, secrets: Collection[str]) -> str:
    text = _AUTHORIZATION.sub(f"Authorization: {_HIDDEN}", text)
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        pattern = "".join(map(_any_spelling, secret))
        if len(secret) <= _SHORT_SECRET:
            pattern = rf"(?:(?<![a-z0-9])|(?<=%[0-9a-f]{{2}})){pattern}(?![a-z0-9])"
        text = re.sub(pattern, _HIDDEN, text, flags=re.IGNORECASE)
    return text


def _any_spelling(character: str) -> str:
    """A pattern for `character` as it is, or as a URL, a form or JSON would escape it."""
    encoded = character.encode(errors="replace")
    in_url = "".join(f"%{byte:02x}" for byte in encoded)
    spellings = {character, in_url, in_url.replace("%", "%25"), encoded.decode("latin-1")}
    spellings |= {json.dumps(character)[1:-1], f"\\u{ord(character):04x}"}
    if character == " ":
        spellings.add("+")
    if character == "/":
        spellings.add("\\/")
    return f"(?:{'|'.join(map(re.escape, sorted(spellings, key=len, reverse=True)))})"
