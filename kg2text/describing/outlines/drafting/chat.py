"""A server that speaks OpenAI's chat protocol."""

import json
import os
import time
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import HTTPError, ReadTimeoutError

from kg2text.common.errors import InputError
from kg2text.common.urls import shown_name
from kg2text.graphs.names import printable

KEY = "KG2TEXT_LLM_KEY"
_TIMEOUT, _LONGEST_WAIT, _TRIES = 300.0, 20.0, 3  # The first two are in seconds.
_MOST_BYTES = 1 << 22


class Chat:
    def __init__(self, url: str, model: str, timeout: float = _TIMEOUT) -> None:
        try:
            parts = urlsplit(url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError("--llm must be a server's URL, such as http://127.0.0.1:8080/v1")
        if parts.username or parts.password:
            raise InputError(f"--llm takes no user or password; put the key in {KEY}")
        path = (parts.path.rstrip("/") or "/v1").removesuffix("/chat/completions")
        self._url, self._name = parts._replace(path=f"{path}/chat/completions").geturl(), shown_name(url)
        self._model, self._timeout, self._key = model, timeout, os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY} holds a character that no key has")

    def reply(self, messages: Sequence[str]) -> str:
        """`messages` are the user's and the model's by turns."""
        turns = [{"role": "assistant" if at % 2 else "user", "content": text} for at, text in enumerate(messages)]
        body = self._post({"model": self._model, "messages": turns, "stream": False})
        try:
            choice = json.loads(body)["choices"][0]
            text, is_cut = choice["message"]["content"] or "", choice.get("finish_reason") == "length"
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._error(f"its answer is not that of OpenAI's chat protocol: {body[:200]}") from None
        if is_cut or not isinstance(text, str):
            raise self._error("the model's reply was cut off; raise the server's limit on tokens, or use another model")
        return text

    def _post(self, body: dict[str, Any]) -> str:
        for tries_left in reversed(range(_TRIES)):
            status, wait, text = self._try(body)
            if status == 200:
                return text
            if status not in (429, 503) or not tries_left or wait > _LONGEST_WAIT:
                break
            time.sleep(wait)
        advice = {401: f"; put its key in {KEY}", 403: f"; put its key in {KEY}", 429: "; try again later"}.get(
            status, ""
        )
        raise self._error(f"the server answered {status} ({text[:300]}){advice}")

    def _try(self, body: dict[str, Any]) -> tuple[int, float, str]:
        """The status, how long to wait before trying again, and the text."""
        deadline, content = time.monotonic() + self._timeout, b""
        try:
            # No redirect is followed, and no .netrc is read, so that only this key goes to only this address.
            with requests.post(
                self._url, json=body, auth=self._signed, timeout=self._timeout, allow_redirects=False, stream=True
            ) as response:
                while chunk := response.raw.read1(1 << 16, decode_content=True):
                    content += chunk
                    if time.monotonic() > deadline or len(content) > _MOST_BYTES:
                        raise requests.Timeout
        except (requests.Timeout, ReadTimeoutError):
            raise self._error(f"no whole answer came within {self._timeout:g} s") from None
        except (requests.RequestException, HTTPError):
            raise self._error("the server cannot be reached, or it broke off its answer") from None
        wait = response.headers.get("Retry-After", "")
        return response.status_code, float(wait) if wait.isdecimal() else 2.0, content.decode(errors="replace")

    def _signed(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _error(self, cause: str) -> InputError:
        return InputError(printable(f"{self._name}: {cause.replace(self._key, '...') if self._key else cause}"))
