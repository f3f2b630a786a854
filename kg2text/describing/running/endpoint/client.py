"""Asking a server by the SPARQL 1.1 protocol. No message holds the password."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from time import monotonic, sleep
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

import requests
import urllib3
from requests.auth import AuthBase, HTTPBasicAuth, HTTPDigestAuth
from requests.structures import CaseInsensitiveDict

from kg2text.common.errors import InputError, UnavailableError
from kg2text.describing.running.endpoint.complaints import complaint
from kg2text.describing.running.endpoint.results import Row, read_rows

USER_AGENT = "kg2text"
_TRIES, _FIRST_WAIT, _LONGEST_WAIT = 6, 0.5, 300  # Seconds, but for the first.
_MOST_BYTES = 1 << 27
_BUSY = (429, 502, 503)  # With no Retry-After, the first is also QLever's time-out, and the last Fuseki's.
_TOO_SLOW = (206, 408, 504)
_OF_THE_QUERY = (400, 413, 500)  # A smaller query may do better.
_VIRTUOSO_TIME_OUT = "S1TAT"  # It comes with the rows found so far, which look like a whole answer.
_VIRTUOSO_DIGEST_PATH = "/sparql-auth"
_DEFAULT_GRAPH, _NAMED_GRAPH = "default-graph-uri", "named-graph-uri"


class QueryError(InputError):
    """One query failed or took too long."""


class RefusedQueryError(QueryError):
    """The server says that it cannot run the query."""


class _BrokenConnectionError(QueryError):
    pass


class _Answer(NamedTuple):
    status: int
    headers: CaseInsensitiveDict[str]
    body: bytes
    authorization: str  # What was sent, which the body may repeat.


class Client:
    def __init__(self, url: str, timeout: float, user_agent: str) -> None:
        parts = _split(url)
        if not (user_agent.strip() and user_agent.isascii() and user_agent.isprintable()):
            raise InputError("--user-agent must be one line of ASCII text, such as 'mybot/1.0 (me@example.org)'")
        self._url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._timeout = timeout
        self._can_ask_less = False
        self._parameters = _form(parts.query)
        self._user_and_password = _user_and_password(parts)
        self._session = requests.Session()
        self._session.headers.update({"Accept": "application/sparql-results+json", "User-Agent": user_agent.strip()})
        self._untried = _ways_to_log_in(parts)
        if self._untried:
            self._session.auth = self._untried.pop(next(iter(self._untried)))

    @property
    def has_chosen_graphs(self) -> bool:
        """Whether the URL names graphs. Together they are then the default graph."""
        return any(name == _DEFAULT_GRAPH for name, _ in self._parameters)

    @contextmanager
    def asking_about(self, count: int) -> Iterator[None]:
        """Meanwhile, a query about several things that may have timed out is not sent again: the caller halves it."""
        self._can_ask_less = count > 1
        try:
            yield
        finally:
            self._can_ask_less = False

    def select(self, query: str) -> list[Row]:
        """The rows of one answer. A blank node's label means nothing outside it."""
        answer = self._patient_answer(query)
        if answer.headers.get("X-SQL-State") == _VIRTUOSO_TIME_OUT or answer.status in _TOO_SLOW:
            raise QueryError(f"the query timed out on the server ({self._said(answer)})")
        if answer.status != HTTPStatus.OK:
            raise self._error(answer)
        rows = read_rows(answer.body)
        if rows is None:
            raise QueryError("the answer is not SPARQL results in JSON, or was cut off")
        return rows

    def _patient_answer(self, query: str) -> _Answer:
        tries = 0
        while (answer := self._answer(query)).status in _BUSY:
            asked_wait = _seconds(answer.headers.get("Retry-After", ""))
            wait = _FIRST_WAIT * 2**tries
            tries += 1
            if asked_wait is not None:
                wait = asked_wait
                if wait > _LONGEST_WAIT or tries == _TRIES:
                    raise UnavailableError(f"the server is busy ({self._said(answer)}), and asks to wait {wait:,.0f} s")
            if tries < _TRIES:
                sleep(wait)
            if tries == _TRIES or (asked_wait is None and self._can_ask_less):
                raise QueryError(f"the server is busy, or the query timed out ({self._said(answer)})")
        return answer

    def _answer(self, query: str) -> _Answer:
        try:
            answer = self._post(query)
        except _BrokenConnectionError:  # A server may close an idle connection just as it is used again.
            answer = self._post(query)
        if answer.status == HTTPStatus.UNAUTHORIZED:
            for scheme in _offered_schemes(answer) & self._untried.keys():
                self._session.auth = self._untried.pop(scheme)
                return self._post(query)
        return answer

    def _post(self, query: str) -> _Answer:
        deadline, body = monotonic() + self._timeout, bytearray()
        form = [("query", query.encode(errors="replace")), *self._parameters]
        try:
            with self._session.post(
                self._url, form, timeout=self._timeout, allow_redirects=False, stream=True
            ) as response:
                while piece := response.raw.read1(1 << 20, decode_content=True):
                    body += piece
                    if monotonic() > deadline:
                        raise requests.ReadTimeout
                    if len(body) > _MOST_BYTES:
                        raise QueryError(f"an answer is larger than the limit of {_MOST_BYTES >> 20} MiB")
                authorization = str(response.request.headers.get("Authorization", ""))
                return _Answer(response.status_code, response.headers, bytes(body), authorization)
        except (requests.ReadTimeout, urllib3.exceptions.ReadTimeoutError):
            raise QueryError(f"timed out, with no whole answer in {self._timeout:g} s") from None
        except requests.exceptions.SSLError:
            raise UnavailableError("no secure connection could be made; check the server's certificate") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError):
            raise _BrokenConnectionError("the server cannot be reached, or it broke the connection") from None
        except (KeyError, TypeError, UnicodeError):  # What requests raises for a challenge that it cannot meet.
            if not isinstance(self._session.auth, HTTPDigestAuth):
                raise
            raise UnavailableError("the server's Digest challenge is faulty, or the user's name is not Latin") from None

    def _error(self, answer: _Answer) -> InputError:
        said = self._said(answer)
        if answer.status in _OF_THE_QUERY:
            return RefusedQueryError(f"the server failed on a query ({said})")
        if answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return UnavailableError(f"the server refused access ({said}); check the URL's user and password")
        if HTTPStatus.MULTIPLE_CHOICES <= answer.status < HTTPStatus.BAD_REQUEST:
            return UnavailableError(
                f"the server redirects (HTTP {answer.status}), which is not followed; give the new URL"
            )
        return UnavailableError(f"the server gave no results ({said}); is this the URL for SPARQL queries?")

    def _said(self, answer: _Answer) -> str:
        """The status, and the server's own words."""
        credentials = answer.authorization.partition(" ")[2]
        secrets = [*self._user_and_password, credentials, credentials.rstrip("=")]
        if answer.authorization.startswith("Digest"):
            secrets.append(requests.utils.parse_dict_header(credentials).get("response") or "")
        # A parameter with no value may itself be the key.
        secrets += [value or name for name, value in self._parameters if name not in (_DEFAULT_GRAPH, _NAMED_GRAPH)]
        if "X-SQL-Message" in answer.headers:
            words = complaint(answer.headers["X-SQL-Message"].encode("latin-1"), "text/plain", secrets)
        else:
            words = complaint(answer.body, answer.headers.get("Content-Type", ""), secrets)
        return f"HTTP {answer.status}: {words}".removesuffix(": ")


