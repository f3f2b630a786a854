"""Asking a server by the SPARQL 1.1 protocol. No message holds the password."""

import json
from time import monotonic, sleep
from urllib.parse import unquote, urlsplit

import requests
import urllib3

from kg2text.errors import InputError, UnavailableError
from kg2text.graphs.names import printable
from kg2text.graphs.readers.rdf import PLAIN, QUOTED_TRIPLE
from kg2text.graphs.terms import Literal, Term

_TRIES, _FIRST_WAIT, _LONGEST_WAIT = 6, 0.5, 300  # Seconds, but for the first.
_MOST_BYTES = 1 << 27
_BUSY = (429, 503)
_OF_THE_QUERY = (400, 408, 413, 500, 502, 504)  # A smaller query may do better.
_HEADERS = {"Accept": "application/sparql-results+json", "User-Agent": "kg2text"}

Row = dict[str, Term]


class QueryError(InputError):
    """One query failed or took too long."""


def without_secrets(url: str) -> str:
    """A key may be in the query as well as before the host."""
    parts = urlsplit(url)
    return printable(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}")


class Client:
    def __init__(self, url: str, timeout: float) -> None:
        try:
            parts = urlsplit(url)
            # An `@` after the host ends a password whose `/`, `?` or `#` was not escaped.
            is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
            is_valid = is_valid and "@" not in parts.path + parts.query + parts.fragment
        except ValueError:
            is_valid = False
        if not is_valid:
            raise InputError("--endpoint must be an http or https URL, with any / ? # or @ of a password %-escaped")
        self._url, self._timeout = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(), timeout
        self._session = requests.Session()
        if parts.username is not None:
            self._session.auth = unquote(parts.username).encode(), unquote(parts.password or "").encode()  # type: ignore[assignment]

    def select(self, query: str) -> list[Row]:
        """The rows of one answer. A blank node's label means nothing outside it."""
        body = self._answer(query)
        try:
            rows = json.loads(body)["results"]["bindings"]
            return [{name: _term(value) for name, value in row.items()} for row in rows]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise QueryError("the answer is not SPARQL results in JSON, or was cut off") from None

    def _answer(self, query: str) -> bytes:
        for attempt in range(_TRIES):
            status, retry_after, body = self._post(query)
            if status not in _BUSY:
                break
            wait = _seconds(retry_after, default=_FIRST_WAIT * 2**attempt)
            if wait > _LONGEST_WAIT or attempt == _TRIES - 1:
                raise UnavailableError(f"the server is busy (HTTP {status}), and asks to wait {wait:,.0f} s more")
            sleep(wait)
        if status == 200:
            return body
        if status in _OF_THE_QUERY:  # Its own words are not shown, since they may repeat the request's headers.
            raise QueryError(f"the server failed on a query (HTTP {status})")
        if status in (401, 403):
            raise UnavailableError(f"the server refused access (HTTP {status}); check the URL's user and password")
        if 300 <= status < 400:
            raise UnavailableError(f"the server redirects (HTTP {status}), which is not followed; give the new URL")
        raise UnavailableError(f"the server answered HTTP {status}; is this the URL for SPARQL queries?")

    def _post(self, query: str) -> tuple[int, str, bytes]:
        deadline, body = monotonic() + self._timeout, bytearray()
        try:
            with self._session.post(
                self._url, {"query": query}, headers=_HEADERS, timeout=self._timeout, allow_redirects=False, stream=True
            ) as response:
                while piece := response.raw.read1(1 << 20, decode_content=True):
                    body += piece
                    if monotonic() > deadline:
                        raise requests.ReadTimeout
                    if len(body) > _MOST_BYTES:
                        raise QueryError(f"an answer is larger than the limit of {_MOST_BYTES >> 20} MiB")
                return response.status_code, response.headers.get("Retry-After", ""), bytes(body)
        except (requests.ReadTimeout, urllib3.exceptions.ReadTimeoutError):
            raise QueryError(f"timed out, with no whole answer in {self._timeout:g} s") from None
        except requests.exceptions.SSLError:
            raise UnavailableError("no secure connection could be made; check the server's certificate") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError):
            raise QueryError("the server cannot be reached, or it broke the connection") from None


def _seconds(retry_after: str, default: float) -> float:
    try:
        return urllib3.Retry().parse_retry_after(retry_after)
    except urllib3.exceptions.InvalidHeader:
        return default


def _term(value: dict) -> Term:
    """pyoxigraph's parser would refuse a whole answer for one invalid IRI."""
    kind, text = value["type"], value["value"]
    if kind == "triple":
        return Literal(json.dumps(text, sort_keys=True), QUOTED_TRIPLE)
    if not isinstance(text, str):
        raise TypeError(text)
    if kind in ("uri", "bnode"):
        return text if kind == "uri" else f"_:{text}"
    datatype = value.get("datatype", "")
    return Literal(text, "" if datatype in PLAIN else datatype, value.get("xml:lang", "").lower())