def _split(url: str) -> SplitResult:
    try:
        url.encode()  # A shell may pass bytes that are not text.
        parts = urlsplit(url)
        # An `@` after the host ends a password whose `/`, `?` or `#` was not escaped.
        has_stray_at = "@" in parts.path + parts.query + parts.fragment
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not has_stray_at:
            return parts
    except ValueError:
        pass
    raise InputError("--endpoint must be an http or https URL, with any / ? # or @ of a password %-escaped")


def _user_and_password(parts: SplitResult) -> tuple[str, str]:
    return unquote(parts.username or ""), unquote(parts.password or "")


def _ways_to_log_in(parts: SplitResult) -> dict[str, AuthBase]:
    """By scheme, the likelier first. Basic shows the password, so it is not sent unasked where Digest is the rule."""
    if parts.username is None:
        return {}
    user, password = _user_and_password(parts)
    basic, digest = HTTPBasicAuth(user.encode(), password.encode()), HTTPDigestAuth(user, password)
    if parts.path.rstrip("/").endswith(_VIRTUOSO_DIGEST_PATH):
        return {"digest": digest, "basic": basic}
    return {"basic": basic, "digest": digest}


def _offered_schemes(answer: _Answer) -> set[str]:
    challenge = answer.headers.get("WWW-Authenticate", "")
    if not challenge and answer.headers.get("Server", "").startswith("Virtuoso"):  # So it answers Basic.
        return {"digest"}
    return set(challenge.lower().replace(",", " ").split())


def _form(url_query: str) -> list[tuple[str, str]]:
    """The URL's parameters, which the protocol (2.1.2) puts in a form's body.

    All graphs are read as one, so a named graph is asked for as a default graph too.
    """
    parameters = []
    for name, value in parse_qsl(url_query, keep_blank_values=True):
        # A URL that was copied from a server's own page has that page's query, and an empty graph.
        if name == "query" or (name in (_DEFAULT_GRAPH, _NAMED_GRAPH) and not value):
            continue
        parameters.append((name, value))
        if name == _NAMED_GRAPH:
            parameters.append((_DEFAULT_GRAPH, value))
    return parameters


def _seconds(retry_after: str) -> float | None:
    try:
        return urllib3.Retry().parse_retry_after(retry_after)
    except urllib3.exceptions.InvalidHeader:
        return None
